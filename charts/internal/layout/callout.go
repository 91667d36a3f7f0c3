// A mark on a plot has a boxed label, joined to it by a short line. The box is tried at
// every point of a lattice over the plot, and goes where its cost is least. It costs to be far
// from the mark, more to hide a line, and most to cover a mark or another label.

package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// obstacles is what a label should keep clear of.
type obstacles struct {
	linePoints []scene.Point // at short intervals along the plot's lines
	boxes      []scene.Rect  // the marks, and the labels so far
}

// marks draws a ring and a label for each mark.
func (p *pen) marks(marks []figure.Mark, frame plotFrame, lines [][]scene.Point) {
	const clearance = 11 // around a mark
	avoid := obstacles{linePoints: pointsAlong(lines)}
	for _, mark := range marks {
		at := frame.place(mark.X, mark.Y)
		avoid.boxes = append(avoid.boxes, scene.Rect{X: at.X, Y: at.Y}.Inset(-clearance))
		if len(marks) == 1 {
			p.Down(guideLine, at.X, at.Y, frame.Bottom())
		}
	}
	for _, mark := range marks {
		at := frame.place(mark.X, mark.Y)
		box := p.callout(mark.Label, at, frame.Rect, avoid)
		avoid.boxes = append(avoid.boxes, box)
		p.callouts = append(p.callouts, frame.valueAt(box.Center()))
		p.Disc(at, 8.5, scene.Style{Fill: figure.Paper, Stroke: figure.Ink, Width: 2.4})
		p.Disc(at, 4.2, scene.Style{Fill: figure.Ink})
	}
}

// callout labels a point, and returns the label's box. The label's first line is its heading.
func (p *pen) callout(label string, at scene.Point, area scene.Rect, avoid obstacles) scene.Rect {
	headingFont := p.font.Heavy()
	detailFont := p.small()
	padding := p.em(0.5)
	widest := max(area.W*0.45, min(area.W-2*padding, p.em(14)))

	heading, rest, _ := strings.Cut(label, "\n")
	heading = headingFont.Clip(heading, widest)
	details := detailFont.Wrap(rest, widest, 4)
	box := scene.Rect{
		W: max(headingFont.Width(heading), detailFont.Width(details...)) + 2*padding,
		H: headingFont.Leading() + heightOf(details, detailFont) + padding,
	}
	p.require(box.H <= area.H*0.45)
	box = bestPlace(box, at, area.Inset(3), avoid)

	p.Line(scene.Style{Stroke: figure.Ink, Width: 1.2}, at, box.Nearest(at))
	p.Box(box, scene.Style{Fill: figure.Paper, Stroke: figure.Ink, Width: 1.2}).Radius = p.em(0.3)
	top := box.Y + padding/2
	top += p.Lines([]string{heading}, box.X+padding, top, scene.Left, headingFont, figure.Ink)
	p.Lines(details, box.X+padding, top, scene.Left, detailFont, figure.Ink)
	return box
}

// pointsAlong returns points at short intervals along the lines, up to a limit.
func pointsAlong(lines [][]scene.Point) []scene.Point {
	const (
		spacing    = 12
		mostPoints = 2000
	)
	var points []scene.Point
	for _, line := range lines {
		for i := 1; i < len(line) && len(points) < mostPoints; i++ {
			from, to := line[i-1], line[i]
			steps := math.Ceil(to.Distance(from) / spacing)
			for step := 1.0; step <= steps; step++ {
				points = append(points, scene.Point{
					X: from.X + (to.X-from.X)*step/steps,
					Y: from.Y + (to.Y-from.Y)*step/steps,
				})
			}
		}
	}
	return points
}

// bestPlace moves box to where in area it costs least as the label of a mark.
func bestPlace(box scene.Rect, mark scene.Point, area scene.Rect, avoid obstacles) scene.Rect {
	const (
		columns = 40
		rows    = 20
	)
	best := box
	least := math.Inf(1)
	for row := range rows + 1 {
		for column := range columns + 1 {
			box.X = area.X + (area.W-box.W)*float64(column)/columns
			box.Y = area.Y + (area.H-box.H)*float64(row)/rows
			if cost := avoid.cost(box, mark, least); cost < least {
				best = box
				least = cost
			}
		}
	}
	return best
}

// cost rates a place for a mark's label, in points of distance. It stops counting at limit.
func (o obstacles) cost(box scene.Rect, mark scene.Point, limit float64) float64 {
	const (
		bestDistance = 30
		hidesGuide   = 60  // the line that drops from the mark to the axis
		hidesLine    = 120 // for each of its points
		coversBox    = 1e6
	)
	cost := math.Abs(box.Nearest(mark).Distance(mark) - bestDistance)
	isUnderMark := box.Y > mark.Y && box.X-24 < mark.X && mark.X < box.Right()+24
	if isUnderMark {
		cost += hidesGuide
	}
	if slices.ContainsFunc(o.boxes, box.Inset(-4).Overlaps) {
		cost += coversBox
	}
	halo := box.Inset(-9)
	for _, point := range o.linePoints {
		if cost >= limit {
			break
		}
		if halo.Nearest(point) == point {
			cost += hidesLine
		}
	}
	return cost
}
