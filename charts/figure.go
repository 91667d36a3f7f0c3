package charts

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/page"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/pptx"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

// Widths in pixels, where [Figure.Size] has set none.
const (
	svgWidth      = 960
	notebookWidth = 1280
	slideWidth    = 1920
)

// maxText bounds a title or a label of the user's, in characters.
const maxText = 300

// Figure is a chart or a diagram. It never changes: the methods that style it
// return a new one, so they chain.
type Figure struct {
	spec figure.Figure
	err  error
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
	f.name, f.verdict = name, verdict
	return f
}

func failed(err error) *Figure { return &Figure{err: err} }

func failf(format string, args ...any) *Figure { return failed(fmt.Errorf(format, args...)) }

// Err returns why the figure cannot be drawn, or nil.
func (f *Figure) Err() error {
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
	return f.styled(figure.CheckSize(width, height), func(g *Figure) { g.spec.Width, g.spec.Height = width, height })
}

// FontSize returns the figure with text of so many points, as it would measure
// on a full slide. The usual size is 18. Text that would not fit is made smaller.
func (f *Figure) FontSize(points float64) *Figure {
	return f.styled(figure.CheckFontSize(points), func(g *Figure) { g.spec.FontSize = points })
}

// shown returns the description to draw: the figure's own, or its message.
func (f *Figure) shown() *figure.Figure {
	if err := f.Err(); err != nil {
		message := sentences(prose.Clip(scene.Clean(err.Error()), 2000))
		return &figure.Figure{Title: "No figure", Message: message, Alt: "No figure. " + message, Width: svgWidth, Height: svgWidth / 3}
	}
	spec := f.spec
	if !strings.HasPrefix(spec.Alt, spec.Title) {
		spec.Alt = sentences(spec.Title, spec.Alt)
	}
	return &spec
}

// Alt describes the figure in words, from its data, for those who cannot see it.
func (f *Figure) Alt() string { return f.shown().Alt }

// String returns the alt text.
func (f *Figure) String() string { return f.Alt() }

// MarshalJSON returns the description that a notebook stores beside the
// picture, and from which a deck redraws it.
func (f *Figure) MarshalJSON() ([]byte, error) { return json.Marshal(f.shown()) }

// SimpleRender returns the figure by media type, for a notebook to show: PNG,
// which shows everywhere, SVG, the alt text, and the description.
func (f *Figure) SimpleRender() map[string]any {
	spec := f.shown()
	var description map[string]any
	if data, err := json.Marshal(spec); err == nil {
		_ = json.Unmarshal(data, &description) // it was just written
	}
	drawn := layout.Whole(spec)
	svg := paint.SVG(drawn, cmp.Or(spec.Width, svgWidth), spec.Title, spec.Alt)
	if lacking := drawn.Lacking(); lacking != 0 {
		spec.Note = sentences(spec.Note, fmt.Sprintf("%c stands for characters that this picture's font lacks, such as %U", scene.Tofu, lacking))
		drawn = layout.Whole(spec)
	}
	return map[string]any{
		"image/png":     paint.PNG(drawn, cmp.Or(spec.Width, notebookWidth), spec.Alt),
		"image/svg+xml": string(svg),
		"text/plain":    spec.Alt,
		figure.MIME:     description,
	}
}

// Bytes returns the figure as a file of the given format: "svg", "png", "pdf",
// "html", "csv" or "pptx". The same figure always gives the same bytes.
func (f *Figure) Bytes(format string) ([]byte, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	spec := f.shown()
	switch format = strings.ToLower(strings.TrimPrefix(format, ".")); format {
	case "svg":
		return paint.SVG(layout.Whole(spec), cmp.Or(spec.Width, svgWidth), spec.Title, spec.Alt), nil
	case "png", "pdf":
		drawn := layout.Whole(spec)
		if lacking := drawn.Lacking(); lacking != 0 {
			return nil, fmt.Errorf("the font for png and pdf has no %q (%U); change the text, or save as svg, html or pptx, which use the viewer's fonts", lacking, lacking)
		}
		if format == "pdf" {
			return paint.PDF(spec.Title, drawn)
		}
		return paint.PNG(drawn, cmp.Or(spec.Width, slideWidth), spec.Alt), nil
	case "html", "htm":
		return page.HTML(spec)
	case "csv":
		return writeCSV(spec.Data)
	case "pptx":
		return pptx.Encode(deck.Deck{Title: spec.Title, Slides: []deck.Slide{deck.ForFigure(spec)}}), nil
	}
	return nil, fmt.Errorf("a figure cannot be saved as %q; the formats are svg, png, pdf, html, csv and pptx", format)
}

// Save writes the figure in the format that the path's extension names.
func (f *Figure) Save(path string) error {
	if filepath.Ext(path) == "" {
		return cmp.Or(f.Err(), fmt.Errorf("%q has no extension to choose the format by; end it with .svg, .png, .pdf, .html, .csv or .pptx", path))
	}
	data, err := f.Bytes(filepath.Ext(path))
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

func writeCSV(rows [][]string) ([]byte, error) {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = usertext.Inert(cell)
		}
		_ = writer.Write(cells) // Error reports it
	}
	writer.Flush()
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > 127 }) {
		return append([]byte("\uFEFF"), out.Bytes()...), writer.Error() // or Excel misreads it
	}
	return out.Bytes(), writer.Error()
}
