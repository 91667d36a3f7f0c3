package cuda

// The figures of threads take a Go function of a thread. These make one from an expression in CUDA C, which is
// compiled and called as a student's answer is.

import (
	"errors"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// Index returns the function of a thread that an expression in CUDA C describes, for charts.ThreadMap:
//
//	charts.ThreadMap(launch, 12, cuda.Index("blockIdx.x + threadIdx.x"))
//
// The expression may use the built-in variables, and the ints x, y and z, which are the thread's global coordinates.
// Index panics with an error if it does not compile, and so does the function if it faults.
func Index(expression string) func(gpumodel.Thread) int {
	return functionOfThread(expression, "int")
}

// functionOfThread returns the function that gives an expression's value, once that is converted to a type.
func functionOfThread(expression, as string) func(gpumodel.Thread) int {
	const frame = `__device__ int expression() {
int x = blockIdx.x * blockDim.x + threadIdx.x;
int y = blockIdx.y * blockDim.y + threadIdx.y;
int z = blockIdx.z * blockDim.z + threadIdx.z;
return (%s)(%s);
}`
	source := cudafunc.Source{File: cudafunc.File{Name: "the expression", Text: fmt.Sprintf(frame, as, expression)}}
	function, _ := AnswerIn(source, cudafunc.Heading{Name: "expression", Side: cudafunc.Device, Result: cudafunc.Int})
	if function == nil {
		panic(fmt.Errorf("%q is not an expression in CUDA C; check its brackets", expression))
	}
	if err := function.Compile(); err != nil {
		if mistake, isPlaced := errors.AsType[*token.Error](err); isPlaced {
			err = errors.New(mistake.Message) // Its line is one of the frame's.
		}
		panic(fmt.Errorf("in %q, %w. An expression may use numbers, the built-in variables, and x, y and z",
			expression, err))
	}
	gpu := sim.New(gpumodel.MustDevice("H100"))
	return func(t gpumodel.Thread) int {
		results, err := function.Call(gpu, []gpumodel.Thread{t}, nil, 0, func() {})
		if err != nil {
			panic(fmt.Errorf("%q gives no value for %v: %w", expression, t, err))
		}
		return results[0][0]
	}
}

// Condition is [Index] for the test of a branch, for charts.Warps and gpumodel.Launch.Branch.
func Condition(expression string) func(gpumodel.Thread) bool {
	value := functionOfThread(expression, "bool")
	return func(t gpumodel.Thread) bool { return value(t) != 0 }
}

// IndexIf is [Index] behind a guard, for charts.ThreadMap2D.
func IndexIf(guard, index string) func(gpumodel.Thread) (int, bool) {
	passes, indexOf := Condition(guard), Index(index)
	return func(t gpumodel.Thread) (int, bool) {
		if !passes(t) {
			return 0, false
		}
		return indexOf(t), true
	}
}
