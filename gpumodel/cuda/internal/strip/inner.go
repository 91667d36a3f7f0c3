package strip

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
)

// A loop within the strip's own runs once for all the strip's turns. That pays where it is too short for strips of its
// own, as over a 3 × 3 mask. It also pays where the outer loop is the one that moves along memory: in a product of
// matrices, the innermost loop goes down a column and adds in a chain, while the one around it reads whole rows.

// Limits on the turns of the loops within one turn.
const (
	fewInnerTurns = 128
	maxInnerTurns = 8192 // for a strip that is wide, and reads only neighbouring elements

	wideTurns  = 64
	nearlyNext = 16 // bytes from one turn's element to the next's
)

func (c *compiler) innerLoop(s *ir.Stmt) stmt {
	const turnsPerTidying = 4
	test := c.condition(s.Expr)
	turn := c.turn(s)
	return func(r *Runner) flow {
		rows, elements := r.rowsInUse, len(r.elements)
		for skipTest := s.TestLast; skipTest || test(r); skipTest = false {
			r.countInnerTurn()
			switch turn(r) {
			case broke:
				return finished
			case returned:
				return returned
			}
			if r.innerTurns%turnsPerTidying == 0 {
				r.retireLoads(elements)
				r.reuseRows(rows)
			}
		}
		return finished
	}
}

func (r *Runner) countInnerTurn() {
	r.innerTurns++
	if r.innerTurns > fewInnerTurns && (r.innerTurns > maxInnerTurns || r.turns < wideTurns || r.readsFarApart) {
		giveUp()
	}
}

// An area is the bytes of a block from start up to end.
type area struct {
	block      *memory.Block
	start, end int
}

// retireLoads drops the places, from the given one on, that have only been read in some other block than those written.
// All that is kept of them is one area for each block, which the strip may then not write.
func (r *Runner) retireLoads(first int) {
	kept := first
	for i := first; i < len(r.elements); i++ {
		p := r.elements[i]
		if p.written || r.writesTo(p.block) {
			r.elements[i], r.elements[kept] = r.elements[kept], p
			kept++
			continue
		}
		if p.expectedStep != nil {
			r.checkGuess(p)
		}
		start, length := p.extent(r.turns)
		r.addRetired(area{block: p.block, start: start, end: start + length})
	}
	r.elements = r.elements[:kept]
}

func (r *Runner) writesTo(block *memory.Block) bool { return slices.Contains(r.writtenBlocks, block) }

func (r *Runner) addRetired(read area) {
	const searched = 4 // Each row of a vector of vectors is a block, so the list can be long.
	recent := r.retired[max(len(r.retired)-searched, 0):]
	for i := range recent {
		if a := &recent[i]; a.block == read.block {
			a.start = min(a.start, read.start)
			a.end = max(a.end, read.end)
			return
		}
	}
	r.retired = append(r.retired, read)
}

// reuseRows frees the rows, from the given one on, that no place holds.
func (r *Runner) reuseRows(first int) {
	if len(r.gathers) > 0 || len(r.scatters) > 0 {
		return // They hold their addresses.
	}
	end := r.rowsInUse
	r.rowsInUse = first
	keep := func(held *row) {
		if i := slices.Index(r.allRows[r.rowsInUse:end], held); i >= 0 {
			r.allRows[r.rowsInUse+i] = r.allRows[r.rowsInUse]
			r.allRows[r.rowsInUse] = held
			r.rowsInUse++
		}
	}
	for _, places := range [][]*place{r.variables, r.elements} {
		for _, p := range places {
			if p.value.row != nil {
				keep(p.value.row)
			}
		}
	}
}
