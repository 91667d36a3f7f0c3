package layout

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// segment is one layer's part of a bar, from one share of the value axis to a higher one.
type segment struct {
	from, to float64
	tone     figure.Tone
}

// stack returns the segments of a bar, and the share of the axis at which its note starts.
func stack(b *figure.Bars, bar int) (segments []segment, end float64) {
	total := 0.0
	for _, layer := range b.Layers {
		value := layer.Values[bar]
		if value == 0 {
			continue
		}
		from, to := b.Value.Share(total), b.Value.Share(total+value)
		segments = append(segments, segment{from: min(from, to), to: max(from, to), tone: layer.Tone})
		total += value
	}
	return segments, b.Value.Share(max(total, 0))
}

// wrapAll breaks each of texts into lines, and returns the width of the widest line.
func wrapAll(texts []string, font scene.Font, width float64, mostLines int) (wrapped [][]string, widest float64) {
	for _, text := range texts {
		lines := font.Wrap(text, width, mostLines)
		wrapped = append(wrapped, lines)
		widest = max(widest, font.Width(lines...))
	}
	return wrapped, widest
}

func isClipped(lines []string) bool { return strings.HasSuffix(strings.Join(lines, ""), "…") }

// barsAcross draws bars on their side, with labels to their left and notes at their ends.
func (p *pen) barsAcross(b *figure.Bars, area scene.Rect) {
	count := float64(len(b.Labels))
	height := area.H - p.footHeight(b.Value)
	pitch := min(height/count, p.em(4.6))
	p.require(pitch >= p.em(1.15))

	noteFont := p.small()
	mostLines := max(1, min(3, int(pitch/p.font.Leading())))
	labels, labelWidth := wrapAll(b.Labels, p.font, area.W*0.42, mostLines)
	notes, noteWidth := wrapAll(b.Notes, noteFont, area.W*0.36, mostLines)
	if p.font.Size > leastToAvoidClipping {
		p.require(!slices.ContainsFunc(labels, isClipped))
	}

	r := area.Trim(labelWidth+p.em(0.7), 0, max(noteWidth+p.em(0.6), p.em(1.5)), 0)
	r.H = pitch * count
	r.Y += (height - r.H) / 2
	if !p.requireRoom(r, 6, 1) {
		return
	}
	p.xAxis(b.Value, r, true)
	for i, label := range labels {
		y := r.Y + pitch*(float64(i)+0.5)
		segments, end := stack(b, i)
		for _, s := range segments {
			box := scene.Rect{
				X: r.X + r.W*s.from,
				Y: y - pitch*0.33,
				W: r.W * (s.to - s.from),
				H: pitch * 0.66,
			}
			p.tile(box, figure.Cell{Tone: s.tone})
		}
		p.Lines(label, r.X-p.em(0.6), y-heightOf(label, p.font)/2, scene.Right, p.font, figure.Ink)

		noteHeight := heightOf(notes[i], noteFont)
		note := scene.Rect{
			X: r.X + r.W*end + p.em(0.5),
			Y: y - noteHeight/2,
			W: noteFont.Width(notes[i]...),
			H: noteHeight,
		}
		p.Box(note, scene.Style{Fill: figure.Paper}) // hides a grid line
		p.Lines(notes[i], note.X, note.Y, scene.Left, noteFont, figure.Ink)
	}
}

// barsUp draws upright bars, with labels under them and notes on top.
func (p *pen) barsUp(b *figure.Bars, area scene.Rect) {
	r := p.yAxis(b.Value, area, 0, p.em(1.6))
	if p.cramped {
		return
	}
	p.yGrid(b.Value, r)
	font := p.small()
	pitch := r.W / float64(len(b.Labels))
	width := min(pitch*0.72, p.em(7))
	for i, label := range b.Labels {
		x := r.X + pitch*(float64(i)+0.5)
		segments, end := stack(b, i)
		for _, s := range segments {
			box := scene.Rect{
				X: x - width/2,
				Y: r.Bottom() - r.H*s.to,
				W: width,
				H: r.H * (s.to - s.from),
			}
			p.tile(box, figure.Cell{Tone: s.tone})
		}
		p.Text(label, x, r.Bottom()+p.em(0.9), scene.Center, font, figure.Ink)
		noteAt := scene.Point{X: x, Y: r.Bottom() - r.H*end - p.em(0.65)}
		p.backedText(b.Notes[i], noteAt, font.Heavy(), figure.Ink, figure.Paper)
	}
	p.require(font.Width(b.Labels...) <= pitch*0.94)
	p.Across(axisLine, r.X, r.Right(), r.Bottom()-r.H*b.Value.Share(0))
}
