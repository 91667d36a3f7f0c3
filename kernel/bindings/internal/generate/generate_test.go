package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

func TestBindingsAreUpToDate(t *testing.T) {
	t.Chdir("../..")
	paths, err := readList("packages.txt")
	if err != nil {
		t.Fatal(err)
	}
	if existing := testenv.Glob(t, filepath.Join(folder, "*_gen.go")); len(existing) != len(paths) {
		t.Errorf("%d packages are listed and %d bound; run go generate ./kernel/bindings", len(paths), len(existing))
	}
	// The standard library only grows, and by the release of whoever runs this.
	files, err := generate(slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(path, ".") }))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run go generate ./kernel/bindings", name)
		}
	}
}
