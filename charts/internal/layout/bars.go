package layout

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func (p *pen) bars(b *figure.Bars, area scene.Rect) {
	if b.Across {
		p.barsAcross(b, area)
	} else {
		p.barsUp(b, area)
	}
}

// stack calls draw with the shares of the axis that each layer of a bar
// spans, and returns the share at which its note starts.
func stack(b *figure.Bars, bar int, draw func(from, to float64, cell figure.Cell)) float64 {
	total := 0.0
	for _, layer := range b.Layers {
		if value := layer.Values[bar]; value != 0 {
			from, to := b.Value.Share(total), b.Value.Share(total+value)
			draw(min(from, to), max(from, to), figure.Cell{Tone: layer.Tone})
			total += value
		}
	}
	return b.Value.Share(max(total, 0))
}

func (p *pen) barsAcross(b *figure.Bars, area scene.Rect) {
	n, foot := float64(len(b.Labels)), p.footHeight(b.Value)
	pitch := min((area.H-foot)/n, p.em(4.6))
	p.cramped = p.cramped || pitch < p.em(1.15)
	lines := max(1, min(3, int(pitch/p.font.Leading())))
	noteFont := p.small()
	labels, notes := make([][]string, len(b.Labels)), make([][]string, len(b.Labels))
	var left, right float64
	for i := range b.Labels {
		labels[i] = p.font.Wrap(b.Labels[i], area.W*0.42, lines)
		notes[i] = noteFont.Wrap(b.Notes[i], area.W*0.36, lines)
		left, right = max(left, p.font.Width(labels[i]...)), max(right, noteFont.Width(notes[i]...))
		// Smaller text is better than a label cut short, up to a point.
		if cut := strings.HasSuffix(strings.Join(labels[i], ""), "…"); cut && p.font.Size > 12 {
			p.cramped = true
		}
	}
	r := area.Trim(left+p.em(0.7), 0, max(right+p.em(0.6), p.em(1.5)), 0)
	r.H = pitch * n
	r.Y += (area.H - foot - r.H) / 2
	if !p.need(r, 6, 1) {
		return
	}
	p.xAxis(b.Value, r, true)
	for i := range b.Labels {
		y := r.Y + pitch*(float64(i)+0.5)
		end := stack(b, i, func(from, to float64, cell figure.Cell) {
			p.tile(scene.Rect{X: r.X + r.W*from, Y: y - pitch*0.33, W: r.W * (to - from), H: pitch * 0.66}, cell)
		})
		p.Lines(labels[i], r.X-p.em(0.6), y-float64(len(labels[i]))*p.font.Leading()/2, scene.Right, p.font, figure.Ink)
		note := scene.Rect{X: r.X + r.W*end + p.em(0.5), W: noteFont.Width(notes[i]...), H: float64(len(notes[i])) * noteFont.Leading()}
		note.Y = y - note.H/2
		p.Box(note, scene.Style{Fill: figure.Paper}) // hides a grid line
		p.Lines(notes[i], note.X, note.Y, scene.Left, noteFont, figure.Ink)
	}
}

func (p *pen) barsUp(b *figure.Bars, area scene.Rect) {
	r := p.yAxis(b.Value, area, 0, p.em(1.6))
	if p.cramped {
		return
	}
	p.levels(b.Value, r)
	font, pitch := p.small(), r.W/float64(len(b.Labels))
	width := min(pitch*0.72, p.em(7))
	for i, label := range b.Labels {
		x := r.X + pitch*(float64(i)+0.5)
		end := stack(b, i, func(from, to float64, cell figure.Cell) {
			p.tile(scene.Rect{X: x - width/2, Y: r.Bottom() - r.H*to, W: width, H: r.H * (to - from)}, cell)
		})
		p.Text(label, x, r.Bottom()+p.em(0.9), scene.Center, font, figure.Ink)
		p.backedText(b.Notes[i], scene.Point{X: x, Y: r.Bottom() - r.H*end - p.em(0.65)}, font.Heavy(), figure.Ink, figure.Paper)
	}
	p.cramped = p.cramped || font.Width(b.Labels...) > pitch*0.94
	p.Across(axisLine, r.X, r.Right(), r.Bottom()-r.H*b.Value.Share(0))
}

func (p *pen) heat(h *figure.Heat, area scene.Rect) {
	font := p.small()
	p.Text(h.Label, area.Right(), area.Y+p.font.Leading()/2, scene.Right, p.font, figure.Ink)
	area = p.block(area, h.YLabel, p.font, figure.Ink, 1)
	key := max(font.Width("100%"), font.Width(strings.Fields(h.None)...)) + p.em(3.2)
	r := area.Trim(font.Width(h.Y...)+p.em(0.6), p.em(0.6), key, p.em(2.6))
	if !p.need(r, 10, 7) {
		return
	}
	w, height := r.W/float64(len(h.X)), r.H/float64(len(h.Y))
	box := func(column, row float64) scene.Rect {
		return scene.Rect{X: r.X + column*w, Y: r.Bottom() - (row+1)*height, W: w, H: height}
	}
	digits := font.Fit(w*0.8, "100")
	digits.Size = min(digits.Size, height*0.75)
	for j, row := range h.Values {
		for i, value := range row {
			cell := box(float64(i), float64(j)).Inset(0.5)
			if value < 0 {
				p.tile(cell, figure.Cell{Tone: figure.Idle})
				continue
			}
			p.Box(cell, scene.Style{Fill: figure.Shade(value)})
			if ink := figure.Ink; digits.Size >= leastLegible {
				if value > 62 {
					ink = figure.Paper
				}
				p.Text(figure.Count(int(value+0.5)), cell.Center().X, cell.Center().Y, scene.Center, digits, ink)
			}
		}
	}
	// Count from the far end: the largest size is a round number.
	for i := len(h.X) - 1; i >= 0; i -= stride(font.Width(h.X...)+p.em(0.6), w) {
		p.Text(h.X[i], box(float64(i), 0).Center().X, r.Bottom()+p.em(0.7), scene.Center, font, figure.Muted)
	}
	for j := 0; j < len(h.Y); j += stride(font.Size*1.1, height) {
		p.Text(h.Y[j], r.X-p.em(0.4), box(0, float64(j)).Center().Y, scene.Right, font, figure.Muted)
	}
	p.Text(h.XLabel, r.Center().X, r.Bottom()+p.em(2), scene.Center, p.font, figure.Ink)
	for _, mark := range h.Marks {
		if cell := box(mark.X, mark.Y); r.Holds(cell) {
			p.Box(cell.Inset(-1), scene.Style{Stroke: figure.Paper, Width: 5.5})
			p.Box(cell.Inset(-1), scene.Style{Stroke: figure.Alarm, Width: 3})
		}
	}
	p.colorBar(h.None, scene.Rect{X: r.Right() + p.em(1.4), Y: r.Y, W: p.em(1), H: r.H})
}

func (p *pen) colorBar(none string, r scene.Rect) {
	const steps = 40
	font := p.small()
	if words := strings.Fields(none); len(words) > 0 {
		height := float64(len(words)) * font.Leading()
		p.tile(scene.Rect{X: r.X, Y: r.Bottom() - height, W: r.W, H: height}, figure.Cell{Tone: figure.Idle})
		p.Lines(words, r.Right()+p.em(0.4), r.Bottom()-height, scene.Left, font, figure.Muted)
		r.H -= height + p.em(1.2)
	}
	for i := range steps { // each runs to the foot, so that no seam shows
		top := r.H * float64(i) / steps
		p.Box(r.Trim(0, top, 0, 0), scene.Style{Fill: figure.Shade(100 - 100*(float64(i)+0.5)/steps)})
	}
	for percent := 0; percent <= 100; percent += 25 {
		p.Text(figure.Count(percent)+"%", r.Right()+p.em(0.4), r.Bottom()-r.H*float64(percent)/100, scene.Left, font, figure.Muted)
	}
}
