package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "difference",
		Title:    "The change from the element before",
		Declares: "func changes(t *sim.Thread, in, out *sim.Float32s, n int)",
		Prompt: "Set `out[i]` to `in[i] - in[i-1]` for `n` elements, one thread to an element. " +
			"The first has nothing before it, so `out[0]` is `in[0]`.",
		Hints: []string{
			"There are two guards: one for threads past the end, and one for the thread with nothing before it.",
			"Keep the index in an `int`. Then `i > 0` says whether there is an element before it.",
		},
		Rules: judge.Kernel{
			Right:      changes,
			Cases:      stencilCases.chosenAndLargestBlock,
			Random:     stencilCases.random,
			Writes:     modelOf(ownElement),
			Share:      evenShare(judge.Share{Reads: 2, Writes: 1, SharedReads: 2}),
			HowToShare: takeOwnElement,
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Input}: "Element 0 has nothing before it, and some " +
					"threads have no element. If the guard subtracts from a built-in variable, it is unsigned and " +
					"never below 0: keep the index in an `int`.",
			},
			Checks: "Only element 0 has nothing before it. The first thread of a later block does have a neighbour.",
		},
	})
}

func changes(in trial.Input) []float64 {
	values := in.Arrays[0].Values
	out := slices.Clone(values)
	for i := 1; i < len(out); i++ {
		out[i] -= values[i-1]
	}
	return out
}
