package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// ownElement is for kernels in which a thread writes the element at its global index.
func ownElement(c call) []int { return every(globalX(c), c.Args[0], c.Args[0]) }

const oneElementEach = "Several threads write the same element. Each thread must take just one, by its global index: a kernel needs no loop over the data."

func elementwiseSizes() [][2]int {
	return [][2]int{{1, 1}, {10, 4}, {12, 4}, {5, 8}, {50, 7}, {64, 32}, {257, 256}}
}

func init() {
	cases, random := vectorCases(func(r *rand.Rand, n, size int) trial.Input {
		return kernelCase(dim(n), dim(size), oneArg(n), digits(r, n), digits(r, n), trial.Array{Len: n})
	}, elementwiseSizes()...)
	add(judge.Exercise{
		ID: "multiply", Lesson: 2, Title: "A guarded kernel",
		Declares: "func multiply(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt:   "Write the kernel for `c[i] = a[i] * b[i]` over `n` elements, one thread to an element. The launch has enough threads, and often a few too many.",
		Hints:    []string{"Work out the global index, then guard it.", "Read with `a.Get(i)` and write with `c.Set(i, value)`."},
		Rules: judge.Kernel{
			Cases: cases, Random: random, Writes: ownElement,
			Cures: map[sim.Kind]string{sim.Race: oneElementEach},
			Right: func(in trial.Input) (product []float64) {
				for i, a := range in.Arrays[0].Values {
					product = append(product, a*in.Arrays[1].Values[i])
				}
				return product
			},
		},
	})
}
