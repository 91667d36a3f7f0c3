package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	grid := func(count func(n, size int) int, x, y, z int) model {
		return func(c call) []int { return []int{count(c.Args[0], c.Args[x]), count(c.Args[1], c.Args[y]), z} }
	}
	right := grid(ceilDiv, 2, 3, 1)
	add(judge.Exercise{
		ID: "grid-2d", Lesson: 3, Title: "A grid for an image",
		Declares: "func gridFor(width, height int, block gpumodel.Dim3) gpumodel.Dim3",
		Prompt:   "Return the smallest grid of such 2D blocks that covers an image. `gpumodel.Dim(x, y)` makes a size.",
		Hints:    []string{"Each axis is a block count of its own.", "The width goes with `block.X`, and the height with `block.Y`."},
		Rules: judge.Function{
			Right: right,
			Cases: func() []trial.Input {
				return combinations([]int{1, 4, 5, 600}, []int{1, 3, 799}, []int{1, 2, 16}, []int{1, 3, 16}, []int{1})
			},
			Random: func(r *rand.Rand) trial.Input {
				return numbers(between(r, 1, 4000), between(r, 1, 4000), between(r, 1, 32), between(r, 1, 32), 1)
			},
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					roundsDown(grid(func(n, size int) int { return n / size }, 2, 3, 1)),
					spare("spare-block", grid(func(n, size int) int { return n/size + 1 }, 2, 3, 1)),
					wrongAxis(grid(ceilDiv, 2, 2, 1), grid(ceilDiv, 3, 3, 1), grid(ceilDiv, 3, 2, 1)),
					mistake("zero-axis", "The grid's z is 0, so it has no blocks at all. An axis that you do not use must be 1.", grid(ceilDiv, 2, 3, 0)),
					mistake("axes-swapped", "Rows and columns have changed places. A grid's x comes first, and runs across.", func(c call) []int { return []int{right(c)[1], right(c)[0], 1} }),
					mistake("threads-for-blocks", "That counts threads, but a grid's size counts blocks.", grid(func(n, _ int) int { return n }, 2, 3, 1)),
				}
			}),
		},
	})
}
