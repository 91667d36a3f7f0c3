package gradebook

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

var canvasAssignment = regexp.MustCompile(`^(.*?)\s*\((\d+)\)\s*$`)

// ChooseColumn makes ready to fill in. In a Canvas export, the column is the one
// named, or else the one of the assignment's title, or else the only assignment.
func (b *Book) ChooseColumn(named, title string) error {
	switch b.Layout {
	case submission.Moodle:
		return nil
	case submission.Plain:
		return fmt.Errorf("%s is neither a Canvas gradebook export (Student, ID, SIS Login ID, …) nor a Moodle grading worksheet (Identifier, …, Maximum Grade); for a plain class list, use --roster", b.Path)
	}
	wanted := named
	if named == "" {
		wanted = title
	}
	var all, fitting []int
	var headings []string
	for column, heading := range b.table.Header {
		if m := canvasAssignment.FindStringSubmatch(heading); m != nil {
			all, headings = append(all, column), append(headings, strconv.Quote(heading))
			if slices.Contains([]string{fold(heading), fold(m[1]), m[2]}, fold(wanted)) {
				fitting = append(fitting, column)
			}
		}
	}
	if len(fitting) == 0 && named == "" {
		fitting = all
	}
	if len(all) == 0 {
		return fmt.Errorf(`%s has no assignment's column, such as "Lab 1 (7710)"; make the assignment in Canvas, then export again`, b.Path)
	} else if len(fitting) != 1 {
		return fmt.Errorf("%s: say with --column which to fill in: %s", b.Path, prose.Join(headings, "or"))
	}
	b.grade = fitting[0]
	for _, row := range b.table.Rows {
		if len(b.cells(row, "id")) == 0 && b.possible == 0 {
			b.possible, _ = parseNumber(row.Cells[b.grade])
		}
	}
	return nil
}

// Possible returns the points that the LMS has for the assignment, or 0.
func (b *Book) Possible() float64 { return b.possible }

func parseNumber(text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, strconv.ErrSyntax
	}
	return n, err
}

// Set enters a score, scaled to the LMS's points. A student excused there stays so.
func (b *Book) Set(p *Person, score, maxScore float64, comment string) {
	cells := b.table.Rows[p.row].Cells
	if strings.EqualFold(strings.TrimSpace(cells[b.grade]), "EX") {
		return
	}
	if b.possible > 0 && maxScore > 0 {
		score *= b.possible / maxScore
	}
	cells[b.grade] = Points(score)
	if b.table.Separator == ';' || b.Layout == submission.Moodle && strings.Contains(cells[b.grade+1], ",") {
		cells[b.grade] = strings.Replace(cells[b.grade], ".", ",", 1)
	}
	if b.comment >= 0 && strings.TrimSpace(cells[b.comment]) == "" {
		cells[b.comment] = html.EscapeString(comment) // Moodle shows it as HTML
	}
}

// Excuse marks a student as excused, which only Canvas can import.
func (b *Book) Excuse(p *Person) {
	if b.Layout == submission.Canvas {
		b.table.Rows[p.row].Cells[b.grade] = "EX"
	}
}

// Bytes returns the export as it now stands.
func (b *Book) Bytes() []byte {
	rows := [][]string{b.table.Header}
	for _, row := range b.table.Rows {
		rows = append(rows, row.Cells)
	}
	separator := ','
	if b.table.Separator == ';' {
		separator = ';'
	}
	return CSV(rows, separator)
}

// Points prints a score to at most two decimals.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// CSV writes rows so that Excel opens them as UTF-8, and runs no cell as a formula.
func CSV(rows [][]string, separator rune) []byte {
	out := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(out)
	writer.Comma, writer.UseCRLF = separator, true
	for _, row := range rows {
		inert := make([]string, len(row))
		for i, cell := range row {
			inert[i] = usertext.Inert(cell)
		}
		_ = writer.Write(inert) // a buffer cannot fail
	}
	writer.Flush()
	return out.Bytes()
}
