package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "scale-add",
		Title:    "Scale and add",
		Declares: "func scaleAdd(t *sim.Thread, factor float32, x, y *sim.Float32s, n int)",
		Prompt: "Replace each of the `n` elements `y[i]` with `factor * x[i] + y[i]`, one thread to an element. " +
			"The launch often has a few threads too many.",
		Hints: []string{
			"It has the shape of the kernel `square` in the lesson: an index, a guard and one assignment.",
			"The index is `blockIdx.x * blockDim.x + threadIdx.x`, and the guard is `if (i < n)`.",
		},
		Rules: judge.Kernel{
			Right:      scaleAdd,
			Cases:      scaleAddCases.chosenAndLargestBlock,
			Random:     scaleAddCases.random,
			Writes:     modelOf(ownElement),
			Share:      evenShare(judge.Share{Reads: 1, Writes: 1, SharedReads: 2}),
			HowToShare: takeOwnElement,
		},
	})
}

func scaleAdd(in trial.Input) []float64 {
	x, y := in.Arrays[0].Values, slices.Clone(in.Arrays[1].Values)
	for i := range y {
		y[i] += in.Reals[0] * x[i]
	}
	return y
}

var scaleAddCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		input := size.input(floats(r, size.n), floats(r, size.n))
		input.Reals = judge.Quarters(r, 1)
		return input
	},
}
