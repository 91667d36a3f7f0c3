package sim_test

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Correct kernels, for the tests and the benchmarks.

const (
	tile      = 16
	blockSize = 256
)

func newGPU() *sim.GPU { return sim.New(gpumodel.MustDevice("T4")) }

func global(t *sim.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }

func cover(n int) gpumodel.Launch { return gpumodel.Cover(gpumodel.Dim(n), gpumodel.Dim(blockSize)) }

func coverSquare(w int) gpumodel.Launch {
	return gpumodel.Cover(gpumodel.Dim(w, w), gpumodel.Dim(tile, tile))
}

func digits(n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(i * 7 % 10)
	}
	return values
}

func filled(gpu *sim.GPU, name string, n int) *sim.Float32s {
	b := gpu.Float32s(name, n)
	b.CopyIn(digits(n))
	return b
}

func vectorAdd(a, b, c *sim.Float32s, n int) func(*sim.Thread) {
	return func(t *sim.Thread) {
		if i := global(t); i < n {
			c.Set(i, a.Get(i)+b.Get(i))
		}
	}
}

func tiledMatMul(a, b, c *sim.Float32s, w int) func(*sim.Thread) {
	return func(t *sim.Thread) {
		sa, sb := t.SharedFloat32s("sa", tile*tile), t.SharedFloat32s("sb", tile*tile)
		tx, ty := t.ThreadIdx.X, t.ThreadIdx.Y
		row, col := t.BlockIdx.Y*tile+ty, t.BlockIdx.X*tile+tx
		var sum float32
		for p := range w / tile {
			sa.Set(ty*tile+tx, a.Get(row*w+p*tile+tx))
			sb.Set(ty*tile+tx, b.Get((p*tile+ty)*w+col))
			t.SyncThreads()
			for k := range tile {
				sum += sa.Get(ty*tile+k) * sb.Get(k*tile+tx)
			}
			t.SyncThreads()
		}
		c.Set((t.BlockIdx.Z*w+row)*w+col, sum)
	}
}

func reduction(in, out *sim.Float32s) func(*sim.Thread) {
	return func(t *sim.Thread) {
		s := t.SharedFloat32s("s", blockSize)
		me := t.ThreadIdx.X
		s.Set(me, in.Get(global(t)))
		t.SyncThreads()
		for step := blockSize / 2; step > 0; step /= 2 {
			if me < step {
				s.Set(me, s.Get(me)+s.Get(me+step))
			}
			t.SyncThreads()
		}
		if me == 0 {
			out.Set(t.BlockIdx.X, s.Get(0))
		}
	}
}

func transpose(in, out *sim.Float32s, w, pad int) func(*sim.Thread) {
	return func(t *sim.Thread) {
		s := t.SharedFloat32s("tile", 32*(32+pad))
		tx, ty := t.ThreadIdx.X, t.ThreadIdx.Y
		s.Set(ty*(32+pad)+tx, in.Get((t.BlockIdx.Y*32+ty)*w+t.BlockIdx.X*32+tx))
		t.SyncThreads()
		out.Set((t.BlockIdx.X*32+ty)*w+t.BlockIdx.Y*32+tx, s.Get(tx*(32+pad)+ty))
	}
}
