package cuda_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// whole times compiling and running a program, with its host code and all checks.
func whole(b *testing.B, name, want string) {
	source, threads := read(b, "testdata/bench/"+name+".cu"), 0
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

func BenchmarkCUDAVectorAdd(b *testing.B) { whole(b, "VectorAdd", "5") }

// Each thread sums 32 products, in two tiles.
func BenchmarkCUDATiledMatMul(b *testing.B) { whole(b, "TiledMatMul", "48") }

func BenchmarkCUDAReduction(b *testing.B) { whole(b, "Reduction", "384") }

func BenchmarkCUDACompile(b *testing.B) {
	source := read(b, "testdata/programs/vectors_lambda.cu")
	for b.Loop() {
		if _, err := cuda.Compile("a.cu", source); err != nil {
			b.Fatal(err)
		}
	}
}
