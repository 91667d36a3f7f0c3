package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
)

// step is one thread's access in a made-up kernel. Its phase counts the barriers
// before it, and its round the __syncwarp calls since the last barrier.
type step struct {
	block, phase, round, thread int
	op                          Op
	offset, size                int
}

func (a step) races(b step) bool {
	sameWarp := a.block == b.block && a.thread/warpSize == b.thread/warpSize
	ordered := a.block == b.block && a.phase != b.phase || sameWarp && (a.thread == b.thread || a.round != b.round)
	return a.offset < b.offset+b.size && b.offset < a.offset+a.size && (a.op != b.op || a.op == Store) && !ordered
}

func (a step) perform(run *Run, memory *Allocation, byThread bool) {
	var offsets Offsets
	offsets[a.thread%warpSize] = a.offset
	switch run.Enter(a.thread); {
	case !byThread:
		run.WarpAccess(&Access{Op: a.op, Size: a.size}, memory, a.thread/warpSize, 1<<(a.thread%warpSize), &offsets)
	case a.op == Load:
		run.Load(memory, a.offset/a.size)
	case a.op == Store:
		run.Store(memory, a.offset/a.size)
	default:
		run.Access(memory, a.op, a.offset/a.size, true)
	}
}

// The stamps keep only a few accessors, yet must find a race exactly when
// comparing every pair of accesses does.
func TestRacesAgreeWithComparingEveryPair(t *testing.T) {
	random, racy := rand.New(rand.NewPCG(1, 1)), 0
	const trials = 40_000
	for trial := range trials {
		byThread := trial%2 == 0
		space := Space(random.IntN(2))
		run, _ := Start(Settings{Device: gpumodel.MustDevice("7.5"), SegmentSize: 32, TraceBlocks: []int{1}, StepLimit: 99}, gpumodel.Launch1D(99, 64))
		memory := NewAllocation("v", space, 8, 4)
		memory.MarkSet(0, 8)
		run.BeginBlock()
		var steps []step
		var at step
		usual := Op(random.IntN(2) * 2)
		for range 2 + random.IntN(8) {
			switch random.IntN(9) {
			case 0:
				run.BeginBlock()
				at = step{block: at.block + 1}
			case 1, 2:
				run.Barrier()
				at.phase++
			case 3:
				if byThread {
					break
				}
				run.SyncWarp(0, ^uint32(0))
				run.SyncWarp(1, ^uint32(0))
				at.round++
			}
			at.thread, at.op = []int{0, 0, 1, 2, 32}[random.IntN(5)], []Op{usual, usual, usual, Op(random.IntN(3))}[random.IntN(4)]
			if at.size = 2 << random.IntN(3); byThread {
				at.size = 4
			}
			at.offset = random.IntN(8/at.size) * at.size
			at.perform(run, memory, byThread)
			steps = append(steps, at)
		}
		run.Finish()
		want := slices.ContainsFunc(steps, func(a step) bool {
			return slices.ContainsFunc(steps, func(b step) bool { return a.races(b) && (space == Global || a.block == b.block) })
		})
		if got := slices.ContainsFunc(run.Faults, func(f *Fault) bool { return f.Kind == Race }); got != want {
			t.Fatalf("in space %d, found a race: %v, want %v, for %+v", space, got, want, steps)
		}
		if want {
			racy++
		}
	}
	if racy < trials/5 || racy > trials*4/5 {
		t.Errorf("%d of %d trials raced, so one verdict is hardly tested", racy, trials)
	}
}
