package engine

// This file is the race rule. Two accesses to one cell race when their operations
// conflict and nothing orders them. Three things order a pair of accesses, and each
// of them holds only within one block:
//
//   - A barrier lies between them.
//   - One thread made both.
//   - Two lanes of a warp made them, and a __syncwarp of both lies between them. A
//     chain of those, through other lanes, does as well.
//
// [Track.races] is the whole rule. It begins with [horizon.mayRace], which is small
// enough to inline and clears nearly every pair. The fast paths ask mayRace too,
// and leave to the plain path whatever it does not clear.
//
// Throughout, "mine" is the access in progress and "theirs" is an earlier one.

// races reports whether an access races with an earlier one to the same cell, whose
// stamp must have a single accessor.
func (t *Track) races(mine *cellAccess, theirOp Op, theirs stamp) bool {
	return t.horizon().mayRace(mine.op, mine.stamp, theirOp, theirs) &&
		!t.run.orderedByWarpSync(theirs, mine.stamp) &&
		!t.exempt(mine, theirOp, theirs)
}

// mayRace reports false if an access surely races with no accessor of an earlier
// stamp. The simulator's speed depends on its being inlined. Where the operations are
// constants, the compiler then works out the conflict.
func (h horizon) mayRace(op Op, mine stamp, theirOp Op, theirs stamp) bool {
	return conflict(op, theirOp) && !h.orderedForAll(theirs) && !h.sameThread(theirs, mine)
}

// conflict reports whether the order of two operations on one cell matters. It does
// unless both are loads or both are atomics.
func conflict(a, b Op) bool { return a != b || a == Store }

// A horizon holds the moments with which the rule compares a stamp. Each is the
// smallest stamp of its tick, so a plain comparison says on which side a stamp lies:
//
//	0       oldest              blockStart           phaseStart            now
//	| empty | by earlier blocks | before the barrier | before a __syncwarp | this tick
type horizon struct {
	// oldest is the smallest stamp that records an access. Global memory lasts for the
	// whole launch, so there it is 1. Each block has shared memory of its own, so there it
	// is blockStart, and the stamps of earlier blocks need no clearing.
	oldest     stamp
	blockStart stamp
	phaseStart stamp // the block's last barrier, or its start
	now        stamp
}

func (c *clock) horizon(oldest stamp) horizon {
	return horizon{oldest: oldest, blockStart: c.blockStart, phaseStart: c.phaseStart, now: c.now}
}

func (t *Track) horizon() horizon { return t.run.clock.horizon(t.oldest) }

// empty reports whether s records no access to the memory that this block sees.
func (h horizon) empty(s stamp) bool { return s < h.oldest }

// orderedForAll reports whether s can race with no thread of this block: it is empty,
// or this block has passed a barrier since it made s.
func (h horizon) orderedForAll(s stamp) bool {
	return s < h.oldest || h.blockStart <= s && s < h.phaseStart
}

// sameThread reports whether the thread of mine is the only accessor of theirs.
func (h horizon) sameThread(theirs, mine stamp) bool {
	return theirs >= h.blockStart && (theirs^mine)&bothThreadFields == 0
}

// orderedByWarpSync reports whether a __syncwarp lies between two accesses.
func (r *Run) orderedByWarpSync(theirs, mine stamp) bool {
	return theirs >= r.clock.blockStart && theirs < r.clock.lastWarpSync(theirs.thread(), mine.thread())
}

// exempt reports whether a pair that nothing orders still goes unreported, because
// the front end knows it to be harmless, or to be beyond what the engine follows.
func (t *Track) exempt(mine *cellAccess, theirOp Op, theirs stamp) bool {
	switch {
	case t.run.GlobalOrdered && t.Space == Global:
		return true
	case mine.op != Store && theirOp != Store: // a load and an atomic
		return t.run.RetriesReads
	default:
		return mine.raisesFlag && theirOp == Store && theirs.site() == mine.stamp.site()
	}
}

// untouched reports whether a warp's worth of cells, from the given one on, have no
// stamp at all, so that an access to them has nothing to race with.
func (p *pageSet) untouched(cell int) bool {
	for _, page := range p {
		if page != nil && *page.row(cell) != [warpSize]stamp{} {
			return false
		}
	}
	return true
}
