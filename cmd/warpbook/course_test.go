package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
)

// edit replaces the first of some text in a file.
func (d desk) edit(name, old, replacement string) {
	text := testenv.Read(d.t, filepath.Join(d.dir, name))
	if !strings.Contains(text, old) {
		d.t.Fatalf("%s lacks %q", name, old)
	}
	d.write(name, strings.Replace(text, old, replacement, 1), 0o644)
}

// requireProgress is given the statuses that are not "untried", by id.
func (d desk) requireProgress(want map[string]exercises.Status, args ...string) (log string) {
	d.t.Helper()
	out, log := d.warpbook(0, append([]string{"progress", "--json"}, args...)...)
	var standings []exercises.Standing
	if err := json.Unmarshal([]byte(out), &standings); err != nil || len(standings) != len(exercises.List()) {
		d.t.Fatal(err, out)
	}
	for _, s := range standings {
		if status, isTried := want[s.ID]; isTried && s.Status != status || !isTried && s.Status != exercises.Untried {
			d.t.Errorf("%s is %s", s.ID, s.Status)
		}
	}
	return log
}

func TestACourseKeepsItsLanguageAndItsFolder(t *testing.T) {
	d := newDesk(t)
	_, log := d.warpbook(2, "course", "--language", "fortran")
	testenv.Says(t, log, "go or cuda")
	_, log = d.warpbook(2, "progress")
	testenv.Says(t, log, "warpbook course")

	d.warpbook(0, "course", "gpu", "--language", "CUDA")
	inside := desk{t: t, dir: filepath.Join(d.dir, "gpu")}
	const lesson = "01-threads-and-blocks.ipynb"
	inside.edit(lesson, `elementGuess = \"\"`, `elementGuess = \"133\"`)
	inside.edit(lesson, "return 0;", "return gridDim.x;")
	tried := map[string]exercises.Status{"predict-element": exercises.Solved, "thread-count": exercises.Wrong}
	d.requireProgress(tried, "gpu")

	inside.warpbook(0, "course")
	if _, err := os.Stat(filepath.Join(inside.dir, courseFolder)); err == nil {
		t.Error("a blank course is nested in the student's")
	}
	untouched := testenv.Read(t, filepath.Join(inside.dir, "02-launches-and-guards.ipynb"))
	testenv.Says(t, untouched, "%%cuda --check multiply")

	// The other language comes beside the student's work, and the best answer in either counts.
	inside.warpbook(0, "course", "--language", "go")
	inside.edit("01-threads-and-blocks-new.ipynb", `\treturn 0`, " return t.GridDim.X * t.BlockDim.X")
	inside.write("03-dimensions-and-limits.ipynb", `{"cells": [`, 0o644)
	tried["thread-count"] = exercises.Solved
	testenv.Says(t, inside.requireProgress(tried), "The answers in 03-dimensions-and-limits.ipynb are not counted")
	out, _ := inside.warpbook(0, "progress")
	testenv.Says(t, out, "1. Threads, blocks and the global index (2 of 5 done)", "lesson 1: The global index")
}

// The first release had all of shared memory in lesson 8. This is such a notebook, cut down to one solved exercise.
func TestAnUpgradeCountsTheWorkInAnOlderLesson(t *testing.T) {
	d := newDesk(t)
	solution := testenv.Read(t, "../../exercises/testdata/solutions/transpose.go.txt")
	source, _ := json.Marshal(solution + "\nexercises.Check(\"transpose\", transpose)")
	old := `{"nbformat": 4, "nbformat_minor": 4, "metadata": {},
		"cells": [{"cell_type": "code", "metadata": {}, "outputs": [], "source": ` + string(source) + `}]}`
	d.write("08-shared-memory.ipynb", old, 0o644)
	d.write(".warpbook-course.json", `{"version": 1, "files": {"08-shared-memory.ipynb": "0"}}`, 0o644)

	_, log := d.warpbook(0, "course")
	testenv.Says(t, log, "Kept your 08-shared-memory.ipynb")
	if testenv.Read(t, filepath.Join(d.dir, "08-shared-memory.ipynb")) != old {
		t.Error("the student's lesson has changed")
	}
	d.requireProgress(map[string]exercises.Status{"transpose": exercises.Solved})
}

func TestAnInstructorsIDOutranksALaterBuiltInOne(t *testing.T) {
	d := newDesk(t)
	d.write("lab.toml", `version = 1
		[[exercise]]
		id = "largest"
		prompt = "Return the larger."
		reference = "func larger(a, b int) int { return max(a, b) }"
		cases = [{ args = [1, 2] }, { args = [4, 3] }]
		[[exercise]]
		id = "bug-direction"
		[[exercise]]
		id = "warp-sums"`, 0o644)
	d.warpbook(0, "release", "lab.toml", "-o", "handout")
	notebook := testenv.Read(t, filepath.Join(d.dir, "handout", "lab.ipynb"))
	testenv.Says(t, notebook, "%%cuda --check bug-direction", "%%cuda --check warp-sums")

	d.edit("handout/lab.ipynb", "return 0", "return max(a, b)")
	d.edit("handout/lab.ipynb", "(device, numbers, bytes, cudaMemcpyD", "(numbers, device, bytes, cudaMemcpyD")
	d.write("class/ada.ipynb", testenv.Read(t, filepath.Join(d.dir, "handout", "lab.ipynb")), 0o644)
	out, _ := d.warpbook(0, "check", "largest", "class/ada.ipynb")
	testenv.Says(t, out, "`larger` is right")
	out, _ = d.warpbook(0, "run", "class/ada.ipynb")
	testenv.Says(t, out, "`larger` is right", "bug-direction: right", "warp-sums: not answered")
	d.warpbook(0, "grade", "class", "--assignment", "lab.toml", "-o", "results")
	testenv.Says(t, testenv.Read(t, filepath.Join(d.dir, "results", "grades.csv")), "ada,graded,2,3")
}

func TestAGreedyAnswerDoesNotStopTheIndex(t *testing.T) {
	d := newDesk(t)
	program := filepath.Join(d.dir, "warpbook.exe") // A test binary has no worker for its cells.
	desk{t: t, dir: "."}.run(0, testenv.Program(t, "go"), "build", "-o", program)
	d.warpbook(0, "course", ".")
	const greedy = " var all [][]int; for { all = append(all, make([]int, 1<<16)) }"
	d.edit("02-launches-and-guards.ipynb", `\treturn 0`, greedy)
	out, _ := d.run(0, program, "run", "00-start-here.ipynb")
	testenv.Says(t, out, "0 solved, 1 wrong")
}
