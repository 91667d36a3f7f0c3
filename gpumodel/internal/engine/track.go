package engine

import "math/bits"

// maxExamples bounds the cells for which a track remembers more than a stamp.
const maxExamples = 4096

// Track is what one launch did to one allocation.
type Track struct {
	*Allocation
	Streams []*Stream
	// Cells that were written at all, written more than once, and changed by
	// atomics alone. They are kept for global memory.
	Written, Rewritten, AtomicOnly int
	// Distinct counts the sectors that loads, stores and atomics touched.
	Distinct [3]int

	run      *Run
	shift    uint // a cell is 1<<shift bytes
	cells    int  // whole ones; 0 once freed
	oldest   stamp
	pages    shadow
	recent   [3]*Stream // by Op
	sites    []*Site    // by their number in a stamp
	sectors  [3][]uint64
	replaced map[int]stamp // the first writers of rewritten cells
	unwritten
}

// Stream counts the accesses of one kind from one site to one allocation.
type Stream struct {
	Site         *Site
	Op           Op
	Requests     int // warp-wide accesses
	Transactions int // their sectors or wavefronts
	Ideal        int // the fewest that could carry the distinct bytes
	Lanes        int // threads' accesses
	Bytes        int

	track *Track
	bits  stamp // the site's number, in place
	accessLog
}

// trackOf starts to follow a, in cells of up to 1<<shift bytes.
func (r *Run) trackOf(a *Allocation, shift uint) *Track {
	if a.ElemSize > 0 {
		shift = min(shift, uint(bits.TrailingZeros(uint(a.ElemSize))))
	}
	t := &Track{Allocation: a, run: r, oldest: 1}
	if a.Space == Shared {
		t.oldest = r.blockStart
	}
	t.resize(shift)
	a.track, r.Tracks = t, append(r.Tracks, t)
	return t
}

func (t *Track) resize(shift uint) {
	t.shift, t.cells = shift, len(t.Data)>>shift
	t.pages = newShadow(t.cells)
}

// refine splits every cell, for an access narrower than those before it.
func (t *Track) refine(shift uint) {
	old, parts := t.pages, 1<<(t.shift-shift)
	t.resize(shift)
	for op := range Atomic + 1 {
		for cell, s := range old.stamped(op) {
			for part := cell * parts; part < (cell+1)*parts; part++ {
				*t.run.slot(&t.pages[part>>pageShift][op], part) = s
			}
		}
		old.release(op)
	}
	t.Written, t.Rewritten, t.replaced = t.Written*parts, t.Rewritten*parts, nil
}

// CellSize returns the bytes in a cell: the narrowest access of the launch.
func (t *Track) CellSize() int { return 1 << t.shift }

func (t *Track) stream(site *Site, op Op) *Stream {
	for _, s := range t.Streams {
		if s.Site == site && s.Op == op {
			t.recent[op] = s
			return s
		}
	}
	s := &Stream{Site: site, Op: op, track: t, bits: stamp(len(t.sites)) * bothHalves}
	if len(t.sites) < maxSites {
		t.sites = append(t.sites, site)
	}
	t.Streams, t.recent[op] = append(t.Streams, s), s
	return s
}

func (t *Track) siteOf(s stamp) *Site {
	if s.site() < len(t.sites) {
		return t.sites[s.site()]
	}
	return nil
}

// finish makes the launch's writes known to later ones, and drops all but the
// stamps that say who wrote what.
func (t *Track) finish() {
	t.track, t.quick = nil, [3]*Stream{}
	if t.Space == Global && !t.Freed {
		for cell := range t.pages.stamped(Atomic) {
			if t.pages.get(Store, cell) == 0 {
				t.AtomicOnly++
				t.MarkSet(cell<<t.shift, t.CellSize())
			}
		}
		if t.Written<<t.shift == t.Size {
			t.MarkSet(0, t.Size)
		}
		for cell := range t.pages.stamped(Store) {
			if t.unset == 0 {
				break
			}
			t.MarkSet(cell<<t.shift, t.CellSize())
		}
	}
	t.pages.release(Load)
	t.sectors = [3][]uint64{}
	for _, s := range t.Streams {
		s.accessLog = accessLog{}
	}
}

// Writers returns who wrote a cell: nobody, its one writer, or its first and last.
// The first is known for the earliest few thousand cells that were rewritten.
func (t *Track) Writers(cell int) (writers []ThreadID) {
	last := t.pages.get(Store, cell)
	if first, ok := t.replaced[cell]; ok {
		writers = append(writers, t.run.owner(first))
	}
	if last == 0 {
		last = t.pages.get(Atomic, cell)
	}
	if last != 0 {
		writers = append(writers, t.run.owner(last))
	}
	return writers
}

// Gaps returns up to limit runs of cells that were not written, as first and last.
func (t *Track) Gaps(limit int) (gaps [][2]int) {
	if t.Written+t.AtomicOnly == t.cells {
		return nil
	}
	for cell := 0; cell < t.cells; cell++ {
		last := cell
		if number := cell >> pageShift; t.pages[number][Store] == nil && t.pages[number][Atomic] == nil {
			last = min(cell|(pageCells-1), t.cells-1)
		} else if t.pages.get(Store, cell)|t.pages.get(Atomic, cell) != 0 {
			continue
		}
		if n := len(gaps); n > 0 && gaps[n-1][1] == cell-1 {
			gaps[n-1][1] = last
		} else if n < limit {
			gaps = append(gaps, [2]int{cell, last})
		} else {
			break
		}
		cell = last
	}
	return gaps
}
