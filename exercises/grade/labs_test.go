package grade_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// labScores has the score and the mistake of each submission in testdata/labs.
var labScores = map[string]map[string]string{
	"vector-add": {
		"right-by-striding": "8",
		"slow-copies-c-in":  "6 inefficient",
		"wrong-rounds-down": "1.5 launch",
		"wrong-one-thread":  "0 work-not-shared",
	},
	"tiled-multiply": {
		"right-larger-tiles":     "9",
		"slow-no-tiles":          "5 inefficient",
		"wrong-one-barrier":      "1 race",
		"wrong-by-cublas":        "0 work-not-shared",
		"wrong-whole-tiles-only": "2 out-of-bounds",
	},
	"convolution": {
		"right-by-rows":         "10",
		"slow-no-tile":          "6 inefficient",
		"wrong-mask-transposed": "0 other",
		"wrong-mask-in-global":  "0 wrong-signature",
	},
	"transpose": {
		"right-swizzled":      "10",
		"slow-bank-conflicts": "8 inefficient",
		"slow-naive":          "6 inefficient",
		"wrong-square-only":   "1 out-of-bounds",
		"wrong-on-the-host":   "0 work-not-shared",
	},
	"scan": {
		"right-totals-on-the-host":   "12",
		"right-totals-in-one-thread": "12",
		"slow-a-launch-a-round":      "8 inefficient",
		"wrong-two-levels-only":      "6 wrong-output",
		"wrong-first-thread-only":    "0 work-not-shared",
	},
	"sparse-product": {
		"right-half-warps":       "10",
		"slow-a-thread-a-row":    "8 inefficient",
		"wrong-short-rows-only":  "6 wrong-output",
		"wrong-skips-empty-rows": "6 uninitialized",
	},
}

func writeExample(t *testing.T, name string) string {
	t.Helper()
	path, err := grade.WriteExample(name, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func jobFor(t *testing.T, assignment, submissions string) grade.Job {
	t.Helper()
	return grade.Job{Submissions: submissions, Assignment: assignment, Out: filepath.Join(t.TempDir(), "out")}
}

// requireScores compares each student's score, and their mistake in the first exercise, with want.
func requireScores(t *testing.T, job grade.Job, want map[string]string) *grade.Results {
	t.Helper()
	results := mustGrade(t, job)
	got := map[string]string{}
	for _, s := range results.Students {
		got[s.Student] = strings.TrimSpace(fmt.Sprint(s.Score, " ", s.Marks[0].Mistake))
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q\n%v", got, want, results)
	}
	return results
}

// release returns the students' folder, and the warnings, a line each.
func release(t *testing.T, assignment string) (dir, warnings string) {
	t.Helper()
	dir = t.TempDir()
	g := grader
	g.Warn = func(message string) { warnings += message + "\n" }
	if _, err := g.Release(t.Context(), assignment, dir); err != nil {
		t.Fatal(err)
	}
	return dir, warnings
}

// readFolder is the reverse of writeFolder.
func readFolder(t *testing.T, dir string) files {
	t.Helper()
	contents := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[name] = testenv.Read(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// answered returns a released notebook with some text in place of all that follows the first line of a cell.
func answered(t *testing.T, path string, byFirstLine map[string]string) string {
	t.Helper()
	n, err := ipynb.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for opening, text := range byFirstLine {
		i := slices.IndexFunc(n.Cells, func(c ipynb.Cell) bool { return strings.HasPrefix(c.Source, opening) })
		if i < 0 {
			t.Fatalf("no cell opens with %q", opening)
		}
		first, _, _ := strings.Cut(n.Cells[i].Source, "\n")
		n.Cells[i].Source = first + "\n" + text
	}
	data, err := n.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheExampleLabsTellRightFromSlowFromWrong(t *testing.T) {
	if names := slices.Sorted(maps.Keys(labScores)); !slices.Equal(grade.Examples(), names) {
		t.Fatalf("the examples are %q", grade.Examples())
	}
	for name, want := range labScores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assignment := writeExample(t, name)
			requireScores(t, jobFor(t, assignment, filepath.Join("testdata/labs", name)), want)
			dir, warnings := release(t, assignment)
			if warnings != "" {
				t.Errorf("release warns:\n%s", warnings)
			}
			requireOnlyShortLines(t, filepath.Join(dir, name+".ipynb"))
		})
	}
}

func requireOnlyShortLines(t *testing.T, path string) {
	t.Helper()
	n, err := ipynb.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range n.Cells {
		for line := range strings.Lines(cell.Source) {
			if cell.Type == ipynb.Code && len(line) > 121 {
				t.Errorf("a cell has a line of %d characters: %.60s", len(line), line)
			}
		}
	}
}

func TestAnExampleReplacesNoFile(t *testing.T) {
	dir := writeFolder(t, files{"main.cu": "mine"})
	_, err := grade.WriteExample("scan", dir)
	testenv.Says(t, fmt.Sprint(err), "main.cu exists already")
	if left := readFolder(t, dir); !maps.Equal(left, files{"main.cu": "mine"}) {
		t.Errorf("the folder holds %q", slices.Sorted(maps.Keys(left)))
	}
	_, err = grade.WriteExample("sort", dir)
	testenv.Says(t, fmt.Sprint(err), "convolution, scan", `not "sort"`)
}

func TestALabWithHostCodeIsGradedByCasesAndCriteria(t *testing.T) {
	job := jobFor(t, "testdata/prefix/lab.toml", "testdata/prefix/work")
	requireScores(t, job, map[string]string{
		"wider-blocks":    "10",
		"launch-a-round":  "8 inefficient",
		"one-block-only":  "4 wrong-output",
		"short-copy":      "0 wrong-output",
		"missing-barrier": "0 race",
		"on-the-host":     "0 work-not-shared",
	})
	testenv.Says(t, readOutput(t, job, "feedback/launch-a-round.html"),
		"Sectors of global memory: ", "the target is at most ", "Line 3 of launch-a-round.cu costs most")
	testenv.Says(t, readOutput(t, job, "feedback/missing-barrier.html"), "No barrier comes between them")
	testenv.Says(t, readOutput(t, job, "report.html"), "costs more than a target allows")
}

func TestAStudentChecksAProgramInACellOrAFile(t *testing.T) {
	assignment := writeExample(t, "sparse-product")
	dir, _ := release(t, assignment)
	slow := testenv.Read(t, "testdata/labs/sparse-product/slow-a-thread-a-row.cu")
	released := filepath.Join(dir, "sparse-product.ipynb")
	testenv.Says(t, runNotebook(t, released), "○ sparse-product: not answered yet")

	// The notebook needs nothing beside it.
	work := answered(t, released, map[string]string{"%%cuda --check": slow})
	alone := writeFile(t, "ada.ipynb", work)
	testenv.Says(t, runNotebook(t, alone), "◐ sparse-product", "right on 2 of 2 cases", "Grading runs 2 more")

	inFolder := readFolder(t, dir)
	inFolder["sparse-product.cu"] = slow
	for _, path := range []string{alone, filepath.Join(writeFolder(t, inFolder), "sparse-product.cu")} {
		verdict, err := grader.Check(t.Context(), "sparse-product", path)
		if err != nil || verdict.Mistake != "inefficient" {
			t.Errorf("the check of %s gave %v: %v", path, verdict, err)
		}
	}

	class := writeFolder(t, files{
		"ada.ipynb": work,
		"bo.zip":    zipped(t, inFolder),
		"cy.zip":    zipped(t, readFolder(t, dir)),
	})
	results := requireScores(t, jobFor(t, assignment, class),
		map[string]string{"ada": "8 inefficient", "bo": "8 inefficient", "cy": "0 unanswered"})
	if len(results.Warnings) > 0 {
		t.Errorf("nothing had to be chosen, but got %q", results.Warnings)
	}
}

func TestAHandoutHasNoSolutionOrHiddenCase(t *testing.T) {
	dir, _ := release(t, writeExample(t, "sparse-product"))
	handout := readFolder(t, dir)
	want := []string{
		".sparse-product.release.json", "csr.h", "data/even.mtx", "data/tiny.mtx", "main.cu",
		"sparse-product.checks.json", "sparse-product.cu", "sparse-product.ipynb", "sparse-product.md",
	}
	if names := slices.Sorted(maps.Keys(handout)); !slices.Equal(names, want) {
		t.Errorf("it has %q", names)
	}
	requireAbsent(t, fmt.Sprint(handout), "ragged", "gaps.mtx", "multiplyRows", "solution.cu", "y[36]")
}

func TestAReleaseReplacesOnlyAnUntouchedOne(t *testing.T) {
	assignment := writeExample(t, "sparse-product")
	dir, _ := release(t, assignment)
	text := strings.Replace(testenv.Read(t, assignment), `even.mtx"], visible = true`, `even.mtx"]`, 1)
	if err := os.WriteFile(assignment, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := grader.Release(t.Context(), assignment, dir); err != nil {
		t.Fatal(err)
	}
	if _, isLeft := readFolder(t, dir)["data/even.mtx"]; isLeft {
		t.Error("the data of a case that is now hidden is still there")
	}

	starter := filepath.Join(dir, "sparse-product.cu")
	if err := os.WriteFile(starter, []byte("my work"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := grader.Release(t.Context(), assignment, dir)
	testenv.Says(t, fmt.Sprint(err), "sparse-product.cu exists and may hold somebody's work")
	testenv.Says(t, testenv.Read(t, starter), "my work")

	_, err = grader.Release(t.Context(), assignment, filepath.Dir(assignment))
	testenv.Says(t, fmt.Sprint(err), "holds your assignment and its solutions")
}
