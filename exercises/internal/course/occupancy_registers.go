package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "occupancy-registers",
		Title:    "Occupancy by hand: registers",
		Declares: "func blocksByRegisters(blockSize, regs int) int",
		Prompt: "An SM has 65536 registers. A warp takes `regs` for each of its 32 lanes, " +
			"rounded up to a multiple of 256. The number of warps that fit is then rounded down to a multiple of 4. " +
			"Return how many blocks the registers allow, leaving every other limit aside.",
		Hints: []string{
			"Go in three steps: registers for a warp, warps for the SM, blocks for the SM.",
			"For 256 threads of 34 registers, the steps give 1280, then 48, then 6.",
		},
		Rules: judge.Function{
			Right:    modelOf(blocksByRegisters),
			Cases:    blocksByRegistersCases,
			Random:   blocksByRegistersRandom,
			Mistakes: sync.OnceValue(blocksByRegistersMistakes),
		},
	})
}

// The SM of the prompt.
const (
	regsPerSM = 65536
	regUnit   = 256 // a warp's registers are rounded up to a multiple of this
	warpGroup = 4   // the warps that fit are rounded down to a multiple of this
)

func blocksByRegisters(blockSize, regs int) int {
	return warpsThatFit(regsPerWarp(regs)) / warpsFor(blockSize)
}

func regsPerWarp(regs int) int { return roundUp(32*regs, regUnit) }

func warpsThatFit(perWarp int) int { return regsPerSM / perWarp / warpGroup * warpGroup }

func blocksByRegistersCases() []trial.Input {
	blockSizes := []int{1, 32, 33, 96, 100, 256, 1024}
	regs := []int{1, 8, 9, 16, 32, 33, 34, 40, 64, 65, 255}
	return combinations(blockSizes, regs)
}

func blocksByRegistersRandom(r *rand.Rand) trial.Input {
	blockSize := between(r, 1, 1024)
	regs := between(r, 8, 128)
	return numbers(blockSize, regs)
}

func blocksByRegistersMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name: "plain-division",
			Lesson: "That is the textbook's plain division. " +
				"The card hands out registers to whole warps, in whole units.",
			Models: models(func(size, regs int) int { return regsPerSM / (size * regs) }),
		},
		{
			Name: "rounding-missed",
			Lesson: "One of the roundings is left out: " +
				"a warp's registers go up to a whole unit, and the SM's warps go down to a whole group.",
			Models: models(
				func(size, regs int) int { return warpsThatFit(32*regs) / warpsFor(size) },
				func(size, regs int) int { return regsPerSM / regsPerWarp(regs) / warpsFor(size) },
				func(size, regs int) int { return regsPerSM / (32 * regs) / warpsFor(size) },
			),
		},
		{
			Name: "partial-warp",
			Lesson: "A block's threads are counted singly in the last step. " +
				"Its last, partly filled warp takes a whole warp's registers.",
			Models: models(func(size, regs int) int { return warpsThatFit(regsPerWarp(regs)) * 32 / size }),
		},
		oneTooMany("spare-unit", models(func(size, regs int) int {
			units := 32*regs/regUnit + 1
			return warpsThatFit(units*regUnit) / warpsFor(size)
		})),
		{
			Name:   "warps-for-blocks",
			Lesson: "That counts the warps that fit, not the blocks.",
			Models: models(func(_, regs int) int { return warpsThatFit(regsPerWarp(regs)) }),
		},
	}
}
