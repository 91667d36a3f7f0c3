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

var mutations = map[string][]string{
	"+": {"-", "*"}, "-": {"+"}, "*": {"+"}, "/": {"%"}, "%": {"/"}, "+=": {"="}, "++": {"+= 2"},
	"<": {"<=", "!="}, "<=": {"<"}, ">": {">="}, ">=": {">"}, "==": {"!="}, "!=": {"=="}, "&&": {"||"}, "||": {"&&"},
	"X": {"Y"}, "Y": {"X"}, "Z": {"Y"}, "BlockDim": {"GridDim"}, "GridDim": {"BlockDim"}, "ThreadIdx": {"BlockIdx"}, "BlockIdx": {"ThreadIdx"},
	"width": {"height"}, "height": {"width"}, "tx": {"ty"}, "SyncThreads": {"String"},
}

// mutants returns the source with each token of its body changed in turn.
func mutants(source string) (changed []string) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", 1, len(source)), []byte(source), nil, 0)
	for {
		position, kind, text := tokens.Scan()
		if kind == token.EOF {
			return changed
		}
		if kind.IsOperator() {
			text = kind.String()
		}
		replacements, at := mutations[text], int(position)-1
		if n, err := strconv.Atoi(text); err == nil {
			replacements = []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}
		}
		for _, replacement := range replacements {
			if at > strings.Index(source, "\n") {
				changed = append(changed, source[:at]+replacement+source[at+len(text):])
			}
		}
	}
}

// widened returns papers whose random cases differ from the students'.
func widened(e *judge.Exercise) (papers []*judge.Paper) {
	for seed := range uint64(8) {
		papers = append(papers, e.Paper(seed+1))
	}
	return papers
}

// A mutant that passes must behave like the solution, which is tried on eight
// times as many random cases as students get.
func TestSolutionsPassAndTheirMutantsFail(t *testing.T) {
	for _, e := range course.All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			c, solution := newChecker(t), testenv.Read(t, "testdata/solutions/"+e.ID+".go.txt")
			c.names(e.ID, "", solution)
			c.names(e.ID, "unanswered", e.Signature().Starter())
			if e.Signature().IsValue() {
				return
			}
			paper, wider, killed := e.Paper(0), widened(e), 0
			failsWider := func(source string) *judge.Verdict {
				for _, p := range wider {
					if v := c.judge(p, source); !v.Passed {
						return &v
					}
				}
				return nil
			}
			if v := failsWider(solution); v != nil {
				t.Errorf("the solution fails with another seed: %+v", v)
			}
			for _, mutant := range mutants(solution) {
				if !c.judge(paper, mutant).Passed {
					killed++
				} else if v := failsWider(mutant); v != nil {
					t.Errorf("this passes, yet is wrong: %s\n%s", v.Counterexample, mutant)
				} else {
					t.Log("equivalent:", strings.TrimSpace(changedLine(solution, mutant)))
				}
			}
			if killed == 0 {
				t.Error("no mutant failed")
			}
		})
	}
}

func changedLine(before, after string) string {
	for i, line := range strings.Split(after, "\n") {
		if line != strings.Split(before, "\n")[i] {
			return line
		}
	}
	return ""
}
