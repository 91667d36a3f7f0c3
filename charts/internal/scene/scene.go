// Package scene is a picture as a list of shapes, with the fonts that measure
// its text. Lengths are in points from the top left corner.
package scene

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Color is "#rrggbb". The empty Color paints nothing.
type Color string

// RGB returns c's channels.
func (c Color) RGB() color.RGBA {
	v, _ := strconv.ParseUint(strings.TrimPrefix(string(c), "#"), 16, 24)
	return color.RGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

// Style says how a shape is filled and outlined.
type Style struct {
	Fill, Stroke Color
	Width        float64   // of the stroke
	Dash         []float64 // lengths drawn and skipped in turn; nil for a solid stroke
}

// Kind tells the shapes apart.
type Kind int

// The kinds of shape.
const (
	Box      Kind = iota // Rect, with corners of Radius
	Polyline             // Points
	Polygon              // Points, closed
	Label                // Text, filling Rect
	Picture              // Image, filling Rect
)

// Shape is one thing drawn.
type Shape struct {
	Kind Kind
	Style
	Rect   Rect
	Radius float64
	Points []Point
	Text   string
	Font   Font
	Image  []byte // a PNG or JPEG file, decoded only as it is drawn
	Tip    string // shown under the pointer, on an interactive page
}

// Baseline returns where a label's text starts.
func (s Shape) Baseline() Point { return Point{s.Rect.X, s.Rect.Y + s.Font.Size*0.85} }

// Scene is a picture on white. Later shapes cover earlier ones.
type Scene struct {
	Width, Height float64
	Shapes        []Shape
}

// Box adds a rectangle and returns it, to be given a Radius or a Tip at once.
func (s *Scene) Box(r Rect, style Style) *Shape {
	s.Shapes = append(s.Shapes, Shape{Kind: Box, Rect: r, Style: style})
	return &s.Shapes[len(s.Shapes)-1]
}

// Disc adds a circle.
func (s *Scene) Disc(at Point, radius float64, style Style) {
	s.Box(Rect{at.X - radius, at.Y - radius, 2 * radius, 2 * radius}, style).Radius = radius
}

// Line adds a line through points.
func (s *Scene) Line(style Style, points ...Point) {
	s.Shapes = append(s.Shapes, Shape{Kind: Polyline, Points: points, Style: style})
}

// Across adds a level line.
func (s *Scene) Across(style Style, left, right, y float64) {
	s.Line(style, Point{left, y}, Point{right, y})
}

// Down adds an upright line.
func (s *Scene) Down(style Style, x, top, bottom float64) {
	s.Line(style, Point{x, top}, Point{x, bottom})
}

// Polygon adds a closed shape.
func (s *Scene) Polygon(style Style, points ...Point) {
	s.Shapes = append(s.Shapes, Shape{Kind: Polygon, Points: points, Style: style})
}

// Align is the share of a text's width that lies left of its anchor.
type Align float64

// The usual alignments.
const (
	Left   Align = 0
	Center Align = 0.5
	Right  Align = 1
)

// Text adds one line whose middle is at height y, and returns its bounds.
func (s *Scene) Text(text string, x, y float64, align Align, font Font, ink Color) Rect {
	text = strings.ReplaceAll(text, "\n", " ")
	width := font.Width(text)
	bounds := Rect{x - width*float64(align), y - font.Size/2, width, font.Size}
	if strings.TrimSpace(text) != "" {
		s.Shapes = append(s.Shapes, Shape{
			Kind:  Label,
			Rect:  bounds,
			Text:  text,
			Font:  font,
			Style: Style{Fill: ink},
		})
	}
	return bounds
}

// Lines adds lines of text from top downwards, and returns their height.
func (s *Scene) Lines(lines []string, x, top float64, align Align, font Font, ink Color) float64 {
	for i, line := range lines {
		s.Text(line, x, top+(float64(i)+0.5)*font.Leading(), align, font, ink)
	}
	return float64(len(lines)) * font.Leading()
}

// Lacking returns the first character in the scene that its font lacks, or 0.
func (s *Scene) Lacking() rune {
	for _, shape := range s.Shapes {
		if shape.Kind == Label {
			if _, lacking := shape.Font.Face().Drawable(shape.Text); lacking != 0 {
				return lacking
			}
		}
	}
	return 0
}

// Clash returns a text that leaves area or overlaps another, or "".
func (s *Scene) Clash(area Rect) string {
	var labels []*Shape
	for i := range s.Shapes {
		if s.Shapes[i].Kind == Label {
			labels = append(labels, &s.Shapes[i])
		}
	}
	// From the top down, a label need only be compared with those that start above its foot.
	slices.SortFunc(labels, func(a, b *Shape) int { return cmp.Compare(a.Rect.Y, b.Rect.Y) })
	for i, a := range labels {
		if !area.Holds(a.Rect) {
			return a.Text
		}
		for _, b := range labels[i+1:] {
			if b.Rect.Y >= a.Rect.Bottom() {
				break
			}
			if a.Rect.Inset(0.05).Overlaps(b.Rect) {
				return a.Text
			}
		}
	}
	return ""
}

// Clean returns text without the control characters and broken UTF-8 that XML
// forbids. Line breaks stay, and a tab becomes four spaces.
func Clean(text string) string {
	dropForbidden := func(r rune) rune {
		isControl := unicode.IsControl(r) && r != '\n'
		isNonCharacter := r == 0xFFFE || r == 0xFFFF
		if isControl || isNonCharacter {
			return -1
		}
		return r
	}
	return strings.Map(dropForbidden, strings.ReplaceAll(text, "\t", "    "))
}

// Place adds the shapes of other, with its corner at the given point.
func (s *Scene) Place(other *Scene, at Point) {
	for _, shape := range other.Shapes {
		shape.Rect.X += at.X
		shape.Rect.Y += at.Y
		shape.Points = slices.Clone(shape.Points)
		for i, p := range shape.Points {
			shape.Points[i] = Point{p.X + at.X, p.Y + at.Y}
		}
		s.Shapes = append(s.Shapes, shape)
	}
}
