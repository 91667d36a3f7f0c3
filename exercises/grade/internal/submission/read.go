package submission

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/oserror"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

// Limits of one student's work.
const (
	MaxFileBytes = 64 << 20 // for one file, and for all of them together
	maxFiles     = 100      // The course has some thirty, and an upgrade may double that.
	// Of the files that are not code, so many are searched for a misplaced answer, if they are this small.
	maxOtherFiles     = 20
	maxOtherFileBytes = 1 << 20
)

const notCode = "it is not a notebook, a .go file or a .cu file"

// Cells returns the cells of the submission's files. If some can be read, the
// problems with the others are notes; if none can, they are the error.
func (s *Submission) Cells() (cells []trial.Cell, notes []string, err error) {
	r := reader{bytesLeft: MaxFileBytes}
	r.readAll(s.files, "")
	if len(r.code) == 0 {
		return nil, nil, r.whyUnreadable()
	}
	for _, problem := range r.problems {
		notes = append(notes, "Left out "+problem+".")
	}
	return append(r.namedCells(), r.otherCells()...), notes, nil
}

// OnlyWords returns the files of a submission that has none of code, whole or damaged, and otherwise nil.
func (s *Submission) OnlyWords() []trial.Cell {
	r := reader{bytesLeft: MaxFileBytes}
	r.readAll(s.files, "")
	if len(r.code) > 0 || len(r.problems) > 0 {
		return nil
	}
	return r.otherCells()
}

// reader keeps one student's files within the limits, zipped or not.
type reader struct {
	bytesLeft int
	opened    int // files of work tried so far, zips included
	code      []codeFile
	others    []file   // reports, pictures, and code in files of other kinds
	problems  []string // each names a file, and says why it was left out
}

// A codeFile is a file that has been read.
type codeFile struct {
	path  string // within the download, and any zips
	cells []trial.Cell
}

// readAll reads files that lie within a zip, given as "name.zip/", or within "".
func (r *reader) readAll(files []file, within string) {
	const maxCauseLength = 300
	for _, f := range files {
		if !isWork(f.path) && !dialect.IsHeader(f.path) {
			r.others = append(r.others, f)
			continue
		}
		r.opened++
		if r.opened > maxFiles {
			r.problems = append(r.problems, fmt.Sprintf("the files after the first %d", maxFiles))
			return
		}
		if err := r.read(f, within); err != nil {
			cause := prose.Clip(oserror.Cause(err).Error(), maxCauseLength)
			r.problems = append(r.problems, fmt.Sprintf("%s%s: %s", within, path.Base(f.path), cause))
		}
	}
}

func (r *reader) read(f file, within string) error {
	data, err := f.read(r.bytesLeft)
	r.bytesLeft = max(r.bytesLeft-len(data), 0)
	if err != nil {
		return err
	}

	name := path.Base(f.path)
	if isZip(name) {
		inner, err := filesInZip(data)
		if err != nil {
			return err
		}
		r.readAll(inner, within+name+"/")
		return nil
	}

	cells, err := Cells(name, data)
	if err != nil {
		return err
	}
	r.code = append(r.code, codeFile{path: within + f.path, cells: cells})
	return nil
}

func (r *reader) whyUnreadable() error {
	problems := r.problems
	if len(problems) == 0 {
		for _, f := range r.others[:min(len(r.others), maxOtherFiles)] {
			problems = append(problems, path.Base(f.path)+": "+notCode)
		}
	}
	if len(problems) == 0 {
		return errors.New("no notebook, .go or .cu file was handed in")
	}
	return errors.New(strings.Join(problems, "; "))
}

// namedCells returns the cells of all the code, with names that tell the files apart.
func (r *reader) namedCells() (cells []trial.Cell) {
	namesakes := map[string]int{}
	for _, f := range r.code {
		namesakes[path.Base(f.path)]++
	}
	for _, f := range r.code {
		name := path.Base(f.path)
		if namesakes[name] > 1 {
			name = f.path
		}
		for _, cell := range f.cells {
			switch {
			case cell.Name == cell.File:
				cell.Name = name
			case len(r.code) > 1:
				cell.Name += " of " + name
			}
			cell.File = name
			cells = append(cells, cell)
		}
	}
	return cells
}

// otherCells returns the files that are not code, so that an answer in one can be pointed out.
func (r *reader) otherCells() (cells []trial.Cell) {
	// A student may hand in the whole of their folder, whose data must not crowd out their words.
	isChecks := func(f file) bool { return strings.HasSuffix(f.path, ".checks.json") }
	others := slices.DeleteFunc(slices.Clone(r.others), isChecks)
	isData := func(f file) int { return trial.Truth(!strings.EqualFold(path.Ext(f.path), ".md")) }
	slices.SortStableFunc(others, func(a, b file) int { return isData(a) - isData(b) })
	for _, f := range others[:min(len(others), maxOtherFiles)] {
		name := path.Base(f.path)
		data, err := f.read(maxOtherFileBytes)
		text := usertext.Decode(data)
		if err != nil || looksLikeDocument(text) {
			text = ""
		} else if strings.TrimSpace(text) == "" {
			continue
		}
		cells = append(cells, trial.Cell{Name: name, File: name, Source: text, Unread: notCode})
	}
	return cells
}
