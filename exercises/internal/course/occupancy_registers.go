package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	blocks := func(unit, group int) model {
		return of2(func(size, regs int) int {
			return 65536 / (ceilDiv(32*regs, unit) * unit) / group * group / ceilDiv(size, 32)
		})
	}
	add(judge.Exercise{
		ID: "occupancy-registers", Lesson: 6, Title: "Occupancy by hand: registers",
		Declares: "func blocksByRegisters(blockSize, regs int) int",
		Prompt:   "An SM has 65536 registers. A warp takes `regs` for each of its 32 lanes, rounded up to a multiple of 256. The number of warps that fit is then rounded down to a multiple of 4. Return how many blocks the registers allow, leaving every other limit aside.",
		Hints:    []string{"Go in three steps: registers for a warp, warps for the SM, blocks for the SM.", "For 256 threads of 34 registers, the steps give 1280, then 48, then 6."},
		Rules: judge.Function{
			Right: blocks(256, 4),
			Cases: func() []trial.Input {
				return combinations([]int{1, 32, 33, 96, 100, 256, 1024}, []int{1, 8, 9, 16, 32, 33, 34, 40, 64, 65, 255})
			},
			Random: func(r *rand.Rand) trial.Input { return numbers(between(r, 1, 1024), between(r, 8, 128)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("plain-division", "That is the textbook's plain division. The card hands out registers to whole warps, in whole units.", of2(func(size, regs int) int { return 65536 / (size * regs) })),
					mistake("rounding-missed", "One of the roundings is left out: a warp's registers go up to a whole unit, and the SM's warps go down to a whole group.", blocks(1, 4), blocks(256, 1), blocks(1, 1)),
					mistake("partial-warp", "A block's threads are counted singly in the last step. Its last, partly filled warp takes a whole warp's registers.",
						of2(func(size, regs int) int { return blocks(256, 4)(call{Args: []int{32, regs}})[0] * 32 / size })),
					spare("spare-unit", of2(func(size, regs int) int { return 65536 / ((32*regs/256 + 1) * 256) / 4 * 4 / ceilDiv(size, 32) })),
					mistake("warps-for-blocks", "That counts the warps that fit, not the blocks.", withArg(blocks(256, 4), 0, func(int) int { return 32 })...),
				}
			}),
		},
	})
}
