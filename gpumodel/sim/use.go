package sim

import "github.com/warpbook/warpbook/gpumodel/internal/engine"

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

// byOp returns the field for each of the engine's operations.
func (m *MemoryUse) byOp() [3]*Traffic {
	return [3]*Traffic{engine.Load: &m.Loads, engine.Store: &m.Stores, engine.Atomic: &m.Atomics}
}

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
	use := BufferUse{
		Name:  track.Name,
		Space: spaceOf(track.Allocation),
		Len:   track.Size / track.ElementSize(track.CellSize()),
	}
	for _, stream := range track.Streams {
		site := newSiteUse(stream)
		use.Sites = append(use.Sites, site)
		use.byOp()[stream.Op].add(site.Traffic)
	}
	for op, traffic := range use.byOp() {
		traffic.Distinct = track.Distinct[op]
	}
	if track.Space == engine.Global {
		use.Coverage = newCoverage(run, track)
	}
	return use
}

func newSiteUse(s *engine.Stream) SiteUse {
	source, line := placeOf(s.Site)
	return SiteUse{
		Source:  source,
		Line:    line,
		Op:      opOf(s.Op),
		Traffic: Traffic{Requests: s.Requests, Transactions: s.Transactions, Ideal: s.Ideal, Bytes: s.Bytes},
	}
}
