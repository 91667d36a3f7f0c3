package sim

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// MaxTraceEvents bounds a trace.
const MaxTraceEvents = engine.MaxTracedEvents

// Trace is the accesses of a few blocks, for figures to draw. [GPU.SetTrace]
// chooses the blocks.
type Trace struct {
	Events   []Event   // in the order that they ran
	Requests []Request // the first few hundred
	Cut      bool      // there were more than MaxTraceEvents
}

// Event is one thread's access. Blocks and threads are numbered along x first.
type Event struct {
	Block, Thread int
	Phase         int // the barriers that its block had passed
	Op            Op
	Buffer        string
	Space         Space
	Index         int
	Line          int  // 0 if not known
	Finding       Kind // empty if the access was sound
}

// Request is one warp's access.
type Request struct {
	WarpAccess
	Block, Warp  int
	Op           Op
	Buffer       string
	Space        Space
	Line         int // 0 if not known
	Transactions int // sectors or wavefronts
}

func newTrace(run *engine.Run) Trace {
	trace := Trace{Events: make([]Event, len(run.Events)), Cut: run.TraceCut}
	for i, e := range run.Events {
		_, line := placeOf(e.Site)
		trace.Events[i] = Event{e.Block, e.Thread, e.Phase, opOf(e.Op), e.Track.Name, spaceOf(e.Track.Allocation), indexOf(e.Track, e.Offset, e.Size), line, Kind(e.Fault)}
	}
	markEarlierHalves(trace.Events)
	for _, r := range run.Requests {
		access := WarpAccess{Size: r.Size, Offsets: r.Offsets[:]}
		for lane := range access.Offsets {
			if r.Mask>>lane&1 == 0 {
				access.Offsets[lane] = IdleLane
			}
		}
		_, line := placeOf(r.Site)
		trace.Requests = append(trace.Requests, Request{access, r.Block, r.Warp, opOf(r.Op), r.Track.Name, spaceOf(r.Track.Allocation), line, r.Transactions})
	}
	run.Events, run.Requests = nil, nil // coverage keeps the run alive
	return trace
}

// markEarlierHalves marks the other side of each race, which the engine only
// knows for one when the second access comes.
func markEarlierHalves(events []Event) {
	type element struct {
		buffer       string
		index, block int
	}
	racedLater := map[element]Event{}
	for i, e := range slices.Backward(events) {
		at := element{e.Buffer, e.Index, -1}
		if e.Space == Shared {
			at.block = e.Block
		}
		later, raced := racedLater[at]
		switch unordered := e.Block != later.Block || e.Phase == later.Phase && e.Thread != later.Thread; {
		case e.Finding == Race:
			racedLater[at] = e
		case raced && unordered && e.Finding == "" && (e.Op != later.Op || e.Op == Store):
			events[i].Finding = Race
		}
	}
}
