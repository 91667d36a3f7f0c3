package grade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/internal/prose"
)

// resultsVersion is the format of results.json.
const resultsVersion = 1

// Status says whether a student's work could be graded.
type Status string

// The statuses.
const (
	Graded     Status = "graded"
	Unreadable Status = "unreadable"
	Missing    Status = "missing" // on the roster, with nothing handed in
)

// Results is a graded class, as results.json holds it.
type Results struct {
	Version     int             `json:"version"`
	Title       string          `json:"title"`
	Exercises   []string        `json:"exercises"` // ids, in the assignment's order
	MaxScore    float64         `json:"max_score"`
	Students    []StudentResult `json:"students"`
	Warnings    []string        `json:"warnings"`    // what the instructor should look at
	Protections []string        `json:"protections"` // in force while answers ran
}

// StudentResult is one student's grade.
type StudentResult struct {
	Student  string   `json:"student"`        // what the download calls them
	Name     string   `json:"name,omitempty"` // from the roster
	Status   Status   `json:"status"`
	Score    float64  `json:"score"` // after any late penalty
	Marks    []Mark   `json:"marks"` // in the assignment's order, before any penalty
	DaysLate int      `json:"days_late"`
	Excused  bool     `json:"excused,omitempty"`
	Files    []string `json:"files,omitempty"`   // the attempt that counted
	Notes    []string `json:"notes,omitempty"`   // the grader's, on lateness and on what it chose
	Comment  string   `json:"comment,omitempty"` // the instructor's
	Feedback string   `json:"feedback"`          // the page's path in the results' folder

	isTotalSet bool // by the instructor, so that no penalty applies
}

// isScored reports whether the work was graded, or the instructor gave it points.
func (r StudentResult) isScored() bool {
	isByHand := func(m Mark) bool { return m.Overridden || m.isByMarker }
	return r.Status == Graded || r.isTotalSet || slices.ContainsFunc(r.Marks, isByHand)
}

// pending returns the exercises that the score still waits for.
func (r StudentResult) pending() (ids []string) {
	for _, mark := range r.Marks {
		if mark.Pending && !r.isTotalSet && !r.Excused {
			ids = append(ids, mark.Exercise)
		}
	}
	return ids
}

// Mark is the points for one exercise.
type Mark struct {
	Exercise   string  `json:"exercise"`
	Points     float64 `json:"points"`
	Passed     bool    `json:"passed"`
	Mistake    string  `json:"mistake,omitempty"`    // its name, if the answer is wrong
	Overridden bool    `json:"overridden,omitempty"` // the instructor set the points
	Comment    string  `json:"comment,omitempty"`    // the instructor's
	// Pending says that a person has yet to give the points, which are 0 until then.
	Pending bool `json:"pending,omitempty"`

	isByMarker bool // the points are from the marking sheet
}

// String summarises the run for the instructor.
func (r *Results) String() string {
	const shown = 25
	var doc prose.Doc
	doc.Say("%s: %s", r.Title, r.headline())
	doc.List(r.Warnings[:min(len(r.Warnings), shown)]...)
	if len(r.Warnings) > shown {
		doc.Say("report.html lists %d more.", len(r.Warnings)-shown)
	}
	if len(r.Protections) > 0 {
		doc.Say("Protections in force: %s.", strings.Join(r.Protections, "; "))
	}
	return doc.String()
}

// csv returns grades.csv, which has a row for each student and a column for each exercise.
func (r *Results) csv() []byte {
	header := []string{"student", "status", "score", "max_score"}
	header = append(header, r.Exercises...)
	header = append(header, "name", "days_late", "file", "notes")

	rows := [][]string{header}
	for _, s := range r.Students {
		row := []string{s.Student, string(s.Status), gradebook.Points(s.Score), gradebook.Points(r.MaxScore)}
		for _, mark := range s.Marks {
			if mark.Pending {
				row = append(row, "pending")
			} else {
				row = append(row, gradebook.Points(mark.Points))
			}
		}
		notes := joinComments(strings.Join(s.Notes, " "), s.Comment)
		row = append(row, s.Name, strconv.Itoa(s.DaysLate), strings.Join(s.Files, "; "), notes)
		rows = append(rows, row)
	}
	return gradebook.CSV(rows)
}
