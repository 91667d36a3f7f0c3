package charts

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

var laneKeys = []figure.Key{
	{Label: "thread at work", Tone: figure.Solid},
	{Label: "thread that skips the branch", Tone: figure.Quiet},
	{Label: "idle lane: no thread", Tone: figure.Idle},
}

// Warps shows the warps of a launch lane by lane, with idle lanes and the warps
// that a condition splits. With a nil condition every thread works.
func Warps(l gpumodel.Launch, enters func(t gpumodel.Thread) bool) *Figure {
	const mostRows = 16
	asked, condition := l, enters
	onlyFirstBlock := l.Threads() > maxMapped && l.Grid.Count() > 1
	if onlyFirstBlock {
		asked.Grid = gpumodel.Dim(1)
		condition = seeingGrid(l.Grid, enters)
	}
	branch, err := asked.Branch(condition)
	if err != nil {
		return failed(err)
	}
	warps := count(len(branch.Warps), "warp")
	verdict := fmt.Sprintf("%s, %s of lanes at work", warps, prose.Percent(branch.LaneUse))
	if enters != nil {
		verdict = fmt.Sprintf("%s of %s %s, %s split", figure.Count(branch.Entering), warps,
			prose.Agree(branch.Entering, "enters", "enter"), figure.Count(branch.Split))
	}

	firstSplit := slices.IndexFunc(branch.Warps, gpumodel.Warp.IsSplit)
	firstShort := slices.IndexFunc(branch.Warps, func(w gpumodel.Warp) bool { return w.Threads < gpumodel.WarpSize })
	rows := pick(len(branch.Warps), mostRows, firstSplit, firstShort)
	table := warpTable{launch: l, warps: branch.Warps, namesBlocks: asked.Grid.Count() > 1}
	grid := newGrid(upTo(gpumodel.WarpSize), rows, table.rowLabel, table.cell)
	grid.XLabel = "lane"
	grid.RowNotes = labelsOf(rows, table.rowNote)

	spec := figure.Figure{
		Title:    "Warps and lanes",
		Subtitle: l.CUDA() + ": " + verdict,
		Alt:      fmt.Sprintf("In all, %s at work.", count(branch.Threads, "lane")),
		Grids:    []figure.Grid{grid},
		Legend:   keysIn(grid.Cells, laneKeys),
		Data:     table.data(rows),
	}
	if onlyFirstBlock {
		spec.Note = "This is a summary: only block 0 of " + figure.Count(l.Grid.Count()) + " is counted and drawn."
	} else if isSummary(rows) {
		spec.Note = summaryNote
	}
	return newPanel(spec, l.CUDA(), verdict)
}

// seeingGrid returns the condition as it is in a launch of the given grid, however few blocks are asked.
func seeingGrid(grid gpumodel.Dim3, enters func(gpumodel.Thread) bool) func(gpumodel.Thread) bool {
	if enters == nil {
		return nil
	}
	return func(t gpumodel.Thread) bool {
		t.GridDim = grid
		return enters(t)
	}
}

// warpTable has a row for each warp, and a column for each lane.
type warpTable struct {
	launch      gpumodel.Launch
	warps       []gpumodel.Warp
	namesBlocks bool // the warps are of more than one block
}

func (t warpTable) rowLabel(row int) string {
	w := t.warps[row]
	if t.namesBlocks {
		return fmt.Sprintf("block %s, warp %d", position(w.Block, t.launch.Grid), w.Index)
	}
	return fmt.Sprint("warp ", w.Index)
}

func (t warpTable) rowNote(row int) string {
	w := t.warps[row]
	if w.IsSplit() {
		return fmt.Sprintf("%d of 32: split", w.Active())
	}
	return fmt.Sprintf("%d of 32", w.Active())
}

func (t warpTable) cell(lane, row int) figure.Cell {
	const longestNumber = 4
	w := t.warps[row]
	name := fmt.Sprintf("%s, lane %d", t.rowLabel(row), lane)
	if lane >= w.Threads {
		return figure.Cell{Tone: figure.Idle, Tip: name + ": no thread"}
	}
	block := t.launch.Block
	threadIdx := position(unflatten(w.Index*gpumodel.WarpSize+lane, block), block)
	cell := figure.Cell{Tone: figure.Quiet, Tip: name + ": thread " + threadIdx}
	if works := w.Mask>>lane&1 == 1; works {
		cell.Tone = figure.Solid
	}
	if isFlat(block) && len(threadIdx) <= longestNumber {
		cell.Text = threadIdx
	}
	return cell
}

func (t warpTable) data(rows []int) [][]string {
	data := [][]string{{"block", "warp", "threads", "working", "split", "lanes"}}
	for _, row := range rows {
		if row == leftOut {
			continue
		}
		w := t.warps[row]
		data = append(data, prose.Row(position(w.Block, t.launch.Grid), w.Index, w.Threads, w.Active(), w.IsSplit(), w))
	}
	return data
}
