package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID:       "warp-sums",
		Title:    "A sum for each warp",
		Declares: "func sumEachWarp(t *sim.Thread, in, sums *sim.Float32s, n int)",
		Prompt: "Each thread takes the element of `in` at its global index, or 0 if that is past the `n` elements. " +
			"Write the sum of each warp's values to `sums`, which has a place for every warp of the launch, in " +
			"order. Blocks are whole warps. Use shuffles, with no shared memory and no atomics.",
		Hints: []string{
			"Every lane must reach every shuffle, so guard only the load: `float value = i < n ? in[i] : 0;`.",
			"For offsets of 16, 8, 4, 2 and 1, do `value += __shfl_down_sync(0xffffffff, value, offset);`.",
			"Lane 0 then has the sum. It is the thread with `i % 32 == 0`, and its warp's number is `i / 32`.",
		},
		Rules: judge.Kernel{
			Right:      warpSums,
			Cases:      warpSumsCases.chosen,
			Random:     warpSumsCases.random,
			Property:   warpSumsProblem,
			Share:      evenShare(judge.Share{Reads: 1, Writes: 1}),
			HowToShare: "Let each lane load one element, and pass the values on with shuffles.",
			Checks:     "After a shuffle down, it is lane 0 that has the whole sum.",
		},
	})
}

func warpSums(in trial.Input) []float64 {
	sums := make([]float64, in.Arrays[1].Len)
	for i, value := range in.Arrays[0].Values {
		sums[i/gpumodel.WarpSize] += value
	}
	return sums
}

// warpSumsProblem fails a kernel whose lanes pass values through memory of either kind.
func warpSumsProblem(in trial.Input, out trial.Output) (name, problem string) {
	stored := out.Global.Stores.Bytes / floatSize
	usesGlobal := out.Global.Atomics.Requests > 0 || stored > in.Arrays[1].Len
	if !usesGlobal && out.Work.SharedReads.Elements == 0 {
		return "", ""
	}
	return "no-shuffles", "But the lanes pass their values through memory. " +
		"Pass them from register to register with `__shfl_down_sync`, and store each sum once."
}

var warpSumsCases = vectorCases{
	sizes: []vectorSize{{1, 32}, {10, 32}, {64, 32}, {70, 64}, {200, 96}, {1030, 1024}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		warps := roundUp(size.n, size.blockSize) / gpumodel.WarpSize
		return size.input(floats(r, size.n), unset(warps))
	},
}
