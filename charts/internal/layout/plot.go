package layout

import (
	"cmp"
	"math"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// plotFrame is the rectangle that a plot's axes span.
type plotFrame struct {
	scene.Rect
	x, y figure.Axis
}

// place turns the plot's own units into a point of the scene.
func (f plotFrame) place(x, y float64) scene.Point {
	return scene.Point{
		X: f.X + f.W*f.x.Share(x),
		Y: f.Bottom() - f.H*f.y.Share(y),
	}
}

// valueAt is the inverse of place.
func (f plotFrame) valueAt(at scene.Point) figure.Point {
	return figure.Point{
		X: f.x.At((at.X - f.X) / f.W),
		Y: f.y.At((f.Bottom() - at.Y) / f.H),
	}
}

// plot draws from back to front: shading, axes, lines, markers and marks.
func (p *pen) plot(plot *figure.Plot, area scene.Rect) {
	r := p.yAxis(plot.Y, area, p.overhang(plot.X), p.footHeight(plot.X))
	if p.cramped {
		return
	}
	frame := plotFrame{Rect: r, x: plot.X, y: plot.Y}
	for _, series := range plot.Series {
		p.shade(series, frame)
	}
	p.yGrid(plot.Y, r)
	p.xAxis(plot.X, r, plot.X.Log)

	// Earlier lines and markers are larger, so that they show where later ones run on top.
	seriesOnTop := func(i int) float64 { return float64(len(plot.Series) - 1 - i) }
	var lines [][]scene.Point
	for i, series := range plot.Series {
		var line []scene.Point
		for _, corner := range series.Path(plot.X.Min) {
			line = append(line, frame.place(corner.X, corner.Y))
		}
		style := lineStyle(series.Tone)
		style.Width += 0.5 * seriesOnTop(i)
		p.Line(style, line...)
		lines = append(lines, line)
	}
	for i, series := range plot.Series {
		if !series.Plain {
			p.markers(series, frame, 1+0.16*seriesOnTop(i))
		}
	}
	p.marks(plot.Marks, frame, lines)
}

func lineStyle(tone figure.Tone) scene.Style {
	look := tone.Look()
	return scene.Style{Stroke: look.Line, Width: 2.6, Dash: look.Dash}
}

func areaFill(tone figure.Tone) scene.Color { return figure.Mix(tone.Look().Fill, figure.Paper, 0.25) }

// shade fills the area under each run of steps of one tone.
func (p *pen) shade(series figure.Series, frame plotFrame) {
	if !series.Steps {
		return
	}
	var outline []scene.Point
	left := frame.x.Min // where the next step starts
	for i, point := range series.Points {
		if outline == nil {
			outline = append(outline, frame.place(left, frame.y.Min))
		}
		outline = append(outline, frame.place(left, point.Y), frame.place(point.X, point.Y))
		left = point.X

		runGoesOn := i+1 < len(series.Points) && series.Points[i+1].Tone == point.Tone
		if runGoesOn {
			continue
		}
		if point.Tone != "" {
			outline = append(outline, frame.place(point.X, frame.y.Min))
			p.Polygon(scene.Style{Fill: areaFill(point.Tone)}, outline...)
		}
		outline = nil
	}
}

// markers draws a line's points, but for those too near the one before.
func (p *pen) markers(series figure.Series, frame plotFrame, scale float64) {
	const leastDistance = 11
	last := scene.Point{X: math.Inf(-1)}
	for _, point := range series.Points {
		at := frame.place(point.X, point.Y)
		if at.Distance(last) >= leastDistance*scale {
			p.marker(at, cmp.Or(point.Tone, series.Tone), scale)
			last = at
		}
	}
}

// marker draws a tone's shape. The shapes are sized to look about equally heavy.
func (p *pen) marker(at scene.Point, tone figure.Tone, scale float64) {
	look := tone.Look()
	radius := 5.6 * scale
	style := scene.Style{Fill: look.Line, Stroke: figure.Paper, Width: 1.1}
	corner := func(dx, dy float64) scene.Point { return scene.Point{X: at.X + dx*radius, Y: at.Y + dy*radius} }
	switch look.Marker {
	case figure.Triangle:
		p.Polygon(style, corner(0, -1.4), corner(1.3, 0.9), corner(-1.3, 0.9))
	case figure.Square:
		p.Polygon(style, corner(-0.92, -0.92), corner(0.92, -0.92), corner(0.92, 0.92), corner(-0.92, 0.92))
	case figure.Diamond:
		p.Polygon(style, corner(0, -1.35), corner(1.25, 0), corner(0, 1.35), corner(-1.25, 0))
	default:
		p.Disc(at, radius, style)
	}
}
