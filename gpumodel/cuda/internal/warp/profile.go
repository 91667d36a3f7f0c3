package warp

import (
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const maxEvents = 1 << 17

// Counts is what warps did on a line.
type Counts struct {
	Runs, Lanes         int // times that a warp ran a statement, and its active lanes
	Branches, Divergent int
	FLOPs               int
	// By [global, shared]: warp-wide accesses, and their sectors or wavefronts.
	Requests, Transactions [2]int
}

// Line is a line of device code.
type Line struct {
	engine.Site
	Counts
}

// EventKind says what an [Event] records.
type EventKind uint8

// The kinds, with the meaning of an event's N.
const (
	Ran       EventKind = iota // the active lanes
	Branched                   // 1 if the lanes parted
	Computed                   // FLOPs
	Global                     // sectors
	Shared                     // wavefronts
	BeganTurn                  // of the loop on that line, from 0
	LeftLoop
)

// Event is one step of a traced warp.
type Event struct {
	Site        *engine.Site
	Block, Warp int32
	N           int32
	Kind        EventKind
}

// Add counts one event.
func (c *Counts) Add(kind EventKind, n int) {
	switch kind {
	case Ran:
		c.Runs, c.Lanes = c.Runs+1, c.Lanes+n
	case Branched:
		c.Branches, c.Divergent = c.Branches+1, c.Divergent+n
	case Computed:
		c.FLOPs += n
	case Global, Shared:
		c.Requests[kind-Global]++
		c.Transactions[kind-Global] += n
	}
}

// note counts an event on a line. The library's, whose line is nil, count on the
// line that called it.
func (w *warp) note(line *Line, kind EventKind, n int) {
	if line == nil {
		line = w.caller
	}
	if line.Add(kind, n); w.logging {
		w.log(line, kind, n)
	}
}

func (w *warp) ran(line *Line) {
	if line == nil {
		return
	}
	line.Runs++
	if line.Lanes += bits.OnesCount32(w.mask); w.logging {
		w.log(line, Ran, bits.OnesCount32(w.mask))
	}
}

func (w *warp) branched(line *Line, taken uint32) {
	if line == nil {
		return
	}
	parted := 0
	if taken != 0 && taken != w.mask {
		parted = 1
	}
	if line.Branches, line.Divergent = line.Branches+1, line.Divergent+parted; w.logging {
		w.log(line, Branched, parted)
	}
}

func (w *warp) computed(line *Line, each int) { w.note(line, Computed, each*bits.OnesCount32(w.mask)) }

//go:noinline
func (w *warp) log(line *Line, kind EventKind, n int) {
	if len(w.Events) == maxEvents {
		w.logging, w.EventsCut = false, true
		return
	}
	w.Events = append(w.Events, Event{&line.Site, int32(w.block), int32(w.index), int32(n), kind})
}
