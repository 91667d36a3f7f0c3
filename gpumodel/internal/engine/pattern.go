package engine

import (
	"cmp"
	"math/bits"
	"slices"
)

// A Pattern is where some threads of a block go in one access, from the lowest of their addresses.
type Pattern struct {
	Threads [MaxBlockThreads / warpSize]uint32 // a mask of lanes for each warp
	Offsets []int32                            // of those threads, in their order; each is a multiple of Size
	Size    int                                // of each thread's access
	Span    int                                // the bytes from the lowest address to the end of the highest access
	// Lasts says that it will never change, and is likely to be seen again.
	Lasts bool

	// cells are those that it covers if it starts at cell 0, when a cell has cellSize bytes.
	cells    []cellWord
	cellSize int
}

// Changed must be called when a pattern that does not last is used for another access.
func (p *Pattern) Changed() { p.cellSize = 0 }

// InWarp returns the part of the offsets that is one warp's.
func (p *Pattern) InWarp(warp int) (first, end int) {
	for _, mask := range p.Threads[:warp] {
		first += bits.OnesCount32(mask)
	}
	return first, first + bits.OnesCount32(p.Threads[warp])
}

// requests yields the lanes and the offsets of each warp that takes part.
func (p *Pattern) requests(yield func(mask uint32, offsets []int32) bool) {
	rest := p.Offsets
	for warp := 0; len(rest) > 0; warp++ {
		mask := p.Threads[warp]
		count := bits.OnesCount32(mask)
		if count > 0 && !yield(mask, rest[:count]) {
			return
		}
		rest = rest[count:]
	}
}

// LastingCopy returns a copy that lasts.
func (p *Pattern) LastingCopy() *Pattern {
	return &Pattern{Threads: p.Threads, Offsets: slices.Clone(p.Offsets), Size: p.Size, Span: p.Span, Lasts: true}
}

// cellsIn returns the cells that the pattern covers in a track, in all the turns of a sweep. A word may come twice. The
// list lasts until the next call.
func (p *Pattern) cellsIn(t *Track, sweep Sweep) []cellWord {
	if p.cellSize != t.cellSize {
		p.findCells(t)
	}
	moved := t.run.cellScratch[:0]
	for turn := range sweep.Turns() {
		first := uint(t.cellAt(sweep.StartOf(turn)))
		words, shift := int(first/wordCells), first%wordCells
		for _, w := range p.cells {
			if low := w.bits << shift; low != 0 {
				moved = appendCells(moved, cellWord{number: w.number + words, bits: low})
			}
			if high := w.bits >> 1 >> (wordCells - 1 - shift); high != 0 {
				moved = append(moved, cellWord{number: w.number + words + 1, bits: high})
			}
		}
	}
	t.run.cellScratch = moved
	return moved
}

func (p *Pattern) findCells(t *Track) {
	p.cellSize = t.cellSize
	p.cells = p.cells[:0]
	ofOneThread := uint64(1)<<t.cellAt(p.Size) - 1 // They are aligned, and so lie in one word.
	var nearby [16]uint64                          // Threads often come back to the first few words, as in a histogram.
	for _, offset := range p.Offsets {
		cell := uint(t.cellAt(int(offset)))
		w := cellWord{number: int(cell / wordCells), bits: ofOneThread << (cell % wordCells)}
		if w.number < len(nearby) {
			nearby[w.number] |= w.bits
		} else {
			p.cells = appendCells(p.cells, w)
		}
	}
	if p.Lasts {
		slices.SortFunc(p.cells, func(a, b cellWord) int { return cmp.Compare(a.number, b.number) })
		sorted := p.cells
		p.cells = nil
		for _, w := range sorted {
			p.cells = appendCells(p.cells, w)
		}
	}
	for number, cells := range nearby {
		if cells != 0 {
			p.cells = append(p.cells, cellWord{number: number, bits: cells})
		}
	}
}

func appendCells(words []cellWord, w cellWord) []cellWord {
	if last := len(words) - 1; last >= 0 && words[last].number == w.number {
		words[last].bits |= w.bits
		return words
	}
	return append(words, w)
}
