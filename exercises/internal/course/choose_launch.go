package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID: "choose-launch", Lesson: 9, Title: "Choose a launch",
		Declares:    "func chooseLaunch(n, regs, sharedMem int) (blocks, blockSize int)",
		Prompt:      "Return a launch for `n` elements, one to a thread, on a T4. It must run; cover the data with no spare block; use whole warps; and reach at least three quarters of the best occupancy that this kernel can have. You may ask the model.",
		AlsoAllowed: []string{"gpumodel.MustDevice", "gpumodel.Device", "gpumodel.Occupancy"},
		Hints:       []string{"Choose the block size first, from the kernel's needs. The block count follows from it.", "No one size will do for every kernel. Copy your search from lesson 6, with the T4."},
		Rules: judge.Function{
			Cases: func() []trial.Input {
				return combinations([]int{5000, 65536, 1000001}, []int{24, 72, 200}, []int{0, 12000, 40000})
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 5000, 500000), between(r, 16, 200), r.IntN(49152))
			},
			Property: func(in trial.Input, calls [][]int) (name, problem string) {
				n, blocks, size := in.Args[0], calls[0][0], calls[0][1]
				if name, problem = shortOfTarget(gpumodel.MustDevice("T4"), size, in.Args[1], in.Args[2], 0.75); name != "" {
					return name, problem
				}
				switch needed := ceilDiv(n, size); {
				case blocks < needed:
					return "too-few-blocks", "The launch has fewer threads than there are elements, so the last ones are never computed."
				case blocks > needed:
					return "spare-block", "At least one whole block lies past the end of the data."
				}
				return "", ""
			},
		},
	})
}
