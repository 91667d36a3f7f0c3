// Package gradebook reads a class list, and fills in a Canvas or Moodle export.
package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/usertext"
)

const maxBytes = 64 << 20

// Person is one row of a class list.
type Person struct {
	Label    string // what grades.csv calls them if they handed nothing in
	Name     string
	ID       string   // the LMS's own number
	Aliases  []string // logins, addresses and other numbers
	HandedIn string   // as a Moodle worksheet words it
	row      int
}

// Book is a roster, or an LMS's export.
type Book struct {
	Path   string
	Layout submission.Layout // Canvas, Moodle or Plain
	People []*Person

	table          *usertext.Table
	grade, comment int     // columns, or -1
	possible       float64 // 0 if not stated
}

var (
	loginKeys = []string{"student", "login", "username", "user", "userid", "sisloginid", "netid", "studentid", "id", "sisuserid", "idnumber", "studentnumber", "email", "emailaddress"}
	nameKeys  = []string{"name", "fullname", "studentname"}
	firstKeys = []string{"firstname", "givenname"}
	lastKeys  = []string{"lastname", "surname", "familyname"}
	// Moodle translates the word before a participant's number.
	participant  = regexp.MustCompile(`^\D+(\d+)$`)
	withDecimals = regexp.MustCompile(`^\d+[.,]\d+$`)
)

// Read reads an LMS's export, or any table with a column of logins or names, or
// a bare list of them.
func Read(path string) (*Book, error) {
	text, err := usertext.ReadFile(path, maxBytes)
	if err != nil {
		return nil, err
	}
	b := &Book{Path: path, Layout: submission.Plain, grade: -1, comment: -1}
	if b.table, err = usertext.ReadTable(text, isWide); err == nil && b.readMoodle() {
		return b, nil
	}
	b.table, err = usertext.ReadTable(text, func(cells []string) bool {
		return len(usertext.Columns(cells, slices.Concat(loginKeys, nameKeys, lastKeys)...)) > 0
	})
	switch {
	case errors.Is(err, usertext.ErrNoHeader):
		err = b.readBareList(text)
	case err == nil && len(usertext.Columns(b.table.Header, "student", "id")) == 2 && len(usertext.Columns(b.table.Header, "sisuserid", "sisloginid", "section")) > 0:
		b.readCanvas()
	case err == nil:
		b.readRoster()
	}
	if err == nil && len(b.People) == 0 {
		err = errors.New("it lists no students")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func isWide(cells []string) bool {
	return len(slices.DeleteFunc(slices.Clone(cells), func(c string) bool { return strings.TrimSpace(c) == "" })) >= 6
}

// cells returns a row's values that are not blank, under each key in turn.
func (b *Book) cells(row usertext.Row, keys ...string) (values []string) {
	for _, key := range keys {
		for _, column := range usertext.Columns(b.table.Header, key) {
			if value := strings.TrimSpace(row.Cells[column]); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

func first(values []string) string { return append(values, "")[0] }

func (b *Book) readRoster() {
	for i, row := range b.table.Rows {
		p := &Person{Name: first(b.cells(row, nameKeys...)), Aliases: b.cells(row, loginKeys...), row: i}
		if p.Name == "" {
			p.Name = strings.Join(b.cells(row, slices.Concat(firstKeys, lastKeys)...), " ")
		}
		if p.Label = first(append(p.Aliases, p.Name)); p.Label != "" {
			b.People = append(b.People, p)
		}
	}
}

func (b *Book) readBareList(text string) error {
	for line := range strings.Lines(text) {
		if strings.ContainsAny(line, ";\t") || strings.Count(line, ",") > 1 {
			return errors.New("no column is headed student, login, id or name; add a header row with one of these")
		}
		if name := strings.Trim(line, "\" \n"); name != "" {
			b.People = append(b.People, &Person{Label: name, Aliases: []string{name}})
		}
	}
	return nil
}

func (b *Book) readCanvas() {
	b.Layout = submission.Canvas
	for i, row := range b.table.Rows {
		p := &Person{Name: first(b.cells(row, "student")), ID: first(b.cells(row, "id")), Aliases: b.cells(row, "sisloginid", "sisuserid"), row: i}
		if number, err := usertext.WholeNumber(p.ID); err == nil { // a spreadsheet may have made it 4021.0
			p.ID = strconv.Itoa(number)
		}
		if p.ID != "" && p.Name != "Student, Test" { // "Points Possible" has no ID, and the other is Canvas's own
			p.Label = fold(p.Name) + "_" + p.ID
			b.People = append(b.People, p)
		}
	}
}

// readMoodle knows a worksheet by its values, since its headings are translated:
// participants come first, and the grade lies before a maximum that all share.
func (b *Book) readMoodle() bool {
	header, rows := b.table.Header, b.table.Rows
	if len(rows) == 0 || slices.ContainsFunc(rows, func(r usertext.Row) bool { return !participant.MatchString(strings.TrimSpace(r.Cells[0])) }) {
		return false
	}
	maximum := append(usertext.Columns(header, "maximumgrade"), -1)[0]
	for column := len(header) - 4; column >= 2 && maximum < 0; column-- {
		if withDecimals.MatchString(rows[0].Cells[column]) && !slices.ContainsFunc(rows, func(r usertext.Row) bool { return r.Cells[column] != rows[0].Cells[column] }) {
			maximum = column
		}
	}
	if maximum < 0 {
		return false
	}
	b.Layout, b.grade = submission.Moodle, append(usertext.Columns(header, "grade"), maximum-1)[0]
	b.possible, _ = parseNumber(rows[0].Cells[maximum])
	if b.comment = append(usertext.Columns(header, "feedbackcomments"), -1)[0]; b.comment < 0 && len(header) == maximum+5 && len(usertext.Columns(header, "grade")) == 0 {
		b.comment = maximum + 4
	}
	for i, row := range rows {
		p := &Person{ID: participant.FindStringSubmatch(strings.TrimSpace(row.Cells[0]))[1], Name: strings.TrimSpace(row.Cells[1]), row: i}
		p.Label, p.HandedIn = p.Name+"_"+p.ID, first(b.cells(row, "lastmodifiedsubmission"))
		p.Aliases = slices.DeleteFunc(slices.Clone(row.Cells), func(c string) bool { return !strings.Contains(c, "@") })
		b.People = append(b.People, p)
	}
	return true
}

// Time returns when a Moodle worksheet in English says that the person handed in, or zero.
func (p *Person) Time(zone *time.Location) time.Time {
	for _, layout := range []string{"Monday, 2 January 2006, 3:04 PM", "Monday, January 2, 2006, 3:04 PM", "Monday, 2 January 2006, 15:04"} {
		if handedIn, err := time.ParseInLocation(layout, p.HandedIn, zone); err == nil {
			return handedIn
		}
	}
	return time.Time{}
}
