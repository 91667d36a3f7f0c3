package gpumodel

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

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
	lanes := []byte(strings.Repeat("_", WarpSize))
	for lane := range min(w.Threads, WarpSize) {
		lanes[lane] = ".#"[w.Mask>>lane&1]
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
	b := Branch{Launch: l}
	const maxWarps = MaxListedThreads / WarpSize
	if l.Threads() <= MaxListedThreads && times(l.Grid.Count(), ceilDiv(l.Block.Count(), WarpSize)) > maxWarps {
		return Branch{}, fmt.Errorf("%s has over %d warps, the most that can be listed; try fewer blocks", l.CUDA(), maxWarps)
	}
	err := l.EachThread(func(t Thread) {
		inBlock := l.Block.flatten(t.ThreadIdx)
		if inBlock%WarpSize == 0 {
			b.Warps = append(b.Warps, Warp{Block: t.BlockIdx, Index: inBlock / WarpSize})
		}
		warp := &b.Warps[len(b.Warps)-1]
		if enters == nil || enters(t) {
			warp.Mask |= 1 << warp.Threads
		}
		warp.Threads++
	})
	if err != nil {
		return Branch{}, err
	}
	for _, warp := range b.Warps {
		b.Threads += warp.Active()
		b.Entering += min(warp.Active(), 1)
		if warp.IsSplit() {
			b.Split++
		}
	}
	b.LaneUse = float64(b.Threads) / float64(max(b.Entering, 1)*WarpSize)
	return b, nil
}

func describeBlockWarps(threads int) string {
	text := fmt.Sprintf("A block of %s is %s of 32 lanes.", prose.Count(threads, "thread"), prose.Count(ceilDiv(threads, WarpSize), "warp"))
	if used := threads % WarpSize; used > 0 {
		text += fmt.Sprintf(" %s has %s, yet takes a whole warp's slot and registers.",
			prose.Agree(ceilDiv(threads, WarpSize), "It", "The last"), prose.Count(WarpSize-used, "idle lane"))
	}
	return text
}

func (b Branch) String() string { return b.explain().String() }

// Markdown draws the warps for a notebook.
func (b Branch) Markdown() string { return b.explain().Markdown() }

func (b Branch) explain() *prose.Doc {
	const shown = 32
	var doc prose.Doc
	doc.Lead("%d of %s %s, and %d %s split. Those that enter use %s of their lanes.", b.Entering, prose.Count(len(b.Warps), "warp"),
		prose.Agree(b.Entering, "enters", "enter"), b.Split, prose.Agree(b.Split, "is", "are"), prose.Percent(b.LaneUse))
	rows := [][]string{{"Block", "Warp", "Lanes", "Working", ""}}
	for _, w := range b.Warps[:min(len(b.Warps), shown)] {
		state := ""
		if w.IsSplit() {
			state = "split"
		} else if w.Mask == 0 {
			state = "skips"
		}
		rows = append(rows, prose.Row(w.Block.position(b.Launch.Grid.rank()), w.Index, "`"+w.String()+"`", fmt.Sprintf("%d of 32", w.Active()), state))
	}
	doc.Table(rows)
	notes := []string{"A lane is # if its thread enters, . if it does not, and _ if it has no thread.", describeBlockWarps(b.Launch.Block.Count())}
	if len(b.Warps) > shown {
		notes = append(notes, fmt.Sprintf("The first %d warps are shown; the field Warps has them all.", shown))
	}
	if b.Split > 0 {
		notes = append(notes, "A split warp runs both sides of the branch in turn, with the other side's lanes switched off.")
	}
	doc.Lines(notes...)
	return &doc
}
