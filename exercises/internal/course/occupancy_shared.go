package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	blocks := func(divide func(a, b int) int, unit int, reserved bool) model {
		return of3(func(bytes, perSM, reserve int) int {
			return divide(perSM, ceilDiv(bytes+reserve*trial.Truth(reserved), unit)*unit)
		})
	}
	down := func(a, b int) int { return a / b }
	add(judge.Exercise{
		ID: "occupancy-shared", Lesson: 6, Title: "Occupancy by hand: shared memory",
		Declares: "func blocksBySharedMem(bytes, perSM, reserve int) int",
		Prompt:   "An SM has `perSM` bytes of shared memory. A block asks for `bytes`, at least 1; the system adds `reserve` to that, and rounds the sum up to a multiple of 128. Return how many blocks shared memory allows.",
		Hints:    []string{"First find what one block really takes.", "To round up to a multiple, count the units as you counted blocks, then multiply back."},
		Rules: judge.Function{
			Right: blocks(down, 128, true),
			Cases: func() []trial.Input {
				return combinations([]int{1, 127, 128, 129, 1000, 4096, 6273, 16384}, []int{16384, 65536, 233472}, []int{0, 1000, 1024})
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 1, 49152), oneOf(r, 65536, 102400, 167936), oneOf(r, 0, 1024))
			},
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("plain-division", "That is the textbook's plain division. A block takes more than it asks for.", blocks(down, 1, false)),
					mistake("rounding-missed", "What a block takes is too small: it must include the reserve, and then be rounded up.", blocks(down, 1, true), blocks(down, 128, false)),
					mistake("units-for-bytes", "The SM's bytes are divided by a number of units. Turn the block's units back into bytes first.", of3(func(bytes, perSM, reserve int) int { return perSM / ceilDiv(bytes+reserve, 128) })),
					roundsUp(blocks(ceilDiv, 128, true)),
				}
			}),
		},
	})
}
