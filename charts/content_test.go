package charts_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func TestAltTextComesFromTheData(t *testing.T) {
	wrong := func(t gpumodel.Thread) int { return t.BlockIdx.X*t.GridDim.X + t.ThreadIdx.X }
	v100 := gpumodel.MustDevice("V100")
	image := dim(600, 799)
	compared := charts.Compare(t4.Occupancy(0, 32, 0), t4.Occupancy(0, 96, 0))
	for _, c := range []struct {
		figure *charts.Figure
		want   string
	}{
		{charts.Occupancy(g80, 512, 0, 0), "512 threads: 67%, 1 block, 16 of 24 warps, limited by warp slots"},
		{charts.OccupancyByRegs(v100, 256, 34, 0), "34 registers: 75%, 6 blocks"},
		{charts.OccupancyBySharedMem(g80, 128, 0, 8192), "8 KiB: 33%, 2 blocks"},
		{charts.SM(g80, 256, 32, 0), "Registers: 8192 of 8192, the limit: 1 block"},
		{charts.Grid(gpumodel.Cover(image, dim(16, 16)), image), "7000 threads past the end"},
		{charts.ThreadMap(launch1D(3, 4), 12, wrong), "2 missed, 2 taken more than once"},
		{charts.ThreadMap(launch1D(2, 10), 10, globalIndex), "each is taken once, 10 indices outside"},
		{charts.Warps(launch1D(1, 16), nil), "1 warp, 50% of lanes at work"},
		{charts.Waves(g80.WithSMs(2), launch1D(3, 512)), "2 waves, the last 50% full"},
		{charts.Latency(40, 8, 1, 4), "idle 33% of the time"},
		{charts.Sectors(sim.Strided(4, 1, 1)), "5 sectors, so 160 bytes are moved and 128 used"},
		{charts.Banks(sim.Strided(4, 0, 2)), "2 wavefronts, as words share a bank"},
		{charts.Accesses(reduction(1, 8, false)), "1 finding (race)"},
		{charts.Roofline(4000, 1000, 0.25), "250 GFLOP/s at most, limited by bandwidth"},
		{compared.Names("naive", "tiled"), "Naive peaks at 100%, with 64 threads. Tiled peaks at 62.5%"},
		{charts.Occupancy(t4, 0, 0, 0).Title("Mine"), "Mine. Occupancy against"},
	} {
		if alt := c.figure.Alt(); !strings.Contains(alt, c.want) {
			t.Errorf("alt text %q lacks %q", alt, c.want)
		}
	}
}

// The line is drawn from a thinned sweep, so test it where it was not sampled.
func TestStepsHoldTheModelsValueEverywhere(t *testing.T) {
	check := func(f *figure.Figure, x float64, want gpumodel.Occupancy) {
		t.Helper()
		points := f.Plot.Series[0].Points
		step := slices.IndexFunc(points, func(p figure.Point) bool { return p.X >= x })
		if got := points[step].Y; got != 100*want.Ratio {
			t.Fatalf("%s, %s, at %g: drawn %v, want %v", f.Title, f.Subtitle, x, got, 100*want.Ratio)
		}
	}
	for _, d := range gpumodel.Capabilities() {
		bySize := described(t, charts.Occupancy(d, 0, 20, 2000))
		byRegs := described(t, charts.OccupancyByRegs(d, 96, 0, 0))
		byBytes := described(t, charts.OccupancyBySharedMem(d, 64, 0, 0))
		for threads := 1; threads <= d.MaxThreadsPerBlock; threads += 7 {
			regs := 1 + threads%d.MaxRegsPerThread
			bytes := threads * d.MaxSharedMemOptIn / d.MaxThreadsPerBlock
			check(bySize, float64(threads), d.Occupancy(threads, 20, 2000))
			check(byRegs, float64(regs), d.Occupancy(96, regs, 0))
			check(byBytes, float64(bytes)/1024, d.Occupancy(64, 0, bytes))
		}
	}
}

func TestCSVHoldsTheFiguresData(t *testing.T) {
	rows := table(t, charts.Occupancy(g80, 0, 16, 0))
	got := strings.Join(rows[8], ",")
	want := "GeForce 8800 GTX,256,16,0,2,16,0.6666666666666666,registers"
	if len(rows) != 17 || got != want {
		t.Errorf("of %d rows, the ninth is %s; want %s", len(rows), got, want)
	}

	got = fmt.Sprint(table(t, charts.ThreadMapOf(launch1D(2, 2), dim(3), [][]int{{0}, {0, 9}, nil, {2}})))
	want = "[[element takers block thread] [0 2 0 0] [1 0  ] [2 1 1 1] [9 outside 0 1]]"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWavesPlaceEveryBlockOnce(t *testing.T) {
	for _, blocks := range []int{1, 7, 8, 33, 64, 65, 255} {
		total := 0
		for _, row := range table(t, charts.Waves(t4.WithSMs(8), launch1D(blocks, 256)))[1:] {
			n, _ := strconv.Atoi(row[2])
			total += n
		}
		if total != blocks {
			t.Errorf("%d of %d blocks are drawn", total, blocks)
		}
	}
}

func TestBanksDrawAPassForEachWavefront(t *testing.T) {
	for _, size := range []int{1, 4, 8, 16} {
		for stride := 1; stride <= 33; stride++ {
			access := sim.Strided(size, 5, stride)
			passes := described(t, charts.Banks(access)).Grids[0].Rows
			if got, want := passes[len(passes)-1], fmt.Sprint("pass ", access.Wavefronts()); got != want {
				t.Errorf("%d bytes at stride %d: the last row is %q, want %q", size, stride, got, want)
			}
		}
	}
}

func TestASummaryKeepsTheFault(t *testing.T) {
	f := charts.ThreadMap(launch1D(400, 256), 400*256, func(t gpumodel.Thread) int {
		if i := globalIndex(t); i != 31_415 {
			return i
		}
		return 77_777
	})
	for _, tone := range []figure.Tone{figure.Gap, figure.Fault} {
		if !slices.ContainsFunc(described(t, f).Grids[0].Cells, func(c figure.Cell) bool { return c.Tone == tone }) {
			t.Errorf("no cell is marked %s", tone)
		}
	}
}

func TestNamesRenameACopy(t *testing.T) {
	f := charts.Compare(t4.Occupancy(0, 32, 0), t4.Occupancy(0, 96, 0))
	named := f.Names("naive", "tiled")
	if got := described(t, named).Plot.Series[1].Name; got != "tiled" {
		t.Errorf("the copy's second line is %q", got)
	}
	if got := described(t, f).Legend[1].Label; got != "96 registers" {
		t.Errorf("the original's second key is %q", got)
	}
	if row := table(t, charts.Roofline(100, 10, 2).Names("copy"))[2]; fmt.Sprint(row) != "[copy 2 20 bandwidth]" {
		t.Errorf("got %v", row)
	}
}
