package usertext

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 30

// Table is a CSV file from its header down.
type Table struct {
	Separator rune
	Header    []string // as written
	Rows      []Row    // blank ones are left out
}

// Row is one record. It has at least as many cells as the header.
type Row struct {
	Line  int
	Cells []string
}

// Key reduces a heading to lower-case letters and digits, for comparing.
func Key(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// Columns returns the position of each heading whose [Key] is one of keys.
func Columns(header []string, keys ...string) []int {
	var found []int
	for i, heading := range header {
		if slices.Contains(keys, Key(heading)) {
			found = append(found, i)
		}
	}
	return found
}

// ErrNoHeader says that no early row of a file was accepted as its header.
var ErrNoHeader = errors.New("no header row was found")

var notTable = regexp.MustCompile(`(?i)^"?sep=."?[,;\t]*\n|(?m)^\x60{3}\w*$\n?`) // Excel's hint, or a fence from a chat

// ReadTable reads decoded text separated by commas, semicolons, tabs or bars.
// The header is the first row that isHeader accepts; title rows are skipped.
func ReadTable(text string, isHeader func(cells []string) bool) (*Table, error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("this is a workbook or a zip file; save the sheet as CSV")
	}
	text = notTable.ReplaceAllString(text, "\n")
	var best *Table
	var rest *csv.Reader
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
		for range maxTitleRows {
			cells, err := reader.Read()
			if err != nil {
				break
			}
			if isHeader(cells) {
				if best == nil || len(cells) > len(best.Header) {
					best, rest = &Table{Separator: separator, Header: cells}, reader
				}
				break
			}
		}
	}
	if best == nil {
		return nil, ErrNoHeader
	}
	return best, best.readRows(text, rest)
}

func (t *Table) readRows(text string, reader *csv.Reader) error {
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if raw := strings.Trim(text[start:reader.InputOffset()], "\n"); strings.Contains(raw, "\n") && strings.Count(raw, `"`)%2 == 1 {
			return fmt.Errorf("line %d opens a quotation mark that is never closed; close it or remove it", line)
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" {
			continue
		}
		for len(cells) > len(t.Header) && strings.TrimSpace(cells[len(cells)-1]) == "" {
			cells = cells[:len(cells)-1]
		}
		for len(cells) < len(t.Header) {
			cells = append(cells, "")
		}
		t.Rows = append(t.Rows, Row{line, cells})
	}
}

var signedNumber = regexp.MustCompile(`^[+-]?[\d.,]*$`)

// Inert returns a cell that a spreadsheet shows as text and never runs as a formula.
func Inert(cell string) string {
	if trimmed := strings.TrimLeft(cell, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) && !signedNumber.MatchString(trimmed) {
		return "'" + cell
	}
	return cell
}
