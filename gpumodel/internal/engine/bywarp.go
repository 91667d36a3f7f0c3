package engine

// This file is the way in for a front end that runs a warp at a time. The bounds of all the
// lanes are checked together. Then the fast paths take the lanes that they can, the plain
// path takes the rest, and the access is counted as one request.

// Access is one instruction of a warp, on one allocation. A front end whose
// lanes point into several makes an Access for each.
type Access struct {
	Site   *Site
	Op     Op
	Manner Manner
	Form   Form
	Size   int // bytes for each lane; a power of two
	// RaisesFlag says that every thread stores one constant to one place, as in
	// "*found = 1", so that the order of these stores cannot matter.
	RaisesFlag bool
}

func (a *Access) role() role { return role{op: a.Op, manner: a.Manner} }

func (t *Track) streamOf(access *Access) *Stream {
	s := t.stream(access.Site, access.role())
	s.Form = access.Form
	return s
}

// WarpAccess checks and counts an access by the lanes in mask of a warp of the
// current block. It returns the lanes that may go ahead, and the sectors or
// wavefronts that they took.
func (r *Run) WarpAccess(
	access *Access, a *Allocation, warp int, mask uint32, offsets *Offsets,
) (valid uint32, transactions int) {
	r.Patience.Spend(requestUnits)
	offsetBits, inBounds := surveyOffsets(offsets, mask, len(a.Data)-access.Size)

	// The cells must be so small that each lane covers whole ones.
	cellShift := cellShiftFor(offsetBits | access.Size)
	t := a.track
	if t == nil {
		t = r.startTrack(a, cellShift)
	} else if cellShift < t.cellShift {
		t.splitCells(cellShift)
	}
	if t.log.length > 0 {
		t.stampIfClaimed(access, mask, offsets)
	}
	if (access.RaisesFlag || a.Space == Constant) && t.observed {
		t.noteForObserver(access, mask, offsets)
	}

	if !inBounds || r.tracing {
		return t.accessLaneByLane(access, warp, mask, offsets)
	}
	if mask == 0 {
		return 0, 0
	}
	s := t.streamOf(access)
	if a.Space == Constant {
		return mask, s.countRequest(warp, offsets, mask, access.Size)
	}
	base := r.clock.now | s.siteStamp | threadStamp(warp*warpSize)
	if rest := t.tryFastPaths(access, base, mask, offsets); rest != 0 {
		t.checkLanes(access, base, rest, offsets)
	}
	if access.role().isStrong() {
		t.synchronise(access, warp, mask, offsets)
	}
	return mask, s.countRequest(warp, offsets, mask, access.Size)
}

// synchronise does what a strong access does besides touching its cells.
func (t *Track) synchronise(access *Access, warp int, mask uint32, offsets *Offsets) {
	r := t.run
	if access.Op == Load && !access.Manner.has(Observes) {
		return
	}
	r.remember(syncStep{
		site:  access.Site,
		warp:  warp,
		lanes: mask,
		scope: t.reach(access),
		role:  access.role(),
		track: t,
	})
	if r.HasFence {
		t.passMessages(access, warp, mask, offsets)
	}
	if r.KeepsCrowds {
		r.clock.tick() // The history can then tell what came before this, and what after.
	}
}

// surveyOffsets returns the OR of the offsets of the lanes in mask, and whether all of them
// are from 0 to last. It needs no branch for that: an OR is negative if any term is.
func surveyOffsets(offsets *Offsets, mask uint32, last int) (offsetBits int, inBounds bool) {
	room := 0
	if mask == allLanes {
		for lane := 0; lane < warpSize; lane += 4 {
			a, b := offsets[lane], offsets[lane+1]
			c, d := offsets[lane+2], offsets[lane+3]
			offsetBits |= a | b | c | d
			room |= (last - a) | (last - b) | (last - c) | (last - d)
		}
	} else {
		for ; mask != 0; mask &= mask - 1 {
			offset := offsets[lowestLane(mask)]
			offsetBits |= offset
			room |= last - offset
		}
	}
	return offsetBits, offsetBits|room >= 0
}

// tryFastPaths returns the lanes that are left for the plain path. The stamp of lane 0 is base.
func (t *Track) tryFastPaths(access *Access, base stamp, mask uint32, offsets *Offsets) (rest uint32) {
	switch {
	case access.Size != t.CellSize() || access.role().isStrong():
		return mask
	case mask == allLanes && t.Space == Global && t.tryUntouchedRow(access.Op, base, offsets):
		return 0
	case t.run.KeepsCrowds:
		return mask
	case access.Op == Load:
		return t.tryWarpLoads(base, mask, offsets)
	default:
		return t.tryWarpStores(base, mask, offsets)
	}
}

// checkLanes takes every cell of each lane in mask through the plain path.
func (t *Track) checkLanes(access *Access, base stamp, mask uint32, offsets *Offsets) {
	mine := &cellAccess{role: access.role(), raisesFlag: access.RaisesFlag}
	for ; mask != 0; mask &= mask - 1 {
		lane := lowestLane(mask)
		mine.stamp = base | threadStamp(lane)
		end := t.cellAt(offsets[lane] + access.Size)
		for cell := t.cellAt(offsets[lane]); cell < end; cell++ {
			t.check(cell, mine)
		}
	}
}

// accessLaneByLane is [Run.WarpAccess] for an access that is traced or partly out of
// bounds. It finishes with each lane before the next, so that a fault marks its own event.
func (t *Track) accessLaneByLane(
	access *Access, warp int, mask uint32, offsets *Offsets,
) (valid uint32, transactions int) {
	r := t.run
	s := t.streamOf(access)
	base := r.clock.now | s.siteStamp | threadStamp(warp*warpSize)
	touch := Touch{Op: access.Op, Site: access.Site, Size: access.Size}
	for lane := range lanes(mask) {
		touch.ThreadID = ThreadID{Block: r.block, Thread: warp*warpSize + lane}
		touch.Offset = offsets[lane]
		if !t.admit(touch) {
			continue
		}
		valid |= 1 << lane
		if t.Space != Constant {
			t.checkLanes(access, base, 1<<lane, offsets)
		}
	}
	if valid == 0 {
		return 0, 0
	}
	if t.Space != Constant && access.role().isStrong() {
		t.synchronise(access, warp, valid, offsets)
	}
	return valid, s.countRequest(warp, offsets, valid, access.Size)
}
