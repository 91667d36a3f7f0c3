package main

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// kernelSection compares our kernel with ipykernel, and its cells with other ways to run Go.
func kernelSection(b *bench) error {
	if _, err := b.run(b.program, "install", "--prefix", b.scratch); err != nil {
		return err
	}
	milliseconds, err := b.python("kernel_bench.py")
	if err != nil {
		return err
	}
	fmt.Println(latencyTable(milliseconds))

	results, err := b.goBench("BenchmarkCells", "./kernel/interp")
	if err != nil {
		return err
	}
	cells, err := cellsTable(results)
	if err != nil {
		return err
	}
	fmt.Println(cells)
	return nil
}

func latencyTable(milliseconds map[string]float64) table {
	t := newTable("Milliseconds", "ipykernel", "warpbook", "Faster by")
	addRow := func(title, key string) {
		peer := milliseconds["ipykernel_"+key]
		ours := milliseconds["warpbook_"+key]
		t.add(title, decimal(peer, 2), decimal(ours, 2), decimal(peer/ours, 1)+"×")
	}
	addRow("Start-up", "startup_ms")
	addRow("A trivial cell's round trip", "round_trip_ms")
	return t
}

const perTurn = "ns/turn"

// cellRunner is a way to run a cell's code.
type cellRunner struct {
	name    string // the last part of a benchmark's name
	heading string
}

var cellRunners = []cellRunner{
	{name: "warpbook", heading: "warpbook"},
	{name: "gomacro", heading: "Stock gomacro"},
}

// cellsTable lays out the benchmarks named Cells/NAME/RUNNER, with a row for each
// NAME and a column for each runner that appears. A figure that is absent stays blank.
func cellsTable(results goResults) (table, error) {
	var names []string
	measured := map[string]bool{} // by runner
	for _, m := range results.metrics {
		nameAndRunner, isCell := strings.CutPrefix(m.benchmark, "Cells/")
		if !isCell || m.unit != perTurn {
			continue
		}
		measured[path.Base(nameAndRunner)] = true
		if name := path.Dir(nameAndRunner); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("no benchmark named BenchmarkCells/NAME/warpbook reported " + perTurn)
	}

	runners := slices.DeleteFunc(slices.Clone(cellRunners), func(r cellRunner) bool { return !measured[r.name] })
	headings := []string{"Nanoseconds a turn"}
	for _, runner := range runners {
		headings = append(headings, runner.heading)
	}
	t := newTable(headings...)
	for _, name := range names {
		row := []string{name}
		for _, runner := range runners {
			figure := ""
			if nanoseconds := results.median(path.Join("Cells", name, runner.name), perTurn); nanoseconds > 0 {
				figure = decimal(nanoseconds, 1)
			}
			row = append(row, figure)
		}
		t.add(row...)
	}
	return t, nil
}
