package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	right := func(c call) []int { return []int{c.Args[0] / c.Args[1], c.Args[0] % c.Args[1]} }
	add(judge.Exercise{
		ID: "owner-1d", Lesson: 1, Title: "From an element back to its thread",
		Declares: "func owner(i, blockSize int) (block, thread int)",
		Prompt:   "Go the other way: given element `i`, and blocks of `blockSize` threads, return the block and the thread within it that take the element.",
		Hints: []string{
			"With blocks of 4, list the block and the thread for elements 0 to 9. Which column repeats, and which rises slowly?",
			"How many whole blocks fit before element i, and how many elements are then left over? In Go, `/` on ints rounds down and `%` gives the remainder.",
		},
		Rules: judge.Function{
			Right: right,
			Cases: func() []trial.Input {
				return combinations([]int{0, 1, 2, 3, 5, 31, 32, 255, 256, 1000, 3001}, []int{1, 2, 3, 32, 100, 256})
			},
			Random: func(r *rand.Rand) trial.Input { return numbers(r.IntN(15000), between(r, 1, 1024)) },
			Mistakes: lazily(func() []judge.Mistake {
				shifted := func(blocks, threads int) model {
					return func(c call) []int { return []int{right(c)[0] + blocks, right(c)[1] + threads} }
				}
				return []judge.Mistake{
					resultsSwapped(right),
					mistake(offByOne, "A result is off by one. Elements, blocks and threads all count from 0.",
						append(withArg(right, 0, plus(1), plus(-1)), shifted(1, 0), shifted(0, 1), shifted(1, 1), shifted(-1, 0), shifted(0, -1))...),
					mistake("global-for-local", "The thread's number is counted from the start of the launch. threadIdx starts again from 0 in each block.",
						func(c call) []int { return []int{right(c)[0], c.Args[0]} }),
					mistake("rounds-up", "The block's number is rounded up. It counts only the whole blocks that come before the element.",
						func(c call) []int { return []int{ceilDiv(c.Args[0], c.Args[1]), right(c)[1]} }),
					notDivided(func(c call) []int { return []int{c.Args[0], right(c)[1]} }),
					hardCoded(typedArg(right, 1)...),
				}
			}),
		},
	})
}
