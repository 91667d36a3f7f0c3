package exercises_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/worker"
)

// The test binary is also the worker that answers are tried in.
func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

// noMistake is the mistake of an answer that passes.
const noMistake = ""

// A checker judges source text as the grader does, in a real worker.
type checker struct {
	t      *testing.T
	worker *trial.Remote
	inCUDA bool // of the source that judgeSource is given
}

func newChecker(t *testing.T) checker {
	remote := &trial.Remote{Command: testenv.WorkerCommand()}
	t.Cleanup(remote.Close)
	return checker{t: t, worker: remote}
}

func (c checker) exercise(id string) *judge.Exercise {
	c.t.Helper()
	e, err := course.Find(id)
	if err != nil {
		c.t.Fatal(err)
	}
	return e
}

// studentsPaper returns the cases that a student's own check uses.
func (c checker) studentsPaper(id string) *judge.Paper { return c.exercise(id).Paper(0) }

// judge gives the verdict on the answer in some cells.
func (c checker) judge(paper *judge.Paper, cells ...trial.Cell) judge.Verdict {
	c.t.Helper()
	marking, err := paper.Mark(func(request trial.Request) (trial.Result, error) {
		request.Cells = cells
		return c.worker.Try(c.t.Context(), request)
	})
	if err != nil {
		c.t.Fatal(err)
	}
	return marking.ForStudent()
}

// judgeSource is judge for one cell.
func (c checker) judgeSource(paper *judge.Paper, source string) judge.Verdict {
	c.t.Helper()
	return c.judge(paper, trial.Cell{Name: "cell 1", Source: source, CUDA: c.inCUDA})
}

// judgeGo is judge for the sources of Go cells.
func (c checker) judgeGo(paper *judge.Paper, sources ...string) judge.Verdict {
	c.t.Helper()
	var cells []trial.Cell
	for i, source := range sources {
		cells = append(cells, trial.Cell{Name: fmt.Sprint("cell ", i+1), Source: source})
	}
	return c.judge(paper, cells...)
}

// expect requires the verdict on some Go cells to name that mistake, and returns it.
func (c checker) expect(id, mistake string, sources ...string) judge.Verdict {
	c.t.Helper()
	v := c.judgeGo(c.studentsPaper(id), sources...)
	shouldPass := mistake == noMistake
	if v.Mistake != mistake || v.Passed != shouldPass {
		c.t.Errorf("%s: got %q, want %q, for\n%s\n%s %s",
			id, v.Mistake, mistake, strings.Join(sources, "\n"), v.Message, v.Counterexample)
	}
	return v
}

// expectOfBody is expect for just the body of the exercise's function.
func (c checker) expectOfBody(id, mistake, body string) judge.Verdict {
	c.t.Helper()
	return c.expect(id, mistake, c.withBody(id, body))
}

// withBody returns the exercise's function with that body, in which globalX and
// globalY stand for the thread's global coordinates.
func (c checker) withBody(id, body string) string {
	coordinates := strings.NewReplacer(
		"globalX", "(t.BlockIdx.X*t.BlockDim.X+t.ThreadIdx.X)",
		"globalY", "(t.BlockIdx.Y*t.BlockDim.Y+t.ThreadIdx.Y)",
	)
	return c.exercise(id).Declares + " {\n" + coordinates.Replace(body) + "\n}"
}
