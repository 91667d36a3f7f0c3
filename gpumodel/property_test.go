package gpumodel_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
)

// These tests draw random devices and launches, from fixed seeds, and check what
// must hold for all of them.

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// smallDim returns a size of one to three axes, whose x and y are at most most.
func smallDim(r *rand.Rand, most int) gpumodel.Dim3 {
	x := 1 + r.IntN(most)
	y := pick(r, 1, 1+r.IntN(most))
	z := pick(r, 1, 1+r.IntN(4))
	return gpumodel.Dim(x, y, z)
}

// wildSize returns a size that is often 1, and often empty, negative or huge.
func wildSize(r *rand.Rand) int {
	return pick(r, 1, 1, 1, 1, 1, 2, 16, 65, 1025, 65536, 1<<32, 0, -3, math.MaxInt, math.MinInt, r.IntN(300))
}

func TestIndexRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		data := smallDim(r, pick(r, 50, 1<<30))
		m := gpumodel.Cover(data, smallDim(r, 16)).Over(data)
		at := gpumodel.Idx(r.IntN(data.X), r.IntN(data.Y), r.IntN(data.Z))
		index := (at.Z*data.Y+at.Y)*data.X + at.X
		if r.IntN(2) == 0 {
			m = m.WithColumnMajor()
			index = (at.Z*data.X+at.X)*data.Y + at.Y
		}
		owner, err := m.ThreadOf(index)
		if err != nil {
			t.Fatalf("element %d of %v: %v", index, data, err)
		}
		back, err := m.ElementOf(owner.Thread.BlockIdx, owner.Thread.ThreadIdx)
		if err != nil || back.Position != at || back.Index != index {
			t.Fatalf("element %d of %v came back as %v (%v)", index, data, back, err)
		}
		if overflows := index > math.MaxInt32; overflows != (back.Warning != "") {
			t.Fatalf("element %d of %v has the warning %q", index, data, back.Warning)
		}
	}
}

func TestGuardAgreesWithVisitingEveryThread(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		data := smallDim(r, 40)
		launch := gpumodel.NewLaunch(smallDim(r, 5), smallDim(r, 14))
		mapping := launch.Over(data)
		guard := must(mapping.Guard())
		branch := must(launch.Branch(func(t gpumodel.Thread) bool {
			return must(mapping.ElementOf(t.BlockIdx, t.ThreadIdx)).Inside
		}))
		agree := guard.Warps == len(branch.Warps) &&
			guard.Split == branch.Split &&
			guard.Warps-guard.Outside == branch.Entering &&
			guard.ThreadsPastEnd == launch.Threads()-branch.Threads &&
			guard.Uncovered == data.Count()-branch.Threads
		if !agree {
			t.Fatalf("%v\ndisagrees with\n%v", guard, branch)
		}
	}
}

func TestNeedingMoreNeverRaisesOccupancy(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 20000 {
		d := pick(r, gpumodel.Capabilities()...)
		block := 1 + r.IntN(1024)
		regs := r.IntN(100)
		bytes := r.IntN(60000)
		before := d.Occupancy(block, regs, bytes).Ratio
		withMoreRegs := d.Occupancy(block, regs+r.IntN(40), bytes).Ratio
		withMoreBytes := d.Occupancy(block, regs, bytes+r.IntN(9000)).Ratio
		if withMoreRegs > before || withMoreBytes > before {
			t.Fatalf("%s, %d threads: more than %d registers or %d bytes raised occupancy", d.Name, block, regs, bytes)
		}
	}
}

func TestBudgetsAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		d := pick(r, gpumodel.Capabilities()...)
		blockSize := 1 + r.IntN(512)
		blocks := 1 + r.IntN(8)
		budget := d.Occupancy(blockSize, 0, 0).Budget(blocks)
		if !budget.Possible {
			continue
		}
		fits := func(regs, sharedMem int) bool { return d.Occupancy(blockSize, regs, sharedMem).BlocksPerSM >= blocks }
		if !fits(budget.Regs, budget.SharedMem) {
			t.Fatalf("%s, %d threads: the budget is too large: %v", d.Name, blockSize, budget)
		}
		if fits(budget.Regs+1, 0) || fits(0, budget.SharedMem+1) {
			t.Fatalf("%s, %d threads: the budget is too small: %v", d.Name, blockSize, budget)
		}
	}
}

func TestAnyLaunchIsExplainedAndEverySuggestionWorks(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	devices := slices.Concat(gpumodel.Capabilities(), gpumodel.Devices()[:9], gpumodel.DeviceList{
		gpumodel.MadeUp(gpumodel.SM{Threads: 1536, Blocks: 4}).WithSMs(3),
		gpumodel.MadeUp(gpumodel.SM{Threads: math.MaxInt, Regs: math.MaxInt, SharedMem: math.MaxInt}),
		gpumodel.MadeUp(gpumodel.SM{Regs: 100}),
	})
	for range 5000 {
		d := pick(r, devices...)
		l := gpumodel.Launch{
			Grid:      gpumodel.Dim(wildSize(r), wildSize(r), wildSize(r)),
			Block:     gpumodel.Dim(wildSize(r), wildSize(r), wildSize(r)),
			Regs:      wildSize(r),
			SharedMem: wildSize(r),
		}
		check := d.Check(l)
		for _, p := range check.Problems {
			if again := d.Check(p.Try); !again.OK {
				t.Fatalf("%v\nsuggests a launch that fails:\n%v", check, again)
			}
		}
		mapping := l.Over(gpumodel.Dim(wildSize(r), wildSize(r)))
		occupancy := d.Occupancy(l.Block.X, l.Regs, l.SharedMem)
		text := check.String() + mapping.String() + occupancy.String()
		garbled := strings.Contains(text, "%!") || strings.Contains(text, "NaN")
		if _, err := json.Marshal(check); err != nil || garbled || check.Waves < 0 {
			t.Fatalf("%v\n%s", err, text)
		}
	}
}

func TestTimelineNeverSharesASlot(t *testing.T) {
	timeline, err := gpumodel.MustDevice("G80").WithSMs(2).Timeline(gpumodel.Launch1D(40, 256), 3, 1, 1, 7, 2)
	if err != nil {
		t.Fatal(err)
	}
	type place struct{ sm, slot int }
	free := map[place]float64{}
	for _, run := range timeline.Runs {
		slot := place{run.SM, run.Slot}
		if run.Start != free[slot] {
			t.Errorf("block %d starts at %v, but its slot is free at %v", run.Block, run.Start, free[slot])
		}
		free[slot] = run.End
	}
	if len(free) != 6 {
		t.Errorf("%d slots were used, want 6", len(free))
	}
}
