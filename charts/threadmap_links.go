package charts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
)

// drawLinks draws threads above elements, with a line for each claim.
func (c *claims) drawLinks(spec *figure.Figure) {
	elements := c.elementRow(spec)
	links := figure.Links{
		Top:    figure.Row{Label: "threadIdx"},
		Bottom: figure.Row{Label: "element", Cells: elements.cells},
	}
	for thread, taken := range c.byThread {
		cell := c.threadCell(thread)
		cell.Above = "" // the blocks are named above the row
		if startsBlock := cell.Group > len(links.Top.Groups); startsBlock {
			blockIdx, _ := c.indices(thread)
			links.Top.Groups = append(links.Top.Groups, "block "+blockIdx)
		}
		var columns []int
		for _, element := range taken {
			columns = appendNew(columns, elements.columnOf[element])
		}
		for _, column := range columns {
			links.Edges = append(links.Edges, figure.Edge{From: thread, To: column, Tone: cell.Tone})
		}
		if len(taken) == 0 {
			cell.Tone = figure.Idle
		}
		links.Top.Cells = append(links.Top.Cells, cell)
	}
	spec.Links = []figure.Links{links}
	spec.Legend = keysIn(slices.Concat(links.Top.Cells, links.Bottom.Cells), mappingKeys)
}

// elementRow is the lower row of a thread map.
type elementRow struct {
	cells    []figure.Cell
	columnOf map[int]int // the cell for each index; far strays share one
}

// elementRow draws the elements, between the indices that were taken below and above the data.
func (c *claims) elementRow(spec *figure.Figure) elementRow {
	const usualRoom = 6 // for the strays on each side
	threadsOver := len(c.byThread) - len(c.takers)
	room := max(usualRoom, threadsOver) // a launch that merely lacks a guard shows all of them

	taken := sortedSet(slices.Concat(c.byThread...))
	firstInside, _ := slices.BinarySearch(taken, 0)
	firstAbove, _ := slices.BinarySearch(taken, len(c.takers))

	row := elementRow{columnOf: map[int]int{}}
	row.addStrays(taken[:firstInside], room)
	for element := range c.takers {
		cell := c.elementCell(spec, element)
		row.add(figure.Cell{Text: strconv.Itoa(element), Tone: cell.Tone, Tip: cell.Tip}, element)
	}
	row.addStrays(taken[firstAbove:], room)
	return row
}

// add appends one cell that stands for the given indices.
func (r *elementRow) add(cell figure.Cell, indices ...int) {
	for _, index := range indices {
		r.columnOf[index] = len(r.cells)
	}
	r.cells = append(r.cells, cell)
}

// addStrays adds indices outside the data. If there are more than there is room for,
// those between the first few and the last share an ellipsis.
func (r *elementRow) addStrays(indices []int, room int) {
	const longestNumber = 6
	if len(indices) > room {
		first, last := room-2, len(indices)-1
		r.addStrays(indices[:first], room)
		r.add(figure.Cell{Text: ellipsis, Tone: figure.Stray}, indices[first:last]...)
		indices = indices[last:]
	}
	for _, index := range indices {
		cell := figure.Cell{
			Text: figure.Count(index),
			Tone: figure.Stray,
			Tip:  fmt.Sprintf("index %d is outside the data", index),
		}
		if len(cell.Text) > longestNumber {
			cell.Text = ellipsis
		}
		r.add(cell, index)
	}
}
