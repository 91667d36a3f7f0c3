package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// Report is what happened in one launch.
type Report struct {
	Device    gpumodel.Device `json:"-"`
	Launch    gpumodel.Launch `json:"launch"`
	BlocksRun int             `json:"blocks_run"`
	Findings  []Finding       `json:"findings"`
	// Notes say where the check for races was more lenient than CUDA's memory model, and if the launch was
	// stopped early.
	Notes []string `json:"notes,omitempty"`

	Global      MemoryUse   `json:"global"` // totals over Buffers
	Shared      MemoryUse   `json:"shared"`
	Buffers     []BufferUse `json:"buffers"` // in the order of first use
	SegmentSize int         `json:"segment_size"`
	// Approximate says that a Go kernel's lanes did not all make the same
	// accesses, so that grouping them into requests took some guessing.
	Approximate bool  `json:"approximate"`
	Trace       Trace `json:"-"`
	// Estimate is about how long the launch would take on a real card, and why.
	Estimate *Estimate `json:"-"`
}

func (r *Report) add(use BufferUse) {
	total := &r.Global
	if use.Space == Shared {
		total = &r.Shared
	}
	for op, traffic := range use.byOp() {
		total.byOp()[op].add(*traffic)
	}
	r.Buffers = append(r.Buffers, use)
}

// OK reports whether the launch ran with no finding.
func (r *Report) OK() bool { return len(r.Findings) == 0 }

// Buffer returns the use of the buffer of that name, which is zero if the
// kernel never touched it.
func (r *Report) Buffer(name string) BufferUse {
	if i := slices.IndexFunc(r.Buffers, func(b BufferUse) bool { return b.Name == name }); i >= 0 {
		return r.Buffers[i]
	}
	return BufferUse{Name: name}
}

// BytesLoaded returns the bytes that threads read from global memory. An atomic
// both loads and stores.
func (r *Report) BytesLoaded() int { return r.Global.Loads.Bytes + r.Global.Atomics.Bytes }

// BytesStored returns the bytes that threads wrote to global memory.
func (r *Report) BytesStored() int { return r.Global.Stores.Bytes + r.Global.Atomics.Bytes }

func (r *Report) String() string { return r.explain().String() }

// Markdown explains the launch for a notebook.
func (r *Report) Markdown() string { return r.explain().Markdown() }

func (r *Report) explain() *prose.Doc {
	var doc prose.Doc
	doc.Lead("`%s` on the simulated %s %s.", r.Launch.CUDA(), r.Device.Name, r.outcome())
	for _, f := range r.Findings {
		doc.Append(f.explain())
	}
	doc.Lines(r.Notes...)
	var coverage []string
	for _, b := range r.Buffers {
		if b.Space == Global && b.Coverage.Never < b.Len {
			coverage = append(coverage, fmt.Sprintf("%s: %v.", b.Name, b.Coverage))
		}
	}
	doc.List(coverage...)
	// A faulty kernel's counts would only distract.
	if r.OK() && len(r.Buffers) > 0 {
		r.explainTraffic(&doc)
	}
	if r.OK() && r.Estimate != nil {
		doc.Lines(r.Estimate.summary()...)
	}
	return &doc
}

// outcome says how the launch went, as the end of a sentence.
func (r *Report) outcome() string {
	blocks := r.Launch.Grid.Count()
	findings := prose.Count(len(r.Findings), "finding")
	nothingRan := r.BlocksRun == 0 && len(r.Buffers) == 0
	switch {
	case nothingRan && len(r.Findings) == 1 && r.Findings[0].Kind == Launch:
		return "did not run"
	case r.BlocksRun < blocks:
		return fmt.Sprintf("stopped after %d of %s, with %s", r.BlocksRun, prose.Count(blocks, "block"), findings)
	case !r.OK():
		return "ran with " + findings
	default:
		return "ran with no findings"
	}
}

// explainTraffic adds a table for global memory and one for shared, and the notes below them.
func (r *Report) explainTraffic(doc *prose.Doc) {
	unit := "Sectors"
	if r.SegmentSize != SectorSize {
		unit = fmt.Sprintf("%d-byte segments", r.SegmentSize)
	}
	global := [][]string{{"Global memory", "Requests", unit, "Per request", "Ideal", "Distinct"}}
	shared := [][]string{{"Shared memory", "Requests", "Wavefronts", "Per request", "Bank conflicts"}}
	for _, b := range r.Buffers {
		for op, t := range b.byOp() {
			if t.Requests == 0 {
				continue
			}
			label := b.Name + " " + string(opOf(engine.Op(op))) + "s"
			perRequest := fmt.Sprintf("%.3g", t.PerRequest())
			if b.Space == Global {
				global = append(global, prose.Row(label, t.Requests, t.Transactions, perRequest, t.Ideal, t.Distinct))
			} else {
				conflicts := t.Transactions - t.Ideal
				shared = append(shared, prose.Row(label, t.Requests, t.Transactions, perRequest, conflicts))
			}
		}
	}
	for _, table := range [][][]string{global, shared} {
		if len(table) > 1 {
			doc.Table(table)
		}
	}
	doc.Lines(r.trafficNotes()...)
}

func (r *Report) trafficNotes() []string {
	totals := fmt.Sprintf("Threads loaded %s of global memory and stored %d. A request is one access by one warp; "+
		"the ideal is the fewest sectors that could carry its bytes, and distinct counts each sector once.",
		prose.Count(r.BytesLoaded(), "byte"), r.BytesStored())
	notes := []string{totals}
	if r.Approximate {
		notes = append(notes, "Some warps' lanes made different accesses, so the counts of requests are approximate.")
	}
	if cc := r.Device.CC; strings.HasPrefix(cc, "1.") || strings.HasPrefix(cc, "2.") {
		notes = append(notes, fmt.Sprintf(
			"These counts follow rules measured on compute capability 9.0; a %s card coalesces differently.", cc))
	}
	return notes
}
