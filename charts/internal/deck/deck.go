// Package deck is a set of slides whose parts have been measured and placed,
// so that pptx, HTML and PDF all break and fit in the same way.
package deck

import (
	"image"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// Where things go on a slide, in points.
var (
	TitleArea      = scene.Rect{X: 44, Y: 22, W: 872, H: 58}
	BodyArea       = scene.Rect{X: 44, Y: 88, W: 872, H: 420}
	NumberArea     = scene.Rect{X: 856, Y: 513, W: 60, H: 18}
	CoverTitleArea = scene.Rect{X: 80, Y: 70, W: 800, H: 150}
	CoverBodyArea  = scene.Rect{X: 80, Y: 256, W: 800, H: 252}
	CoverRule      = scene.Rect{X: 80, Y: 234, W: 120, H: 5}
)

// Text sizes, in points.
const (
	CoverSize  = 42.0
	TitleSize  = 30.0
	BodySize   = 22.0
	CodeSize   = 18.0
	TableSize  = 18.0
	NumberSize = 12.0
)

// Deck is a presentation.
type Deck struct {
	Title  string
	Slides []Slide
}

// Slide is a title over boxes.
type Slide struct {
	Title string
	Cover bool // opens a lesson
	Boxes []Box
	Notes string // for the speaker
}

// Heading returns where the title goes, its font, and its lines. A long title
// is made smaller, and is clipped only when that is not enough.
func (s Slide) Heading() (scene.Rect, scene.Font, []string) {
	const smallestSize = 15
	area := TitleArea
	font := scene.Font{Size: TitleSize, Bold: true}
	if s.Cover {
		area = CoverTitleArea
		font.Size = CoverSize
	}
	width := area.W * Slack
	for {
		mostLines := int(area.H / font.Leading())
		fits := len(font.Wrap(s.Title, width, mostLines+1)) <= mostLines
		if fits || font.Size <= smallestSize {
			return area, font, font.Wrap(s.Title, width, mostLines)
		}
		font.Size--
	}
}

// Box is one part of a slide. One of its contents is set.
type Box struct {
	scene.Rect
	Size float64 // of its text
	Step int     // how many key presses reveal it, where a format can

	Text    []Paragraph
	Code    *Code
	Table   *Table
	Figure  *figure.Figure
	Picture *Picture

	Page string // an interactive one, which takes the place of Figure in HTML
}

// Code is lines in a fixed-width font, on a panel.
type Code struct {
	Lines  [][]Run
	Output bool // printed by a cell, not typed into it
}

// CodePadding is the room between a panel's edge and its lines.
const CodePadding = 10.0

// Table is rows of cells. The first row is the header.
type Table struct {
	Rows    [][][]Run     // by row, then by column
	Align   []scene.Align // of each column
	Widths  []float64     // of each column, in points
	Heights []float64     // of each row
}

// RuleUnder returns the line under a table's row. The header's is heavier.
func RuleUnder(row int) scene.Style {
	if row == 0 {
		return scene.Style{Stroke: figure.Ink, Width: 1.5}
	}
	return scene.Style{Stroke: figure.Rule, Width: 1}
}

// The room between a table cell's edge and its text.
const (
	CellPaddingX = 9.0
	CellPaddingY = 4.5
)

// Picture is a PNG or JPEG that is not one of our figures.
type Picture struct {
	Data   []byte
	Format string      // "png" or "jpeg"
	Size   image.Point // in pixels
	Alt    string
}

// ForFigure returns a slide that shows f alone, under its own title.
func ForFigure(f *figure.Figure) Slide {
	body := *f
	body.Title = ""
	return Slide{
		Title: strings.Join(strings.Fields(f.Title), " "),
		Boxes: []Box{{Rect: BodyArea, Figure: &body}},
	}
}
