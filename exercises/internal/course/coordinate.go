package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// Many answers have two steps: work out the thread's global position, and then do
// something with it, such as guard it or loop from it. The first step can go wrong
// in the same ways whatever the second is. So such an exercise writes only its
// second step, as a fromPosition, and coordinateMistakes joins that to every wrong
// first step.

// The axes, in the order of a Dim3.
const (
	axisX = iota
	axisY
	axisZ
)

var allAxes = []int{axisX, axisY, axisZ}

// along returns one axis of a size or a position.
func along(d dim3, axis int) int { return [3]int{d.X, d.Y, d.Z}[axis] }

// builtIns is a thread's four built-in variables along one axis.
type builtIns struct{ threadIdx, blockIdx, blockDim, gridDim int }

func builtInsAlong(t thread, axis int) builtIns {
	return builtIns{
		threadIdx: along(t.ThreadIdx, axis),
		blockIdx:  along(t.BlockIdx, axis),
		blockDim:  along(t.BlockDim, axis),
		gridDim:   along(t.GridDim, axis),
	}
}

// global is the right formula for a coordinate.
func (v builtIns) global() int { return v.blockIdx*v.blockDim + v.threadIdx }

// A fromPosition is an answer's second step: its results, given the global
// position that the thread has worked out.
type fromPosition func(c call, at dim3) []int

// model returns the whole answer, with the position worked out rightly.
func (f fromPosition) model() model { return f.withWrongAxes(nil, nil) }

// withWrongAxes returns the whole answer, with its coordinates along some axes
// taken from wrong.
func (f fromPosition) withWrongAxes(axes []int, wrong func(t thread, axis int) int) model {
	return func(c call) []int {
		var at [3]int
		for axis := range at {
			at[axis] = builtInsAlong(c.Thread, axis).global()
		}
		for _, axis := range axes {
			at[axis] = wrong(c.Thread, axis)
		}
		return f(c, dim3{X: at[axisX], Y: at[axisY], Z: at[axisZ]})
	}
}

// withFormulas returns the models that use a wrong formula along one or more of
// the first rank axes.
func (f fromPosition) withFormulas(rank int, formulas ...func(v builtIns) int) []model {
	axisSets := subsets(allAxes[:rank])
	var list []model
	for _, formula := range formulas {
		wrong := func(t thread, axis int) int { return formula(builtInsAlong(t, axis)) }
		for _, axes := range axisSets {
			list = append(list, f.withWrongAxes(axes, wrong))
		}
	}
	return list
}

// subsets returns every way to pick one or more of the axes.
func subsets(axes []int) [][]int {
	picks := [][]int{nil}
	for _, axis := range axes {
		for _, without := range picks {
			picks = append(picks, append(slices.Clone(without), axis))
		}
	}
	return picks[1:]
}

// coordinateMistakes returns the ways to get a position of rank axes wrong, in an
// answer whose second step is right.
func coordinateMistakes(rank int, right fromPosition) []judge.Mistake {
	formulas := func(wrong ...func(v builtIns) int) []model { return right.withFormulas(rank, wrong...) }
	return []judge.Mistake{
		{
			Name: "block-ignored",
			Lesson: "The result does not depend on which block a thread is in. " +
				"threadIdx starts again from 0 in every block, so all blocks do the same work.",
			Models: formulas(
				func(v builtIns) int { return v.threadIdx },
				func(v builtIns) int { return v.blockDim + v.threadIdx },
				func(v builtIns) int { return v.gridDim*v.blockDim + v.threadIdx },
				func(v builtIns) int { return v.threadIdx * v.blockDim },
				func(v builtIns) int { return v.gridDim + v.threadIdx },
			),
		},
		{
			Name: "thread-ignored",
			Lesson: "The result does not depend on a thread's place in its block, " +
				"so all the threads of a block do the same work.",
			Models: formulas(
				func(v builtIns) int { return v.blockIdx },
				func(v builtIns) int { return v.blockIdx * v.blockDim },
				func(v builtIns) int { return v.blockIdx*v.blockDim + v.blockDim },
				func(v builtIns) int { return v.blockIdx*v.blockDim + v.blockIdx },
				func(v builtIns) int { return v.blockIdx * v.gridDim },
				func(v builtIns) int { return v.blockIdx + v.blockDim },
			),
		},
		{
			Name: "block-not-scaled",
			Lesson: "Each block starts only one element after the block before it, so blocks overlap. " +
				"blockIdx counts blocks, and a block takes many elements.",
			Models: formulas(func(v builtIns) int { return v.blockIdx + v.threadIdx }),
		},
		{
			Name: "sum-for-product",
			Lesson: "The block's size is added once, whichever block it is. " +
				"Every earlier block has taken that many elements.",
			Models: formulas(func(v builtIns) int { return v.blockIdx + v.blockDim + v.threadIdx }),
		},
		{
			Name: "product-for-sum",
			Lesson: "A thread's place in its block is used as a factor, so thread 0 of every block lands on 0. " +
				"It is an offset from where the block starts.",
			Models: formulas(
				func(v builtIns) int { return v.blockIdx * v.blockDim * v.threadIdx },
				func(v builtIns) int { return v.blockIdx * v.threadIdx },
				func(v builtIns) int { return v.blockIdx * (v.blockDim + v.threadIdx) },
			),
		},
		{
			Name: "grid-size-for-block-size",
			Lesson: "Blocks start as far apart as there are blocks. " +
				"gridDim counts the blocks in the grid; it does not say how many threads each one has.",
			Models: formulas(func(v builtIns) int { return v.blockIdx*v.gridDim + v.threadIdx }),
		},
		{
			Name: "thread-and-block-swapped",
			Lesson: "threadIdx and blockIdx have changed places: " +
				"the next thread jumps a whole block's length, and the next block moves on by one.",
			Models: formulas(func(v builtIns) int { return v.threadIdx*v.blockDim + v.blockIdx }),
		},
		{
			Name:   "strided",
			Lesson: "Neighbouring threads take elements that lie far apart, with the blocks interleaved between them.",
			Models: formulas(func(v builtIns) int { return v.threadIdx*v.gridDim + v.blockIdx }),
		},
		{
			Name: offByOne,
			Lesson: "The position is off by one. " +
				"Threads, blocks and elements all count from 0, and a block of n threads takes exactly n elements.",
			Models: formulas(
				func(v builtIns) int { return v.global() + 1 },
				func(v builtIns) int { return v.global() - 1 },
				func(v builtIns) int { return v.global() + v.blockDim },
				func(v builtIns) int { return v.global() - v.blockDim },
				func(v builtIns) int { return v.global() + v.blockIdx },
				func(v builtIns) int { return v.global() - v.blockIdx },
				func(v builtIns) int { return v.global() + v.blockDim + 1 },
				func(v builtIns) int { return v.global() - v.blockDim - 1 },
			),
		},
		wrongAxis(right.withMixedAxes(rank)),
		hardCoded(right.withTypedBlockSize(rank)),
	}
}

// An axisMix says from which axis each variable of the formula is taken.
type axisMix struct{ threadIdx, blockIdx, blockDim int }

func everyAxisMix() []axisMix {
	var mixes []axisMix
	for _, threadIdx := range allAxes {
		for _, blockIdx := range allAxes {
			for _, blockDim := range allAxes {
				mixes = append(mixes, axisMix{threadIdx, blockIdx, blockDim})
			}
		}
	}
	return mixes
}

func (m axisMix) global(t thread) int {
	return along(t.BlockIdx, m.blockIdx)*along(t.BlockDim, m.blockDim) + along(t.ThreadIdx, m.threadIdx)
}

// isAll reports whether every variable is taken from that one axis.
func (m axisMix) isAll(axis int) bool { return m == axisMix{axis, axis, axis} }

// mirrored exchanges x and y, as a student does who copies the line for x to make the one for y.
func (m axisMix) mirrored() axisMix {
	other := [3]int{axisX: axisY, axisY: axisX, axisZ: axisZ}
	return axisMix{other[m.threadIdx], other[m.blockIdx], other[m.blockDim]}
}

// withMixedAxes returns the models that take some of a coordinate's variables from
// another axis: in one coordinate, or mirrored in both x and y.
func (f fromPosition) withMixedAxes(rank int) []model {
	var list []model
	for _, mix := range everyAxisMix() {
		mixed := func(t thread, _ int) int { return mix.global(t) }
		for axis := range rank {
			if !mix.isAll(axis) {
				list = append(list, f.withWrongAxes([]int{axis}, mixed))
			}
		}

		// All from x is right, and all from y swaps the axes whole, which is a mistake of its own.
		if rank == 1 || mix.isAll(axisX) || mix.isAll(axisY) {
			continue
		}
		mixedInBoth := func(t thread, axis int) int {
			if axis == axisY {
				return mix.mirrored().global(t)
			}
			return mix.global(t)
		}
		list = append(list, f.withWrongAxes([]int{axisX, axisY}, mixedInBoth))
	}
	return list
}

// withTypedBlockSize returns the models that have a number in place of blockDim.
func (f fromPosition) withTypedBlockSize(rank int) []model {
	var formulas []func(v builtIns) int
	for _, size := range typedSizes() {
		formulas = append(formulas, func(v builtIns) int { return v.blockIdx*size + v.threadIdx })
	}
	list := f.withFormulas(rank, formulas...)
	if rank == 1 {
		return list
	}

	// A block that is not square has two numbers. Every pair of typedSizes would be too many.
	roundSizes := []int{2, 4, 8, 10, 16, 20, 32, 64, 128, 256}
	for _, width := range roundSizes {
		for _, height := range roundSizes {
			block := dim(width, height)
			typed := func(t thread, axis int) int {
				return along(t.BlockIdx, axis)*along(block, axis) + along(t.ThreadIdx, axis)
			}
			list = append(list, f.withWrongAxes([]int{axisX, axisY}, typed))
		}
	}
	return list
}
