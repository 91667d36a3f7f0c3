package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "idle-sms",
		Title:    "SMs with nothing to do",
		Declares: "func idleSMs(blocks, sms int) int",
		Prompt: "A card spreads a grid's blocks as widely as it can. " +
			"Return how many of its `sms` SMs never get a block.",
		Hints: []string{
			"A block lives on one SM.",
			"What if there are more blocks than SMs? A count cannot be negative.",
		},
		Rules: judge.Function{
			Right:    modelOf(idleSMs),
			Cases:    idleSMsCases,
			Random:   idleSMsRandom,
			Mistakes: sync.OnceValue(idleSMsMistakes),
		},
	})
}

func idleSMs(blocks, sms int) int {
	return max(sms-blocks, 0)
}

func idleSMsCases() []trial.Input {
	blocks := []int{1, 2, 3, 5, 15, 16, 17, 1000}
	sms := []int{1, 2, 16, 132}
	return combinations(blocks, sms)
}

func idleSMsRandom(r *rand.Rand) trial.Input {
	blocks := between(r, 1, 200)
	sms := between(r, 1, 170)
	return numbers(blocks, sms)
}

func idleSMsMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "negative-count",
			Lesson: "With more blocks than SMs the count goes below 0. The extra blocks share SMs, and none is idle.",
			Models: models(func(blocks, sms int) int { return sms - blocks }),
		},
		{
			Name:   "used-for-spare",
			Lesson: "That is how many SMs do get a block.",
			Models: models(func(blocks, sms int) int { return min(blocks, sms) }),
		},
	}
}
