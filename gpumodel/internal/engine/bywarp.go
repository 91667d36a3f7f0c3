package engine

import "math/bits"

// Access is one instruction of a warp, on one allocation. A front end whose
// lanes point into several makes an Access for each.
type Access struct {
	Site *Site
	Op   Op
	Size int // bytes for each lane
	// IgnoresOld says that unwritten bytes are no fault here, as for the padding
	// of a struct that is copied whole, or for an atomic exchange.
	IgnoresOld bool
	// RaisesFlag says that every thread stores one constant to one place, as in
	// "*found = 1", so that the order of these stores cannot matter.
	RaisesFlag bool
}

// WarpAccess checks and counts an access by the lanes in mask of a warp of the
// current block. It returns the lanes that may go ahead, and the sectors or
// wavefronts that they took.
func (r *Run) WarpAccess(access *Access, a *Allocation, warp int, mask uint32, offsets *Offsets) (valid uint32, transactions int) {
	size, alignment, outside := access.Size, access.Size|16, 0
	if last := len(a.Data) - size; mask == allLanes {
		for i := 0; i < warpSize; i += 2 {
			alignment, outside = alignment|offsets[i]|offsets[i+1], outside|(last-offsets[i])|(last-offsets[i+1])
		}
	} else {
		for m := mask; m != 0; m &= m - 1 {
			offset := offsets[bits.TrailingZeros32(m)&(warpSize-1)]
			alignment, outside = alignment|offset, outside|(last-offset)
		}
	}
	t, shift := a.track, uint(bits.TrailingZeros(uint(alignment)))
	if t == nil {
		t = r.trackOf(a, shift)
	} else if shift < t.shift {
		t.refine(shift)
	}
	if outside|alignment < 0 || r.tracing {
		return r.slowWarpAccess(access, t, warp, mask, offsets)
	}
	if a.Space == Constant || mask == 0 {
		return mask, 0
	}
	s := t.streamFor(access)
	if mask != allLanes || !t.stampRow(access, s, warp, offsets) {
		t.checkLanes(access, s, warp, mask, offsets)
	}
	return mask, s.request(warp, offsets, mask, size)
}

// slowWarpAccess takes a lane at a time, so that each fault marks its own event.
func (r *Run) slowWarpAccess(access *Access, t *Track, warp int, mask uint32, offsets *Offsets) (valid uint32, transactions int) {
	s := t.streamFor(access)
	for lane := range lanes(mask) {
		if r.admit(t, Touch{ThreadID{r.block, warp*warpSize + lane}, access.Op, access.Site, offsets[lane], access.Size}) {
			valid |= 1 << lane
			if t.Space != Constant {
				t.checkLanes(access, s, warp, 1<<lane, offsets)
			}
		}
	}
	if t.Space == Constant || valid == 0 {
		return valid, 0
	}
	return valid, s.request(warp, offsets, valid, access.Size)
}

func (t *Track) streamFor(access *Access) *Stream {
	if s := t.recent[access.Op]; s != nil && s.Site == access.Site {
		return s
	}
	return t.stream(access.Site, access.Op)
}

func (t *Track) checkLanes(access *Access, s *Stream, warp int, mask uint32, offsets *Offsets) {
	shift := t.shift & 63
	base, cells := t.run.clock|s.bits|threadStamp(warp*warpSize), access.Size>>shift
	t.run.lenient, t.run.raisingFlag = access.IgnoresOld, access.RaisesFlag
	if cells == 1 && access.Op == Load {
		mask = t.quickLoads(base, mask, offsets)
	} else if cells == 1 && access.Op == Store {
		mask = t.quickStores(base, mask, offsets)
	}
	for ; mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros32(mask) & (warpSize - 1)
		me := base | threadStamp(lane)
		for cell, end := offsets[lane]>>shift, offsets[lane]>>shift+cells; cell < end; cell++ {
			switch access.Op {
			case Load:
				t.load(cell, me)
			case Store:
				t.store(cell, me)
			default:
				t.atomic(cell, me, !access.IgnoresOld)
			}
		}
	}
}

// stampRow takes the commonest access of all in one stroke: a whole warp on
// neighbouring elements of global memory that this launch has not touched yet.
func (t *Track) stampRow(access *Access, s *Stream, warp int, offsets *Offsets) bool {
	cell := offsets[0] >> (t.shift & 63)
	from := cell & (pageCells - 1)
	if t.Space != Global || access.Size != t.CellSize() || from > pageCells-warpSize ||
		access.Op == Atomic || access.Op == Load && t.unset != 0 || !consecutive(offsets, access.Size) {
		return false
	}
	pages := &t.pages[cell>>pageShift]
	for _, p := range pages {
		if p != nil && *(*[warpSize]stamp)(p[from:]) != [warpSize]stamp{} {
			return false
		}
	}
	t.run.slot(&pages[access.Op], cell)
	row, me := (*[warpSize]stamp)(pages[access.Op][from:]), t.run.clock|s.bits|threadStamp(warp*warpSize)
	for lane := range row {
		row[lane], me = me, me+threadStamp(1)
	}
	if access.Op == Store {
		t.Written += warpSize
	}
	return true
}

// quickLoads is [Track.load] for the lanes that plainly have no fault. It returns
// the rest.
func (t *Track) quickLoads(base stamp, mask uint32, offsets *Offsets) (rest uint32) {
	r, shift := t.run, t.shift&63
	number := offsets[bits.TrailingZeros32(mask)&(warpSize-1)] >> shift >> pageShift
	pages, oldest, blockStart, earlier, clock, allSet := t.pages[number], t.oldest, r.blockStart, r.phaseStart-r.blockStart, r.clock, t.unset == 0
	for settled := -1; mask != 0; mask &= mask - 1 { // settled is a cell on which more lanes leave no mark
		lane := bits.TrailingZeros32(mask) & (warpSize - 1)
		cell := offsets[lane] >> shift
		if cell>>pageShift != number {
			number = cell >> pageShift
			pages = t.pages[number]
		}
		if cell == settled {
			continue
		}
		written := pages[Store].get(cell)
		if pages[Load] == nil || pages[Atomic] != nil || written-blockStart >= earlier && (written >= oldest || !allSet) {
			rest |= 1 << lane
			continue
		}
		switch slot, me := &pages[Load][cell&(pageCells-1)], base|threadStamp(lane); {
		case *slot >= clock:
			if *slot = slot.joined(me); slot.thread() != me.thread() {
				settled = cell
			}
		case *slot < oldest || *slot-blockStart < earlier:
			*slot = me
		case *slot >= blockStart:
			rest |= 1 << lane
		default:
			settled = cell
		}
	}
	return rest
}

// quickStores is [Track.store] for first writes that nothing races with.
func (t *Track) quickStores(base stamp, mask uint32, offsets *Offsets) (rest uint32) {
	shift, oldest, written := t.shift&63, t.oldest, 0
	for ; mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros32(mask) & (warpSize - 1)
		cell := offsets[lane] >> shift
		pages := &t.pages[cell>>pageShift]
		if pages[Store] == nil || pages[Atomic] != nil || pages[Store].get(cell) >= oldest || pages[Load].get(cell) >= oldest {
			rest |= 1 << lane
			continue
		}
		pages[Store][cell&(pageCells-1)] = base | threadStamp(lane)
		written++
	}
	t.Written += written
	return rest
}
