package exercises_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/worker"
)

func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

// checker judges source in a real worker.
type checker struct {
	t      *testing.T
	worker *trial.Remote
}

func newChecker(t *testing.T) checker {
	c := checker{t, &trial.Remote{Command: testenv.WorkerCommand()}}
	t.Cleanup(c.worker.Close)
	return c
}

func (c checker) exercise(id string) *judge.Exercise {
	e, err := course.Find(id)
	if err != nil {
		c.t.Fatal(err)
	}
	return e
}

func (c checker) judge(paper *judge.Paper, cells ...string) judge.Verdict {
	request := paper.Request
	for i, source := range cells {
		request.Cells = append(request.Cells, trial.Cell{Name: fmt.Sprint("cell ", i+1), Source: source})
	}
	result, err := c.worker.Try(c.t.Context(), request)
	if err != nil {
		c.t.Fatal(err)
	}
	return paper.Judge(result)
}

// names requires the verdict on cells to name mistake, or to pass if that is empty.
func (c checker) names(id, mistake string, cells ...string) judge.Verdict {
	c.t.Helper()
	v := c.judge(c.exercise(id).Paper(0), cells...)
	if v.Mistake != mistake || v.Passed != (mistake == "") {
		c.t.Errorf("%s: got %q, want %q, for\n%s\n%s %s", id, v.Mistake, mistake, strings.Join(cells, "\n"), v.Message, v.Counterexample)
	}
	return v
}

func TestSampleAnswers(t *testing.T) {
	c := newChecker(t)
	for line := range strings.Lines(testenv.Read(t, "testdata/answers.jsonl")) {
		var sample struct{ Exercise, Source, Mistake string }
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			t.Fatal(err)
		}
		v := c.names(sample.Exercise, sample.Mistake, sample.Source)
		isMapping := strings.Contains(sample.Source, "gpumodel.Thread") && sample.Exercise != "warp-lane"
		if !v.Passed && (v.Counterexample == "" || isMapping && v.Figure == nil) {
			t.Errorf("no counterexample or no picture for\n%s", sample.Source)
		}
	}
}

var shorthand = strings.NewReplacer("gX", "(t.BlockIdx.X*t.BlockDim.X+t.ThreadIdx.X)", "gY", "(t.BlockIdx.Y*t.BlockDim.Y+t.ThreadIdx.Y)",
	"tI.", "t.ThreadIdx.", "bI.", "t.BlockIdx.", "bD.", "t.BlockDim.", "gD.", "t.GridDim.")

func (c checker) withBody(id, body string) string {
	return c.exercise(id).Declares + " {\n" + shorthand.Replace(body) + "\n}"
}

func TestOtherFormsOfEachMistake(t *testing.T) {
	const stride = "; i < n; i += bD.X*gD.X { visit(i) }"
	c := newChecker(t)
	for _, row := range [][3]string{
		{"index-1d", "", "n := 0; for b := 0; b < gD.X; b++ { for k := 0; k < bD.X; k++ { if b == bI.X && k == tI.X { return n }; n++ } }; return -1"},
		{"index-1d", "", "return (bI.Z*gD.Y*gD.X+bI.Y*gD.X+bI.X)*bD.X*bD.Y + tI.Y*bD.X + tI.X"},
		{"index-1d", "hard-coded-size", "return bI.X<<7 + tI.X"},
		{"index-1d", "hard-coded-size", "return 1000*bI.X + tI.X"},
		{"index-1d", "wrong-axis", "return bI.Z*bD.X + tI.X"},
		{"index-1d", "wrong-axis", "return bI.X*bD.X + tI.Y"},
		{"index-1d", "wrong-axis", "return gY"},
		{"index-1d", "off-by-one", "return (bI.X+1)*bD.X + tI.X"},
		{"index-1d", "off-by-one", "return gX - 1"},
		{"index-1d", "thread-ignored", "return bD.X * bI.X"},
		{"index-1d", "other", "return int(int16(gX))"},
		{"index-1d", "other", "return gX + 5"},
		{"block-count", "", "blocks := 0; for i := 0; i < n; i++ { if i%blockSize == 0 { blocks++ } }; return blocks"},
		{"block-count", "", "if n <= blockSize { return 1 }; return 1 + blockCount(n-blockSize, blockSize)"},
		{"block-count", "spare-block", "return (n + blockSize) / blockSize"},
		{"block-count", "hard-coded-size", "return (n + 1023) >> 10"},
		{"block-count", "missing-parentheses", "return n + blockSize - 1/blockSize"},
		{"block-count", "division-missing", "return (n + blockSize - 1) // blockSize"},
		{"guard-1d", "off-by-one", "return gX < n-1"},
		{"guard-1d", "guard-inverted", "return gX > n"},
		{"guard-1d", "guard-missing", "return gX < gD.X*bD.X"},
		{"guard-1d", "hard-coded-size", "return gX < 1000"},
		{"guard-1d", "hard-coded-size", "return bI.X*32+tI.X < n"},
		{"guard-1d", "wrong-axis", "return gY < n"},
		{"guard-1d", "grid-size-for-block-size", "return bI.X*gD.X+tI.X < n"},
		{"index-2d", "guard-needs-both-axes", "return gY*width + gX, gY < height"},
		{"index-2d", "off-by-one", "return gY*width + gX, gX <= width && gY <= height"},
		{"index-2d", "wrong-row-length", "return gY*bD.X + gX, gX < width && gY < height"},
		{"index-2d", "wrong-axis", "x := bI.X*bD.Y + tI.X; return gY*width + x, x < width && gY < height"},
		{"index-2d", "wrong-axis", "y := bI.X*bD.Y + tI.Y; return y*width + gX, gX < width && y < height"},
		{"index-2d", "hard-coded-size", "x, y := bI.X*32+tI.X, bI.Y*8+tI.Y; return y*width + x, x < width && y < height"},
		{"index-2d", "block-ignored", "return tI.Y*width + tI.X, tI.X < width && tI.Y < height"},
		{"index-2d", "axes-swapped", "return gY*width + gX, gX < height && gY < width"},
		{"grid-stride", "", "for i := n - 1; i >= 0; i-- { if i%(bD.X*gD.X) == gX { visit(i) } }"},
		{"grid-stride", "wrong-stride", "for i := gX; i < n; i++ { visit(i) }"},
		{"grid-stride", "wrong-stride", "for i := gX; i < n; i += gD.X { visit(i) }"},
		{"grid-stride", "wrong-stride", "for i := gX; i < n; i += gD.X + bD.X { visit(i) }"},
		{"grid-stride", "wrong-stride", "for i := gX; i < n; i += 1024 { visit(i) }"},
		{"grid-stride", "hard-coded-size", "for i := gX; i < n; i += 1024 * gD.X { visit(i) }"},
		{"block-count", "hard-coded-size", "return n/256 + 1"},
		{"grid-stride", "wrong-axis", "for i := gX; i < n; i += gD.Y * bD.X { visit(i) }"},
		{"grid-stride", "block-not-scaled", "for i := bI.X + tI.X" + stride},
		{"grid-stride", "thread-ignored", "for i := bI.X * bD.X" + stride},
		{"grid-stride", "off-by-one", "for i := gX + 1" + stride},
		{"grid-stride", "loop-missing", "visit(gX)"},
		{"grid-stride", "endless-loop", "for i := gX; i < n; i += bI.X * gD.X { visit(i) }"},
		{"warp-lane", "axis-ignored", "id := tI.Y*bD.X + tI.X; return id >> 5, id & 31"},
		{"warp-lane", "wrong-warp-size", "id := tI.X + bD.X*(tI.Y+bD.Y*tI.Z); return id / 16, id % 16"},
		{"whole-warps", "", "return tI.X/32%2 == 1"},
		{"whole-warps", "divergence", "return tI.X%2 == 0"},
		{"whole-warps", "not-half", "return bI.X%2 == 0"},
		{"tune-block-size", "low-occupancy", "return 32"},
		{"choose-launch", "launch-refused", "return (n + 1023) / 1024, 1024"},
		{"multiply", "out-of-bounds", "c.Set(gX, a.Get(gX)*b.Get(gX))"},
		{"multiply", "other", "if gX < n { c.Set(gX, a.Get(gX)/0.0e0+b.Get(gX)) }"},
		{"histogram", "race", "if gX < n { d := int(digits.Get(gX)); counts.Set(d, counts.Get(d)+1) }"},
		{"reduction", "", "if tI.X == 0 { var s float32; for i := gX; i < n && i < gX+bD.X; i++ { s += in.Get(i) }; sums.Set(bI.X, s) }"},
		{"transpose", "uncoalesced", "if gX < width && gY < height { out.Set(gX*height+gY, in.Get(gY*width+gX)) }"},
		{"tiled-matmul", "not-tiled", "if gX < n && gY < n { var s float32; for k := 0; k < n; k++ { s += a.Get(gY*n+k) * b.Get(k*n+gX) }; c.Set(gY*n+gX, s) }"},
	} {
		c.names(row[0], row[1], c.withBody(row[0], row[2]))
	}
}

func TestAnotherOneToOneMappingIsToldSo(t *testing.T) {
	c := newChecker(t)
	for mistake, body := range map[string]string{"strided": "return tI.X*gD.X + bI.X", "other": "return gD.X*bD.X - 1 - gX"} {
		testenv.Says(t, c.names("index-1d", mistake, c.withBody("index-1d", body)).Message, "exactly one thread", "neighbouring")
	}
}

func TestTheSmallestLaunchIsShown(t *testing.T) {
	c := newChecker(t)
	v := c.names("index-1d", "block-ignored", c.withBody("index-1d", "return tI.X"))
	testenv.Says(t, v.Counterexample, "In `<<<2, 1>>>`, thread 0 of block 1 gave 0, and should give 1.")
}

func TestAnswersThatGiveNoResult(t *testing.T) {
	c := newChecker(t)
	for _, row := range [][3]string{
		{"panic", "return 1 / tI.X", "divide by zero"},
		{"panic", "return globalIndex(t)", "panic"},
		{"endless-loop", "for {}", "does not finish"},
		{"endless-loop", "defer func() { recover() }(); for {}", "does not finish"},
		{"endless-loop", "return <-make(chan int)", "channel"},
		{"out-of-memory", "var all [][]byte; for { all = append(all, make([]byte, 1<<24)) }", "memory"},
		{"compile-error", "return threadIdx.x", "does not compile"},
		{"compile-error", "Eval(nil); return 0", "does not compile"},
		{"compile-error", "go func() {}(); return 0", "does not compile"},
		{"not-allowed", "p, _ := gpumodel.NewLaunch(t.GridDim, t.BlockDim).Over(gpumodel.Dim(1<<40)).ElementOf(t.BlockIdx, t.ThreadIdx); return p.Index", "gpumodel.NewLaunch"},
		{"not-allowed", "os.Exit(0); return 0", "the package os"},
		{"not-allowed", "return int(unsafe.Sizeof(t))", "the package unsafe"},
		{"not-allowed", "var n int; fmt.Scan(&n); return n", "fmt.Scan"},
		{"", `fmt.Println("{\"result\": {}}"); println("noise"); return gX`, "right"},
	} {
		testenv.Says(t, c.names("index-1d", row[0], `import ("fmt"; "os"; "unsafe")`, c.withBody("index-1d", row[1])).Message, row[2])
	}
	testenv.Says(t, c.names("index-1d", "wrong-signature", "func globalIndex(block, thread int) int { return 1 }").Message, "must be declared as")
	testenv.Says(t, c.names("index-1d", "compile-error", "int globalIndex(gpumodel.Thread t) { return 1; }").Counterexample, "starts with func")
	testenv.Says(t, c.names("index-1d", "unanswered", "func GlobalIndex(t gpumodel.Thread) int { return 1 }").Message, "rename it")
}

func TestTheAnswerIsPickedOutOfItsCells(t *testing.T) {
	c := newChecker(t)
	for _, cells := range [][]string{
		{"func blockCount(n, b int) int { return 0 }", "for {}", "func blockCount(n, b int) int { return up(n, b) }\nexercises.Check(1)", "broken((", "func up(a, b int) int { return (a+b-one)/b }", "const one = 1"},
		{"package main\nimport (\n\"os\"\nm \"math\"\n)\nfunc main() { os.Exit(1) }\nfunc blockCount(n, b int) int { return int(m.Ceil(float64(n)/float64(b))) }"},
		{"blockCount := func(n, b int) int { return job{n: n, X: b}.blocks() }", "X := panic(1)", "func (j job) blocks() int { return 0 }", "type job struct{ n, X int }", "func (j job) blocks() int { return (j.n-1)/j.X + 1 }"},
		{"var extra [2]int\nfor i := range extra { extra[i] = i }", "extra[1] = 7", "func blockCount(n, b int) int { return n/b + extra[min(n%b, 1)] }", "min := 3"},
		{"var one int\nfunc init() { one = 1 }\nfunc blockCount(n, b int) int { return (n+b-one)/b }"},
		{"func even(n int) bool { return n == 0 || odd(n-1) }", "func odd(n int) bool { return n != 0 && even(n-1) }", "func blockCount(n, b int) int { if odd(3) { n += b - 1 }; return n / b }"},
		{"const (\nzero = 0\nless = 9\n)", "const less = 1", "func blockCount(n, b int) int { return (n+b-less)/b + zero }"},
		{"k := 3", "k := k - 2", "func blockCount(n, b int) int { return (n+b-k)/b }"},
	} {
		c.names("block-count", "", cells...)
	}
	for _, cells := range [][]string{{"blocksGuess := 4"}, {"const blocksGuess = 4.0"}, {`blocksGuess := "4 blocks"`}, {`var blocksGuess = ""`, `blocksGuess = " 4 "`}} {
		c.names("predict-blocks", "", cells...)
	}
	v := c.names("block-count", "rounds-down", "func blockCount(n, b int) int { return (n+b-1)/b }", "func blockCount(n, b int) int { return n/b }")
	testenv.Says(t, v.Message, "the last counts")
}

func TestAConstantEarnsNoCredit(t *testing.T) {
	c := newChecker(t)
	for _, row := range [][2]string{{"guard-1d", "return true"}, {"block-count", "return 1"}, {"block-fits", "return true"}, {"idle-sms", "return 1"}, {"warp-lane", "return 0, 1"}, {"bank-conflicts", "return 1"}} {
		if v := c.judge(c.exercise(row[0]).Paper(7), c.withBody(row[0], row[1])); v.Credit != 0 {
			t.Errorf("%s: %q earns %v", row[0], row[1], v.Credit)
		}
	}
	if v := c.names("block-count", "spare-block", c.withBody("block-count", "return n/blockSize + 1")); v.Credit <= 0 || v.Credit >= 1 {
		t.Errorf("an answer that is mostly right earns %v", v.Credit)
	}
}
