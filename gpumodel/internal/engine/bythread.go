package engine

import (
	"math"

	"github.com/warpbook/warpbook/internal/halt"
)

// This file is the way in for a front end that runs a thread at a time. Each access is
// checked at once, and logged. The logs are counted a warp at a time: see regroup.go.

// stepsPerPoll is how many steps may pass between two looks at the limits.
const stepsPerPoll = 1024

// threadState is the part of a [Run] that only the thread-at-a-time front end uses.
type threadState struct {
	// Site is where the next access comes from. The access clears it.
	Site *Site

	thread     int       // the one that is running
	baseStamp  stamp     // the current tick and thread, to which an access adds its site
	steps      int64     // of this block; a logged access is added when its log is counted
	pollAfter  int64     // the last step that needs no look at the limits
	logStreams []*Stream // every stream that has a log

	warpRequests [MaxBlockThreads / warpSize]int64 // in this block, which stand for the warps' lengths
}

// Enter says that a thread of the current block runs next. Within a phase,
// a warp's threads must take their turns together.
func (r *Run) Enter(thread int) {
	if !sameWarp(thread, r.thread) {
		r.countLogs()
	}
	r.thread = thread
	r.baseStamp = r.clock.now | threadStamp(thread)
}

func (s *threadState) lane() int { return s.thread & (warpSize - 1) }

// Step counts a step of the current block, and panics with a halt.Stop if the
// block has had too many or the launch is interrupted.
func (r *Run) Step() {
	r.steps++
	if r.steps > r.pollAfter {
		r.poll()
	}
}

func (r *Run) poll() {
	if r.steps > r.StepLimit {
		panic(halt.Watchdog)
	}
	r.pollAfter = r.steps + stepsPerPoll
	r.Owner.Step()
}

// Load is [Run.Access] for a read. It is the innermost loop of a Go kernel, so it makes no
// call in the usual case: a sound read of a, from the same site as the last one. Its
// checks are those of a fast path; see fastpath.go.
func (r *Run) Load(a *Allocation, index int) bool {
	s := a.lastStream[Load]
	if !r.continues(s, index) {
		return r.Access(a, Load, index, true)
	}
	t := s.track
	pages := t.shadow.quickPagesOf(index)
	loads := pages[Load]
	if loads == nil || !s.log.hasRowFor(r.lane()) {
		return r.Access(a, Load, index, true)
	}
	s.log.add(r.lane(), t.offsetOf(index))
	r.clearSite()

	h := r.clock.horizon(t.oldest)
	mine := r.baseStamp | s.siteStamp
	slot := loads.at(index)
	stored := pages[Store].get(index)
	if t.mayBeUnwritten(stored) ||
		h.mayRace(Load, mine, Load, *slot) ||
		h.mayRace(Load, mine, Store, stored) ||
		pages[Atomic] != nil && h.mayRace(Load, mine, Atomic, *pages[Atomic].at(index)) ||
		h.beforeWarpSync(*slot) {
		t.check(index, &cellAccess{role: role{op: Load}, stamp: mine})
		return true
	}
	*slot = h.withAccessor(*slot, mine)
	return true
}

// Store is [Run.Access] for a write, as Load is for a read.
func (r *Run) Store(a *Allocation, index int) bool {
	s := a.lastStream[Store]
	if !r.continues(s, index) || !s.log.hasRowFor(r.lane()) {
		return r.Access(a, Store, index, false)
	}
	s.log.add(r.lane(), s.track.offsetOf(index))
	r.clearSite()

	mine := r.baseStamp | s.siteStamp
	if !s.track.tryStore(index, mine) {
		s.track.check(index, &cellAccess{role: role{op: Store}, stamp: mine})
	}
	return true
}

// continues reports whether the next access belongs to s, which may be nil, and is in bounds.
func (r *Run) continues(s *Stream, index int) bool {
	return s != nil && s.Site == r.Site && s.track.hasCell(index)
}

// Access checks the current thread's access to an element of a, whose ElemSize
// must be a power of two, and reports whether it may go ahead. For an Atomic,
// reads says that the old value matters.
func (r *Run) Access(a *Allocation, op Op, index int, reads bool) bool {
	t := a.track
	if t == nil {
		t = r.startTrack(a, maxCellShift)
	}
	site := r.Site
	r.Step()
	r.clearSite()
	if r.tracing || !t.hasCell(index) {
		touch := Touch{
			ThreadID: ThreadID{Block: r.block, Thread: r.thread},
			Op:       op,
			Site:     site,
			Offset:   clampedOffset(index, t.cellShift),
			Size:     t.CellSize(),
		}
		if !t.admit(touch) {
			return false
		}
	}

	s := t.stream(site, role{op: op})
	r.logAccess(s, t.offsetOf(index))
	if !r.tracing {
		a.lastStream[op] = s
	}
	t.check(index, &cellAccess{role: role{op: op}, stamp: r.baseStamp | s.siteStamp, ignoresOld: !reads})
	return true
}

func (r *Run) clearSite() {
	if r.Site != nil { // A test is cheaper than storing a pointer.
		r.Site = nil
	}
}

// clampedOffset returns index<<shift, but keeps a wild index from wrapping into the allocation.
func clampedOffset(index int, shift uint) int {
	lowest := math.MinInt >> (shift + 1)
	highest := math.MaxInt >> (shift + 1)
	return min(max(index, lowest), highest) << shift
}
