package course

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "guard-1d",
		Title:    "The guard",
		Declares: "func inRange(t gpumodel.Thread, n int) bool",
		Prompt:   "Return whether this thread of a 1D launch has an element to work on, in an array of `n`.",
		Hints: []string{
			"Start from the thread's global index.",
			"Ten elements are numbered 0 to 9. Is the thread with index 10 in range?",
		},
		Rules: judge.Function{
			Right:    inRange.model(),
			Cases:    inRangeCases,
			Random:   inRangeRandom,
			Probes:   inRangeProbes,
			Mistakes: sync.OnceValue(inRangeMistakes),
			Data:     sizeFromArgs(1),
			Takes:    inRangeTakes,
		},
	})
}

var inRange = guardWith(func(i, n int) bool { return i < n })

// guardWith returns the answer that puts the thread's global index i to that test.
func guardWith(test func(i, n int) bool) fromPosition {
	return func(c call, at dim3) []int {
		n := c.Args[0]
		return results(trial.Truth(test(at.X, n)))
	}
}

// inRangeTakes pictures a thread that is let in as taking the element at its global index.
func inRangeTakes(c call, got []int) []int {
	return takesIfOK(c, results(globalX(c.Thread), got[0]))
}

func inRangeCases() []trial.Input {
	var cases []trial.Input
	for _, shape := range shapes1D {
		threads := shape.threads()
		sizes := []int{
			max(1, threads/3),                 // most threads are spare
			max(1, threads-shape.blockSize+1), // the last block has one element
			max(1, threads-1),                 // one thread is spare
			threads,                           // none is
			threads + 2,                       // there are too few threads
		}
		for _, n := range slices.Compact(sizes) {
			cases = append(cases, shape.launch(n))
		}
	}
	return cases
}

func inRangeRandom(r *rand.Rand) trial.Input {
	shape := randomShape1D(r)
	n := between(r, 1, shape.threads())
	return shape.launch(n)
}

func inRangeProbes() []trial.Input {
	return axisProbes(func(n int) []int { return []int{n} })
}

// wrongGuards returns the models that have the right global index and one of these tests.
func wrongGuards(tests ...func(i, n int) bool) []model {
	var list []model
	for _, test := range tests {
		list = append(list, guardWith(test).model())
	}
	return list
}

func inRangeMistakes() []judge.Mistake {
	inTest := []judge.Mistake{
		guardMissing(wrongGuards(func(_, _ int) bool { return true })),
		guardInverted(wrongGuards(
			func(i, n int) bool { return i >= n },
			func(i, n int) bool { return i > n },
			func(i, n int) bool { return i >= n-1 },
		)),
		boundOffByOne(wrongGuards(
			func(i, n int) bool { return i <= n },
			func(i, n int) bool { return i < n-1 },
			func(i, n int) bool { return i > 0 && i < n },
			func(i, n int) bool { return i > 0 && i <= n },
		)),
		{
			Name:   "one-thread-only",
			Lesson: "Only the thread exactly at the end is turned away, but there can be many past it.",
			Models: wrongGuards(func(i, n int) bool { return i != n }),
		},
		{
			Name:   "wrong-bound",
			Lesson: "The index is compared with a size of the launch. What matters is where the data ends.",
			Models: models(
				func(t thread) int { return trial.Truth(globalX(t) < t.BlockDim.X) },
				func(t thread) int { return trial.Truth(globalX(t) < t.GridDim.X) },
			),
		},
	}
	inIndex := coordinateMistakes(1, inRange)
	inBound := []judge.Mistake{hardCoded(argTypedIn(inRange.model(), 0))}
	return slices.Concat(inTest, inIndex, inBound)
}
