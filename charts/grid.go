package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

const summaryNote = "This is a summary: … stands for what is left out."

// Grid shows a launch's blocks and threads over data of the given size, with
// the threads past its end. A large launch is summarised.
func Grid(l gpumodel.Launch, data gpumodel.Dim3) *Figure {
	guard, err := l.Over(data).Guard()
	if err != nil {
		return failed(err)
	}
	verdict := count(guard.ThreadsPastEnd, "thread") + " past the end"
	if guard.ThreadsPastEnd == 0 {
		verdict = "no thread past the end"
	}
	if guard.Uncovered > 0 {
		verdict += ", " + count(guard.Uncovered, "element") + " without a thread"
	}
	spec := figure.Figure{
		Title:    "Blocks and threads over the data",
		Subtitle: over(l, data) + ": " + verdict,
		Alt:      fmt.Sprintf("There are %s in %s.", count(l.Threads(), "thread"), count(l.Grid.Count(), "block")),
	}
	// Blocks that the data would need count too, to show a grid that is too small.
	cover := gpumodel.Cover(data, l.Block).Grid
	o := overlay{l, data, gpumodel.Dim(max(l.Grid.X, cover.X), max(l.Grid.Y, cover.Y))}
	var grid figure.Grid
	switch {
	case l.Grid.Y == 1 && l.Block.Y == 1 && data.Y == 1:
		grid = o.rowOfBlocks(&spec)
	case o.blocks.X <= 36/l.Block.X && o.blocks.Y <= 18/l.Block.Y:
		grid = o.threads(&spec)
	default:
		grid = o.wholeBlocks(&spec)
	}
	if max(l.Grid.Z, l.Block.Z, data.Z) > 1 {
		spec.Note = sentences(spec.Note, "Only the layer z = 0 is drawn")
	}
	spec.Grids = []figure.Grid{grid}
	spec.Legend = append(spec.Legend, keysIn(grid.Cells,
		figure.Key{Label: "partly past the end", Tone: figure.Waste}, figure.Key{Label: "past the end", Tone: figure.Idle},
		figure.Key{Label: "data without a thread", Tone: figure.Gap})...)
	return newPanel(spec, l.CUDA(), verdict)
}

// overlay is a launch over data, and the blocks that span them both.
type overlay struct {
	gpumodel.Launch
	data, blocks gpumodel.Dim3
}

var threadHeader = []string{"x", "y", "block_x", "block_y", "thread_x", "thread_y", "state"}

// threadAt draws the thread or the element at a place, and adds its row of data.
func (o overlay) threadAt(spec *figure.Figure, x, y int) figure.Cell {
	block, thread := gpumodel.Idx(x/o.Block.X, y/o.Block.Y), gpumodel.Idx(x%o.Block.X, y%o.Block.Y)
	inData, launched := x < o.data.X && y < o.data.Y, block.X < o.Grid.X && block.Y < o.Grid.Y
	if !launched && !inData {
		return figure.Cell{}
	}
	place := position(gpumodel.Idx(x, y), o.data)
	if !launched {
		spec.Data = append(spec.Data, prose.Row(x, y, "", "", "", "", "no thread"))
		return figure.Cell{Tone: figure.Gap, Tip: "element " + place + " has no thread"}
	}
	cell := figure.Cell{Text: position(thread, o.Block), Above: blockTag(block, o.Grid),
		Tone: blockTone(block, o.Grid), Group: 1 + block.X%1000 + block.Y%1000*1000}
	state := "inside"
	cell.Tip = fmt.Sprintf("thread %s of block %s takes element %s", cell.Text, position(block, o.Grid), place)
	if !inData {
		state, cell.Tone = "past the end", figure.Idle
		cell.Tip = fmt.Sprintf("thread %s of block %s is past the end", cell.Text, position(block, o.Grid))
	}
	spec.Data = append(spec.Data, prose.Row(x, y, block.X, block.Y, thread.X, thread.Y, state))
	return cell
}

// rowOfBlocks draws a 1D launch with a row for each block.
func (o overlay) rowOfBlocks(spec *figure.Figure) figure.Grid {
	digits := len(strconv.Itoa(max(o.Grid.X*o.Block.X, o.data.X) - 1))
	last, size := o.data.X-1, o.Block.X
	mostColumns := min(20, 64/digits)
	if size <= 32 && digits <= 3 {
		mostColumns = 32
	}
	columns, rows := pick(size, mostColumns, last%size), pick(o.blocks.X, 10, last/size, o.Grid.X-1)
	spec.Data = [][]string{threadHeader}
	rowLabel := func(block int) string {
		if block >= o.Grid.X {
			return "no block"
		}
		return "block " + strconv.Itoa(block)
	}
	grid := newGrid(columns, rows, rowLabel, func(thread, block int) figure.Cell {
		cell := o.threadAt(spec, block*size+thread, 0)
		if cell.Tone != "" {
			cell.Text, cell.Above = strconv.Itoa(block*size+thread), ""
		}
		return cell
	})
	for i := range grid.Cells { // an ellipsis does not part a block
		if i%len(columns) > 0 && columns[i%len(columns)] == leftOut {
			grid.Cells[i].Group = grid.Cells[i-1].Group
		}
	}
	grid.XLabel = "threadIdx.x"
	spec.Note = "Each cell is a thread, and its number is its global index."
	if isSummary(columns, rows) {
		spec.Note += " " + summaryNote
	}
	return grid
}

// threads draws a small 2D launch thread by thread.
func (o overlay) threads(spec *figure.Figure) figure.Grid {
	width, height := o.blocks.X*o.Block.X, o.blocks.Y*o.Block.Y
	spec.Data = [][]string{threadHeader}
	grid := newGrid(pick(width, width), pick(height, height), func(y int) string { return "y = " + strconv.Itoa(y) },
		func(x, y int) figure.Cell { return o.threadAt(spec, x, y) })
	grid.Square = true
	spec.Legend = keysIn(grid.Cells, blockKeys(o.Grid)...)
	spec.Note = "Each cell is a thread, numbered by its threadIdx (x,y). Heavy lines part the blocks."
	return grid
}

// wholeBlocks draws a large 2D launch with a cell for each block.
func (o overlay) wholeBlocks(spec *figure.Figure) figure.Grid {
	columns := pick(o.blocks.X, 10, (o.data.X-1)/o.Block.X, o.Grid.X-1)
	rows := pick(o.blocks.Y, 8, (o.data.Y-1)/o.Block.Y, o.Grid.Y-1)
	spec.Data = [][]string{{"block_x", "block_y", "launched", "inside_x", "inside_y"}}
	grid := newGrid(columns, rows, func(y int) string { return "blockIdx.y = " + strconv.Itoa(y) }, func(x, y int) figure.Cell {
		across, down := min(max(o.data.X-x*o.Block.X, 0), o.Block.X), min(max(o.data.Y-y*o.Block.Y, 0), o.Block.Y)
		launched := x < o.Grid.X && y < o.Grid.Y
		spec.Data = append(spec.Data, prose.Row(x, y, launched, across, down))
		cell := figure.Cell{Text: fmt.Sprintf("%d × %d", across, down), Tone: figure.Blue,
			Tip: fmt.Sprintf("block %d,%d: %d of %d threads are inside the data", x, y, across*down, o.Block.X*o.Block.Y)}
		switch {
		case !launched && across*down == 0:
			return figure.Cell{}
		case !launched:
			cell.Tone, cell.Tip = figure.Gap, "the grid does not reach these elements"
		case across*down == 0:
			cell.Text, cell.Tone = "", figure.Idle
		case across < o.Block.X || down < o.Block.Y:
			cell.Tone = figure.Waste
		}
		return cell
	})
	grid.XLabel = "blockIdx.x"
	spec.Legend = keysIn(grid.Cells, figure.Key{Label: "wholly inside", Tone: figure.Blue})
	spec.Note = "This is a summary: each cell is a block, with how many of its threads lie over the data."
	if isSummary(columns, rows) {
		spec.Note += " Blocks like their neighbours are left out (…)."
	}
	return grid
}
