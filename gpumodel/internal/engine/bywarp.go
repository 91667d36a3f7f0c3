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
	for m, last := mask, len(a.Data)-size; m != 0; m &= m - 1 {
		offset := offsets[bits.TrailingZeros32(m)&(warpSize-1)]
		alignment, outside = alignment|offset, outside|offset|(last-offset)
	}
	t, shift := a.track, uint(bits.TrailingZeros(uint(alignment)))
	if t == nil {
		t = r.trackOf(a, shift)
	} else if shift < t.shift {
		t.refine(shift)
	}
	if outside < 0 || r.tracing {
		return r.slowWarpAccess(access, t, warp, mask, offsets)
	}
	if a.Space == Constant || mask == 0 {
		return mask, 0
	}
	s := t.streamFor(access)
	t.checkLanes(access, s, warp, mask, offsets)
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
