package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	right := placed(func(_ call, p position) []int { return []int{p[0]} })
	add(judge.Exercise{
		ID: "index-1d", Lesson: 1, Title: "The global index",
		Declares: "func globalIndex(t gpumodel.Thread) int",
		Prompt:   "Return the element that thread `t` takes in a 1D launch. Block 0's threads take the first elements, in order; block 1's take the next ones; and so on. It must work for any number of blocks of any size.",
		Hints: []string{
			"Draw 3 blocks of 4 threads, and number the 12 elements under them. Which element does thread 0 of block 2 take?",
			"How many threads are there in all the blocks before this one? `t.BlockIdx.X` says how many such blocks there are.",
			"Skip the elements of the earlier blocks, each of which has `t.BlockDim.X` threads. Then move on by the thread's own place.",
		},
		Rules: judge.Function{
			Right: right.model(),
			Cases: func() (inputs []trial.Input) {
				for _, shape := range shapes1D() {
					inputs = append(inputs, launch1D(shape[0], shape[1]))
				}
				return inputs
			},
			Random:   func(r *rand.Rand) trial.Input { return launch1D(randomShape1D(r)) },
			Probes:   axisProbes(noArgs),
			Mistakes: lazily(func() []judge.Mistake { return coordinateMistakes(1, right) }),
			Data:     func(in trial.Input) gpumodel.Dim3 { return dim(in.Launch.Threads()) },
			Takes:    takesResults,
			WhyUsual: whyNeighbours,
		},
	})
}
