// Package gradebook reads a class list, and fills in a Canvas or Moodle export.
//
// [Read] tells from a file's contents which kind it is, and keeps its table.
// [Book.Match] pairs its people with the students who handed work in. Grades are
// then written into the table's own cells, so that all the rest goes back to the
// LMS as it came.
package gradebook

import (
	"errors"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

const maxBytes = 64 << 20

// absent is the position of a column that the table lacks.
const absent = -1

// Person is one row of a class list.
type Person struct {
	Label    string // what grades.csv calls them if they handed nothing in
	Name     string
	ID       string   // the LMS's own number
	Aliases  []string // logins, addresses and other numbers
	HandedIn string   // as a Moodle worksheet words it
	row      int      // the position in the table's rows
}

// Book is a roster, or an LMS's export.
type Book struct {
	Path   string
	Layout submission.Layout // Canvas, Moodle or Plain
	People []*Person

	table    *usertext.Table // nil for a bare list
	possible float64         // the points that the LMS has for the assignment; 0 if not stated

	gradeColumn   int // absent until the assignment's is known
	maximumColumn int // absent but in Moodle
	commentColumn int // absent but in Moodle, which may have one
}

// Read reads an LMS's export, or any table with a column of logins or names, or
// a bare list of them.
func Read(path string) (*Book, error) {
	text, err := usertext.ReadFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	book, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(book.People) == 0 {
		return nil, fmt.Errorf("%s: it lists no students", path)
	}
	book.Path = path
	return book, nil
}

func parse(text string) (*Book, error) {
	if book, ok := readMoodle(text); ok {
		return book, nil
	}
	table, err := usertext.ReadTable(text, isRosterHeader)
	switch {
	case errors.Is(err, usertext.ErrNoHeader):
		return readBareList(text)
	case err != nil:
		return nil, err
	case isCanvasHeader(table.Header):
		return readCanvas(table), nil
	default:
		return readRoster(table), nil
	}
}

func newBook(layout submission.Layout, table *usertext.Table) *Book {
	return &Book{
		Layout:        layout,
		table:         table,
		gradeColumn:   absent,
		maximumColumn: absent,
		commentColumn: absent,
	}
}

// findColumn returns the first column whose heading has that [usertext.Key], or absent.
func findColumn(header []string, key string) int {
	if columns := usertext.Columns(header, key); len(columns) > 0 {
		return columns[0]
	}
	return absent
}

// values returns a row's values that are not blank, under each key in turn.
func (b *Book) values(row usertext.Row, keys ...string) []string {
	var values []string
	for _, key := range keys {
		for _, column := range usertext.Columns(b.table.Header, key) {
			if value := strings.TrimSpace(row.Cells[column]); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

// value returns the first of [Book.values], or "".
func (b *Book) value(row usertext.Row, keys ...string) string {
	if values := b.values(row, keys...); len(values) > 0 {
		return values[0]
	}
	return ""
}
