package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

var (
	gridLine = scene.Style{Stroke: figure.Rule, Width: 1}
	axisLine = scene.Style{Stroke: figure.Muted, Width: 1.2}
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

// xAxis draws a scale under r, with grid lines up through r if asked.
func (p *pen) xAxis(a figure.Axis, r scene.Rect, grid bool) {
	font, labels, ticks := p.small(), tickLabels(a), a.Ticks()
	step := stride(font.Width(labels...)+p.em(0.8), r.W/float64(max(len(labels), 1)))
	for i, tick := range ticks {
		x := r.X + r.W*a.Share(tick)
		if grid {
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

// yAxis draws a scale at the left of area, with its name level above it, and
// returns the room that is left for the plot.
func (p *pen) yAxis(a figure.Axis, area scene.Rect, right, foot float64) scene.Rect {
	if a.Label != "" {
		area = p.block(area, a.Label, p.font, figure.Ink, 1).Trim(0, p.em(0.3), 0, 0)
	}
	font, labels := p.small(), tickLabels(a)
	r := area.Trim(font.Width(labels...)+p.em(0.6), p.em(0.6), right, foot)
	if !p.need(r, 10, 5) {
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

func (p *pen) levels(a figure.Axis, r scene.Rect) {
	for _, tick := range a.Ticks() {
		p.Across(gridLine, r.X, r.Right(), r.Bottom()-r.H*a.Share(tick))
	}
}

func (p *pen) stroke(tone figure.Tone) scene.Style {
	look := tone.Look()
	return scene.Style{Stroke: look.Line, Width: 2.6, Dash: look.Dash}
}

func areaFill(tone figure.Tone) scene.Color { return figure.Mix(tone.Look().Fill, figure.Paper, 0.25) }

func (p *pen) marker(at scene.Point, tone figure.Tone, scale float64) {
	look, r := tone.Look(), 5.6*scale
	style := scene.Style{Fill: look.Line, Stroke: figure.Paper, Width: 1.1}
	corner := func(dx, dy float64) scene.Point { return scene.Point{X: at.X + dx*r, Y: at.Y + dy*r} }
	switch look.Marker {
	case figure.Triangle:
		p.Polygon(style, corner(0, -1.4), corner(1.3, 0.9), corner(-1.3, 0.9))
	case figure.Square:
		p.Polygon(style, corner(-0.92, -0.92), corner(0.92, -0.92), corner(0.92, 0.92), corner(-0.92, 0.92))
	case figure.Diamond:
		p.Polygon(style, corner(0, -1.35), corner(1.25, 0), corner(0, 1.35), corner(-1.25, 0))
	default:
		p.Disc(at, r, style)
	}
}

func (p *pen) plot(plot *figure.Plot, area scene.Rect) {
	r := p.yAxis(plot.Y, area, p.small().Width(tickLabels(plot.X)...)/2+2, p.footHeight(plot.X))
	if p.cramped {
		return
	}
	place := func(x, y float64) scene.Point {
		return scene.Point{X: r.X + r.W*plot.X.Share(x), Y: r.Bottom() - r.H*plot.Y.Share(y)}
	}
	for _, series := range plot.Series {
		p.shade(series, plot, place)
	}
	p.levels(plot.Y, r)
	p.xAxis(plot.X, r, plot.X.Log)
	var lines [][]scene.Point
	for i, series := range plot.Series {
		var line []scene.Point
		for _, corner := range series.Path(plot.X.Min) {
			line = append(line, place(corner.X, corner.Y))
		}
		// Earlier lines are wider, so that they show where later ones run on top.
		style := p.stroke(series.Tone)
		style.Width += 0.5 * float64(len(plot.Series)-1-i)
		p.Line(style, line...)
		lines = append(lines, line)
	}
	for i, series := range plot.Series {
		p.markers(series, place, 1+0.16*float64(len(plot.Series)-1-i))
	}
	var taken []scene.Rect
	for _, mark := range plot.Marks {
		at := place(mark.X, mark.Y)
		taken = append(taken, scene.Rect{X: at.X, Y: at.Y}.Inset(-11))
		if len(plot.Marks) == 1 {
			p.Down(scene.Style{Stroke: figure.Ink, Width: 1.2, Dash: []float64{4, 3}}, at.X, at.Y, r.Bottom())
		}
	}
	for _, mark := range plot.Marks {
		at := place(mark.X, mark.Y)
		box := p.callout(mark.Label, at, r, lines, taken)
		taken = append(taken, box)
		p.callouts = append(p.callouts, figure.Point{X: plot.X.At((box.Center().X - r.X) / r.W), Y: plot.Y.At((r.Bottom() - box.Center().Y) / r.H)})
		p.Disc(at, 8.5, scene.Style{Fill: figure.Paper, Stroke: figure.Ink, Width: 2.4})
		p.Disc(at, 4.2, scene.Style{Fill: figure.Ink})
	}
}

// shade fills the area under each run of points of one tone.
func (p *pen) shade(series figure.Series, plot *figure.Plot, place func(x, y float64) scene.Point) {
	left := plot.X.Min
	var outline []scene.Point
	for i, point := range series.Points {
		if point.Tone != "" && series.Steps {
			if outline == nil {
				outline = append(outline, place(left, plot.Y.Min))
			}
			outline = append(outline, place(left, point.Y), place(point.X, point.Y))
			if i+1 == len(series.Points) || series.Points[i+1].Tone != point.Tone {
				p.Polygon(scene.Style{Fill: areaFill(point.Tone)}, append(outline, place(point.X, plot.Y.Min))...)
				outline = nil
			}
		}
		left = point.X
	}
}

// markers draws a line's points, but for those too near the one before.
func (p *pen) markers(series figure.Series, place func(x, y float64) scene.Point, scale float64) {
	last := scene.Point{X: math.Inf(-1)}
	for _, point := range series.Points {
		at := place(point.X, point.Y)
		if series.Plain || math.Hypot(at.X-last.X, at.Y-last.Y) < 11*scale {
			continue
		}
		if point.Tone == "" {
			point.Tone = series.Tone
		}
		p.marker(at, point.Tone, scale)
		last = at
	}
}

// callout labels a point, in the nearby place that hides least of the lines,
// and returns the label's box.
func (p *pen) callout(label string, at scene.Point, area scene.Rect, lines [][]scene.Point, taken []scene.Rect) scene.Rect {
	heading, rest, _ := strings.Cut(label, "\n")
	bold, font, pad := p.font.Heavy(), p.small(), p.em(0.5)
	widest := max(area.W*0.45, min(area.W-2*pad, p.em(14)))
	heading = bold.Clip(heading, widest)
	details := font.Wrap(rest, widest, 4)
	box := scene.Rect{
		W: max(bold.Width(heading), font.Width(details...)) + 2*pad,
		H: bold.Leading() + float64(len(details))*font.Leading() + pad,
	}
	p.cramped = p.cramped || box.H > area.H*0.45
	box = bestPlace(box, at, area.Inset(3), lines, taken)

	p.Line(scene.Style{Stroke: figure.Ink, Width: 1.2}, at, nearest(box, at))
	p.Box(box, scene.Style{Fill: figure.Paper, Stroke: figure.Ink, Width: 1.2}).Radius = p.em(0.3)
	top := box.Y + pad/2
	top += p.Lines([]string{heading}, box.X+pad, top, scene.Left, bold, figure.Ink)
	p.Lines(details, box.X+pad, top, scene.Left, font, figure.Ink)
	return box
}

func nearest(r scene.Rect, to scene.Point) scene.Point {
	return scene.Point{X: min(max(to.X, r.X), r.Right()), Y: min(max(to.Y, r.Y), r.Bottom())}
}

// bestPlace tries box all over area.
func bestPlace(box scene.Rect, at scene.Point, area scene.Rect, lines [][]scene.Point, taken []scene.Rect) scene.Rect {
	const columns, rows, spacing, mostSamples = 40, 20, 12, 2000
	var samples []scene.Point
	for _, line := range lines {
		for i := 1; i < len(line) && len(samples) < mostSamples; i++ {
			a, b := line[i-1], line[i]
			n := math.Ceil(math.Hypot(b.X-a.X, b.Y-a.Y) / spacing)
			for k := 1.0; k <= n; k++ {
				samples = append(samples, scene.Point{X: a.X + (b.X-a.X)*k/n, Y: a.Y + (b.Y-a.Y)*k/n})
			}
		}
	}
	best, least := box, math.Inf(1)
	for i := range (columns + 1) * (rows + 1) {
		box.X = area.X + (area.W-box.W)*float64(i%(columns+1))/columns
		box.Y = area.Y + (area.H-box.H)*float64(i/(columns+1))/rows
		near, halo := nearest(box, at), box.Inset(-9)
		cost := math.Abs(math.Hypot(near.X-at.X, near.Y-at.Y) - 30)
		if box.X-24 < at.X && at.X < box.Right()+24 && box.Y > at.Y {
			cost += 60 // it would hide the line that drops to the axis
		}
		if slices.ContainsFunc(taken, box.Inset(-4).Overlaps) {
			cost += 1e6
		}
		for k := 0; k < len(samples) && cost < least; k++ {
			if nearest(halo, samples[k]) == samples[k] {
				cost += 120
			}
		}
		if cost < least {
			best, least = box, cost
		}
	}
	return best
}
