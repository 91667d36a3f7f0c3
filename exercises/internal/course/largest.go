package course

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "largest",
		Title:    "The largest element",
		Declares: "func findLargest(t *sim.Thread, in, best *sim.Int32s, n int)",
		Prompt: "Leave the largest of the `n` elements of `in` in `best[0]`, which starts as the lowest `int` that " +
			"there is. Each thread takes one element, and they may all be negative.",
		Hints: []string{
			"`if (value > *best) *best = value;` is a read and then a write, so two threads can overlap.",
			"One of the atomics in the lesson's table does both in one step. Remember the guard.",
		},
		Rules: judge.Kernel{
			Right:      largest,
			Cases:      chosenLargests,
			Random:     largestCases.random,
			Share:      evenShare(judge.Share{Reads: 1}),
			HowToShare: takeOwnElement,
			Cures: map[judge.Fault]string{
				{Kind: sim.Race, In: judge.Output}: "The atomic itself changes `best[0]`. Nothing " +
					"else may read it or assign to it.",
			},
			Checks: "Check that a thread with no element offers no value, not even 0.",
		},
	})
}

func largest(in trial.Input) []float64 { return []float64{slices.Max(in.Arrays[0].Values)} }

var largestCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		return size.input(integers(r, size.n, -999, 999), filled([]float64{math.MinInt32}))
	},
}

// chosenLargests adds cases whose largest element is where it is easily missed. They are far below 0, and too close
// together for a float to tell apart.
func chosenLargests(r *rand.Rand) []trial.Input {
	const low = -2_000_000_000
	cases := largestCases.chosen(r)
	size := vectorSize{1100, 1024}
	for _, place := range []int{0, 63, 1023, 1024, size.n - 1} {
		values := integers(r, size.n, low, low+50)
		values.Values[place] = low + 51
		cases = append(cases, size.input(values, filled([]float64{math.MinInt32})))
	}
	lowest := integers(r, 3, math.MinInt32, math.MinInt32)
	return append(cases, vectorSize{3, 4}.input(lowest, filled([]float64{math.MinInt32})))
}
