package sim_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestTransactionsMatchRecordedHardware(t *testing.T) {
	rows := slices.Concat(
		testenv.Table(t, "testdata/h100-memory.csv"),
		testenv.Table(t, "testdata/h200-wide-shared.csv"),
	)
	for _, r := range rows {
		access := sim.WarpAccess{Size: r.Int("access_bytes")}
		for _, field := range strings.Fields(r["lane_byte_offsets"]) {
			offset, err := strconv.Atoi(field)
			if err != nil {
				t.Fatal(err)
			}
			access.Offsets = append(access.Offsets, offset)
		}
		got := access.Sectors()
		if r["space"] == "shared" {
			got = access.Wavefronts()
		}
		if got != r.Int("want_transactions") {
			t.Errorf("%v: got %d", r, got)
		}
	}
}

func TestTrafficOfAMisalignedRead(t *testing.T) {
	gpu := sim.New(gpumodel.MustDevice("GTX 480"))
	gpu.SetSegmentSize(128)
	in := filled(gpu, "in", 129)
	report := gpu.Launch(gpumodel.Launch1D(2, 64), func(t *sim.Thread) { in.Get(global(t) + 1) })
	want := sim.Traffic{Requests: 4, Transactions: 8, Ideal: 4, Distinct: 5, Bytes: 512}
	if report.Global.Loads != want || report.Approximate {
		t.Errorf("got %+v, want %+v", report.Global.Loads, want)
	}
	testenv.Says(t, report.String(), "128-byte segments", "coalesces differently")
}

func TestPaddingRemovesBankConflicts(t *testing.T) {
	for pad, want := range []float64{32, 1} {
		gpu := newGPU()
		launch := gpumodel.NewLaunch(gpumodel.Dim(2, 2), gpumodel.Dim(32, 32))
		report := gpu.Launch(launch, transpose(filled(gpu, "in", 4096), gpu.Float32s("out", 4096), 64, pad))
		storesAreIdeal := report.Shared.Stores.PerRequest() == 1 && report.Global.Stores.PerRequest() == 4
		if report.Shared.Loads.PerRequest() != want || !storesAreIdeal {
			t.Errorf("padded by %d: %v", pad, report)
		}
	}
}

func TestALongLoopIsCountedPastTheLog(t *testing.T) {
	const n = 32 * 10_000
	gpu := newGPU()
	report := gpu.Launch(gpumodel.Launch1D(1, 32), gridStride(filled(gpu, "in", n), gpu.Float32s("out", n)))
	want := sim.Traffic{Requests: 10_000, Transactions: 40_000, Ideal: 40_000, Distinct: 40_000, Bytes: 4 * n}
	if report.Global.Loads != want {
		t.Errorf("got %+v, want %+v", report.Global.Loads, want)
	}
	if !report.Trace.Cut || len(report.Trace.Events) != sim.MaxTraceEvents {
		t.Errorf("the trace has %d events", len(report.Trace.Events))
	}
}

func TestCoverageNamesTheWriters(t *testing.T) {
	gpu := newGPU()
	v := gpu.Ints("v", 5000)
	gpu.SetTrace(1)
	report := gpu.Launch(gpumodel.Launch1D(2, 4), func(t *sim.Thread) { v.Set(t.BlockIdx.X+t.ThreadIdx.X, 1) })
	gpu.Launch(gpumodel.Launch1D(1, 9), func(t *sim.Thread) { v.Set(global(t), 2) })
	c := report.Buffer("v").Coverage
	testenv.Says(t, c.String(),
		"2 elements written once, 3 elements written twice or more and 4995 elements never written (5–4999)")
	w := c.Writers(2)
	if len(w) != 2 || w[0].String() != "thread 2 of block 0" || w[1].String() != "thread 1 of block 1" {
		t.Errorf("element 2 was written by %v", w)
	}
	if w := c.Writers(5); w != nil {
		t.Errorf("element 5 was written by %v", w)
	}
	e := report.Trace.Events
	if len(e) != 4 || e[0].Finding != sim.Race || e[3].Finding != "" || e[3].Index != 4 {
		t.Errorf("traced %+v", e)
	}
}

func TestTilingMovesAKernelAlongTheRoofline(t *testing.T) {
	const w = 64
	gpu := newGPU()
	kernel := tiledMatMul(filled(gpu, "a", w*w), filled(gpu, "b", w*w), gpu.Float32s("c", w*w), w)
	report := gpu.Launch(coverSquare(w), kernel)
	if report.BytesLoaded() != 2*w*w*w/tile*4 || report.BytesStored() != w*w*4 {
		t.Error(report)
	}
	roof, err := report.Roofline(2*w*w*w, 8100, 320)
	if err != nil || !roof.MemoryBound || roof.Attainable != 320*32.0/9 {
		t.Errorf("%v, %v", roof, err)
	}
}
