package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "index-1d",
		Title:    "The global index",
		Declares: "func globalIndex(t gpumodel.Thread) int",
		Prompt: "Return the element that this thread takes in a 1D launch. " +
			"Block 0's threads take the first elements, in order; block 1's take the next ones; and so on. " +
			"It must work for any number of blocks of any size.",
		Hints: []string{
			"Draw 3 blocks of 4 threads, and number the 12 elements under them. " +
				"Which element does thread 0 of block 2 take?",
			"How many threads are there in all the blocks before this one? " +
				"{{`t.BlockIdx.X`|`blockIdx.x`}} says how many such blocks there are.",
			"Skip the elements of the earlier blocks, each of which has {{`t.BlockDim.X`|`blockDim.x`}} threads. " +
				"Then move on by the thread's own place.",
		},
		Rules: judge.Function{
			Right:    globalIndex.model(),
			Cases:    globalIndexCases,
			Random:   globalIndexRandom,
			Probes:   globalIndexProbes,
			Mistakes: sync.OnceValue(globalIndexMistakes),
			Data:     func(in trial.Input) dim3 { return dim(in.Launch.Threads()) },
			Takes:    takesResults,
			WhyUsual: whyNeighbours,
		},
	})
}

// globalIndex has nothing to do once the thread knows its position.
var globalIndex fromPosition = func(_ call, at dim3) []int {
	return results(at.X)
}

func globalIndexCases() []trial.Input {
	var cases []trial.Input
	for _, shape := range shapes1D {
		cases = append(cases, shape.launch())
	}
	return cases
}

func globalIndexRandom(r *rand.Rand) trial.Input {
	return randomShape1D(r).launch()
}

func globalIndexProbes() []trial.Input {
	return axisProbes(func(int) []int { return nil })
}

func globalIndexMistakes() []judge.Mistake {
	return coordinateMistakes(1, globalIndex)
}
