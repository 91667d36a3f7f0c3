package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID:       "warp-count",
		Title:    "Warps and idle lanes",
		Declares: "func warpsAndIdle(block gpumodel.Dim3) (warps, idle int)",
		Prompt:   "Return how many warps a block of this size takes, and how many of their lanes have no thread.",
		Hints: []string{
			"Only the block's number of threads matters, not its shape.",
			"These are the sums of lesson 2 again, for enough blocks and spare threads, with groups of 32.",
		},
		Rules: judge.Function{
			Right:    modelOf(warpsAndIdle),
			Cases:    warpsAndIdleCases,
			Random:   warpsAndIdleRandom,
			Mistakes: sync.OnceValue(warpsAndIdleMistakes),
		},
	})
}

func warpsAndIdle(block dim3) (warps, idle int) {
	return withIdleLanes(block, warpsFor(block.Count()))
}

// withIdleLanes returns a count of warps, right or wrong, and the idle lanes that follow from it.
func withIdleLanes(block dim3, warps int) (int, int) {
	return warps, warps*gpumodel.WarpSize - block.Count()
}

func warpsAndIdleCases() []trial.Input {
	blockXs := []int{1, 2, 7, 16, 31, 32, 33, 64}
	blockYs := []int{1, 2, 5}
	blockZs := []int{1, 3}
	return combinations(blockXs, blockYs, blockZs)
}

func warpsAndIdleRandom(r *rand.Rand) trial.Input {
	block := dim(between(r, 1, 32), between(r, 1, 8), between(r, 1, 4))
	return numbers(block.X, block.Y, block.Z)
}

func warpsAndIdleMistakes() []judge.Mistake {
	return []judge.Mistake{
		resultsSwapped(modelOf(warpsAndIdle)),
		roundsDown(models(func(block dim3) (int, int) { return withIdleLanes(block, block.Count()/32) })),
		oneTooMany("spare-warp", models(
			func(block dim3) (int, int) { return withIdleLanes(block, block.Count()/32+1) },
			func(block dim3) (int, int) { return warpsFor(block.Count()), 32 - block.Count()%32 },
		)),
		{
			Name:   "used-for-spare",
			Lesson: "That is how many lanes of the last warp do have a thread.",
			Models: models(func(block dim3) (int, int) { return warpsFor(block.Count()), block.Count() % 32 }),
		},
		{
			Name:   "warp-per-row",
			Lesson: "Each row of the block starts a new warp, but a warp runs on from one row into the next.",
			Models: models(func(block dim3) (int, int) {
				rows := block.Y * block.Z
				return withIdleLanes(block, rows*warpsFor(block.X))
			}),
		},
		axisIgnored(models(
			func(block dim3) (int, int) { return warpsAndIdle(dim(block.X, block.Y)) },
			func(block dim3) (int, int) { return warpsAndIdle(dim(block.X)) },
		)),
	}
}
