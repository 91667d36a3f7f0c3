package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

type (
	pixelIndex = func(pixel) int
	pixelGuard = func(pixel) bool
)

func withPixelGuards(guards ...pixelGuard) (list []model) {
	for _, guard := range guards {
		list = append(list, pixelModel(pixel.index, guard).model())
	}
	return list
}

func withPixelIndices(guard pixelGuard, indices ...pixelIndex) (list []model) {
	for _, index := range indices {
		list = append(list, pixelModel(index, guard).model())
	}
	return list
}

// pixelMistakes returns the mistakes in a 2D guard and in flattening.
func pixelMistakes(right model) []judge.Mistake {
	turned := func(p pixel) bool { return p.y < p.w && p.x < p.h }
	acrossRows := func(p pixel) int { return p.x*p.w + p.y }
	downColumns := func(p pixel) int { return p.x*p.h + p.y }
	var nudged []pixelGuard
	for _, in := range combinations([]int{0, 1, -1}, []int{0, 1, -1})[1:] {
		nudged = append(nudged, func(p pixel) bool { return p.x < p.w+in.Args[0] && p.y < p.h+in.Args[1] })
	}
	var typedRows []pixelIndex
	for _, k := range constants() {
		typedRows = append(typedRows, func(p pixel) int { return p.y*k + p.x })
	}
	return []judge.Mistake{
		guardMissing(withPixelGuards(func(pixel) bool { return true })...),
		guardInverted(withPixelGuards(func(p pixel) bool { return !p.inside() }, func(p pixel) bool { return p.x >= p.w && p.y >= p.h },
			func(p pixel) bool { return p.x > p.w || p.y > p.h }, func(p pixel) bool { return p.x > p.w && p.y > p.h })...),
		mistake("guard-needs-both-axes", "A thread that is outside on just one axis gets through. One past the right edge lands on the next row, so each axis needs its own test, and both must hold.",
			withPixelGuards(func(p pixel) bool { return p.x < p.w || p.y < p.h }, func(p pixel) bool { return p.x < p.w }, func(p pixel) bool { return p.y < p.h },
				func(p pixel) bool { return p.index() < p.w*p.h }, func(p pixel) bool { return p.index() <= p.w*p.h }, func(p pixel) bool { return p.x*p.y < p.w*p.h })...),
		mistake("wrong-row-length", "Each row starts at the wrong distance from the one above. That distance is the length of a row of the image, whatever the launch is.",
			withPixelIndices(pixel.inside, func(p pixel) int { return p.y*p.h + p.x }, func(p pixel) int { return p.y*p.GridDim.X*p.BlockDim.X + p.x },
				func(p pixel) int { return p.y*p.GridDim.Y*p.BlockDim.Y + p.x }, func(p pixel) int { return p.y*p.BlockDim.X + p.x }, func(p pixel) int { return p.y*p.BlockDim.Y + p.x },
				func(p pixel) int { return p.y*p.GridDim.X + p.x }, func(p pixel) int { return p.y*p.GridDim.Y + p.x }, func(p pixel) int { return p.y + p.x },
				func(p pixel) int { return p.y*p.w*p.h + p.x })...),
		mistake("column-major", "The index runs down the columns, as in Fortran or MATLAB. This image is stored row by row.", withPixelIndices(pixel.inside, downColumns)...),
		mistake("axes-swapped", "x and y have changed places. Here x runs across, within the width, and y runs down, within the height.",
			append(withPixelIndices(turned, acrossRows, pixel.index, downColumns, func(p pixel) int { return p.y*p.h + p.x }), withPixelIndices(pixel.inside, acrossRows)...)...),
		mistake("sum-for-product", "The row's length is added once, whichever row it is. Every row above has that many pixels.", withPixelIndices(pixel.inside, func(p pixel) int { return p.y + p.w + p.x })...),
		boundOffByOne(append(withPixelGuards(append(nudged, func(p pixel) bool { return p.inside() && p.x > 0 && p.y > 0 })...),
			withPixelIndices(pixel.inside, func(p pixel) int { return p.index() + 1 }, func(p pixel) int { return p.index() - 1 }, func(p pixel) int { return p.index() + p.y },
				func(p pixel) int { return p.index() - p.y }, func(p pixel) int { return p.index() + p.w }, func(p pixel) int { return p.index() - p.w })...)...),
		wrongAxis(withPixelGuards(func(p pixel) bool { return p.x < p.w && p.y < p.w }, func(p pixel) bool { return p.x < p.h && p.y < p.h },
			func(p pixel) bool { return p.x < p.w && p.x < p.h }, func(p pixel) bool { return p.y < p.w && p.y < p.h })...),
		axisIgnored(withPixelIndices(pixel.inside, func(p pixel) int { return p.x }, func(p pixel) int { return p.y * p.w })...),
		hardCoded(slices.Concat(withPixelIndices(pixel.inside, typedRows...), typedArg(right, 0), typedArg(right, 1))...),
	}
}
