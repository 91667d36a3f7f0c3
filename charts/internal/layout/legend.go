package layout

import (
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// legendRow is the keys that share a line.
type legendRow struct {
	keys  []figure.Key
	width float64
}

// legend writes the keys in centred rows along the foot of area, and returns what is left.
func (p *pen) legend(f *figure.Figure, area scene.Rect) scene.Rect {
	if len(f.Legend) == 0 {
		return area
	}
	swatchWidth := p.em(1.1)
	if f.Plot != nil {
		swatchWidth = p.em(2) // enough to show a line's dashes
	}
	gap := p.em(1.2)
	rowHeight := p.em(1.35)
	rows := p.legendRows(f.Legend, area.W, swatchWidth, gap)
	area.H -= float64(len(rows)) * rowHeight
	for i, row := range rows {
		x := area.X + (area.W-row.width)/2
		y := area.Bottom() + (float64(i)+0.5)*rowHeight
		for _, key := range row.keys {
			p.swatch(f.Plot, key.Tone, scene.Rect{X: x, Y: y - p.em(0.5), W: swatchWidth, H: p.em(1)})
			label := p.Text(key.Label, x+swatchWidth+p.em(0.4), y, scene.Left, p.small(), figure.Ink)
			x = label.Right() + gap
		}
	}
	area.H -= p.em(0.5)
	return area
}

// legendRows fills rows of the given width with keys, clipping a label that is too long for one.
func (p *pen) legendRows(keys []figure.Key, width, swatchWidth, gap float64) []legendRow {
	font := p.small()
	var rows []legendRow
	for _, key := range keys {
		key.Label = font.Clip(key.Label, width-swatchWidth-p.em(0.5))
		keyWidth := swatchWidth + p.em(0.4) + font.Width(key.Label)
		last := len(rows) - 1
		if last < 0 || rows[last].width+gap+keyWidth > width {
			rows = append(rows, legendRow{keys: []figure.Key{key}, width: keyWidth})
			continue
		}
		rows[last].keys = append(rows[last].keys, key)
		rows[last].width = rows[last].width + gap + keyWidth
	}
	return rows
}

// swatch shows a tone as the figure does: as a cell, as a plot's line, or as the area under one.
func (p *pen) swatch(plot *figure.Plot, tone figure.Tone, r scene.Rect) {
	if plot == nil {
		p.tile(r, figure.Cell{Tone: tone})
		return
	}
	for _, series := range plot.Series {
		if series.Tone == tone {
			p.Across(lineStyle(tone), r.X, r.Right(), r.Center().Y)
			if !series.Plain {
				p.marker(r.Center(), tone, 1)
			}
			return
		}
	}
	p.Box(r, scene.Style{Fill: areaFill(tone)})
	p.marker(r.Center(), tone, 1)
}
