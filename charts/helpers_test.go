package charts_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

var (
	t4       = gpumodel.MustDevice("T4")
	h100     = gpumodel.MustDevice("H100")
	g80      = gpumodel.MustDevice("G80")
	textbook = gpumodel.MadeUp(gpumodel.SM{Threads: 1536, Blocks: 4, ThreadsPerBlock: 1024})
)

// Short names keep the tables of cases readable.
var (
	dim      = gpumodel.Dim
	launch1D = gpumodel.Launch1D
)

func globalIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }

// pixel returns the usual index into an image, for rows of the given length.
func pixel(rowLength int) func(gpumodel.Thread) (int, bool) {
	return func(t gpumodel.Thread) (int, bool) {
		return (t.BlockIdx.Y*t.BlockDim.Y+t.ThreadIdx.Y)*rowLength + globalIndex(t), true
	}
}

// reduction sums each block in shared memory. Without barriers it has a race.
func reduction(blocks, threads int, barriers bool) *sim.Report {
	gpu := sim.New(t4)
	in := gpu.Float32s("in", blocks*threads)
	out := gpu.Float32s("out", blocks)
	in.Fill(1)
	return gpu.Launch(launch1D(blocks, threads), func(t *sim.Thread) {
		part := t.SharedFloat32s("part", threads)
		i := t.ThreadIdx.X
		part.Set(i, in.Get(globalIndex(t.Thread)))
		for step := threads / 2; step > 0; step /= 2 {
			if barriers {
				t.SyncThreads()
			}
			if i < step {
				part.Set(i, part.Get(i)+part.Get(i+step))
			}
		}
		if i == 0 {
			out.Set(t.BlockIdx.X, part.Get(0))
		}
	})
}

func export(t testing.TB, f *charts.Figure, format string) []byte {
	t.Helper()
	data, err := f.Bytes(format)
	if err != nil {
		t.Fatalf("as %s: %v", format, err)
	}
	return data
}

// table returns the rows of a figure's CSV.
func table(t *testing.T, f *charts.Figure) [][]string {
	t.Helper()
	data := bytes.TrimPrefix(export(t, f, "csv"), []byte("\uFEFF"))
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// described returns a figure's description as a notebook would store it and read it back.
func described(t testing.TB, f *charts.Figure) *figure.Figure {
	t.Helper()
	data, err := json.Marshal(f)
	if err != nil {
		t.Fatal(err)
	}
	spec, err := figure.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}
