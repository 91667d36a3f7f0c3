package layout

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// timelineFrame is the rectangle that a timeline's lanes fill.
type timelineFrame struct {
	scene.Rect
	time  figure.Axis
	pitch float64 // from one lane to the next
}

func (f timelineFrame) laneTop(lane int) float64 { return f.Y + f.pitch*float64(lane) }

// span returns the box of a period in a lane.
func (f timelineFrame) span(period figure.Period, lane int) scene.Rect {
	from, to := f.time.Share(period.From), f.time.Share(period.To)
	return scene.Rect{
		X: f.X + f.W*from,
		Y: f.laneTop(lane),
		W: f.W * max(to-from, 0),
		H: f.pitch,
	}
}

func (p *pen) timeline(t *figure.Timeline, area scene.Rect) {
	r := p.timelineBody(t, area)
	if !p.requireRoom(r, 10, 2) {
		return
	}
	frame := timelineFrame{Rect: r, time: t.Time, pitch: (r.H - 3) / float64(len(t.Lanes))}
	for i, lane := range t.Lanes {
		sharing := lanesSharingLabel(t.Lanes[i:])
		if lane.Label != "" {
			if sharing > 1 && i > 0 {
				p.Across(scene.Style{Stroke: figure.Muted, Width: 0.8}, area.X, r.Right(), frame.laneTop(i))
			}
			height := frame.pitch * float64(sharing)
			font := p.small()
			font.Size = min(font.Size, height*0.95)
			p.Text(lane.Label, r.X-p.em(0.5), frame.laneTop(i)+height/2, scene.Right, font, figure.Muted)
		}
		for _, period := range lane.Periods {
			p.period(frame.span(period, i), period.Cell, sharing == 1)
		}
	}
	for _, era := range t.Eras {
		box := frame.span(era, 0)
		p.nameSpan(era.Text, box, r.Y-p.em(0.75))
		if era.From > t.Time.Min {
			p.Down(guideLine, box.X, r.Y-p.em(1.2), r.Bottom())
		}
	}
	p.xAxis(t.Time, r, false)
}

// timelineBody returns where the lanes go, amid their labels, the eras and the axis.
func (p *pen) timelineBody(t *figure.Timeline, area scene.Rect) scene.Rect {
	var labelWidth, eraHeight float64
	for _, lane := range t.Lanes {
		labelWidth = max(labelWidth, p.small().Width(lane.Label))
	}
	if len(t.Eras) > 0 {
		eraHeight = p.em(1.4)
	}
	r := area.Trim(labelWidth+p.em(0.6), eraHeight, p.overhang(t.Time), p.footHeight(t.Time))
	if spare := r.H - p.em(3)*float64(len(t.Lanes)); spare > 0 {
		return r.Trim(0, spare/2, 0, spare/2)
	}
	return r
}

// lanesSharingLabel counts the first lane, and those with no label that follow it.
func lanesSharingLabel(lanes []figure.Lane) int {
	count := 1
	for count < len(lanes) && lanes[count].Label == "" {
		count++
	}
	return count
}

// period draws a cell in a lane. The last lane under a label leaves more air below it.
func (p *pen) period(box scene.Rect, cell figure.Cell, inLastLane bool) {
	gapX := min(0.9, box.W/8)
	gapY := min(1.2, box.H/10)
	box = box.Trim(gapX, gapY, gapX, gapY)
	if inLastLane {
		box.H -= gapY * 1.5
	}
	if p.small().Width(cell.Text) > box.W*1.1 { // "17 waiting" can do as "17"
		cell.Text, _, _ = strings.Cut(cell.Text, " ")
	}
	font := p.fitCells([]figure.Cell{cell}, box.W, box.H*1.1).text
	font.Size = min(font.Size, p.small().Size)
	p.cell(box, cell, cellFonts{text: font})
}
