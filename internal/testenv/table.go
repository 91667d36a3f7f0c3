package testenv

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"
)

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
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", path, len(rows), err)
	}
	records := make([]Record, len(rows)-1)
	for i, row := range rows[1:] {
		records[i] = Record{}
		for column, cell := range row {
			records[i][rows[0][column]] = cell
		}
	}
	return records
}

// Says fails the test unless text holds every phrase.
func Says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
