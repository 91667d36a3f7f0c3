package charts_test

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
)

func ExampleOccupancy() {
	figure := charts.Occupancy(gpumodel.MustDevice("G80"), 512, 10, 0)
	for sentence := range strings.SplitSeq(figure.Alt(), ". ") {
		fmt.Println(sentence)
	}
	// Output:
	// Occupancy against block size
	// GeForce 8800 GTX · 10 registers a thread
	// It is highest, at 100%, with 128 threads, and is 67% with 512 threads
	// Marked is 512 threads: 67%, 1 block, 16 of 24 warps, limited by warp slots and registers.
}

func ExampleBeside() {
	launch := gpumodel.Launch1D(2, 4)
	mine := charts.ThreadMap(launch, 8, func(t gpumodel.Thread) int { return t.ThreadIdx.X })
	right := charts.ThreadMap(launch, 8, func(t gpumodel.Thread) int {
		return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X
	})
	fmt.Println(charts.Beside(mine.Title("Mine"), right.Title("Right")))
	// Output: Which thread takes which element. Mine: 4 missed, 4 taken more than once. Right: each is taken once.
}

func ExampleFigure_Bytes() {
	data, err := charts.Bars([]string{"passed", "failed"}, []float64{28, 4}, "students").Bytes("csv")
	fmt.Print(string(data), err)
	// Output:
	// label,students
	// passed,28
	// failed,4
	// <nil>
}
