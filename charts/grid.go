// A launch over its data is drawn in one of three ways. A 1D launch has a row for each
// block, and a small 2D launch has a cell for each thread. A large 2D launch has a cell for
// each block, which says how much of that block lies over the data.

package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

var overlayKeys = []figure.Key{
	{Label: "partly past the end", Tone: figure.Waste},
	{Label: "past the end", Tone: figure.Idle},
	{Label: "data without a thread", Tone: figure.Gap},
}

// Grid shows a launch's blocks and threads over data of the given size, with
// the threads past its end. A large launch is summarised.
func Grid(l gpumodel.Launch, data gpumodel.Dim3) *Figure {
	const (
		mostThreadsAcross = 36
		mostThreadsDown   = 18
	)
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
		Subtitle: launchOver(l, data) + ": " + verdict,
		Alt:      fmt.Sprintf("There are %s in %s.", count(l.Threads(), "thread"), count(l.Grid.Count(), "block")),
	}
	needed := gpumodel.Cover(data, l.Block).Grid
	o := overlay{
		Launch: l,
		data:   data,
		blocks: gpumodel.Dim(max(l.Grid.X, needed.X), max(l.Grid.Y, needed.Y)),
	}
	var grid figure.Grid
	switch {
	case l.Grid.Y == 1 && l.Block.Y == 1 && data.Y == 1:
		grid = o.rowPerBlock(&spec)
	case o.blocks.X <= mostThreadsAcross/l.Block.X && o.blocks.Y <= mostThreadsDown/l.Block.Y:
		grid = o.cellPerThread(&spec)
	default:
		grid = o.cellPerBlock(&spec)
	}
	if max(l.Grid.Z, l.Block.Z, data.Z) > 1 {
		spec.Note = sentences(spec.Note, "Only the layer z = 0 is drawn")
	}
	spec.Grids = []figure.Grid{grid}
	spec.Legend = append(spec.Legend, keysIn(grid.Cells, overlayKeys)...)
	return newPanel(spec, l.CUDA(), verdict)
}

// overlay is a launch over data. Each way of drawing it also sets a spec's data, note and keys.
type overlay struct {
	gpumodel.Launch
	data gpumodel.Dim3
	// blocks spans both the launch and the data, so that a grid that is too small shows as such.
	blocks gpumodel.Dim3
}

var threadHeader = []string{"x", "y", "block_x", "block_y", "thread_x", "thread_y", "state"}

// threadCell draws the thread or the element at a place, and adds its row of data.
func (o overlay) threadCell(spec *figure.Figure, x, y int) figure.Cell {
	block := gpumodel.Idx(x/o.Block.X, y/o.Block.Y)
	thread := gpumodel.Idx(x%o.Block.X, y%o.Block.Y)
	element := position(gpumodel.Idx(x, y), o.data)
	inData := x < o.data.X && y < o.data.Y
	launched := block.X < o.Grid.X && block.Y < o.Grid.Y
	if !launched && !inData {
		return figure.Cell{}
	}
	if !launched {
		spec.Data = append(spec.Data, prose.Row(x, y, "", "", "", "", "no thread"))
		return figure.Cell{Tone: figure.Gap, Tip: "element " + element + " has no thread"}
	}

	who := fmt.Sprintf("thread %s of block %s", position(thread, o.Block), position(block, o.Grid))
	cell := figure.Cell{
		Text:  position(thread, o.Block),
		Above: blockTag(block, o.Grid),
		Tone:  blockTone(block, o.Grid),
		Group: 1 + block.X%1000 + block.Y%1000*1000, // it need only differ from its neighbours'
		Tip:   who + " takes element " + element,
	}
	state := "inside"
	if !inData {
		state = "past the end"
		cell.Tone = figure.Idle
		cell.Tip = who + " is past the end"
	}
	spec.Data = append(spec.Data, prose.Row(x, y, block.X, block.Y, thread.X, thread.Y, state))
	return cell
}

// rowPerBlock draws a 1D launch, keeping the threads around the end of the data.
func (o overlay) rowPerBlock(spec *figure.Figure) figure.Grid {
	const mostRows = 10
	blockSize := o.Block.X
	digits := len(strconv.Itoa(max(o.Grid.X*blockSize, o.data.X) - 1))
	mostColumns := min(20, 64/digits)
	if blockSize <= gpumodel.WarpSize && digits <= 3 {
		mostColumns = gpumodel.WarpSize
	}
	lastElement := o.data.X - 1
	columns := pick(blockSize, mostColumns, lastElement%blockSize)
	rows := pick(o.blocks.X, mostRows, lastElement/blockSize, o.Grid.X-1)

	spec.Data = [][]string{threadHeader}
	rowLabel := func(block int) string {
		if block >= o.Grid.X {
			return "no block"
		}
		return "block " + strconv.Itoa(block)
	}
	grid := newGrid(columns, rows, rowLabel, func(thread, block int) figure.Cell {
		index := block*blockSize + thread
		cell := o.threadCell(spec, index, 0)
		if cell.Tone != "" {
			cell.Text = strconv.Itoa(index)
			cell.Above = ""
		}
		return cell
	})
	for i := range grid.Cells {
		// An ellipsis joins the group on its left, so that it does not part a block.
		if column := i % len(columns); column > 0 && columns[column] == leftOut {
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

// cellPerThread draws a small 2D launch whole.
func (o overlay) cellPerThread(spec *figure.Figure) figure.Grid {
	spec.Data = [][]string{threadHeader}
	grid := newGrid(upTo(o.blocks.X*o.Block.X), upTo(o.blocks.Y*o.Block.Y),
		func(y int) string { return "y = " + strconv.Itoa(y) },
		func(x, y int) figure.Cell { return o.threadCell(spec, x, y) })
	grid.Square = true
	spec.Legend = keysIn(grid.Cells, blockKeys(o.Grid))
	spec.Note = "Each cell is a thread, numbered by its threadIdx (x,y). Heavy lines part the blocks."
	return grid
}

// cellPerBlock draws a large 2D launch, keeping the blocks at the edges of the data and of the grid.
func (o overlay) cellPerBlock(spec *figure.Figure) figure.Grid {
	const (
		mostColumns = 10
		mostRows    = 8
	)
	columns := pick(o.blocks.X, mostColumns, (o.data.X-1)/o.Block.X, o.Grid.X-1)
	rows := pick(o.blocks.Y, mostRows, (o.data.Y-1)/o.Block.Y, o.Grid.Y-1)
	spec.Data = [][]string{{"block_x", "block_y", "launched", "inside_x", "inside_y"}}
	grid := newGrid(columns, rows,
		func(y int) string { return "blockIdx.y = " + strconv.Itoa(y) },
		func(x, y int) figure.Cell { return o.blockCell(spec, x, y) })
	grid.XLabel = "blockIdx.x"
	spec.Legend = keysIn(grid.Cells, []figure.Key{{Label: "wholly inside", Tone: figure.Blue}})
	spec.Note = "This is a summary: each cell is a block, with how many of its threads lie over the data."
	if isSummary(columns, rows) {
		spec.Note += " Blocks like their neighbours are left out (…)."
	}
	return grid
}

// blockCell draws how much of a block is inside the data, and adds its row of data.
func (o overlay) blockCell(spec *figure.Figure, x, y int) figure.Cell {
	insideX := min(max(o.data.X-x*o.Block.X, 0), o.Block.X)
	insideY := min(max(o.data.Y-y*o.Block.Y, 0), o.Block.Y)
	inside := insideX * insideY
	threads := o.Block.X * o.Block.Y
	launched := x < o.Grid.X && y < o.Grid.Y
	spec.Data = append(spec.Data, prose.Row(x, y, launched, insideX, insideY))

	cell := figure.Cell{
		Text: fmt.Sprintf("%d × %d", insideX, insideY),
		Tone: figure.Blue,
		Tip:  fmt.Sprintf("block %d,%d: %d of %d threads are inside the data", x, y, inside, threads),
	}
	switch {
	case !launched && inside == 0:
		return figure.Cell{}
	case !launched:
		cell.Tone = figure.Gap
		cell.Tip = "the grid does not reach these elements"
	case inside == 0:
		cell.Text = ""
		cell.Tone = figure.Idle
	case inside < threads:
		cell.Tone = figure.Waste
	}
	return cell
}
