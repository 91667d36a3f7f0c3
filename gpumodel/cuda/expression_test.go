package cuda_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestAnExpressionIsAFunctionOfAThread(t *testing.T) {
	isOdd := cuda.Condition("threadIdx.x % 2 * 0.5")
	pixel := cuda.IndexIf("x < 10 && y > 0", "100 / y + x")
	err := gpumodel.NewLaunch(gpumodel.Dim(3, 2), gpumodel.Dim(4, 3)).EachThread(func(thread gpumodel.Thread) {
		x := thread.BlockIdx.X*4 + thread.ThreadIdx.X
		y := thread.BlockIdx.Y*3 + thread.ThreadIdx.Y
		index, ok := pixel(thread)
		if ok != (x < 10 && y > 0) || ok && index != 100/y+x || isOdd(thread) != (x%2 == 1) {
			t.Errorf("%v gives %d, %t and %t", thread, index, ok, isOdd(thread))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAWrongExpressionIsQuoted(t *testing.T) {
	for expression, says := range map[string]string{"x < width": "`width` is not declared", "(x": "(x"} {
		func() {
			defer func() { testenv.Says(t, fmt.Sprint(recover()), expression, says) }()
			cuda.Index(expression)
		}()
	}
}

func TestBeginnersSlipsGetAdvice(t *testing.T) {
	for statement, advice := range map[string]string{
		"int i = threadDim.x;":        "`blockDim` counts the threads",
		"int i = gridDim * blockDim;": "take one, as in `blockDim.x`",
		"atomicAdd(v[0], 1);":         "as in `&counts[i]`",
		"v[1][2] = 0;":                "as in `a[row * width + col]`",
		"i := 0;":                     "C has no `:=`",
	} {
		_, err := cuda.Compile("slip.cu", "__global__ void k(int *v) { "+statement+" }\nint main() { k<<<1, 1>>>(0); }")
		testenv.Says(t, fmt.Sprint(err), advice)
	}
	_, err := cuda.Compile("slip.cu", "int main() { float *a, b; cudaMalloc(&b, 4); }")
	testenv.Says(t, fmt.Sprint(err), "each pointer needs its own `*`")
}
