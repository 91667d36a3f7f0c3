package exercises_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestSampleAnswers(t *testing.T) {
	c := newChecker(t)
	samples := slices.Collect(strings.Lines(testenv.Read(t, "testdata/answers.jsonl")))
	if len(samples) == 0 {
		t.Fatal("there are no sample answers")
	}
	for _, line := range samples {
		var sample struct{ Exercise, Source, Mistake string }
		if err := json.Unmarshal([]byte(line), &sample); err != nil {
			t.Fatal(err)
		}
		v := c.expect(sample.Exercise, sample.Mistake, sample.Source)
		if v.Passed {
			continue
		}
		if v.Counterexample == "" {
			t.Errorf("no counterexample for\n%s", sample.Source)
		}
		isMapping := strings.Contains(sample.Source, "gpumodel.Thread") && sample.Exercise != "warp-lane"
		if isMapping && v.Figure == nil {
			t.Errorf("no picture for\n%s", sample.Source)
		}
	}
}

func TestAnotherOneToOneMappingIsToldSo(t *testing.T) {
	c := newChecker(t)
	for mistake, body := range map[string]string{
		"strided": "return t.ThreadIdx.X*t.GridDim.X + t.BlockIdx.X",
		"other":   "return t.GridDim.X*t.BlockDim.X - 1 - globalX",
	} {
		v := c.expectOfBody("index-1d", mistake, body)
		testenv.Says(t, v.Message, "exactly one thread", "neighbouring")
	}
}

func TestTheSmallestLaunchIsShown(t *testing.T) {
	v := newChecker(t).expectOfBody("index-1d", "block-ignored", "return t.ThreadIdx.X")
	testenv.Says(t, v.Counterexample, "In `<<<2, 1>>>`, thread 0 of block 1 gave 0, and should give 1.")
}

func TestAVerdictsWordsComeFirstAndItsPictureIsOfTheirLaunch(t *testing.T) {
	for _, index := range []func(gpumodel.Thread) int{
		func(t gpumodel.Thread) int { return t.ThreadIdx.X },
		func(t gpumodel.Thread) int { return t.BlockIdx.X + t.ThreadIdx.X },
		func(t gpumodel.Thread) int { return t.BlockIdx.X*t.GridDim.X + t.ThreadIdx.X },
	} {
		v := exercises.Check("index-1d", index)
		launch := strings.Split(v.Counterexample, "`")[1]
		testenv.Says(t, v.Figure.Alt(), launch)
		words, _, hasPicture := strings.Cut(v.SimpleRender()["text/markdown"].(string), "![")
		if !hasPicture || !strings.HasPrefix(words, "**✗ index-1d") {
			t.Errorf("the verdict opens with %.80q", words)
		}
	}
}

func TestAnswersThatGiveNoResult(t *testing.T) {
	tests := []struct{ mistake, says, body string }{
		{"panic", "divide by zero", "return 1 / t.ThreadIdx.X"},
		{"panic", "panic", "return globalIndex(t)"},
		{"endless-loop", "does not finish", "for {}"},
		{"endless-loop", "does not finish", `
			defer func() { recover() }()
			for {}`},
		{"endless-loop", "channel", "return <-make(chan int)"},
		{"out-of-memory", "memory", `
			var all [][]byte
			for {
				all = append(all, make([]byte, 1<<24))
			}`},
		{"compile-error", "does not compile", "return threadIdx.x"},
		{"compile-error", "does not compile", `
			Eval(nil)
			return 0`},
		{"compile-error", "does not compile", `
			go func() {}()
			return 0`},
		{"not-allowed", "gpumodel.NewLaunch", `
			mapping := gpumodel.NewLaunch(t.GridDim, t.BlockDim).Over(gpumodel.Dim(1<<40))
			p, _ := mapping.ElementOf(t.BlockIdx, t.ThreadIdx)
			return p.Index`},
		{"not-allowed", "the package os", `
			os.Exit(0)
			return 0`},
		{"not-allowed", "the package unsafe", "return int(unsafe.Sizeof(t))"},
		{"not-allowed", "fmt.Scan", `
			var n int
			fmt.Scan(&n)
			return n`},
		// What an answer prints must not be taken for the worker's reply.
		{noMistake, "right", `
			fmt.Println("{\"result\": {}}")
			println("noise")
			return globalX`},
	}
	const imports = `import ("fmt"; "os"; "unsafe")`
	c := newChecker(t)
	for _, test := range tests {
		v := c.expect("index-1d", test.mistake, imports, c.withBody("index-1d", test.body))
		testenv.Says(t, v.Message, test.says)
	}

	v := c.expect("index-1d", "wrong-signature", "func globalIndex(block, thread int) int { return 1 }")
	testenv.Says(t, v.Message, "must be declared as")
	v = c.expect("index-1d", "compile-error", "int globalIndex(gpumodel.Thread t) { return 1; }")
	testenv.Says(t, v.Counterexample, "starts with func")
	v = c.expect("index-1d", "unanswered", "func GlobalIndex(t gpumodel.Thread) int { return 1 }")
	testenv.Says(t, v.Message, "rename it")
}

// awkwardNotebooks each have a right answer to block-count somewhere in their cells.
var awkwardNotebooks = [][]string{
	{ // Among other cells that loop or are broken, with its helpers after it.
		"func blockCount(n, b int) int { return 0 }",
		"for {}",
		"func blockCount(n, b int) int { return up(n, b) }\nexercises.Check(1)",
		"broken((",
		"func up(a, b int) int { return (a+b-one)/b }",
		"const one = 1",
	},
	{ // In a whole program.
		`package main
		import (
			"os"
			m "math"
		)
		func main() { os.Exit(1) }
		func blockCount(n, b int) int { return int(m.Ceil(float64(n)/float64(b))) }`,
	},
	{ // As a variable, with a method that is declared twice and a field that has a variable's name.
		"blockCount := func(n, b int) int { return job{n: n, X: b}.blocks() }",
		"X := panic(1)",
		"func (j job) blocks() int { return 0 }",
		"type job struct{ n, X int }",
		"func (j job) blocks() int { return (j.n-1)/j.X + 1 }",
	},
	{ // With a table that its own cell fills, and that a later cell changes.
		"var extra [2]int\nfor i := range extra { extra[i] = i }",
		"extra[1] = 7",
		"func blockCount(n, b int) int { return n/b + extra[min(n%b, 1)] }",
		"min := 3",
	},
	{ // With a variable that init sets.
		`var one int
		func init() { one = 1 }
		func blockCount(n, b int) int { return (n+b-one)/b }`,
	},
	{ // With helpers that call each other.
		"func even(n int) bool { return n == 0 || odd(n-1) }",
		"func odd(n int) bool { return n != 0 && even(n-1) }",
		`func blockCount(n, b int) int {
			if odd(3) {
				n += b - 1
			}
			return n / b
		}`,
	},
	{ // With one constant of a group declared again.
		"const (\nzero = 0\nless = 9\n)",
		"const less = 1",
		"func blockCount(n, b int) int { return (n+b-less)/b + zero }",
	},
	{ // With each kind of helper declared again afterwards.
		"const one = 1\nvar zero = 0\ntype job struct{ n, b int }",
		"func (j job) up() int { return (j.n+j.b-one)/j.b }\nfunc same(n int) int { return n }",
		"func blockCount(n, b int) int { return same(job{n, b}.up()) + zero }",
		"const one = 2\nvar zero = 3\ntype job string\nfunc same(n int) int { return -n }",
		"func (j job) up() int { return 0 }\nzero = 4",
	},
	{ // With a constant that means one thing to a helper, and another to the answer.
		"const k = 1\nfunc up(n, b int) int { return (n+b-k)/b }",
		"const k = 0",
		"func blockCount(n, b int) int { return up(n, b) + k }",
	},
	{ // With a helper's helper that is mended, and then declared with another type.
		"func less() int { return 0 }",
		"func up(n, b int) int { return (n+b-less())/b }",
		"func less() int { return 1 }",
		"func less(a, b int) bool { return a < b }",
		"func blockCount(n, b int) int { return up(n, b) }",
	},
	{ // After a second try at a helper that did not compile.
		"func up(n, b int) int { return (n+b-1)/b }",
		"func up(n, b int) int { return ceil(n/b) }",
		"func blockCount(n, b int) int { return up(n, b) }",
	},
	{ // With a table that a cell of its own fills.
		"var extra [2]int",
		"extra[1] = 1",
		"func blockCount(n, b int) int { return n/b + extra[min(n%b, 1)] }",
		"extra[1] = 7",
	},
	{ // With a variable that is declared again from its own value.
		"k := 3",
		"k := k - 2",
		"func blockCount(n, b int) int { return (n+b-k)/b }",
	},
}

func TestTheAnswerIsPickedOutOfItsCells(t *testing.T) {
	c := newChecker(t)
	for _, cells := range awkwardNotebooks {
		c.expect("block-count", noMistake, cells...)
	}

	c.expect("predict-blocks", noMistake, "blocksGuess := 4")
	c.expect("predict-blocks", noMistake, "const blocksGuess = 4.0")
	c.expect("predict-blocks", noMistake, `blocksGuess := "4 blocks"`)
	c.expect("predict-blocks", noMistake, `var blocksGuess = ""`, `blocksGuess = " 4 "`)
	c.expect("predict-blocks", noMistake, `var blocksGuess = ""`, `blocksGuess = "4"`, `var blocksGuess = "" // again`)
	c.expect("predict-blocks", noMistake, "n := 1000\nblocksGuess := (n+255)/256\nn = 1", "n := 2")

	v := c.expect("block-count", "rounds-down",
		"func blockCount(n, b int) int { return (n+b-1)/b }",
		"func blockCount(n, b int) int { return n/b }")
	testenv.Says(t, v.Message, "the last counts")
}

func TestAConstantEarnsNoCredit(t *testing.T) {
	c := newChecker(t)
	for id, body := range map[string]string{
		"guard-1d":       "return true",
		"block-count":    "return 1",
		"block-fits":     "return true",
		"idle-sms":       "return 1",
		"warp-lane":      "return 0, 1",
		"bank-conflicts": "return 1",
	} {
		paper := c.exercise(id).Paper(7)
		if v := c.judgeGo(paper, c.withBody(id, body)); v.Credit != 0 {
			t.Errorf("%s: %q earns %v", id, body, v.Credit)
		}
	}

	v := c.expectOfBody("block-count", "spare-block", "return n/blockSize + 1")
	if v.Credit <= 0 || v.Credit >= 1 {
		t.Errorf("an answer that is mostly right earns %v", v.Credit)
	}
}
