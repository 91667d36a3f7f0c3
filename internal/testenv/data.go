package testenv

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Read returns a file of test data.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Glob returns the files that match pattern. It fails the test if none does,
// since a loop over nothing would pass.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}

// Record is a row of a recorded table, by heading.
type Record map[string]string

// Int returns a column's number. It panics on anything else.
func (r Record) Int(column string) int {
	n, err := strconv.Atoi(r[column])
	if err != nil {
		panic(err)
	}
	return n
}

// Table reads a CSV file of test data, which must have rows.
func Table(t testing.TB, path string) []Record {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(Read(t, path))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", path, len(rows), err)
	}
	header := rows[0]
	var records []Record
	for _, row := range rows[1:] {
		record := Record{}
		for column, cell := range row {
			record[header[column]] = cell
		}
		records = append(records, record)
	}
	return records
}
