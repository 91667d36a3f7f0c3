package sim

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// Traffic counts accesses of one kind. A request is one access by one warp.
type Traffic struct {
	Requests int `json:"requests"`
	// Transactions is summed over requests: sectors in global memory, wavefronts
	// in shared memory.
	Transactions int `json:"transactions"`
	Ideal        int `json:"ideal"`    // the same, had each been coalesced or free of bank conflicts
	Distinct     int `json:"distinct"` // sectors of global memory, each counted once
	Bytes        int `json:"bytes"`    // that threads asked for
}

// PerRequest returns Nsight Compute's sectors, or wavefronts, per request.
func (t Traffic) PerRequest() float64 { return float64(t.Transactions) / float64(max(t.Requests, 1)) }

func (t *Traffic) add(other Traffic) {
	t.Requests += other.Requests
	t.Transactions += other.Transactions
	t.Ideal += other.Ideal
	t.Distinct += other.Distinct
	t.Bytes += other.Bytes
}

// MemoryUse is the traffic of each kind.
type MemoryUse struct {
	Loads   Traffic `json:"loads"`
	Stores  Traffic `json:"stores"`
	Atomics Traffic `json:"atomics"`
}

func (m *MemoryUse) byOp() [3]*Traffic { return [3]*Traffic{&m.Loads, &m.Stores, &m.Atomics} }

// BufferUse is what a launch did to one buffer.
type BufferUse struct {
	Name  string `json:"name"`
	Space Space  `json:"space"`
	Len   int    `json:"len"` // in elements
	MemoryUse
	Sites    []SiteUse `json:"sites"`             // the same traffic, by place in the source
	Coverage Coverage  `json:"coverage,omitzero"` // of global memory
}

// SiteUse is the traffic of one expression. Its Distinct is not counted.
type SiteUse struct {
	Source string `json:"source,omitzero"`
	Line   int    `json:"line,omitzero"`
	Op     Op     `json:"op"`
	Traffic
}

func placeOf(site *Site) (source string, line int) {
	if site == nil {
		return "", 0
	}
	return site.Source, site.Line
}

func newBufferUse(run *engine.Run, track *engine.Track) BufferUse {
	use := BufferUse{Name: track.Name, Space: spaceOf(track.Allocation), Len: track.Size / elementSize(track, track.CellSize())}
	for _, s := range track.Streams {
		site := SiteUse{Op: opOf(s.Op), Traffic: Traffic{Requests: s.Requests, Transactions: s.Transactions, Ideal: s.Ideal, Bytes: s.Bytes}}
		site.Source, site.Line = placeOf(s.Site)
		use.Sites = append(use.Sites, site)
		use.byOp()[s.Op].add(site.Traffic)
	}
	for op, traffic := range use.byOp() {
		traffic.Distinct = track.Distinct[op]
	}
	if track.Space == engine.Global {
		use.Coverage = newCoverage(run, track)
	}
	return use
}

// Coverage says how often a launch wrote each element of a global buffer.
type Coverage struct {
	Once   int `json:"once"`
	Twice  int `json:"twice"`  // or more often
	Atomic int `json:"atomic"` // changed by atomics alone
	Never  int `json:"never"`
	// Gaps is the first few runs of elements never written, as first and last index.
	Gaps [][2]int `json:"gaps,omitzero"`

	writers func(index int) []gpumodel.Thread
}

func newCoverage(run *engine.Run, track *engine.Track) Coverage {
	const gapsKept = 4
	cells := elementSize(track, track.CellSize()) / track.CellSize() // in an element
	length := track.Size / track.CellSize() / cells
	c := Coverage{Once: (track.Written - track.Rewritten) / cells, Twice: track.Rewritten / cells, Atomic: track.AtomicOnly / cells}
	c.Never = length - c.Once - c.Twice - c.Atomic
	for _, gap := range track.Gaps(gapsKept) {
		c.Gaps = append(c.Gaps, [2]int{gap[0] / cells, gap[1] / cells})
	}
	c.writers = func(index int) (threads []gpumodel.Thread) {
		if index >= 0 && index < length {
			for _, id := range track.Writers(index * cells) {
				threads = append(threads, run.Thread(id))
			}
		}
		return threads
	}
	return c
}

// Writers returns who wrote an element: nobody, one thread, or the first and
// the last. The first is kept for 4096 elements of those written twice.
func (c Coverage) Writers(index int) []gpumodel.Thread {
	if c.writers == nil {
		return nil
	}
	return c.writers(index)
}

func (c Coverage) String() string {
	var parts, gaps []string
	for _, part := range []struct {
		count int
		how   string
	}{{c.Once, "written once"}, {c.Twice, "written twice or more"}, {c.Atomic, "updated atomically"}, {c.Never, "never written"}} {
		if part.count > 0 {
			parts = append(parts, prose.Count(part.count, "element")+" "+part.how)
		}
	}
	listed := 0
	for _, gap := range c.Gaps {
		gaps, listed = append(gaps, prose.Span(gap[0], gap[1])), listed+gap[1]-gap[0]+1
	}
	if listed < c.Never {
		gaps = append(gaps, "more")
	}
	if c.Never == 0 {
		return prose.Join(parts, "and")
	}
	return fmt.Sprintf("%s (%s)", prose.Join(parts, "and"), prose.Join(gaps, "and"))
}
