package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "stencil",
		Title:    "A stencil",
		Declares: "func stencil(t *sim.Thread, in, out *sim.Float32s, n int)",
		Prompt: "Set `out[i]` to `in[i-1] + in[i] + in[i+1]`, one thread to an element. " +
			"A neighbour outside the array counts as 0. Blocks have at most 256 threads; shared memory is optional.",
		Hints: []string{
			"Three things need a guard: the thread itself, its left neighbour and its right neighbour.",
			"Start a sum from {{`in.Get(i)`|`in[i]`}}, and add each neighbour that exists.",
		},
		Rules: judge.Kernel{
			Right:      stencil,
			Cases:      chosenStencils,
			Random:     stencilCases.random,
			Writes:     modelOf(ownElement),
			Share:      evenShare(judge.Share{Reads: 3, Writes: 1, SharedReads: 3}),
			HowToShare: takeOwnElement,
			Checks:     "The first and last elements need a value too, from the neighbours that they have.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Input}: "The first element has no left neighbour, " +
					"the last has no right one, and some threads have no element at all. " +
					"Each needs its own guard, and one element may be both the first and the last.",
			},
		},
	})
}

func stencil(in trial.Input) []float64 {
	values := in.Arrays[0].Values
	out := make([]float64, len(values))
	for i := range out {
		from := max(i-1, 0)
		to := min(i+2, len(values))
		out[i] = sum(values[from:to])
	}
	return out
}

var stencilCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		return size.input(floats(r, size.n), unset(size.n))
	},
}

// chosenStencils adds an input too long for a shared array of 1,024 that is indexed by the global index.
func chosenStencils(r *rand.Rand) []trial.Input {
	return append(stencilCases.chosen(r), stencilCases.build(r, vectorSize{1030, 256}))
}
