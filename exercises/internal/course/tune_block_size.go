package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

func init() {
	add(judge.Exercise{
		ID:       "tune-block-size",
		Title:    "Tune a block size",
		Declares: "func bestBlockSize(regs, sharedMem int) int",
		Prompt: "Return any block size, in whole warps, that gives a kernel with these needs its highest " +
			"possible occupancy on an A100. " +
			"{{Here you may ask the model: `gpumodel.MustDevice(\"A100\").Occupancy(size, regs, sharedMem).Ratio`.|" +
			"Its SM has slots for 64 warps and 32 blocks, 65536 registers, and 167936 bytes of shared memory, " +
			"of which the system adds 1024 to each block's. It rounds as in the exercises on occupancy by hand, " +
			"and you may call your answers to those.}}",
		AlsoAllowed: []string{"gpumodel.MustDevice", "gpumodel.Device", "gpumodel.Occupancy"},
		Hints: []string{
			"There are only 32 sizes to try: 32, 64 and so on up to 1024.",
			"Loop over them, and keep the best so far with its {{ratio|resident threads}}.",
			"{{Start with `best, bestRatio := 32, 0.0`, and replace both whenever a size gives a higher ratio.|" +
				"For one size, the blocks that fit are the least of the three limits; `min(a, b)` gives the smaller " +
				"of two. Those blocks times the size are the resident threads.}}",
		},
		Rules: judge.Function{
			Property: bestBlockSizeProblem,
			Cases:    bestBlockSizeCases,
			Random:   bestBlockSizeRandom,
		},
	})
}

func bestBlockSizeProblem(in trial.Input, calls [][]int) (name, problem string) {
	kernel := kernelNeeds{regs: in.Args[0], sharedMem: in.Args[1]}
	blockSize := calls[0][0]
	return blockSizeProblem(gpumodel.MustDevice("A100"), kernel, blockSize, 1)
}

// kernelNeeds is a kernel's registers for each thread, and its bytes of shared memory for each block.
type kernelNeeds struct{ regs, sharedMem int }

// blockSizeProblem says what is wrong with a block size that must run, be whole
// warps, and reach a share of the best occupancy that the kernel can have.
func blockSizeProblem(device gpumodel.Device, kernel kernelNeeds, size int, share float64) (name, problem string) {
	got := device.Occupancy(size, kernel.regs, kernel.sharedMem)
	best := device.BestBlockSizes(kernel.regs, kernel.sharedMem)[0]
	switch {
	case len(got.Problems) > 0:
		return "launch-refused", "The card refuses it. " + got.Problems[0].Message
	case size%gpumodel.WarpSize != 0:
		return "partial-warp", fmt.Sprintf("A block of %d threads leaves %s in its last warp. Take whole warps.",
			size, prose.Count(got.IdleLanes, "idle lane"))
	case got.Ratio < share*best.Ratio:
		return "low-occupancy", fmt.Sprintf("Blocks of %d reach %s occupancy, limited by %s. Another size reaches %s.",
			size, prose.Percent(got.Ratio), got.LimitedBy[0].Words(), prose.Percent(best.Ratio))
	}
	return "", ""
}

func bestBlockSizeCases() []trial.Input {
	regs := []int{16, 33, 48, 72, 96, 168, 255}
	sharedMem := []int{0, 8192, 40000, 100000}
	return combinations(regs, sharedMem)
}

func bestBlockSizeRandom(r *rand.Rand) trial.Input {
	regs := between(r, 16, 200)
	sharedMem := r.IntN(49152)
	return numbers(regs, sharedMem)
}
