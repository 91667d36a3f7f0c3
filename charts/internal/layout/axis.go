package layout

import (
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

var (
	gridLine = scene.Style{Stroke: figure.Rule, Width: 1}
	axisLine = scene.Style{Stroke: figure.Muted, Width: 1.2}
	// guideLine drops from a place of interest to the x axis.
	guideLine = scene.Style{Stroke: figure.Ink, Width: 1.2, Dash: []float64{4, 3}}
)

func tickLabels(a figure.Axis) []string {
	var labels []string
	for _, tick := range a.Ticks() {
		labels = append(labels, figure.Number(tick)+a.Unit)
	}
	return labels
}

// footHeight is the room that xAxis needs under a plot.
func (p *pen) footHeight(a figure.Axis) float64 {
	if a.Label == "" {
		return p.em(1.6)
	}
	return p.em(2.9)
}

// overhang is the room that the last label of an x axis needs to the right of a plot.
func (p *pen) overhang(a figure.Axis) float64 { return p.small().Width(tickLabels(a)...)/2 + 2 }

// xAxis draws a scale under r, with grid lines up through r if asked.
func (p *pen) xAxis(a figure.Axis, r scene.Rect, withGrid bool) {
	font := p.small()
	labels := tickLabels(a)
	step := stride(font.Width(labels...)+p.em(0.8), r.W/float64(max(len(labels), 1)))
	for i, tick := range a.Ticks() {
		x := r.X + r.W*a.Share(tick)
		if withGrid {
			p.Down(gridLine, x, r.Y, r.Bottom())
		}
		p.Down(axisLine, x, r.Bottom(), r.Bottom()+p.em(0.25))
		if i%step == 0 {
			p.Text(labels[i], x, r.Bottom()+p.em(1.05), scene.Center, font, figure.Muted)
		}
	}
	p.Across(axisLine, r.X, r.Right(), r.Bottom())
	p.Text(p.font.Clip(a.Label, r.W), r.Center().X, r.Bottom()+p.em(2.3), scene.Center, p.font, figure.Ink)
}

// yAxis draws a scale at the left of area, with its name level above it. It returns
// the room that is left for the plot, less the given margins at its right and its foot.
func (p *pen) yAxis(a figure.Axis, area scene.Rect, right, foot float64) scene.Rect {
	if a.Label != "" {
		area = p.textAtTop(area, a.Label, p.font, figure.Ink, 1)
		area = area.Trim(0, p.em(0.3), 0, 0)
	}
	font := p.small()
	labels := tickLabels(a)
	r := area.Trim(font.Width(labels...)+p.em(0.6), p.em(0.6), right, foot)
	if !p.requireRoom(r, 10, 5) {
		return r
	}
	step := stride(p.em(1.3), r.H/float64(max(len(labels), 1)))
	for i, tick := range a.Ticks() {
		if i%step == 0 {
			p.Text(labels[i], r.X-p.em(0.5), r.Bottom()-r.H*a.Share(tick), scene.Right, font, figure.Muted)
		}
	}
	return r
}

// yGrid draws a level line through r at each tick.
func (p *pen) yGrid(a figure.Axis, r scene.Rect) {
	for _, tick := range a.Ticks() {
		p.Across(gridLine, r.X, r.Right(), r.Bottom()-r.H*a.Share(tick))
	}
}
