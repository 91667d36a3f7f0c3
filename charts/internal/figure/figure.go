// Package figure describes a figure once, for every back end to draw. As JSON
// the description is a stored format: notebooks keep it beside the picture, so
// a field may be added, but none may change its meaning.
package figure

import "math"

// MIME is the media type of a stored description. It holds the version.
const MIME = "application/vnd.warpbook.figure.v1+json"

// Figure is the words around a picture and one body, or else a Message that
// says why there is none.
type Figure struct {
	Title    string  `json:"title,omitempty"`
	Subtitle string  `json:"subtitle,omitempty"`
	Note     string  `json:"note,omitempty"`  // small print at the foot
	Alt      string  `json:"alt,omitempty"`   // the whole figure in words
	Width    int     `json:"width,omitempty"` // pixels; 0 is a slide
	Height   int     `json:"height,omitempty"`
	FontSize float64 `json:"font_size,omitempty"` // points; 0 is DefaultFontSize
	Legend   []Key   `json:"legend,omitempty"`

	Message  string    `json:"message,omitempty"`
	Plot     *Plot     `json:"plot,omitempty"`
	Bars     *Bars     `json:"bars,omitempty"`
	BarTable *BarTable `json:"bar_table,omitempty"`
	Heat     *Heat     `json:"heat,omitempty"`
	Grids    []Grid    `json:"grids,omitempty"`
	Links    []Links   `json:"links,omitempty"`
	Timeline *Timeline `json:"timeline,omitempty"`
	Listing  []Line    `json:"listing,omitempty"`

	// Data is the table behind the picture, with its header first.
	Data [][]string `json:"-"`
}

// A slide's size and text size, in points.
const (
	SlideWidth      = 960.0
	SlideHeight     = 540.0
	DefaultFontSize = 18.0
)

// Canvas returns the size in points at which f is laid out. Every shape of
// figure has a slide's area, so a font size means the same in all of them.
func (f *Figure) Canvas() (width, height float64) {
	if f.Width == 0 || f.Height == 0 {
		return SlideWidth, SlideHeight
	}
	width = math.Sqrt(SlideWidth * SlideHeight * float64(f.Width) / float64(f.Height))
	return width, width * float64(f.Height) / float64(f.Width)
}

// Key explains a tone.
type Key struct {
	Label string `json:"label"`
	Tone  Tone   `json:"tone"`
}

// Axis is a scale of numbers.
type Axis struct {
	Label string  `json:"label,omitempty"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Step  float64 `json:"step,omitempty"` // between ticks; 0 picks one
	Log   bool    `json:"log,omitempty"`
	Bare  bool    `json:"bare,omitempty"` // no ticks, for a scale with parts left out
	Unit  string  `json:"unit,omitempty"` // follows each tick's number
}

// Plot is lines over two axes.
type Plot struct {
	X      Axis     `json:"x"`
	Y      Axis     `json:"y"`
	Series []Series `json:"series"`
	Marks  []Mark   `json:"marks,omitempty"`
}

// Series is one line of a plot.
type Series struct {
	Name   string  `json:"name"`
	Tone   Tone    `json:"tone"`
	Steps  bool    `json:"steps,omitempty"` // a point's y holds back to the point before
	Plain  bool    `json:"plain,omitempty"` // no markers
	Points []Point `json:"points"`
}

// Point is a value on a line. With a Tone, the legend names its kind and the
// area under it is shaded.
type Point struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Tone Tone    `json:"tone,omitempty"`
	Tip  string  `json:"-"` // shown under the pointer, on an interactive page
}

// Path returns the corners of the line, which starts at left if it has steps.
func (s Series) Path(left float64) []Point {
	if !s.Steps {
		return s.Points
	}
	path := make([]Point, 0, 2*len(s.Points))
	for _, p := range s.Points {
		path = append(path, Point{X: left, Y: p.Y}, p)
		left = p.X
	}
	return path
}

// PointsOf returns the points that have the given tone.
func (s Series) PointsOf(tone Tone) []Point {
	var points []Point
	for _, p := range s.Points {
		if p.Tone == tone {
			points = append(points, p)
		}
	}
	return points
}

// Mark is a place picked out with a label, whose first line is its heading.
type Mark struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Label string  `json:"label"`
}

// Bars is a bar for each label, stacked from the layers.
type Bars struct {
	Labels []string `json:"labels"`
	Notes  []string `json:"notes"` // at the end of each bar
	Layers []Layer  `json:"layers"`
	Value  Axis     `json:"value"`
	Across bool     `json:"across,omitempty"` // the bars lie on their side
}

// Layer is one part of every bar.
type Layer struct {
	Name   string    `json:"name"`
	Tone   Tone      `json:"tone"`
	Values []float64 `json:"values"`
}

// BarTable is a table with a bar in each cell, row by row.
type BarTable struct {
	Columns []string  `json:"columns"`
	Rows    []string  `json:"rows"`
	Cells   []BarCell `json:"cells"`
}

// BarCell is a bar, and a text after it.
type BarCell struct {
	Text  string  `json:"text"`
	Share float64 `json:"share"` // of the longest bar that would fit
	Tone  Tone    `json:"tone"`
	Heavy bool    `json:"heavy,omitempty"` // its text stands out
	Tip   string  `json:"-"`               // shown under the pointer, on an interactive page
}

// Heat is a percentage for each pair of X and Y. Rows run upwards, and a
// negative value means that there is none.
type Heat struct {
	XLabel string      `json:"x_label"`
	YLabel string      `json:"y_label"`
	Label  string      `json:"label"` // what the percentage is of
	None   string      `json:"none"`  // what a negative value means
	X      []string    `json:"x"`
	Y      []string    `json:"y"`
	Values [][]float64 `json:"values"`          // by row, then by column
	Marks  []Mark      `json:"marks,omitempty"` // by column and row
}

// Cell is a small box in a diagram.
type Cell struct {
	Text  string `json:"t,omitempty"`
	Above string `json:"a,omitempty"` // a smaller line, where there is room
	Tone  Tone   `json:"c,omitempty"`
	Group int    `json:"g,omitempty"` // a heavy line parts cells of different groups
	Used  uint32 `json:"u,omitempty"` // if not 0, bit i gives the tone to the i-th of 32 slices from the left
	Tip   string `json:"-"`           // shown under the pointer, on an interactive page
}

// Grid is a table of cells, row by row.
type Grid struct {
	Title    string   `json:"title,omitempty"`
	XLabel   string   `json:"x_label,omitempty"`
	Columns  []string `json:"columns"`             // a label above each
	Rows     []string `json:"rows"`                // a label to the left of each
	RowNotes []string `json:"row_notes,omitempty"` // to the right of each row
	Cells    []Cell   `json:"cells"`
	Square   bool     `json:"square,omitempty"`  // the cells are kept nearly square
	Caption  string   `json:"caption,omitempty"` // under the cells
}

// Links is two rows of cells with lines between them.
type Links struct {
	Title  string `json:"title,omitempty"`
	Top    Row    `json:"top"`
	Bottom Row    `json:"bottom"`
	Edges  []Edge `json:"edges,omitempty"`
}

// Row is one side of Links.
type Row struct {
	Label  string   `json:"label"`
	Cells  []Cell   `json:"cells"`
	Groups []string `json:"groups,omitempty"` // names of the cells' groups, from group 1
}

// Edge joins a top cell to a bottom one.
type Edge struct {
	From  int     `json:"from"`
	To    int     `json:"to"`
	Shift float64 `json:"shift,omitempty"` // of its lower end from the cell's middle, in cell widths
	Tone  Tone    `json:"tone"`
}

// Timeline is lanes of spans over time.
type Timeline struct {
	Time  Axis     `json:"time"`
	Lanes []Lane   `json:"lanes"`
	Eras  []Period `json:"eras,omitempty"` // named above the lanes
}

// Lane is one row of a timeline. One with no label belongs to the lane above.
type Lane struct {
	Label   string   `json:"label,omitempty"`
	Periods []Period `json:"periods,omitempty"`
}

// Period is a stretch of time.
type Period struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Cell
}

// Line is a line of source code with what was measured on it.
type Line struct {
	Number int     `json:"number"` // 0 stands for lines left out
	Code   string  `json:"code"`
	Share  float64 `json:"share"` // of lanes at work; negative if unknown
	Note   string  `json:"note,omitempty"`
	Fault  string  `json:"fault,omitempty"` // shown in red under the line
}
