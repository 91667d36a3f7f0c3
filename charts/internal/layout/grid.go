package layout

import (
	"math"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// panel returns the i-th of n equal parts of area, set in so many columns.
func (p *pen) panel(area scene.Rect, i, n, columns int) scene.Rect {
	rows := (n + columns - 1) / columns
	gapX, gapY := p.em(1.6), p.em(0.7)
	w, h := (area.W+gapX)/float64(columns), (area.H+gapY)/float64(rows)
	return scene.Rect{X: area.X + w*float64(i%columns), Y: area.Y + h*float64(i/columns), W: w - gapX, H: h - gapY}
}

type margins struct{ left, right float64 }

// grids sets the panels in the number of columns that gives the largest cells.
func (p *pen) grids(grids []figure.Grid, area scene.Rect) {
	var sides margins // shared, so that stacked panels line up
	for _, g := range grids {
		sides.left = max(sides.left, p.small().Width(g.Rows...)+p.em(0.5))
		sides.right = max(sides.right, p.em(0.3))
		if len(g.RowNotes) > 0 {
			sides.right = max(sides.right, p.small().Width(g.RowNotes...)+p.em(0.6))
		}
	}
	best, largest := 1, math.Inf(-1)
	for columns := 1; columns <= len(grids); columns++ {
		smallest := math.Inf(1)
		for i, g := range grids {
			r := p.gridBody(g, p.panel(area, i, len(grids), columns), sides)
			smallest = min(smallest, r.W/float64(len(g.Columns)), 1.3*r.H/float64(len(g.Rows)))
		}
		if smallest > largest {
			best, largest = columns, smallest
		}
	}
	for i, g := range grids {
		if best == 1 && g.Title != "" && g.Caption != "" { // stacked panels are short of height
			g.Title, g.Caption = g.Title+": "+g.Caption, ""
		}
		p.grid(g, p.panel(area, i, len(grids), best), sides)
	}
}

// gridBody returns where the cells of g go, amid its labels.
func (p *pen) gridBody(g figure.Grid, area scene.Rect, sides margins) scene.Rect {
	top, bottom := p.em(1.2), 1.0
	if g.Title != "" {
		top += p.em(1.4)
	}
	if g.XLabel != "" {
		top += p.em(1.2)
	}
	if g.Caption != "" {
		bottom = p.em(1.5)
	}
	room := area.Trim(sides.left, top, sides.right, bottom)
	columns, rows := float64(len(g.Columns)), float64(len(g.Rows))
	widest := p.em(5.5)
	for _, cell := range g.Cells {
		if len(cell.Text) > 8 {
			widest = max(widest, p.font.Width(cell.Text)*1.25)
		}
	}
	w := min(room.W/columns, widest)
	h := min(room.H/rows, max(w*1.35, p.em(2.4)), p.em(4))
	if g.Square {
		w = min(w, h*1.25)
		h = min(h, w)
	}
	return scene.Rect{X: room.X + (room.W-w*columns)/2, Y: room.Y + (room.H-h*rows)/2, W: w * columns, H: h * rows}
}

func (p *pen) grid(g figure.Grid, area scene.Rect, sides margins) {
	r, font := p.gridBody(g, area, sides), p.small()
	if !p.need(r, 0.5, 0.5) {
		return
	}
	columns := len(g.Columns)
	w, h := r.W/float64(columns), r.H/float64(len(g.Rows))
	box := func(i int) scene.Rect {
		return scene.Rect{X: r.X + w*float64(i%columns), Y: r.Y + h*float64(i/columns), W: w, H: h}
	}
	caption := func(text string, y float64, font scene.Font, ink scene.Color) {
		text = font.Clip(text, area.W)
		half := font.Width(text) / 2
		p.Text(text, min(max(r.Center().X, area.X+half), area.Right()-half), y, scene.Center, font, ink)
	}
	top := r.Y - p.em(1.2)
	if g.XLabel != "" {
		caption(g.XLabel, top-p.em(0.6), font, figure.Muted)
		top -= p.em(1.2)
	}
	caption(g.Title, top-p.em(0.75), p.font.Heavy(), figure.Ink)
	caption(g.Caption, r.Bottom()+p.em(0.9), font, figure.Ink)

	// Labels shrink a little before any is left out.
	across := font.Fit(w*0.76, g.Columns...)
	if across.Size < font.Size*0.62 {
		across = font
	}
	down := font
	if h > font.Size*0.75 {
		down.Size = min(font.Size, h*0.92)
	}
	for i := 0; i < columns; i += stride(across.Width(g.Columns...)*1.15, w) {
		p.Text(g.Columns[i], box(i).Center().X, r.Y-p.em(0.6), scene.Center, across, figure.Muted)
	}
	for j := 0; j < len(g.Rows); j += stride(down.Size, h) {
		y := box(j * columns).Center().Y
		p.Text(g.Rows[j], r.X-p.em(0.4), y, scene.Right, down, figure.Muted)
		if len(g.RowNotes) > 0 {
			p.Text(g.RowNotes[j], r.Right()+p.em(0.5), y, scene.Left, down, figure.Ink)
		}
	}

	text, above := p.cellFonts(g.Cells, w, h)
	for i, cell := range g.Cells {
		p.cell(box(i).Inset(min(0.9, w/14, h/14)), cell, text, above)
	}
	p.borders(g, r, min(1.8, w/6))
}

// borders draws the lines between cells of different groups.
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
		runs(columns, func(i int) bool { return group(i, row-1) != group(i, row) }, func(from, to int) {
			p.Across(style, x(from)-width/2, x(to)+width/2, y(row))
		})
	}
	for column := range columns + 1 {
		runs(rows, func(j int) bool { return group(column-1, j) != group(column, j) }, func(from, to int) {
			p.Down(style, x(column), y(from), y(to))
		})
	}
}

// runs calls visit with each unbroken range of 0 to n in which holds is true.
func runs(n int, holds func(int) bool, visit func(from, to int)) {
	for from := 0; from < n; from++ {
		to := from
		for to < n && holds(to) {
			to++
		}
		if to > from {
			visit(from, to)
		}
		from = to
	}
}

func (p *pen) links(panels []figure.Links, area scene.Rect) {
	left, most := 0.0, 0
	for _, l := range panels {
		left = max(left, p.small().Width(l.Top.Label, l.Bottom.Label)+p.em(0.7))
		most = max(most, len(l.Top.Cells), len(l.Bottom.Cells))
	}
	columns := 1
	if len(panels) == 2 && float64(most)*p.em(2.2)+left < area.W/2 {
		columns = 2
	}
	for i, l := range panels {
		p.link(l, p.panel(area, i, len(panels), columns), left, most)
	}
}

// link draws one panel. All panels share left and most, so that they line up.
func (p *pen) link(l figure.Links, area scene.Rect, left float64, most int) {
	if spare := area.H - p.em(15); spare > 0 {
		area = area.Trim(0, spare/2, 0, spare/2)
	}
	if spare := area.W - left - p.em(4*float64(max(most, 3))); spare > 0 { // a title needs the room of three cells
		area = area.Trim(spare/2, 0, spare/2, 0)
	}
	r := p.block(area, l.Title, p.font.Heavy(), figure.Ink, 1).Trim(left, 0, 1, 1)
	if len(l.Top.Groups) > 0 {
		r = r.Trim(0, p.em(1.3), 0, 0)
	}
	if len(l.Bottom.Groups) > 0 {
		r.H -= p.em(1.3)
	}
	if !p.need(r, 4, 4.2) {
		return
	}
	height := min(p.em(2.4), r.H*0.27)
	pitch := func(row figure.Row) float64 {
		if row.Cells[0].Used != 0 { // stretches of memory, not elements
			return r.W / float64(len(row.Cells))
		}
		return r.W / float64(max(most, 3))
	}
	top := scene.Rect{X: r.X, Y: r.Y, W: pitch(l.Top), H: height}
	bottom := scene.Rect{X: r.X, Y: r.Bottom() - height, W: pitch(l.Bottom), H: height}
	for _, edge := range l.Edges {
		style := scene.Style{Stroke: edge.Tone.Look().Line, Width: min(2, top.W/12)}
		p.Line(style,
			scene.Point{X: top.X + top.W*(float64(edge.From)+0.5), Y: top.Bottom()},
			scene.Point{X: bottom.X + bottom.W*(float64(edge.To)+0.5+edge.Shift), Y: bottom.Y})
	}
	p.row(l.Top, top, top.Y-p.em(0.7))
	p.row(l.Bottom, bottom, bottom.Bottom()+p.em(0.75))
}

// row draws cells from first rightwards, naming their groups at height nameY.
func (p *pen) row(row figure.Row, first scene.Rect, nameY float64) {
	font := p.small()
	p.Text(row.Label, first.X-p.em(0.6), first.Center().Y, scene.Right, font, figure.Muted)
	span := func(from, to int) scene.Rect {
		return scene.Rect{X: first.X + first.W*float64(from), Y: first.Y, W: first.W * float64(to-from), H: first.H}
	}
	text, above := p.cellFonts(row.Cells, first.W, first.H)
	for i, cell := range row.Cells {
		p.cell(span(i, i+1).Inset(min(0.9, first.W/14)), cell, text, above)
	}
	for g, name := range row.Groups {
		runs(len(row.Cells), func(i int) bool { return row.Cells[i].Group == g+1 }, func(from, to int) {
			r := span(from, to)
			p.Box(r, scene.Style{Stroke: figure.Ink, Width: 1.6})
			if fitted := font.Fit(r.W*0.94, name); fitted.Size >= leastLegible {
				p.Text(name, r.Center().X, nameY, scene.Center, fitted, figure.Ink)
			}
		})
	}
}
