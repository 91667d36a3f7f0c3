package source_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/internal/source"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func build(text string) (map[string][]byte, error) {
	return source.Course(fstest.MapFS{"00-a.md": {Data: []byte(text)}})
}

func TestOneSourceGivesBothLanguages(t *testing.T) {
	files, err := build("# A\r\nSay {{`t`|\r\n`a || b`}}.\n@go\n```go cell\nm := [][]int{{1|2}}\n```\n@cuda\n" +
		"```c cell\n%%cuda\n#include <stdio.h>\n```\n@end\n## B\n```c\n#define N 1\n```\n")
	if err != nil {
		t.Fatal(err)
	}
	const last = "## B\n```c\n#define N 1\n```"
	for path, want := range map[string][]string{
		"00-a.ipynb":      {"# A\nSay `t`.", "m := [][]int{{1|2}}", last},
		"cuda/00-a.ipynb": {"# A\nSay \n`a || b`.", "%%cuda --device T4\n#include <stdio.h>", last},
	} {
		notebook, err := ipynb.Parse(files[path])
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, cell := range notebook.Cells {
			got = append(got, cell.Source)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", path, got, want)
		}
	}
}

func TestASlipInTheSourceIsRefused(t *testing.T) {
	for text, says := range map[string]string{
		"# A\n@go\nwords":          "has no @end",
		"# A\n@go\n@go\n@end":      "line 3",
		"# A\n@end":                "follows no @go",
		"# A\n```go cell\n1":       "not closed",
		"# A\n@exercize index-1d":  "no directive",
		"# A\n@exercise index-one": "index-1d",
	} {
		_, err := build(text)
		testenv.Says(t, fmt.Sprint(err), "00-a.ipynb", says)
	}
}
