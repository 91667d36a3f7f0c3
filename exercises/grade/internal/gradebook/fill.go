package gradebook

import (
	"fmt"
	"html"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

// ChooseColumn makes ready to fill in. In a Canvas export, the column is the one
// named, or else the one of the assignment's title, or else the only assignment.
func (b *Book) ChooseColumn(named, title string) error {
	switch b.Layout {
	case submission.Canvas:
		return b.chooseCanvasColumn(named, title)
	case submission.Moodle:
		return nil // a worksheet is for one assignment
	default:
		return fmt.Errorf("%s is neither a Canvas gradebook export (Student, ID, SIS Login ID, …) "+
			"nor a Moodle grading worksheet (Identifier, …, Maximum Grade); "+
			"for a plain class list, use --roster", b.Path)
	}
}

// Possible returns the points that the LMS has for the assignment, or 0.
func (b *Book) Possible() float64 {
	return b.possible
}

// Set enters a score, scaled to the LMS's points. A student excused there stays
// so, and a comment written there is kept.
func (b *Book) Set(p *Person, score, maxScore float64, comment string) {
	cells := b.table.Rows[p.row].Cells
	if strings.EqualFold(strings.TrimSpace(cells[b.gradeColumn]), canvasExcused) {
		return
	}

	if b.possible > 0 && maxScore > 0 {
		score *= b.possible / maxScore
	}
	grade := Points(score)
	if b.usesDecimalComma(cells) {
		grade = strings.Replace(grade, ".", ",", 1)
	}
	cells[b.gradeColumn] = grade

	if b.commentColumn != absent && usertext.IsBlank(cells[b.commentColumn]) {
		cells[b.commentColumn] = html.EscapeString(comment) // Moodle shows it as HTML
	}
}

// usesDecimalComma reports whether the LMS writes a half as 0,5. Semicolons
// separate the cells where it does.
func (b *Book) usesDecimalComma(cells []string) bool {
	if b.table.Separator == ';' {
		return true
	}
	return b.maximumColumn != absent && strings.Contains(cells[b.maximumColumn], ",")
}

// Excuse marks a student as excused, which only Canvas can import.
func (b *Book) Excuse(p *Person) {
	if b.Layout == submission.Canvas {
		b.table.Rows[p.row].Cells[b.gradeColumn] = canvasExcused
	}
}

// Bytes returns the export as it stands, with commas unless it came with semicolons.
func (b *Book) Bytes() []byte {
	rows := [][]string{b.table.Header}
	for _, row := range b.table.Rows {
		rows = append(rows, row.Cells)
	}
	if b.table.Separator == ';' {
		return CSV(rows, ';')
	}
	return CSV(rows, ',')
}
