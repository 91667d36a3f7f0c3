package warp

import (
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A block runs in rounds, in which each of its warps takes a turn. When all its threads are at a
// barrier, that opens. When some wait in a loop and a round has helped none of them, the block is set
// aside and another runs, as long as the card has room to hold them all at once.

// A blockState is what belongs to one block that has begun.
type blockState struct {
	block     int // its number
	blockIdx  [3]register
	warps     []*warp
	logging   bool  // whether its steps are added to Events
	recording bool  // whether they go to the Recorder
	turns     int64 // of loops, jumps and calls
	gaveWay   bool  // it stopped after a barrier only to let other blocks run

	// For __syncthreads_count: the votes at the coming barrier, and at the last one.
	votesCast, votesCounted int
}

// A suspendedBlock is a block that waits for another.
type suspendedBlock struct {
	blockState
	inEngine    *engine.SuspendedBlock
	sharedUnset []unset.Shadow // for each of the device's sharedBlocks
}

// maxResidentThreads bounds the threads of the blocks that have begun and not ended. No card holds more.
const maxResidentThreads = 1 << 19

// residentBlocks returns how many blocks of the launch the card can hold at once. Registers, which are
// not known, could make it fewer.
func (l *launch) residentBlocks() int {
	threads := l.Shape.Block.Count()
	most := maxResidentThreads / threads
	card := l.Run.Device
	if card.SMs == 0 {
		return most
	}
	perSM := card.Occupancy(threads, 0, l.Run.Launch.SharedMem).BlocksPerSM
	return min(most, card.SMs*max(perSM, 1))
}

// runBlocks runs the whole grid. It begins a new block whenever it can, and otherwise takes those that
// wait in turn.
func (l *launch) runBlocks() {
	for unbegun := l.Shape.Grid.Count(); unbegun > 0 || len(l.suspended) > 0; {
		if unbegun > 0 && (len(l.suspended) == 0 || len(l.suspended) < l.residentBlocks()) {
			unbegun--
			l.beginBlock()
			if (l.Run.Backwards || l.Run.Overlapping) && unbegun > 0 && l.hasYielded() {
				l.suspendBlock() // The other blocks may come to the same place.
				continue
			}
		} else {
			l.resumeBlock(unbegun)
		}
		for !l.runRounds() {
			if l.Run.KeepsCrowds && (unbegun > 0 || len(l.suspended) > 0) {
				l.suspendBlock()
				break
			}
			if l.isAsleep(l.writes) {
				l.reportHang(unbegun)
			}
		}
	}
}

// beginBlock begins the next block, and runs each warp until it ends or waits.
func (l *launch) beginBlock() {
	if l.warps == nil {
		l.warps = l.prepareWarps()
	}
	l.block = l.Run.BeginBlock()
	setDim3(&l.blockIdx, engine.Position(l.Shape.Grid, l.block))
	l.turns = 0
	l.forgetShared()
	l.logging = !l.EventsCut && l.Run.Traces(l.block)
	l.recording = l.Recorder != nil && l.Recorder.BeginBlock(l.block)
	l.spend(warpCost * len(l.warps))
	if l.runWhole() {
		return
	}
	l.Run.Patience.Spend(int64(warpCost * len(l.warps)))
	for _, w := range l.warps {
		w.runKernel()
		if len(w.parked) > 0 {
			w.runPaths()
		}
	}
}

// runRounds runs the current block until it ends, makes no headway or has to give way, and reports
// whether it has ended.
func (l *launch) runRounds() (ended bool) {
	l.gaveWay = false
	headway := int64(-1) // at the start of the last round in which some thread was in a wait
	for {
		l.openTiles()
		switch states := l.pathStates(); {
		case states == 0:
			l.countLengths()
			return true
		case states == 1<<atBarrier:
			l.openBarrier()
			if l.Run.Overlapping {
				l.gaveWay = true
				return false
			}
		case headway == l.headway:
			return false
		default:
			headway = l.headway
		}
		for _, w := range l.warps {
			w.takeTurn()
		}
		if l.Run.Overlapping && l.hasYielded() {
			return false
		}
	}
}

// pathStates returns a bit for each state that some path of the block is in.
func (b *blockState) pathStates() (states uint) {
	for _, w := range b.warps {
		for _, p := range w.parked {
			states |= 1 << p.state
		}
	}
	return states
}

func (b *blockState) hasYielded() bool { return b.pathStates()&(1<<yielded) != 0 }

// isAsleep reports whether no thread of a block that has made no headway can go on, after so many
// writes by the launch.
func (b *blockState) isAsleep(writes int64) bool {
	canGoOn := func(p *path) bool { return p.state == yielded || p.state == asleep && p.writesSeen != writes }
	return !b.gaveWay && !slices.ContainsFunc(b.warps, func(w *warp) bool { return w.lanesParked(canGoOn) != 0 })
}

func (l *launch) suspendBlock() {
	b := &suspendedBlock{blockState: l.blockState, inEngine: l.Run.SuspendBlock()}
	for _, shared := range l.device.sharedBlocks {
		b.sharedUnset = append(b.sharedUnset, shared.Unset.Clone())
	}
	l.suspended = append(l.suspended, b)
	l.blockState = blockState{}
}

// resumeBlock goes back to the block that has waited longest, among those that can go on. If none
// can, the kernel hangs.
func (l *launch) resumeBlock(unbegun int) {
	next := slices.IndexFunc(l.suspended, func(b *suspendedBlock) bool { return !b.isAsleep(l.writes) })
	hangs := next < 0
	next = max(next, 0)
	b := l.suspended[next]
	l.suspended = slices.Delete(l.suspended, next, next+1)
	l.releaseWarps(&l.blockState)
	l.blockState = b.blockState
	l.logging = l.logging && !l.EventsCut
	l.Run.ResumeBlock(b.inEngine)
	for i, shared := range l.device.sharedBlocks {
		shared.Unset = b.sharedUnset[i]
	}
	if hangs {
		l.reportHang(unbegun)
	}
}

// openBarrier lets the block's threads through a barrier, at which all that have not ended wait.
func (l *launch) openBarrier() {
	l.Run.Barrier(l.checkBarrier())
	if l.recording {
		l.Recorder.OpenBarrier(l.block)
	}
	l.votesCounted = l.votesCast
	l.votesCast = 0
	for _, w := range l.warps {
		for _, p := range w.parked {
			p.state = ready
		}
	}
}

// checkBarrier reports the first thread's barrier, unless every thread of the block is at it, and
// returns its site.
func (l *launch) checkBarrier() *engine.Site {
	waiter := l.warps[slices.IndexFunc(l.warps, func(w *warp) bool { return len(w.parked) > 0 })]
	barrier := waiter.parked[0]
	arrived := 0
	absent := -1               // the first thread that is not there
	var elsewhere *engine.Site // where that thread waits instead
	for _, w := range l.warps {
		here := w.lanesAt(barrier.site)
		arrived += bits.OnesCount32(here)
		if here == w.present || absent >= 0 {
			continue
		}
		lane := lowestLane(w.present &^ here)
		absent = w.thread(lane)
		if p := w.pathOf(lane); p != nil {
			elsewhere = p.site
		}
	}
	if absent >= 0 {
		l.Run.ReportBarrier(barrier.site, arrived, waiter.thread(lowestLane(barrier.lanes)), absent, elsewhere)
	}
	return barrier.site
}

// lanesAt returns the lanes that are parked at a site, and came there by the same calls as the first of them.
func (w *warp) lanesAt(site *engine.Site) (lanes uint32) {
	var first *path
	for _, p := range w.parked {
		if first == nil && p.site == site {
			first = p
		}
		if first == p || first != nil && slices.Equal(p.route, first.route) {
			lanes |= p.lanes
		}
	}
	return lanes
}

// pathOf returns the path of a lane, or nil if it is not parked.
func (w *warp) pathOf(lane int) *path {
	for _, p := range w.parked {
		if p.lanes>>lane&1 != 0 {
			return p
		}
	}
	return nil
}

// syncThreads is __syncthreads(), or __syncthreads_count(predicate) if it has an argument.
func (at stop) syncThreads(w *warp, args []*register, r *register) {
	if w.seeking {
		w.seeking = false
		r.setUniform(uint64(w.votesCounted))
		return
	}
	if len(args) > 0 {
		w.votesCast += bits.OnesCount32(args[0].nonZero() & w.mask)
	}
	w.park(at, w.mask, atBarrier)
}
