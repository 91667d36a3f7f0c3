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
		ID:       "add-offsets",
		Title:    "The last step of a long scan",
		Declares: "func addEarlierBlocks(t *sim.Thread, totals, data *sim.Int32s, n int)",
		Prompt: "Each block's stretch of the `n` elements of `data` has been scanned by itself. `totals[b]` is the " +
			"sum of the original elements of blocks 0 to `b`, with `b` included. Change `data` into the scan of the " +
			"whole array, one thread to an element.",
		Hints: []string{
			"An element lacks the sum of all the blocks before its own. Which element of `totals` is that?",
			"Block 0 has nothing before it, and must not read `totals[-1]`.",
		},
		Rules: judge.Kernel{
			Right:      withEarlierBlocks,
			Cases:      offsetCases.chosen,
			Random:     offsetCases.random,
			Share:      evenShare(judge.Share{Reads: 1, Writes: 1}),
			HowToShare: takeOwnElement,
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.Input}: "`totals` has an element for each block, so index " +
					"it by `blockIdx.x`. Block 0 has no block before it.",
			},
			Checks: "`totals[b]` includes block b itself, and it is already a running sum.",
		},
	})
}

func withEarlierBlocks(in trial.Input) []float64 {
	totals, data := in.Arrays[0].Values, slices.Clone(in.Arrays[1].Values)
	for i := in.Launch.Block.X; i < len(data); i++ {
		data[i] += totals[i/in.Launch.Block.X-1]
	}
	return data
}

var offsetCases = vectorCases{
	sizes: []vectorSize{{6, 2}, {10, 4}, {12, 4}, {50, 7}, {300, 128}, {2100, 1024}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		var totals, data []float64
		for block := range slices.Chunk(wideIntegers(r, size.n).Values, size.blockSize) {
			totals = append(totals, sum(block))
			data = append(data, scanned(block)...)
		}
		return size.input(filled(scanned(totals)), filled(data))
	},
}
