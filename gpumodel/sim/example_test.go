package sim_test

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func ExampleGPU_Launch() {
	gpu := sim.New(gpumodel.MustDevice("T4"))
	squares := gpu.Ints("squares", 5)
	report := gpu.Launch(gpumodel.Launch1D(2, 4), func(t *sim.Thread) {
		i := t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X
		squares.Set(i, i*i) // no guard
	})
	fmt.Println(squares.CopyOut())
	fmt.Println(report.Findings[0].Message)
	// Output:
	// [0 1 4 9 16]
	// Thread 1 of block 1 wrote `squares[5]`, but squares has 5 elements, numbered 0 to 4.
	// In all, 3 threads went outside it, at indices from 5 to 7.
}

func ExampleStrided() {
	fmt.Println(sim.Strided(4, 0, 2))
	// Output: 32 lanes ask for 4 bytes each. Sectors, in global memory: 8. Wavefronts, in shared memory: 2.
}
