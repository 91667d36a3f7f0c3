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
		ID:       "warp-lane",
		Title:    "Warp and lane",
		Declares: "func warpAndLane(t gpumodel.Thread) (warp, lane int)",
		Prompt: "Return this thread's warp within its block, and its lane within that warp. " +
			"The block may have three dimensions: " +
			"its threads are lined up along x first, then y, then z, and cut into warps of 32.",
		Hints: []string{
			"First give the thread one number within its block, as you did for a voxel.",
			"Then it is the same sum as finding an element's block and thread, with 32 for the block size.",
		},
		Rules: judge.Function{
			Right:    modelOf(warpAndLane),
			Cases:    warpAndLaneCases,
			Random:   warpAndLaneRandom,
			Mistakes: sync.OnceValue(warpAndLaneMistakes),
		},
	})
}

func warpAndLane(t thread) (warp, lane int) {
	return cutIntoWarps(numberInBlock(t))
}

func numberInBlock(t thread) int { return flatten(t.ThreadIdx, t.BlockDim) }

// flatten numbers a position within a size, counting along x first.
func flatten(at, size dim3) int { return (at.Z*size.Y+at.Y)*size.X + at.X }

func cutIntoWarps(number int) (warp, lane int) {
	return number / gpumodel.WarpSize, number % gpumodel.WarpSize
}

func warpAndLaneCases() []trial.Input {
	return []trial.Input{
		// Less than a warp, to show each axis and the block's index alone.
		launch1D(1, 2),
		launch1D(2, 2),
		launch(dim(1), dim(1, 2)),
		launch(dim(1), dim(1, 1, 2)),
		launch(dim(1), dim(2, 3, 2)),
		launch(dim(2, 2, 2), dim(3, 2)),
		// Several warps.
		launch1D(1, 33),
		launch1D(2, 70),
		launch(dim(1), dim(7, 5, 3)),
		wholeLaunch(dim(1), dim(16, 16)),
		launch(dim(3), dim(32, 4, 8)),
		launch1D(2, 1024),
		launch(dim(1), dim(2, 3, 64)),
	}
}

func warpAndLaneRandom(r *rand.Rand) trial.Input {
	grid := dim(between(r, 1, 3), between(r, 1, 2))
	block := dim(between(r, 1, 20), between(r, 1, 8), between(r, 1, 6))
	return launch(grid, block)
}

// wrongNumberings returns the models that give a thread a wrong number, and cut that into warps rightly.
func wrongNumberings(numberings ...func(t thread) int) []model {
	var list []model
	for _, number := range numberings {
		list = append(list, modelOf(func(t thread) (int, int) { return cutIntoWarps(number(t)) }))
	}
	return list
}

// wrongBlockNumberings is wrongNumberings for formulas of just threadIdx and blockDim.
func wrongBlockNumberings(numberings ...func(at, size dim3) int) []model {
	var list []model
	for _, number := range numberings {
		list = append(list, modelOf(func(t thread) (int, int) { return cutIntoWarps(number(t.ThreadIdx, t.BlockDim)) }))
	}
	return list
}

func warpAndLaneMistakes() []judge.Mistake {
	right := modelOf(warpAndLane)
	return []judge.Mistake{
		resultsSwapped(right),
		axisIgnored(
			wrongBlockNumberings(
				func(at, size dim3) int { return at.X + at.Y*size.X },
				func(at, size dim3) int { return at.X + at.Z*size.X*size.Y },
				func(at, size dim3) int { return at.X + at.Z*size.X },
				func(at, size dim3) int { return at.Y + at.Z*size.Y },
				func(at, size dim3) int { return at.Y*size.X + at.Z*size.X*size.Y },
				func(at, _ dim3) int { return at.X },
				func(at, _ dim3) int { return at.Y },
				func(at, _ dim3) int { return at.Z },
			),
			models(
				func(t thread) (int, int) { return numberInBlock(t) / 32, t.ThreadIdx.X % 32 },
				func(t thread) (int, int) { return t.ThreadIdx.X / 32, numberInBlock(t) % 32 },
			),
		),
		wrongAxis(wrongBlockNumberings(
			func(at, size dim3) int { return at.X + at.Y*size.Y + at.Z*size.X*size.Y },
			func(at, size dim3) int { return at.X + at.Y*size.Y + at.Z*size.Y*size.Z },
			func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.X*size.X },
			func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.X*size.Z },
			func(at, size dim3) int { return at.X + at.Y*size.Y + at.Z*size.Y*size.Y },
			func(at, size dim3) int { return at.X + at.Y*size.Y + at.Z*size.Z },
			func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.Y*size.Z },
			func(at, size dim3) int { return at.X + at.Y*size.Z + at.Z*size.Z*size.Y },
		)),
		{
			Name: "wrong-row-length",
			Lesson: "A step along y or z moves the thread's number by the wrong amount. " +
				"Count the threads in one row of the block, and in one whole layer.",
			Models: wrongBlockNumberings(
				func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.Y },
				func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.X },
				func(at, size dim3) int { return at.X + at.Y*size.X + at.Z*size.Z },
				func(at, _ dim3) int { return at.X + at.Y + at.Z },
			),
		},
		{
			Name:   "axes-swapped",
			Lesson: "The threads are lined up along the wrong axis first. Neighbours along x share a warp.",
			Models: wrongBlockNumberings(
				func(at, size dim3) int { return (at.X*size.Y+at.Y)*size.Z + at.Z },
				func(at, size dim3) int { return (at.Z*size.X+at.X)*size.Y + at.Y },
			),
		},
		{
			Name: "global-for-local",
			Lesson: "Threads of earlier blocks are counted too. " +
				"Warps never span blocks: each block starts again at warp 0, lane 0.",
			Models: wrongNumberings(
				func(t thread) int { return t.BlockIdx.X*t.BlockDim.X + numberInBlock(t) },
				func(t thread) int { return t.BlockIdx.X*t.BlockDim.Count() + numberInBlock(t) },
				func(t thread) int { return flatten(t.BlockIdx, t.GridDim)*t.BlockDim.Count() + numberInBlock(t) },
			),
		},
		{
			Name:   "axis-ignored",
			Lesson: "That is the 1D global index. A warp is counted within one block, over its x, y and z.",
			Models: wrongNumberings(globalX),
		},
		{
			Name:   offByOne,
			Lesson: "A result is off by one. Warps and lanes both count from 0, and a warp has lanes 0 to 31.",
			Models: append(
				wrongNumberings(
					func(t thread) int { return numberInBlock(t) + 1 },
					func(t thread) int { return numberInBlock(t) - 1 },
				),
				resultsMoved(right, 1, 0),
				resultsMoved(right, 0, 1),
				resultsMoved(right, 1, 1),
			),
		},
		{
			Name: "wrong-warp-size",
			Lesson: "The threads are cut into groups of the wrong size. " +
				"A warp has 32 lanes, whatever the block's shape.",
			Models: wrongWarpSizes(),
		},
	}
}

// wrongWarpSizes returns the models that take a row of the block for a warp, or
// that have another number than 32 in one or both of their results.
func wrongWarpSizes() []model {
	list := models(func(t thread) (int, int) {
		return numberInBlock(t) / t.BlockDim.X, numberInBlock(t) % t.BlockDim.X
	})
	for _, size := range upTo(2, 256) {
		list = append(list, models(
			func(t thread) (int, int) { return numberInBlock(t) / size, numberInBlock(t) % size },
			func(t thread) (int, int) { return numberInBlock(t) / 32, numberInBlock(t) % size },
			func(t thread) (int, int) { return numberInBlock(t) / size, numberInBlock(t) % 32 },
		)...)
	}
	return list
}
