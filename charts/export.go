package charts

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/layout"
	"github.com/warpbook/warpbook/charts/internal/page"
	"github.com/warpbook/warpbook/charts/internal/paint"
	"github.com/warpbook/warpbook/charts/internal/pptx"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/internal/usertext"
)

// Widths in pixels, where [Figure.Size] has set none.
const (
	svgWidth      = 960
	notebookWidth = 1280
	slideWidth    = 1920
)

// MarshalJSON returns the description that a notebook stores beside the
// picture, and from which a deck redraws it.
func (f *Figure) MarshalJSON() ([]byte, error) { return json.Marshal(f.shown()) }

// SimpleRender returns the figure by media type, for a notebook to show: PNG,
// which shows everywhere, SVG, HTML that fits the SVG to the pane, the alt text,
// and the description.
func (f *Figure) SimpleRender() map[string]any {
	spec := f.shown()
	var description map[string]any
	if data, err := json.Marshal(spec); err == nil {
		_ = json.Unmarshal(data, &description) // it was just written
	}
	drawn := layout.Whole(spec)
	svg := paint.SVG(drawn, cmp.Or(spec.Width, svgWidth), spec.Title, spec.Alt)
	if lacking := drawn.Lacking(); lacking != 0 {
		// The SVG uses the viewer's fonts, so only the PNG needs this note.
		note := fmt.Sprintf("%c stands for characters that this picture's font lacks, such as %U", scene.Tofu, lacking)
		spec.Note = sentences(spec.Note, note)
		drawn = layout.Whole(spec)
	}
	return map[string]any{
		"image/png":     paint.PNG(drawn, cmp.Or(spec.Width, notebookWidth), spec.Alt),
		"image/svg+xml": string(svg),
		"text/html":     offline.Image(svg, spec.Alt),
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
	format = strings.ToLower(strings.TrimPrefix(format, "."))
	switch format {
	case "svg":
		return paint.SVG(layout.Whole(spec), cmp.Or(spec.Width, svgWidth), spec.Title, spec.Alt), nil
	case "png", "pdf":
		drawn := layout.Whole(spec)
		if lacking := drawn.Lacking(); lacking != 0 {
			return nil, fmt.Errorf("the font for png and pdf has no %q (%U); change the text, "+
				"or save as svg, html or pptx, which use the viewer's fonts", lacking, lacking)
		}
		if format == "pdf" {
			return paint.PDF(spec.Title, drawn)
		}
		return paint.PNG(drawn, cmp.Or(spec.Width, slideWidth), spec.Alt), nil
	case "html", "htm":
		return page.HTML(spec)
	case "csv":
		return encodeCSV(spec.Data)
	case "pptx":
		return pptx.Encode(deck.Deck{Title: spec.Title, Slides: []deck.Slide{deck.ForFigure(spec)}}), nil
	}
	return nil, fmt.Errorf("a figure cannot be saved as %q; the formats are svg, png, pdf, html, csv and pptx", format)
}

// Save writes the figure in the format that the path's extension names.
func (f *Figure) Save(path string) error {
	if err := f.Err(); err != nil {
		return err
	}
	extension := filepath.Ext(path)
	if extension == "" {
		return fmt.Errorf("%q has no extension to choose the format by; "+
			"end it with .svg, .png, .pdf, .html, .csv or .pptx", path)
	}
	data, err := f.Bytes(extension)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

// encodeCSV returns rows as a file in which a spreadsheet takes no text for a formula.
func encodeCSV(rows [][]string) ([]byte, error) {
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

	data := out.Bytes()
	if bytes.ContainsFunc(data, func(r rune) bool { return r > unicode.MaxASCII }) {
		const byteOrderMark = "\uFEFF" // without it, Excel misreads UTF-8
		data = append([]byte(byteOrderMark), data...)
	}
	return data, writer.Error()
}
