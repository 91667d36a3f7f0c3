// Command generate writes a file of bindings for each package in packages.txt.
// It never builds the bindings, so it works when they are out of date.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/warpbook/warpbook/internal/atomicfile"
)

const folder = "internal/generated"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run() error {
	paths, err := readList("packages.txt")
	if err != nil {
		return err
	}
	files, err := generate(paths)
	if err != nil {
		return err
	}
	existing, _ := filepath.Glob(filepath.Join(folder, "*_gen.go"))
	for _, path := range existing {
		if files[filepath.Base(path)] == nil {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for name, text := range files {
		if err := atomicfile.Write(filepath.Join(folder, name), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
