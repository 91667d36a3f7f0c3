package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

func init() {
	add(judge.Exercise{
		ID:       "convolve-1d",
		Title:    "A convolution in one dimension",
		Declares: "func convolve(t *sim.Thread, mask, in, out *sim.Float32s, n int)",
		InCUDA:   withMask("convolve", []int{5}, "n"),
		Prompt: "Set `out[i]` to the sum of `mask[k] * in[i + k - 2]` for `k` from 0 to 4, one thread to an element. " +
			"An element outside the `n` of `in` counts as 0.",
		Hints: []string{
			"After the usual guard, loop over k, and work out `int j = i + k - 2`.",
			"Add to the sum only if `j >= 0 && j < n`. Both `i` and `j` must be ints, so that `j` can be negative.",
		},
		Rules: judge.Kernel{
			Right:      convolveRow,
			Cases:      convolveCases.chosenAndLargestBlock,
			Random:     convolveCases.random,
			Writes:     modelOf(ownElement),
			Share:      evenShare(judge.Share{Reads: 5, Writes: 1, SharedReads: 10}),
			HowToShare: takeOwnElement,
			Checks:     "`mask[0]` goes with the element two places to the left, and `mask[4]` with two to the right.",
		},
	})
}

// withMask returns the heading of a kernel from `in` to `out`, whose mask is in constant memory.
func withMask(name string, maskLengths []int, sizes ...string) *cudafunc.Heading {
	heading := &cudafunc.Heading{
		Name:      name,
		Side:      cudafunc.Kernel,
		Result:    cudafunc.Void,
		Params:    []cudafunc.Param{{Name: "in", Type: cudafunc.Floats}, {Name: "out", Type: cudafunc.Floats}},
		Constants: []cudafunc.Constant{{Name: "mask", Type: cudafunc.Floats, Lengths: maskLengths}},
	}
	for _, size := range sizes {
		heading.Params = append(heading.Params, cudafunc.Param{Name: size, Type: cudafunc.Int})
	}
	return heading
}

func convolveRow(in trial.Input) []float64 {
	mask, values := in.Arrays[0].Values, in.Arrays[1].Values
	out := make([]float64, len(values))
	for i := range out {
		for k, weight := range mask {
			if j := i + k - len(mask)/2; 0 <= j && j < len(values) {
				out[i] += weight * values[j]
			}
		}
	}
	return out
}

var convolveCases = vectorCases{
	sizes: elementwiseSizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		return size.input(floats(r, 5), floats(r, size.n), unset(size.n))
	},
}
