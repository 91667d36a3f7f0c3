package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID: "idle-sms", Lesson: 5, Title: "SMs with nothing to do",
		Declares: "func idleSMs(blocks, sms int) int",
		Prompt:   "A card spreads a grid's blocks as widely as it can. Return how many of its `sms` SMs never get a block.",
		Hints:    []string{"A block lives on one SM.", "What if there are more blocks than SMs? A count cannot be negative."},
		Rules: judge.Function{
			Right:  of2(func(blocks, sms int) int { return max(sms-blocks, 0) }),
			Cases:  func() []trial.Input { return combinations([]int{1, 2, 3, 5, 15, 16, 17, 1000}, []int{1, 2, 16, 132}) },
			Random: func(r *rand.Rand) trial.Input { return numbers(between(r, 1, 200), between(r, 1, 170)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("negative-count", "With more blocks than SMs the count goes below 0. The extra blocks share SMs, and none is idle.", of2(func(blocks, sms int) int { return sms - blocks })),
					mistake("used-for-spare", "That is how many SMs do get a block.", of2(func(blocks, sms int) int { return min(blocks, sms) })),
				}
			}),
		},
	})
}
