package gpumodel_test

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
)

func ExampleDevice_Occupancy() {
	o := gpumodel.MustDevice("V100").Occupancy(256, 34, 0)
	fmt.Println(o.BlocksPerSM, o.Ratio, o.LimitedBy, o.TextbookBlocks)
	// Output: 6 0.75 [registers] 7
}

func ExampleDevice_Check() {
	check := gpumodel.MustDevice("T4").Check(gpumodel.Launch1D(1000, 256))
	fmt.Println(check.OK, check.SMsUsed, check.Waves)
	// Output: true 40 7
}

func ExampleMadeUp() {
	exam := gpumodel.MadeUp(gpumodel.SM{Threads: 1536, Blocks: 4})
	fmt.Println(exam.Occupancy(256, 0, 0).ThreadsPerSM)
	// Output: 1024
}

func ExampleMapping_ThreadOf() {
	place, _ := gpumodel.Launch1D(2, 128).Over(gpumodel.Dim(256)).ThreadOf(200)
	fmt.Println(place)
	// Output:
	// Thread 72 of block 1 takes element 200.
	//
	// - x = blockIdx.x × blockDim.x + threadIdx.x = 1 × 128 + 72 = 200
	// - It is number 72 in its block, so it is lane 8 of warp 2.
}

func ExampleLaunch_Branch() {
	everyFourth := func(t gpumodel.Thread) bool { return t.ThreadIdx.X%4 == 0 }
	branch, _ := gpumodel.Launch1D(1, 48).Branch(everyFourth)
	fmt.Println(branch.Split, branch.Warps[1])
	// Output: 2 #...#...#...#...________________
}
