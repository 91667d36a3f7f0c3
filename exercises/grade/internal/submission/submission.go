// Package submission finds each student's work in a folder or zip, as Canvas,
// Moodle, Blackboard or nbgrader lay it out, or plain.
package submission

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/oserror"
	"github.com/warpbook/warpbook/internal/prose"
)

// Layout is where a download comes from.
type Layout string

// The layouts.
const (
	Plain      Layout = "plain"
	Canvas     Layout = "Canvas"
	Moodle     Layout = "Moodle"
	Blackboard Layout = "Blackboard"
	Nbgrader   Layout = "nbgrader"
)

// Identity is who handed work in, as far as the download says.
type Identity struct {
	Student string // unique in the class
	Layout  Layout
	ID      string // Canvas's or Moodle's number
	Name    string // a name or a login; Canvas runs it together, as in "quillada"
}

// Submission is the attempt of one student that counts.
type Submission struct {
	Identity
	HandedIn   time.Time // zero if the download does not say
	MarkedLate bool      // by Canvas, which gives no time
	Notes      []string
	files      []file
}

// Files returns the paths of the files that count.
func (s *Submission) Files() (paths []string) {
	for _, f := range s.files {
		paths = append(paths, f.path)
	}
	return paths
}

// Download is a class's work.
type Download struct {
	Submissions []*Submission // by student
	Ignored     []string      // files that belong to nobody
	closer      io.Closer
}

// Options say how to read a download.
type Options struct {
	Skip       string         // a folder to leave out: the grader's own output
	Assignment string         // the folder to prefer, where nbgrader has several for a student
	Zone       *time.Location // of times that name no zone
	OneStudent bool           // every file is by the same student
}

// Open lists the submissions in a folder or zip. Their contents are read later.
func Open(root string, options Options) (*Download, error) {
	files, closer, err := list(root, options.Skip)
	d := &Download{closer: closer}
	if err != nil {
		d.Close()
		return nil, err
	}
	if options.Zone == nil {
		options.Zone = time.UTC
	}
	if options.OneStudent {
		d.Submissions = []*Submission{{Identity: Identity{Student: "you", Layout: Plain}, files: preferCode(files)}}
	} else {
		d.Submissions, d.Ignored = sortOut(root, files, options)
	}
	return d, nil
}

// Close ends reading.
func (d *Download) Close() {
	if d.closer != nil {
		_ = d.closer.Close() // it was only read
	}
}

// Cells returns the code of the submission's files. If some can be read, the
// problems with the others are notes; if none can, they are the error.
func (s *Submission) Cells() (cells []trial.Cell, notes []string, err error) {
	r := reader{budget: MaxFileBytes}
	r.readAll(s.files, "")
	if r.readable == 0 {
		return nil, nil, errors.New(strings.Join(append(r.problems, "no notebook, .go or .cu file was handed in")[:max(len(r.problems), 1)], "; "))
	}
	for _, problem := range r.problems {
		notes = append(notes, "Left out "+problem+".")
	}
	return r.cells, notes, nil
}

// reader keeps one student's files within one budget, zipped or not.
type reader struct {
	budget, opened, readable int
	cells                    []trial.Cell
	problems                 []string
}

func (r *reader) readAll(files []file, within string) {
	for _, f := range files {
		if r.opened++; r.opened > maxFiles {
			r.problems = append(r.problems, fmt.Sprintf("the files after the first %d", maxFiles))
			return
		}
		if err := r.read(f, len(files) > 1); err != nil {
			r.problems = append(r.problems, fmt.Sprintf("%s%s: %s", within, path.Base(f.path), prose.Clip(oserror.Cause(err).Error(), 300)))
		}
	}
}

func (r *reader) read(f file, oneOfSeveral bool) error {
	if !isCode(f.path) && !isZip(f.path) {
		return errors.New("it is not a notebook, a .go file or a .cu file")
	}
	data, err := f.read(r.budget)
	if r.budget = max(r.budget-len(data), 0); err != nil {
		return err
	}
	if isZip(f.path) {
		inner, err := codeInZip(data)
		r.readAll(inner, path.Base(f.path)+"/")
		return err
	}
	cells, err := Cells(f.path, data)
	if err != nil {
		return err
	}
	for _, cell := range cells {
		if oneOfSeveral && strings.HasPrefix(cell.Name, "cell ") {
			cell.Name += " of " + path.Base(f.path)
		}
		r.cells = append(r.cells, cell)
	}
	r.readable++
	return nil
}
