package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "multiply",
		Title:    "A guarded kernel",
		Declares: "func multiply(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt: "Write the kernel for `c[i] = a[i] * b[i]` over `n` elements, one thread to an element. " +
			"The launch has enough threads, and often a few too many.",
		Hints: []string{
			"Work out the global index, then guard it.",
			"{{Read with `a.Get(i)` and write with `c.Set(i, value)`.|" +
				"Keep the index in an `int`, and put the assignment inside an `if`.}}",
		},
		Rules: judge.Kernel{
			Right:      multiply,
			Cases:      multiplyCases.chosenAndLargestBlock,
			Random:     multiplyCases.random,
			Writes:     modelOf(ownElement),
			Share:      evenShare(judge.Share{Reads: 2, Writes: 1, SharedReads: 2}),
			HowToShare: takeOwnElement,
			Cures: map[judge.Fault]string{
				{Kind: sim.Race, In: judge.Output}: "Several threads write the same element. " +
					"Each must take only the one at its global index, and a thread past the end must take none.",
			},
		},
	})
}

func multiply(in trial.Input) []float64 {
	a, b := in.Arrays[0].Values, in.Arrays[1].Values
	c := make([]float64, len(a))
	for i := range c {
		c[i] = a[i] * b[i]
	}
	return c
}

var multiplyCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		return size.input(floats(r, size.n), floats(r, size.n), unset(size.n))
	},
}
