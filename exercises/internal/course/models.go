package course

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// The judge knows an answer only as a model: a function from a call's numbers to
// its results' numbers. That is awkward to read, so solutions and wrong answers are
// written as plain Go functions, with the heading that the student is given, and
// this file turns them into models.

type (
	call   = judge.Call
	model  = judge.Model
	thread = gpumodel.Thread
	dim3   = gpumodel.Dim3
)

// plainFunction lists the headings that modelOf can turn into a model. For an
// exercise with another, add it here and to modelOf.
type plainFunction interface {
	func(int) int |
		func(int, int) int |
		func(int, int, int) int |
		func(int, int) (int, int) |
		func(int, int, int) (int, int) |
		func(dim3) (int, int) |
		func(int, int, dim3) dim3 |
		func(dim3, dim3, int) bool |
		func(thread) int |
		func(thread) (int, int) |
		func(thread, int) []int | // Each of the last two returns the elements that it visits.
		func(thread, int, int) []int
}

func modelOf[F plainFunction](function F) model {
	switch f := any(function).(type) {
	case func(int) int:
		return func(c call) []int { return results(f(c.Args[0])) }
	case func(int, int) int:
		return func(c call) []int { return results(f(c.Args[0], c.Args[1])) }
	case func(int, int, int) int:
		return func(c call) []int { return results(f(c.Args[0], c.Args[1], c.Args[2])) }
	case func(int, int) (int, int):
		return func(c call) []int { return results(f(c.Args[0], c.Args[1])) }
	case func(int, int, int) (int, int):
		return func(c call) []int { return results(f(c.Args[0], c.Args[1], c.Args[2])) }
	case func(dim3) (int, int):
		return func(c call) []int { return results(f(dimArg(c, 0))) }
	case func(int, int, dim3) dim3:
		return func(c call) []int {
			size := f(c.Args[0], c.Args[1], dimArg(c, 2))
			return results(size.X, size.Y, size.Z)
		}
	case func(dim3, dim3, int) bool:
		return func(c call) []int { return results(trial.Truth(f(dimArg(c, 0), dimArg(c, 3), c.Args[6]))) }
	case func(thread) int:
		return func(c call) []int { return results(f(c.Thread)) }
	case func(thread) (int, int):
		return func(c call) []int { return results(f(c.Thread)) }
	case func(thread, int) []int:
		return func(c call) []int { return f(c.Thread, c.Args[0]) }
	case func(thread, int, int) []int:
		return func(c call) []int { return f(c.Thread, c.Args[0], c.Args[1]) }
	}
	panic(fmt.Sprintf("modelOf has no case for %T, which plainFunction lists", function))
}

// models is modelOf for each of several functions.
func models[F plainFunction](functions ...F) []model {
	var list []model
	for _, f := range functions {
		list = append(list, modelOf(f))
	}
	return list
}

func results(numbers ...int) []int { return numbers }

// dimArg returns the Dim3 that starts at that place among a call's numbers.
func dimArg(c call, first int) dim3 {
	return dim3{X: c.Args[first], Y: c.Args[first+1], Z: c.Args[first+2]}
}

// Wrong models that are made from the right one.

// withArg returns right with one of its arguments, counted from 0, changed.
func withArg(right model, arg int, change func(n int) int) model {
	return func(c call) []int {
		c.Args = slices.Clone(c.Args)
		c.Args[arg] = change(c.Args[arg])
		return right(c)
	}
}

// argOffByOne returns right with an argument one too large, and one too small.
func argOffByOne(right model, arg int) []model {
	return []model{
		withArg(right, arg, func(n int) int { return n + 1 }),
		withArg(right, arg, func(n int) int { return n - 1 }),
	}
}

// argTypedIn returns right with each of typedSizes in place of an argument.
func argTypedIn(right model, arg int) []model {
	var list []model
	for _, size := range typedSizes() {
		list = append(list, withArg(right, arg, func(int) int { return size }))
	}
	return list
}

// typedSizes returns the numbers that a student might type in place of a variable.
func typedSizes() []int {
	return append(upTo(2, 1024), 2000, 2048, 4096, 5000, 8192, 10000, 16384, 65536, 100000)
}

// resultsMoved returns right with an amount added to each of its two results.
func resultsMoved(right model, first, second int) model {
	return func(c call) []int {
		got := right(c)
		return results(got[0]+first, got[1]+second)
	}
}

// Sums that solutions and wrong answers share.

// floatSize is the bytes of a float32.
const floatSize = 4

// ceilDiv divides, rounding up.
func ceilDiv(n, unit int) int { return (n + unit - 1) / unit }

// roundUp raises n to a multiple of unit.
func roundUp(n, unit int) int { return ceilDiv(n, unit) * unit }

// warpsFor returns how many warps a block of so many threads takes.
func warpsFor(threads int) int { return ceilDiv(threads, gpumodel.WarpSize) }

// globalX returns a thread's global index in a 1D launch.
func globalX(t thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }

// ownElement returns a thread's global index, or nothing if that is past n elements.
func ownElement(t thread, n int) []int {
	if i := globalX(t); i < n {
		return []int{i}
	}
	return nil
}

// stepping returns first, first + stride and so on, below end.
func stepping(first, stride, end int) []int {
	if stride <= 0 {
		return nil
	}
	var indices []int
	for i := first; i < end; i += stride {
		indices = append(indices, i)
	}
	return indices
}

func sum(values []float64) float64 {
	total := 0.0
	for _, value := range values {
		total += value
	}
	return total
}
