package charts

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// Warps shows the warps of a launch lane by lane, with idle lanes and the warps
// that a condition splits. With a nil condition every thread works.
func Warps(l gpumodel.Launch, enters func(t gpumodel.Thread) bool) *Figure {
	asked, condition, note := l, enters, ""
	if l.Threads() > maxMapped && l.Grid.Count() > 1 {
		asked.Grid, note = gpumodel.Dim(1), "This is a summary: only block 0 of "+figure.Count(l.Grid.Count())+" is counted and drawn."
		if enters != nil {
			condition = func(t gpumodel.Thread) bool {
				t.GridDim = l.Grid
				return enters(t)
			}
		}
	}
	branch, err := asked.Branch(condition)
	if err != nil {
		return failed(err)
	}
	verdict := fmt.Sprintf("%s, %s of lanes at work", count(len(branch.Warps), "warp"), prose.Percent(branch.LaneUse))
	if enters != nil {
		verdict = fmt.Sprintf("%s of %s %s, %s split", figure.Count(branch.Entering), count(len(branch.Warps), "warp"),
			prose.Agree(branch.Entering, "enters", "enter"), figure.Count(branch.Split))
	}
	spec := figure.Figure{Title: "Warps and lanes", Subtitle: l.CUDA() + ": " + verdict, Note: note,
		Alt:  fmt.Sprintf("In all, %s at work.", count(branch.Threads, "lane")),
		Data: [][]string{{"block", "warp", "threads", "working", "split", "lanes"}}}

	rows := pick(len(branch.Warps), 16, slices.IndexFunc(branch.Warps, gpumodel.Warp.IsSplit),
		slices.IndexFunc(branch.Warps, func(w gpumodel.Warp) bool { return w.Threads < gpumodel.WarpSize }))
	name := func(row int) string {
		w := branch.Warps[row]
		if asked.Grid.Count() == 1 {
			return fmt.Sprint("warp ", w.Index)
		}
		return fmt.Sprintf("block %s, warp %d", position(w.Block, l.Grid), w.Index)
	}
	grid := newGrid(pick(gpumodel.WarpSize, gpumodel.WarpSize), rows, name, func(lane, row int) figure.Cell {
		w := branch.Warps[row]
		cell := figure.Cell{Tone: figure.Idle, Tip: fmt.Sprintf("%s, lane %d: ", name(row), lane)}
		if lane >= w.Threads {
			cell.Tip += "no thread"
			return cell
		}
		thread := position(unflatten(w.Index*gpumodel.WarpSize+lane, l.Block), l.Block)
		if cell.Tone, cell.Tip = figure.Quiet, cell.Tip+"thread "+thread; w.Mask>>lane&1 == 1 {
			cell.Tone = figure.Solid
		}
		if len(thread) <= 4 && l.Block.X == l.Block.Count() {
			cell.Text = thread
		}
		return cell
	})
	grid.XLabel = "lane"
	grid.RowNotes = names(rows, func(row int) string {
		w := branch.Warps[row]
		spec.Data = append(spec.Data, prose.Row(position(w.Block, l.Grid), w.Index, w.Threads, w.Active(), w.IsSplit(), w))
		if w.IsSplit() {
			return fmt.Sprintf("%d of 32: split", w.Active())
		}
		return fmt.Sprintf("%d of 32", w.Active())
	})
	if isSummary(rows) && note == "" {
		spec.Note = summaryNote
	}
	spec.Grids = []figure.Grid{grid}
	spec.Legend = keysIn(grid.Cells, figure.Key{Label: "thread at work", Tone: figure.Solid},
		figure.Key{Label: "thread that skips the branch", Tone: figure.Quiet}, figure.Key{Label: "idle lane: no thread", Tone: figure.Idle})
	return newPanel(spec, l.CUDA(), verdict)
}
