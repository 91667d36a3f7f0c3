package usertext

// A table is read without knowing its separator or where its header is. Each
// separator is tried in turn on the first rows, until the caller accepts a row as
// the header. The separator that cuts the header into the most cells wins, and
// its reader goes on to the rows below.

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

const (
	separators = ",;\t|"
	// maxTitleRows is how far down a header is looked for.
	maxTitleRows = 30
	// zipSignature begins every zip file, and so every Excel workbook.
	zipSignature = "PK\x03\x04"
)

// Table is a CSV file from its header down.
type Table struct {
	Separator rune
	Header    []string // as written
	Rows      []Row    // blank ones are left out
}

// Row is one record. It has at least as many cells as the header.
type Row struct {
	Line  int // where it starts in the file, from 1
	Cells []string
}

// ErrNoHeader says that no early row of a file was accepted as its header.
var ErrNoHeader = errors.New("no header row was found")

var (
	// separatorHint is a first line that some programs write for Excel.
	separatorHint = regexp.MustCompile(`(?i)^"?sep=."?[,;\t]*\n`)
	// codeFence stands above and below a table that was copied from a chat.
	codeFence = regexp.MustCompile("^```\\w*$")
)

// ReadTable reads decoded text separated by commas, semicolons, tabs or bars.
// The header is the first row that isHeader accepts; title rows are skipped.
func ReadTable(text string, isHeader func(cells []string) bool) (*Table, error) {
	if strings.HasPrefix(text, zipSignature) {
		return nil, errors.New("this is a workbook or a zip file; save the sheet as CSV")
	}
	text = separatorHint.ReplaceAllString(text, "\n") // a blank line keeps the line numbers right

	var best *recordReader
	var header record
	for _, separator := range separators {
		reader := newRecordReader(text, separator)
		candidate, found := reader.findHeader(isHeader)
		if found && len(candidate.Cells) > len(header.Cells) {
			best = reader
			header = candidate
		}
	}
	if best == nil {
		return nil, ErrNoHeader
	}
	if err := header.checkQuotes(); err != nil {
		return nil, err
	}
	rows, err := best.readRows(len(header.Cells))
	if err != nil {
		return nil, err
	}
	return &Table{Separator: best.csv.Comma, Header: header.Cells, Rows: rows}, nil
}

// record is a row, with the text that it was read from.
type record struct {
	Row
	text string
}

// checkQuotes refuses a record that has swallowed the lines after it, which a
// lenient reader lets happen in silence.
func (r record) checkQuotes() error {
	spansLines := strings.Contains(r.text, "\n")
	if spansLines && strings.Count(r.text, `"`)%2 == 1 {
		return fmt.Errorf("line %d opens a quotation mark that is never closed; close it or remove it", r.Line)
	}
	return nil
}

// recordReader reads text with one separator. It accepts rows of any length, and
// stray quotation marks.
type recordReader struct {
	text string
	csv  *csv.Reader
}

func newRecordReader(text string, separator rune) *recordReader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	return &recordReader{text: text, csv: reader}
}

// next returns the next record that is not a code fence, or [io.EOF].
func (r *recordReader) next() (record, error) {
	for {
		start := r.csv.InputOffset()
		cells, err := r.csv.Read()
		if err != nil {
			return record{}, err
		}
		text := strings.Trim(r.text[start:r.csv.InputOffset()], "\n")
		if !codeFence.MatchString(text) {
			line, _ := r.csv.FieldPos(0)
			return record{Row: Row{Line: line, Cells: cells}, text: text}, nil
		}
	}
}

func (r *recordReader) findHeader(isHeader func(cells []string) bool) (header record, found bool) {
	for range maxTitleRows {
		candidate, err := r.next()
		if err != nil {
			break
		}
		if isHeader(candidate.Cells) {
			return candidate, true
		}
	}
	return record{}, false
}

// readRows returns the remaining rows that are not blank, with at least width cells each.
func (r *recordReader) readRows(width int) ([]Row, error) {
	var rows []Row
	for {
		row, err := r.next()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		if err := row.checkQuotes(); err != nil {
			return nil, err
		}
		if !IsBlank(strings.Join(row.Cells, "")) {
			rows = append(rows, Row{Line: row.Line, Cells: fitToWidth(row.Cells, width)})
		}
	}
}

// fitToWidth pads a short row, and drops the blank cells that end a long one.
func fitToWidth(cells []string, width int) []string {
	for len(cells) > width && IsBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	for len(cells) < width {
		cells = append(cells, "")
	}
	return cells
}

// IsBlank reports whether a cell holds nothing but white space.
func IsBlank(cell string) bool {
	return strings.TrimSpace(cell) == ""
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

var signedNumber = regexp.MustCompile(`^[+-]?[\d.,]*$`)

// Inert returns a cell that a spreadsheet shows as text and never runs as a formula.
func Inert(cell string) string {
	trimmed := strings.TrimLeft(cell, " \t\r\n")
	startsFormula := strings.IndexAny(trimmed, "=+-@") == 0
	if startsFormula && !signedNumber.MatchString(trimmed) {
		return "'" + cell
	}
	return cell
}
