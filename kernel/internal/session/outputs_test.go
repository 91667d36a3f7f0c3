package session_test

import (
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

const modelImports = `import (
	"fmt"
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)`

func TestFindingsAreFormattedAndACleanRunSaysSo(t *testing.T) {
	const program = `%%cuda
__global__ void k(int *a) { a[threadIdx.x] = 0; }
int main() { int *a; cudaMalloc(&a, 128); k<<<1, THREADS>>>(a); cudaDeviceSynchronize(); }`
	f := newFrontEnd(t)
	f.execute(strings.Replace(program, "THREADS", "32", 1))
	testenv.Says(t, f.shown("display_data"), "made 1 launch", "with no findings")
	f.execute(strings.Replace(program, "THREADS", "33", 1))
	testenv.Says(t, f.shown("display_data"), `"text/markdown":"**Out-of-bounds at cell 2, line 2**`)
	expect(t, f.printed("stderr"), "")

	f.execute(modelImports + `
gpu := sim.New(gpumodel.MustDevice("T4"))
v := gpu.Ints("v", 64)
gpu.Launch(gpumodel.Launch1D(1, 32), func(t *sim.Thread) { v.Set(2*t.ThreadIdx.X, 1) })
_ = v.CopyOut()`)
	testenv.Says(t, f.shown("display_data"), `"text/markdown":"**Uninitialized`)
	expect(t, f.printed("stderr"), "")
}

func TestAnAnswersPrintsAreCutToAFewLines(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(modelImports)
	for _, cell := range []string{
		`func globalIndex(t gpumodel.Thread) int { fmt.Println("here"); return 0 }
exercises.Check("index-1d", globalIndex)`,
		`exercises.Check("index-1d", func(t gpumodel.Thread) int { fmt.Println("here"); return 1 })`,
	} {
		f.execute(cell)
		start, rest, _ := strings.Cut(f.printed("stdout"), "[")
		expect(t, start, strings.Repeat("here\n", 8))
		testenv.Says(t, rest, "only the start of")
	}
}

func TestAFigureThatIsNeverShownGetsAHint(t *testing.T) {
	const figure = "charts.Banks(sim.Strided(4, 0, 2))"
	f := newFrontEnd(t)
	f.execute(modelImports)
	for cell, line := range map[string]string{
		"for range 3 {\nFIGURE\n}":                   "line 2 ",
		"for range 3 {\n\nf := FIGURE\n}":            "line 3 ",
		"FIGURE\n1":                                  "line 1 ",
		"func draw() {\nFIGURE.Title(\"t\")\n}":      "line 2 ",
		"FIGURE":                                     "",
		"kept := FIGURE":                             "",
		"for range 3 { Display(FIGURE) }":            "",
		"for range 3 { f := FIGURE; Display(f) }":    "",
		"for range 3 { _, _ = FIGURE.Bytes(`svg`) }": "",
	} {
		f.execute(strings.Replace(cell, "FIGURE", figure, 1))
		warning := strings.TrimPrefix(f.printed("stderr"), "warning: ")
		hint, _, _ := strings.Cut(warning, "makes a figure that is never shown")
		if hint != line {
			t.Errorf("%q printed %q", cell, f.printed("stderr"))
		}
	}
}

func TestChecksThatOverlapLoseNoLaterOutput(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(modelImports + `
import ("sync"; "time")
var checks sync.WaitGroup
for i := range 3 {
	checks.Go(func() {
		time.Sleep(time.Duration(i) * 10 * time.Millisecond)
		var wait sync.Once
		exercises.Check("index-1d", func(gpumodel.Thread) int {
			wait.Do(func() { time.Sleep(50 * time.Millisecond) })
			return 1
		})
	})
}
checks.Wait()
fmt.Print("after")`)
	expect(t, f.printed("stdout"), "after")
}
