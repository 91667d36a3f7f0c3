package session_test

import (
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/session"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// restarted returns a session in which nothing has run, for a saved notebook. A code cell's id is its first line.
func restarted(t *testing.T, sources ...string) (f *frontEnd, run func(place int) string) {
	var cells []ipynb.Cell
	for _, source := range sources {
		id, _, _ := strings.Cut(source, "\n")
		cell := ipynb.Cell{Type: ipynb.Code, ID: id, Source: source}
		if strings.HasPrefix(source, "## ") {
			cell.Type = ipynb.Markdown
		}
		cells = append(cells, cell)
	}
	f = newFrontEnd(t)
	f.session.Configure(session.Setup{Saved: func() []ipynb.Cell { return cells }})
	return f, func(place int) string { return f.runAs(cells[place].ID, cells[place].Source) }
}

func TestWarpbooksPackagesNeedNoImport(t *testing.T) {
	f := newFrontEnd(t)
	testenv.Says(t, f.runAs("", `exercises.Hint("index-1d", 1)`), "Hint 1 of 3")
	// A cell's own name comes first, whether it is declared before the package is mentioned or after.
	testenv.Says(t, f.runAs("", "sim := struct{ Steps int }{41}\nsim.Steps + 1"), "42")
	testenv.Says(t, f.runAs("", "exercises := struct{ Done int }{6}\nexercises.Done * 7"), "42")
}

func TestAGoCellSaysWhichCellToRunFirst(t *testing.T) {
	_, run := restarted(t,
		"import (\n\t\"fmt\"\n)",
		"## Read a card",
		"cards, err := 1, 2\ncard := cards + err",
		"## Use it",
		"card * 2",
		"fmt.Sprint(1)",
		"later + 1",
		"later := 1",
	)
	testenv.Says(t, run(4), `under the heading \"Read a card\" that begins `+"`cards, err := 1, 2`")
	run(2)
	testenv.Says(t, run(4), "6")
	testenv.Says(t, run(5), "First run the cell that begins `import (`")
	if got := run(6); strings.Contains(got, "First run") {
		t.Errorf("it points to a later cell: %s", got)
	}
}

func TestAnAnswerInCUDAFindsItsSavedHelpers(t *testing.T) {
	const (
		count = "%%cuda --check block-count\nint blockCount(int n, int size) { return (n - 1) / size + 1; }"
		spare = "%%cuda --check spare-threads\n" +
			"int spareThreads(int n, int size) { return blockCount(n, size) * size - n; }"
		guard = "%%cuda --check guard-1d\n__device__ bool inRange(int n) { return globalIndex() < n; }"
	)
	_, run := restarted(t, count, spare, guard)
	testenv.Says(t, run(1), "spare-threads: right")
	testenv.Says(t, run(0), "block-count: right")
	testenv.Says(t, run(1), "spare-threads: right")
	testenv.Says(t, run(2), "You wrote `globalIndex` in lesson 1")
}

func TestAnAnswerIsToldOfTheLessonsVariable(t *testing.T) {
	f := newFrontEnd(t)
	f.runAs("example", `A := sim.New(gpumodel.MustDevice("T4")).Float32s("A", 10)`)
	got := f.runAs("answer", "func multiply(t *sim.Thread, a, b, c *sim.Float32s, n int) { c.Set(0, A.Get(0)) }\n"+
		`exercises.Check("multiply", multiply)`)
	testenv.Says(t, got, "`A` is a variable of cell 1", "its own parameters")
}

func TestACheckedCellCanRunItsOwnMainToo(t *testing.T) {
	const program = "\n#include <stdio.h>\nint blockCount(int n, int size) { return (n - 1) / size + 1; }\n" +
		`int main() { printf("%d blocks", blockCount(9, 4)); }`
	f := newFrontEnd(t)
	testenv.Says(t, f.runAs("", "%%cuda --check block-count --run"+program), "3 blocks", "block-count: right")
	if got := f.runAs("", "%%cuda --check block-count"+program); strings.Contains(got, "3 blocks") {
		t.Errorf("main ran unasked: %s", got)
	}
}
