// Command bench runs every benchmark beside its peer, and prints Markdown tables.
// Run it from the repository's root, on a quiet machine, with gcc and a Python on PATH
// that has numba, nbgrader and ipykernel:
//
//	go run ./internal/cmd/bench [-other PROGRAM] [programs] [simulator] [kernel] [grading] [labs] [charts]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

// sections print their tables, and are chosen by name on the command line.
var sections = map[string]func(*bench) error{
	"programs":  programsSection,
	"simulator": simulatorSection,
	"kernel":    kernelSection,
	"grading":   gradingSection,
	"labs":      labsSection,
	"charts":    chartsSection,
}

func main() {
	log.SetFlags(0)
	other := flag.String("other", "", "another build of warpbook, to time on the programs too")
	flag.Parse()
	chosen := flag.Args()
	if len(chosen) == 0 {
		chosen = []string{"programs", "simulator", "kernel", "grading", "labs", "charts"}
	}
	if err := runSections(chosen, *other); err != nil {
		log.Fatal(err)
	}
}

func runSections(names []string, other string) error {
	for _, name := range names {
		if sections[name] == nil {
			return fmt.Errorf("there is no section %q; there are programs, simulator, kernel, grading, labs and charts",
				name)
		}
	}
	scratch, err := os.MkdirTemp("", "warpbook-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	b := &bench{scratch: scratch, program: filepath.Join(scratch, "warpbook.exe"), other: other}
	if _, err := b.run("go", "build", "-o", b.program, "./cmd/warpbook"); err != nil {
		return err
	}
	for _, name := range names {
		if err := sections[name](b); err != nil {
			return err
		}
	}
	return nil
}

// table is the rows of a Markdown table. The first is its header.
type table [][]string

func newTable(headings ...string) table {
	return table{headings}
}

func (t *table) add(cells ...string) {
	*t = append(*t, cells)
}

func (t table) String() string {
	var out strings.Builder
	for i, row := range t {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&out, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
	return out.String()
}

// decimal prints x to so many decimal places.
func decimal(x float64, places int) string {
	return fmt.Sprintf("%.*f", places, x)
}
