package sim_test

import (
	"slices"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func TestCorrectKernelsGetNoFindings(t *testing.T) {
	const w, n = 32, 32 * 32
	in := digits(n)
	sum := func(values []float32) (total float32) {
		for _, v := range values {
			total += v
		}
		return total
	}
	for name, c := range map[string]struct {
		launch gpumodel.Launch
		size   int
		kernel func(in, out *sim.Float32s) func(*sim.Thread)
		want   func(i int) float32
	}{
		"vector add": {cover(1000), 1000, func(a, out *sim.Float32s) func(*sim.Thread) { return vectorAdd(a, a, out, 1000) },
			func(i int) float32 { return 2 * in[i] }},
		"grid-stride": {gpumodel.Launch1D(3, 50), n, gridStride, func(i int) float32 { return in[i] + 1 }},
		"stencil":     {cover(n), n, stencil, func(i int) float32 { return sum(in[max(i-1, 0):min(i+2, n)]) }},
		"reduction":   {cover(n), 4, reduction, func(i int) float32 { return sum(in[i*blockSize:][:blockSize]) }},
		"scan":        {cover(n), n, scan, func(i int) float32 { return sum(in[i/blockSize*blockSize : i+1]) }},
		"histogram": {cover(n), 10, histogram, func(i int) float32 {
			return float32(len(slices.DeleteFunc(slices.Clone(in), func(v float32) bool { return int(v) != i })))
		}},
		"transpose": {gpumodel.NewLaunch(gpumodel.Dim(1), gpumodel.Dim(w, w)), n,
			func(a, out *sim.Float32s) func(*sim.Thread) { return transpose(a, out, w, 1) }, func(i int) float32 { return in[i%w*w+i/w] }},
		"tiled product": {coverSquare(w), n, func(a, out *sim.Float32s) func(*sim.Thread) { return tiledMatMul(a, a, out, w) },
			func(i int) (dot float32) {
				for k := range w {
					dot += in[i/w*w+k] * in[k*w+i%w]
				}
				return dot
			}},
	} {
		gpu := newGPU()
		a, out := filled(gpu, "in", n), gpu.Float32s("out", c.size)
		if name == "histogram" {
			out.Fill(0)
		}
		if report := gpu.Launch(c.launch, c.kernel(a, out)); !report.OK() || report.Buffer("out").Coverage.Never > 0 {
			t.Errorf("%s: %v", name, report)
		}
		for i, got := range out.CopyOut() {
			if got != c.want(i) {
				t.Fatalf("%s: element %d is %v, want %v", name, i, got, c.want(i))
			}
		}
	}
}

func gridStride(in, out *sim.Float32s) func(*sim.Thread) {
	return func(t *sim.Thread) {
		for i := global(t); i < in.Len(); i += t.BlockDim.X * t.GridDim.X {
			out.Set(i, in.Get(i)+1)
		}
	}
}

func stencil(in, out *sim.Float32s) func(*sim.Thread) {
	return func(t *sim.Thread) {
		s, i := t.SharedFloat32s("s", blockSize+2), global(t)
		for k := t.ThreadIdx.X; k < s.Len(); k += blockSize {
			s.Set(k, 0)
			if from := t.BlockIdx.X*blockSize + k - 1; from >= 0 && from < in.Len() {
				s.Set(k, in.Get(from))
			}
		}
		t.SyncThreads()
		out.Set(i, s.Get(t.ThreadIdx.X)+s.Get(t.ThreadIdx.X+1)+s.Get(t.ThreadIdx.X+2))
	}
}

func scan(in, out *sim.Float32s) func(*sim.Thread) {
	return func(t *sim.Thread) {
		s, me, total := t.SharedFloat32s("s", blockSize), t.ThreadIdx.X, in.Get(global(t))
		for step := 1; step < blockSize; step *= 2 {
			s.Set(me, total)
			t.SyncThreads()
			if me >= step {
				total += s.Get(me - step)
			}
			t.SyncThreads()
		}
		out.Set(global(t), total)
	}
}

func histogram(in, out *sim.Float32s) func(*sim.Thread) {
	return func(t *sim.Thread) {
		bins, me := t.SharedInt32s("bins", 10), t.ThreadIdx.X
		if me < 10 {
			bins.Set(me, 0)
		}
		t.SyncThreads()
		bins.AtomicAdd(int(in.Get(global(t))), 1)
		t.SyncThreads()
		if me < 10 {
			out.AtomicAdd(me, float32(bins.Get(me)))
		}
	}
}

func TestAtomicsReturnTheOldValue(t *testing.T) {
	gpu := newGPU()
	v := gpu.Int32s("v", 1)
	var seen []int32
	report := gpu.Launch(gpumodel.Launch1D(1, 1), func(*sim.Thread) {
		v.AtomicExch(0, 5)
		seen = []int32{v.AtomicAdd(0, 2), v.AtomicMin(0, 3), v.AtomicMax(0, 9), v.AtomicCAS(0, 1, 4), v.AtomicCAS(0, 9, 6), v.Get(0)}
	})
	if want := []int32{5, 7, 3, 9, 9, 6}; !slices.Equal(seen, want) || !report.OK() {
		t.Errorf("got %v, want %v\n%v", seen, want, report)
	}
}

func TestALaunchSeesWhatAnEarlierOneWrote(t *testing.T) {
	gpu := newGPU()
	a, b, c := filled(gpu, "a", 3000), gpu.Float32s("b", 3000), gpu.Float32s("c", 3000)
	gpu.Launch(cover(2000), vectorAdd(a, a, b, 2000))
	if report := gpu.Launch(cover(2000), vectorAdd(b, b, c, 2000)); !report.OK() {
		t.Error(report)
	}
	if f := gpu.Launch(cover(3000), vectorAdd(b, b, c, 3000)).Findings; len(f) != 1 || f[0].Index != 2000 || f[0].Count != 1000 {
		t.Error(f)
	}
}

func TestEveryBlockOfALargeLaunchIsRightAndCountedAlike(t *testing.T) {
	const blocks = 150
	gpu := newGPU()
	in, out := gpu.Float32s("in", blocks*blockSize), gpu.Float32s("out", blocks*blockSize)
	in.Fill(1)
	one, all := gpu.Launch(cover(blockSize), scan(in, out)), gpu.Launch(cover(in.Len()), scan(in, out))
	if !all.OK() || all.Shared.Loads.Transactions != blocks*one.Shared.Loads.Transactions || all.Global.Stores.Requests != blocks*one.Global.Stores.Requests {
		t.Errorf("%v\nis not %d times\n%v", all, blocks, one)
	}
	for i, got := range out.CopyOut() {
		if got != float32(i%blockSize+1) {
			t.Fatalf("element %d is %v", i, got)
		}
	}
}
