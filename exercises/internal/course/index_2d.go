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
		ID:       "index-2d",
		Title:    "A pixel's index",
		Declares: "func pixelIndex(t gpumodel.Thread, width, height int) (index int, ok bool)",
		Prompt: "An image is stored row by row. In a 2D launch, x runs across it and y runs down. " +
			"Return the index of this thread's pixel, and whether the thread is inside the image at all. " +
			"When `ok` is false, `index` is ignored.",
		Hints: []string{
			"Work out a global x and a global y, each as in one dimension.",
			"How many pixels lie in the rows above this one?",
			"A thread can be past the right edge while its index is still below width × height. " +
				"Guard each axis by itself.",
		},
		Rules: judge.Function{
			Right:    pixelIndex.model(),
			Cases:    pixelIndexCases,
			Random:   pixelIndexRandom,
			Probes:   pixelIndexProbes,
			Mistakes: sync.OnceValue(pixelIndexMistakes),
			Data:     sizeFromArgs(2),
			Takes:    takesIfOK,
			WhyUsual: whyNeighbours,
		},
	})
}

// A pixel is what a thread knows once it has worked out its position.
type pixel struct {
	thread
	x, y          int
	width, height int // of the image
}

func (p pixel) index() int { return p.y*p.width + p.x }

func (p pixel) inside() bool { return p.x < p.width && p.y < p.height }

var pixelIndex = pixelAnswer(pixel.index, pixel.inside)

// pixelAnswer returns the answer that gives its two results by these formulas.
func pixelAnswer(index func(pixel) int, ok func(pixel) bool) fromPosition {
	return func(c call, at dim3) []int {
		p := pixel{thread: c.Thread, x: at.X, y: at.Y, width: c.Args[0], height: c.Args[1]}
		return results(index(p), trial.Truth(ok(p)))
	}
}

// overImage returns the case with the smallest launch of such blocks that covers an image.
func overImage(image, block dim3) trial.Input {
	return launch(gpumodel.Cover(image, block).Grid, block, image.X, image.Y)
}

func pixelIndexCases() []trial.Input {
	return []trial.Input{
		// Tiny, so that a counterexample is.
		overImage(dim(1, 1), dim(1, 1)),
		overImage(dim(2, 1), dim(1, 1)),
		overImage(dim(1, 2), dim(1, 1)),
		overImage(dim(1, 1), dim(2, 1)),
		overImage(dim(1, 1), dim(1, 2)),
		overImage(dim(2, 2), dim(1, 1)),
		overImage(dim(2, 2), dim(2, 2)),
		overImage(dim(1, 2), dim(2, 2)),
		// Not square, so that the width and the height cannot stand in for each other.
		overImage(dim(3, 2), dim(2, 1)),
		overImage(dim(2, 3), dim(1, 2)),
		overImage(dim(5, 3), dim(3, 2)),
		overImage(dim(3, 5), dim(2, 3)),
		overImage(dim(6, 4), dim(3, 2)),
		overImage(dim(7, 5), dim(4, 3)),
		overImage(dim(9, 7), dim(2, 5)),
		overImage(dim(5, 9), dim(4, 4)),
		// Blocks of the usual sizes.
		overImage(dim(32, 32), dim(16, 16)),
		overImage(dim(600, 799), dim(16, 16)),
		overImage(dim(100, 37), dim(32, 8)),
		// A grid with whole blocks to spare, over a 3 × 4 image.
		launch(dim(3, 3), dim(2, 3), 3, 4),
	}
}

func pixelIndexRandom(r *rand.Rand) trial.Input {
	width := between(r, 1, oneOf(r, 9, 200))
	height := between(r, 1, oneOf(r, 9, 200))
	block := dim(between(r, 1, 7), between(r, 1, 7))
	return overImage(dim(width, height), block)
}

func pixelIndexProbes() []trial.Input {
	return axisProbes(func(width int) []int {
		height := 60 / width * 3 // A narrow image is tall, and a wide one is short.
		return []int{width, height}
	})
}

// wrongPixelGuards returns the models that have the right index and one of these guards.
func wrongPixelGuards(guards ...func(pixel) bool) []model {
	var list []model
	for _, guard := range guards {
		list = append(list, pixelAnswer(pixel.index, guard).model())
	}
	return list
}

// wrongPixelIndices returns the models that have the right guard and one of these indices.
func wrongPixelIndices(indices ...func(pixel) int) []model {
	var list []model
	for _, index := range indices {
		list = append(list, pixelAnswer(index, pixel.inside).model())
	}
	return list
}

func pixelIndexMistakes() []judge.Mistake {
	mistakes := []judge.Mistake{
		guardMissing(wrongPixelGuards(func(pixel) bool { return true })),
		guardInverted(wrongPixelGuards(
			func(p pixel) bool { return !p.inside() },
			func(p pixel) bool { return p.x >= p.width && p.y >= p.height },
			func(p pixel) bool { return p.x > p.width || p.y > p.height },
			func(p pixel) bool { return p.x > p.width && p.y > p.height },
		)),
		{
			Name: "guard-needs-both-axes",
			Lesson: "A thread that is outside on just one axis gets through. " +
				"One past the right edge lands on the next row, so each axis needs its own test, and both must hold.",
			Models: wrongPixelGuards(
				func(p pixel) bool { return p.x < p.width || p.y < p.height },
				func(p pixel) bool { return p.x < p.width },
				func(p pixel) bool { return p.y < p.height },
				func(p pixel) bool { return p.index() < p.width*p.height },
				func(p pixel) bool { return p.index() <= p.width*p.height },
				func(p pixel) bool { return p.x*p.y < p.width*p.height },
			),
		},
		{
			Name: "wrong-row-length",
			Lesson: "Each row starts at the wrong distance from the one above. " +
				"That distance is the length of a row of the image, whatever the launch is.",
			Models: wrongPixelIndices(
				func(p pixel) int { return p.y*p.height + p.x },
				func(p pixel) int { return p.y*p.GridDim.X*p.BlockDim.X + p.x },
				func(p pixel) int { return p.y*p.GridDim.Y*p.BlockDim.Y + p.x },
				func(p pixel) int { return p.y*p.BlockDim.X + p.x },
				func(p pixel) int { return p.y*p.BlockDim.Y + p.x },
				func(p pixel) int { return p.y*p.GridDim.X + p.x },
				func(p pixel) int { return p.y*p.GridDim.Y + p.x },
				func(p pixel) int { return p.y + p.x },
				func(p pixel) int { return p.y*p.width*p.height + p.x },
			),
		},
		{
			Name:   "column-major",
			Lesson: "The index runs down the columns, as in Fortran or MATLAB. This image is stored row by row.",
			Models: wrongPixelIndices(func(p pixel) int { return p.x*p.height + p.y }),
		},
		{
			Name: "axes-swapped",
			Lesson: "x and y have changed places. " +
				"Here x runs across, within the width, and y runs down, within the height.",
			Models: pixelAxesSwapped(),
		},
		{
			Name:   "sum-for-product",
			Lesson: "The row's length is added once, whichever row it is. Every row above has that many pixels.",
			Models: wrongPixelIndices(func(p pixel) int { return p.y + p.width + p.x }),
		},
		boundOffByOne(pixelGuardsOffByOne(), wrongPixelIndices(
			func(p pixel) int { return p.index() + 1 },
			func(p pixel) int { return p.index() - 1 },
			func(p pixel) int { return p.index() + p.y },
			func(p pixel) int { return p.index() - p.y },
			func(p pixel) int { return p.index() + p.width },
			func(p pixel) int { return p.index() - p.width },
		)),
		wrongAxis(wrongPixelGuards(
			func(p pixel) bool { return p.x < p.width && p.y < p.width },
			func(p pixel) bool { return p.x < p.height && p.y < p.height },
			func(p pixel) bool { return p.x < p.width && p.x < p.height },
			func(p pixel) bool { return p.y < p.width && p.y < p.height },
		)),
		axisIgnored(wrongPixelIndices(
			func(p pixel) int { return p.x },
			func(p pixel) int { return p.y * p.width },
		)),
		hardCoded(pixelSizeTypedIn()),
	}
	return append(mistakes, coordinateMistakes(2, pixelIndex)...)
}

// pixelAxesSwapped returns the models that swap x and y in the index, in the guard, or in both.
func pixelAxesSwapped() []model {
	swappedIndex := func(p pixel) int { return p.x*p.width + p.y }
	swappedGuard := func(p pixel) bool { return p.y < p.width && p.x < p.height }
	return []model{
		pixelAnswer(swappedIndex, pixel.inside).model(),
		pixelAnswer(pixel.index, swappedGuard).model(),
		pixelAnswer(swappedIndex, swappedGuard).model(),
		pixelAnswer(func(p pixel) int { return p.x*p.height + p.y }, swappedGuard).model(),
		pixelAnswer(func(p pixel) int { return p.y*p.height + p.x }, swappedGuard).model(),
	}
}

// pixelGuardsOffByOne returns the models whose guard counts from 1, or has one or both bounds off by one.
func pixelGuardsOffByOne() []model {
	guards := []func(pixel) bool{
		func(p pixel) bool { return p.inside() && p.x > 0 && p.y > 0 },
	}
	for _, dx := range []int{-1, 0, 1} {
		for _, dy := range []int{-1, 0, 1} {
			if dx != 0 || dy != 0 {
				guards = append(guards, func(p pixel) bool { return p.x < p.width+dx && p.y < p.height+dy })
			}
		}
	}
	return wrongPixelGuards(guards...)
}

// pixelSizeTypedIn returns the models with a number for the width, for the height, or for just the index's width.
func pixelSizeTypedIn() []model {
	var indices []func(pixel) int
	for _, width := range typedSizes() {
		indices = append(indices, func(p pixel) int { return p.y*width + p.x })
	}
	right := pixelIndex.model()
	return slices.Concat(argTypedIn(right, 0), argTypedIn(right, 1), wrongPixelIndices(indices...))
}
