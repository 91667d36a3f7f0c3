package sim

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// Kind is a class of finding.
type Kind string

// The kinds.
const (
	OutOfBounds    = Kind(engine.OutOfBounds)    // "out-of-bounds"
	Uninitialized  = Kind(engine.Uninitialized)  // "uninitialized": a read of what nothing wrote
	Race           = Kind(engine.Race)           // "race"
	Barrier        = Kind(engine.BadBarrier)     // "barrier": only part of a block reached one
	InvalidPointer = Kind(engine.InvalidPointer) // "invalid-pointer": freed, null or host memory
	Launch         = Kind(engine.Refused)        // "launch": refused by the device or the simulator
	Panic          = Kind(engine.Panic)          // "panic"
	EndlessLoop    = Kind(engine.EndlessLoop)    // "endless-loop"
)

// Op is what an access does.
type Op string

// The operations.
const (
	Load   Op = "load"
	Store  Op = "store"
	Atomic Op = "atomic"
)

func opOf(op engine.Op) Op { return [...]Op{Load, Store, Atomic}[op] }

// Space is a kind of device memory.
type Space string

// The spaces.
const (
	Global   Space = "global"
	Shared   Space = "shared"
	Constant Space = "constant"
)

func spaceOf(a *engine.Allocation) Space { return [...]Space{Global, Shared, Constant}[a.Space] }

// Finding is one bug, with all its occurrences merged. Its thread, buffer and
// index are those of the first.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`         // what happened
	OnACard string `json:"on_a_card"`       // what real hardware might do
	Cure    string `json:"cure"`            // the way out
	Source  string `json:"source,omitzero"` // the cell or file of the first occurrence
	Lines   []int  `json:"lines"`           // every line of Source that is involved

	Thread gpumodel.Thread `json:"thread,omitzero"`
	// Other is the second thread of a race, or one that missed a barrier.
	Other  gpumodel.Thread `json:"other_thread,omitzero"`
	Buffer string          `json:"buffer,omitzero"`
	Index  int             `json:"index"`
	Count  int             `json:"count"` // of threads that committed it
}

func newFinding(run *engine.Run, fault *engine.Fault) Finding {
	f := Finding{Kind: Kind(fault.Kind), Count: fault.Threads, Lines: []int{}}
	for _, site := range fault.Sites {
		if f.Source = fault.Sites[0].Source; site.Source == f.Source {
			f.Lines = append(f.Lines, site.Line)
		}
	}
	slices.Sort(f.Lines)
	if fault.Kind != engine.Refused {
		f.Thread = run.Thread(fault.First.ThreadID)
	}
	if fault.Other != nil {
		f.Other = run.Thread(fault.Other.ThreadID)
	}
	if fault.Track != nil {
		f.Buffer, f.Index = fault.Track.Name, indexOf(fault.Track, fault.First.Offset, fault.First.Size)
	}
	f.Message, f.OnACard, f.Cure = account{run, fault}.tell()
	return f
}

// elementSize is the bytes that an index counts in, for an access of size bytes.
func elementSize(track *engine.Track, size int) int {
	if track.ElemSize > 0 {
		return track.ElemSize
	}
	return size
}

func indexOf(track *engine.Track, offset, size int) int {
	size = elementSize(track, size)
	if offset < 0 {
		return (offset+1)/size - 1
	}
	return offset / size
}

func (f Finding) String() string { return f.explain().String() }

// Markdown explains the finding for a notebook.
func (f Finding) Markdown() string { return f.explain().Markdown() }

func (f Finding) explain() *prose.Doc {
	title := string(f.Kind)
	if len(f.Lines) > 0 {
		title += " at " + f.Source + ", " + prose.Agree(len(f.Lines), "line ", "lines ") + prose.Join(prose.Numbers(f.Lines), "and")
	}
	var doc prose.Doc
	doc.Lead("%s", prose.Capital(title))
	doc.Lines(append(strings.Split(f.Message, "\n"), f.OnACard, f.Cure)...)
	return &doc
}
