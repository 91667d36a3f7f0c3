package notebooks_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/testenv"
)

// The figures that the prose quotes, worked out again by the model.
func TestQuotedFigures(t *testing.T) {
	g80, t4, h100, gtx := gpumodel.MustDevice("G80"), gpumodel.MustDevice("T4"), gpumodel.MustDevice("H100"), gpumodel.MustDevice("GTX 260")
	percent := func(d gpumodel.Device, block, regs, bytes int) string {
		return prose.Percent(d.Occupancy(block, regs, bytes).Ratio)
	}
	photo := gpumodel.Dim(600, 799)
	guard, _ := gpumodel.Cover(photo, gpumodel.Dim(16, 16)).Over(photo).Guard()
	spread, _ := gpumodel.Launch1D(1, 256).Branch(func(t gpumodel.Thread) bool { return t.ThreadIdx.X%4 == 0 })
	packed, _ := gpumodel.Launch1D(1, 256).Branch(func(t gpumodel.Thread) bool { return t.ThreadIdx.X < 64 })
	hiding, _ := gpumodel.HideLatency(200, 4, 0.25)
	plain, _ := sim.NewRoofline(2, 8, 8100, 320)
	tiled, _ := sim.NewRoofline(2*16, 8, 8100, 320)
	ms, waves := map[string]string{}, map[string]string{}
	for _, r := range testenv.Table(t, "testdata/h100-launch-shapes.csv") {
		ms[r["kernel"]+" "+r["grid"]+" "+r["block"]] = r["ms"]
	}
	for _, r := range testenv.Table(t, "../gpumodel/testdata/h100-waves.csv") {
		waves[r["grid"]+" "+r["block"]] = r["time_over_one_block"]
	}
	f := fmt.Sprintf
	for number, phrases := range map[int][]string{
		1: {"recorded on an H100", f("1, 512>>>` | %s ms", ms["no_branch 1 512"]), f("2, 256>>>` | %s ms", ms["no_branch 2 256"]), f("4, 128>>>` | %s ms", ms["no_branch 4 128"])},
		2: {f("leaves %d lanes idle and 1 × 20 leaves %d", 2*t4.Occupancy(10, 0, 0).IdleLanes, t4.Occupancy(20, 0, 0).IdleLanes)},
		3: {gtx.MaxBlockDim.Shape() + " is three limits", f("%d × %d × %d limits", gtx.MaxGridDim.X, gtx.MaxGridDim.Y, gtx.MaxGridDim.Z), f("allows %d threads in a block", gtx.MaxThreadsPerBlock)},
		4: {"recorded on an H100", f("1, 2>>>` | %s ms | %s ms", ms["odd_even_branch 1 2"], ms["no_branch 1 2"]), f("2, 1>>>` | %s ms | %s ms", ms["odd_even_branch 2 1"], ms["no_branch 2 1"]),
			f("splits all %d warps. Packed, it takes %d warps", spread.Split, packed.Entering), f("%d of %d warps, or %s", guard.Split, guard.Warps, prose.Percent(float64(guard.Split)/float64(guard.Warps)))},
		5: {f("%d threads in one block, and %d threads on one SM", g80.MaxThreadsPerBlock, g80.MaxThreadsPerSM), f("%d warps in all", g80.MaxWarpsPerSM()), f("%d SMs of %d cores", g80.SMs, g80.CoresPerSM),
			f("has %d SMs, and each holds %d blocks", h100.SMs, h100.Occupancy(256, 0, 0).BlocksPerSM), "Recorded on an H100", f("1056 blocks took %s times as long as one block, and 1057 took %s", waves["1056 256"], waves["1057 256"])},
		6: {f("try %d", hiding.WarpsToHide), f("512 give %s and blocks of 256 give %s", percent(g80, 512, 0, 0), percent(g80, 256, 0, 0)), f("has %d, and caps a thread at %d", g80.RegsPerSM, g80.MaxRegsPerThread),
			f("at %s and %s occupancy", percent(g80, 512, 16, 0), percent(g80, 256, 32, 0)), f("has %d bytes of shared", g80.SharedMemPerSM)},
		7: {f("need only %d sectors", sim.Strided(4, 0, 1).Sectors()), f("late takes %d sectors", sim.Strided(4, 1, 1).Sectors()), f("8 or more takes %d", sim.Strided(4, 0, 8).Sectors()),
			f("from %d sectors to %d", 8*16*sim.Strided(4, 0, 16).Sectors(), 8*16*sim.Strided(4, 0, 1).Sectors())},
		8: {f("has %d **banks**", t4.SharedMemBanks), f("That is %v FLOP per byte", plain.Intensity), f("times: %v FLOP per byte", tiled.Intensity), f("from %v to %v GFLOP/s", plain.Attainable, tiled.Attainable)},
		9: {f("reaches %s with blocks of 256, and %s with blocks of 128", percent(t4, 256, 72, 8192), percent(t4, 128, 72, 8192)), f("H100 has %d SMs", h100.SMs)},
	} {
		_, notebook := lesson(t, number)
		testenv.Says(t, sourceOf(notebook), phrases...)
	}
	if percent(t4, 224, 72, 8192) != percent(t4, 128, 72, 8192) || t4.Occupancy(1024, 72, 8192).BlocksPerSM != 0 || !exercises.Check("predict-split-warps", 400+37).Passed {
		t.Error("lesson 9's refused block, or lesson 4's working, no longer holds")
	}
}
