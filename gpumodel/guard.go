package gpumodel

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/internal/prose"
)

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
	l := m.Launch
	switch err := m.validate(); {
	case err != nil:
		return Guard{}, err
	case l.Block.Count() > maxGuardBlock:
		return Guard{}, fmt.Errorf("warps are counted for blocks of up to %d threads, and this block is %s", maxGuardBlock, l.Block.Shape())
	case times(l.Grid.Count(), roundUp(l.Block.Count(), WarpSize)) == tooMany || m.Data.Count() == tooMany:
		return Guard{}, fmt.Errorf("%s over %s elements is too large to count in 64 bits; no memory holds that much", l.threadCount(), m.Data.Shape())
	}
	span := l.span()
	covered := times(min(span.X, m.Data.X), min(span.Y, m.Data.Y), min(span.Z, m.Data.Z))
	g := Guard{Mapping: m, ThreadsPastEnd: l.Threads() - covered, Uncovered: m.Data.Count() - covered,
		Warning: overflowWarning("The last element's index", m.Data.Count()-1)}
	beyond := l.Grid.Count()
	for _, z := range m.bands(2) {
		for _, y := range m.bands(1) {
			for _, x := range m.bands(0) {
				blocks, inside := x.blocks*y.blocks*z.blocks, Dim3{x.inside, y.inside, z.inside}
				g.addRegion(m.regionName(inside), blocks, inside)
				beyond -= blocks
			}
		}
	}
	if beyond > 0 {
		g.addRegion("past the end", beyond, Dim3{})
	}
	return g, nil
}

// band is the blocks along one axis that have as many threads inside the data.
type band struct{ blocks, inside int }

func (m Mapping) bands(axis int) []band {
	grid, block, data := m.Launch.Grid.axes()[axis], m.Launch.Block.axes()[axis], m.Data.axes()[axis]
	whole := min(grid, data/block)
	bands := []band{{whole, block}, {min(grid-whole, 1), data % block}}
	return slices.DeleteFunc(bands, func(b band) bool { return b.blocks == 0 || b.inside == 0 })
}

func (m Mapping) regionName(inside Dim3) string {
	block := m.Launch.Block
	var sides string
	cuts := 0
	for _, side := range []struct {
		cut  bool
		name string
	}{{inside.Z < block.Z, "back"}, {inside.Y < block.Y, "bottom"}, {inside.X < block.X, "right"}} {
		if side.cut {
			sides += "-" + side.name
			cuts++
		}
	}
	switch rank := m.rank(); {
	case cuts == 0:
		return "interior"
	case rank == 1:
		return "last block"
	case cuts == rank:
		return sides[1:] + " corner"
	case cuts == rank-1:
		return sides[1:] + " edge"
	}
	return sides[1:] + " face"
}

func (g *Guard) addRegion(name string, blocks int, inside Dim3) {
	block := g.Mapping.Launch.Block
	region := Region{Name: name, Blocks: blocks}
	for first, threads := 0, block.Count(); first < threads; first += WarpSize {
		lanes, in := min(WarpSize, threads-first), 0
		for lane := range lanes {
			if inside.contains(block.unflatten(first + lane)) {
				in++
			}
		}
		region.count(blocks, lanes, in)
		g.count(blocks, lanes, in)
	}
	g.Regions = append(g.Regions, region)
}

func (c *WarpCounts) count(warps, lanes, inside int) {
	c.Warps += warps
	switch inside {
	case 0:
		c.Outside += warps
	case WarpSize:
		c.Full += warps
	case lanes:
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
		doc.Say("The grid is too small: it leaves %s without a thread. `%s` covers them all.", prose.Count(g.Uncovered, "element"), Cover(m.Data, m.Launch.Block).CUDA())
	}
	rows := [][]string{{"Where", "Blocks", "Full warps", "Partly filled", "Split", "Wholly outside"}}
	for _, r := range g.Regions {
		rows = append(rows, prose.Row(r.Name, r.Blocks, r.Full, r.Partial, r.Split, r.Outside))
	}
	doc.Table(append(rows, prose.Row("all", m.Launch.Grid.Count(), g.Full, g.Partial, g.Split, g.Outside)))
	doc.Lines("Only a split warp diverges: it has threads both inside and outside the data. A warp that is wholly outside skips the work as one.", g.Warning)
	return &doc
}
