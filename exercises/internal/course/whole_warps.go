package course

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID: "whole-warps", Lesson: 4, Title: "A branch that splits no warp",
		Declares: "func firstHalf(t gpumodel.Thread) bool",
		Prompt:   "Half of each 1D block is to do one job, and half another. Return true for exactly half of every block's threads, in any way that splits no warp. The block size is a multiple of 64.",
		Hints:    []string{"Odd against even splits every warp. Which threads must always agree?", "Decide by the thread's warp, or by which half of the block it is in."},
		Rules: judge.Function{
			Cases: func() (inputs []trial.Input) {
				for _, shape := range [][2]int{{1, 64}, {3, 64}, {1, 128}, {2, 192}, {1, 1024}} {
					inputs = append(inputs, trial.Input{Launch: gpumodel.Launch1D(shape[0], shape[1])})
				}
				return inputs
			},
			Random: func(r *rand.Rand) trial.Input { return trial.Input{Launch: gpumodel.Launch1D(1, 64*between(r, 1, 5))} },
			Property: func(in trial.Input, calls [][]int) (name, problem string) {
				size := in.Launch.Block.X
				branch, _ := in.Launch.Branch(func(t gpumodel.Thread) bool { return calls[t.BlockIdx.X*size+t.ThreadIdx.X][0] != 0 })
				if i := slices.IndexFunc(branch.Warps, gpumodel.Warp.IsSplit); i >= 0 {
					return "divergence", fmt.Sprintf("Warp %d is split, `%v`, so it would run both jobs in turn. All 32 threads of a warp must agree.", branch.Warps[i].Index, branch.Warps[i])
				}
				for block := range slices.Chunk(branch.Warps, size/32) {
					entering := 0
					for _, warp := range block {
						entering += warp.Active()
					}
					if entering != size/2 {
						return "not-half", fmt.Sprintf("No warp is split, but %d of block %d's %d threads give true, and it must be half.", entering, block[0].Block.X, size)
					}
				}
				return "", ""
			},
		},
	})
}
