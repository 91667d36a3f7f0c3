package layout

import (
	"iter"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// Font sizes, in points, that decide what gives way when text does not fit.
const (
	// leastLegible is the size below which a lesser text is left out.
	leastLegible = 8.5
	// leastToAvoidClipping is the size down to which smaller text is better than a text cut short.
	leastToAvoidClipping = 12
)

// pen draws one attempt at a figure.
type pen struct {
	*scene.Scene
	font     scene.Font
	cramped  bool           // the text leaves too little room for the picture
	callouts []figure.Point // where a plot's labels went, for [Callouts]
}

// em returns a length in font sizes.
func (p *pen) em(n float64) float64 { return n * p.font.Size }

// small is the font of ticks, keys and other lesser labels.
func (p *pen) small() scene.Font { return p.font.Scaled(0.89) }

// require marks the attempt as cramped unless ok, and reports whether it is still good.
func (p *pen) require(ok bool) bool {
	if !ok {
		p.cramped = true
	}
	return !p.cramped
}

// requireRoom requires r to be at least so many font sizes wide and high.
func (p *pen) requireRoom(r scene.Rect, width, height float64) bool {
	return p.require(r.W >= p.em(width) && r.H >= p.em(height))
}

// textAtTop writes text at the top of area, and returns what is left.
func (p *pen) textAtTop(area scene.Rect, text string, font scene.Font, ink scene.Color, mostLines int) scene.Rect {
	lines := font.Wrap(text, area.W, mostLines)
	height := p.Lines(lines, area.X, area.Y, scene.Left, font, ink)
	return area.Trim(0, height, 0, 0)
}

// backedText centres text on a patch that hides the lines under it. With no backing there is no patch.
func (p *pen) backedText(text string, at scene.Point, font scene.Font, ink, backing scene.Color) {
	if backing != "" && text != "" {
		width := font.Width(text)
		patch := scene.Rect{X: at.X - width/2, Y: at.Y - font.Size/2, W: width, H: font.Size}
		p.Box(patch, scene.Style{Fill: backing})
	}
	p.Text(text, at.X, at.Y, scene.Center, font, ink)
}

// nameSpan centres a name on the width of a box, at height y, if it can be legible there.
func (p *pen) nameSpan(name string, box scene.Rect, y float64) {
	font := p.small().Fit(box.W*0.94, name)
	if font.Size >= leastLegible {
		p.Text(name, box.Center().X, y, scene.Center, font, figure.Ink)
	}
}

// panel returns the i-th of n equal parts of area, set in so many columns.
func (p *pen) panel(area scene.Rect, i, n, columns int) scene.Rect {
	rows := (n + columns - 1) / columns
	gapX, gapY := p.em(1.6), p.em(0.7)
	pitchX := (area.W + gapX) / float64(columns)
	pitchY := (area.H + gapY) / float64(rows)
	return scene.Rect{
		X: area.X + pitchX*float64(i%columns),
		Y: area.Y + pitchY*float64(i/columns),
		W: pitchX - gapX,
		H: pitchY - gapY,
	}
}

func heightOf(lines []string, font scene.Font) float64 { return float64(len(lines)) * font.Leading() }

// stride returns how many labels to step over, for those of the given size
// to stand clear when they are pitch apart.
func stride(size, pitch float64) int {
	n := 1
	for float64(n)*pitch < size && n < 1<<20 {
		n *= 2
	}
	return n
}

// stretches yields the start and the end of each unbroken range of 0 to n in which holds is true.
func stretches(n int, holds func(int) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := 0; from < n; {
			to := from
			for to < n && holds(to) {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
			from = to + 1
		}
	}
}
