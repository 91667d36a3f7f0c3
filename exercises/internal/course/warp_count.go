package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	count := func(warps func(x, y, z int) int) model {
		return func(c call) []int {
			n := warps(c.Args[0], c.Args[1], c.Args[2])
			return []int{n, n*32 - c.Args[0]*c.Args[1]*c.Args[2]}
		}
	}
	right := count(func(x, y, z int) int { return ceilDiv(x*y*z, 32) })
	idle := func(lanes func(threads int) int) model {
		return func(c call) []int { return []int{right(c)[0], lanes(c.Args[0] * c.Args[1] * c.Args[2])} }
	}
	add(judge.Exercise{
		ID: "warp-count", Lesson: 4, Title: "Warps and idle lanes",
		Declares: "func warpsAndIdle(block gpumodel.Dim3) (warps, idle int)",
		Prompt:   "Return how many warps a block of this size takes, and how many of their lanes have no thread.",
		Hints:    []string{"Only the block's number of threads matters, not its shape.", "These are the sums of lesson 2 again, for enough blocks and spare threads, with groups of 32."},
		Rules: judge.Function{
			Right: right,
			Cases: func() []trial.Input {
				return combinations([]int{1, 2, 7, 16, 31, 32, 33, 64}, []int{1, 2, 5}, []int{1, 3})
			},
			Random: func(r *rand.Rand) trial.Input { return numbers(between(r, 1, 32), between(r, 1, 8), between(r, 1, 4)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					resultsSwapped(right),
					roundsDown(count(func(x, y, z int) int { return x * y * z / 32 })),
					spare("spare-warp", count(func(x, y, z int) int { return x*y*z/32 + 1 }), idle(func(n int) int { return 32 - n%32 })),
					mistake("used-for-spare", "That is how many lanes of the last warp do have a thread.", idle(func(n int) int { return n % 32 })),
					mistake("warp-per-row", "Each row of the block starts a new warp, but a warp runs on from one row into the next.", count(func(x, y, z int) int { return ceilDiv(x, 32) * y * z })),
					axisIgnored(slices.Concat(withArg(right, 2, func(int) int { return 1 }), []model{func(c call) []int { return right(call{Args: []int{c.Args[0], 1, 1}}) }})...),
				}
			}),
		},
	})
}
