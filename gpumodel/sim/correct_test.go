package sim_test

import (
	"slices"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// A correctKernel makes size elements of output from the same input as all the others.
type correctKernel struct {
	launch gpumodel.Launch
	size   int
	kernel func(in, out *sim.Float32s) func(*sim.Thread)
	want   func(i int) float32
}

func sum(values []float32) (total float32) {
	for _, v := range values {
		total += v
	}
	return total
}

// correctKernels returns the cases for an input of w × w digits.
func correctKernels(w int) map[string]correctKernel {
	n := w * w
	in := digits(n)
	return map[string]correctKernel{
		"vector add": {
			launch: cover(1000),
			size:   1000,
			kernel: func(a, out *sim.Float32s) func(*sim.Thread) { return vectorAdd(a, a, out, 1000) },
			want:   func(i int) float32 { return 2 * in[i] },
		},
		"grid-stride": {
			launch: gpumodel.Launch1D(3, 50),
			size:   n,
			kernel: gridStride,
			want:   func(i int) float32 { return in[i] + 1 },
		},
		"stencil": {
			launch: cover(n),
			size:   n,
			kernel: stencil,
			want:   func(i int) float32 { return sum(in[max(i-1, 0):min(i+2, n)]) },
		},
		"reduction": {
			launch: cover(n),
			size:   n / blockSize,
			kernel: reduction,
			want:   func(i int) float32 { return sum(in[i*blockSize:][:blockSize]) },
		},
		"scan": {
			launch: cover(n),
			size:   n,
			kernel: scan,
			want:   func(i int) float32 { return sum(in[i/blockSize*blockSize : i+1]) },
		},
		"histogram": {
			launch: cover(n),
			size:   10,
			kernel: histogram,
			want: func(i int) (count float32) {
				for _, v := range in {
					if int(v) == i {
						count++
					}
				}
				return count
			},
		},
		"transpose": {
			launch: gpumodel.NewLaunch(gpumodel.Dim(1), gpumodel.Dim(w, w)),
			size:   n,
			kernel: func(a, out *sim.Float32s) func(*sim.Thread) { return transpose(a, out, w, 1) },
			want:   func(i int) float32 { return in[i%w*w+i/w] },
		},
		"tiled product": {
			launch: coverSquare(w),
			size:   n,
			kernel: func(a, out *sim.Float32s) func(*sim.Thread) { return tiledMatMul(a, a, out, w) },
			want: func(i int) (dot float32) {
				for k := range w {
					dot += in[i/w*w+k] * in[k*w+i%w]
				}
				return dot
			},
		},
	}
}

func TestCorrectKernelsGetNoFindings(t *testing.T) {
	const w = 32
	for name, c := range correctKernels(w) {
		gpu := newGPU()
		a := filled(gpu, "in", w*w)
		out := gpu.Float32s("out", c.size)
		if name == "histogram" {
			out.Fill(0)
		}
		report := gpu.Launch(c.launch, c.kernel(a, out))
		if !report.OK() || report.Buffer("out").Coverage.Never > 0 {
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
		s := t.SharedFloat32s("s", blockSize+2)
		i := global(t)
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
		s := t.SharedFloat32s("s", blockSize)
		me := t.ThreadIdx.X
		total := in.Get(global(t))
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
		bins := t.SharedInt32s("bins", 10)
		me := t.ThreadIdx.X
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
		seen = []int32{
			v.AtomicAdd(0, 2),
			v.AtomicMin(0, 3),
			v.AtomicMax(0, 9),
			v.AtomicCAS(0, 1, 4),
			v.AtomicCAS(0, 9, 6),
			v.Get(0),
		}
	})
	if want := []int32{5, 7, 3, 9, 9, 6}; !slices.Equal(seen, want) || !report.OK() {
		t.Errorf("got %v, want %v\n%v", seen, want, report)
	}
}

func TestALaunchSeesWhatAnEarlierOneWrote(t *testing.T) {
	gpu := newGPU()
	a := filled(gpu, "a", 3000)
	b := gpu.Float32s("b", 3000)
	c := gpu.Float32s("c", 3000)
	gpu.Launch(cover(2000), vectorAdd(a, a, b, 2000))
	if report := gpu.Launch(cover(2000), vectorAdd(b, b, c, 2000)); !report.OK() {
		t.Error(report)
	}
	f := gpu.Launch(cover(3000), vectorAdd(b, b, c, 3000)).Findings
	if len(f) != 1 || f[0].Index != 2000 || f[0].Count != 1000 {
		t.Error(f)
	}
}

func TestEveryBlockOfALargeLaunchIsRightAndCountedAlike(t *testing.T) {
	const blocks = 150
	gpu := newGPU()
	in, out := gpu.Float32s("in", blocks*blockSize), gpu.Float32s("out", blocks*blockSize)
	in.Fill(1)
	one := gpu.Launch(cover(blockSize), scan(in, out))
	all := gpu.Launch(cover(in.Len()), scan(in, out))
	countedAlike := all.Shared.Loads.Transactions == blocks*one.Shared.Loads.Transactions &&
		all.Global.Stores.Requests == blocks*one.Global.Stores.Requests
	if !all.OK() || !countedAlike {
		t.Errorf("%v\nis not %d times\n%v", all, blocks, one)
	}
	for i, got := range out.CopyOut() {
		if got != float32(i%blockSize+1) {
			t.Fatalf("element %d is %v", i, got)
		}
	}
}
