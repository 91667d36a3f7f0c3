// Package outline reads a notebook as titled sections of prose, code, tables
// and pictures, before any of it is measured.
//
// If any cell has one of Jupyter's slide types that starts a slide, those types decide
// where sections start. Otherwise each heading of level 1 to 3 starts one, and so does a rule.
package outline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Section is what belongs on one slide, if it fits.
type Section struct {
	Title  string
	Cover  bool // it is set as a title slide
	Chosen bool // the author marked it as one slide
	Items  []Item

	opensNotebook bool // its title is that of the notebook
}

// Item is one block. One of its contents is set.
type Item struct {
	Step int // the fragment that it belongs to

	Paragraph *deck.Paragraph
	Code      *deck.Code
	Table     *deck.Table
	Figure    *figure.Figure
	Picture   *deck.Picture
	Notes     string // for the speaker

	Page string // an interactive one, which takes the place of Figure where a format can show it
}

const (
	maxTextBytes = 2 << 20 // of all a notebook's sources
	maxCellBytes = 100 << 10
	maxTitle     = 300 // characters

	deepestTitle = 3 // the level of the smallest heading that starts a slide
)

// Opening returns a cover with plain texts.
func Opening(title, subtitle string) Section {
	section := Section{Title: oneLine(title), Cover: true}
	if subtitle != "" {
		section.Items = []Item{paragraphOf(deck.Run{Text: scene.Clean(subtitle)})}
	}
	return section
}

// Read returns the notebook's sections, and warnings of what had to be left out of them.
func Read(notebook *ipynb.Notebook, path string, hideCode bool) ([]Section, []string, error) {
	r := &reader{
		path:          path,
		hideCode:      hideCode,
		hasSlideTypes: slices.ContainsFunc(notebook.Cells, startsSlide),
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	r.startSection(oneLine(name))

	textBytes := 0
	for i, cell := range notebook.Cells {
		if slideType(cell) == "skip" || hides(cell, "cell") || dialect.IsColabBadge(cell.Source) {
			continue
		}
		textBytes += len(cell.Source)
		if textBytes > maxTextBytes || len(cell.Source) > maxCellBytes {
			return nil, nil, fmt.Errorf("%s, cell %d: a deck takes at most %d KiB of text from a cell "+
				"and %d from a notebook; mark cells to skip", path, i+1, maxCellBytes>>10, maxTextBytes>>10)
		}
		r.addCell(cell, i+1)
	}
	if r.current().isBlank() {
		r.sections = r.sections[:len(r.sections)-1]
	}
	return r.sections, r.warnings, nil
}

// reader gathers the sections of one notebook.
type reader struct {
	path          string
	hideCode      bool
	hasSlideTypes bool // some cell starts a slide, so headings do not

	sections []Section
	warnings []string
	pixels   int // of the pictures so far
	step     int // the fragment of the current section that items join

	cell        ipynb.Cell // the one being read
	cellNumber  int        // from 1
	inNotesCell bool       // items go to the speaker's notes
	openDetails int        // depth of folded <details>, whose items go there too
}

func (r *reader) current() *Section { return &r.sections[len(r.sections)-1] }

// isBlank reports whether the section would show nothing, not even a title of its own.
func (s *Section) isBlank() bool { return len(s.Items) == 0 && !s.Cover }

// startSection opens a section, in place of the current one if that is blank.
func (r *reader) startSection(title string) {
	if len(r.sections) == 0 || !r.current().isBlank() {
		r.sections = append(r.sections, Section{})
	}
	*r.current() = Section{Title: title, Chosen: r.hasSlideTypes}
	r.step = 0
}

func (r *reader) inNotes() bool { return r.inNotesCell || r.openDetails > 0 }

// addHeading titles a new section, or else adds a bold line.
func (r *reader) addHeading(level int, runs []deck.Run, mayTitle bool) {
	isTitle := level <= deepestTitle
	if r.hasSlideTypes {
		isTitle = r.current().isBlank()
	}
	if !isTitle || !mayTitle || r.inNotes() {
		for i := range runs {
			runs[i].Bold = true
		}
		r.add(paragraphOf(runs...))
		return
	}
	r.startSection(oneLine(deck.Plain(runs)))
	// A heading with nothing under it is a title slide, so the section is one until add says otherwise.
	r.current().Cover = true
	r.current().opensNotebook = level == 1 && len(r.sections) == 1
}

// add puts an item in the current section, or its text in that section's notes.
func (r *reader) add(item Item) {
	section := r.current()
	if r.inNotes() {
		item = Item{Notes: item.plainText()}
		if item.Notes == "" {
			return
		}
	} else if !section.opensNotebook {
		section.Cover = false
	}
	item.Step = r.step
	section.Items = append(section.Items, item)
}

func (r *reader) warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	r.warnings = append(r.warnings, fmt.Sprintf("%s, cell %d: %s", r.path, r.cellNumber, warning))
}

func paragraphOf(runs ...deck.Run) Item { return Item{Paragraph: &deck.Paragraph{Runs: runs}} }

// plainText returns an item as the speaker's notes have it.
func (item Item) plainText() string {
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

func oneLine(text string) string {
	return prose.Clip(strings.Join(strings.Fields(scene.Clean(text)), " "), maxTitle)
}
