package layout

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// barTable draws a table in which each cell is a bar with a text after it.
func (p *pen) barTable(t *figure.BarTable, area scene.Rect) {
	font := p.small()
	heavy := font.Heavy()
	labelWidth := heavy.Width(t.Rows...) + p.em(0.8)
	pitchX := (area.W - labelWidth) / float64(len(t.Columns))
	headFont := heavy.Fit(pitchX-p.em(0.7), strings.Fields(strings.Join(t.Columns, " "))...)
	headFont.Size = max(headFont.Size, min(heavy.Size, leastLegible))
	headings, _ := wrapAll(t.Columns, headFont, pitchX-p.em(0.6), 3)
	var headHeight, textWidth float64
	for _, heading := range headings {
		headHeight = max(headHeight, heightOf(heading, headFont)+p.em(0.3))
	}
	for _, cell := range t.Cells {
		textWidth = max(textWidth, heavy.Width(cell.Text)+p.em(0.9))
	}
	pitchY := min((area.H-headHeight)/float64(len(t.Rows)), p.em(2))
	barRoom := pitchX - textWidth
	if !p.require(pitchY >= p.em(1.1) && barRoom >= p.em(1.5)) {
		return
	}

	left := area.X + labelWidth
	top := area.Y + (area.H-headHeight-pitchY*float64(len(t.Rows)))/2 + headHeight
	for column, heading := range headings {
		y := top - heightOf(heading, headFont) - p.em(0.3)
		p.Lines(heading, left+pitchX*float64(column), y, scene.Left, headFont, figure.Ink)
	}
	for row, label := range t.Rows {
		y := top + pitchY*float64(row)
		if row%2 == 0 {
			p.Box(scene.Rect{X: area.X, Y: y, W: area.W, H: pitchY}, scene.Style{Fill: figure.Panel})
		}
		p.Text(label, left-p.em(0.6), y+pitchY/2, scene.Right, font, figure.Ink)
		for column, cell := range t.Cells[row*len(t.Columns):][:len(t.Columns)] {
			p.barCell(cell, scene.Rect{X: left + pitchX*float64(column), Y: y, W: barRoom, H: pitchY})
		}
	}
}

// barCell is given the room for the longest bar.
func (p *pen) barCell(cell figure.BarCell, room scene.Rect) {
	const thinnest = 1.5 // points, so that a bar that has any length is seen
	bar := room.Trim(0, room.H*0.16, 0, room.H*0.16)
	bar.W = 0
	if cell.Share > 0 {
		bar.W = max(room.W*min(cell.Share, 1), thinnest)
		p.tile(bar, figure.Cell{Tone: cell.Tone, Tip: cell.Tip})
	}
	font, ink := p.small(), figure.Muted
	if cell.Heavy {
		font, ink = font.Heavy(), figure.Ink
	}
	p.Text(cell.Text, bar.Right()+p.em(0.3), room.Center().Y, scene.Left, font, ink)
}
