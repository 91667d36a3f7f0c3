package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID:       "choose-launch",
		Title:    "Choose a launch",
		Declares: "func chooseLaunch(n, regs, sharedMem int) (blocks, blockSize int)",
		Prompt: "Return a launch for `n` elements, one to a thread, on a T4. " +
			"It must run; cover the data with no spare block; use whole warps; " +
			"and reach at least three quarters of the best occupancy that this kernel can have. " +
			"{{You may ask the model, with `gpumodel.MustDevice(\"T4\")`.|" +
			"A T4's SM has slots for 32 warps and 16 blocks, 65536 registers, and " +
			"65536 bytes of shared memory, with no reserve. A `sharedMem` of 0 sets no limit.}}",
		AlsoAllowed: []string{"gpumodel.MustDevice", "gpumodel.Device", "gpumodel.Occupancy"},
		Hints: []string{
			"Choose the block size first, from the kernel's needs. The block count follows from it.",
			"No one size will do for every kernel. Copy your search from lesson 6b, with the T4" +
				"{{|'s numbers. Copy the three functions that it calls into this cell too. " +
				"If `sharedMem` is 0, leave that limit out, or it divides by zero}}.",
		},
		Rules: judge.Function{
			Property: chooseLaunchProblem,
			Cases:    chooseLaunchCases,
			Random:   chooseLaunchRandom,
		},
	})
}

func chooseLaunchProblem(in trial.Input, calls [][]int) (name, problem string) {
	n := in.Args[0]
	kernel := kernelNeeds{regs: in.Args[1], sharedMem: in.Args[2]}
	blocks, blockSize := calls[0][0], calls[0][1]
	if name, problem := blockSizeProblem(gpumodel.MustDevice("T4"), kernel, blockSize, 0.75); name != "" {
		return name, problem
	}
	needed := blockCount(n, blockSize)
	switch {
	case blocks < needed:
		return "too-few-blocks",
			"The launch has fewer threads than there are elements, so the last ones are never computed."
	case blocks > needed:
		return "spare-block", "At least one whole block lies past the end of the data."
	}
	return "", ""
}

func chooseLaunchCases() []trial.Input {
	elements := []int{5000, 65536, 1000001}
	regs := []int{24, 72, 200}
	sharedMem := []int{0, 12000, 40000}
	const fillsLastBlock = 1024 * 9 * 5 * 7 * 11 * 13 // whatever the size, of up to 16 warps or a usual one above
	return append(combinations(elements, regs, sharedMem), numbers(fillsLastBlock, 24, 0), numbers(1, 24, 0))
}

func chooseLaunchRandom(r *rand.Rand) trial.Input {
	n := between(r, 5000, 500000)
	regs := between(r, 16, 200)
	sharedMem := r.IntN(49152)
	return numbers(n, regs, sharedMem)
}
