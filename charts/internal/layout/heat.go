package layout

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// heatFrame is the rectangle that a heat map's cells fill.
type heatFrame struct {
	scene.Rect
	cellWidth, cellHeight float64
}

// cell returns the box of a cell. Rows run upwards.
func (f heatFrame) cell(column, row float64) scene.Rect {
	return scene.Rect{
		X: f.X + column*f.cellWidth,
		Y: f.Bottom() - (row+1)*f.cellHeight,
		W: f.cellWidth,
		H: f.cellHeight,
	}
}

// heat draws a heat map, with a bar of its colours to the right.
func (p *pen) heat(h *figure.Heat, area scene.Rect) {
	font := p.small()
	p.Text(h.Label, area.Right(), area.Y+p.font.Leading()/2, scene.Right, p.font, figure.Ink)
	area = p.textAtTop(area, h.YLabel, p.font, figure.Ink, 1)
	keyWidth := max(font.Width("100%"), font.Width(strings.Fields(h.None)...)) + p.em(3.2)
	r := area.Trim(font.Width(h.Y...)+p.em(0.6), p.em(0.6), keyWidth, p.em(2.6))
	if !p.requireRoom(r, 10, 7) {
		return
	}
	frame := heatFrame{
		Rect:       r,
		cellWidth:  r.W / float64(len(h.X)),
		cellHeight: r.H / float64(len(h.Y)),
	}
	digits := font.Fit(frame.cellWidth*0.8, "100")
	digits.Size = min(digits.Size, frame.cellHeight*0.75)
	for row, percents := range h.Values {
		for column, percent := range percents {
			p.heatCell(frame.cell(float64(column), float64(row)).Inset(0.5), percent, digits)
		}
	}
	p.heatLabels(h, frame)
	for _, mark := range h.Marks {
		if cell := frame.cell(mark.X, mark.Y); r.Holds(cell) {
			p.Box(cell.Inset(-1), scene.Style{Stroke: figure.Paper, Width: 5.5})
			p.Box(cell.Inset(-1), scene.Style{Stroke: figure.Alarm, Width: 3})
		}
	}
	p.colorBar(h.None, scene.Rect{X: r.Right() + p.em(1.4), Y: r.Y, W: p.em(1), H: r.H})
}

func (p *pen) heatCell(box scene.Rect, percent float64, font scene.Font) {
	const darkAbove = 62 // the percentage from which white text reads better
	if percent < 0 {
		p.tile(box, figure.Cell{Tone: figure.Idle})
		return
	}
	p.Box(box, scene.Style{Fill: figure.Shade(percent)})
	if font.Size < leastLegible {
		return
	}
	ink := figure.Ink
	if percent > darkAbove {
		ink = figure.Paper
	}
	p.Text(figure.Count(int(percent+0.5)), box.Center().X, box.Center().Y, scene.Center, font, ink)
}

func (p *pen) heatLabels(h *figure.Heat, frame heatFrame) {
	font := p.small()
	// Count from the far end: the largest size is a round number.
	step := stride(font.Width(h.X...)+p.em(0.6), frame.cellWidth)
	for column := len(h.X) - 1; column >= 0; column -= step {
		x := frame.cell(float64(column), 0).Center().X
		p.Text(h.X[column], x, frame.Bottom()+p.em(0.7), scene.Center, font, figure.Muted)
	}
	step = stride(font.Size*1.1, frame.cellHeight)
	for row := 0; row < len(h.Y); row += step {
		y := frame.cell(0, float64(row)).Center().Y
		p.Text(h.Y[row], frame.X-p.em(0.4), y, scene.Right, font, figure.Muted)
	}
	p.Text(h.XLabel, frame.Center().X, frame.Bottom()+p.em(2), scene.Center, p.font, figure.Ink)
}

// colorBar draws the ramp in r, above a key for the cells with no value if none names them.
func (p *pen) colorBar(none string, r scene.Rect) {
	const bands = 40
	font := p.small()
	textX := r.Right() + p.em(0.4)
	if words := strings.Fields(none); len(words) > 0 {
		key := r
		key.H = heightOf(words, font)
		key.Y = r.Bottom() - key.H
		p.tile(key, figure.Cell{Tone: figure.Idle})
		p.Lines(words, textX, key.Y, scene.Left, font, figure.Muted)
		r.H -= key.H + p.em(1.2)
	}
	for i := range bands { // each runs to the foot, so that no seam shows
		top := r.H * float64(i) / bands
		percent := 100 - 100*(float64(i)+0.5)/bands
		p.Box(r.Trim(0, top, 0, 0), scene.Style{Fill: figure.Shade(percent)})
	}
	for percent := 0; percent <= 100; percent += 25 {
		y := r.Bottom() - r.H*float64(percent)/100
		p.Text(figure.Count(percent)+"%", textX, y, scene.Left, font, figure.Muted)
	}
}
