package gradebook

// A Canvas export has a column for every assignment of the course. The rows with
// no ID, below the header, describe those assignments:
//
//	Student,ID,SIS User ID,SIS Login ID,Section,Lab 0 (7709),Lab 1 (7710)
//	    Points Possible,,,,,5.00,6.00
//	"Quill, Ada",4021,,aquill,A,5,

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const (
	// canvasTestStudent is the account with which an instructor sees the students' view.
	canvasTestStudent = "Student, Test"
	// canvasExcused stands in place of a grade.
	canvasExcused = "EX"
)

func isCanvasHeader(header []string) bool {
	hasStudentAndID := len(usertext.Columns(header, "student", "id")) == 2
	return hasStudentAndID && len(usertext.Columns(header, "sisuserid", "sisloginid", "section")) > 0
}

func readCanvas(table *usertext.Table) *Book {
	b := newBook(submission.Canvas, table)
	for i, row := range table.Rows {
		name := b.value(row, "student")
		id := b.value(row, "id")
		if id == "" || name == canvasTestStudent {
			continue
		}
		if number, err := usertext.WholeNumber(id); err == nil {
			id = strconv.Itoa(number) // a spreadsheet may have made it 4021.0
		}
		b.People = append(b.People, &Person{
			Label:   fold(name) + "_" + id, // as Canvas's download would call them
			Name:    name,
			ID:      id,
			Aliases: b.values(row, "sisloginid", "sisuserid"),
			row:     i,
		})
	}
	return b
}

// assignmentHeading captures the title and the number from "Lab 1 (7710)".
var assignmentHeading = regexp.MustCompile(`^(.*?)\s*\((\d+)\)\s*$`)

// chooseCanvasColumn picks the column that is named, or else the one of the
// assignment's title, or else the only assignment.
func (b *Book) chooseCanvasColumn(named, title string) error {
	wanted := fold(cmp.Or(named, title))
	var assignments, fitting []int
	var quotedHeadings []string
	for column, heading := range b.table.Header {
		match := assignmentHeading.FindStringSubmatch(heading)
		if match == nil {
			continue
		}
		assignments = append(assignments, column)
		quotedHeadings = append(quotedHeadings, strconv.Quote(heading))
		if slices.Contains([]string{fold(heading), fold(match[1]), match[2]}, wanted) {
			fitting = append(fitting, column)
		}
	}
	if len(assignments) == 0 {
		return fmt.Errorf(`%s has no assignment's column, such as "Lab 1 (7710)"; `+
			"make the assignment in Canvas, then export again", b.Path)
	}
	if len(fitting) == 0 && named == "" {
		fitting = assignments
	}
	if len(fitting) != 1 {
		return fmt.Errorf("%s: say with --column which to fill in: %s", b.Path, prose.Join(quotedHeadings, "or"))
	}
	b.gradeColumn = fitting[0]
	b.possible = b.canvasPointsPossible()
	return nil
}

// canvasPointsPossible finds its row by the missing ID, since the label is translated.
func (b *Book) canvasPointsPossible() float64 {
	for _, row := range b.table.Rows {
		if b.value(row, "id") != "" {
			continue
		}
		if points := parsePoints(row.Cells[b.gradeColumn]); points != 0 {
			return points
		}
	}
	return 0
}
