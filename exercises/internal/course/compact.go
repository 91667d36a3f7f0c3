package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "compact",
		Title:    "Keep the positive elements",
		Declares: "func keepPositive(t *sim.Thread, in, kept, out *sim.Int32s, n int)",
		Prompt: "Copy those of the `n` elements of `in` that are above 0 to `out`, in their order and with no gaps. " +
			"`kept` is the inclusive scan of their flags: `kept[i]` counts the positive elements from 0 to `i`, " +
			"with `i` included. Each thread takes one element of `in`.",
		Hints: []string{
			"Only a thread whose element is positive writes anything.",
			"For the first positive element `kept[i]` is 1, and it belongs in `out[0]`.",
		},
		Rules: judge.Kernel{
			Right:      positives,
			Cases:      compactCases.chosenAndLargestBlock,
			Random:     compactCases.random,
			Share:      evenShare(judge.Share{Reads: 3, Writes: 1}),
			HowToShare: "Let each thread read only its own element of `in` and of `kept`, which says where that goes.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Output}: "`kept[i]` counts from 1, and the places of `out` " +
					"count from 0. Only a positive element has a place.",
			},
			Checks: "A 0 is not positive, and `kept[i]` counts element i itself.",
		},
	})
}

func positives(in trial.Input) []float64 {
	return slices.DeleteFunc(slices.Clone(in.Arrays[0].Values), func(value float64) bool { return value <= 0 })
}

var compactCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		values := integers(r, size.n, -5, 9)
		// One element is sure to be kept. In a long array, it is one that a float cannot hold.
		kept := 10.0
		if size.n > judge.MostQuoted {
			kept = pastFloat32
		}
		values.Values[r.IntN(size.n)] = kept
		flags := make([]float64, size.n)
		for i, value := range values.Values {
			flags[i] = float64(trial.Truth(value > 0))
		}
		return size.input(values, filled(scanned(flags)), unset(int(sum(flags))))
	},
}
