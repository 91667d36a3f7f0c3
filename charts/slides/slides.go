// Package slides makes a deck from notebooks and figures, and writes it as
// pptx, as one HTML page that works offline, or as PDF.
//
// A notebook is first read as an outline of titled sections. Each section is then
// measured and set on as many slides as it needs, and all three formats draw those same slides.
package slides

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/pptx"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/charts/slides/internal/flow"
	"github.com/warpbook/warpbook/charts/slides/internal/outline"
	"github.com/warpbook/warpbook/charts/slides/internal/show"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// MaxSlides is the most slides that a deck may have.
const MaxSlides = 2000

// Deck is a presentation. The zero value is an empty one, ready to add to.
type Deck struct {
	// HideCode leaves out the source of code cells, and keeps their outputs.
	HideCode bool

	slides   []deck.Slide
	warnings []string
}

// Len returns the number of slides.
func (d *Deck) Len() int { return len(d.slides) }

// AddTitle adds an opening slide. Both texts are plain, not Markdown.
func (d *Deck) AddTitle(title, subtitle string) error {
	return d.add([]outline.Section{outline.Opening(title, subtitle)})
}

// AddFigure adds a slide with the figure alone, under its title.
func (d *Deck) AddFigure(f *charts.Figure) error {
	if err := f.Err(); err != nil {
		return err
	}
	description, err := f.MarshalJSON()
	if err != nil {
		return err
	}
	spec, err := figure.Decode(description)
	if err != nil {
		return err
	}
	return d.add([]outline.Section{{Items: []outline.Item{{Figure: spec}}}})
}

// AddNotebook adds a notebook's prose, code and saved outputs. It follows the
// cells' slide types, and without any splits at headings. Path is where the
// notebook lies: pictures are found from there, and it titles untitled slides.
func (d *Deck) AddNotebook(notebook *ipynb.Notebook, path string) error {
	sections, warnings, err := outline.Read(notebook, path, d.HideCode)
	if err != nil {
		return err
	}
	d.warnings = append(d.warnings, warnings...)
	return d.add(sections)
}

// add sets sections on slides. It adds none of them if the deck would be too long.
func (d *Deck) add(sections []outline.Section) error {
	slides := d.slides
	for _, section := range sections {
		slides = append(slides, flow.Slides(section)...)
		if len(slides) > MaxSlides {
			return fmt.Errorf("the deck would have over %d slides, which is the limit; "+
				"make a deck of fewer notebooks, or mark cells to skip", MaxSlides)
		}
	}
	d.slides = slides
	return nil
}

// Warnings lists what the notebooks had that the deck could not take.
func (d *Deck) Warnings() []string { return slices.Clone(d.warnings) }

// CheckPath returns an error unless the path's extension is that of a deck.
func CheckPath(path string) error {
	_, err := formatOf(filepath.Ext(path))
	return err
}

func formatOf(name string) (string, error) {
	switch format := strings.ToLower(strings.TrimPrefix(name, ".")); format {
	case "pptx", "html", "pdf":
		return format, nil
	case "htm":
		return "html", nil
	case "":
		return "", errors.New("the deck's name has no extension to choose the format by; " +
			"end it with .pptx, .html or .pdf")
	default:
		return "", fmt.Errorf("a deck cannot be saved as %q; the formats are pptx, html and pdf", format)
	}
}

// Bytes returns the deck as a file of the given format: "pptx", "html" or
// "pdf". The same deck always gives the same bytes. In a PDF or a diagram's
// picture, a character that the font lacks becomes a box and a warning.
func (d *Deck) Bytes(format string) ([]byte, error) {
	format, err := formatOf(format)
	if err != nil {
		return nil, err
	}
	if len(d.slides) == 0 {
		return nil, errors.New("the deck has no slides: every cell is empty or marked to skip")
	}
	whole := deck.Deck{Title: cmp.Or(d.slides[0].Title, "Slides"), Slides: d.slides}
	switch format {
	case "pptx":
		d.checkGlyphs("a diagram's", onlyDiagrams)
		return pptx.Encode(whole), nil
	case "html":
		return show.HTML(whole), nil
	}
	d.checkGlyphs("the PDF's", func(slide deck.Slide) deck.Slide { return slide })
	return show.PDF(whole)
}

// onlyDiagrams returns the parts of a slide that a pptx file holds as pictures of our drawing.
func onlyDiagrams(slide deck.Slide) deck.Slide {
	var diagrams deck.Slide
	for _, box := range slide.Boxes {
		if box.Figure != nil && !pptx.IsNative(box.Figure) {
			diagrams.Boxes = append(diagrams.Boxes, box)
		}
	}
	return diagrams
}

// checkGlyphs warns of the first character that our own font lacks, in the part
// of each slide that it must draw.
func (d *Deck) checkGlyphs(whose string, drawnPart func(deck.Slide) deck.Slide) {
	for i, slide := range d.slides {
		lacking := show.Scene(drawnPart(slide), 0).Lacking()
		if lacking == 0 {
			continue
		}
		warning := fmt.Sprintf("slide %d: %s font has no %q (%U), so such characters are drawn as %c; "+
			"an html deck uses the viewer's fonts", i+1, whose, lacking, lacking, scene.Tofu)
		if !slices.Contains(d.warnings, warning) {
			d.warnings = append(d.warnings, warning)
		}
		return
	}
}

// Save writes the deck in the format that the path's extension names.
func (d *Deck) Save(path string) error {
	data, err := d.Bytes(filepath.Ext(path))
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}
