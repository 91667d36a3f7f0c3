package main

import "testing"

func TestCellsTableShowsWhatWasMeasured(t *testing.T) {
	const output = `goos: linux
BenchmarkCells/two-arguments/warpbook-2   	      50	  30000000 ns/op	        30.00 ns/turn
BenchmarkCells/two-arguments/warpbook-2   	      50	  10000000 ns/op	        10.00 ns/turn
BenchmarkCells/two-arguments/warpbook-2   	      50	  20000000 ns/op	        20.00 ns/turn
BenchmarkCells/two-arguments/gomacro-2    	    2000	    500000 ns/op	         0.5000 ns/turn
BenchmarkCells/loop/warpbook              	     200	   7000000 ns/op	         7.000 ns/turn
PASS
`
	const want = `| Nanoseconds a turn | warpbook | Stock gomacro |
|---|---|---|
| two-arguments | 20.0 | 0.5 |
| loop | 7.0 |  |
`
	got, err := cellsTable(parseGoResults(output))
	if err != nil || got.String() != want {
		t.Errorf("got\n%v%v\nwant\n%s", got, err, want)
	}
	if _, err := cellsTable(parseGoResults("PASS\n")); err == nil {
		t.Error("a run with no benchmarks gave a table")
	}
}
