package course

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "several-elements",
		Title:    "Several elements a thread",
		Declares: "func severalElements(t gpumodel.Thread, n, each int, visit func(i int))",
		Prompt: "Each thread takes up to `each` of `n` elements. A block owns one run of elements, " +
			"`each` times as long as the block. It goes through the run in `each` rounds; " +
			"in a round, its threads take neighbouring elements, in order. Call `visit` for this thread's elements.",
		Hints: []string{
			"With blocks of 4 and each = 2, block 1 owns elements 8 to 15, and its thread 1 takes 9 and 13.",
			"Find where the block's run starts. Guard every element, not only the first.",
		},
		Rules: judge.Function{
			Right:    modelOf(severalElements),
			Cases:    severalElementsCases,
			Random:   severalElementsRandom,
			Mistakes: sync.OnceValue(severalElementsMistakes),
			Data:     sizeFromArgs(1),
			Takes:    takesResults,
			WhyUsual: whyNeighbours,
		},
	})
}

func severalElements(t thread, n, each int) []int {
	runStart := t.BlockIdx.X * t.BlockDim.X * each
	return inRounds(runStart+t.ThreadIdx.X, t.BlockDim.X, each, n)
}

// inRounds returns an element for each round, from first and a stride apart, but none from n on.
func inRounds(first, stride, rounds, n int) []int {
	return stepping(first, stride, min(first+rounds*stride, n))
}

// severalElementsCase returns the smallest launch that covers n elements.
func severalElementsCase(n, blockSize, each int) trial.Input {
	blocks := ceilDiv(n, blockSize*each)
	return launch1D(blocks, blockSize, n, each)
}

func severalElementsCases() []trial.Input {
	var cases []trial.Input
	for _, n := range []int{1, 4, 7, 15, 24, 100} {
		for _, blockSize := range []int{1, 2, 4, 5} {
			for _, each := range []int{1, 2, 3} {
				cases = append(cases, severalElementsCase(n, blockSize, each))
			}
		}
	}
	return append(cases,
		severalElementsCase(5000, 256, 4),
		// The prompt sets no limit on the rounds, so a loop with a fixed bound must fall short.
		severalElementsCase(75, 2, 20),
		severalElementsCase(2500, 2, 1100),
	)
}

func severalElementsRandom(r *rand.Rand) trial.Input {
	n := between(r, 1, 200)
	blockSize := between(r, 1, 33)
	each := between(r, 1, 8)
	return severalElementsCase(n, blockSize, each)
}

func severalElementsMistakes() []judge.Mistake {
	return []judge.Mistake{
		guardMissing(models(func(t thread, _, each int) []int { return severalElements(t, math.MaxInt, each) })),
		boundOffByOne(argOffByOne(modelOf(severalElements), 0)),
		{
			Name:   "chunk-per-thread",
			Lesson: "Each thread takes a run of its own, so in any one round the threads of a warp are far apart.",
			Models: models(func(t thread, n, each int) []int { return inRounds(globalX(t)*each, 1, each, n) }),
		},
		{
			Name: "block-not-scaled",
			Lesson: "Blocks start one block's length apart, so their runs overlap. " +
				"Each owns several times that many elements.",
			Models: models(func(t thread, n, each int) []int { return inRounds(globalX(t), t.BlockDim.X, each, n) }),
		},
		{
			Name:   "wrong-stride",
			Lesson: "That strides over the whole grid. Here a thread stays inside its block's own run.",
			Models: models(func(t thread, n, each int) []int { return inRounds(globalX(t), threadCount(t), each, n) }),
		},
	}
}
