package gpumodel_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestOccupancyMatchesRecordedTables(t *testing.T) {
	for _, table := range []string{"h100", "calculator", "published"} {
		for _, r := range testenv.Table(t, "testdata/"+table+"-occupancy.csv") {
			o := gpumodel.MustDevice(r["device"]).Occupancy(r.Int("block"), r.Int("regs"), r.Int("smem"))
			want := r.Int("want_blocks_per_sm")
			wantRefused := want == 0
			refused := len(o.Problems) > 0
			if o.BlocksPerSM != want || refused != wantRefused {
				t.Errorf("%s %v: got %d blocks and problems %v", table, r, o.BlocksPerSM, o.Problems)
			}
		}
	}
}

func TestLaunchErrorsMatchTheH100(t *testing.T) {
	for _, r := range testenv.Table(t, "testdata/h100-launch-errors.csv") {
		dim := func(name string) gpumodel.Dim3 {
			return gpumodel.Dim(r.Int(name+"_x"), r.Int(name+"_y"), r.Int(name+"_z"))
		}
		launch := gpumodel.NewLaunch(dim("grid"), dim("block")).WithSharedMem(r.Int("smem"))
		check := gpumodel.MustDevice("H100").Check(launch)
		got := "cudaSuccess"
		if !check.OK {
			got = check.Problems[0].CUDAError
		}
		if got != r["error"] {
			t.Errorf("%v: got %s", r, got)
		}
	}
}

func TestWavesMatchTheH100(t *testing.T) {
	h100 := gpumodel.MustDevice("H100")
	for _, r := range testenv.Table(t, "testdata/h100-waves.csv") {
		// Each wave takes as long as one block does, so the measured time counts the waves.
		waves := math.Round(must(strconv.ParseFloat(r["time_over_one_block"], 64)))
		launch := gpumodel.Launch1D(r.Int("grid"), r.Int("block")).WithRegs(r.Int("regs"))

		check := h100.Check(launch)
		if check.SMsUsed != r.Int("sms_used") || float64(check.Waves) != waves {
			t.Errorf("%v: got %+v", r, check.Schedule)
		}
		timeline, err := h100.Timeline(launch)
		if err != nil || timeline.End != waves {
			t.Errorf("%v: got a timeline to %v, and %v", r, timeline.End, err)
		}
	}
}
