package layout

import (
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// tile draws a cell's box, without its text.
func (p *pen) tile(r scene.Rect, cell figure.Cell) {
	look := cell.Tone.Look()
	if look.Fill == "" {
		return
	}
	style := scene.Style{Fill: look.Fill}
	if look.Dotted {
		style.Stroke = look.Line
		style.Width = min(1.5, r.W/8)
		style.Dash = []float64{3, 2}
		r = r.Inset(style.Width / 2)
	}
	if cell.Used != 0 {
		p.slicedTile(r, cell)
		return
	}
	p.Box(r, style).Tip = cell.Tip
	if look.Hatched {
		p.hatch(r, look.Line)
	}
}

// slicedTile fills the used slices of a cell, and shows the others as waste.
func (p *pen) slicedTile(r scene.Rect, cell figure.Cell) {
	const sliceCount = 32
	p.tile(r, figure.Cell{Tone: figure.Idle, Tip: cell.Tip})
	isUsed := func(slice int) bool { return cell.Used>>slice&1 == 1 }
	for from, to := range stretches(sliceCount, isUsed) {
		used := r
		used.X += r.W * float64(from) / sliceCount
		used.W = r.W * float64(to-from) / sliceCount
		p.Box(used, scene.Style{Fill: cell.Tone.Look().Fill}).Tip = cell.Tip
	}
	p.Box(r, scene.Style{Stroke: figure.Muted, Width: 1})
}

// hatch strikes r through with rising lines.
func (p *pen) hatch(r scene.Rect, ink scene.Color) {
	const spacing = 9
	// Each line joins the two points of the edge that are d away, along it, from the top left corner.
	for d := min(spacing, (r.W+r.H)/2); d < r.W+r.H; d += spacing {
		lower := scene.Point{X: r.X + max(0, d-r.H), Y: r.Y + min(d, r.H)}
		upper := scene.Point{X: r.X + min(d, r.W), Y: r.Y + max(0, d-r.W)}
		p.Line(scene.Style{Stroke: ink, Width: 0.9}, lower, upper)
	}
}

// cellFonts are those of a cell's text and of the line above it. A size of 0
// means that there is no room for that text.
type cellFonts struct{ text, above scene.Font }

// fitCells returns the fonts that fit every one of cells into a box.
func (p *pen) fitCells(cells []figure.Cell, width, height float64) cellFonts {
	text := p.font
	above := p.font.Scaled(0.72)
	room := width*0.86 - 1.5
	hasAbove := false
	for _, cell := range cells {
		if cell.Tone != "" {
			text = text.Fit(room, cell.Text)
			above = above.Fit(room, cell.Above)
			hasAbove = hasAbove || cell.Above != ""
		}
	}
	above.Size = min(above.Size, height*0.34, text.Size*0.9)
	if hasAbove && above.Size >= leastLegible {
		text.Size = min(text.Size, height*0.46)
	} else {
		text.Size = min(text.Size, height*0.78)
		above.Size = 0
	}
	if text.Size < leastLegible {
		return cellFonts{}
	}
	return cellFonts{text: text, above: above}
}

// cell draws a cell with its text.
func (p *pen) cell(r scene.Rect, cell figure.Cell, fonts cellFonts) {
	p.tile(r, cell)
	look := cell.Tone.Look()
	var backing scene.Color
	if look.Hatched {
		backing = look.Fill
	}
	if cell.Tone == "" { // an ellipsis, which is drawn even where numbers are not
		fonts.text = p.small().Fit(r.W, cell.Text)
		fonts.text.Size = min(fonts.text.Size, r.H)
	}
	at := r.Center()
	if fonts.above.Size > 0 && cell.Above != "" {
		upper := scene.Point{X: at.X, Y: at.Y - fonts.text.Size*0.54}
		p.backedText(cell.Above, upper, fonts.above, look.Text, backing)
		at.Y += fonts.above.Size * 0.54
	}
	if fonts.text.Size > 0 {
		p.backedText(cell.Text, at, fonts.text, look.Text, backing)
	}
}
