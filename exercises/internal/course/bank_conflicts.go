package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "bank-conflicts",
		Title:    "Bank conflicts",
		Declares: "func wavefronts(stride int) int",
		Prompt: "Lane `k` of a warp reads word `k*stride` of shared memory, where `stride` is at least 1. " +
			"Word `w` lies in bank `w % 32`, and a bank gives one word in each pass. " +
			"Return how many passes the warp needs.",
		Hints: []string{
			"Count the lanes that land in each of the 32 banks. " +
				"{{`var count [32]int`|`int count[32] = {};`}} makes the counters.",
			"The busiest bank decides.",
		},
		Rules: judge.Function{
			Right:    modelOf(wavefronts),
			Cases:    wavefrontsCases,
			Random:   wavefrontsRandom,
			Mistakes: sync.OnceValue(wavefrontsMistakes),
		},
	})
}

func wavefronts(stride int) int {
	const wordSize = 4
	return sim.Strided(wordSize, 0, stride).Wavefronts()
}

func wavefrontsCases() []trial.Input {
	strides := upTo(1, 66) // twice round the banks, and a little more
	return combinations(strides)
}

func wavefrontsRandom(r *rand.Rand) trial.Input {
	stride := between(r, 1, 1024)
	return numbers(stride)
}

func wavefrontsMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name: "stride-for-conflicts",
			Lesson: "A longer stride is taken to be always worse. " +
				"What matters is how soon it returns to the same bank: try 3.",
			Models: models(
				func(stride int) int { return stride },
				func(stride int) int { return min(stride, 32) },
			),
		},
		{
			Name:   "banks-for-passes",
			Lesson: "That counts the banks in use, not the words that the busiest one must give.",
			Models: models(func(stride int) int { return 32 / wavefronts(stride) }),
		},
	}
}
