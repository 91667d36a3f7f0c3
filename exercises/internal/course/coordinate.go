package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/gpumodel"
)

// The mistakes in working out a thread's global coordinate, for any exercise
// that is built on one.

type (
	call  = judge.Call
	model = judge.Model
)

func axes(d gpumodel.Dim3) [3]int { return [3]int{d.X, d.Y, d.Z} }

// along is a thread's four built-in variables on one axis.
type along struct{ t, b, size, grid int }

func axisOf(c call, axis int) along {
	return along{axes(c.ThreadIdx)[axis], axes(c.BlockIdx)[axis], axes(c.BlockDim)[axis], axes(c.GridDim)[axis]}
}

func (a along) global() int { return a.b*a.size + a.t }

func globalX(c call) int { return axisOf(c, 0).global() }

// position is a thread's global coordinates, right or wrong.
type position [3]int

// placed is an exercise's right answer, given where a thread believes it stands.
type placed func(c call, p position) []int

// with returns the model whose coordinates on the axes in the bit set wrong come from f.
func (p placed) with(wrong int, f func(c call, axis int) int) model {
	return func(c call) []int {
		var at position
		for axis := range at {
			if at[axis] = axisOf(c, axis).global(); wrong>>axis&1 != 0 {
				at[axis] = f(c, axis)
			}
		}
		return p(c, at)
	}
}

func (p placed) model() model { return p.with(0, nil) }

// models turns right answers to slightly wrong questions into models.
func models(variants ...placed) (list []model) {
	for _, v := range variants {
		list = append(list, v.model())
	}
	return list
}

// constants are the sizes that get typed in place of a variable.
func constants() []int {
	return append(upTo(2, 1024), 2000, 2048, 4096, 5000, 8192, 10000, 16384, 65536, 100000)
}

func roundConstants() []int { return []int{2, 4, 8, 10, 16, 20, 32, 64, 128, 256} }

// coordinateMistakes returns the ways to get a coordinate wrong, on any of the
// first rank axes or on several at once.
func coordinateMistakes(rank int, right placed) []judge.Mistake {
	forms := func(formulas ...func(a along) int) (list []model) {
		for _, formula := range formulas {
			for wrong := 1; wrong < 1<<rank; wrong++ {
				list = append(list, right.with(wrong, func(c call, axis int) int { return formula(axisOf(c, axis)) }))
			}
		}
		return list
	}
	var typedSizes []func(along) int
	for _, size := range constants() {
		typedSizes = append(typedSizes, func(a along) int { return a.b*size + a.t })
	}
	return []judge.Mistake{
		{Name: "block-ignored", Lesson: "The result does not depend on which block a thread is in. threadIdx starts again from 0 in every block, so all blocks do the same work.",
			Models: forms(func(a along) int { return a.t }, func(a along) int { return a.size + a.t }, func(a along) int { return a.grid*a.size + a.t },
				func(a along) int { return a.t * a.size }, func(a along) int { return a.grid + a.t })},
		{Name: "thread-ignored", Lesson: "The result does not depend on a thread's place in its block, so all the threads of a block do the same work.",
			Models: forms(func(a along) int { return a.b }, func(a along) int { return a.b * a.size }, func(a along) int { return a.b*a.size + a.size },
				func(a along) int { return a.b*a.size + a.b }, func(a along) int { return a.b * a.grid }, func(a along) int { return a.b + a.size })},
		{Name: "block-not-scaled", Lesson: "Each block starts only one element after the block before it, so blocks overlap. blockIdx counts blocks, and a block takes many elements.",
			Models: forms(func(a along) int { return a.b + a.t })},
		{Name: "sum-for-product", Lesson: "The block's size is added once, whichever block it is. Every earlier block has taken that many elements.",
			Models: forms(func(a along) int { return a.b + a.size + a.t })},
		{Name: "product-for-sum", Lesson: "A thread's place in its block is used as a factor, so thread 0 of every block lands on 0. It is an offset from where the block starts.",
			Models: forms(func(a along) int { return a.b * a.size * a.t }, func(a along) int { return a.b * a.t }, func(a along) int { return a.b * (a.size + a.t) })},
		{Name: "grid-size-for-block-size", Lesson: "Blocks start as far apart as there are blocks. gridDim counts the blocks in the grid; it does not say how many threads each one has.",
			Models: forms(func(a along) int { return a.b*a.grid + a.t })},
		{Name: "thread-and-block-swapped", Lesson: "threadIdx and blockIdx have changed places: the next thread jumps a whole block's length, and the next block moves on by one.",
			Models: forms(func(a along) int { return a.t*a.size + a.b })},
		{Name: "strided", Lesson: "Neighbouring threads take elements that lie far apart, with the blocks interleaved between them.",
			Models: forms(func(a along) int { return a.t*a.grid + a.b })},
		{Name: offByOne, Lesson: "The position is off by one. Threads, blocks and elements all count from 0, and a block of n threads takes exactly n elements.",
			Models: forms(func(a along) int { return a.global() + 1 }, func(a along) int { return a.global() - 1 },
				func(a along) int { return a.global() + a.size }, func(a along) int { return a.global() - a.size },
				func(a along) int { return a.global() + a.b }, func(a along) int { return a.global() - a.b },
				func(a along) int { return a.global() + a.size + 1 }, func(a along) int { return a.global() - a.size - 1 })},
		wrongAxis(axisMixes(rank, right)...),
		hardCoded(slices.Concat(forms(typedSizes...), typedBlocks(rank, right))...),
	}
}

// axisMixes returns the models that take some of a coordinate's variables from
// another axis: in one coordinate, or mirrored in both x and y.
func axisMixes(rank int, right placed) (list []model) {
	for mix := range 27 {
		t, b, size := mix%3, mix/3%3, mix/9
		mixed := func(c call, from [3]int) int {
			return axes(c.BlockIdx)[from[b]]*axes(c.BlockDim)[from[size]] + axes(c.ThreadIdx)[from[t]]
		}
		for axis := range rank {
			if t != axis || b != axis || size != axis {
				list = append(list, right.with(1<<axis, func(c call, _ int) int { return mixed(c, [3]int{0, 1, 2}) }))
			}
		}
		if wholeSwap := t == 1 && b == 1 && size == 1; rank > 1 && mix > 0 && !wholeSwap {
			list = append(list, right.with(3, func(c call, axis int) int { return mixed(c, [3]int{axis, 1 - axis, 2}) }))
		}
	}
	return list
}

// typedBlocks returns the models that assume a block which is not square.
func typedBlocks(rank int, right placed) (list []model) {
	if rank == 1 {
		return nil
	}
	for _, in := range combinations(roundConstants(), roundConstants()) {
		list = append(list, right.with(3, func(c call, axis int) int { return axisOf(c, axis).b*in.Args[axis] + axisOf(c, axis).t }))
	}
	return list
}
