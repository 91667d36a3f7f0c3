package cuda_test

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func ExampleRun() {
	result, err := cuda.Run(`
__global__ void hello() { printf("thread %d\n", threadIdx.x); }

int main() {
  hello<<<1, 2>>>();
  cudaDeviceSynchronize();
}`)
	if err != nil {
		panic(err)
	}
	fmt.Print(result.Output, result.OK())
	// Output:
	// thread 0
	// thread 1
	// true
}

func ExampleProgram_Launch() {
	program, err := cuda.Compile("scale.cu", `__global__ void scale(float *v, float by) { v[threadIdx.x] *= by; }`)
	if err != nil {
		panic(err)
	}
	gpu := sim.New(gpumodel.MustDevice("T4"))
	v := gpu.Float32s("v", 4)
	v.CopyIn([]float32{1, 2, 3, 4})
	launch, err := program.Launch(gpu, "scale", gpumodel.Launch1D(1, 4), v, 2.5)
	if err != nil {
		panic(err)
	}
	fmt.Println(v.CopyOut(), launch.Profile.FLOPs, launch.Profile.LaneUse())
	// Output: [2.5 5 7.5 10] 4 0.125
}
