package engine

// The checks for races and for reads of what nothing wrote. They take me, the
// stamp of the access in progress, and a cell that is known to be in bounds.

// settled reports, cheaply, that s cannot race with anything in this phase.
func (t *Track) settled(s stamp) bool {
	return s < t.oldest || t.run.earlierPhase(s)
}

// earlierPhase reports whether s is from this block, before its last barrier.
func (r *Run) earlierPhase(s stamp) bool { return s-r.blockStart < r.phaseStart-r.blockStart }

func (t *Track) load(cell int, me stamp) {
	r, pages := t.run, &t.pages[cell>>pageShift]
	written, changed := pages[Store].get(cell), pages[Atomic].get(cell)
	slot := r.slot(&pages[Load], cell)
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
	} else if s >= r.clock {
		*slot = s.joined(me)
	} else if s >= r.phaseStart {
		*slot = r.joinAfterSyncWarp(s, me)
	}
}

func (t *Track) store(cell int, me stamp) {
	r, pages := t.run, &t.pages[cell>>pageShift]
	slot := r.slot(&pages[Store], cell)
	read, changed := pages[Load].get(cell), pages[Atomic].get(cell)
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
	r, pages := t.run, &t.pages[cell>>pageShift]
	written, read := pages[Store].get(cell), pages[Load].get(cell)
	slot := r.slot(&pages[Atomic], cell)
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
		*slot = r.joinAfterSyncWarp(s, me)
	}
}

// joinAfterSyncWarp adds me to the accessors of this phase, in place of those that
// a __syncwarp has ordered. (An accessor from an earlier block is never replaced:
// it races with every later writer.)
func (r *Run) joinAfterSyncWarp(s, me stamp) stamp {
	if first := s >> accessorBits; ((first^s)|(first^me))&warpField == 0 && r.warpOrdered(s, me.thread()) {
		return me
	}
	return s.joined(me)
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
	if r := t.run; r.GlobalOrdered && t.Space == Global || r.RetriesReads && op != Store && theirOp != Store ||
		r.raisingFlag && theirOp == Store && theirs.site() == me.site() {
		return false
	}
	t.noteRace(cell, op, me, theirOp, theirs)
	return true
}
