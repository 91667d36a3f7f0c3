package engine

import "math/bits"

// Stamps say who touched a cell, which matters only for the words of a finding. To learn that there is none, a block
// without faults of its own needs only to know whether other blocks have touched the cell, and how. That takes a bit,
// so one instruction does for 64 cells.
//
// So a whole block leaves no stamps. It claims its cells in a set for each operation, and adds its accesses to a log.
// The stamps are made from that if they are ever needed: mostly when a warp is about to make an access that conflicts
// with a claim, or when someone asks who wrote an element. They then come out as if they had been made at once.

// claims is what whole blocks have done to a track.
type claims struct {
	claimed      [opCount]cellSet
	rewritten    cellSet
	log          claimLog // of those that have no stamps yet
	stampsAreDue bool     // the log should become stamps when the phase has been recorded
}

// A log may take as much memory as its stamps would, within these bounds.
const (
	minLogBytes = 4 << 20
	maxLogBytes = 256 << 20
)

// mustHave returns one of the track's sets, with room for all its cells.
func (t *Track) mustHave(s *cellSet) *cellSet {
	if !s.words.exists() {
		*s = newCellSet(t.cells)
	}
	return s
}

func (t *Track) conflictsWithClaims(op Op, cells cellWord) bool {
	for theirOp := range Op(opCount) {
		if mayConflict(op, theirOp) && t.claimed[theirOp].among(cells) != 0 {
			return true
		}
	}
	return false
}

// conflictsWithStamps is for a block that has left none itself.
func (t *Track) conflictsWithStamps(op Op, cells cellWord) bool {
	for theirOp, stamps := range t.shadow.table.get(cells.number * wordCells >> pageShift) {
		if stamps == nil || !mayConflict(op, Op(theirOp)) {
			continue
		}
		for cell := range cells.cells {
			if *stamps.at(cell) != 0 {
				return true
			}
		}
	}
	return false
}

// claim records an access that is clear.
func (t *Track) claim(a BlockAccess) {
	claimed := t.mustHave(&t.claimed[a.Use.Op])
	before := claimed.count
	if all := a.Pattern.cellsIn(t, a.Sweep); a.Use.Op != Store {
		claimed.addAll(all)
	} else {
		for _, cells := range all {
			t.claimStores(cells)
		}
	}
	if !a.Use.IsOnlyRead || claimed.count > before {
		t.addToLog(a)
	}
}

func (t *Track) claimStores(cells cellWord) {
	if again := t.claimed[Store].among(cells); again != 0 {
		t.Rewritten += t.mustHave(&t.rewritten).add(cellWord{number: cells.number, bits: again})
		// First writers are kept for the earliest cells that were rewritten, so those cannot wait.
		t.stampsAreDue = t.stampsAreDue || len(t.firstWriters) < maxExamples
	}
	t.Written += t.claimed[Store].add(cells)
}

func (t *Track) addToLog(a BlockAccess) {
	const stampBytes = 8
	c := &t.run.clock
	t.log.add(claim{stream: a.Use.Stream, pattern: a.Pattern, sweep: a.Sweep, blockStart: c.blockStart, now: c.now})
	if t.log.bytes > min(max(stampBytes*t.cells, minLogBytes), maxLogBytes) {
		t.stampsAreDue = true
	}
}

// stampIfClaimed comes before a warp's access, and makes the stamps that it may race with.
func (t *Track) stampIfClaimed(access *Access, mask uint32, offsets *Offsets) {
	for lane := range lanes(mask) {
		for offset := offsets[lane]; offset < offsets[lane]+access.Size; offset += t.cellSize {
			cell := t.cellAt(offset)
			own := cellWord{number: cell / wordCells, bits: 1 << (uint(cell) % wordCells)}
			if t.hasCell(cell) && t.conflictsWithClaims(access.Op, own) {
				t.stampClaims()
				return
			}
		}
	}
}

// stampClaims empties the log into the stamps.
func (t *Track) stampClaims() {
	written, rewritten := t.Written, t.Rewritten // The claims have been counted already.
	log := &t.log
	for first, end := 0, 0; first < log.length; first = end {
		for end < log.length && log.at(end).now == log.at(first).now {
			end++
		}
		for warp := range t.run.WarpsInBlock() {
			for i := first; i < end; i++ {
				c := log.at(i)
				for turn := range c.sweep.Turns() {
					t.stampWarp(c, c.sweep.StartOf(turn), warp)
				}
			}
		}
	}
	t.Written, t.Rewritten = written, rewritten
	log.clear()
	t.stampsAreDue = false
}

// stampWarp leaves what [Track.check] would have, for one warp's part of the turn of a claim that began at start.
func (t *Track) stampWarp(c *claim, start, warp int) {
	op := c.stream.Op
	then := horizon{oldest: t.oldest, blockStart: c.blockStart, phaseStart: c.now, now: c.now}
	next, _ := c.pattern.InWarp(warp)
	for lane := range lanes(c.pattern.Threads[warp]) {
		mine := c.now | c.stream.siteStamp | threadStamp(warp*warpSize+lane)
		first := t.cellAt(start + int(c.pattern.Offsets[next]))
		next++
		for cell := first; cell < first+t.cellAt(c.pattern.Size); cell++ {
			switch slot := t.run.pages.slot(&t.shadow.pagesOf(cell)[op], cell); {
			case op == Store:
				t.recordStore(cell, slot, mine)
			case slot.tick() > mine.tick():
				*slot = mine // A later block would not have replaced it.
			default:
				*slot = then.withAccessor(*slot, mine)
			}
		}
	}
}

// splitClaims follows [Track.splitCells], which has made so many parts of each cell.
func (t *Track) splitClaims(parts int) {
	old := t.claimed
	t.claims = claims{}
	for op := range old {
		for first, end := range old[op].runs {
			t.mustHave(&t.claimed[op]).addRun(first*parts, end*parts)
		}
	}
}

// countClaimedSectors adds the claims to [Track.Distinct].
func (t *Track) countClaimedSectors() {
	cellsShift := t.run.segmentShift - t.cellShift // A sector has 1<<cellsShift cells.
	for op := range Op(opCount) {
		for w := range t.claimed[op].all {
			first := w.number * wordCells >> cellsShift
			t.markSectors(op, first/64, sectorsOf(w.bits, cellsShift)<<(first%64))
		}
	}
}

// sectorsOf returns a bit for each sector that has any of a word's cells.
func sectorsOf(cells uint64, cellsShift uint) (sectors uint64) {
	const all = ^uint64(0)
	if cells == all {
		return ^(all << max(wordCells>>cellsShift, 1))
	}
	for cells != 0 {
		sector := bits.TrailingZeros64(cells) >> cellsShift
		sectors |= 1 << sector
		cells &= all << ((sector + 1) << cellsShift)
	}
	return sectors
}

// cellsUsed returns the cells that have a claim or a stamp for op. It is for the end of the launch.
func (t *Track) cellsUsed(op Op) *cellSet {
	used := &t.claimed[op]
	for number, pages := range t.shadow.all() {
		if pages[op] == nil {
			continue
		}
		for first := 0; first < pageCells; first += wordCells {
			w := cellWord{number: (number<<pageShift + first) / wordCells}
			for i, s := range pages[op][first : first+wordCells] {
				w.bits |= min(uint64(s), 1) << i
			}
			if w.bits != 0 {
				t.mustHave(used).add(w)
			}
		}
	}
	return used
}
