package interp_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
)

func Example() {
	in := interp.New(interp.Options{Packages: bindings.Packages(), Stdout: os.Stdout})
	_ = in.Eval(context.Background(), "cell 1", `import "fmt"
func double(x int) int {
	fmt.Print("twice ")
	return 2 * x
}`)
	double, _ := in.Lookup("double")
	fmt.Println(double.(func(int) int)(21))
	// Output: twice 42
}

func ExampleSplit() {
	const cell = `import m "math"
for i := 0; i < n; i++ {}
func (p P) Root(x float64) float64 { return m.Sqrt(x) }
x := ?`
	for _, part := range interp.Split(cell) {
		fmt.Println(part.Line, part.Kind, part.Names, part.Uses, part.Broken)
	}
	// Output:
	// 1 2 [m] [] false
	// 2 0 [] [n] false
	// 3 1 [P.Root] [P float64 m] false
	// 4 0 [x] [] true
}

func TestLimitsHoldForAFunctionThatWasLookedUp(t *testing.T) {
	in := interp.New(interp.Options{
		Packages:   bindings.Packages(),
		MaxDepth:   50,
		Sequential: true,
		Allow:      func(_, name string) bool { return name != "Repeat" && name != "Builder.Grow" },
	})
	run := &halt.Run{}
	halt.Attach(in, run)
	for source, want := range map[string]string{
		`import . "strings"; Repeat("a", 1)`:                 "strings.Repeat may not be used",
		`import "strings"; var b strings.Builder; b.Grow(1)`: "strings.Builder.Grow may not be used",
		`go print()`: "go statements are not allowed",
	} {
		testenv.Says(t, fmt.Sprint(in.Eval(t.Context(), "cell 1", source)), want)
	}
	const source = `func f(n int) int {
for n < 0 {}
if n == 0 { return 0 }; return f(n-1) }`
	if err := in.Eval(t.Context(), "cell 2", source); err != nil {
		t.Fatal(err)
	}
	f, _ := in.Lookup("f")
	outcome := func(n int) (got string) {
		defer func() {
			if failure := recover(); failure != nil {
				got = in.Explain(failure).Error()
			}
		}()
		run.SetBudget(1000)
		f.(func(int) int)(n)
		return "returned"
	}
	for range 3 { // a failure must leave no depth behind
		testenv.Says(t, outcome(-1), "line 2, in f: the step limit")
		testenv.Says(t, outcome(99), "more than 50 deep")
		testenv.Says(t, outcome(45), "returned")
	}
}

func TestRecursionThroughCompiledCodeEndsOnlyTheCell(t *testing.T) {
	const source = `import "fmt"; type L int; func (l L) String() string { return fmt.Sprint(l) }; fmt.Println(L(1))`
	got := interpreted(t, source)
	if !strings.HasPrefix(got, "cell, line 1, in L.String: calls are nested more than") {
		t.Errorf("got %.200s", got)
	}
}

func TestRecursionInADeepExpressionEndsOnlyTheCell(t *testing.T) {
	const declarations = "func v(xs ...int) int { return xs[0] }\n"
	for _, expression := range []string{
		strings.Repeat("v(", 26) + "f(n+1)" + strings.Repeat(")", 26),
		"max(f(n+1)" + strings.Repeat(", n", 250) + ")",
		"f(n+1)" + strings.Repeat(" + n", 2000),
	} {
		got := interpreted(t, declarations+"func f(n int) int { return "+expression+" }\nf(0)")
		testenv.Says(t, got, "calls are nested more than")
	}
}

const declarations = `import (
	"strings"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)
type point struct{ width int }
func (p *point) widen() {}
// area multiplies.
func area(w, h int) int { return w * h }
var origin point`

func TestCompletion(t *testing.T) {
	in, _ := newInterp()
	if err := in.Eval(t.Context(), "cell 1", declarations); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"ori|":                 "origin",
		"origin.|":             "widen width",
		"x := 1 + strings.Cu|": "Cut CutPrefix CutSuffix",
		"func f(t gpumodel.Thread) int {\n\treturn t.Block|": "BlockDim BlockIdx",
		"func f(t *sim.Thread) {\n\tt.threadIdx|\n}":         "ThreadIdx",
		"func f(t *sim.Thread) { if t.GridDim.| > 0 {} }":    "X Y Z",
		"func f(laneCount int) { println(laneC|":             "laneCount",
		"gpumodel.Thread{Grid|":                              "GridDim",
		"fallth|":                                            "fallthrough",
		`import "math/b|`:                                    "math/big math/bits",
	} {
		matches, _ := in.Complete(strings.Replace(source, "|", "", 1), strings.Index(source, "|"))
		if source == "func f(t *sim.Thread) { if t.GridDim.| > 0 {} }" {
			matches = slices.DeleteFunc(matches, func(name string) bool { return len(name) > 1 })
		}
		if got := strings.Join(matches, " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
	if _, leaked := in.Lookup("f"); leaked {
		t.Error("completion declared f")
	}
}

func TestInspection(t *testing.T) {
	in, _ := newInterp()
	if err := in.Eval(t.Context(), "cell 1", declarations); err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		"le|n":                                   "number of elements",
		"area(1, |":                              "func area(w int, h int) int\n\narea multiplies.",
		"gpumodel.Launch1D|":                     ") Launch\n\nLaunch1D ",
		"strings.Repeat(|)":                      "count int",
		"func f(t *sim.Thread) { t.SyncThreads|": "\n\nSyncThreads ",
		"func f(b *sim.Ints) { b.G|et(0) }":      "\n\nGet ",
		"origin|":                                "var origin point",
	} {
		testenv.Says(t, in.Inspect(strings.Replace(source, "|", "", 1), strings.Index(source, "|")), want)
	}
}

// Every start of a program is what a student's cell holds at some moment.
func TestUnfinishedCellsGetAnAnswer(t *testing.T) {
	in, _ := newInterp()
	program, err := os.ReadFile("testdata/programs/generics.go")
	if err != nil {
		t.Fatal(err)
	}
	for end := 0; end < len(program); end += 23 {
		source := string(program[:end])
		in.Complete(source, end)
		in.Inspect(source, end)
		interp.Split(source)
		err := in.Eval(t.Context(), "cell", source)
		if err != nil && strings.Contains(err.Error(), "the interpreter cannot") {
			t.Errorf("after %d bytes: %v", end, err)
		}
	}
}
