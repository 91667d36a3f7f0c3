package course

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "total-sum",
		Title:    "A sum to the end",
		Declares: "func sumToTheEnd(t *sim.Thread, in, total *sim.Float32s, n int)",
		Prompt: "Add all `n` elements of `in` to `total[0]`, which starts at 0, with at most one atomic on global " +
			"memory for each block. Share the elements evenly among the threads, which are usually far fewer. " +
			"A block has from 1 to 32 whole warps, and no thread may add up more than 32 of its block's partial sums.",
		Hints: []string{
			"Go in the lesson's order: a sum for each thread, for each warp, for each block, and then the atomic.",
			"After the shuffles, lane 0 of each warp stores its sum in `__shared__ float partial[32]`. " +
				"Then comes a barrier.",
			"The block has `blockDim.x / 32` warps, and only that many places are filled. " +
				"Thread 0 can add those up in a loop, and make the one `atomicAdd`.",
		},
		Rules: judge.Kernel{
			Right:      totalOf,
			Cases:      sumToTheEndCases.chosen,
			Random:     sumToTheEndCases.random,
			Property:   sumToTheEndProblem,
			Share:      loopShare,
			HowToShare: takeTurns,
			Checks:     "Check that every element is added exactly once, and try a block of three warps.",
			Cures: map[judge.Fault]string{
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "Only the places of the block's own warps are filled. " +
					"Read no others, or take 0 in their place.",
			},
		},
	})
}

func sumToTheEndProblem(in trial.Input, out trial.Output) (name, problem string) {
	// A thread may read back a sum of its own beside those of the warps.
	if read := out.Work.SharedReads.Elements; read > gpumodel.WarpSize+1 {
		return judge.WorkNotShared, fmt.Sprintf("But one thread reads %d partial sums from shared memory, while the "+
			"others wait. Let each warp add up its own first, or halve them in rounds.", read)
	}
	if name, problem := turnsProblem(in, out); name != "" {
		return name, problem
	}
	return atomicsProblem(out, in.Launch.Grid.X,
		"Gather a block's sum first, with shuffles or in shared memory, and let one of its threads add that.")
}

var sumToTheEndCases = loopCases{
	sizes: []loopSize{
		{1, 1, 32}, {10, 2, 32}, {150, 1, 64}, {700, 2, 96}, {4000, 12, 32}, {3000, 3, 256}, {4100, 2, 1024},
	},
	arrays: floatsAndTotal,
}
