package engine

import "slices"

// Bounds of the trace.
const (
	MaxTracedEvents   = 16384
	maxTracedRequests = 512
	tracedThreads     = 256 // by default, the blocks that hold this many, and the last
)

// Event is one traced access.
type Event struct {
	Touch
	Track *Track
	Phase int  // barriers that its block had passed
	Fault Kind // empty if there was none
}

// Request is one traced warp-wide access.
type Request struct {
	Track        *Track
	Site         *Site
	Op           Op
	Block, Warp  int
	Offsets      Offsets
	Mask         uint32
	Size         int
	Transactions int
}

// Traces reports whether a block is among those chosen for tracing.
func (r *Run) Traces(block int) bool {
	if r.TraceBlocks != nil {
		return slices.Contains(r.TraceBlocks, block)
	}
	return block*r.Launch.Block.Count() < tracedThreads || block == r.Launch.Grid.Count()-1
}

func (r *Run) addEvent(t *Track, touch Touch) {
	if r.tracing && len(r.Events) == MaxTracedEvents {
		r.tracing, r.TraceCut = false, true
	}
	if r.tracing {
		r.Events = append(r.Events, Event{Touch: touch, Track: t, Phase: r.phase})
	}
}

// markEvent marks the access in progress.
func (r *Run) markEvent(kind Kind) {
	if r.tracing {
		r.Events[len(r.Events)-1].Fault = kind
	}
}

func (r *Run) unmarkEvents(excused *Fault) {
	for i, e := range r.Events {
		if e.Track == excused.Track && e.Fault == excused.Kind {
			r.Events[i].Fault = ""
		}
	}
}
