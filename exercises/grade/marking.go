package grade

// Markers give the points for written answers in a spreadsheet, which has a row for each piece of work and exercise.
// It is their work, so grading only adds rows, and brings up to date the answers in those that have no points yet. It
// keeps the order of the rows, and any columns that they have added.

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const markingFile = "marking.csv"

// The columns of the sheet. A later format would have another name for the last.
const (
	studentColumn     = "student"
	exerciseColumn    = "exercise"
	pointsColumn      = "points"
	maxPointsColumn   = "max_points"
	commentColumn     = "comment"
	answerColumn      = "answer"
	fingerprintColumn = "fingerprint_v1"
)

var markingColumns = []string{
	studentColumn, exerciseColumn, pointsColumn, maxPointsColumn, commentColumn, answerColumn, fingerprintColumn,
}

// A markingSheet is the file as it was when grading began.
type markingSheet struct {
	usertext.Table
	path    string
	data    []byte // nil if there was no file
	titles  string // the lines above the header
	entries map[markKey]enteredMark
}

type markKey struct{ author, exercise string }

// An enteredMark is one row.
type enteredMark struct {
	row         int // its index
	points      float64
	isMarked    bool
	comment     string
	fingerprint string // of the answer that the marker saw
}

// keyOf allows for what a spreadsheet does to a name: it may drop the apostrophe that kept it from being a formula, or
// the zeros before a number.
func keyOf(author, exercise string) markKey {
	plain := func(name string) string {
		name = nameKey(strings.TrimPrefix(strings.TrimSpace(name), "'"))
		if number, err := strconv.ParseUint(name, 10, 64); err == nil {
			return strconv.FormatUint(number, 10)
		}
		return name
	}
	return markKey{author: plain(author), exercise: plain(exercise)}
}

// readMarkingSheet returns an empty sheet if there is no file, or nothing to mark.
func readMarkingSheet(path string, a *assignment.Assignment) (*markingSheet, error) {
	const maxBytes = 64 << 20
	sheet := &markingSheet{path: path, entries: map[markKey]enteredMark{}}
	sheet.Table = usertext.Table{Separator: ',', Header: slices.Clone(markingColumns)}
	if !a.HasAny((*judge.Exercise).IsWritten) {
		return sheet, nil
	}
	data, err := usertext.ReadBytes(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return sheet, nil
	}
	if err != nil {
		return nil, err
	}
	table, err := usertext.ReadTable(usertext.Decode(data), func(header []string) bool {
		has := func(name string) bool { return len(usertext.Columns(header, name)) == 1 }
		return has(studentColumn) && has(exerciseColumn) && has(pointsColumn)
	})
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w. It must be saved as CSV, with one column each for student, "+
			"exercise and points", path, err)
	}
	sheet.Table, sheet.data = *table, data
	sheet.titles = linesAbove(usertext.Decode(data), table.Header)
	for i := range sheet.Rows {
		if err := sheet.readRow(i); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, sheet.Rows[i].Line, err)
		}
	}
	return sheet, nil
}

// linesAbove returns those before the first that has all of a header.
func linesAbove(text string, header []string) (above string) {
	for line := range strings.Lines(text) {
		if !slices.ContainsFunc(header, func(heading string) bool { return !strings.Contains(line, heading) }) {
			return above
		}
		above += line
	}
	return ""
}

// cell returns a place that is no part of the sheet if that has lost the column.
func (m *markingSheet) cell(row int, column string) *string {
	if found := usertext.Columns(m.Header, usertext.Key(column)); len(found) > 0 {
		return &m.Rows[row].Cells[found[0]]
	}
	return new(string)
}

func (m *markingSheet) readRow(row int) error {
	text := func(column string) string { return strings.TrimSpace(*m.cell(row, column)) }
	entry := enteredMark{row: row, fingerprint: text(fingerprintColumn)}
	if entry.comment = text(commentColumn); usertext.Inert(strings.TrimPrefix(entry.comment, "'")) == entry.comment {
		entry.comment = strings.TrimPrefix(entry.comment, "'")
	}
	if given := text(pointsColumn); given != "" {
		points, err := strconv.ParseFloat(strings.Replace(given, ",", ".", 1), 64)
		if err != nil || !(points >= 0 && points <= assignment.MaxPoints) {
			return fmt.Errorf("the points are %q; give a number from 0 up, or leave the cell empty",
				prose.Clip(given, 40))
		}
		if m.mayHaveThousands(given) {
			return fmt.Errorf("the points are %q, which may be thousands or a fraction; give at most two decimals, "+
				"and no separator of thousands", given)
		}
		entry.points, entry.isMarked = points, true
	}

	key := keyOf(text(studentColumn), text(exerciseColumn))
	earlier, isRepeated := m.entries[key]
	if isRepeated && earlier.isMarked && entry.isMarked && earlier.points != entry.points {
		return fmt.Errorf("line %d gives other points for the same answer; delete one of the two rows",
			m.Rows[earlier.row].Line)
	}
	if !earlier.isMarked {
		m.entries[key] = entry
	}
	return nil
}

// mayHaveThousands reports whether three digits follow a sign that a sheet like this does not use for decimals.
func (m *markingSheet) mayHaveThousands(number string) bool {
	grouping := ","
	if m.Separator == ';' {
		grouping = "."
	}
	_, digits, _ := strings.Cut(number, grouping)
	return len(digits) == 3
}

// requireUnchanged keeps a run from writing over what a marker has saved meanwhile.
func (m *markingSheet) requireUnchanged() error {
	now, err := os.ReadFile(m.path)
	if m.data != nil && err == nil && !bytes.Equal(now, m.data) {
		return fmt.Errorf("%s was changed during the grading, so nothing was written; grade again", m.path)
	}
	return nil
}

// updated returns the sheet for a class that has been graded, if that differs from the file.
func (m *markingSheet) updated(c *class) (data []byte, hasChanged bool) {
	const longestAnswer = 2000
	set := func(row int, column, text string) {
		cell := m.cell(row, column)
		hasChanged = hasChanged || usertext.Inert(*cell) != usertext.Inert(text) && m.hasColumn(column)
		*cell = text
	}
	for i, task := range c.assignment.Tasks {
		if !task.IsWritten() {
			continue
		}
		for _, s := range c.authors() {
			entry, hasRow := s.entered[task.ID]
			if !hasRow {
				entry.row = len(m.Rows)
				m.Rows = append(m.Rows, usertext.Row{Cells: make([]string, len(m.Header))})
				set(entry.row, studentColumn, s.author())
				set(entry.row, exerciseColumn, task.ID)
				set(entry.row, maxPointsColumn, m.spellPoints(task.Points))
			}
			answer := s.answerAt(i)
			if entry.fingerprint == "" || !entry.isMarked && entry.fingerprint != fingerprintOf(answer) {
				set(entry.row, fingerprintColumn, fingerprintOf(answer))
				set(entry.row, answerColumn, prose.Clip(textOf(answer), longestAnswer))
			}
		}
	}
	return m.bytes(), hasChanged
}

func (m *markingSheet) hasColumn(column string) bool {
	return len(usertext.Columns(m.Header, usertext.Key(column))) > 0
}

// spellPoints has a decimal comma in a sheet that was saved with semicolons, where a point would make a date.
func (m *markingSheet) spellPoints(points float64) string {
	if m.Separator == ';' {
		return strings.Replace(gradebook.Points(points), ".", ",", 1)
	}
	return gradebook.Points(points)
}

func textOf(answer *trial.Answer) string {
	if answer == nil {
		return "(No answer was found.)"
	}
	return answer.Source
}

func (m *markingSheet) bytes() []byte {
	var rows [][]string
	for title := range strings.Lines(m.titles) {
		rows = append(rows, strings.Split(strings.TrimSpace(title), string(m.Separator)))
	}
	rows = append(rows, m.Header)
	for _, row := range m.Rows {
		rows = append(rows, row.Cells)
	}
	return gradebook.CSVWith(m.Separator, rows)
}
