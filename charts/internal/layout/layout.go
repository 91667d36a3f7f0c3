// Package layout turns a figure's description into a scene, measuring every
// label so that none is clipped or covers another.
package layout

import (
	"cmp"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// Whole lays f out at its own size, with a margin. f must pass its Check.
func Whole(f *figure.Figure) *scene.Scene {
	width, height := f.Canvas()
	return fit(f, width, height, 28).Scene
}

// Inside lays f out to fill a box on a slide.
func Inside(f *figure.Figure, width, height float64) *scene.Scene {
	return fit(f, width, height, 2).Scene
}

// Callouts returns where the middle of each mark's label hides least of a
// plot, in the plot's own units, for the back ends that draw their own axes.
func Callouts(f *figure.Figure, width, height float64) []figure.Point {
	bare := figure.Figure{Plot: f.Plot, Legend: f.Legend, FontSize: f.FontSize}
	places := fit(&bare, width, height, 2).callouts
	for _, mark := range f.Plot.Marks[len(places):] { // there was no room at all
		places = append(places, figure.Point{X: mark.X, Y: mark.Y})
	}
	return places
}

// fit shrinks the text until it all fits.
func fit(f *figure.Figure, width, height, margin float64) *pen {
	const smallest = 4
	for size := cmp.Or(f.FontSize, figure.DefaultFontSize); ; size *= 0.92 {
		p := &pen{Scene: &scene.Scene{Width: width, Height: height}, font: scene.Font{Size: size}}
		page := scene.Rect{W: width, H: height}
		p.figure(f, page.Inset(margin))
		if size < smallest || !p.cramped && p.Clash(page) == "" {
			return p
		}
	}
}

// pen draws one attempt at a figure.
type pen struct {
	*scene.Scene
	font     scene.Font
	cramped  bool // the text leaves too little room for the picture
	callouts []figure.Point
}

// em returns a length in font sizes.
func (p *pen) em(n float64) float64 { return n * p.font.Size }

// small is the font of ticks, keys and other lesser labels.
func (p *pen) small() scene.Font { return p.font.Scaled(0.89) }

// need notes whether r is at least so many font sizes wide and high.
func (p *pen) need(r scene.Rect, width, height float64) bool {
	p.cramped = p.cramped || r.W < p.em(width) || r.H < p.em(height)
	return !p.cramped
}

// block writes text at the top of area, and returns what is left.
func (p *pen) block(area scene.Rect, text string, font scene.Font, ink scene.Color, lines int) scene.Rect {
	return area.Trim(0, p.Lines(font.Wrap(text, area.W, lines), area.X, area.Y, scene.Left, font, ink), 0, 0)
}

func (p *pen) figure(f *figure.Figure, area scene.Rect) {
	whole := area
	// A dense body shrinks the text, but the title need not follow it at once.
	size := max(p.font.Size, min(p.em(1.4), cmp.Or(f.FontSize, figure.DefaultFontSize), figure.DefaultFontSize))
	title := scene.Font{Size: size * 1.45, Bold: true}.Fit(area.W, f.Title)
	title.Size = max(title.Size, p.em(1.15))
	area = p.block(area, f.Title, title, figure.Ink, 2)
	area = p.block(area, f.Subtitle, p.font, figure.Muted, 3)
	if area != whole {
		area = area.Trim(0, p.em(0.6), 0, 0)
	}
	if f.Note != "" {
		font := p.font.Scaled(0.78)
		lines := font.Wrap(f.Note, area.W, 4)
		height := float64(len(lines)) * font.Leading()
		p.Lines(lines, area.X, area.Bottom()-height, scene.Left, font, figure.Muted)
		area.H -= height + p.em(0.4)
	}
	area = p.legend(f, area)
	if p.cramped = area.H < whole.H*0.45; p.cramped {
		return
	}
	switch {
	case f.Plot != nil:
		p.plot(f.Plot, area)
	case f.Bars != nil:
		p.bars(f.Bars, area)
	case f.Heat != nil:
		p.heat(f.Heat, area)
	case len(f.Grids) > 0:
		p.grids(f.Grids, area)
	case len(f.Links) > 0:
		p.links(f.Links, area)
	case f.Timeline != nil:
		p.timeline(f.Timeline, area)
	case len(f.Listing) > 0:
		p.listing(f.Listing, area)
	default:
		p.message(f.Message, area)
	}
}

func (p *pen) message(text string, area scene.Rect) {
	lines := p.font.Wrap(text, area.W-p.em(2.5), 24)
	area.H = float64(len(lines))*p.font.Leading() + p.em(2)
	p.Box(area, scene.Style{Fill: figure.Panel})
	p.Box(scene.Rect{X: area.X, Y: area.Y, W: p.em(0.3), H: area.H}, scene.Style{Fill: figure.Alarm})
	p.Lines(lines, area.X+p.em(1.3), area.Y+p.em(1), scene.Left, p.font, figure.Ink)
}

// legend writes the keys along the foot of area, and returns what is left.
func (p *pen) legend(f *figure.Figure, area scene.Rect) scene.Rect {
	if len(f.Legend) == 0 {
		return area
	}
	font, swatch, gap := p.small(), p.em(1.1), p.em(1.2)
	if f.Plot != nil {
		swatch = p.em(2)
	}
	var rows [][]figure.Key
	var widths []float64
	for _, key := range f.Legend {
		key.Label = font.Clip(key.Label, area.W-swatch-p.em(0.5))
		width := swatch + p.em(0.4) + font.Width(key.Label)
		if last := len(rows) - 1; last >= 0 && widths[last]+gap+width <= area.W {
			rows[last], widths[last] = append(rows[last], key), widths[last]+gap+width
		} else {
			rows, widths = append(rows, []figure.Key{key}), append(widths, width)
		}
	}
	area.H -= float64(len(rows)) * p.em(1.35)
	for i, row := range rows {
		x, y := area.X+(area.W-widths[i])/2, area.Bottom()+(float64(i)+0.5)*p.em(1.35)
		for _, key := range row {
			p.swatch(f.Plot, key.Tone, scene.Rect{X: x, Y: y - p.em(0.5), W: swatch, H: p.em(1)})
			x = p.Text(key.Label, x+swatch+p.em(0.4), y, scene.Left, font, figure.Ink).Right() + gap
		}
	}
	area.H -= p.em(0.5)
	return area
}

func (p *pen) swatch(plot *figure.Plot, tone figure.Tone, r scene.Rect) {
	if plot == nil {
		p.tile(r, figure.Cell{Tone: tone})
		return
	}
	for _, series := range plot.Series {
		if series.Tone == tone {
			p.Across(p.stroke(tone), r.X, r.Right(), r.Center().Y)
			if !series.Plain {
				p.marker(r.Center(), tone, 1)
			}
			return
		}
	}
	p.Box(r, scene.Style{Fill: areaFill(tone)})
	p.marker(r.Center(), tone, 1)
}

// tile draws a cell's box, without its text.
func (p *pen) tile(r scene.Rect, cell figure.Cell) {
	look := cell.Tone.Look()
	if look.Fill == "" {
		return
	}
	style := scene.Style{Fill: look.Fill}
	if look.Dotted {
		style = scene.Style{Fill: look.Fill, Stroke: look.Line, Width: min(1.5, r.W/8), Dash: []float64{3, 2}}
		r = r.Inset(style.Width / 2)
	}
	if cell.Used != 0 {
		p.slices(r, cell)
		return
	}
	p.Box(r, style).Tip = cell.Tip
	if look.Hatched {
		p.hatch(r, look.Line)
	}
}

// slices fills the used parts of a cell, and shows the others as waste.
func (p *pen) slices(r scene.Rect, cell figure.Cell) {
	p.tile(r, figure.Cell{Tone: figure.Idle, Tip: cell.Tip})
	runs(32, func(i int) bool { return cell.Used>>i&1 == 1 }, func(from, to int) {
		part := scene.Rect{X: r.X + r.W*float64(from)/32, Y: r.Y, W: r.W * float64(to-from) / 32, H: r.H}
		p.Box(part, scene.Style{Fill: cell.Tone.Look().Fill}).Tip = cell.Tip
	})
	p.Box(r, scene.Style{Stroke: figure.Muted, Width: 1})
}

// hatch strikes r through with rising lines.
func (p *pen) hatch(r scene.Rect, ink scene.Color) {
	const spacing = 9
	for d := min(spacing, (r.W+r.H)/2); d < r.W+r.H; d += spacing {
		p.Line(scene.Style{Stroke: ink, Width: 0.9},
			scene.Point{X: r.X + max(0, d-r.H), Y: r.Y + min(d, r.H)},
			scene.Point{X: r.X + min(d, r.W), Y: r.Y + max(0, d-r.W)})
	}
}

// leastLegible is the size below which a cell's text is left out.
const leastLegible = 8.5

// cellFonts returns the fonts that fit every one of cells into a box. A size
// of 0 means that the text, or the line above it, has no room.
func (p *pen) cellFonts(cells []figure.Cell, width, height float64) (text, above scene.Font) {
	text, above = p.font, p.font.Scaled(0.72)
	hasAbove := false
	for _, cell := range cells {
		if cell.Tone != "" {
			text = text.Fit(width*0.86-1.5, cell.Text)
			above = above.Fit(width*0.86-1.5, cell.Above)
			hasAbove = hasAbove || cell.Above != ""
		}
	}
	above.Size = min(above.Size, height*0.34, text.Size*0.9)
	if hasAbove && above.Size >= leastLegible {
		text.Size = min(text.Size, height*0.46)
	} else {
		text.Size, above.Size = min(text.Size, height*0.78), 0
	}
	if text.Size < leastLegible {
		return scene.Font{}, scene.Font{}
	}
	return text, above
}

// cell draws a cell with its text.
func (p *pen) cell(r scene.Rect, cell figure.Cell, text, above scene.Font) {
	p.tile(r, cell)
	at, look, backing := r.Center(), cell.Tone.Look(), scene.Color("")
	if look.Hatched {
		backing = look.Fill
	}
	if cell.Tone == "" {
		text = p.small().Fit(r.W, cell.Text)
		text.Size = min(text.Size, r.H)
	}
	if above.Size > 0 && cell.Above != "" {
		p.backedText(cell.Above, scene.Point{X: at.X, Y: at.Y - text.Size*0.54}, above, look.Text, backing)
		at.Y += above.Size * 0.54
	}
	if text.Size > 0 {
		p.backedText(cell.Text, at, text, look.Text, backing)
	}
}

// backedText centres text on a patch that hides the lines under it.
func (p *pen) backedText(text string, at scene.Point, font scene.Font, ink, backing scene.Color) {
	if width := font.Width(text); backing != "" && text != "" {
		p.Box(scene.Rect{X: at.X - width/2, Y: at.Y - font.Size/2, W: width, H: font.Size}, scene.Style{Fill: backing})
	}
	p.Text(text, at.X, at.Y, scene.Center, font, ink)
}

// stride returns how many labels to step over, for those of the given size
// to stand clear when they are pitch apart.
func stride(size, pitch float64) int {
	n := 1
	for float64(n)*pitch < size && n < 1<<20 {
		n *= 2
	}
	return n
}
