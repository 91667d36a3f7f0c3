package charts

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
)

// drawTable draws the elements as a table, each with the thread that took it.
// Of a large table it keeps the parts around the faults.
func (c *claims) drawTable(spec *figure.Figure, faults []int) {
	const mostRows = 16
	elements := len(c.takers)
	shape := tableShapeOf(c.data)
	var faultColumns, faultRows []int
	for _, element := range faults {
		faultColumns = append(faultColumns, element%shape.width)
		faultRows = append(faultRows, element/shape.width)
	}
	height := (elements + shape.width - 1) / shape.width
	columns := pick(shape.width, shape.mostColumns, faultColumns...)
	rows := pick(height, mostRows, faultRows...)

	grid := newGrid(columns, rows, shape.rowLabel, func(column, row int) figure.Cell {
		element := row*shape.width + column
		if element >= elements {
			return figure.Cell{}
		}
		return c.elementCell(spec, element)
	})
	grid.Square = !isFlat(c.data)
	if len(c.strays) > 0 {
		grid.Rows = append(grid.Rows, "outside")
		grid.Cells = append(grid.Cells, c.strayCells(len(columns))...)
	}
	spec.Grids = []figure.Grid{grid}
	spec.Legend = keysIn(grid.Cells, append(blockKeys(c.launch.Grid), mappingKeys...))
	spec.Note = "Each cell is an element, and it shows the threadIdx of the thread that takes it. " +
		"Heavy lines part the blocks."
	if isSummary(columns, rows) {
		spec.Note += " This is a summary: … stands for elements left out."
	}
}

// tableShape is how elements are set in rows.
type tableShape struct {
	width       int // elements in a row
	mostColumns int // how many of them may be drawn
	rowLabel    func(row int) string
}

// tableShapeOf keeps the rows of 2D and 3D data, and folds 1D data into rows of a warp or half of one.
func tableShapeOf(data gpumodel.Dim3) tableShape {
	const (
		mostColumns = 20
		shortData   = 128
	)
	if isFlat(data) {
		width := gpumodel.WarpSize
		if data.X <= shortData {
			width = min(data.X, gpumodel.WarpSize/2)
		}
		return tableShape{width, width, func(row int) string { return strconv.Itoa(row*width) + " +" }}
	}
	return tableShape{data.X, mostColumns, func(row int) string {
		if data.Z > 1 {
			return fmt.Sprintf("z = %d, y = %d", row/data.Y, row%data.Y)
		}
		return "y = " + strconv.Itoa(row)
	}}
}

// strayCells returns a row of so many cells, showing the first threads that went outside the data.
func (c *claims) strayCells(columns int) []figure.Cell {
	cells := make([]figure.Cell, columns)
	for i, stray := range c.strays[:min(len(c.strays), columns)] {
		cell := c.threadCell(stray.thread)
		cell.Tone = figure.Stray
		cell.Group = 0
		cell.Tip += fmt.Sprintf(": index %d is outside the data", stray.element)
		cells[i] = cell
	}
	return cells
}
