package course

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "block-scan",
		Title:    "A scan within each block",
		Declares: "func scanEachBlock(t *sim.Thread, in, out *sim.Int32s, n int)",
		Prompt: "Each block covers its own stretch of the `n` elements of `in`, one thread to an element, and writes " +
			"that stretch's inclusive scan to the same places of `out`. The block size is a power of two, at most " +
			"256, and the last block may reach past the end. " +
			"Scan in rounds: no thread may add up more than a few dozen elements by itself.",
		Hints: []string{
			"Each thread puts its element, or 0 past the end, in a shared array. Then come the rounds, " +
				"with distances of 1, 2, 4 and so on, for as long as the distance is below `blockDim.x`.",
			"In a round, a thread first reads the place that far to its left into a variable, or takes 0 if there " +
				"is none. Only when all have read may it add that to its own place.",
			"So a round is: barrier, read, barrier, add. Keep both barriers outside every `if`, " +
				"and guard only the first load and the last store with `i < n`.",
		},
		Rules: judge.Kernel{
			Right:      blockScans,
			Cases:      blockScanCases.chosen,
			Random:     blockScanCases.random,
			Writes:     modelOf(ownElement),
			Property:   turnsProblem,
			Share:      blockScanShare,
			HowToShare: "Let each thread load one element, and add one other to it in each round.",
			Checks:     "An inclusive scan counts the element itself, and each block starts again from its own first.",
			Cures: map[judge.Fault]string{
				{Kind: sim.Race, In: judge.OwnArray}: "In a round, one thread reads the place that another is adding " +
					"to. Read into a variable, put a barrier, add, and put another before the next round's read.",
			},
		},
	})
}

func blockScans(in trial.Input) (out []float64) {
	for block := range slices.Chunk(in.Arrays[0].Values, in.Launch.Block.X) {
		out = append(out, scanned(block)...)
	}
	return out
}

// scanned returns the inclusive scan of some values.
func scanned(values []float64) []float64 {
	sums := slices.Clone(values)
	for i := 1; i < len(sums); i++ {
		sums[i] += sums[i-1]
	}
	return sums
}

// blockScanShare allows a thread two places in each round, as a scan that goes up a tree and down again takes.
func blockScanShare(in trial.Input) judge.Share {
	rounds := bits.Len(uint(in.Launch.Block.X))
	return judge.Share{Reads: 1, Writes: 1, SharedReads: 2 * rounds}
}

var blockScanCases = vectorCases{
	sizes: blockSumsCases.sizes,
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		return size.input(wideIntegers(r, size.n), unset(size.n))
	},
}
