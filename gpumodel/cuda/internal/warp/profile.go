package warp

import (
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/grow"
)

// Every warp adds what it does to the counts of the line that it is on. The warps of a traced block
// also log each thing as an event, from which a single warp's path can be followed afterwards.

// maxEvents bounds a launch's log.
const maxEvents = 1 << 17

// Line is a line of device code.
type Line struct {
	engine.Site
	tally.Counts
	at token.Pos // of some code on it
}

// Event is one step of a traced warp.
type Event struct {
	Site        *engine.Site
	Block, Warp int32
	N           int32
	Kind        tally.Kind
}

// count counts arithmetic or an access. The library's, whose line is nil, counts on the line that
// called it.
func (w *warp) count(line *Line, kind tally.Kind, n int) {
	if line == nil {
		line = w.callerLine
	}
	line.Add(kind, n)
	if w.logging {
		w.log(line, kind, n)
	}
}

func (w *warp) countFLOPs(line *Line, perLane int) {
	w.count(line, tally.Computed, perLane*bits.OnesCount32(w.mask))
}

// countRun counts a statement. The library's statements and branches are not counted, and nor
// are those that lanes pass again on their way back to a stop.
func (w *warp) countRun(statement *counter) {
	if statement == nil || w.seeking {
		return
	}
	statement.Runs++
	w.length += statement.Length
	active := bits.OnesCount32(w.mask)
	statement.line.Add(tally.Ran, active)
	if w.logging {
		w.log(statement.line, tally.Ran, active)
	}
}

// countBranch counts a test at which the lanes in taken went one way, and the other active ones another.
func (w *warp) countBranch(line *Line, taken uint32) {
	if line == nil || w.seeking || w.mask == 0 {
		return
	}
	parted := 0
	if taken != 0 && taken != w.mask {
		parted = 1
	}
	line.Add(tally.Branched, parted)
	if w.logging {
		w.log(line, tally.Branched, parted)
	}
}

// logLoop logs the start of a turn or the end of a loop, neither of which has a count.
func (w *warp) logLoop(line *Line, kind tally.Kind, n int) {
	if w.logging && line != nil {
		w.log(line, kind, n)
	}
}

// log is rarely called, so it is kept out of line, and its callers stay small.
//
//go:noinline
func (w *warp) log(line *Line, kind tally.Kind, n int) {
	if len(w.Events) == maxEvents {
		w.logging = false
		w.EventsCut = true
		return
	}
	w.Events = grow.Doubling(w.Events, 1)
	w.Events = append(w.Events, Event{
		Site:  &line.Site,
		Block: int32(w.block),
		Warp:  int32(w.index),
		N:     int32(n),
		Kind:  kind,
	})
}
