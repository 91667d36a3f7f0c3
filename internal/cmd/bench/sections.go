package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"
)

func (b *bench) simulator() {
	numba := b.python("numba_bench.py")
	ours := b.goBench("VectorAdd|TiledMatMul|Reduction|PlainLoop|Scaling", "./gpumodel/sim", "./kernel/bindings")
	var rows []string
	for _, kernel := range []string{"VectorAdd", "TiledMatMul", "Reduction"} {
		ours["CUDA"+kernel+" threads/s"] = b.cudaCommand(kernel)
		row := fmt.Sprintf("%s | %.0f", kernel, numba[kernel])
		for _, way := range []string{"", "Cell", "CUDA"} {
			rate := ours[way+kernel+" threads/s"]
			row += fmt.Sprintf(" | %.0f (%.0f×)", rate, rate/numba[kernel])
		}
		rows = append(rows, row)
	}
	b.table("Threads a second | Numba's simulator | Compiled Go | Go in a cell | CUDA C", rows...)
	scaling := func(n string) string {
		return fmt.Sprintf("%s threads | %.0f | %.1f", n, ours["Scaling/"+n+" threads/s"], ours["Scaling/"+n+" bytes/element"])
	}
	b.table("Vector add, compiled | Threads a second | Bookkeeping, bytes an element", scaling("1000000"), scaling("10000000"),
		fmt.Sprintf("A plain Go loop | %.0f | 0", ours["PlainLoop threads/s"]))
}

// cudaCommand returns threads a second for the whole of `warpbook cuda`, as a median of five.
func (b *bench) cudaCommand(kernel string) float64 {
	path, threads := "gpumodel/cuda/testdata/bench/"+kernel+".cu", 0.0
	source, _ := os.ReadFile(path) // the command says what is wrong with it
	var seconds []float64
	for range 5 {
		start := time.Now()
		b.output(b.program, "cuda", path)
		seconds = append(seconds, time.Since(start).Seconds())
	}
	_, err := fmt.Sscanf(string(source), "const int THREADS = %g", &threads)
	b.err = cmp.Or(b.err, err)
	slices.Sort(seconds)
	return threads / seconds[len(seconds)/2]
}

func (b *bench) kernel() {
	b.output(b.program, "install", "--prefix", b.scratch)
	ms := b.python("kernel_bench.py")
	beside := func(title, key string) string {
		return fmt.Sprintf("%s | %.2f | %.2f | %.1f×", title, ms["ipykernel_"+key], ms["warpbook_"+key], ms["ipykernel_"+key]/ms["warpbook_"+key])
	}
	b.table("Milliseconds | ipykernel | warpbook | Faster by", beside("Start-up", "startup_ms"), beside("A trivial cell's round trip", "round_trip_ms"))
	ns := b.goBench("TightLoop", "./kernel/interp")
	loop := func(title, key string) string {
		stock, ours := ns["TightLoop/"+key+"/gomacro ns/op"], ns["TightLoop/"+key+"/warpbook ns/op"]
		return fmt.Sprintf("%s | %.1f | %.1f | %+.0f%%", title, stock/1e6, ours/1e6, (ours/stock-1)*100)
	}
	b.table("A million turns of a loop, ms | Stock gomacro | warpbook | Cost", loop("In a function", "function"), loop("At a cell's top level", "top"))
}

func (b *bench) charts() {
	ns := b.goBench("^BenchmarkOccupancy$", "./charts")
	var rows []string
	for _, format := range []string{"png", "svg", "pdf", "html", "pptx"} {
		rows = append(rows, fmt.Sprintf("%s | %.1f", format, ns["Occupancy/"+format+" ns/op"]/1e6))
	}
	b.table("The occupancy chart as | Milliseconds", rows...)
}
