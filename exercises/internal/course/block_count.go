package course

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "block-count",
		Title:    "Enough blocks",
		Declares: "func blockCount(n, blockSize int) int",
		Prompt: "Return the fewest blocks of `blockSize` threads that give each of `n` elements a thread. " +
			"`n` is at least 1.",
		Hints: []string{
			"Try 8, 9 and 12 elements with blocks of 4. On ints, `9 / 4` is 2.",
			"You need one more block than the division gives, but only if it leaves a remainder. " +
				"`%` gives the remainder.",
		},
		Rules: judge.Function{
			Right:    modelOf(blockCount),
			Cases:    blockCountCases,
			Random:   blockCountRandom,
			Mistakes: sync.OnceValue(blockCountMistakes),
		},
	})
}

func blockCount(n, blockSize int) int {
	return ceilDiv(n, blockSize)
}

func blockCountCases() []trial.Input {
	elements := []int{1, 2, 3, 4, 5, 6, 7, 9, 10, 255, 256, 257, 1000, 1024, 1025, 3001}
	blockSizes := []int{1, 2, 3, 4, 5, 32, 100, 256, 1024}
	return append(combinations(elements, blockSizes), numbers(pastFloat32, 1024))
}

// blockCountRandom mostly draws an n that fills its blocks exactly, or has one element left over.
func blockCountRandom(r *rand.Rand) trial.Input {
	blockSize := between(r, 1, 1024)
	fullBlocks := between(r, 1, 50)
	leftOver := oneOf(r, 0, 1, r.IntN(blockSize))
	return numbers(fullBlocks*blockSize+leftOver, blockSize)
}

func blockCountMistakes() []judge.Mistake {
	return []judge.Mistake{
		roundsDown(models(
			func(n, size int) int { return n / size },
			func(n, size int) int { return max(1, n/size) },
			func(n, size int) int { return (n - 1) / size },
		)),
		oneTooMany("spare-block", models(
			func(n, size int) int { return n/size + 1 },
			func(n, size int) int { return ceilDiv(n, size) + 1 },
			func(n, size int) int { return (n+1)/size + 1 },
		)),
		{
			Name:   "threads-for-blocks",
			Lesson: "That counts threads, but a launch's first number counts blocks.",
			Models: models(
				func(n, size int) int { return roundUp(n, size) },
				func(n, size int) int { return n / size * size },
				func(n, size int) int { return (n/size + 1) * size },
				func(n, _ int) int { return n },
			),
		},
		divisionMissing(models(
			func(n, size int) int { return n + size - 1 },
			func(n, size int) int { return n + size },
			func(n, _ int) int { return n - 1 },
		)),
		{
			Name:   "rounds-to-nearest",
			Lesson: "A small remainder is rounded away, but even one element left over needs a block.",
			Models: models(
				func(n, size int) int { return (n + size/2) / size },
				func(n, size int) int { return max(1, (n+size/2)/size) },
			),
		},
		{
			Name:   "missing-parentheses",
			Lesson: "The division is done before the addition, and so applies only to the last term.",
			Models: models(
				func(n, size int) int { return n + size - 1/size },
				func(n, size int) int { return n + (size-1)/size },
			),
		},
		{
			Name:   "remainder-added",
			Lesson: "Each element left over gets a block to itself, though they would all fit in one.",
			Models: models(func(n, size int) int { return n/size + n%size }),
		},
		{
			Name: "float-precision",
			Lesson: "A float32 cannot hold every whole number above 16777216, so a large n is rounded first. " +
				"Stay with ints.",
			Models: models(func(n, size int) int { return int(math.Ceil(float64(float32(n) / float32(size)))) }),
		},
		boundOffByOne(models(
			func(n, size int) int { return (n + size - 2) / size },
			func(n, size int) int { return (n + 1) / size },
		)),
		hardCoded(blockCountSizeTypedIn()),
	}
}

// blockCountSizeTypedIn returns the models with a number for n, or for the block
// size: throughout, in half of the formula, or in one that also rounds wrongly.
func blockCountSizeTypedIn() []model {
	right := modelOf(blockCount)
	list := slices.Concat(argTypedIn(right, 0), argTypedIn(right, 1))
	for _, typed := range typedSizes() {
		list = append(list, models(
			func(n, size int) int { return (n + typed - 1) / size },
			func(n, size int) int { return (n + size - 1) / typed },
			func(n, _ int) int { return n / typed },
			func(n, _ int) int { return n/typed + 1 },
		)...)
	}
	return list
}
