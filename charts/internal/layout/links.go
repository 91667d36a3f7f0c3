package layout

import (
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// links draws one or more panels, each of two rows of cells with lines between them.
func (p *pen) links(panels []figure.Links, area scene.Rect) {
	// All panels are measured together, so that they line up.
	labelWidth := 0.0
	titleWidth := 0.0
	mostCells := 0
	for _, l := range panels {
		titleWidth = max(titleWidth, p.font.Heavy().Width(l.Title)+p.em(0.5))
		labelWidth = max(labelWidth, p.small().Width(l.Top.Label, l.Bottom.Label)+p.em(0.7))
		mostCells = max(mostCells, len(l.Top.Cells), len(l.Bottom.Cells))
	}
	columns := 1
	fitsInHalf := float64(mostCells)*p.em(2.2)+labelWidth < area.W/2
	if len(panels) == 2 && fitsInHalf {
		columns = 2
	}
	slots := max(mostCells, 3) // a title needs the room of three cells
	for i, l := range panels {
		p.linksPanel(l, p.panel(area, i, len(panels), columns), labelWidth, titleWidth, slots)
	}
}

// linksPanel draws one panel, whose rows have room for so many cells.
func (p *pen) linksPanel(l figure.Links, area scene.Rect, labelWidth, titleWidth float64, slots int) {
	if spare := area.H - p.em(15); spare > 0 {
		area = area.Trim(0, spare/2, 0, spare/2)
	}
	wanted := max(labelWidth+p.em(4*float64(slots)), titleWidth)
	if spare := area.W - wanted; spare > 0 {
		area = area.Trim(spare/2, 0, spare/2, 0)
	}
	area = p.textAtTop(area, l.Title, p.font.Heavy(), figure.Ink, 1)
	r := area.Trim(labelWidth, 0, 1, 1)
	if len(l.Top.Groups) > 0 {
		r = r.Trim(0, p.em(1.3), 0, 0)
	}
	if len(l.Bottom.Groups) > 0 {
		r.H -= p.em(1.3)
	}
	if !p.requireRoom(r, 4, 4.2) {
		return
	}

	cellWidth := func(row figure.Row) float64 {
		if row.Cells[0].Used != 0 { // stretches of memory, not elements, so they fill the row
			return r.W / float64(len(row.Cells))
		}
		return r.W / float64(slots)
	}
	height := min(p.em(2.4), r.H*0.27)
	// These are the first cells of the two rows.
	top := scene.Rect{X: r.X, Y: r.Y, W: cellWidth(l.Top), H: height}
	bottom := scene.Rect{X: r.X, Y: r.Bottom() - height, W: cellWidth(l.Bottom), H: height}
	for _, edge := range l.Edges {
		from := scene.Point{X: top.X + top.W*(float64(edge.From)+0.5), Y: top.Bottom()}
		to := scene.Point{X: bottom.X + bottom.W*(float64(edge.To)+0.5+edge.Shift), Y: bottom.Y}
		p.Line(scene.Style{Stroke: edge.Tone.Look().Line, Width: min(2, top.W/12)}, from, to)
	}
	p.row(l.Top, top, top.Y-p.em(0.7))
	p.row(l.Bottom, bottom, bottom.Bottom()+p.em(0.75))
}

// row draws cells from first rightwards, naming their groups at height nameY.
func (p *pen) row(row figure.Row, first scene.Rect, nameY float64) {
	p.Text(row.Label, first.X-p.em(0.6), first.Center().Y, scene.Right, p.small(), figure.Muted)
	span := func(from, to int) scene.Rect {
		box := first
		box.X += first.W * float64(from)
		box.W *= float64(to - from)
		return box
	}
	fonts := p.fitCells(row.Cells, first.W, first.H)
	for i, cell := range row.Cells {
		p.cell(span(i, i+1).Inset(min(0.9, first.W/14)), cell, fonts)
	}
	for group, name := range row.Groups {
		inGroup := func(i int) bool { return row.Cells[i].Group == group+1 }
		for from, to := range stretches(len(row.Cells), inGroup) {
			p.Box(span(from, to), scene.Style{Stroke: figure.Ink, Width: 1.6})
			p.nameSpan(name, span(from, to), nameY)
		}
	}
}
