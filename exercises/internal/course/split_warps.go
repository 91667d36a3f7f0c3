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
		ID:       "split-warps",
		Title:    "Counting divergence",
		Declares: "func splitWarps(blockSize, step int) int",
		Prompt: "One 1D block reaches `if (threadIdx.x % step == 0)`. Return how many of its warps are split, " +
			"with threads going both ways. `blockSize` is a multiple of 32. Loops are welcome.",
		Hints: []string{
			"For each warp, count its threads that enter the branch.",
			"A warp is split unless that count is 0 or 32.",
		},
		Rules: judge.Function{
			Right:    modelOf(splitWarps),
			Cases:    splitWarpsCases,
			Random:   splitWarpsRandom,
			Mistakes: sync.OnceValue(splitWarpsMistakes),
		},
	})
}

func splitWarps(blockSize, step int) int {
	return countWarps(blockSize, step, func(entering int) bool { return 0 < entering && entering < 32 })
}

// countWarps counts the warps that pass a test on how many of their threads enter the branch.
func countWarps(blockSize, step int, test func(entering int) bool) int {
	count := 0
	for first := 0; first < blockSize; first += gpumodel.WarpSize {
		entering := 0
		for lane := range gpumodel.WarpSize {
			if (first+lane)%step == 0 {
				entering++
			}
		}
		if test(entering) {
			count++
		}
	}
	return count
}

func splitWarpsCases() []trial.Input {
	blockSizes := []int{32, 64, 96, 256, 1024}
	steps := []int{1, 2, 3, 31, 32, 33, 48, 63, 64, 100, 512, 2048}
	return combinations(blockSizes, steps)
}

func splitWarpsRandom(r *rand.Rand) trial.Input {
	warps := between(r, 1, 32)
	step := between(r, 1, 200)
	return numbers(warps*gpumodel.WarpSize, step)
}

func splitWarpsMistakes() []judge.Mistake {
	anyEnter := func(entering int) bool { return entering > 0 }
	anySkip := func(entering int) bool { return entering < 32 }
	return []judge.Mistake{
		{
			Name:   "agreeing-warps-counted",
			Lesson: "Warps whose threads all go the same way are counted too. Those do not diverge.",
			Models: models(
				func(size, step int) int { return countWarps(size, step, anyEnter) },
				func(size, step int) int { return countWarps(size, step, anySkip) },
				func(size, _ int) int { return warpsFor(size) },
			),
		},
		{
			Name:   "threads-for-warps",
			Lesson: "That counts the threads that enter. One warp can hold several of them.",
			Models: models(
				func(size, step int) int { return ceilDiv(size, step) },
				func(size, step int) int { return size / step },
			),
		},
	}
}
