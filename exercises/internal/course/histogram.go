package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "histogram",
		Title:    "A histogram",
		Declares: "func histogram(t *sim.Thread, digits, counts *sim.Int32s, n int)",
		Prompt: "`digits` holds `n` values from 0 to 9. Count how often each occurs, " +
			"in the ten elements of `counts`, which start at 0. " +
			"Each thread takes one value, and a block has from 16 to 256 threads.",
		Hints: []string{
			"Many threads will want the same counter. A read followed by a write is a race.",
			"{{`counts.AtomicAdd(bin, 1)`|`atomicAdd(&counts[bin], 1)`}} does both in one step. " +
				"{{An index is an `int`, so convert: `int(digits.Get(i))`.|The bin is the digit itself.}}",
		},
		Rules: judge.Kernel{
			Right:  histogram,
			Cases:  chosenHistograms,
			Random: histogramCases.random,
			// One thread may gather a block's counts from shared memory, even with a set for each warp.
			Share:      evenShare(judge.Share{Reads: 1, SharedReads: 3 * histogramBins}),
			HowToShare: "Let each thread count the one value at its global index, with an atomic add.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Output}: "`counts` has only ten elements. " +
					"Index it by the digit that was read, and keep any other thread or value away from it.",
			},
		},
	})
}

const histogramBins = 10

func histogram(in trial.Input) []float64 { return countsOf(in.Arrays[0].Values, histogramBins) }

func countsOf(values []float64, bins int) []float64 {
	counts := make([]float64, bins)
	for _, value := range values {
		counts[int(value)]++
	}
	return counts
}

var histogramCases = vectorCases{
	sizes: []vectorSize{{1, 16}, {12, 16}, {64, 32}, {110, 20}, {300, 256}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		values := make([]float64, size.n)
		for i := range values {
			// About half of the digits are random, and the rest go round the bins in turn.
			values[i] = float64(oneOf(r, r.IntN(histogramBins), i%histogramBins))
		}
		data := trial.Array{Len: size.n, Values: values}
		counts := trial.Array{Len: histogramBins, Values: make([]float64, histogramBins)}
		return size.input(data, counts)
	},
}

// chosenHistograms adds a large block whose digits are all alike, which overflows a narrow counter.
func chosenHistograms(r *rand.Rand) []trial.Input {
	crowded := histogramCases.build(r, vectorSize{270, 256})
	digits := crowded.Arrays[0].Values
	for i := range len(digits) - histogramBins {
		digits[i] = digits[0]
	}
	return append(histogramCases.chosen(r), crowded)
}
