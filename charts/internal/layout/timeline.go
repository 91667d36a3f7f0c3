package layout

import (
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func (p *pen) timeline(t *figure.Timeline, area scene.Rect) {
	font, left, top := p.small(), 0.0, 0.0
	for _, lane := range t.Lanes {
		left = max(left, font.Width(lane.Label))
	}
	if len(t.Eras) > 0 {
		top = p.em(1.4)
	}
	r := area.Trim(left+p.em(0.6), top, font.Width(tickLabels(t.Time)...)/2+2, p.footHeight(t.Time))
	if spare := r.H - p.em(3)*float64(len(t.Lanes)); spare > 0 {
		r = r.Trim(0, spare/2, 0, spare/2)
	}
	if !p.need(r, 10, 2) {
		return
	}
	pitch := (r.H - 3) / float64(len(t.Lanes))
	span := func(period figure.Period, lane int) scene.Rect {
		from, to := t.Time.Share(period.From), t.Time.Share(period.To)
		return scene.Rect{X: r.X + r.W*from, Y: r.Y + pitch*float64(lane), W: r.W * max(to-from, 0), H: pitch}
	}
	for i, lane := range t.Lanes {
		shared := 1
		for i+shared < len(t.Lanes) && t.Lanes[i+shared].Label == "" {
			shared++
		}
		if lane.Label != "" {
			label, height := font, pitch*float64(shared)
			label.Size = min(font.Size, height*0.95)
			if shared > 1 && i > 0 {
				p.Across(scene.Style{Stroke: figure.Muted, Width: 0.8}, area.X, r.Right(), r.Y+pitch*float64(i))
			}
			p.Text(lane.Label, r.X-p.em(0.5), r.Y+pitch*float64(i)+height/2, scene.Right, label, figure.Muted)
		}
		for _, period := range lane.Periods {
			box := span(period, i)
			gapX, gapY := min(0.9, box.W/8), min(1.2, pitch/10)
			box = box.Trim(gapX, gapY, gapX, gapY)
			if shared == 1 { // more air between lanes of different names
				box.H -= gapY * 1.5
			}
			if font.Width(period.Text) > box.W*1.1 { // "17 waiting" can do as "17"
				period.Text, _, _ = strings.Cut(period.Text, " ")
			}
			text, _ := p.cellFonts([]figure.Cell{period.Cell}, box.W, box.H*1.1)
			text.Size = min(text.Size, font.Size)
			p.cell(box, period.Cell, text, scene.Font{})
		}
	}
	for _, era := range t.Eras {
		box := span(era, 0)
		if fitted := font.Fit(box.W*0.94, era.Text); fitted.Size >= leastLegible {
			p.Text(era.Text, box.Center().X, r.Y-p.em(0.75), scene.Center, fitted, figure.Ink)
		}
		if era.From > t.Time.Min {
			p.Down(scene.Style{Stroke: figure.Ink, Width: 1.2, Dash: []float64{4, 3}}, box.X, r.Y-p.em(1.2), r.Bottom())
		}
	}
	p.xAxis(t.Time, r, false)
}

// listing draws source lines, with a bar of lane use and a note beside each.
func (p *pen) listing(lines []figure.Line, area scene.Rect) {
	code, font := p.font, p.small()
	code.Mono = true
	var gutter, notes, bar, widest float64
	rows := len(lines)
	for _, line := range lines {
		gutter = max(gutter, code.Width(strconv.Itoa(line.Number))+p.em(1.2))
		notes, widest = max(notes, font.Width(line.Note)), max(widest, code.Width(line.Code))
		if line.Share >= 0 {
			bar = p.em(7.2)
		}
		if line.Fault != "" {
			rows++
		}
	}
	notes = min(notes, area.W*0.34)
	if bar > 0 {
		p.Text("lanes at work", area.Right()-notes-bar, area.Y+p.em(0.5), scene.Left, font, figure.Muted)
		area = area.Trim(0, p.em(1.2), 0, 0)
	}
	room := area.W - gutter - bar - notes - p.em(0.8)
	pitch := min(area.H/float64(rows), p.em(2))
	if p.cramped = pitch < p.em(1.1) || widest > room && p.font.Size > 12; p.cramped {
		return
	}
	y := area.Y + pitch/2
	for _, line := range lines {
		if line.Fault != "" {
			band := scene.Rect{X: area.X, Y: y - pitch/2, W: area.W, H: 2 * pitch}
			p.Box(band, scene.Style{Fill: figure.Mix(figure.Paper, figure.Alarm, 0.09)})
			band.W = p.em(0.22)
			p.Box(band, scene.Style{Fill: figure.Alarm})
			p.Text(font.Heavy().Clip("▲ "+line.Fault, area.W-gutter), area.X+gutter, y+pitch, scene.Left, font.Heavy(), figure.Alarm)
		}
		number := "…"
		if line.Number > 0 {
			number = strconv.Itoa(line.Number)
		}
		p.Text(number, area.X+gutter-p.em(0.7), y, scene.Right, code, figure.Muted)
		p.Text(code.Clip(line.Code, room), area.X+gutter, y, scene.Left, code, figure.Ink)
		if line.Share >= 0 {
			track := scene.Rect{X: area.Right() - notes - bar, Y: y - p.em(0.45), W: p.em(3.6), H: p.em(0.9)}
			p.tile(track, figure.Cell{Tone: figure.Idle})
			p.Text(figure.Count(int(100*line.Share+0.5))+"%", track.Right()+p.em(2.8), y, scene.Right, font, figure.Ink)
			track.W *= min(line.Share, 1)
			p.tile(track, figure.Cell{Tone: figure.Solid})
		}
		p.Text(font.Clip(line.Note, notes), area.Right()-notes, y, scene.Left, font, figure.Ink)
		if y += pitch; line.Fault != "" {
			y += pitch
		}
	}
}
