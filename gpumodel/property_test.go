package gpumodel_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func smallDim(r *rand.Rand, most int) gpumodel.Dim3 {
	return gpumodel.Dim(1+r.IntN(most), pick(r, 1, 1+r.IntN(most)), pick(r, 1, 1+r.IntN(4)))
}

func TestIndexRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		data := smallDim(r, pick(r, 50, 1<<30))
		m := gpumodel.Cover(data, smallDim(r, 16)).Over(data)
		at := gpumodel.Idx(r.IntN(data.X), r.IntN(data.Y), r.IntN(data.Z))
		index := (at.Z*data.Y+at.Y)*data.X + at.X
		if r.IntN(2) == 0 {
			m, index = m.WithColumnMajor(), (at.Z*data.X+at.X)*data.Y+at.Y
		}
		owner, err := m.ThreadOf(index)
		back, backErr := m.ElementOf(owner.Thread.BlockIdx, owner.Thread.ThreadIdx)
		if err != nil || backErr != nil || back.Position != at || back.Index != index || (back.Warning != "") != (index > math.MaxInt32) {
			t.Fatalf("element %d of %v came back as %v (%v, %v)", index, data, back, err, backErr)
		}
	}
}

func TestGuardAgreesWithVisitingEveryThread(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		data, launch := smallDim(r, 40), gpumodel.NewLaunch(smallDim(r, 5), smallDim(r, 14))
		guard, _ := launch.Over(data).Guard()
		branch, _ := launch.Branch(func(t gpumodel.Thread) bool {
			p, _ := launch.Over(data).ElementOf(t.BlockIdx, t.ThreadIdx)
			return p.Inside
		})
		if guard.Warps != len(branch.Warps) || guard.Split != branch.Split || guard.Warps-guard.Outside != branch.Entering ||
			guard.ThreadsPastEnd != launch.Threads()-branch.Threads || guard.Uncovered != data.Count()-branch.Threads {
			t.Fatalf("%v\ndisagrees with\n%v", guard, branch)
		}
	}
}

func TestNeedingMoreNeverRaisesOccupancy(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 20000 {
		d := pick(r, gpumodel.Capabilities()...)
		block, regs, bytes := 1+r.IntN(1024), r.IntN(100), r.IntN(60000)
		before := d.Occupancy(block, regs, bytes).Ratio
		if d.Occupancy(block, regs+r.IntN(40), bytes).Ratio > before || d.Occupancy(block, regs, bytes+r.IntN(9000)).Ratio > before {
			t.Fatalf("%s: more than %d threads, %d registers and %d bytes raised occupancy", d.Name, block, regs, bytes)
		}
	}
}

func TestBudgetsAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		d, block, blocks := pick(r, gpumodel.Capabilities()...), 1+r.IntN(512), 1+r.IntN(8)
		b := d.Occupancy(block, 0, 0).Budget(blocks)
		if b.Possible && (d.Occupancy(block, b.Regs, b.SharedMem).BlocksPerSM < blocks ||
			d.Occupancy(block, b.Regs+1, 0).BlocksPerSM >= blocks || d.Occupancy(block, 0, b.SharedMem+1).BlocksPerSM >= blocks) {
			t.Fatalf("%s, %d threads: %v", d.Name, block, b)
		}
	}
}

func TestAnyLaunchIsExplainedAndEverySuggestionWorks(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	size := func() int {
		return pick(r, 1, 1, 1, 1, 1, 2, 16, 65, 1025, 65536, 1<<32, 0, -3, math.MaxInt, math.MinInt, r.IntN(300))
	}
	devices := append(gpumodel.Capabilities(), gpumodel.Devices()[:9]...)
	devices = append(devices, gpumodel.MadeUp(gpumodel.SM{Threads: 1536, Blocks: 4}).WithSMs(3),
		gpumodel.MadeUp(gpumodel.SM{Threads: math.MaxInt, Regs: math.MaxInt, SharedMem: math.MaxInt}), gpumodel.MadeUp(gpumodel.SM{Regs: 100}))
	for range 5000 {
		d := pick(r, devices...)
		l := gpumodel.NewLaunch(gpumodel.Dim(size(), size(), size()), gpumodel.Dim(size(), size(), size())).WithRegs(size()).WithSharedMem(size())
		check := d.Check(l)
		for _, p := range check.Problems {
			if again := d.Check(p.Try); !again.OK {
				t.Fatalf("%v\nsuggests a launch that fails:\n%v", check, again)
			}
		}
		text := check.String() + l.Over(gpumodel.Dim(size(), size())).String() + d.Occupancy(l.Block.X, l.Regs, l.SharedMem).String()
		if _, err := json.Marshal(check); err != nil || strings.Contains(text, "%!") || strings.Contains(text, "NaN") || check.Waves < 0 {
			t.Fatalf("%v\n%s", err, text)
		}
	}
}

func TestTimelineNeverSharesASlot(t *testing.T) {
	timeline, err := gpumodel.MustDevice("G80").WithSMs(2).Timeline(gpumodel.Launch1D(40, 256), 3, 1, 1, 7, 2)
	if err != nil {
		t.Fatal(err)
	}
	free := map[[2]int]float64{}
	for _, run := range timeline.Runs {
		slot := [2]int{run.SM, run.Slot}
		if run.Start != free[slot] {
			t.Errorf("block %d starts at %v, but its slot is free at %v", run.Block, run.Start, free[slot])
		}
		free[slot] = run.End
	}
	if len(free) != 6 {
		t.Errorf("%d slots were used, want 6", len(free))
	}
}
