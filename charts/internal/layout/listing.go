// A listing has four columns, and a line with a fault takes a second row to name it:
//
//	number   code                 lane use   note
//	         ▲ fault

package layout

import (
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// listingColumns is the width of each column.
type listingColumns struct {
	number, code, laneUse, note float64
}

func (p *pen) codeFont() scene.Font {
	font := p.font
	font.Mono = true
	return font
}

// listing draws source lines, with a bar of lane use and a note beside each.
func (p *pen) listing(lines []figure.Line, area scene.Rect) {
	widths := p.measureListing(lines)
	wantedByCode := widths.code
	widths.note = min(widths.note, area.W*0.34)
	widths.code = area.W - widths.number - widths.laneUse - widths.note - p.em(0.8)
	if widths.laneUse > 0 {
		x := area.Right() - widths.note - widths.laneUse
		p.Text("lanes at work", x, area.Y+p.em(0.5), scene.Left, p.small(), figure.Muted)
		area = area.Trim(0, p.em(1.2), 0, 0)
	}

	rows := len(lines)
	for _, line := range lines {
		if line.Fault != "" {
			rows++
		}
	}
	pitch := min(area.H/float64(rows), p.em(2))
	clipsNeedlessly := wantedByCode > widths.code && p.font.Size > leastToAvoidClipping
	if !p.require(pitch >= p.em(1.1) && !clipsNeedlessly) {
		return
	}

	y := area.Y + pitch/2
	for _, line := range lines {
		if line.Fault != "" {
			p.faultBand(scene.Rect{X: area.X, Y: y - pitch/2, W: area.W, H: 2 * pitch})
			font := p.small().Heavy()
			fault := font.Clip("▲ "+line.Fault, area.W-widths.number)
			p.Text(fault, area.X+widths.number, y+pitch, scene.Left, font, figure.Alarm)
		}
		p.sourceLine(line, area, y, widths)
		y += pitch
		if line.Fault != "" {
			y += pitch
		}
	}
}

// measureListing returns the widths that the columns need for nothing to be clipped.
func (p *pen) measureListing(lines []figure.Line) listingColumns {
	var widths listingColumns
	for _, line := range lines {
		widths.number = max(widths.number, p.codeFont().Width(strconv.Itoa(line.Number))+p.em(1.2))
		widths.code = max(widths.code, p.codeFont().Width(line.Code))
		widths.note = max(widths.note, p.small().Width(line.Note))
		if line.Share >= 0 {
			widths.laneUse = p.em(7.2)
		}
	}
	return widths
}

// faultBand tints a box, and gives it a red edge.
func (p *pen) faultBand(band scene.Rect) {
	p.Box(band, scene.Style{Fill: figure.Mix(figure.Paper, figure.Alarm, 0.09)})
	band.W = p.em(0.22)
	p.Box(band, scene.Style{Fill: figure.Alarm})
}

// sourceLine draws the four columns of a line whose middle is at height y.
func (p *pen) sourceLine(line figure.Line, area scene.Rect, y float64, widths listingColumns) {
	codeX := area.X + widths.number
	noteX := area.Right() - widths.note
	number := "…"
	if line.Number > 0 {
		number = strconv.Itoa(line.Number)
	}
	p.Text(number, codeX-p.em(0.7), y, scene.Right, p.codeFont(), figure.Muted)
	p.Text(p.codeFont().Clip(line.Code, widths.code), codeX, y, scene.Left, p.codeFont(), figure.Ink)
	if line.Share >= 0 {
		p.laneUse(line.Share, noteX-widths.laneUse, y)
	}
	p.Text(p.small().Clip(line.Note, widths.note), noteX, y, scene.Left, p.small(), figure.Ink)
}

// laneUse draws a bar that is filled to a share, and then that share in figures.
func (p *pen) laneUse(share, x, y float64) {
	bar := scene.Rect{X: x, Y: y - p.em(0.45), W: p.em(3.6), H: p.em(0.9)}
	p.tile(bar, figure.Cell{Tone: figure.Idle})
	percent := figure.Count(int(100*share+0.5)) + "%"
	p.Text(percent, bar.Right()+p.em(2.8), y, scene.Right, p.small(), figure.Ink)
	bar.W *= min(share, 1)
	p.tile(bar, figure.Cell{Tone: figure.Solid})
}
