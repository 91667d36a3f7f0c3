package cuda_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func ExampleRun() {
	result, err := cuda.Run(`
__global__ void hello() { printf("thread %d\n", threadIdx.x); }
int main() { hello<<<1, 2>>>(); cudaDeviceSynchronize(); }`)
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

func launch(t *testing.T, source string, threads int) *cuda.Launch {
	t.Helper()
	program, err := cuda.Compile("a.cu", source)
	if err != nil {
		t.Fatal(err)
	}
	gpu := sim.New(gpumodel.MustDevice("H100"))
	v := gpu.Float32s("v", 1024)
	v.Fill(1)
	l, err := program.Launch(gpu, "k", gpumodel.Launch1D(1, threads), v)
	if err != nil || !l.Report.OK() {
		t.Fatal(l, err)
	}
	return l
}

func TestTrafficIsCountedAsACardDoes(t *testing.T) {
	for body, want := range map[string][3]int{ // requests and sectors of global loads, wavefronts of shared loads
		"float x = v[t];":                                     {1, 4, 0},
		"float x = v[8 * t];":                                 {1, 32, 0},
		"float4 x = ((float4 *)v)[t];":                        {1, 16, 0},
		"float3 x = ((float3 *)v)[t];":                        {3, 36, 0},
		"float x = c[t];":                                     {0, 0, 0},
		"s[2 * t] = 1; __syncwarp(); float x = s[2 * t];":     {0, 0, 2},
		"s[t] = 1; __syncwarp(); float x = s[0] + s[31 - t];": {0, 0, 2},
	} {
		l := launch(t, "__constant__ float c[32]; __global__ void k(float *v) { __shared__ float s[64]; int t = threadIdx.x; "+body+" }", 32)
		if got := [3]int{l.Report.Global.Loads.Requests, l.GlobalLoadSectors, l.SharedLoadWavefronts}; got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}

func TestProfileOfALaunchAWarpAndATurn(t *testing.T) {
	l := launch(t, `__global__ void k(float *v) {
  for (int s = 32; s > 0; s /= 2) {
    if (threadIdx.x < s)
      v[threadIdx.x] += 2 * v[threadIdx.x + s];
    __syncthreads();
  }
}`, 64)
	if test, sum := l.Profile.Line(3), l.Profile.Line(4); test.Branches != 12 || test.Divergent != 5 || sum.Runs != 6 || sum.Lanes != 63 || sum.FLOPs != 126 {
		t.Errorf("the whole launch: %v", l.Profile)
	}
	if turn, err := l.Turn(2, 2); err != nil || turn.Line(4).LaneUse() != 0.25 || turn.Line(3).Divergent != 1 {
		t.Errorf("turn 2: %v, %v", turn, err)
	}
	if warp, err := l.Warp(0, 1); err != nil || warp.Line(4).Runs != 0 || warp.Line(3).Runs != 6 || warp.Divergent != 0 {
		t.Errorf("warp 1: %v, %v", warp, err)
	}
	if _, err := l.Warp(3, 0); err == nil {
		t.Error("a warp that does not exist has a profile")
	}
}

func TestLaunchExplainsWrongArguments(t *testing.T) {
	program, err := cuda.CompileWith("a.cu", "#include \"k.cuh\"\n#include \"k.cuh\"", fstest.MapFS{"k.cuh": {Data: []byte("\ufeff#pragma once\r\n__global__ void k(float *v, int n) {}")}})
	if err != nil {
		t.Fatal(err)
	}
	gpu := sim.New(gpumodel.MustDevice("T4"))
	for want, args := range map[string][]any{
		"takes 2 arguments": {1},
		"`float* v`":        {gpu.Int32s("v", 1), 1},
		"`int n`":           {nil, 1.5},
	} {
		if _, err := program.Launch(gpu, "k", gpumodel.Launch1D(1, 1), args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnEndlessKernelIsAFinding(t *testing.T) {
	program, err := cuda.Compile("a.cu", "__global__ void k() {\n  for (int i = 0; i < 4; i += blockIdx.x) {}\n}")
	if err != nil {
		t.Fatal(err)
	}
	gpu := sim.New(gpumodel.MustDevice("T4"))
	gpu.SetStepLimit(1000)
	if l, err := program.Launch(gpu, "k", gpumodel.Launch1D(1, 1)); err != nil || l.Report.OK() || l.Report.Findings[0].Kind != sim.EndlessLoop || l.Report.Findings[0].Lines[0] != 2 {
		t.Errorf("got %v, %v", l, err)
	}
}
