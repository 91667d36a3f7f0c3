// Package layout turns a figure's description into a scene, measuring every
// label so that none is clipped or covers another.
//
// It works by trial. A pen draws the whole figure at one font size, taking the title, the
// note and the legend off the edges of the page and giving what is left to the body. If the
// pen finds itself cramped, or two labels clash, a new one starts again in smaller text. Most
// lengths are therefore in font sizes (see pen.em), and shrink with the text.
package layout

import (
	"cmp"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// The margins around a figure, in points.
const (
	pageMargin = 28
	boxMargin  = 2
)

// Whole lays f out at its own size, with a margin. f must pass its Check.
func Whole(f *figure.Figure) *scene.Scene {
	width, height := f.Canvas()
	return fit(f, width, height, pageMargin).Scene
}

// Inside lays f out to fill a box on a slide.
func Inside(f *figure.Figure, width, height float64) *scene.Scene {
	return fit(f, width, height, boxMargin).Scene
}

// Callouts returns where the middle of each mark's label hides least of a
// plot, in the plot's own units, for the back ends that draw their own axes.
func Callouts(f *figure.Figure, width, height float64) []figure.Point {
	bare := figure.Figure{Plot: f.Plot, Legend: f.Legend, FontSize: f.FontSize}
	places := fit(&bare, width, height, boxMargin).callouts
	for _, mark := range f.Plot.Marks[len(places):] { // there was no room at all
		places = append(places, figure.Point{X: mark.X, Y: mark.Y})
	}
	return places
}

// fit shrinks the text until it all fits, and returns the last attempt.
func fit(f *figure.Figure, width, height, margin float64) *pen {
	const (
		shrinkage    = 0.92
		smallestSize = 4
	)
	page := scene.Rect{W: width, H: height}
	for size := cmp.Or(f.FontSize, figure.DefaultFontSize); ; size *= shrinkage {
		p := &pen{
			Scene: &scene.Scene{Width: width, Height: height},
			font:  scene.Font{Size: size},
		}
		p.figure(f, page.Inset(margin))
		fits := !p.cramped && p.Clash(page) == ""
		if fits || size < smallestSize {
			return p
		}
	}
}

func (p *pen) figure(f *figure.Figure, whole scene.Rect) {
	const leastBodyShare = 0.45 // of the height
	area := p.heading(f, whole)
	area = p.note(f.Note, area)
	area = p.legend(f, area)
	if !p.require(area.H >= whole.H*leastBodyShare) {
		return
	}
	switch {
	case f.Plot != nil:
		p.plot(f.Plot, area)
	case f.Bars != nil && f.Bars.Across:
		p.barsAcross(f.Bars, area)
	case f.Bars != nil:
		p.barsUp(f.Bars, area)
	case f.Heat != nil:
		p.heat(f.Heat, area)
	case len(f.Grids) > 0:
		p.grids(f.Grids, area)
	case len(f.Links) > 0:
		p.links(f.Links, area)
	case f.BarTable != nil:
		p.barTable(f.BarTable, area)
	case f.Timeline != nil:
		p.timeline(f.Timeline, area)
	case len(f.Listing) > 0:
		p.listing(f.Listing, area)
	default:
		p.message(f.Message, area)
	}
}

// heading writes the title and the subtitle at the top of area, and returns what is left.
func (p *pen) heading(f *figure.Figure, area scene.Rect) scene.Rect {
	// A dense body shrinks the text, but the title need not follow it at once.
	unshrunk := min(cmp.Or(f.FontSize, figure.DefaultFontSize), figure.DefaultFontSize)
	size := max(p.font.Size, min(p.em(1.4), unshrunk))
	titleFont := scene.Font{Size: size * 1.45, Bold: true}.Fit(area.W, f.Title)
	titleFont.Size = max(titleFont.Size, p.em(1.15))

	rest := p.textAtTop(area, f.Title, titleFont, figure.Ink, 2)
	rest = p.textAtTop(rest, f.Subtitle, p.font, figure.Muted, 3)
	if rest == area {
		return area
	}
	return rest.Trim(0, p.em(0.6), 0, 0)
}

// note writes small print at the foot of area, and returns what is left.
func (p *pen) note(text string, area scene.Rect) scene.Rect {
	if text == "" {
		return area
	}
	font := p.font.Scaled(0.78)
	lines := font.Wrap(text, area.W, 4)
	height := heightOf(lines, font)
	p.Lines(lines, area.X, area.Bottom()-height, scene.Left, font, figure.Muted)
	area.H -= height + p.em(0.4)
	return area
}

// message says why there is no figure, on a panel with a red edge.
func (p *pen) message(text string, area scene.Rect) {
	lines := p.font.Wrap(text, area.W-p.em(2.5), 24)
	area.H = heightOf(lines, p.font) + p.em(2)
	edge := area
	edge.W = p.em(0.3)
	p.Box(area, scene.Style{Fill: figure.Panel})
	p.Box(edge, scene.Style{Fill: figure.Alarm})
	p.Lines(lines, area.X+p.em(1.3), area.Y+p.em(1), scene.Left, p.font, figure.Ink)
}
