package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// Ways to make cases.

var dim = gpumodel.Dim

func between(r *rand.Rand, low, high int) int { return low + r.IntN(high-low+1) }

func oneOf(r *rand.Rand, values ...int) int { return values[r.IntN(len(values))] }

func ceilDiv(n, unit int) int { return (n + unit - 1) / unit }

func upTo(low, high int) (values []int) {
	for n := low; n <= high; n++ {
		values = append(values, n)
	}
	return values
}

func numbers(args ...int) trial.Input { return trial.Input{Args: args} }

// combinations returns a case for each way to take one number from each list.
func combinations(lists ...[]int) []trial.Input {
	inputs := []trial.Input{{}}
	for _, list := range lists {
		var longer []trial.Input
		for _, in := range inputs {
			for _, n := range list {
				longer = append(longer, numbers(append(in.Args[:len(in.Args):len(in.Args)], n)...))
			}
		}
		inputs = longer
	}
	return inputs
}

// launch returns a case for a function of a thread. A large one is sampled at
// its ends, at the edges of its blocks, and at the threads numbered around marks.
func launch(grid, block gpumodel.Dim3, args ...int) trial.Input {
	const sampledAbove = 160
	in := trial.Input{Launch: gpumodel.NewLaunch(grid, block), Args: args}
	threads, size := in.Launch.Threads(), block.Count()
	if threads <= sampledAbove {
		return in
	}
	marks := []int{0, block.X, gpumodel.WarpSize, size, threads / 3, threads / 7 * 5, threads - size, threads - block.X, threads - 1}
	for _, mark := range append(marks, args...) {
		for n := max(mark-1, 0); n <= mark && n < threads; n++ {
			in.Sample = append(in.Sample, n)
		}
	}
	return in
}

func launch1D(blocks, threads int, args ...int) trial.Input {
	return launch(dim(blocks), dim(threads), args...)
}

// over returns the smallest launch that covers data, whose first axes are its arguments.
func over(data, block gpumodel.Dim3, axes int) trial.Input {
	return launch(gpumodel.Cover(data, block).Grid, block, []int{data.X, data.Y, data.Z}[:axes]...)
}

// shapes1D has one thread, many blocks, and sizes that differ or are not powers of two.
func shapes1D() [][2]int {
	return [][2]int{{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {2, 2}, {2, 3}, {3, 2}, {3, 4}, {5, 3}, {4, 7}, {2, 32}, {3, 33},
		{1, 256}, {2, 128}, {5, 100}, {3, 256}, {7, 512}, {300, 1024}, {1100, 3}}
}

func randomShape1D(r *rand.Rand) (blocks, threads int) {
	return between(r, 1, oneOf(r, 6, 40)), between(r, 1, oneOf(r, 12, 1024))
}

// axisProbes are launches whose every axis differs, so that a wrong one shows.
// args makes a probe's arguments from a number near its width in threads.
func axisProbes(args func(n int) []int) func() []trial.Input {
	return func() []trial.Input {
		var probes []trial.Input
		for _, shape := range [][2]gpumodel.Dim3{{dim(3, 2, 4), dim(5, 7, 6)}, {dim(4, 5, 2), dim(7, 3, 6)}} {
			for _, n := range []int{5, 11, 17, 47} {
				probe := trial.Input{Launch: gpumodel.NewLaunch(shape[0], shape[1]), Args: args(n)}
				for i := range 24 {
					probe.Sample = append(probe.Sample, (i*i*977+i*131+n)%probe.Launch.Threads())
				}
				probes = append(probes, probe)
			}
		}
		return probes
	}
}

func noArgs(int) []int { return nil }

func oneArg(n int) []int { return []int{n} }

// digits returns a buffer of small whole numbers, whose sums are exact in float32.
func digits(r *rand.Rand, n int) trial.Array {
	array := trial.Array{Len: n, Values: make([]float64, n)}
	for i := range array.Values {
		array.Values[i] = float64(between(r, 1, 9))
	}
	return array
}

// kernelCase returns the smallest launch over data, never sampled.
func kernelCase(data, block gpumodel.Dim3, args []int, arrays ...trial.Array) trial.Input {
	return trial.Input{Launch: gpumodel.Cover(data, block), Args: args, Arrays: arrays}
}

// vectorCases returns the chosen cases and a random one for a 1D kernel that build describes.
func vectorCases(build func(r *rand.Rand, n, blockSize int) trial.Input, sizes ...[2]int) (func(*rand.Rand) []trial.Input, func(*rand.Rand) trial.Input) {
	chosen := func(r *rand.Rand) (inputs []trial.Input) {
		for _, size := range sizes {
			inputs = append(inputs, build(r, size[0], size[1]))
		}
		return inputs
	}
	return chosen, func(r *rand.Rand) trial.Input { return build(r, between(r, 20, 300), sizes[r.IntN(len(sizes))][1]) }
}
