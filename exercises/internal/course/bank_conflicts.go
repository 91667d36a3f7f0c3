package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	right := of1(func(stride int) int { return sim.Strided(4, 0, stride).Wavefronts() })
	add(judge.Exercise{
		ID: "bank-conflicts", Lesson: 8, Title: "Bank conflicts",
		Declares: "func wavefronts(stride int) int",
		Prompt:   "Lane `k` of a warp reads word `k*stride` of shared memory, where `stride` is at least 1. Word `w` lies in bank `w % 32`, and a bank gives one word in each pass. Return how many passes the warp needs.",
		Hints:    []string{"Count the lanes that land in each of the 32 banks. `var count [32]int` makes the counters.", "The busiest bank decides."},
		Rules: judge.Function{
			Right:  right,
			Cases:  func() []trial.Input { return combinations(upTo(1, 66)) },
			Random: func(r *rand.Rand) trial.Input { return numbers(between(r, 1, 1024)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("stride-for-conflicts", "A longer stride is taken to be always worse. What matters is how soon it returns to the same bank: try 3.", of1(func(s int) int { return s }), of1(func(s int) int { return min(s, 32) })),
					mistake("banks-for-passes", "That counts the banks in use, not the words that the busiest one must give.", func(c call) []int { return []int{32 / right(c)[0]} }),
				}
			}),
		},
	})
}
