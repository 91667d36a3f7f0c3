package figure

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

// Limits on a description. Builders summarise to stay far below them; they are
// here because a stored description may have been written by anyone.
const (
	minPixels   = 200
	maxPixels   = 8000
	maxAspect   = 4
	minFontSize = 8
	maxFontSize = 36

	maxStoredBytes = 2 << 20
	maxItems       = 20000 // cells, points and the like, all together
	maxPanels      = 8     // or lines of a plot, or layers of bars
	maxMarks       = 16    // or keys
	maxMagnitude   = 1e30
)

// Decode reads a stored description.
func Decode(data []byte) (*Figure, error) {
	if len(data) > maxStoredBytes {
		return nil, fmt.Errorf("its description has %d bytes; the limit is %d", len(data), maxStoredBytes)
	}
	f := new(Figure)
	if err := json.Unmarshal(data, f); err != nil {
		return nil, fmt.Errorf("its description is damaged: %w", err)
	}
	return f, f.Check()
}

// CheckSize says why a figure cannot have this many pixels, if it cannot.
func CheckSize(width, height int) error {
	switch {
	case min(width, height) < minPixels || max(width, height) > maxPixels:
		return fmt.Errorf("a figure cannot be %d × %d pixels; each side must be from %d to %d. "+
			"A slide is 1920 × 1080", width, height, minPixels, maxPixels)
	case max(width, height) > maxAspect*min(width, height):
		return fmt.Errorf("a figure of %d × %d pixels is too thin for its labels; "+
			"keep one side within %d times the other", width, height, maxAspect)
	}
	return nil
}

// CheckFontSize says why text cannot have this size, if it cannot.
func CheckFontSize(points float64) error {
	if points >= minFontSize && points <= maxFontSize {
		return nil
	}
	return fmt.Errorf("a font size of %g is outside %d to %d points; the usual size is %g",
		points, minFontSize, maxFontSize, DefaultFontSize)
}

// Check returns nil if every back end can draw f.
func (f *Figure) Check() error {
	if f.Width != 0 || f.Height != 0 {
		if err := CheckSize(f.Width, f.Height); err != nil {
			return err
		}
	}
	if f.FontSize != 0 {
		if err := CheckFontSize(f.FontSize); err != nil {
			return err
		}
	}
	var c checker
	c.require(f.bodies() == 1, "it needs exactly one body")
	panels := max(len(f.Grids), len(f.Links))
	c.require(panels <= maxPanels && len(f.Legend) <= maxMarks, "it has too many panels or keys")
	c.plot(f.Plot)
	c.bars(f.Bars)
	c.barTable(f.BarTable)
	c.heat(f.Heat)
	c.timeline(f.Timeline)
	for _, grid := range f.Grids {
		c.grid(grid)
	}
	for _, links := range f.Links {
		c.links(links)
	}
	for _, line := range f.Listing {
		c.items++
		c.numbers(line.Share)
	}
	c.require(c.items <= maxItems, "it has too many parts")
	return c.err
}

// bodies counts the kinds of body that are set.
func (f *Figure) bodies() int {
	count := 0
	for _, isSet := range []bool{
		f.Message != "",
		f.Plot != nil,
		f.Bars != nil,
		f.BarTable != nil,
		f.Heat != nil,
		len(f.Grids) > 0,
		len(f.Links) > 0,
		f.Timeline != nil,
		len(f.Listing) > 0,
	} {
		if isSet {
			count++
		}
	}
	return count
}

// checker goes through the parts of a figure, and keeps the first problem.
type checker struct {
	err   error
	items int // the parts so far, to hold against maxItems
}

func (c *checker) require(ok bool, problem string) {
	if !ok && c.err == nil {
		c.err = errors.New("the figure cannot be drawn: " + problem)
	}
}

// count adds a list of n parts, which may not be empty.
func (c *checker) count(n int) {
	c.require(n > 0, "it has no data")
	c.items += n
}

func (c *checker) numbers(values ...float64) {
	for _, v := range values {
		c.require(math.Abs(v) <= maxMagnitude, "a value is NaN, infinite or beyond 1e30")
	}
}

func (c *checker) axis(a Axis) {
	c.numbers(a.Min, a.Max, a.Step)
	c.require(a.Max-a.Min > max(1/maxMagnitude, math.Abs(a.Max)*1e-9), "an axis has no length")
	c.require(!a.Log || a.Min >= 1/maxMagnitude, "a logarithmic axis reaches zero")
}

func (c *checker) marks(marks []Mark) {
	c.require(len(marks) <= maxMarks, "it has too many marks")
	for _, m := range marks {
		c.numbers(m.X, m.Y)
	}
}

func (c *checker) plot(p *Plot) {
	if p == nil {
		return
	}
	c.axis(p.X)
	c.axis(p.Y)
	c.marks(p.Marks)
	c.count(len(p.Series))
	c.require(len(p.Series) <= maxPanels, "it has too many lines")
	for _, s := range p.Series {
		c.count(len(s.Points))
		for _, point := range s.Points {
			c.numbers(point.X, point.Y)
		}
	}
}

func (c *checker) bars(b *Bars) {
	if b == nil {
		return
	}
	c.axis(b.Value)
	c.count(len(b.Labels))
	c.count(len(b.Layers))
	wellFormed := len(b.Notes) == len(b.Labels) && !b.Value.Log && len(b.Layers) <= maxPanels
	c.require(wellFormed, "its bars are malformed")
	for _, layer := range b.Layers {
		c.count(len(layer.Values))
		c.require(len(layer.Values) == len(b.Labels), "its values do not match its labels")
		c.numbers(layer.Values...)
	}
}

func (c *checker) barTable(t *BarTable) {
	if t == nil {
		return
	}
	c.count(len(t.Cells))
	c.require(len(t.Cells) == len(t.Rows)*len(t.Columns), "a table's cells do not match its rows and columns")
	for _, cell := range t.Cells {
		c.numbers(cell.Share)
	}
}

func (c *checker) heat(h *Heat) {
	if h == nil {
		return
	}
	c.count(len(h.X) * len(h.Y))
	c.marks(h.Marks)
	c.require(len(h.Values) == len(h.Y), "its values do not match its rows")
	for _, row := range h.Values {
		c.require(len(row) == len(h.X), "its values do not match its columns")
		c.numbers(row...)
	}
}

func (c *checker) timeline(t *Timeline) {
	if t == nil {
		return
	}
	c.axis(t.Time)
	c.count(len(t.Lanes))
	for _, lane := range append([]Lane{{Periods: t.Eras}}, t.Lanes...) {
		c.items += len(lane.Periods)
		for _, p := range lane.Periods {
			c.numbers(p.From, p.To)
		}
	}
}

func (c *checker) grid(g Grid) {
	c.count(len(g.Cells))
	c.require(len(g.Cells) == len(g.Rows)*len(g.Columns), "a grid's cells do not match its rows and columns")
	c.require(len(g.RowNotes) == 0 || len(g.RowNotes) == len(g.Rows), "a grid's notes do not match its rows")
}

func (c *checker) links(l Links) {
	c.count(len(l.Top.Cells))
	c.count(len(l.Bottom.Cells))
	c.items += len(l.Edges)
	for _, edge := range l.Edges {
		startsAtCell := edge.From >= 0 && edge.From < len(l.Top.Cells)
		endsAtCell := edge.To >= 0 && edge.To < len(l.Bottom.Cells) && math.Abs(edge.Shift) <= 0.5
		c.require(startsAtCell && endsAtCell, "a line joins cells that do not exist")
	}
}
