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
			if want := r.Int("want_blocks_per_sm"); o.BlocksPerSM != want || (want == 0) != (len(o.Problems) > 0) {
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
		check := gpumodel.MustDevice("H100").Check(gpumodel.NewLaunch(dim("grid"), dim("block")).WithSharedMem(r.Int("smem")))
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
		launch := gpumodel.Launch1D(r.Int("grid"), r.Int("block")).WithRegs(r.Int("regs"))
		measured, _ := strconv.ParseFloat(r["time_over_one_block"], 64)
		check := h100.Check(launch)
		timeline, err := h100.Timeline(launch)
		if err != nil || check.SMsUsed != r.Int("sms_used") || float64(check.Waves) != math.Round(measured) || timeline.End != math.Round(measured) {
			t.Errorf("%v: got %+v, a timeline to %v, and %v", r, check.Schedule, timeline.End, err)
		}
	}
}
