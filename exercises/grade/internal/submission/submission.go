// Package submission finds each student's work in a folder or zip, as Canvas,
// Moodle, Brightspace, Blackboard or nbgrader lay it out, or plain.
//
// It works in four steps. It lists the download's files (files.go). It reads from
// each path a claim of whose the file is (claim.go, and a file for each layout).
// It groups the claims by student, and picks the attempt that counts (attempts.go).
// Only when a student is graded does it read their files, as cells (read.go).
package submission

import (
	"fmt"
	"io"
	"time"
)

// Layout is where a download comes from.
type Layout string

// The layouts.
const (
	Plain       Layout = "plain"
	Canvas      Layout = "Canvas"
	Moodle      Layout = "Moodle"
	Brightspace Layout = "Brightspace"
	Blackboard  Layout = "Blackboard"
	Nbgrader    Layout = "nbgrader"
)

// Identity is who handed work in, as far as the download says.
type Identity struct {
	Student string // unique in the class
	Layout  Layout
	ID      string // the LMS's number for the student, or for their group
	Name    string // a name or a login; Canvas runs it together, as in "quillada"
}

// Submission is the attempt of one student that counts.
type Submission struct {
	Identity
	HandedIn    time.Time // zero if the download does not say
	TimeProblem string    // a sentence on why the time that it gives cannot be read, or ""
	MarkedLate  bool      // by Canvas, which gives no time
	Attempts    int       // how many this one was chosen from
	Notes       []string  // what had to be chosen, in sentences for the student and the instructor
	Doubts      []string  // what the instructor should check, in sentences
	// Origin is how the LMS named the work, up to the student's own name for the file:
	// "quillada_LATE_4021_88317" in Canvas, and "Ada Quill_5512_assignsubmission_file"
	// in Moodle, and the attempt's folder in Brightspace. It is empty where there is no such name.
	Origin string
	files  []file // all of the attempt, reports and pictures too
}

// Files returns the paths of the files that count.
func (s *Submission) Files() []string {
	var paths []string
	for _, f := range preferWork(s.files) {
		paths = append(paths, f.path)
	}
	return paths
}

// Download is a class's work.
type Download struct {
	Submissions []*Submission // sorted by student
	Ignored     []string      // files that belong to nobody
	Warnings    []string      // sentences for the instructor
	archive     io.Closer     // nil unless the download is a zip
}

func (d *Download) warn(format string, args ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
}

// Options say how to read a download.
type Options struct {
	Skip       string         // a folder to leave out: the grader's own output
	Assignment string         // its file's name, which nbgrader's folders and students' files may share
	Zone       *time.Location // of times that name no zone; UTC if nil
	OneStudent bool           // every file is by the same student
	TakesText  bool           // a .md or .txt file that is named for a student is a part of their work
	// IsListed, if set, reports whether the class list has somebody of that name or login.
	IsListed func(name string) bool
}

// Open lists the submissions in a folder or zip. Their contents are read later.
func Open(root string, options Options) (*Download, error) {
	files, archive, err := list(root, options.Skip)
	if err != nil {
		return nil, err
	}
	if options.OneStudent {
		only := &Submission{Identity: Identity{Student: "you", Layout: Plain}, files: files}
		return &Download{Submissions: []*Submission{only}, archive: archive}, nil
	}
	if options.Zone == nil {
		options.Zone = time.UTC
	}
	if options.IsListed == nil {
		options.IsListed = func(string) bool { return false }
	}
	download := sortOut(files, folderName(root), options)
	download.archive = archive
	return download, nil
}

// Close ends reading.
func (d *Download) Close() {
	if d.archive != nil {
		_ = d.archive.Close() // it was only read
	}
}
