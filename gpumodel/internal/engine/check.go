package engine

// The checks for races and for reads of what nothing wrote. They take me, the
// stamp of the access in progress, and a cell that is known to be in bounds.

// settled reports, cheaply, that s cannot race with anything in this phase.
func (t *Track) settled(s stamp) bool {
	return s < t.oldest || s < t.run.phaseStart && s >= t.run.blockStart
}

func (t *Track) load(cell int, me stamp) {
	r := t.run
	written, changed := t.shadows[Store].get(cell), t.shadows[Atomic].get(cell)
	slot := t.shadows[Load].slot(r, cell)
	if !t.settled(written) {
		t.checkRace(cell, Load, me, Store, written)
	}
	if changed >= t.oldest {
		t.checkBoth(cell, Load, me, Atomic, changed)
	} else if written < t.oldest && t.unset != 0 {
		t.checkSet(cell, Load, me, *slot < t.oldest)
	}
	if s := *slot; t.settled(s) {
		*slot = me
	} else if s >= r.phaseStart {
		r.join(slot, me)
	}
}

func (t *Track) store(cell int, me stamp) {
	slot := t.shadows[Store].slot(t.run, cell)
	read, changed := t.shadows[Load].get(cell), t.shadows[Atomic].get(cell)
	first, raced := *slot < t.oldest, false
	if !t.settled(read) {
		raced = t.checkBoth(cell, Store, me, Load, read)
	}
	if !t.settled(changed) {
		raced = t.checkBoth(cell, Store, me, Atomic, changed) || raced
	}
	if first {
		if raced {
			t.excuse(cell, me, read)
		}
		t.Written++
		*slot = me
		return
	}
	if !t.settled(*slot) {
		t.checkRace(cell, Store, me, Store, *slot)
	}
	if t.Space == Global && !slot.rewritten() {
		t.noteRewrite(cell, *slot)
	}
	*slot = me ^ 1
}

func (t *Track) noteRewrite(cell int, first stamp) {
	if t.Rewritten++; t.replaced == nil {
		t.replaced = map[int]stamp{}
	}
	if len(t.replaced) < maxExamples {
		t.replaced[cell] = first
	}
}

func (t *Track) atomic(cell int, me stamp, reads bool) {
	r := t.run
	written, read := t.shadows[Store].get(cell), t.shadows[Load].get(cell)
	slot := t.shadows[Atomic].slot(r, cell)
	first := written < t.oldest && *slot < t.oldest
	if !t.settled(written) {
		t.checkRace(cell, Atomic, me, Store, written)
	}
	if !t.settled(read) && t.checkBoth(cell, Atomic, me, Load, read) && first && !reads {
		t.excuse(cell, me, read)
	}
	if first && reads && t.unset != 0 {
		t.checkSet(cell, Atomic, me, true)
	}
	if s := *slot; t.settled(s) {
		*slot = me
	} else if s >= r.phaseStart {
		r.join(slot, me)
	}
}

// join adds me to the accessors of this phase. Two are enough, if they are from
// different warps where they can be: any later writer then races with one.
// (An accessor from an earlier block is enough alone, and is never replaced.)
func (r *Run) join(slot *stamp, me stamp) {
	const warpField = (MaxBlockThreads - warpSize) << siteBits
	s := *slot
	switch first := s >> accessorBits; {
	case (first^s)&warpField != 0:
	case s < r.clock && (first^me)&warpField == 0 && r.warpOrdered(s, me.thread()):
		*slot = me
	case s.thread() != me.thread():
		*slot = s&^accessorMask | me&accessorMask
	}
}

// warpOrdered reports whether a __syncwarp came between s and thread, of one warp.
func (r *Run) warpOrdered(s stamp, thread int) bool {
	return s < r.warpSynced[thread/warpSize] || r.laneSynced != nil && s < r.laneSynced[thread][s.thread()%warpSize]
}

func (t *Track) checkBoth(cell int, op Op, me stamp, theirOp Op, theirs stamp) bool {
	return !t.settled(theirs) && (t.checkRace(cell, op, me, theirOp, theirs) || t.checkRace(cell, op, me, theirOp, theirs.second()))
}

// checkRace tests me against the first accessor of a stamp that is not settled.
func (t *Track) checkRace(cell int, op Op, me stamp, theirOp Op, theirs stamp) bool {
	if mine, other := me.thread(), theirs.thread(); theirs >= t.run.blockStart &&
		(mine == other || mine/warpSize == other/warpSize && t.run.warpOrdered(theirs, mine)) {
		return false
	}
	t.noteRace(cell, op, me, theirOp, theirs)
	return true
}
