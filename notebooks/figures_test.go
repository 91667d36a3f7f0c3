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

var (
	g80    = gpumodel.MustDevice("G80")
	gtx260 = gpumodel.MustDevice("GTX 260")
	t4     = gpumodel.MustDevice("T4")
	h100   = gpumodel.MustDevice("H100")
)

// The figures that the prose quotes, worked out again by the model. Each function
// below returns phrases that its lesson must hold.
func TestQuotedFigures(t *testing.T) {
	phrasesByLesson := map[string][]string{
		"1":  threadFigures(t),
		"2":  launchFigures(),
		"3":  limitFigures(),
		"4":  divergenceFigures(t),
		"5":  waveFigures(t),
		"6":  occupancyFigures(),
		"6b": registerFigures(),
		"7":  coalescingFigures(),
		"8c": {fmt.Sprintf("as %d **banks**", t4.SharedMemBanks)},
		"8d": rooflineFigures()[:1],
		"8e": rooflineFigures()[1:],
		"9":  capstoneFigures(),
		"18": scanFigures(),
	}
	inBothLanguages(t, func(t *testing.T, lessons []lesson) {
		for _, l := range lessons {
			testenv.Says(t, l.text(), phrasesByLesson[l.label]...)
		}
	})

	if !exercises.Check("predict-split-warps", 400+37).Passed {
		t.Error("lesson 4's working no longer holds")
	}
	if occupancy(t4, 224, 72, 8192) != occupancy(t4, 128, 72, 8192) {
		t.Error("in lesson 9, blocks of 224 and of 128 no longer tie")
	}
	if t4.Occupancy(1024, 72, 8192).BlocksPerSM != 0 {
		t.Error("lesson 9's refused block is accepted")
	}
}

func occupancy(device gpumodel.Device, blockSize, regs, sharedMem int) string {
	return prose.Percent(device.Occupancy(blockSize, regs, sharedMem).Ratio)
}

// recordedMilliseconds returns times on an H100, by "KERNEL GRID BLOCK".
func recordedMilliseconds(t *testing.T) map[string]string {
	ms := map[string]string{}
	for _, row := range testenv.Table(t, "testdata/h100-launch-shapes.csv") {
		ms[row["kernel"]+" "+row["grid"]+" "+row["block"]] = row["ms"]
	}
	return ms
}

func threadFigures(t *testing.T) []string {
	ms := recordedMilliseconds(t)
	return []string{
		"recorded on an H100",
		fmt.Sprintf("1, 512>>>` | %s ms", ms["no_branch 1 512"]),
		fmt.Sprintf("2, 256>>>` | %s ms", ms["no_branch 2 256"]),
		fmt.Sprintf("4, 128>>>` | %s ms", ms["no_branch 4 128"]),
	}
}

func launchFigures() []string {
	idleInTwoBlocks := 2 * t4.Occupancy(10, 0, 0).IdleLanes
	idleInOneBlock := t4.Occupancy(20, 0, 0).IdleLanes
	return []string{fmt.Sprintf("leaves %d lanes idle and 1 × 20 leaves %d", idleInTwoBlocks, idleInOneBlock)}
}

func limitFigures() []string {
	grid := gtx260.MaxGridDim
	return []string{
		gtx260.MaxBlockDim.Shape() + " is three limits",
		fmt.Sprintf("%d × %d × %d limits", grid.X, grid.Y, grid.Z),
		fmt.Sprintf("allows %d threads in a block", gtx260.MaxThreadsPerBlock),
	}
}

func divergenceFigures(t *testing.T) []string {
	ms := recordedMilliseconds(t)
	block := gpumodel.Launch1D(1, 256)
	spread, _ := block.Branch(func(thread gpumodel.Thread) bool { return thread.ThreadIdx.X%4 == 0 })
	packed, _ := block.Branch(func(thread gpumodel.Thread) bool { return thread.ThreadIdx.X < 64 })
	photo := gpumodel.Dim(600, 799)
	guard, _ := gpumodel.Cover(photo, gpumodel.Dim(16, 16)).Over(photo).Guard()
	splitShare := float64(guard.Split) / float64(guard.Warps)
	return []string{
		"recorded on an H100",
		fmt.Sprintf("%s ms as `<<<1, 2>>>`", ms["odd_even_branch 1 2"]),
		fmt.Sprintf("%s ms as `<<<2, 1>>>`", ms["odd_even_branch 2 1"]),
		fmt.Sprintf("both took %s ms", ms["no_branch 1 2"]),
		fmt.Sprintf("both took %s ms", ms["no_branch 2 1"]),
		fmt.Sprintf("splits all %d warps. Packed, it takes %d warps", spread.Split, packed.Entering),
		fmt.Sprintf("%d of %d warps, or %s", guard.Split, guard.Warps, prose.Percent(splitShare)),
	}
}

func waveFigures(t *testing.T) []string {
	slowdown := map[string]string{} // by "GRID BLOCK"
	for _, row := range testenv.Table(t, "../gpumodel/testdata/h100-waves.csv") {
		slowdown[row["grid"]+" "+row["block"]] = row["time_over_one_block"]
	}
	return []string{
		fmt.Sprintf("%d threads in one block, and %d threads on one SM", g80.MaxThreadsPerBlock, g80.MaxThreadsPerSM),
		fmt.Sprintf("%d warps in all", g80.MaxWarpsPerSM()),
		fmt.Sprintf("%d SMs of %d cores", g80.SMs, g80.CoresPerSM),
		fmt.Sprintf("has %d SMs, and each holds %d blocks", h100.SMs, h100.Occupancy(256, 0, 0).BlocksPerSM),
		"Recorded on an H100",
		fmt.Sprintf("1056 blocks took %s times as long as one block, and 1057 took %s",
			slowdown["1056 256"], slowdown["1057 256"]),
	}
}

func occupancyFigures() []string {
	hiding, _ := gpumodel.HideLatency(200, 4, 0.25)
	return []string{
		fmt.Sprintf("it takes %d warps to hide it", hiding.WarpsToHide),
		fmt.Sprintf("512 give %s and blocks of 256 give %s", occupancy(g80, 512, 0, 0), occupancy(g80, 256, 0, 0)),
		fmt.Sprintf("the occupancy is %s", occupancy(t4, 96, 0, 0)),
		fmt.Sprintf("bind at 16, for %s", occupancy(t4, 32, 0, 0)),
	}
}

func registerFigures() []string {
	return []string{
		fmt.Sprintf("has %d, and caps a thread at %d", t4.RegsPerSM, t4.MaxRegsPerThread),
		fmt.Sprintf("at %s and %s occupancy", occupancy(g80, 512, 16, 0), occupancy(g80, 256, 32, 0)),
		fmt.Sprintf("has %d bytes of shared", g80.SharedMemPerSM),
	}
}

func coalescingFigures() []string {
	sectors := func(first, stride int) int { return sim.Strided(4, first, stride).Sectors() }
	return []string{
		fmt.Sprintf("need only %d sectors", sectors(0, 1)),
		fmt.Sprintf("late takes %d sectors", sectors(1, 1)),
		fmt.Sprintf("8 or more takes %d", sectors(0, 8)),
		fmt.Sprintf("from %d sectors to %d", 8*16*sectors(0, 16), 8*16*sectors(0, 1)),
	}
}

func rooflineFigures() []string {
	plain, _ := sim.NewRoofline(2, 8, 8100, 320)
	tiled, _ := sim.NewRoofline(2*16, 8, 8100, 320)
	return []string{
		fmt.Sprintf("That is %v FLOP per byte", plain.Intensity),
		fmt.Sprintf("times: %v FLOP per byte", tiled.Intensity),
		fmt.Sprintf("from %v to %v GFLOP/s", plain.Attainable, tiled.Attainable),
	}
}

func capstoneFigures() []string {
	return []string{
		fmt.Sprintf("reaches %s with blocks of 256, and %s with blocks of 128",
			occupancy(t4, 256, 72, 8192), occupancy(t4, 128, 72, 8192)),
		fmt.Sprintf("H100 has %d SMs", h100.SMs),
	}
}

func scanFigures() []string {
	const n = 256
	additions := 0
	for distance := 1; distance < n; distance *= 2 {
		additions += n - distance
	}
	return []string{fmt.Sprintf("Your kernel makes %d", additions)}
}
