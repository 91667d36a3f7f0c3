package interp_test

import (
	"fmt"
	"go/build"
	"io"
	"testing"

	"github.com/cosmos72/gomacro/fast"
)

func BenchmarkStart(b *testing.B) {
	const source = `import "github.com/warpbook/warpbook/gpumodel"
func f(t gpumodel.Thread) int { return t.BlockIdx.X }`
	for b.Loop() {
		in, _ := newInterp()
		if err := in.Eval(b.Context(), "cell", source); err != nil {
			b.Fatal(err)
		}
	}
}

const turns = 200_000

const benchDeclarations = `
type point struct{ x, y int }
type shape interface{ area(scale int) int }
func one(a int) int { return a + 1 }
func two(a, b int) int { return a + b }
func mixed(name string, p point, xs []int, scale float64) (int, bool) { return len(name) + p.x + len(xs), scale > 0 }
func (p point) area(scale int) int { return p.x * p.y * scale }
func (p *point) move(by int) { p.x += by }
`

// Each benchmark is a loop: what comes before it, and one turn, which may use i and the sum s.
var cellBenchmarks = []struct {
	name, setUp, turn string
	imports           string // gomacro is not timed on these
	atTopLevel        bool
}{
	{name: "arithmetic", turn: "s += i*i%7"},
	{name: "arithmetic at the top level", turn: "s += i*i%7", atTopLevel: true},
	{name: "call of one int", turn: "s += one(i)"},
	{name: "call of two ints", turn: "s += two(i, s)"},
	{
		name:  "call of four kinds",
		setUp: "p := point{2, 3}; xs := []int{1}",
		turn:  `n, _ := mixed("a", p, xs, 1.5); s += n`,
	},
	{name: "closure", setUp: "add := func(a, b int) { s += a + b }", turn: "add(i, 1)"},
	{name: "method of a value", setUp: "p := point{2, 3}", turn: "s += p.area(i)"},
	{name: "method of a pointer", setUp: "p := &point{2, 3}", turn: "p.move(i)"},
	{name: "method of an interface", setUp: "var p shape = point{2, 3}", turn: "s += p.area(i)"},
	{name: "slice index", setUp: "xs := make([]int, 1024)", turn: "xs[i&1023] = xs[(i+1)&1023] + i"},
	{name: "slice append", setUp: "var xs []int", turn: "xs = append(xs, i)"},
	{name: "map of ints", setUp: "m := map[int]int{}", turn: "m[i&1023] += i"},
	{name: "map of structs", setUp: "m := map[point]int{}", turn: "m[point{i & 31, 1}] += i"},
	{name: "math.Sqrt", imports: "math", turn: "s += int(math.Sqrt(float64(i)))"},
	{name: "math.Max", imports: "math", turn: "s += int(math.Max(float64(i), 5))"},
	{name: "fmt.Sprint", imports: "fmt", turn: "s += len(fmt.Sprint(i))"},
}

// BenchmarkCells times everyday statements, beside gomacro, on which gophernotes runs cells.
func BenchmarkCells(b *testing.B) {
	for _, each := range cellBenchmarks {
		cell := fmt.Sprintf("s := 0\n%s\nfor i := 0; i < %d; i++ { %s }\n", each.setUp, turns, each.turn)
		declarations := benchDeclarations
		if each.imports != "" {
			declarations += fmt.Sprintf("import %q\n", each.imports)
		}
		if !each.atTopLevel {
			declarations += "func loop() {\n" + cell + "}"
			cell = "loop()"
		}
		b.Run(each.name+"/warpbook", func(b *testing.B) {
			in, _ := newInterp()
			timeTurns(b, declarations, cell, func(source string) {
				if err := in.Eval(b.Context(), "cell", source); err != nil {
					b.Fatal(err)
				}
			})
		})
		if each.imports == "" {
			b.Run(each.name+"/gomacro", func(b *testing.B) {
				peer := newGomacro()
				timeTurns(b, declarations, cell, func(source string) { peer.Eval(source) })
			})
		}
	}
}

func timeTurns(b *testing.B, declarations, cell string, eval func(source string)) {
	eval(declarations)
	for b.Loop() {
		eval(cell)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/turns, "ns/turn")
}

func newGomacro() *fast.Interp {
	// gomacro cannot read a current toolchain's export data, and panics if it finds any.
	defer func(root string) { build.Default.GOROOT = root }(build.Default.GOROOT)
	build.Default.GOROOT = ""
	peer := fast.New()
	peer.Comp.Stderr = io.Discard
	return peer
}
