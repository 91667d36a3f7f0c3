package ipynb_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestEverySavingOfANotebookIsWrittenBackAsJupyterWroteIt(t *testing.T) {
	want, err := os.ReadFile("testdata/sample.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(want)
	const sourceLines = `1\n",` + "\n" + `    "x"`
	savings := map[string][]byte{
		"clean":          want,
		"BOM":            append([]byte("\ufeff"), want...),
		"CRLF":           bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n")),
		"CRLF in source": bytes.ReplaceAll(want, []byte(sourceLines), []byte(`1\r\n", "x"`)),
		"UTF-16":         utf16,
	}
	if bytes.Equal(savings["CRLF in source"], want) {
		t.Fatal("the sample has lost the lines whose endings are changed")
	}
	for name, data := range savings {
		notebook, err := ipynb.Parse(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, _ := notebook.Marshal(); !bytes.Equal(got, want) {
			t.Errorf("%s: got\n%s", name, got)
		}
		bundle := notebook.Cells[1].Outputs[1].Data
		wantForms := map[string]string{"image/png": "hi", "text/plain": "x\ny", "application/x+json": `["a","b"]`}
		for mime, want := range wantForms {
			if got := bundle.Text(mime); got != want {
				t.Errorf("%s: read %s as %q, want %q", name, mime, got, want)
			}
		}
		if !notebook.Cells[0].HasTag("slide") || notebook.Language() != "go" {
			t.Errorf("%s: read the metadata as %v and %v", name, notebook.Cells[0].Metadata, notebook.Metadata)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	damaged := map[string]string{
		" ":                                 "empty",
		"<html>":                            "web page",
		"x := 1":                            "not a notebook",
		`{"cells": [`:                       "cut short",
		"{\n\"cells\": [,]}":                "line 2",
		"{\n<<<<<<< HEAD\n}":                "merge conflict",
		`{"a": 1}`:                          "no list of cells",
		`{"cells": []}{}`:                   "more text",
		`{"nbformat": 3, "worksheets": []}`: "format 3",
		`{"cells": [{"source": 1}]}`:        "cell 1",
	}
	for text, want := range damaged {
		if _, err := ipynb.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func ExampleNew() {
	cell := ipynb.Cell{Type: ipynb.Code, ID: "copied", Source: "1 + 1"}
	data, _ := ipynb.New(cell, cell).Marshal()
	notebook, _ := ipynb.Parse(data)
	fmt.Println(notebook.Cells[0].ID, notebook.Cells[1].ID, notebook.Cells[1].Source)
	// Output: copied cell-2 1 + 1
}
