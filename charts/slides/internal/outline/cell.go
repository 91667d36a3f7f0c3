// A cell's metadata says where it goes: its slide type is Jupyter's, and its tags are
// those of Jupyter Book and nbconvert. A code cell then gives its source and its saved outputs.

package outline

import (
	"cmp"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func slideType(cell ipynb.Cell) string {
	slideshow, _ := cell.Metadata["slideshow"].(map[string]any)
	kind, _ := slideshow["slide_type"].(string)
	return strings.ToLower(strings.TrimSpace(kind))
}

func startsSlide(cell ipynb.Cell) bool {
	return slideType(cell) == "slide" || slideType(cell) == "subslide"
}

// hides reports whether the cell is tagged to leave out a part: "cell", "input" or "output".
func hides(cell ipynb.Cell, part string) bool {
	for _, verb := range []string{"remove-", "remove_", "hide-", "hide_"} {
		if cell.HasTag(verb + part) {
			return true
		}
	}
	return false
}

// onlyImports matches a cell that has nothing to teach.
var onlyImports = lazy.Pattern(`^(?:\s*import\s*(?:\([^()]*\)|[\w.]*\s*"[^"]*"))+\s*$`)

func showsSource(cell ipynb.Cell) bool {
	view, _ := cell.Metadata["jupyter"].(map[string]any)
	isCollapsed := view["source_hidden"] == true
	return !isCollapsed && !hides(cell, "input") && !onlyImports().MatchString(cell.Source)
}

func (r *reader) addCell(cell ipynb.Cell, number int) {
	r.cell = cell
	r.cellNumber = number
	r.inNotesCell = slideType(cell) == "notes"
	r.openDetails = 0
	if startsSlide(cell) {
		r.startSection(r.current().Title)
	} else if slideType(cell) == "fragment" {
		r.step++
	}

	switch cell.Type {
	case ipynb.Markdown:
		r.addMarkdown(cell.Source, true)
	case ipynb.Code:
		if !r.hideCode && showsSource(cell) {
			r.addCode(cell.Source, highlightCell)
		}
		if !hides(cell, "output") {
			r.addOutputs(cell.Outputs)
		}
	}
}

func (r *reader) addOutputs(outputs []ipynb.Output) {
	var printed strings.Builder // a stream comes in pieces, which are shown as one
	for _, output := range outputs {
		if output.Type == ipynb.Stream {
			printed.WriteString(output.Text)
			continue
		}
		r.addOutput(printed.String(), "")
		printed.Reset()
		if output.Type == ipynb.Error {
			traceback := strings.Join(output.Traceback, "\n")
			r.addOutput(cmp.Or(traceback, output.ErrorName+": "+output.ErrorValue), figure.Alarm)
		} else {
			r.addDisplayed(output.Data)
		}
	}
	r.addOutput(printed.String(), "")
}

// addDisplayed adds the richest form of a value that a slide can hold.
func (r *reader) addDisplayed(data ipynb.Bundle) {
	if data[explore.WidgetView] != nil {
		return // An explorer's picture is the next output.
	}
	page, _ := offline.Unframe(data.Text("text/html"))
	if description := data.Bytes(figure.MIME); description != nil {
		f, err := figure.Decode(description)
		if err == nil {
			r.add(Item{Figure: f, Page: page})
			return
		}
		r.warn("a figure is shown as it was saved, because %v; run the notebook again", err)
	}
	if page != "" {
		r.add(Item{Figure: standIn(data.Text("text/plain")), Page: page})
		return
	}
	for _, mediaType := range pictureTypes {
		if picture := data.Bytes(mediaType); picture != nil {
			r.addPicture(picture, data.Text("text/plain"))
			return
		}
	}
	if text := data.Text("text/markdown"); text != "" {
		r.addMarkdown(prose.Clip(text, maxCellBytes), false)
		return
	}
	if data["image/svg+xml"] != nil || data["text/html"] != nil {
		r.warn("an output in SVG or HTML is shown by its plain text; " +
			"a slide takes figures, PNG, JPEG, Markdown and text")
	}
	r.addOutput(data.Text("text/plain"), "")
}

// standIn returns what a PDF or a pptx shows in place of an interactive page that has no figure.
func standIn(text string) *figure.Figure {
	const longest = 600
	message := prose.Clip(scene.Clean(text), longest)
	return &figure.Figure{Message: message, Alt: message}
}
