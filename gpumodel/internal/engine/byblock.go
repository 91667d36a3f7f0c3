package engine

// This file is the way in for a front end that runs a whole block at once, and has proved that the block has no fault
// of its own. The launch must have no [Ordering].
//
// What is left to check is races with other blocks, and shared memory has none of those. So the front end asks
// [BlockAccess.IsClear] of each other access, which leaves the run as it is. If all are, it goes through the block's
// phases: it calls [Run.Open] for the uses that are new, in the order in which warps would have come to them, then
// [Run.Record], and then [Run.Barrier]. It works out what the accesses cost by itself, with a [Costing].

// A Use is one access of the source, as far as it goes to one allocation.
type Use struct {
	Access
	Allocation *Allocation
	// IsOnlyRead says that the launch is not expected to write the allocation. Only the first load of each cell is then
	// recorded, which is enough for a write to race with.
	IsOnlyRead bool
	// Stream is nil until [Run.Open].
	Stream *Stream
}

// A BlockAccess is some threads of a block making a use, once or in several turns of a loop.
type BlockAccess struct {
	Use     *Use
	Pattern *Pattern
	Sweep   Sweep

	// addsNothing says that it is no store, and that earlier blocks have done the same to all its cells.
	addsNothing bool
}

// Extend adds a turn that begins at an offset, and reports false if that needs an access of its own. The use must have
// been the last to do its operation on the allocation, since stamps depend on the order.
func (a *BlockAccess) Extend(start int) bool {
	const maxTurns = 256 // This keeps the list of its cells short.
	distance := start - a.Sweep.StartOf(int(a.Sweep.More))
	mayRewrite := a.Use.Op == Store && max(distance, -distance) < a.Pattern.Span
	if a.Use.Op == Atomic || mayRewrite || distance == 0 || a.Sweep.Turns() == maxTurns {
		return false
	}
	return a.Sweep.Extend(start)
}

// CellSizeFor returns how wide the allocation's cells are, or will be if its first access has some size. A whole block
// may make no narrower access.
func (a *Allocation) CellSizeFor(size int) int {
	if a.track != nil {
		return a.track.cellSize
	}
	return 1 << a.firstCellShift(cellShiftFor(size))
}

// HasBeenWritten reports whether the launch has made any store or atomic on the allocation so far.
func (a *Allocation) HasBeenWritten() bool { return a.track != nil && a.track.hasWrites }

// IsWorthRecording reports false if more accesses of the use could tell the engine nothing.
func (u *Use) IsWorthRecording() bool {
	t := u.Allocation.track
	switch {
	case u.Allocation.Space == Shared:
		return u.Op == Atomic
	case t == nil || !u.IsOnlyRead || t.hasWrites:
		return true
	}
	return (t.Space == Global || t.observed) && t.claimed[Load].count < t.cells
}

// IsClear reports whether the access races with no earlier block. It also leaves a hint in the access for [Run.Record].
func (a *BlockAccess) IsClear() bool {
	t := a.Use.Allocation.track
	if t == nil || t.Space != Global {
		return true
	}
	if a.Use.IsOnlyRead {
		return !t.hasWrites
	}
	op := a.Use.Op
	a.addsNothing = op != Store
	for _, cells := range a.Pattern.cellsIn(t, a.Sweep) {
		if t.conflictsWithClaims(op, cells) || t.conflictsWithStamps(op, cells) {
			return false
		}
		a.addsNothing = a.addsNothing && t.claimed[op].among(cells) == cells.bits
	}
	return true
}

// Open gives a use its stream.
func (r *Run) Open(u *Use) {
	t := u.Allocation.track
	if t == nil {
		t = r.startTrack(u.Allocation, cellShiftFor(u.Size))
	}
	u.Stream = t.streamOf(&u.Access)
}

// Record takes the accesses of one phase, in the order in which they were made.
func (r *Run) Record(accesses []BlockAccess) {
	hasAtomics := false
	for _, a := range accesses {
		hasAtomics = hasAtomics || a.Use.Op == Atomic
		if t := a.Use.Stream.track; t.Space != Shared && !a.addsNothing {
			t.claim(a)
		}
	}
	for _, a := range accesses {
		if t := a.Use.Stream.track; t.stampsAreDue {
			t.stampClaims()
		}
	}
	if hasAtomics {
		r.rememberAtomics(accesses)
	}
}

func (r *Run) rememberAtomics(accesses []BlockAccess) {
	for warp := range r.WarpsInBlock() {
		for _, a := range accesses {
			if mask := a.Pattern.Threads[warp]; a.Use.Op == Atomic && mask != 0 {
				a.Use.Stream.track.synchronise(&a.Use.Access, warp, mask, nil)
			}
		}
	}
}
