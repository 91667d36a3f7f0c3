package wholeblock

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/grow"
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
	turns    []sweep                   // see [block.hasHazardInAnyTurn]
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
	b.addSweep(&buf.phase, &t.latestInPhase, t)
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

// hasHazard is for the sweeps of one buffer, whose list it spoils.
func (b *block) hasHazard(sweeps []sweep) bool {
	var stores, atomics int
	var anyIsSeen bool
	isPlain := len(sweeps) <= manyTouches // A short list of known touches is quicker to look up than to sort.
	lowest, end := math.MaxInt, 0         // of the stores
	for _, s := range sweeps {
		isPlain = isPlain && s.Lasts && s.More == 0
		switch s.Op {
		case engine.Store:
			stores++
			from, to := s.extent()
			lowest = min(lowest, from)
			end = max(end, to)
		case engine.Atomic:
			atomics++
			anyIsSeen = anyIsSeen || s.Manner != 0
		}
	}
	switch {
	case anyIsSeen:
		// It was carried out in the order of its threads, which is right only if it is alone.
		return len(sweeps) > 1 || sweeps[0].More > 0
	case atomics > 0:
		return atomics < len(sweeps) // They are put off, so nothing else may see the buffer meanwhile.
	case stores == 0 || b.everyone.threads == 1:
		return false
	}
	sweeps = slices.DeleteFunc(sweeps, func(s sweep) bool {
		from, to := s.extent()
		return from >= end || to <= lowest
	})
	if isPlain {
		return b.hasHazardAmong(sweeps)
	}
	return b.hasHazardInAnyCluster(sweeps)
}

// manyTouches is how long a list must be for it to be worth sorting.
const manyTouches = 64

func (b *block) hasHazardInAnyCluster(sweeps []sweep) bool {
	for cluster := range clustersOf(sweeps) {
		if b.hasHazardInCluster(cluster) {
			return true
		}
	}
	return false
}

func (b *block) hasHazardInCluster(cluster []sweep) bool {
	switch {
	case !slices.ContainsFunc(cluster, func(s sweep) bool { return s.Op == engine.Store }):
		return false
	case firstTurnsTellAll(cluster):
		return b.hasHazardAmong(cluster)
	}
	return b.hasHazardInAnyTurn(cluster)
}

// firstTurnsTellAll reports whether some sweeps go in step, and no turn has a byte in common with another.
func firstTurnsTellAll(sweeps []sweep) bool {
	step := int(sweeps[0].Step)
	lowest, end := math.MaxInt, 0
	isOneTurn, isInStep := true, true
	for _, s := range sweeps {
		isOneTurn = isOneTurn && s.More == 0
		isInStep = isInStep && s.More > 0 && int(s.Step) == step
		lowest = min(lowest, s.Start)
		end = max(end, s.Start+s.Span)
	}
	return isOneTurn || isInStep && end-lowest <= max(step, -step)
}

// hasHazardInAnyTurn takes sweeps apart.
func (b *block) hasHazardInAnyTurn(sweeps []sweep) bool {
	turns := b.hazards.turns[:0]
	for _, s := range sweeps {
		b.spend(touchBytes * s.Turns())
		for number := range s.Turns() {
			turns = append(grow.Doubling(turns, 1), s.turn(number).alone())
		}
	}
	b.hazards.turns = turns
	b.journalBytes -= touchBytes * len(turns)
	return b.hasHazardInAnyCluster(turns)
}

// clustersOf sorts sweeps, and yields the lists of them that have no byte in common.
func clustersOf(sweeps []sweep) iter.Seq[[]sweep] {
	slices.SortStableFunc(sweeps, func(x, y sweep) int {
		firstX, _ := x.extent()
		firstY, _ := y.extent()
		return cmp.Compare(firstX, firstY)
	})
	return func(yield func([]sweep) bool) {
		first, end := 0, 0 // of the cluster's sweeps, and of its bytes
		for i, s := range sweeps {
			from, to := s.extent()
			if i > first && from >= end {
				if !yield(sweeps[first:i]) {
					return
				}
				first = i
			}
			end = max(end, to)
		}
		yield(sweeps[first:])
	}
}

// hasHazardAmong is for loads and stores, and looks only at the first turn of each.
func (b *block) hasHazardAmong(touches []sweep) bool {
	if len(touches) == 1 && touches[0].isRising {
		return false
	}
	h := &b.hazards
	hash, isLasting := h.sign(touches)
	if isLasting {
		if cleared, found := h.cleared.get(hash); found && slices.Equal(cleared, h.list) {
			return false
		}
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
func (h *hazards) sign(touches []sweep) (hash uint64, isLasting bool) {
	h.list = h.list[:0]
	for _, t := range touches {
		if t.id == 0 {
			return 0, false
		}
		s := signature{pattern: t.id, start: t.Start - touches[0].Start, op: t.Op}
		h.list = append(h.list, s)
		hash = mix(mix(hash, uint64(s.pattern)), uint64(s.start))
	}
	return hash, true
}

// search divides the bytes into cells as wide as the narrowest access. It notes who stores to each, and then looks up
// the loads. A search that would be too large counts as finding a hazard.
func (h *hazards) search(touches []sweep) (found bool) {
	width, lowest, end := touches[0].Size, touches[0].Start, 0
	for _, t := range touches {
		width = min(width, t.Size)
		lowest = min(lowest, t.Start)
		end = max(end, t.Start+t.Span)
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
				if t.Op == op && h.meetsOthers(t, uint32((t.Start-lowest)>>shift+part), uint(shift)) {
					return true
				}
			}
		}
	}
	return false
}

// meetsOthers reports whether some thread of a touch uses a cell to which another has stored, and notes its own stores.
// The touch begins at the cell first.
func (h *hazards) meetsOthers(t sweep, first uint32, shift uint) bool {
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
