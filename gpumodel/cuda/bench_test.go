package cuda_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// benchmarkProgram times compiling and running a program, with its host code and all checks. The program's first line
// says how many threads it launches.
func benchmarkProgram(b *testing.B, name, want string) {
	source := read(b, "testdata/bench/"+name+".cu")
	var threads int
	if _, err := fmt.Sscanf(source, "const int THREADS = %d", &threads); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		result, err := cuda.Run(source)
		if err != nil || !result.OK() || result.Output != want {
			b.Fatal(result, err)
		}
	}
	b.ReportMetric(float64(threads*b.N)/b.Elapsed().Seconds(), "threads/s")
}

func BenchmarkCUDAVectorAdd(b *testing.B) { benchmarkProgram(b, "VectorAdd", "5") }

// Each thread sums 32 products, in two tiles.
func BenchmarkCUDATiledMatMul(b *testing.B) { benchmarkProgram(b, "TiledMatMul", "48") }

func BenchmarkCUDAReduction(b *testing.B) { benchmarkProgram(b, "Reduction", "384") }

func BenchmarkCUDACompile(b *testing.B) {
	source := read(b, "testdata/programs/vectors_lambda.cu")
	for b.Loop() {
		if _, err := cuda.Compile("a.cu", source); err != nil {
			b.Fatal(err)
		}
	}
}
