package replay_test

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

func newGPU() *sim.GPU { return sim.New(gpumodel.MustDevice("T4")) }

func TestAGoKernelsAccessesAreGroupedIntoWarps(t *testing.T) {
	gpu := newGPU()
	out := gpu.Float32s("out", 40)
	stepper := gpu.Step(gpumodel.Launch1D(1, 40), func(t *sim.Thread) {
		i := t.ThreadIdx.X
		s := t.SharedInts("s", 40)
		for turn := range i%2 + 1 {
			s.Set(i, -turn)
		}
		t.SyncThreads()
		out.Set(i, float32(s.Get(39-i))/2)
	})
	r := recordingOf(t, stepper)
	var path []string
	for _, s := range r.Blocks[0].Steps {
		path = append(path, fmt.Sprintf("%d %s ×%d %s", s.Warp, s.Action, bits.OnesCount32(s.Lanes), r.lane(s, 2)))
	}
	expectAll(t, path,
		"0 runs ×32 wrote s[2] = 0", "0 runs ×16 ", "0 waits ×32 ",
		"1 runs ×8 wrote s[34] = 0", "1 runs ×4 ", "1 waits ×8 ",
		"0 runs ×32 read s[37] = -1", "0 runs ×32 wrote out[2] = -0.5",
		"1 runs ×8 read s[5] = -1", "1 runs ×8 wrote out[34] = -0.5")
	testenv.Says(t, r.Sources[0].Lines[r.Blocks[0].Steps[0].Line], "s.Set(i, -turn)")
	expect(t, out.CopyOut()[2], -0.5)
}

func TestAGoKernelsFindingLeadsToItsMoments(t *testing.T) {
	for name, c := range map[string]struct {
		kernel func(t *sim.Thread, a *sim.Ints)
		want   []string
	}{
		"a race": {
			func(t *sim.Thread, a *sim.Ints) {
				if i := t.ThreadIdx.X; t.BlockIdx.X == 2 {
					value := a.Get(i + 1)
					a.Set(i, value+1)
				}
			},
			[]string{"Go to thread 0's read: read a[1] = 5", "Go to thread 1's write: wrote a[1] = 6"},
		},
		"a later turn goes outside": {
			func(t *sim.Thread, a *sim.Ints) {
				for turn := range 3 {
					a.Get(40*turn + t.ThreadIdx.X)
				}
			},
			[]string{"Go to thread 0 of block 0: read a[80], outside"},
		},
		"a panic": {
			func(t *sim.Thread, a *sim.Ints) { _ = 1 / (a.Get(t.ThreadIdx.X) - t.ThreadIdx.X) },
			[]string{"Go to thread 5 of block 0: read a[5] = 5"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			gpu := newGPU()
			a := gpu.Ints("a", 64)
			a.Fill(5)
			stepper := gpu.Step(gpumodel.Launch1D(4, 32), func(t *sim.Thread) { c.kernel(t, a) })
			expectAll(t, recordingOf(t, stepper).moments(), c.want...)
		})
	}
}

func TestAGoKernelThatNeverEndsIsCut(t *testing.T) {
	gpu := newGPU()
	gpu.SetStepLimit(100_000)
	flag := gpu.Ints("flag", 1)
	flag.Fill(0)
	r := recordingOf(t, gpu.Step(gpumodel.Launch1D(1, 32), func(*sim.Thread) {
		for flag.Get(0) == 0 {
			continue
		}
	}))
	testenv.Says(t, r.Findings[0].Title, "Endless-loop")
	testenv.Says(t, r.Findings[0].Missing, "not among those recorded")
	testenv.Says(t, r.Note, "2048 are kept")
}

func TestAGoLaunchWithNoStepsSaysWhy(t *testing.T) {
	nothing := func(*sim.Thread) {}
	testenv.Says(t, newGPU().Step(gpumodel.Launch1D(1, 2000), nothing).String(), "did not run", "2000 threads")
	testenv.Says(t, newGPU().Step(gpumodel.Launch1D(1, 32), nothing).String(), "took no step")
	testenv.Says(t, newGPU().Step(gpumodel.Launch1D(1, 32), nothing, 1).String(), "There is no block 1")
}
