package sim_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func benchLaunch(b *testing.B, gpu *sim.GPU, launch gpumodel.Launch, kernel func(*sim.Thread)) {
	for b.Loop() {
		if report := gpu.Launch(launch, kernel); !report.OK() {
			b.Fatal(report)
		}
	}
	reportRate(b, launch.Threads())
}

func reportRate(b *testing.B, threads int) {
	b.ReportMetric(float64(threads)*float64(b.N)/b.Elapsed().Seconds(), "threads/s")
}

func BenchmarkVectorAdd(b *testing.B) {
	const n = 1 << 20
	gpu := newGPU()
	benchLaunch(b, gpu, cover(n), vectorAdd(filled(gpu, "a", n), filled(gpu, "b", n), gpu.Float32s("c", n), n))
}

// Each thread takes two tiles, as in the Numba baseline's 32 × 32 product. The
// grid's z repeats that product, each time into a new part of c.
func BenchmarkTiledMatMul(b *testing.B) {
	const w, repeats = 32, 64
	gpu := newGPU()
	launch := coverSquare(w)
	launch.Grid.Z = repeats
	kernel := tiledMatMul(filled(gpu, "a", w*w), filled(gpu, "b", w*w), gpu.Float32s("c", w*w*repeats), w)
	benchLaunch(b, gpu, launch, kernel)
}

func BenchmarkReduction(b *testing.B) {
	const n = 1 << 18
	gpu := newGPU()
	benchLaunch(b, gpu, cover(n), reduction(filled(gpu, "in", n), gpu.Float32s("out", n/blockSize)))
}

// BenchmarkPlainLoop is the limit: vector add with no simulator.
func BenchmarkPlainLoop(b *testing.B) {
	const n = 1 << 20
	x, y := digits(n), digits(n)
	z := make([]float32, n)
	for b.Loop() {
		for i := range z {
			z[i] = x[i] + y[i]
		}
	}
	reportRate(b, n)
}

// BenchmarkScaling shows that time and bookkeeping grow in step with the launch.
func BenchmarkScaling(b *testing.B) {
	for _, n := range []int{1_000_000, 10_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			gpu := newGPU()
			kernel := vectorAdd(filled(gpu, "a", n), filled(gpu, "b", n), gpu.Float32s("c", n), n)
			var before, after runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pool of spare pages
			runtime.ReadMemStats(&before)
			gpu.Launch(cover(n), kernel)
			runtime.ReadMemStats(&after)
			benchLaunch(b, gpu, cover(n), kernel)
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(3*n), "bytes/element")
		})
	}
}
