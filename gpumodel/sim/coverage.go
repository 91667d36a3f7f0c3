package sim

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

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

// gapsKept bounds [Coverage.Gaps].
const gapsKept = 4

// newCoverage turns the engine's counts of cells into counts of elements. An element is several
// cells if a kernel took it in parts, as with the members of a struct.
func newCoverage(run *engine.Run, track *engine.Track) Coverage {
	cellsPerElement := track.ElementSize(track.CellSize()) / track.CellSize()
	length := track.Size / track.CellSize() / cellsPerElement
	c := Coverage{
		Once:   (track.Written - track.Rewritten) / cellsPerElement,
		Twice:  track.Rewritten / cellsPerElement,
		Atomic: track.AtomicOnly / cellsPerElement,
	}
	c.Never = length - c.Once - c.Twice - c.Atomic
	for _, gap := range track.Gaps(gapsKept) {
		c.Gaps = append(c.Gaps, [2]int{gap[0] / cellsPerElement, gap[1] / cellsPerElement})
	}
	c.writers = func(index int) (threads []gpumodel.Thread) {
		if index < 0 || index >= length {
			return nil
		}
		for _, id := range track.Writers(index * cellsPerElement) {
			threads = append(threads, run.Thread(id))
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
	var parts []string
	add := func(count int, how string) {
		if count > 0 {
			parts = append(parts, prose.Count(count, "element")+" "+how)
		}
	}
	add(c.Once, "written once")
	add(c.Twice, "written twice or more")
	add(c.Atomic, "updated atomically")
	add(c.Never, "never written")
	if c.Never == 0 {
		return prose.Join(parts, "and")
	}
	return fmt.Sprintf("%s (%s)", prose.Join(parts, "and"), c.listGaps())
}

// listGaps names the elements that were never written, as in "0–3, 8 and more".
func (c Coverage) listGaps() string {
	var spans []string
	listed := 0
	for _, gap := range c.Gaps {
		first, last := gap[0], gap[1]
		spans = append(spans, prose.Span(first, last))
		listed += last - first + 1
	}
	if listed < c.Never {
		spans = append(spans, "more")
	}
	return prose.Join(spans, "and")
}
