package gpumodel

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// A grid can have billions of blocks, so a guard's effect is not found by
// visiting them. Along one axis, blocks come in at most three bands: those wholly
// inside the data, the one that the data's end cuts, and those past the end.
// Taking one band from each axis gives a region, whose blocks all have the same
// threads inside. One block of each region is visited, and its counts multiplied.
//
//	+----------------+---------------------+
//	| interior       | right edge          |
//	+----------------+---------------------+  past the end
//	| bottom edge    | bottom-right corner |
//	+----------------+---------------------+

// maxGuardBlock bounds the block of a made-up card, whose threads Guard visits.
const maxGuardBlock = 1 << 20

// WarpCounts sorts warps by how a bounds guard treats their threads.
type WarpCounts struct {
	Warps   int `json:"warps"`
	Full    int `json:"full_warps"`    // 32 threads, all inside the data
	Partial int `json:"partial_warps"` // a block's short last warp, all inside
	Split   int `json:"split_warps"`   // threads both inside and outside: these diverge
	Outside int `json:"outside_warps"` // no thread inside
}

// Region is the blocks that lie alike over the data.
type Region struct {
	Name   string `json:"name"` // "interior", "right edge", "bottom-right corner" and so on
	Blocks int    `json:"blocks"`
	WarpCounts
}

// Guard is what a bounds check such as "if (x < width && y < height)" does to a launch.
type Guard struct {
	Mapping        Mapping `json:"-"`
	ThreadsPastEnd int     `json:"threads_past_end"`
	Uncovered      int     `json:"uncovered_elements"` // that no thread takes
	WarpCounts
	Regions []Region `json:"regions"`
	Warning string   `json:"index_warning,omitempty"` // if an index would overflow CUDA's int
}

// Guard counts the threads past the end of the data, and the warps that the
// guard splits. It visits one block of each region, so any grid is as quick.
func (m Mapping) Guard() (Guard, error) {
	if err := m.checkCountable(); err != nil {
		return Guard{}, err
	}
	span := m.Launch.span()
	covered := times(min(span.X, m.Data.X), min(span.Y, m.Data.Y), min(span.Z, m.Data.Z))
	g := Guard{
		Mapping:        m,
		ThreadsPastEnd: m.Launch.Threads() - covered,
		Uncovered:      m.Data.Count() - covered,
		Warning:        overflowWarning("The last element's index", m.Data.Count()-1),
	}
	blocksPastEnd := m.Launch.Grid.Count()
	for _, z := range m.bands(axisZ) {
		for _, y := range m.bands(axisY) {
			for _, x := range m.bands(axisX) {
				blocks := x.blocks * y.blocks * z.blocks
				inside := Dim3{x.inside, y.inside, z.inside}
				g.addRegion(m.regionName(inside), blocks, inside)
				blocksPastEnd -= blocks
			}
		}
	}
	if blocksPastEnd > 0 {
		g.addRegion("past the end", blocksPastEnd, Dim3{})
	}
	return g, nil
}

// checkCountable says why the mapping's warps cannot be counted, if they cannot.
func (m Mapping) checkCountable() error {
	if err := m.validate(); err != nil {
		return err
	}
	l := m.Launch
	if l.Block.Count() > maxGuardBlock {
		return fmt.Errorf("warps are counted for blocks of up to %d threads, and this block is %s",
			maxGuardBlock, l.Block.Shape())
	}
	lanes := times(l.Grid.Count(), roundUp(l.Block.Count(), WarpSize))
	if lanes == tooMany || m.Data.Count() == tooMany {
		return fmt.Errorf("%s over %s elements is too large to count in 64 bits; no memory holds that much",
			l.threadsInWords(), m.Data.Shape())
	}
	return nil
}

// band is the blocks along one axis that have as many threads inside the data.
type band struct {
	blocks int
	inside int // the threads of each block, along that axis
}

// bands returns the bands of an axis that have threads inside the data.
func (m Mapping) bands(axis int) []band {
	blocks := m.Launch.Grid.axes()[axis]
	blockSize := m.Launch.Block.axes()[axis]
	elements := m.Data.axes()[axis]

	var bands []band
	whole := min(blocks, elements/blockSize)
	if whole > 0 {
		bands = append(bands, band{blocks: whole, inside: blockSize})
	}
	if leftOver := elements % blockSize; leftOver > 0 && blocks > whole {
		bands = append(bands, band{blocks: 1, inside: leftOver})
	}
	return bands
}

// regionName names a region by the sides on which the data's end cuts its blocks.
func (m Mapping) regionName(inside Dim3) string {
	block := m.Launch.Block
	var cutSides []string
	if inside.Z < block.Z {
		cutSides = append(cutSides, "back")
	}
	if inside.Y < block.Y {
		cutSides = append(cutSides, "bottom")
	}
	if inside.X < block.X {
		cutSides = append(cutSides, "right")
	}
	sides := strings.Join(cutSides, "-")
	rank := m.rank()
	switch {
	case len(cutSides) == 0:
		return "interior"
	case rank == 1:
		return "last block"
	case len(cutSides) == rank:
		return sides + " corner"
	case len(cutSides) == rank-1:
		return sides + " edge"
	}
	return sides + " face"
}

// addRegion counts the warps of so many blocks, whose threads within the size inside pass the guard.
func (g *Guard) addRegion(name string, blocks int, inside Dim3) {
	block := g.Mapping.Launch.Block
	blockSize := block.Count()
	region := Region{Name: name, Blocks: blocks}
	for first := 0; first < blockSize; first += WarpSize {
		threads := min(WarpSize, blockSize-first)
		threadsInside := 0
		for lane := range threads {
			if inside.contains(block.unflatten(first + lane)) {
				threadsInside++
			}
		}
		region.addWarps(blocks, threads, threadsInside)
		g.addWarps(blocks, threads, threadsInside)
	}
	g.Regions = append(g.Regions, region)
}

// addWarps counts warps that each have so many threads, and so many of those inside the data.
func (c *WarpCounts) addWarps(warps, threads, inside int) {
	c.Warps += warps
	switch inside {
	case 0:
		c.Outside += warps
	case WarpSize:
		c.Full += warps
	case threads:
		c.Partial += warps
	default:
		c.Split += warps
	}
}

func (g Guard) String() string { return g.explain().String() }

// Markdown shows the counts for a notebook.
func (g Guard) Markdown() string { return g.explain().Markdown() }

func (g Guard) explain() *prose.Doc {
	var doc prose.Doc
	m := g.Mapping
	doc.Lead("`%s` over %s elements has %s past the end, and the guard splits %d of its %s.",
		m.Launch.CUDA(), m.Data.Shape(), prose.Count(g.ThreadsPastEnd, "thread"), g.Split, prose.Count(g.Warps, "warp"))
	if g.Uncovered > 0 {
		doc.Say("The grid is too small: it leaves %s without a thread. `%s` covers them all.",
			prose.Count(g.Uncovered, "element"), Cover(m.Data, m.Launch.Block).CUDA())
	}
	rows := [][]string{{"Where", "Blocks", "Full warps", "Partly filled", "Split", "Wholly outside"}}
	for _, r := range g.Regions {
		rows = append(rows, prose.Row(r.Name, r.Blocks, r.Full, r.Partial, r.Split, r.Outside))
	}
	rows = append(rows, prose.Row("all", m.Launch.Grid.Count(), g.Full, g.Partial, g.Split, g.Outside))
	doc.Table(rows)
	doc.Lines("Only a split warp diverges: it has threads both inside and outside the data. "+
		"A warp that is wholly outside skips the work as one.",
		g.Warning)
	return &doc
}
