package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	right := of2(func(first, stride int) int { return sim.Strided(4, first, stride).Sectors() })
	add(judge.Exercise{
		ID: "sector-count", Lesson: 7, Title: "Counting sectors",
		Declares: "func sectorCount(first, stride int) int",
		Prompt:   "Lane `k` of a warp reads the 4-byte element `first + k*stride`; both numbers are 0 or more. Memory comes in aligned sectors of 32 bytes. Return how many different sectors the 32 lanes touch.",
		Hints:    []string{"A sector holds 8 elements. Which sector is element i in?", "Go through the lanes, and count each time that the sector changes."},
		Rules: judge.Function{
			Right:  right,
			Cases:  func() []trial.Input { return combinations([]int{0, 1, 7, 8, 12}, []int{0, 1, 2, 3, 4, 7, 8, 9, 100}) },
			Random: func(r *rand.Rand) trial.Input { return numbers(r.IntN(1000), r.IntN(12)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("alignment-ignored", "The first element is taken to start a sector. If it does not, the same run spills into one more.", append(withArg(right, 0, func(int) int { return 0 }), of2(func(_, stride int) int { return min(32, 4*stride) }))...),
					mistake(offByOne, "The first lane's sector is not always counted. It is a new one, even if it is sector 0.", func(c call) []int { return []int{right(c)[0] - trial.Truth(c.Args[0] < 8)} }, func(c call) []int { return []int{right(c)[0] - 1} }),
					mistake("gaps-counted", "Every sector from the first to the last is counted, but a long stride skips some.", of2(func(first, stride int) int { return (first+31*stride)/8 - first/8 + 1 })),
					mistake("elements-for-bytes", "A sector is taken to hold 32 elements. It holds 32 bytes.", of2(func(first, stride int) int { return sim.Strided(4, first, stride).Segments(128) })),
				}
			}),
		},
	})
}
