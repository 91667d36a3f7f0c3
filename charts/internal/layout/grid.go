// A grid's cells are made as large as they can be, and its words are placed around them:
//
//	           Title
//	           XLabel
//	           Columns
//	    Rows   [ cells ]   RowNotes
//	           Caption

package layout

import (
	"math"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// margins is the room to the left and right of a grid's cells, for the labels of its rows.
type margins struct{ left, right float64 }

// grids draws one or more grids as panels.
func (p *pen) grids(grids []figure.Grid, area scene.Rect) {
	sides := p.gridMargins(grids)
	columns := p.bestColumns(grids, area, sides)
	for i, g := range grids {
		if columns == 1 && g.Title != "" && g.Caption != "" { // stacked panels are short of height
			g.Title += ": " + g.Caption
			g.Caption = ""
		}
		p.grid(g, p.panel(area, i, len(grids), columns), sides)
	}
}

// gridMargins returns margins that suit all the grids, so that stacked panels line up.
func (p *pen) gridMargins(grids []figure.Grid) margins {
	sides := margins{right: p.em(0.3)}
	for _, g := range grids {
		sides.left = max(sides.left, p.small().Width(g.Rows...)+p.em(0.5))
		if len(g.RowNotes) > 0 {
			sides.right = max(sides.right, p.small().Width(g.RowNotes...)+p.em(0.6))
		}
	}
	return sides
}

// bestColumns returns the number of columns of panels that gives the largest cells.
func (p *pen) bestColumns(grids []figure.Grid, area scene.Rect, sides margins) int {
	best := 1
	largest := math.Inf(-1)
	for columns := 1; columns <= len(grids); columns++ {
		cellSize := math.Inf(1)
		for i, g := range grids {
			r := p.gridBody(g, p.panel(area, i, len(grids), columns), sides)
			cellSize = min(cellSize, r.W/float64(len(g.Columns)), 1.3*r.H/float64(len(g.Rows)))
		}
		if cellSize > largest {
			best = columns
			largest = cellSize
		}
	}
	return best
}

// gridBody returns where the cells of g go, amid its labels.
func (p *pen) gridBody(g figure.Grid, area scene.Rect, sides margins) scene.Rect {
	top := p.em(1.2)
	if g.Title != "" {
		top += p.em(1.4)
	}
	if g.XLabel != "" {
		top += p.em(1.2)
	}
	bottom := 1.0
	if g.Caption != "" {
		bottom = p.em(1.5)
	}
	room := area.Trim(sides.left, top, sides.right, bottom)

	columns, rows := float64(len(g.Columns)), float64(len(g.Rows))
	width := min(room.W/columns, p.widestCell(g.Cells))
	height := min(room.H/rows, max(width*1.35, p.em(2.4)), p.em(4))
	if g.Square {
		width = min(width, height*1.25)
		height = min(height, width)
	}
	return scene.Rect{
		X: room.X + (room.W-width*columns)/2,
		Y: room.Y + (room.H-height*rows)/2,
		W: width * columns,
		H: height * rows,
	}
}

// widestCell returns the width beyond which cells gain nothing.
func (p *pen) widestCell(cells []figure.Cell) float64 {
	const shortText = 8 // bytes, which the usual width holds
	widest := p.em(5.5)
	for _, cell := range cells {
		if len(cell.Text) > shortText {
			widest = max(widest, p.font.Width(cell.Text)*1.25)
		}
	}
	return widest
}

// gridFrame is the rectangle that a grid's cells fill.
type gridFrame struct {
	scene.Rect
	cellWidth, cellHeight float64
}

func (f gridFrame) cell(column, row int) scene.Rect {
	return scene.Rect{
		X: f.X + f.cellWidth*float64(column),
		Y: f.Y + f.cellHeight*float64(row),
		W: f.cellWidth,
		H: f.cellHeight,
	}
}

func (p *pen) grid(g figure.Grid, area scene.Rect, sides margins) {
	r := p.gridBody(g, area, sides)
	if !p.requireRoom(r, 0.5, 0.5) {
		return
	}
	columns := len(g.Columns)
	frame := gridFrame{
		Rect:       r,
		cellWidth:  r.W / float64(columns),
		cellHeight: r.H / float64(len(g.Rows)),
	}
	p.gridCaptions(g, r, area)
	p.columnLabels(g.Columns, frame)
	p.rowLabels(g, frame)

	fonts := p.fitCells(g.Cells, frame.cellWidth, frame.cellHeight)
	gap := min(0.9, frame.cellWidth/14, frame.cellHeight/14)
	for i, cell := range g.Cells {
		p.cell(frame.cell(i%columns, i/columns).Inset(gap), cell, fonts)
	}
	p.borders(g, r, min(1.8, frame.cellWidth/6))
}

// gridCaptions centres the grid's words on its cells, as far as they then stay inside area.
func (p *pen) gridCaptions(g figure.Grid, cells, area scene.Rect) {
	write := func(text string, y float64, font scene.Font, ink scene.Color) {
		text = font.Clip(text, area.W)
		half := font.Width(text) / 2
		x := min(max(cells.Center().X, area.X+half), area.Right()-half)
		p.Text(text, x, y, scene.Center, font, ink)
	}
	top := cells.Y - p.em(1.2)
	if g.XLabel != "" {
		write(g.XLabel, top-p.em(0.6), p.small(), figure.Muted)
		top -= p.em(1.2)
	}
	write(g.Title, top-p.em(0.75), p.font.Heavy(), figure.Ink)
	write(g.Caption, cells.Bottom()+p.em(0.9), p.small(), figure.Ink)
}

// columnLabels shrinks the labels a little if that lets them all show, and otherwise leaves some out.
func (p *pen) columnLabels(labels []string, frame gridFrame) {
	font := p.small().Fit(frame.cellWidth*0.76, labels...)
	if font.Size < p.small().Size*0.62 {
		font = p.small()
	}
	step := stride(font.Width(labels...)*1.15, frame.cellWidth)
	for column := 0; column < len(labels); column += step {
		x := frame.cell(column, 0).Center().X
		p.Text(labels[column], x, frame.Y-p.em(0.6), scene.Center, font, figure.Muted)
	}
}

// rowLabels does the same for the labels and notes of the rows.
func (p *pen) rowLabels(g figure.Grid, frame gridFrame) {
	font := p.small()
	if frame.cellHeight > font.Size*0.75 {
		font.Size = min(font.Size, frame.cellHeight*0.92)
	}
	step := stride(font.Size, frame.cellHeight)
	for row := 0; row < len(g.Rows); row += step {
		y := frame.cell(0, row).Center().Y
		p.Text(g.Rows[row], frame.X-p.em(0.4), y, scene.Right, font, figure.Muted)
		if len(g.RowNotes) > 0 {
			p.Text(g.RowNotes[row], frame.Right()+p.em(0.5), y, scene.Left, font, figure.Ink)
		}
	}
}

// borders draws the lines between cells of different groups. Outside the grid is group 0.
func (p *pen) borders(g figure.Grid, r scene.Rect, width float64) {
	columns, rows := len(g.Columns), len(g.Rows)
	group := func(column, row int) int {
		if column < 0 || column >= columns || row < 0 || row >= rows {
			return 0
		}
		return g.Cells[row*columns+column].Group
	}
	x := func(column int) float64 { return r.X + r.W*float64(column)/float64(columns) }
	y := func(row int) float64 { return r.Y + r.H*float64(row)/float64(rows) }
	style := scene.Style{Stroke: figure.Ink, Width: width}
	for row := range rows + 1 {
		differsFromAbove := func(column int) bool { return group(column, row-1) != group(column, row) }
		for from, to := range stretches(columns, differsFromAbove) {
			p.Across(style, x(from)-width/2, x(to)+width/2, y(row))
		}
	}
	for column := range columns + 1 {
		differsFromLeft := func(row int) bool { return group(column-1, row) != group(column, row) }
		for from, to := range stretches(rows, differsFromLeft) {
			p.Down(style, x(column), y(from), y(to))
		}
	}
}
