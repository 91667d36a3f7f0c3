package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "occupancy-shared",
		Title:    "Occupancy by hand: shared memory",
		Declares: "func blocksBySharedMem(bytes, perSM, reserve int) int",
		Prompt: "An SM has `perSM` bytes of shared memory. A block asks for `bytes`, at least 1; " +
			"the system adds `reserve` to that, and rounds the sum up to a multiple of 128. " +
			"Return how many blocks shared memory allows.",
		Hints: []string{
			"First find what one block really takes.",
			"To round up to a multiple, count the units as you counted blocks, then multiply back.",
		},
		Rules: judge.Function{
			Right:    modelOf(blocksBySharedMem),
			Cases:    blocksBySharedMemCases,
			Random:   blocksBySharedMemRandom,
			Mistakes: sync.OnceValue(blocksBySharedMemMistakes),
		},
	})
}

const sharedMemUnit = 128

func blocksBySharedMem(bytes, perSM, reserve int) int {
	return perSM / roundUp(bytes+reserve, sharedMemUnit)
}

func blocksBySharedMemCases() []trial.Input {
	bytes := []int{1, 127, 128, 129, 1000, 4096, 6273, 16384}
	perSM := []int{16384, 65536, 233472}
	reserves := []int{0, 1000, 1024}
	return combinations(bytes, perSM, reserves)
}

func blocksBySharedMemRandom(r *rand.Rand) trial.Input {
	bytes := between(r, 1, 49152)
	perSM := oneOf(r, 65536, 102400, 167936)
	reserve := oneOf(r, 0, 1024)
	return numbers(bytes, perSM, reserve)
}

func blocksBySharedMemMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "plain-division",
			Lesson: "That is the textbook's plain division. A block takes more than it asks for.",
			Models: models(func(bytes, perSM, _ int) int { return perSM / bytes }),
		},
		{
			Name:   "rounding-missed",
			Lesson: "What a block takes is too small: it must include the reserve, and then be rounded up.",
			Models: models(
				func(bytes, perSM, reserve int) int { return perSM / (bytes + reserve) },
				func(bytes, perSM, _ int) int { return perSM / roundUp(bytes, sharedMemUnit) },
			),
		},
		{
			Name:   "units-for-bytes",
			Lesson: "The SM's bytes are divided by a number of units. Turn the block's units back into bytes first.",
			Models: models(func(bytes, perSM, reserve int) int {
				return perSM / ceilDiv(bytes+reserve, sharedMemUnit)
			}),
		},
		partialBlockCounted(models(
			func(bytes, perSM, reserve int) int { return ceilDiv(perSM, roundUp(bytes+reserve, sharedMemUnit)) },
		)),
	}
}
