// Package show writes a deck for presenting as it is: as PDF or as a web page.
package show

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// PDF returns a page for each slide.
func PDF(d deck.Deck) ([]byte, error) {
	var pages []*scene.Scene
	for i, slide := range d.Slides {
		pages = append(pages, Scene(slide, i+1))
	}
	return paint.PDF(d.Title, pages...)
}

// Scene draws one slide.
func Scene(slide deck.Slide, number int) *scene.Scene {
	s := &scene.Scene{Width: figure.SlideWidth, Height: figure.SlideHeight}
	area, font, lines := slide.Heading()
	aboveTitle := area.H - float64(len(lines))*font.Leading()
	if slide.Cover {
		s.Box(deck.CoverRule, scene.Style{Fill: figure.Blue.Look().Line})
	} else {
		aboveTitle /= 2 // only a cover's title stands on the foot of its area
		corner := deck.NumberArea
		numberFont := scene.Font{Size: deck.NumberSize}
		s.Text(strconv.Itoa(number), corner.Right(), corner.Center().Y, scene.Right, numberFont, figure.Muted)
	}
	s.Lines(lines, area.X, area.Y+aboveTitle, scene.Left, font, figure.Ink)
	for _, box := range slide.Boxes {
		drawBox(s, box)
	}
	return s
}

func drawBox(s *scene.Scene, box deck.Box) {
	switch {
	case box.Text != nil:
		drawText(s, box)
	case box.Code != nil:
		if !box.Code.Output {
			s.Box(box.Rect, scene.Style{Fill: figure.Panel})
		}
		drawLines(s, box.Code.Lines, box.Inset(deck.CodePadding), scene.Left, box.Size)
	case box.Table != nil:
		drawTable(s, box)
	case box.Picture != nil:
		s.Shapes = append(s.Shapes, scene.Shape{Kind: scene.Picture, Rect: box.Rect, Image: box.Picture.Data})
	default:
		s.Place(layout.Inside(box.Figure, box.W, box.H), scene.Point{X: box.X, Y: box.Y})
	}
}

func drawLines(s *scene.Scene, lines [][]deck.Run, area scene.Rect, align scene.Align, size float64) {
	for i, line := range lines {
		x := area.X + (area.W-deck.Width(line, size))*float64(align)
		y := area.Y + (float64(i)+0.5)*deck.Leading(size)
		for _, run := range line {
			ink := cmp.Or(run.Color, figure.Ink)
			if run.Link != "" {
				ink = figure.Blue.Look().Line
			}
			font := run.Font(size)
			drop := (size - font.Size) * 0.35 // puts smaller text on the same baseline
			s.Text(strings.TrimRight(run.Text, " \n"), x, y+drop, scene.Left, font, ink)
			x += font.Width(run.Text)
		}
	}
}

// marker returns the number or the bullet before a paragraph, if it has one.
func marker(p deck.Paragraph) string {
	switch {
	case !p.Bullet:
		return ""
	case p.Number > 0:
		return strconv.Itoa(p.Number) + "."
	}
	return "•"
}

func drawText(s *scene.Scene, box deck.Box) {
	area := box.Rect
	for _, p := range box.Text {
		inner := area.Trim(p.Indent(box.Size), 0, 0, 0)
		if p.Bullet {
			step := deck.IndentStep * box.Size
			font := scene.Font{Size: box.Size}.Fit(step-2, marker(p))
			s.Text(marker(p), inner.X-step, area.Y+deck.Leading(box.Size)/2, scene.Left, font, figure.Ink)
		}
		lines := deck.Wrap(p.Runs, box.Size, inner.W)
		drawLines(s, lines, inner, scene.Left, box.Size)
		area.Y += float64(len(lines))*deck.Leading(box.Size) + deck.ParagraphGap*box.Size
	}
}

func drawTable(s *scene.Scene, box deck.Box) {
	t := box.Table
	y := box.Y
	for i, row := range t.Rows {
		x := box.X
		for j, cell := range row {
			inner := scene.Rect{
				X: x + deck.CellPaddingX,
				Y: y + deck.CellPaddingY,
				W: t.Widths[j] - 2*deck.CellPaddingX,
			}
			drawLines(s, deck.Wrap(cell, box.Size, inner.W), inner, t.Align[j], box.Size)
			x += t.Widths[j]
		}
		y += t.Heights[i]
		s.Across(deck.RuleUnder(i), box.X, box.Right(), y)
	}
}
