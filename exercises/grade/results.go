package grade

import (
	"fmt"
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
	Student  string   `json:"student"`
	Name     string   `json:"name,omitempty"` // from the roster
	Status   Status   `json:"status"`
	Score    float64  `json:"score"` // after any late penalty
	Marks    []Mark   `json:"marks"` // in the assignment's order, before any penalty
	DaysLate int      `json:"days_late"`
	Excused  bool     `json:"excused,omitempty"`
	Files    []string `json:"files,omitempty"` // the attempt that counted
	Notes    []string `json:"notes,omitempty"`
	Comment  string   `json:"comment,omitempty"` // the instructor's
	Feedback string   `json:"feedback"`          // the page's path in the results' folder
}

// Mark is the points for one exercise.
type Mark struct {
	Exercise   string  `json:"exercise"`
	Points     float64 `json:"points"`
	Passed     bool    `json:"passed"`
	Mistake    string  `json:"mistake,omitempty"`
	Overridden bool    `json:"overridden,omitempty"`
	Comment    string  `json:"comment,omitempty"` // the instructor's
}

func (r *Results) count(status Status) (n int) {
	for _, s := range r.Students {
		if s.Status == status {
			n++
		}
	}
	return n
}

// headline says how many were graded, and how well they did.
func (r *Results) headline() string {
	sum := 0.0
	for _, s := range r.Students {
		if s.Status == Graded {
			sum += s.Score
		}
	}
	return fmt.Sprintf("%d graded, %d unreadable, %d missing. The graded have a mean of %s out of %s.", r.count(Graded), r.count(Unreadable), r.count(Missing),
		gradebook.Points(sum/float64(max(r.count(Graded), 1))), gradebook.Points(r.MaxScore))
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

func (r *Results) csv() []byte {
	header := append([]string{"student", "status", "score", "max_score"}, r.Exercises...)
	rows := [][]string{append(header, "name", "days_late", "file", "notes")}
	for _, s := range r.Students {
		row := prose.Row(s.Student, s.Status, gradebook.Points(s.Score), gradebook.Points(r.MaxScore))
		for _, mark := range s.Marks {
			row = append(row, gradebook.Points(mark.Points))
		}
		rows = append(rows, append(row, prose.Row(s.Name, s.DaysLate, strings.Join(s.Files, "; "), strings.TrimSpace(strings.Join(s.Notes, " ")+" "+s.Comment))...))
	}
	return gradebook.CSV(rows, ',')
}
