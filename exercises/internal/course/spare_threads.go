package course

import (
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func init() {
	add(judge.Exercise{
		ID:       "spare-threads",
		Title:    "Threads past the end",
		Declares: "func spareThreads(n, blockSize int) int",
		Prompt: "The fewest blocks of `blockSize` threads are launched to cover `n` elements. " +
			"Return how many threads have no element.",
		Hints: []string{
			"First count all the threads that are launched. Your `blockCount` can help.",
			"Check your answer where n is a multiple of the block size.",
		},
		Rules: judge.Function{
			Right:    modelOf(spareThreads),
			Cases:    blockCountCases,
			Random:   blockCountRandom,
			Mistakes: sync.OnceValue(spareThreadsMistakes),
		},
	})
}

func spareThreads(n, blockSize int) int {
	return blockCount(n, blockSize)*blockSize - n
}

func spareThreadsMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "used-for-spare",
			Lesson: "That is how many threads of the last block do have an element.",
			Models: models(func(n, size int) int { return n % size }),
		},
		{
			Name:   "spare-block",
			Lesson: "When the blocks fit exactly, a whole block is counted as spare. None would be launched.",
			Models: models(func(n, size int) int { return size - n%size }),
		},
		roundsDown(models(func(n, size int) int { return n/size*size - n })),
		hardCoded(argTypedIn(modelOf(spareThreads), 1)),
	}
}
