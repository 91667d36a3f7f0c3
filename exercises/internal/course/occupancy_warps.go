package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "occupancy-warps",
		Title:    "Occupancy by hand: slots",
		Declares: "func blocksBySlots(blockSize, maxWarps, maxBlocks int) int",
		Prompt: "An SM has slots for `maxWarps` warps and for `maxBlocks` blocks. " +
			"Return how many blocks of `blockSize` threads it holds at once.",
		Hints: []string{
			"A block takes whole warps.",
			"Each limit allows some number of blocks. Both must hold.",
		},
		Rules: judge.Function{
			Right:    modelOf(blocksBySlots),
			Cases:    blocksBySlotsCases,
			Random:   blocksBySlotsRandom,
			Mistakes: sync.OnceValue(blocksBySlotsMistakes),
		},
	})
}

func blocksBySlots(blockSize, maxWarps, maxBlocks int) int {
	return min(maxWarps/warpsFor(blockSize), maxBlocks)
}

func blocksBySlotsCases() []trial.Input {
	blockSizes := []int{1, 32, 33, 64, 65, 100, 192, 256, 400, 512}
	maxWarps := []int{24, 32, 48, 64}
	maxBlocks := []int{8, 16, 32}
	return combinations(blockSizes, maxWarps, maxBlocks)
}

func blocksBySlotsRandom(r *rand.Rand) trial.Input {
	blockSize := between(r, 1, 1024)
	maxWarps := oneOf(r, 32, 48, 64)
	maxBlocks := oneOf(r, 8, 16, 24, 32)
	return numbers(blockSize, maxWarps, maxBlocks)
}

func blocksBySlotsMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "limit-ignored",
			Lesson: "One limit is left out. Small blocks run out of block slots, and large ones run out of warp slots.",
			Models: models(
				func(size, maxWarps, _ int) int { return maxWarps / warpsFor(size) },
				func(_, _, maxBlocks int) int { return maxBlocks },
			),
		},
		{
			Name: "plain-division",
			Lesson: "Threads are counted singly, as in a textbook. " +
				"On a card a block's last, partly filled warp takes a whole slot.",
			Models: models(func(size, maxWarps, maxBlocks int) int { return min(maxWarps*32/size, maxBlocks) }),
		},
		{
			Name:   "rounds-down",
			Lesson: "A block's warps are rounded down, but its last, partly filled warp takes a whole slot too.",
			Models: models(func(size, maxWarps, maxBlocks int) int { return min(maxWarps/max(size/32, 1), maxBlocks) }),
		},
		{
			Name:   "threads-for-warps",
			Lesson: "The SM's warps are divided by a block's threads. Count the block in warps too.",
			Models: models(func(size, maxWarps, maxBlocks int) int { return min(maxWarps/size, maxBlocks) }),
		},
		partialBlockCounted(models(
			func(size, maxWarps, maxBlocks int) int { return min(ceilDiv(maxWarps, warpsFor(size)), maxBlocks) },
		)),
		{
			Name:   "larger-limit",
			Lesson: "The more generous limit is taken, but it is the tighter one that binds.",
			Models: models(func(size, maxWarps, maxBlocks int) int { return max(maxWarps/warpsFor(size), maxBlocks) }),
		},
	}
}
