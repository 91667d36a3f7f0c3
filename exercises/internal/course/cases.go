package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// This file has ways to make cases. A case is a trial.Input: the numbers that an
// answer is given and, if it takes a thread, the launch that it is called for.

var dim = gpumodel.Dim

// between draws a number from low to high, both included.
func between(r *rand.Rand, low, high int) int { return low + r.IntN(high-low+1) }

// oneOf draws one of the values.
func oneOf(r *rand.Rand, values ...int) int { return values[r.IntN(len(values))] }

// upTo returns the numbers from low to high, both included.
func upTo(low, high int) []int {
	var values []int
	for n := low; n <= high; n++ {
		values = append(values, n)
	}
	return values
}

// Cases for a function of numbers.

// pastFloat32 is the first whole number that a float32 cannot hold.
const pastFloat32 = 1<<24 + 1

// numbers returns the case with these arguments. A Dim3 takes three.
func numbers(args ...int) trial.Input { return trial.Input{Args: args} }

// combinations returns a case for each way to take one number from each list.
func combinations(lists ...[]int) []trial.Input {
	cases := []trial.Input{numbers()}
	for _, list := range lists {
		var longer []trial.Input
		for _, shorter := range cases {
			for _, n := range list {
				args := append(slices.Clone(shorter.Args), n)
				longer = append(longer, numbers(args...))
			}
		}
		cases = longer
	}
	return cases
}

// Cases for a function of a thread.

// launch returns a case that calls the answer for a launch's threads, or for a
// sample of them if there are many.
func launch(grid, block dim3, args ...int) trial.Input {
	const sampledAbove = 160
	input := wholeLaunch(grid, block, args...)
	if input.Launch.Threads() > sampledAbove {
		input.Sample = sample(input.Launch, args)
	}
	return input
}

func launch1D(blocks, threads int, args ...int) trial.Input {
	return launch(dim(blocks), dim(threads), args...)
}

// wholeLaunch is launch with no sampling.
func wholeLaunch(grid, block dim3, args ...int) trial.Input {
	return trial.Input{Launch: gpumodel.NewLaunch(grid, block), Args: args}
}

// sample returns the numbers of the threads on both sides of each place where
// answers tend to go wrong. The arguments are among those, since the data ends there.
func sample(l gpumodel.Launch, args []int) []int {
	threads := l.Threads()
	rowSize := l.Block.X
	blockSize := l.Block.Count()
	nearStart := []int{0, rowSize, gpumodel.WarpSize, blockSize}
	inMiddle := []int{threads / 3, threads / 7 * 5}
	nearEnd := []int{threads - blockSize, threads - rowSize, threads - 1}

	var sampled []int
	for _, place := range slices.Concat(nearStart, inMiddle, nearEnd, args) {
		for _, thread := range []int{place - 1, place} {
			if 0 <= thread && thread < threads {
				sampled = append(sampled, thread)
			}
		}
	}
	return sampled
}

// A shape1D is the two numbers of a 1D launch.
type shape1D struct{ blocks, blockSize int }

func (s shape1D) threads() int { return s.blocks * s.blockSize }

// launch returns the case for this shape with these arguments.
func (s shape1D) launch(args ...int) trial.Input { return launch1D(s.blocks, s.blockSize, args...) }

// shapes1D are the launches that every 1D mapping is tried on.
var shapes1D = []shape1D{
	// One block, or one thread in each, so that a counterexample is tiny.
	{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1},
	// Small enough to draw, mostly with two sizes that cannot stand in for each other.
	{2, 2}, {2, 3}, {3, 2}, {3, 4}, {5, 3}, {4, 7},
	// Sizes that a student might type in, and some that are not powers of two.
	{2, 32}, {3, 33}, {1, 256}, {2, 128}, {5, 100}, {3, 256}, {7, 512},
	// Many blocks.
	{300, 1024}, {1100, 3},
}

// randomShape1D draws a shape whose sizes are each as often small as not.
func randomShape1D(r *rand.Rand) shape1D {
	return shape1D{
		blocks:    between(r, 1, oneOf(r, 6, 40)),
		blockSize: between(r, 1, oneOf(r, 12, 1024)),
	}
}

// axisProbes returns 3D launches whose every axis differs. On a 1D launch, all
// answers that use a wrong axis look alike; on these they do not. args makes a
// probe's arguments from a number near its width in threads.
func axisProbes(args func(n int) []int) []trial.Input {
	const sampled = 24
	launches := []gpumodel.Launch{
		gpumodel.NewLaunch(dim(3, 2, 4), dim(5, 7, 6)),
		gpumodel.NewLaunch(dim(4, 5, 2), dim(7, 3, 6)),
	}
	var probes []trial.Input
	for _, l := range launches {
		for _, n := range []int{5, 11, 17, 47} {
			probe := trial.Input{Launch: l, Args: args(n)}
			for i := range sampled {
				scattered := 977*i*i + 131*i + n // Any formula would do that spreads over every axis.
				probe.Sample = append(probe.Sample, scattered%l.Threads())
			}
			probes = append(probes, probe)
		}
	}
	return probes
}

// Cases for a kernel.

// floats returns a buffer of numbers of both signs, with fractions. If a verdict would
// quote them, they are easy to work with by hand.
func floats(r *rand.Rand, n int) trial.Array {
	if n <= judge.MostQuoted {
		return trial.Array{Len: n, Values: judge.Quarters(r, n)}
	}
	return trial.Array{Len: n, Values: judge.Decimals(r, n)}
}

// evenShare is for a kernel whose threads have the same share of the work in every case.
func evenShare(share judge.Share) func(trial.Input) judge.Share {
	return func(trial.Input) judge.Share { return share }
}

// takeOwnElement is the way out for a kernel that should have a thread for each element.
const takeOwnElement = "Let each thread take the one element at its global index, with no loop over the data."

// unset returns a buffer that nothing is copied into, for a kernel's output.
func unset(n int) trial.Array { return trial.Array{Len: n} }

// A vectorSize is a 1D kernel's number of elements, and the size of its blocks.
type vectorSize struct{ n, blockSize int }

// input returns the case with the smallest launch that covers the elements.
func (s vectorSize) input(arrays ...trial.Array) trial.Input {
	return trial.Input{
		Launch: gpumodel.Cover(dim(s.n), dim(s.blockSize)),
		Args:   []int{s.n},
		Arrays: arrays,
	}
}

// elementwiseSizes suit a kernel with a thread for each element of its output.
// Some fill their last block, and most leave threads past the end.
var elementwiseSizes = []vectorSize{{1, 1}, {10, 4}, {12, 4}, {5, 8}, {50, 7}, {64, 32}, {257, 256}}

// vectorCases makes the cases for a 1D kernel.
type vectorCases struct {
	sizes []vectorSize
	build func(r *rand.Rand, size vectorSize) trial.Input
}

// chosen returns a case for each of the sizes.
func (v vectorCases) chosen(r *rand.Rand) []trial.Input {
	var cases []trial.Input
	for _, size := range v.sizes {
		cases = append(cases, v.build(r, size))
	}
	return cases
}

// chosenAndLargestBlock adds the largest block that a card takes, for a prompt that sets no limit.
func (v vectorCases) chosenAndLargestBlock(r *rand.Rand) []trial.Input {
	return append(v.chosen(r), v.build(r, vectorSize{1030, 1024}))
}

// random draws a number of elements, and takes the block size of one of the sizes.
func (v vectorCases) random(r *rand.Rand) trial.Input {
	n := between(r, 20, 300)
	blockSize := v.sizes[r.IntN(len(v.sizes))].blockSize
	return v.build(r, vectorSize{n, blockSize})
}

// tileSize is the side of the square blocks of a 2D kernel.
const tileSize = 16

// tiledLaunch returns the smallest launch of such blocks that covers a matrix.
func tiledLaunch(width, height int) gpumodel.Launch {
	return gpumodel.Cover(dim(width, height), dim(tileSize, tileSize))
}

// integers returns a buffer of whole numbers from low to high.
func integers(r *rand.Rand, n, low, high int) trial.Array {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(between(r, low, high))
	}
	return filled(values)
}

// wideIntegers returns whole numbers that are small if a verdict would quote them, and otherwise so large that a short
// does not hold them, nor a float their sums. A sum of two thousand still fits in an int.
func wideIntegers(r *rand.Rand, n int) trial.Array {
	if n <= judge.MostQuoted {
		return integers(r, n, -4, 9)
	}
	return integers(r, n, -400_000, 900_000)
}

func filled(values []float64) trial.Array { return trial.Array{Len: len(values), Values: values} }

func zeros(n int) trial.Array { return filled(make([]float64, n)) }

// A loopSize is the elements and the launch of a kernel with a grid-stride loop.
type loopSize struct{ n, blocks, blockSize int }

// loopCases makes the cases for such a kernel.
type loopCases struct {
	sizes  []loopSize
	arrays func(r *rand.Rand, n int) []trial.Array
}

func (l loopCases) build(r *rand.Rand, size loopSize) trial.Input {
	return trial.Input{
		Launch: gpumodel.Launch1D(size.blocks, size.blockSize),
		Args:   []int{size.n},
		Arrays: l.arrays(r, size.n),
	}
}

func (l loopCases) chosen(r *rand.Rand) []trial.Input {
	var cases []trial.Input
	for _, size := range l.sizes {
		cases = append(cases, l.build(r, size))
	}
	return cases
}

// random takes the block size of one of the sizes, and draws the rest.
func (l loopCases) random(r *rand.Rand) trial.Input {
	size := l.sizes[r.IntN(len(l.sizes))]
	size.n = between(r, 100, 2000)
	size.blocks = between(r, 1, 5)
	return l.build(r, size)
}

// loopShare is a thread's part of the elements of such a kernel, and one more for what an uneven split leaves over.
func loopShare(in trial.Input) judge.Share {
	return judge.Share{Reads: ceilDiv(in.Args[0], in.Launch.Threads()) + 1}
}

const takeTurns = "Let each thread start at its global index, and step by the number of threads in the launch."
