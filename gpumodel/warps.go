package gpumodel

import (
	"fmt"
	"math/bits"

	"github.com/warpbook/warpbook/internal/prose"
)

// warpsFor returns how many warps a block of so many threads takes.
func warpsFor(threads int) int { return ceilDiv(threads, WarpSize) }

// idleLanesFor returns how many lanes of such a block's last warp have no thread.
func idleLanesFor(threads int) int { return (WarpSize - threads%WarpSize) % WarpSize }

// Warp is one warp at a branch. Its lanes from Threads up are always idle.
type Warp struct {
	Block   Dim3   `json:"block"`
	Index   int    `json:"index"`   // within its block
	Threads int    `json:"threads"` // 32, except in a block's last warp
	Mask    uint32 `json:"mask"`    // bit i is set if lane i enters the branch
}

// Active returns how many lanes enter the branch.
func (w Warp) Active() int { return bits.OnesCount32(w.Mask) }

// IsSplit reports whether the warp's threads go both ways.
func (w Warp) IsSplit() bool { return w.Mask != 0 && w.Active() < w.Threads }

// String draws the lanes: # enters the branch, . does not, and _ has no thread.
func (w Warp) String() string {
	lanes := make([]byte, WarpSize)
	for lane := range lanes {
		switch {
		case lane >= w.Threads:
			lanes[lane] = '_'
		case w.Mask&(1<<lane) != 0:
			lanes[lane] = '#'
		default:
			lanes[lane] = '.'
		}
	}
	return string(lanes)
}

// Branch is what an if statement does to the warps of a launch.
type Branch struct {
	Launch   Launch `json:"launch"`
	Warps    []Warp `json:"warps"`          // block by block
	Entering int    `json:"entering_warps"` // with at least one thread that enters
	Split    int    `json:"split_warps"`    // with threads that go both ways
	Threads  int    `json:"entering_threads"`
	// LaneUse is the share of the entering warps' lanes that work, from 0 to 1.
	LaneUse float64 `json:"lane_use"`
}

// Branch tests a condition on every thread, and groups the answers by warp.
// With a nil condition every thread enters, which shows the warps themselves.
func (l Launch) Branch(enters func(t Thread) bool) (Branch, error) {
	warps, err := l.warpsAt(enters)
	if err != nil {
		return Branch{}, err
	}
	b := Branch{Launch: l, Warps: warps}
	for _, warp := range warps {
		b.Threads += warp.Active()
		if warp.Active() > 0 {
			b.Entering++
		}
		if warp.IsSplit() {
			b.Split++
		}
	}
	if b.Entering > 0 {
		b.LaneUse = float64(b.Threads) / float64(b.Entering*WarpSize)
	}
	return b, nil
}

// warpsAt returns every warp of the launch, with the lanes that enter a branch.
func (l Launch) warpsAt(enters func(t Thread) bool) ([]Warp, error) {
	// With tiny blocks, a launch whose threads can be listed may still have too many warps.
	const maxWarps = MaxListedThreads / WarpSize
	count := times(l.Grid.Count(), warpsFor(l.Block.Count()))
	if l.Threads() <= MaxListedThreads && count > maxWarps {
		return nil, fmt.Errorf("%s has over %d warps, the most that can be listed; try fewer blocks",
			l.CUDA(), maxWarps)
	}
	var warps []Warp
	err := l.EachThread(func(t Thread) {
		inBlock := l.Block.flatten(t.ThreadIdx)
		lane := inBlock % WarpSize
		if lane == 0 {
			warps = append(warps, Warp{Block: t.BlockIdx, Index: inBlock / WarpSize})
		}
		warp := &warps[len(warps)-1]
		warp.Threads++
		if enters == nil || enters(t) {
			warp.Mask |= 1 << lane
		}
	})
	return warps, err
}

func describeBlockWarps(threads int) string {
	warps := warpsFor(threads)
	text := fmt.Sprintf("A block of %s is %s of 32 lanes.", prose.Count(threads, "thread"), prose.Count(warps, "warp"))
	if idle := idleLanesFor(threads); idle > 0 {
		text += fmt.Sprintf(" %s has %s, yet takes a whole warp's slot and registers.",
			prose.Agree(warps, "It", "The last"), prose.Count(idle, "idle lane"))
	}
	return text
}

func (b Branch) String() string { return b.explain().String() }

// Markdown draws the warps for a notebook.
func (b Branch) Markdown() string { return b.explain().Markdown() }

func (b Branch) explain() *prose.Doc {
	const shown = 32
	var doc prose.Doc
	entering := fmt.Sprintf("%d of %s %s",
		b.Entering, prose.Count(len(b.Warps), "warp"), prose.Agree(b.Entering, "enters", "enter"))
	split := fmt.Sprintf("%d %s split", b.Split, prose.Agree(b.Split, "is", "are"))
	doc.Lead("%s, and %s. Those that enter use %s of their lanes.", entering, split, prose.Percent(b.LaneUse))

	rows := [][]string{{"Block", "Warp", "Lanes", "Working", ""}}
	for _, w := range b.Warps[:min(len(b.Warps), shown)] {
		rows = append(rows, b.warpRow(w))
	}
	doc.Table(rows)

	notes := []string{
		"A lane is # if its thread enters, . if it does not, and _ if it has no thread.",
		describeBlockWarps(b.Launch.Block.Count()),
	}
	if len(b.Warps) > shown {
		notes = append(notes, fmt.Sprintf("The first %d warps are shown; the field Warps has them all.", shown))
	}
	if b.Split > 0 {
		notes = append(notes,
			"A split warp runs both sides of the branch in turn, with the other side's lanes switched off.")
	}
	doc.Lines(notes...)
	return &doc
}

func (b Branch) warpRow(w Warp) []string {
	state := ""
	switch {
	case w.IsSplit():
		state = "split"
	case w.Mask == 0:
		state = "skips"
	}
	block := w.Block.formatPosition(b.Launch.Grid.rank())
	working := fmt.Sprintf("%d of 32", w.Active())
	return prose.Row(block, w.Index, "`"+w.String()+"`", working, state)
}
