package engine

import (
	"math/bits"
	"sync"
)

// Track is what one launch did to one allocation.
//
// It divides the allocation into cells, which are the unit of every check. A cell is as wide
// as the narrowest access so far, so that each access covers whole cells.
type Track struct {
	*Allocation
	Streams []*Stream // in the order of first use
	// Written, Rewritten and AtomicOnly count the cells that were written at all, written
	// more than once, and changed by atomics alone. They are kept for global memory.
	Written, Rewritten, AtomicOnly int
	// Distinct counts, by operation, the sectors that were touched.
	Distinct [opCount]int
	// Pairs counts those in aligned pairs, as a card fetches them from its memory.
	Pairs  [opCount]int
	Sample Sample

	run       *Run
	cellShift uint  // a cell is 1<<cellShift bytes
	cellSize  int   // the same, since multiplying by it is cheaper than shifting
	cells     int   // whole ones; 0 if the allocation was freed
	oldest    stamp // see [horizon]
	shadow    shadow
	crowds    crowds
	claims
	faults []*Fault // those of the run that are on it

	recentStream [opCount]*Stream       // where the search for a stream starts
	laterStreams map[streamKey]*Stream  // see [fewStreams]
	sectorsSeen  [opCount]table[uint64] // a bit for each sector
	firstWriters map[int]stamp          // of up to maxExamples cells that were rewritten
	unwritten    unwrittenReads
	observed     bool          // the run's [Observer] wants to know of it
	flags        map[int]*Site // by offset, for an [Observer]

	hasWrites bool // some stream is of stores or atomics

	// These are for after the launch.
	changed   cellSet // by a store or an atomic, unless every cell has been stored to
	stampOnce sync.Once
}

const (
	// maxCellShift gives the widest cell, which is the widest access: 16 bytes.
	maxCellShift = 4
	// maxExamples bounds the cells for which a track remembers more than their stamps.
	maxExamples = 4096
)

// startTrack starts to follow a, in cells of up to 1<<cellShift bytes.
func (r *Run) startTrack(a *Allocation, cellShift uint) *Track {
	t := &Track{Allocation: a, run: r, oldest: 1}
	t.observed = a.Space != Shared && r.Observer != nil && r.Observer.Observes(a)
	t.setCellShift(a.firstCellShift(cellShift))
	t.enterBlock()
	a.track = t
	r.Tracks = append(r.Tracks, t)
	return t
}

// cellShiftFor gives the widest cells of which all the numbers that are ORed into bytes are multiples.
func cellShiftFor(bytes int) uint { return uint(bits.TrailingZeros(uint(bytes | 1<<maxCellShift))) }

// firstCellShift makes cells no wider than the allocation's elements.
func (a *Allocation) firstCellShift(cellShift uint) uint {
	return min(cellShift, cellShiftFor(a.ElemSize))
}

func (t *Track) enterBlock() {
	if t.Space == Shared {
		t.oldest = t.run.clock.blockStart
	}
	if t.run.tracing {
		t.lastStream = [opCount]*Stream{}
	}
}

func (t *Track) setCellShift(cellShift uint) {
	t.cellShift = cellShift
	t.cellSize = 1 << cellShift
	t.cells = len(t.Data) >> cellShift
	t.shadow = newShadow(t.cells)
}

// splitCells makes the cells smaller, for an access that is narrower than those before it.
// Each part of a cell inherits its stamps.
func (t *Track) splitCells(cellShift uint) {
	t.stampClaims()
	old := t.shadow
	parts := 1 << (t.cellShift - cellShift)
	t.setCellShift(cellShift)
	for op := range Op(opCount) {
		for cell, s := range old.stamped(op) {
			for part := cell * parts; part < (cell+1)*parts; part++ {
				pages := t.shadow.pagesOf(part)
				*t.run.pages.slot(&pages[op], part) = s
			}
		}
		t.run.pages.takeBack(&old, op)
	}
	t.splitCrowds(parts)
	t.splitClaims(parts)
	t.Written *= parts
	t.Rewritten *= parts
	t.firstWriters = nil
}

// CellSize returns the bytes in a cell: the narrowest access of the launch.
func (t *Track) CellSize() int { return t.cellSize }

// cellAt and offsetOf convert between bytes and cells. The AND spares the shift a test for
// a count above 63.
func (t *Track) cellAt(offset int) int { return offset >> (t.cellShift & 63) }
func (t *Track) offsetOf(cell int) int { return cell * t.cellSize }

func (t *Track) hasCell(cell int) bool { return uint(cell) < uint(t.cells) }

// admit traces an access, and reports whether it is in bounds. If not, it records the fault.
func (t *Track) admit(touch Touch) bool {
	t.run.addEvent(t, touch)
	if touch.Offset < 0 || touch.Offset > len(t.Data)-touch.Size {
		t.reportOutOfBounds(touch)
		return false
	}
	return true
}

// touch unpacks the access that the first accessor of s made to a cell.
func (t *Track) touch(cell int, op Op, s stamp) Touch {
	return Touch{
		ThreadID: t.run.clock.threadOf(s),
		Op:       op,
		Site:     t.siteOf(s),
		Offset:   t.offsetOf(cell),
		Size:     t.CellSize(),
	}
}

// finish makes the launch's writes known to later ones, and drops all but the
// stamps that say who wrote what.
func (t *Track) finish() {
	if t.Space == Global {
		t.countClaimedSectors()
	}
	t.tellObserver()
	t.track = nil
	t.lastStream = [opCount]*Stream{}
	if t.Space == Global && !t.Freed {
		t.markWritesSet()
	}
	t.shadow.release(Load)
	t.crowds = crowds{}
	t.log.keepOnly(func(c *claim) bool { return c.stream.Op != Load })
	t.claims = claims{log: t.log}
	t.sectorsSeen = [opCount]table[uint64]{}
	t.Sample.seen = cellSet{}
	for _, s := range t.Streams {
		s.log = accessLog{}
	}
}
