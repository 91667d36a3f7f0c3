package course

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "reduction",
		Title:    "A sum for each block",
		Declares: "func blockSums(t *sim.Thread, in, sums *sim.Float32s, n int)",
		Prompt: "Each block covers its own stretch of the `n` elements of `in`, " +
			"and must write their sum to `sums[blockIdx.x]`, which does not start at 0. " +
			"The block size is a power of two, at most 256. The last block may reach past the end.",
		Hints: []string{
			"Each thread puts its element, or 0 past the end, in a shared array. Then comes a barrier.",
			"Halve the number of working threads each round: thread k adds in the element one half further on.",
			"Every thread must reach every barrier, " +
				"so keep {{`t.SyncThreads()`|`__syncthreads()`}} outside each `if`. " +
				"At the end one thread writes the sum.",
		},
		Rules: judge.Kernel{
			Right:    blockSums,
			Cases:    blockSumsCases.chosen,
			Random:   blockSumsCases.random,
			Property: blockSumsProblem,
			Remark:   blockSumsRemark,
			Cures: map[judge.Fault]string{
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "A shared array does not start at 0. " +
					"Write each place that the sum will read, with a 0 where it lies past the data's end.",
			},
		},
	})
}

func blockSums(in trial.Input) []float64 {
	var sums []float64
	for block := range slices.Chunk(in.Arrays[0].Values, in.Launch.Block.X) {
		sums = append(sums, sum(block))
	}
	return sums
}

// blockSumsProblem fails a kernel in which some blocks write the sums of others.
func blockSumsProblem(in trial.Input, out trial.Output) (name, problem string) {
	blocks := in.Launch.Grid.Count()
	if out.Work.WritingBlocks >= blocks {
		return "", ""
	}
	return judge.WorkNotShared, fmt.Sprintf("But the sums are written by only %d of the %d blocks. "+
		"Blocks run at the same time, so let each add up its own stretch, found from its index.",
		out.Work.WritingBlocks, blocks)
}

// blockSumsRemark is for a kernel that adds up a stretch in one thread, which the prompt allows.
func blockSumsRemark(in trial.Input, out trial.Output) string {
	stretch := min(in.Args[0], in.Launch.Block.X)
	if max(out.Work.Reads.Elements, out.Work.SharedReads.Elements) < stretch {
		return ""
	}
	return fmt.Sprintf("It would be slow on a card, though, since one thread adds up all %d elements of a block. "+
		"The hints show how the block's threads can share that.", stretch)
}

var blockSumsCases = vectorCases{
	// The last is too long for a shared array of 1,024 that is indexed by the global index.
	sizes: []vectorSize{{1, 1}, {4, 2}, {8, 4}, {11, 4}, {5, 8}, {130, 64}, {300, 256}, {1030, 256}},
	build: func(r *rand.Rand, size vectorSize) trial.Input {
		blocks := blockCount(size.n, size.blockSize)
		return size.input(floats(r, size.n), unset(blocks))
	},
}
