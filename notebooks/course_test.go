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

// goLessons are the lessons that need no CUDA C.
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

func sourceOf(notebook *ipynb.Notebook) (text string) {
	for _, cell := range notebook.Cells {
		text += cell.Source + "\n"
	}
	return text
}

func TestEachLessonHasEveryPart(t *testing.T) {
	for number := 1; number <= goLessons; number++ {
		name, notebook := lesson(t, number)
		testenv.Says(t, sourceOf(notebook), "By the end of this lesson", "### Predict", "```c\n", "charts.", "### Exercise", "## Recap")
		if notebook.HasOutputs() {
			t.Errorf("%s has outputs", name)
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	names, _ := fs.Glob(notebooks.FS, "*.ipynb")
	_, index := lesson(t, 0)
	testenv.Says(t, sourceOf(index), names[1:]...)
	for number := range names {
		name, notebook := lesson(t, number)
		for _, link := range regexp.MustCompile(`\]\(([^)]+\.ipynb)\)`).FindAllStringSubmatch(sourceOf(notebook), -1) {
			if !slices.Contains(names, link[1]) {
				t.Errorf("%s links to %s", name, link[1])
			}
		}
	}
	for question := 1; question <= 18; question++ {
		testenv.Says(t, sourceOf(index), fmt.Sprintf("\n| %d | ", question))
	}
}

func TestLessonsPassWithTheirSolutions(t *testing.T) {
	for number := 1; number <= goLessons; number++ {
		name, notebook := lesson(t, number)
		var passes []string
		for _, e := range exercises.List() {
			if e.Lesson != number {
				continue
			}
			at := slices.IndexFunc(notebook.Cells, func(c ipynb.Cell) bool { return strings.HasPrefix(c.Source, e.Starter) })
			if at < 1 || !strings.HasSuffix(notebook.Cells[at-1].Source, e.Prompt) {
				t.Fatalf("%s must have this prompt, and then this starter:\n%v", name, e)
			}
			solution := testenv.Read(t, "../exercises/testdata/solutions/"+e.ID+".go.txt")
			notebook.Cells[at].Source = strings.Replace(notebook.Cells[at].Source, e.Starter, solution, 1)
			passes = append(passes, "✓ "+e.ID+": right.")
		}
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		shown := ""
		for _, cell := range notebook.Cells {
			for _, output := range cell.Outputs {
				shown += output.Data.Text("text/plain") + "\n"
				if strings.Contains(cell.Source, "charts.") && output.Type == ipynb.ExecuteResult && output.Data.Text("image/svg+xml") == "" {
					t.Errorf("%s draws no figure for\n%s", name, cell.Source)
				}
			}
		}
		testenv.Says(t, shown, passes...)
	}
}
