package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "owner-1d",
		Title:    "From an element back to its thread",
		Declares: "func owner(i, blockSize int) (block, thread int)",
		Prompt: "Go the other way: given element `i`, and blocks of `blockSize` threads, " +
			"return the block and the thread within it that take the element.",
		Hints: []string{
			"With blocks of 4, list the block and the thread for elements 0 to 9. " +
				"Which column repeats, and which rises slowly?",
			"How many whole blocks fit before element i, and how many elements are then left over? " +
				"`/` on ints rounds down and `%` gives the remainder.",
		},
		Rules: judge.Function{
			Right:    modelOf(owner),
			Cases:    ownerCases,
			Random:   ownerRandom,
			Mistakes: sync.OnceValue(ownerMistakes),
		},
	})
}

func owner(i, blockSize int) (blockIdx, threadIdx int) {
	return i / blockSize, i % blockSize
}

func ownerCases() []trial.Input {
	elements := []int{0, 1, 2, 3, 5, 31, 32, 255, 256, 1000, 3001}
	blockSizes := []int{1, 2, 3, 32, 100, 256}
	return append(combinations(elements, blockSizes), numbers(pastFloat32+1022, 1024))
}

func ownerRandom(r *rand.Rand) trial.Input {
	element := r.IntN(15000)
	blockSize := between(r, 1, 1024)
	return numbers(element, blockSize)
}

func ownerMistakes() []judge.Mistake {
	right := modelOf(owner)
	return []judge.Mistake{
		resultsSwapped(right),
		{
			Name:   offByOne,
			Lesson: "A result is off by one. Elements, blocks and threads all count from 0.",
			Models: append(argOffByOne(right, 0),
				resultsMoved(right, 1, 0),
				resultsMoved(right, 0, 1),
				resultsMoved(right, 1, 1),
				resultsMoved(right, -1, 0),
				resultsMoved(right, 0, -1),
			),
		},
		{
			Name: "global-for-local",
			Lesson: "The thread's number is counted from the start of the launch. " +
				"threadIdx starts again from 0 in each block.",
			Models: models(func(i, size int) (int, int) { return i / size, i }),
		},
		{
			Name:   "rounds-up",
			Lesson: "The block's number is rounded up. It counts only the whole blocks that come before the element.",
			Models: models(func(i, size int) (int, int) { return ceilDiv(i, size), i % size }),
		},
		divisionMissing(models(func(i, size int) (int, int) { return i, i % size })),
		hardCoded(argTypedIn(right, 1)),
	}
}
