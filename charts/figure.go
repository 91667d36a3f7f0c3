// Each function that makes a Figure checks its input, asks the model, and fills in a
// figure.Figure, which this package calls a spec: the words, one body such as a plot or a
// grid of cells, and the table of data behind it. A spec holds no positions or sizes.
// Nothing is drawn until the figure is shown or saved, which export.go does.

package charts

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/prose"
)

// Figure is a chart or a diagram. It never changes: the methods that style it
// return a new one, so they chain.
type Figure struct {
	spec figure.Figure
	err  error // why there is no spec
	// name and verdict head and sum up the figure as a panel of [Beside].
	name, verdict string
	nameable      int // how many lines or marks [Figure.Names] can name
}

// newFigure opens the alt text with the words that the picture shows.
func newFigure(spec figure.Figure) *Figure {
	spec.Alt = sentences(spec.Title, spec.Subtitle, spec.Alt, spec.Note)
	if err := spec.Check(); err != nil {
		return failed(err)
	}
	return &Figure{spec: spec, name: spec.Title}
}

// newPanel is newFigure for a diagram that can stand [Beside] another.
func newPanel(spec figure.Figure, name, verdict string) *Figure {
	f := newFigure(spec)
	f.name = name
	f.verdict = verdict
	return f
}

// failed returns a figure that shows an error in place of a picture.
func failed(err error) *Figure { return &Figure{err: err} }

func failf(format string, args ...any) *Figure { return failed(fmt.Errorf(format, args...)) }

// Err returns why the figure cannot be drawn, or nil.
func (f *Figure) Err() error {
	// A figure that was made by one of our functions has alt text or an error.
	if f == nil || f.err == nil && f.spec.Alt == "" {
		return errors.New("the figure is empty; make one with a call such as charts.Occupancy")
	}
	return f.err
}

// styled returns a copy of f with a change made, unless either has a problem.
func (f *Figure) styled(problem error, change func(*Figure)) *Figure {
	if err := cmp.Or(f.Err(), problem); err != nil {
		return failed(err)
	}
	changed := *f
	change(&changed)
	return &changed
}

// Title returns the figure under another title.
func (f *Figure) Title(title string) *Figure {
	return f.styled(nil, func(g *Figure) {
		g.spec.Title = label(title)
		g.name = g.spec.Title
	})
}

// Size returns the figure at a size in pixels. A slide is 1920 × 1080. Text
// grows with the figure; [Figure.FontSize] changes it alone.
func (f *Figure) Size(width, height int) *Figure {
	return f.styled(figure.CheckSize(width, height), func(g *Figure) {
		g.spec.Width = width
		g.spec.Height = height
	})
}

// FontSize returns the figure with text of so many points, as it would measure
// on a full slide. The usual size is 18. Text that would not fit is made smaller.
func (f *Figure) FontSize(points float64) *Figure {
	return f.styled(figure.CheckFontSize(points), func(g *Figure) { g.spec.FontSize = points })
}

// shown returns the description to draw: a copy of the figure's own, or its message.
func (f *Figure) shown() *figure.Figure {
	const longestMessage = 2000
	if err := f.Err(); err != nil {
		message := sentences(prose.Clip(scene.Clean(err.Error()), longestMessage))
		return &figure.Figure{
			Title:   "No figure",
			Message: message,
			Alt:     "No figure. " + message,
			Width:   svgWidth,
			Height:  svgWidth / 3,
		}
	}
	spec := f.spec
	if wasRetitled := !strings.HasPrefix(spec.Alt, spec.Title); wasRetitled {
		spec.Alt = sentences(spec.Title, spec.Alt)
	}
	return &spec
}

// Alt describes the figure in words, from its data, for those who cannot see it.
func (f *Figure) Alt() string { return f.shown().Alt }

// String returns the alt text.
func (f *Figure) String() string { return f.Alt() }
