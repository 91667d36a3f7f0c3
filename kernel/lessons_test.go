package kernel_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// isGoLesson is false for those that need %%cuda, which gophernotes lacks. They are known by their numbers, and not by
// their cells, so that no Go lesson can drop out of its test unnoticed.
func isGoLesson(path string) bool { return filepath.Base(path) < "10-" }

// testLessons requires each lesson to give the same outputs with Jupyter as
// without. On gophernotes, each Go lesson must print the same and draw as many
// pictures, both as it is handed out and with its exercises solved.
func (in installation) testLessons(t *testing.T) {
	testenv.Program(t, "jupyter-nbconvert")
	lessons := testenv.Glob(t, "../notebooks/*.ipynb")
	var goLessons, solvedLessons []string
	for _, lesson := range lessons {
		if !isGoLesson(lesson) {
			continue
		}
		goLessons = append(goLessons, lesson)
		if toSolve := exercisesOf(t, lesson); len(toSolve) > 0 {
			solvedLessons = append(solvedLessons, writeSolved(t, lesson, toSolve))
		}
	}
	if len(solvedLessons) == 0 {
		t.Fatal("no Go lesson has an exercise")
	}
	headless := map[string]*ipynb.Notebook{}
	for _, lesson := range slices.Concat(lessons, solvedLessons) {
		path := filepath.Join(t.TempDir(), "out.ipynb")
		in.run(t, 0, in.program, "run", lesson, "-o", path)
		headless[lesson] = readNotebook(t, path)
	}

	t.Run("warpbook", func(t *testing.T) {
		in.compareWithHeadless(t, kernel.SpecName, lessons, headless)
	})
	t.Run("gophernotes", func(t *testing.T) {
		in.run(t, 0, in.program, "install", "--gophernotes")
		in.compareWithHeadless(t, kernel.GophernotesSpecName, slices.Concat(goLessons, solvedLessons), headless)
	})
}

func readNotebook(t *testing.T, path string) *ipynb.Notebook {
	t.Helper()
	notebook, err := ipynb.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return notebook
}

func exercisesOf(t *testing.T, lesson string) exercises.Catalog {
	isOfAnother := func(e exercises.Exercise) bool {
		return !strings.Contains(testenv.Read(t, lesson), fmt.Sprintf(`Check(\"%s\"`, e.ID))
	}
	return slices.DeleteFunc(exercises.List(), isOfAnother)
}

// writeSolved writes a copy of a lesson with a solution in place of each starter, and returns its path.
func writeSolved(t *testing.T, lesson string, toSolve exercises.Catalog) string {
	notebook := readNotebook(t, lesson)
	for _, exercise := range toSolve {
		at := slices.IndexFunc(notebook.Cells, func(cell ipynb.Cell) bool {
			return strings.HasPrefix(cell.Source, exercise.Starter)
		})
		if at < 0 {
			t.Fatalf("%s lacks the starter of %s", lesson, exercise.ID)
		}
		solution := testenv.Read(t, "../exercises/testdata/solutions/"+exercise.ID+".go.txt")
		notebook.Cells[at].Source = strings.Replace(notebook.Cells[at].Source, exercise.Starter, solution, 1)
	}
	path := filepath.Join(t.TempDir(), "solved-"+filepath.Base(lesson))
	if err := notebook.WriteFile(path); err != nil {
		t.Fatal(err)
	}
	return path
}

// compareWithHeadless has Jupyter run the lessons on the kernel of the given spec.
func (in installation) compareWithHeadless(
	t *testing.T, spec string, lessons []string, headless map[string]*ipynb.Notebook,
) {
	folder := t.TempDir()
	flags := []string{
		"--to=notebook",
		"--execute",
		"--allow-errors", // an error is compared like any other output
		"--ExecutePreprocessor.kernel_name=" + spec,
		"--output-dir=" + folder,
	}
	in.run(t, 0, "jupyter-nbconvert", slices.Concat(flags, lessons)...)
	for _, lesson := range lessons {
		executed := readNotebook(t, filepath.Join(folder, filepath.Base(lesson)))
		for i, want := range headless[lesson].Cells {
			got := executed.Cells[i]
			if got.ExecutionCount != want.ExecutionCount {
				t.Errorf("%s: this ran as cell %d, not %d:\n%s",
					lesson, got.ExecutionCount, want.ExecutionCount, got.Source)
			}
			if essence(got, spec) != essence(want, spec) {
				t.Errorf("%s:\n%s\n got %q\nwant %q", lesson, got.Source, essence(got, spec), essence(want, spec))
			}
		}
	}
}

// essence is what a cell must show alike on a kernel and headless. gophernotes
// words plain values in its own way, so of those only the verdicts are compared.
func essence(cell ipynb.Cell, spec string) string {
	var printed, shown string
	for _, out := range cell.Outputs {
		if out.Data["application/vnd.jupyter.widget-view+json"] != nil {
			continue // An explorer has controls only where there is a front end.
		}
		printed += out.Text + out.ErrorValue
		if out.Data["image/png"] != nil {
			shown += "[picture]"
		}
		text := out.Data.Text("text/plain")
		if spec == kernel.SpecName {
			shown += text
		} else if strings.Contains(text+out.Data.Text("text/markdown"), "✓") {
			shown += "[right]"
		}
	}
	return printed + shown
}

// warpbook itself does not import gomacro, so these lines of go.mod are what keeps
// the version that gophernotes is built with. go.mod says why it must be this one.
func TestGophernotesKeepsItsPinnedInterpreter(t *testing.T) {
	testenv.Says(t, testenv.Read(t, "../go.mod"),
		"tool github.com/gopherdata/gophernotes",
		"github.com/cosmos72/gomacro v0.0.0-20231101204900-3dc08f5f8fea")
}
