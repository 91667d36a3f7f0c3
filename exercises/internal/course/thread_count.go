package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "thread-count",
		Title:    "How many threads were launched",
		Declares: "func threadCount(t gpumodel.Thread) int",
		Prompt:   "Return the number of threads in the whole of a 1D launch, from what one thread knows.",
		Hints: []string{
			"Every thread must give the same number, so it cannot depend on where the thread is.",
			"Two of the four built-in variables are sizes. One counts threads and the other counts blocks.",
		},
		Rules: judge.Function{
			Right:    modelOf(threadCount),
			Cases:    threadCountCases,
			Random:   threadCountRandom,
			Mistakes: sync.OnceValue(threadCountMistakes),
		},
	})
}

func threadCount(t thread) int {
	return t.GridDim.X * t.BlockDim.X
}

func threadCountCases() []trial.Input {
	return []trial.Input{launch1D(1, 1), launch1D(1, 2), launch1D(2, 1), launch1D(2, 3), launch1D(300, 1024)}
}

func threadCountRandom(r *rand.Rand) trial.Input {
	return randomShape1D(r).launch()
}

func threadCountMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "blocks-for-threads",
			Lesson: "That is the number of blocks. gridDim counts blocks, not threads.",
			Models: models(func(t thread) int { return t.GridDim.X }),
		},
		{
			Name:   "block-ignored",
			Lesson: "That is the number of threads in one block, and a launch can have many blocks.",
			Models: models(func(t thread) int { return t.BlockDim.X }),
		},
		{
			Name:   "sum-for-product",
			Lesson: "The two sizes are added, but every one of the blocks has that many threads.",
			Models: models(func(t thread) int { return t.GridDim.X + t.BlockDim.X }),
		},
		{
			Name: "index-for-size",
			Lesson: "The result depends on where the thread is. " +
				"The names that end in Idx are positions; those that end in Dim are sizes.",
			Models: models(
				globalX,
				func(t thread) int { return t.BlockIdx.X * t.BlockDim.X },
				func(t thread) int { return t.GridDim.X * t.ThreadIdx.X },
				func(t thread) int { return t.BlockIdx.X * t.ThreadIdx.X },
			),
		},
	}
}
