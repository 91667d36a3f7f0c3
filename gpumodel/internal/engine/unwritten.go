package engine

import "slices"

// unwritten follows the reads of cells that nothing wrote. A read that only came
// too early, racing with the cell's first write, is the race's symptom: it is
// excused, or the findings would depend on the order in which threads ran.
type unwritten struct {
	fault    *Fault
	pending  int // cells read too early and not excused
	examples []Touch
	excused  map[cellOfBlock]bool
	dropped  bool // a write missed the allocation, which explains a gap in shared memory
}

// cellOfBlock names a cell by its offset. Each block has its own shared cells.
type cellOfBlock struct{ offset, block int }

func (t *Track) cellKey(offset, block int) cellOfBlock {
	if t.Space != Shared {
		block = 0
	}
	return cellOfBlock{offset, block}
}

func (t *Track) checkSet(cell int, op Op, me stamp, firstRead bool) {
	if t.IsSet(cell<<t.shift, t.CellSize()) || t.run.lenient {
		return
	}
	touch := t.touch(cell, op, me)
	if t.fault == nil {
		t.fault = t.run.addFault(&Fault{Kind: Uninitialized, Track: t, First: touch, Untouched: t.Untouched()})
		touch = t.fault.First
		t.excused = map[cellOfBlock]bool{}
	}
	t.fault.count(touch)
	t.run.markEvent(Uninitialized)
	if firstRead {
		if t.pending++; len(t.examples) < maxExamples {
			t.examples = append(t.examples, touch)
			t.excused[t.cellKey(touch.Offset, touch.Block)] = false
		}
	}
}

// excuse is called when a cell's first write races with an earlier access. A
// writer that read the cell itself, as in "x += 1", is no excuse.
func (t *Track) excuse(cell int, me, read stamp) {
	readItself := read >= t.run.blockStart && (read.thread() == me.thread() || read.second().thread() == me.thread())
	if t.fault == nil || readItself || t.IsSet(cell<<t.shift, t.CellSize()) {
		return
	}
	t.pending--
	key := t.cellKey(cell<<t.shift, t.run.block)
	if _, remembered := t.excused[key]; remembered {
		t.excused[key] = true
	}
}

// stands reports whether the fault outlives its excuses, and gives it an example
// that does.
func (t *Track) stands() bool {
	i := slices.IndexFunc(t.examples, func(e Touch) bool { return !t.excused[t.cellKey(e.Offset, e.Block)] })
	if i > 0 {
		t.fault.First = t.examples[i]
	}
	return t.pending > 0 && (t.Space != Shared || !t.dropped)
}
