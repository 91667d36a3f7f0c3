package exercises_test

import (
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/testenv"
)

// This test asks whether each exercise's cases are good enough. It makes mutants of
// the solution, each with one token changed, and judges them as a student's answer.
// A mutant may pass only if it really is right, as with i != n for a loop's i < n.
// That is decided by trying it on eight more sets of random cases, or two for the larger
// kernels that are taught in CUDA C.

// mutations has what each token is changed to. A number is moved up and down by one.
var mutations = map[string][]string{
	"+":  {"-", "*"},
	"-":  {"+"},
	"*":  {"+"},
	"/":  {"%"},
	"%":  {"/"},
	"+=": {"="},
	"++": {"+= 2"},

	"<":  {"<=", "!="},
	"<=": {"<"},
	">":  {">="},
	">=": {">"},
	"==": {"!="},
	"!=": {"=="},
	"&&": {"||"},
	"||": {"&&"},

	"X":         {"Y"},
	"Y":         {"X"},
	"Z":         {"Y"},
	"BlockDim":  {"GridDim"},
	"GridDim":   {"BlockDim"},
	"ThreadIdx": {"BlockIdx"},
	"BlockIdx":  {"ThreadIdx"},
	"width":     {"height"},
	"height":    {"width"},
	"tx":        {"ty"},

	"SyncThreads": {"String"}, // a method that does nothing, so the barrier is gone

	// These are for CUDA C.
	"x":             {"y"},
	"y":             {"x"},
	"blockDim":      {"gridDim"},
	"gridDim":       {"blockDim"},
	"threadIdx":     {"blockIdx"},
	"blockIdx":      {"threadIdx"},
	"rows":          {"inner"},
	"inner":         {"cols"},
	"cols":          {"rows"},
	"__syncthreads": {"__syncwarp"},
}

func replacementsFor(text string) []string {
	if n, err := strconv.Atoi(text); err == nil {
		return []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}
	}
	return mutations[text]
}

// mutants returns the source with each token of its body changed in turn.
func mutants(source string) []string {
	endOfHeading := strings.Index(source, "{")
	file := token.NewFileSet().AddFile("", 1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, 0)

	var changed []string
	for {
		position, kind, text := tokens.Scan()
		if kind == token.EOF {
			return changed
		}
		if kind.IsOperator() {
			text = kind.String()
		}
		at := file.Offset(position)
		if at <= endOfHeading {
			continue
		}
		for _, replacement := range replacementsFor(text) {
			changed = append(changed, source[:at]+replacement+source[at+len(text):])
		}
	}
}

func TestSolutionsPassAndTheirMutantsFail(t *testing.T) {
	for _, e := range course.All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			c := newChecker(t)
			if e.TaughtInCUDA && !e.IsQuestion() {
				c.inCUDA = true // TestCUDASolutionsPassAndStartersDoNot tries its solution and its starter.
				if !e.IsProgram() {
					c.tryMutants(e, testenv.Read(t, "testdata/solutions/"+e.ID+".cu"))
				}
				return
			}
			solution := testenv.Read(t, "testdata/solutions/"+e.ID+".go.txt")
			c.expect(e.ID, noMistake, solution)
			c.expect(e.ID, "unanswered", e.Signature().Starter())
			if !e.Signature().IsValue() {
				c.tryMutants(e, solution)
			}
		})
	}
}

func (c checker) tryMutants(e *judge.Exercise, solution string) {
	var otherPapers []*judge.Paper
	for seed := uint64(1); seed <= 8; seed++ {
		otherPapers = append(otherPapers, e.Paper(seed))
	}
	if c.inCUDA {
		otherPapers = otherPapers[:2]
	}
	if v, failed := c.firstFailure(otherPapers, solution); failed {
		c.t.Errorf("the solution fails with another seed: %+v", v)
	}

	paper := c.studentsPaper(e.ID)
	caught := 0
	for _, mutant := range mutants(solution) {
		if !c.judgeSource(paper, mutant).Passed {
			caught++
			continue
		}
		if v, failed := c.firstFailure(otherPapers, mutant); failed {
			c.t.Errorf("this passes, yet is wrong: %s\n%s", v.Counterexample, mutant)
		} else {
			c.t.Log("equivalent:", changedLine(solution, mutant))
		}
	}
	if caught == 0 {
		c.t.Error("no mutant failed")
	}
}

// firstFailure returns the verdict of the first of the papers that an answer fails.
func (c checker) firstFailure(papers []*judge.Paper, source string) (v judge.Verdict, failed bool) {
	for _, paper := range papers {
		if v := c.judgeSource(paper, source); !v.Passed {
			return v, true
		}
	}
	return judge.Verdict{}, false
}

// changedLine returns the line of a mutant that differs from the solution's.
func changedLine(solution, mutant string) string {
	original := strings.Split(solution, "\n")
	for i, line := range strings.Split(mutant, "\n") {
		if line != original[i] {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
