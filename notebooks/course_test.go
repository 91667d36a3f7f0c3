package notebooks_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// goLessons is the number of the last lesson that needs no CUDA C.
const goLessons = 9

func lesson(t *testing.T, number int) (name string, notebook *ipynb.Notebook) {
	names, _ := fs.Glob(notebooks.FS, fmt.Sprintf("%02d-*.ipynb", number))
	if len(names) != 1 {
		t.Fatalf("lesson %d is %v", number, names)
	}
	notebook, err := ipynb.ReadFile(names[0])
	if err != nil {
		t.Fatal(err)
	}
	return names[0], notebook
}

// sourceOf returns the text of all the cells, prose and code.
func sourceOf(notebook *ipynb.Notebook) string {
	var text strings.Builder
	for _, cell := range notebook.Cells {
		text.WriteString(cell.Source + "\n")
	}
	return text.String()
}

func TestEachLessonHasEveryPart(t *testing.T) {
	for number := 1; number <= goLessons; number++ {
		name, notebook := lesson(t, number)
		testenv.Says(t, sourceOf(notebook),
			"By the end of this lesson", "### Predict", "```c\n", "charts.", "### Exercise", "## Recap")
		if notebook.HasOutputs() {
			t.Errorf("%s has outputs", name)
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	notebookLink := regexp.MustCompile(`\]\(([^)]+\.ipynb)\)`)
	names, _ := fs.Glob(notebooks.FS, "*.ipynb")
	if len(names) <= goLessons {
		t.Fatalf("the course is only %q", names)
	}
	_, index := lesson(t, 0)
	testenv.Says(t, sourceOf(index), names[1:]...)
	for number := range names {
		name, notebook := lesson(t, number)
		for _, link := range notebookLink.FindAllStringSubmatch(sourceOf(notebook), -1) {
			if !slices.Contains(names, link[1]) {
				t.Errorf("%s links to %s", name, link[1])
			}
		}
	}
	// The index has a table that leads from each common question to its lesson.
	for question := 1; question <= 18; question++ {
		testenv.Says(t, sourceOf(index), fmt.Sprintf("\n| %d | ", question))
	}
}

func TestLessonsPassWithTheirSolutions(t *testing.T) {
	for number := 1; number <= goLessons; number++ {
		name, notebook := lesson(t, number)
		var passes []string
		for _, exercise := range exercises.List() {
			if exercise.Lesson == number {
				solve(t, name, notebook, exercise)
				passes = append(passes, "✓ "+exercise.ID+": right.")
			}
		}
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		shown := ""
		for _, cell := range notebook.Cells {
			for _, output := range cell.Outputs {
				shown += output.Data.Text("text/plain") + "\n"
				shouldBeFigure := strings.Contains(cell.Source, "charts.") && output.Type == ipynb.ExecuteResult
				if shouldBeFigure && !isFigure(output) {
					t.Errorf("%s draws no figure for\n%s", name, cell.Source)
				}
			}
		}
		testenv.Says(t, shown, passes...)
	}
}

// solve puts an exercise's solution in place of its starter, which must follow its prompt.
func solve(t *testing.T, name string, notebook *ipynb.Notebook, exercise exercises.Exercise) {
	at := slices.IndexFunc(notebook.Cells, func(cell ipynb.Cell) bool {
		return strings.HasPrefix(cell.Source, exercise.Starter)
	})
	if at < 1 || !strings.HasSuffix(notebook.Cells[at-1].Source, exercise.Prompt) {
		t.Fatalf("%s must have this prompt, and then this starter:\n%v", name, exercise)
	}
	solution := testenv.Read(t, "../exercises/testdata/solutions/"+exercise.ID+".go.txt")
	notebook.Cells[at].Source = strings.Replace(notebook.Cells[at].Source, exercise.Starter, solution, 1)
}

func isFigure(output ipynb.Output) bool {
	return output.Data.Text("image/svg+xml") != ""
}
