// Command bench runs every benchmark beside its peer, and prints the ratios.
// Run it from the repository's root, on a quiet machine, with a Python on PATH
// that has numba, nbgrader and ipykernel:
//
//	go run ./internal/cmd/bench [simulator] [kernel] [grading] [charts]
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(chosen []string) (err error) {
	b := &bench{}
	if b.scratch, err = os.MkdirTemp("", "warpbook-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	b.program = filepath.Join(b.scratch, "warpbook.exe")
	b.output("go", "build", "-o", b.program, "./cmd/warpbook")
	sections := map[string]func(){"simulator": b.simulator, "kernel": b.kernel, "grading": b.grading, "charts": b.charts}
	if len(chosen) == 0 {
		chosen = []string{"simulator", "kernel", "grading", "charts"}
	}
	for _, name := range chosen {
		if sections[name] == nil {
			return fmt.Errorf("there is no section %q; there are simulator, kernel, grading and charts", name)
		}
		if sections[name](); b.err != nil {
			break
		}
	}
	return b.err
}

// bench runs commands until one fails, and keeps that error.
type bench struct {
	scratch, program string
	err              error
}

func (b *bench) run(name string, args ...string) (*exec.Cmd, string) {
	command := exec.Command(name, args...)
	if b.err != nil {
		return command, ""
	}
	var errors strings.Builder
	command.Env, command.Stderr = append(os.Environ(), "JUPYTER_PATH="+filepath.Join(b.scratch, "share", "jupyter")), &errors
	output, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s: %w\n%s%s", command, err, output, &errors)
	}
	return command, string(output)
}

func (b *bench) output(name string, args ...string) string {
	_, output := b.run(name, args...)
	return output
}

// python returns the "name value" lines that a peer's script prints.
func (b *bench) python(script string) map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(b.output("python", filepath.Join("internal", "cmd", "bench", "testdata", script))) {
		if fields := strings.Fields(line); len(fields) == 2 {
			values[fields[0]], _ = strconv.ParseFloat(fields[1], 64)
		}
	}
	return values
}

// goBench returns the medians of three runs, by "Name unit", as "VectorAdd threads/s".
func (b *bench) goBench(pattern string, packages ...string) map[string]float64 {
	runs := map[string][]float64{}
	for line := range strings.Lines(b.output("go", append([]string{"test", "-p=1", "-run=^$", "-count=3", "-bench=" + pattern}, packages...)...)) {
		name, isResult := strings.CutPrefix(line, "Benchmark")
		fields := strings.Fields(name)
		for i := 2; isResult && i+1 < len(fields); i += 2 {
			value, _ := strconv.ParseFloat(fields[i], 64)
			key := strings.Split(fields[0], "-")[0] + " " + fields[i+1]
			runs[key] = append(runs[key], value)
		}
	}
	medians := map[string]float64{}
	for key, values := range runs {
		slices.Sort(values)
		medians[key] = values[len(values)/2]
	}
	return medians
}

// table prints a Markdown table, unless a command has failed.
func (b *bench) table(header string, rows ...string) {
	if b.err == nil {
		fmt.Printf("| %s |\n|%s\n| %s |\n\n", header, strings.Repeat("---|", strings.Count(header, "|")+1), strings.Join(rows, " |\n| "))
	}
}
