package gpumodel

import (
	"fmt"
	"strconv"
	"strings"
)

// WarpSize is the number of lanes in a warp, on every CUDA card.
const WarpSize = 32

// Dim3 is a size or a position in three dimensions, like CUDA's dim3. Make a
// size with [Dim] and a position with [Idx], which fill in the unused axes.
type Dim3 struct {
	X int `json:"x"`
	Y int `json:"y"`
	Z int `json:"z"`
}

// Dim returns a size of one to three axes. As in CUDA, the rest are 1.
// It panics if given more than three.
func Dim(x int, yz ...int) Dim3 { return withAxes(1, x, yz) }

// Idx returns a position on one to three axes. The rest are 0.
// It panics if given more than three.
func Idx(x int, yz ...int) Dim3 { return withAxes(0, x, yz) }

func withAxes(unused, x int, yz []int) Dim3 {
	if len(yz) > 2 {
		panic(fmt.Errorf("%d numbers were given, but CUDA has three axes: x, y and z", len(yz)+1))
	}
	axes := [3]int{x, unused, unused}
	copy(axes[1:], yz)
	return fromAxes(axes)
}

// The axes, as indices into the array that Dim3.axes returns.
const (
	axisX = iota
	axisY
	axisZ
)

var axisNames = [3]string{"x", "y", "z"}

func fromAxes(a [3]int) Dim3 { return Dim3{a[axisX], a[axisY], a[axisZ]} }

// axes returns X, Y and Z as an array, for code that loops over them.
func (d Dim3) axes() [3]int { return [3]int{d.X, d.Y, d.Z} }

// Count returns X × Y × Z: 0 if an axis is below 1, and math.MaxInt if the
// product is too large for an int.
func (d Dim3) Count() int { return times(d.X, d.Y, d.Z) }

// String prints all three axes, as "(16, 16, 1)".
func (d Dim3) String() string { return fmt.Sprintf("(%d, %d, %d)", d.X, d.Y, d.Z) }

// Shape prints a size without its unused axes, as "256" or "16 × 16".
func (d Dim3) Shape() string { return d.join(d.rank(), " × ") }

// rank is the number of axes that a size uses.
func (d Dim3) rank() int {
	switch {
	case d.Z != 1:
		return 3
	case d.Y != 1:
		return 2
	}
	return 1
}

// join prints the first rank axes.
func (d Dim3) join(rank int, separator string) string {
	parts := make([]string, rank)
	for i := range parts {
		parts[i] = strconv.Itoa(d.axes()[i])
	}
	return strings.Join(parts, separator)
}

// formatPosition prints the first rank axes of a position, as "5" or "(5, 2)".
func (d Dim3) formatPosition(rank int) string {
	if rank == 1 {
		return strconv.Itoa(d.X)
	}
	return "(" + d.join(rank, ", ") + ")"
}

// cuda prints a size as a launch spells it.
func (d Dim3) cuda() string {
	if d.rank() == 1 {
		return strconv.Itoa(d.X)
	}
	return "dim3" + d.formatPosition(d.rank())
}

// contains reports whether position p lies within a size.
func (d Dim3) contains(p Dim3) bool {
	return 0 <= p.X && p.X < d.X &&
		0 <= p.Y && p.Y < d.Y &&
		0 <= p.Z && p.Z < d.Z
}

// unflatten returns the i-th position of a size, counting along x first.
func (d Dim3) unflatten(i int) Dim3 {
	row := i / d.X
	return Dim3{X: i % d.X, Y: row % d.Y, Z: row / d.Y}
}

// flatten is the inverse of unflatten. It saturates.
func (d Dim3) flatten(p Dim3) int {
	row := plus(times(p.Z, d.Y), p.Y)
	return plus(times(row, d.X), p.X)
}

// Thread is what one thread of a kernel knows: CUDA's four built-in variables.
// It has no method that computes an index, because that is the student's job.
type Thread struct {
	ThreadIdx Dim3 `json:"thread_idx"` // its position in its block
	BlockIdx  Dim3 `json:"block_idx"`  // its block's position in the grid
	BlockDim  Dim3 `json:"block_dim"`  // the size of every block, in threads
	GridDim   Dim3 `json:"grid_dim"`   // the size of the grid, in blocks
}

// String names the thread, as "thread 3 of block 1".
func (t Thread) String() string {
	rank := max(t.BlockDim.rank(), t.GridDim.rank())
	return fmt.Sprintf("thread %s of block %s", t.ThreadIdx.formatPosition(rank), t.BlockIdx.formatPosition(rank))
}
