package course

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID:       "grid-stride",
		Title:    "A grid-stride loop",
		Declares: "func gridStride(t gpumodel.Thread, n int, visit func(i int))",
		Prompt: "A 1D launch may have fewer threads than there are elements. " +
			"Call `visit(i)` for each of the `n` elements that this thread takes: " +
			"first the one at its global index, then the one a whole grid's threads further on, and so on.",
		Hints: []string{
			"With 6 threads and 15 elements, thread 2 takes 2, 8 and 14.",
			"The loop starts at the global index and stops at n. " +
				"Its step is the number of threads in the launch, which you worked out in lesson 1.",
		},
		Rules: judge.Function{
			Right:    gridStride.model(),
			Cases:    gridStrideCases,
			Random:   gridStrideRandom,
			Probes:   gridStrideProbes,
			Mistakes: sync.OnceValue(gridStrideMistakes),
			Data:     sizeFromArgs(1),
			Takes:    takesResults,
			WhyUsual: whyNeighbours,
		},
	})
}

var gridStride = loopWithStride(threadCount)

// loopWithStride returns the answer that goes from the thread's position to n in such steps.
func loopWithStride(stride func(t thread) int) fromPosition {
	return func(c call, at dim3) []int {
		n := c.Args[0]
		return stepping(at.X, stride(c.Thread), n)
	}
}

func gridStrideCases() []trial.Input {
	// An answer with a stride of 1 makes many visits. These bounds keep it under
	// the limit on visits, or it would be taken for an endless loop.
	const (
		mostElements = 700
		manyThreads  = 4000
	)
	var cases []trial.Input
	for _, shape := range shapes1D {
		threads := shape.threads()
		sizes := []int{max(1, threads-1)}
		if threads < manyThreads {
			sizes = append(sizes, 2*threads, 3*threads+1)
		}
		for _, n := range sizes {
			cases = append(cases, shape.launch(min(n, mostElements)))
		}
	}
	oneThread := launch1D(1, 1, 300)
	noElements := launch1D(2, 3, 0)
	return append(cases, oneThread, noElements)
}

func gridStrideRandom(r *rand.Rand) trial.Input {
	blocks := between(r, 1, 6)
	blockSize := between(r, 1, 12)
	n := between(r, 1, 200)
	return launch1D(blocks, blockSize, n)
}

func gridStrideProbes() []trial.Input {
	probes := axisProbes(func(n int) []int { return []int{n} })
	// With this many elements, even a long stride that is typed in takes a second step.
	longLoop := trial.Input{Launch: gpumodel.Launch1D(40, 250), Sample: []int{251}, Args: []int{70_000}}
	return append(probes, longLoop)
}

func gridStrideMistakes() []judge.Mistake {
	inLoop := []judge.Mistake{
		{
			Name:   "loop-missing",
			Lesson: "Each thread takes one element at most, so those beyond the number of threads are never visited.",
			Models: models(
				ownElement,
				func(t thread, _ int) []int { return []int{globalX(t)} },
			),
		},
		boundOffByOne(argOffByOne(gridStride.model(), 0)),
		{
			Name:   "block-ignored",
			Lesson: "Each block strides over the data as if it were the only one, so all blocks do the same work.",
			Models: models(func(t thread, n int) []int { return stepping(t.ThreadIdx.X, t.BlockDim.X, n) }),
		},
	}
	inStart := coordinateMistakes(1, gridStride)
	inStride := []judge.Mistake{
		wrongAxis(strideFromOtherAxes()),
		hardCoded(strideTypedIn()),
		{
			Name: "wrong-stride",
			Lesson: "Each thread starts in the right place but moves on by the wrong step. " +
				"One step must clear the elements that all the threads of the grid have just taken.",
			Fits: evenlySpaced,
		},
	}
	return slices.Concat(inLoop, inStart, inStride)
}

// strideFromOtherAxes returns the models whose stride, and perhaps whose start too, uses a wrong axis.
func strideFromOtherAxes() []model {
	var list []model
	for _, gridAxis := range allAxes {
		for _, blockAxis := range allAxes {
			if gridAxis == axisX && blockAxis == axisX {
				continue
			}
			loop := loopWithStride(func(t thread) int {
				return along(t.GridDim, gridAxis) * along(t.BlockDim, blockAxis)
			})
			list = append(list, loop.model())
			list = append(list, loop.withMixedAxes(1)...)
		}
	}
	return list
}

// strideTypedIn returns the models with a number for blockDim in the stride, and perhaps in the start too.
func strideTypedIn() []model {
	var list []model
	for _, size := range typedSizes() {
		list = append(list, models(
			func(t thread, n int) []int { return stepping(globalX(t), t.GridDim.X*size, n) },
			func(t thread, n int) []int { return stepping(t.BlockIdx.X*size+t.ThreadIdx.X, t.GridDim.X*size, n) },
		)...)
	}
	return list
}

// evenlySpaced reports whether each thread starts at its global index and goes on
// to the end in equal steps, with some thread taking more than one.
func evenlySpaced(observations []judge.Observation) bool {
	someThreadLoops := false
	for _, o := range observations {
		n := o.Args[0]
		stride := n // One visit or none is what a stride past the end gives.
		if len(o.Got) > 1 {
			stride = min(o.Got[1]-o.Got[0], n)
			someThreadLoops = true
		}
		if !slices.Equal(o.Got, stepping(globalX(o.Thread), stride, n)) {
			return false
		}
	}
	return someThreadLoops
}
