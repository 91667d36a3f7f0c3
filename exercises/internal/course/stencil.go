package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	cases, random := vectorCases(func(r *rand.Rand, n, size int) trial.Input {
		return kernelCase(dim(n), dim(size), oneArg(n), digits(r, n), trial.Array{Len: n})
	}, elementwiseSizes()...)
	add(judge.Exercise{
		ID: "stencil", Lesson: 8, Title: "A stencil",
		Declares: "func stencil(t *sim.Thread, in, out *sim.Float32s, n int)",
		Prompt:   "Set `out[i]` to `in[i-1] + in[i] + in[i+1]`, one thread to an element. A neighbour outside the array counts as 0. Blocks have at most 256 threads; shared memory is optional.",
		Hints:    []string{"Three things need a guard: the thread itself, its left neighbour and its right neighbour.", "Start a sum from `in.Get(i)`, and add each neighbour that exists."},
		Rules: judge.Kernel{
			Cases: cases, Random: random, Writes: ownElement,
			Checks: "The first and last elements need a value too, from the neighbours that they have.",
			Cures:  map[sim.Kind]string{sim.OutOfBounds: "The first element has no left neighbour, the last has no right one, and some threads have no element at all. Each needs its own guard."},
			Right: func(in trial.Input) (sums []float64) {
				values := in.Arrays[0].Values
				for i := range values {
					sums = append(sums, sum(values[max(i-1, 0):min(i+2, len(values))]))
				}
				return sums
			},
		},
	})
}
