package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "whole-warps",
		Title:    "A branch that splits no warp",
		Declares: "func firstHalf(t gpumodel.Thread) bool",
		Prompt: "Half of each 1D block is to do one job, and half another. " +
			"Return true for exactly half of every block's threads, in any way that splits no warp. " +
			"The block size is a multiple of 64.",
		Hints: []string{
			"Odd against even splits every warp. Which threads must always agree?",
			"Decide by the thread's warp, or by which half of the block it is in.",
		},
		Rules: judge.Function{
			Property: firstHalfProblem,
			Cases:    firstHalfCases,
			Random:   firstHalfRandom,
		},
	})
}

func firstHalfProblem(in trial.Input, calls [][]int) (name, problem string) {
	// Branch fails only on a launch with no threads or with millions, and no case is either.
	branch, _ := in.Launch.Branch(func(t thread) bool { return calls[globalX(t)][0] != 0 })
	for _, warp := range branch.Warps {
		if warp.IsSplit() {
			return "divergence", fmt.Sprintf("Warp %d is split, `%v`, so it would run both jobs in turn. "+
				"All 32 threads of a warp must agree.", warp.Index, warp)
		}
	}
	blockSize := in.Launch.Block.X
	enteringByBlock := make([]int, in.Launch.Grid.X)
	for _, warp := range branch.Warps {
		enteringByBlock[warp.Block.X] += warp.Active()
	}
	for block, entering := range enteringByBlock {
		if entering != blockSize/2 {
			return "not-half", fmt.Sprintf("No warp is split, but %d of block %d's %d threads give true, "+
				"and it must be half.", entering, block, blockSize)
		}
	}
	return "", ""
}

// firstHalfCases are never sampled, since the property needs every thread of a block.
func firstHalfCases() []trial.Input {
	return []trial.Input{
		wholeLaunch(dim(1), dim(64)),
		wholeLaunch(dim(3), dim(64)),
		wholeLaunch(dim(1), dim(128)),
		wholeLaunch(dim(2), dim(192)),
		wholeLaunch(dim(1), dim(1024)),
	}
}

func firstHalfRandom(r *rand.Rand) trial.Input {
	blockSize := 64 * between(r, 1, 5)
	return wholeLaunch(dim(1), dim(blockSize))
}
