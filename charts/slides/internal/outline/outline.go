// Package outline reads a notebook as titled sections of prose, code, tables
// and pictures, before any of it is measured.
package outline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Section is what belongs on one slide, if it fits.
type Section struct {
	Title  string
	Cover  bool
	Chosen bool // the author marked it as one slide
	Items  []Item

	opens bool // its title is that of the notebook
}

// Item is one block. One of its contents is set.
type Item struct {
	Step int // the fragment that it belongs to

	Paragraph *deck.Paragraph
	Code      *deck.Code
	Table     *deck.Table
	Figure    *figure.Figure
	Picture   *deck.Picture
	Notes     string
}

const (
	maxTextBytes   = 2 << 20 // of all a notebook's sources
	maxCellBytes   = 100 << 10
	maxTitle       = 300
	maxOutputLines = 40
)

// Opening returns a cover with plain texts.
func Opening(title, subtitle string) Section {
	section := Section{Title: oneLine(title), Cover: true}
	if subtitle != "" {
		section.Items = []Item{{Paragraph: &deck.Paragraph{Runs: []deck.Run{{Text: scene.Clean(subtitle)}}}}}
	}
	return section
}

func oneLine(text string) string {
	return prose.Clip(strings.Join(strings.Fields(scene.Clean(text)), " "), maxTitle)
}

type reader struct {
	path     string
	marked   bool // some cell starts a slide, so headings do not
	sections []Section
	warnings []string
	pixels   int // of the pictures so far

	cell       ipynb.Cell
	cellNumber int
	step       int
	aside      bool // items go to the speaker's notes
	details    int  // depth of folded <details>, which do too
}

func slideType(cell ipynb.Cell) string {
	slideshow, _ := cell.Metadata["slideshow"].(map[string]any)
	kind, _ := slideshow["slide_type"].(string)
	return strings.ToLower(strings.TrimSpace(kind))
}

func startsSlide(cell ipynb.Cell) bool {
	return slideType(cell) == "slide" || slideType(cell) == "subslide"
}

// hides reports whether the cell is tagged, as Jupyter Book and nbconvert do
// it, to leave out one of its parts.
func hides(cell ipynb.Cell, part string) bool {
	return slices.ContainsFunc([]string{"remove-", "remove_", "hide-", "hide_"}, func(verb string) bool { return cell.HasTag(verb + part) })
}

// Read returns the notebook's sections, and what had to be left out of them.
func Read(notebook *ipynb.Notebook, path string, hideCode bool) ([]Section, []string, error) {
	r := &reader{path: path, marked: slices.ContainsFunc(notebook.Cells, startsSlide)}
	r.start(oneLine(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
	size := 0
	for i, cell := range notebook.Cells {
		kind := slideType(cell)
		if kind == "skip" || hides(cell, "cell") {
			continue
		}
		if size += len(cell.Source); size > maxTextBytes || len(cell.Source) > maxCellBytes {
			return nil, nil, fmt.Errorf("%s, cell %d: a deck takes at most %d KiB of text from a cell and %d from a notebook; mark cells to skip",
				path, i+1, maxCellBytes>>10, maxTextBytes>>10)
		}
		r.cell, r.cellNumber, r.aside, r.details = cell, i+1, kind == "notes", 0
		if startsSlide(cell) {
			r.start(r.current().Title)
		} else if kind == "fragment" {
			r.step++
		}
		switch cell.Type {
		case ipynb.Markdown:
			r.markdown(cell.Source, true)
		case ipynb.Code:
			r.codeCell(hideCode)
		}
	}
	if last := r.current(); len(last.Items) == 0 && !last.Cover {
		r.sections = r.sections[:len(r.sections)-1]
	}
	return r.sections, r.warnings, nil
}

func (r *reader) current() *Section { return &r.sections[len(r.sections)-1] }

// start opens a section, in place of one that has nothing to show.
func (r *reader) start(title string) {
	if len(r.sections) == 0 || len(r.current().Items) > 0 || r.current().Cover {
		r.sections = append(r.sections, Section{})
	}
	*r.current(), r.step = Section{Title: title, Chosen: r.marked}, 0
}

// heading starts a slide, titles one, or else is a bold line.
func (r *reader) heading(level int, runs []deck.Run, mayTitle bool) {
	mayTitle = mayTitle && !r.aside && r.details == 0
	opensSlide := len(r.current().Items) == 0 && !r.current().Cover
	if !mayTitle || r.marked && !opensSlide || !r.marked && level > 3 {
		for i := range runs {
			runs[i].Bold = true
		}
		r.add(Item{Paragraph: &deck.Paragraph{Runs: runs}})
		return
	}
	r.start(oneLine(deck.Plain(runs)))
	// Cover keeps a slide that has only its title; add unsets it.
	r.current().Cover, r.current().opens = true, level == 1 && len(r.sections) == 1
}

func (r *reader) add(item Item) {
	if r.aside || r.details > 0 {
		if item = (Item{Notes: item.words()}); item.Notes == "" {
			return
		}
	}
	item.Step = r.step
	section := r.current()
	section.Items, section.Cover = append(section.Items, item), section.Cover && (section.opens || item.Notes != "")
}

// words returns an item as plain text.
func (item Item) words() string {
	var lines []string
	switch {
	case item.Paragraph != nil && item.Paragraph.Bullet:
		return "• " + deck.Plain(item.Paragraph.Runs)
	case item.Paragraph != nil:
		return deck.Plain(item.Paragraph.Runs)
	case item.Figure != nil:
		return item.Figure.Alt
	case item.Picture != nil:
		return item.Picture.Alt
	case item.Code != nil:
		for _, line := range item.Code.Lines {
			lines = append(lines, deck.Plain(line))
		}
	case item.Table != nil:
		for _, row := range item.Table.Rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, deck.Plain(cell))
			}
			lines = append(lines, strings.Join(cells, " | "))
		}
	}
	return strings.Join(lines, "\n")
}

func (r *reader) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf("%s, cell %d: ", r.path, r.cellNumber)+fmt.Sprintf(format, args...))
}

// onlyImports matches a cell that has nothing to teach.
var onlyImports = lazyPattern(`^(?:\s*import\s*(?:\([^()]*\)|[\w.]*\s*"[^"]*"))+\s*$`)

func (r *reader) codeCell(hideCode bool) {
	view, _ := r.cell.Metadata["jupyter"].(map[string]any)
	if !hideCode && !hides(r.cell, "input") && view["source_hidden"] != true && !onlyImports().MatchString(r.cell.Source) {
		r.code(r.cell.Source, true)
	}
	if hides(r.cell, "output") {
		return
	}
	var printed strings.Builder // a stream comes in pieces
	for _, output := range r.cell.Outputs {
		if output.Type == ipynb.Stream {
			printed.WriteString(output.Text)
			continue
		}
		r.output(printed.String(), "")
		printed.Reset()
		if output.Type == ipynb.Error {
			r.output(cmp.Or(strings.Join(output.Traceback, "\n"), output.ErrorName+": "+output.ErrorValue), figure.Alarm)
		} else {
			r.display(output.Data)
		}
	}
	r.output(printed.String(), "")
}

// display adds the richest form of a value that a slide can hold.
func (r *reader) display(data ipynb.Bundle) {
	if description := data.Bytes(figure.MIME); description != nil {
		f, err := figure.Decode(description)
		if err == nil {
			r.add(Item{Figure: f})
			return
		}
		r.warn("a figure is shown as it was saved, because %v; run the notebook again", err)
	}
	for _, kind := range []string{"image/png", "image/jpeg", "image/gif"} {
		if picture := data.Bytes(kind); picture != nil {
			r.picture(picture, data.Text("text/plain"))
			return
		}
	}
	if text := data.Text("text/markdown"); text != "" {
		r.markdown(prose.Clip(text, maxCellBytes), false)
		return
	}
	if data["image/svg+xml"] != nil || data["text/html"] != nil {
		r.warn("an output in SVG or HTML is shown by its plain text; a slide takes figures, PNG, JPEG, Markdown and text")
	}
	r.output(data.Text("text/plain"), "")
}

// terminalCodes matches colours, and what a progress bar has written over.
var terminalCodes = lazyPattern(`\x1b\[[0-9;?]*[A-Za-z]|(?m:^.*\r+)`)

func (r *reader) output(text string, ink scene.Color) {
	const longestLine = 400
	text = scene.Clean(terminalCodes().ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), ""))
	if strings.TrimSpace(text) == "" {
		return
	}
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	if more := len(lines) - maxOutputLines; more > 1 {
		lines = append(lines[:maxOutputLines], fmt.Sprintf("… and %d more lines", more))
	}
	code := &deck.Code{Output: true}
	for _, line := range lines {
		code.Lines = append(code.Lines, []deck.Run{{Text: prose.Clip(line, longestLine), Mono: true, Color: ink}})
	}
	r.add(Item{Code: code})
}
