package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// shortOfTarget says why blocks of a size miss a share of a kernel's best occupancy on device.
func shortOfTarget(device gpumodel.Device, size, regs, sharedMem int, share float64) (name, problem string) {
	got, best := device.Occupancy(size, regs, sharedMem), device.BestBlockSizes(regs, sharedMem)[0].Ratio
	switch {
	case len(got.Problems) > 0:
		return "launch-refused", "The card refuses it. " + got.Problems[0].Message
	case size%gpumodel.WarpSize != 0:
		return "partial-warp", fmt.Sprintf("A block of %d threads leaves %s in its last warp. Take whole warps.", size, prose.Count(got.IdleLanes, "idle lane"))
	case got.Ratio < share*best:
		return "low-occupancy", fmt.Sprintf("Blocks of %d reach %s occupancy, limited by %s. Another size reaches %s.", size, prose.Percent(got.Ratio), got.LimitedBy[0].Words(), prose.Percent(best))
	}
	return "", ""
}

func init() {
	add(judge.Exercise{
		ID: "tune-block-size", Lesson: 6, Title: "Tune a block size",
		Declares:    "func bestBlockSize(regs, sharedMem int) int",
		Prompt:      "Return any block size, in whole warps, that gives a kernel with these needs its highest possible occupancy on an A100. Here you may ask the model: `gpumodel.MustDevice(\"A100\").Occupancy(size, regs, sharedMem).Ratio`.",
		AlsoAllowed: []string{"gpumodel.MustDevice", "gpumodel.Device", "gpumodel.Occupancy"},
		Hints:       []string{"There are only 32 sizes to try.", "Loop over them, and keep the best so far with its ratio."},
		Rules: judge.Function{
			Cases: func() []trial.Input {
				return combinations([]int{16, 33, 48, 72, 96, 168, 255}, []int{0, 8192, 40000, 100000})
			},
			Random: func(r *rand.Rand) trial.Input { return numbers(between(r, 16, 200), r.IntN(49152)) },
			Property: func(in trial.Input, calls [][]int) (name, problem string) {
				return shortOfTarget(gpumodel.MustDevice("A100"), calls[0][0], in.Args[0], in.Args[1], 1)
			},
		},
	})
}
