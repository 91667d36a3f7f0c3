package wholeblock

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A phase is what a block does between two barriers. It has a hazard if one thread writes bytes that another uses in
// it. That is nearly always a race, for package warp to report. Without one, the order of the threads cannot matter.
//
// Finding that out takes a look at every thread of every access. But the answer depends only on the accesses' patterns
// and on how far apart they begin, and those are mostly the same in every block. So each such list is searched once.

// maxCells bounds one search.
const maxCells = 1 << 20

// minPlaces keeps the table of a small search mostly empty.
const minPlaces = 1 << 12

// hazards is what the searches keep.
type hazards struct {
	cleared  memo[uint64, []signature] // the lists that have none, by a hash
	list     []signature               // the one at hand
	cells    []cell                    // a table with open addressing
	searches uint32                    // so far
}

// A signature is all that matters of one touch.
type signature struct {
	pattern int // its id
	start   int // from that of the first touch
	op      engine.Op
}

// A cell says which thread has stored to a few bytes. The table is never emptied, so a cell of an earlier search counts
// as a free place.
//
//	 63        42 41                    10 9      0
//	+------------+------------------------+--------+
//	|   search   |  number of the bytes   | thread |
//	+------------+------------------------+--------+
type cell uint64

const (
	numberShift = 10
	searchShift = 42
	maxSearches = 1 << (64 - searchShift)
)

func (b *block) addToPhase(t touch) {
	buf := t.buffer
	if len(buf.phase) == 0 {
		b.inPhase = append(b.inPhase, buf)
	}
	b.spend(touchBytes)
	buf.phase = append(buf.phase, t)
}

// endPhase gives the block up if the phase has a hazard, and otherwise carries out its atomics.
func (b *block) endPhase() {
	for _, buf := range b.inPhase {
		if b.hasHazard(buf.phase) {
			giveUp()
		}
	}
	b.finishAtomics()
	b.forgetPhase()
	kept := slices.DeleteFunc(b.forEngine[b.phaseStart:], func(a engine.BlockAccess) bool { return a.Use == nil })
	b.phaseStart += len(kept)
	b.forEngine = b.forEngine[:b.phaseStart]
}

func (b *block) forgetPhase() {
	for _, buf := range b.inPhase {
		b.journalBytes -= touchBytes * len(buf.phase)
		buf.phase = buf.phase[:0]
	}
	b.inPhase = b.inPhase[:0]
	b.atomics = b.atomics[:0]
	b.operands = b.operands[:0]
}

// hasHazard is for the touches of one buffer, whose list it spoils.
func (b *block) hasHazard(touches []touch) bool {
	var stores, atomics int
	var anyIsSeen bool
	lowest, end := math.MaxInt, 0 // of the stores
	for _, t := range touches {
		switch t.Op {
		case engine.Store:
			stores++
			lowest = min(lowest, t.start)
			end = max(end, t.start+t.Span)
		case engine.Atomic:
			atomics++
			anyIsSeen = anyIsSeen || t.Manner != 0
		}
	}
	switch {
	case anyIsSeen:
		return len(touches) > 1 // It was carried out in the order of its threads, which is right only if it is alone.
	case atomics > 0:
		return atomics < len(touches) // They are put off, so nothing else may see the buffer meanwhile.
	case stores == 0:
		return false
	}
	touches = slices.DeleteFunc(touches, func(t touch) bool { return t.start >= end || t.start+t.Span <= lowest })
	if len(touches) <= manyTouches {
		return b.hasHazardAmong(touches)
	}
	return b.hasHazardInAnyCluster(touches)
}

func (b *block) hasHazardInAnyCluster(touches []touch) bool {
	for cluster := range clustersOf(touches) {
		if b.hasHazardAmong(cluster) {
			return true
		}
	}
	return false
}

// manyTouches is how long a list must be for it to be worth sorting.
const manyTouches = 64

// clustersOf sorts touches, and yields the lists of them that have no byte in common. In a loop that strides through an
// array, those are its turns, which are all alike.
func clustersOf(touches []touch) iter.Seq[[]touch] {
	slices.SortStableFunc(touches, func(x, y touch) int { return cmp.Compare(x.start, y.start) })
	return func(yield func([]touch) bool) {
		first, end := 0, 0 // of the cluster's touches, and of its bytes
		for i, t := range touches {
			if i > first && t.start >= end {
				if !yield(touches[first:i]) {
					return
				}
				first = i
			}
			end = max(end, t.start+t.Span)
		}
		yield(touches[first:])
	}
}

// hasHazardAmong is for loads and stores.
func (b *block) hasHazardAmong(touches []touch) bool {
	if len(touches) == 1 && touches[0].isRising {
		return false
	}
	h := &b.hazards
	hash, isLasting := h.sign(touches)
	if cleared, found := h.cleared.get(hash); found && isLasting && slices.Equal(cleared, h.list) {
		return false
	}
	if h.search(touches) {
		return true
	}
	if isLasting && h.cleared.hasRoom(b) {
		h.cleared.put(b, hash, slices.Clone(h.list), touchBytes*len(h.list))
	}
	return false
}

// sign makes the list for some touches. It reports false if one has a pattern that will not be known again.
func (h *hazards) sign(touches []touch) (hash uint64, isLasting bool) {
	h.list = h.list[:0]
	for _, t := range touches {
		if t.id == 0 {
			return 0, false
		}
		s := signature{pattern: t.id, start: t.start - touches[0].start, op: t.Op}
		h.list = append(h.list, s)
		hash = mix(mix(hash, uint64(s.pattern)), uint64(s.start))
	}
	return hash, true
}

// search divides the bytes into cells as wide as the narrowest access. It notes who stores to each, and then looks up
// the loads. A search that would be too large counts as finding a hazard.
func (h *hazards) search(touches []touch) (found bool) {
	width, lowest, end := touches[0].Size, touches[0].start, 0
	for _, t := range touches {
		width = min(width, t.Size)
		lowest = min(lowest, t.start)
		end = max(end, t.start+t.Span)
	}
	shift := bits.TrailingZeros(uint(width))
	count := 0
	for _, t := range touches {
		if t.Op == engine.Store {
			count += len(t.Offsets) * (t.Size >> shift)
		}
	}
	spanned := (end - lowest) >> shift
	if count = min(count, spanned); count > maxCells || spanned > math.MaxUint32 {
		return true
	}
	h.searches++
	if places := max(2<<bits.Len(uint(count)), minPlaces); places > len(h.cells) || h.searches == maxSearches {
		h.cells = make([]cell, places)
		h.searches = 1
	}
	for _, op := range []engine.Op{engine.Store, engine.Load} {
		for _, t := range touches {
			for part := range t.Size >> shift {
				if t.Op == op && h.meetsOthers(t, uint32((t.start-lowest)>>shift+part), uint(shift)) {
					return true
				}
			}
		}
	}
	return false
}

// meetsOthers reports whether some thread of a touch uses a cell to which another has stored, and notes its own stores.
// The touch begins at the cell first.
func (h *hazards) meetsOthers(t touch, first uint32, shift uint) bool {
	cells := h.cells
	last := uint32(len(cells) - 1)
	search := cell(h.searches) << searchShift
	stores := t.Op == engine.Store
	threads := t.threads[:len(t.Offsets)]
	for i, offset := range t.Offsets {
		number := first + uint32(offset)>>(shift%32)
		mine := search | cell(number)<<numberShift | cell(threads[i])
		place := placeOf(number) & last
		// Nearly every place is free or the thread's own, and one test passes both.
		for (cells[place]^mine)-1 < 1<<searchShift-1 {
			if cells[place]^mine < 1<<numberShift {
				return true
			}
			place = (place + 1) & last
		}
		if stores {
			cells[place] = mine
		}
	}
	return false
}

// placeOf is a hash under which neighbouring cells seldom meet.
func placeOf(number uint32) uint32 {
	const multiplier = 0x9e3779b9 // odd, with well-mixed bits
	return number + number>>10*multiplier>>8
}
