package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	warps := func(counts func(w gpumodel.Warp) bool) model {
		return of2(func(size, step int) (count int) {
			for first := 0; first < size; first += 32 {
				w := gpumodel.Warp{Threads: min(32, size-first)}
				for lane := range w.Threads {
					w.Mask |= uint32(trial.Truth((first+lane)%step == 0)) << lane
				}
				count += trial.Truth(counts(w))
			}
			return count
		})
	}
	add(judge.Exercise{
		ID: "split-warps", Lesson: 4, Title: "Counting divergence",
		Declares: "func splitWarps(blockSize, step int) int",
		Prompt:   "One 1D block reaches `if threadIdx.x % step == 0`. Return how many of its warps are split, with threads going both ways. `blockSize` is a multiple of 32. Loops are welcome.",
		Hints:    []string{"For each warp, count its threads that enter the branch.", "A warp is split unless that count is 0 or 32."},
		Rules: judge.Function{
			Right: warps(gpumodel.Warp.IsSplit),
			Cases: func() []trial.Input {
				return combinations([]int{32, 64, 96, 256, 1024}, []int{1, 2, 3, 31, 32, 33, 48, 63, 64, 100, 512, 2048})
			},
			Random: func(r *rand.Rand) trial.Input { return numbers(32*between(r, 1, 32), between(r, 1, 200)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("agreeing-warps-counted", "Warps whose threads all go the same way are counted too. Those do not diverge.",
						warps(func(w gpumodel.Warp) bool { return w.Mask != 0 }), warps(func(w gpumodel.Warp) bool { return w.Active() < 32 }), warps(func(gpumodel.Warp) bool { return true })),
					mistake("threads-for-warps", "That counts the threads that enter. One warp can hold several of them.", of2(ceilDiv), of2(func(size, step int) int { return size / step })),
				}
			}),
		},
	})
}
