package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "grid-2d",
		Title:    "A grid for an image",
		Declares: "func gridFor(width, height int, block gpumodel.Dim3) gpumodel.Dim3",
		Prompt: "Return the smallest grid of such 2D blocks that covers an image. " +
			"{{`gpumodel.Dim(x, y)`|`dim3(x, y)`}} makes a size.",
		Hints: []string{
			"Each axis is a block count of its own.",
			"The width goes with {{`block.X`|`block.x`}}, and the height with {{`block.Y`|`block.y`}}.",
		},
		Rules: judge.Function{
			Right:    modelOf(gridFor),
			Cases:    gridForCases,
			Random:   gridForRandom,
			Mistakes: sync.OnceValue(gridForMistakes),
		},
	})
}

func gridFor(width, height int, block dim3) dim3 {
	return dim(ceilDiv(width, block.X), ceilDiv(height, block.Y))
}

func gridForCases() []trial.Input {
	widths := []int{1, 4, 5, 600}
	heights := []int{1, 3, 799}
	blockXs := []int{1, 2, 16}
	blockYs := []int{1, 3, 16}
	blockZs := []int{1}
	return combinations(widths, heights, blockXs, blockYs, blockZs)
}

func gridForRandom(r *rand.Rand) trial.Input {
	width := between(r, 1, 4000)
	height := between(r, 1, 4000)
	block := dim(between(r, 1, 32), between(r, 1, 32))
	return numbers(width, height, block.X, block.Y, block.Z)
}

func gridForMistakes() []judge.Mistake {
	return []judge.Mistake{
		roundsDown(models(
			func(width, height int, block dim3) dim3 { return dim(width/block.X, height/block.Y) },
		)),
		oneTooMany("spare-block", models(
			func(width, height int, block dim3) dim3 { return dim(width/block.X+1, height/block.Y+1) },
		)),
		wrongAxis(models(
			func(width, height int, block dim3) dim3 { return gridFor(width, height, dim(block.X, block.X)) },
			func(width, height int, block dim3) dim3 { return gridFor(width, height, dim(block.Y, block.Y)) },
			func(width, height int, block dim3) dim3 { return gridFor(width, height, dim(block.Y, block.X)) },
		)),
		{
			Name:   "zero-axis",
			Lesson: "The grid's z is 0, so it has no blocks at all. An axis that you do not use must be 1.",
			Models: models(func(width, height int, block dim3) dim3 {
				grid := gridFor(width, height, block)
				return dim(grid.X, grid.Y, 0)
			}),
		},
		{
			Name:   "axes-swapped",
			Lesson: "Rows and columns have changed places. A grid's x comes first, and runs across.",
			Models: models(func(width, height int, block dim3) dim3 {
				grid := gridFor(width, height, block)
				return dim(grid.Y, grid.X)
			}),
		},
		{
			Name:   "threads-for-blocks",
			Lesson: "That counts threads, but a grid's size counts blocks.",
			Models: models(func(width, height int, _ dim3) dim3 { return dim(width, height) }),
		},
	}
}
