package usertext

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
)

func hasNameColumn(cells []string) bool {
	return len(Columns(cells, "name")) > 0
}

// FuzzReadTable holds any text that is read to what [Table] and [Row] promise.
func FuzzReadTable(f *testing.F) {
	f.Add("name,id\nAda,1\n\nBo\n")
	f.Add("\ufeffsep=;\r\nClass list;;\r\nid;Name\r\n1;\"Quill, Ada\";;\r\n")
	f.Add("```csv\nname\tid\n\"two\nlines\"\t=1+1\n```\n")
	f.Add("name|id\n\"Ada|1\nBo|2\n")
	f.Add("name,\"id\nAda,1\nBo,2\n")
	f.Fuzz(func(t *testing.T, saved string) {
		text := Decode([]byte(saved))
		table, err := ReadTable(text, hasNameColumn)
		if err != nil {
			return
		}
		if !hasNameColumn(table.Header) {
			t.Fatalf("the header %q was not accepted", table.Header)
		}
		requireNoSwallowedLine(t, text, table.Header)
		lastLine := strings.Count(text, "\n") + 1
		previousLine := 1
		for _, row := range table.Rows {
			if row.Line <= previousLine || row.Line > lastLine {
				t.Errorf("a row is on line %d, after line %d, of %d", row.Line, previousLine, lastLine)
			}
			previousLine = row.Line
			if len(row.Cells) < len(table.Header) || IsBlank(strings.Join(row.Cells, "")) {
				t.Errorf("the row %q is blank, or shorter than the header %q", row.Cells, table.Header)
			}
			requireNoSwallowedLine(t, text, row.Cells)
			for _, cell := range row.Cells {
				requireInert(t, cell)
			}
		}
	})
}

// requireNoSwallowedLine knows that it takes a pair of quotation marks to put
// several lines in one cell.
func requireNoSwallowedLine(t *testing.T, text string, cells []string) {
	t.Helper()
	joined := strings.TrimRight(strings.Join(cells, ","), ",\n")
	if strings.Contains(joined, "\n") && strings.Count(text, `"`) < 2 {
		t.Errorf("the cells %q have swallowed a line", cells)
	}
}

func requireInert(t *testing.T, cell string) {
	t.Helper()
	inert := Inert(cell)
	if inert != cell && inert != "'"+cell {
		t.Errorf("Inert(%q) = %q, which changes the text", cell, inert)
	}
	shown := strings.TrimLeft(inert, " \t\r\n")
	if strings.IndexAny(shown, "=@") == 0 || Inert(inert) != inert {
		t.Errorf("Inert(%q) = %q, which is still a formula", cell, inert)
	}
}

// FuzzWrittenTableReadsBack saves cells as a spreadsheet would, and requires the
// same cells back, whichever separator they hold themselves.
func FuzzWrittenTableReadsBack(f *testing.F) {
	f.Add("Quill, Ada", "said \"hi\"; left", uint8(0))
	f.Add("two\nlines", "a|b\tc", uint8(1))
	f.Add("José", "", uint8(2))
	f.Add("Ada", "Try:\n```go\nreturn 0\n```\nagain", uint8(0))
	f.Fuzz(func(t *testing.T, name, comment string, choice uint8) {
		rows := [][]string{
			{"name", "comment", "id"},
			{Decode([]byte(name)), Decode([]byte(comment)), "1"},
			{"Bo", "", "2"},
		}
		var saved strings.Builder
		writer := csv.NewWriter(&saved)
		writer.Comma = rune(separators[int(choice)%len(separators)])
		if err := writer.WriteAll(rows); err != nil {
			t.Fatal(err)
		}

		table, err := ReadTable(saved.String(), hasNameColumn)
		if err != nil {
			t.Fatalf("%q: %v", saved.String(), err)
		}
		got := [][]string{table.Header}
		for _, row := range table.Rows {
			got = append(got, row.Cells)
		}
		if !slices.EqualFunc(got, rows, slices.Equal) {
			t.Errorf("%q reads as %q", saved.String(), got)
		}
	})
}
