package notebooks_test

import (
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestCUDALessonsRunWithTheirSolutions(t *testing.T) {
	wantedByLesson := map[int][]string{
		10: {
			"the last square: 1521", "threadIdx.x - 1 >= 0 is 1",
			"✓ index-1d", "✓ grid-stride", "✓ multiply", "✓ reduction", "✓ tiled-matmul",
		},
		11: {
			"Out-of-bounds at", "Invalid-pointer at", "Launch at", "Race at",
			"496", "one warp takes 408 steps", "two warps take 206 and 206",
		},
		12: {
			"38 µs           12 million bytes, at 320 GB/s",
			"the slower uses 1 of the 40 SMs, and the faster uses 4",
			"`parity<<<2, 1>>>` is about 1.9 times as fast",
			"the slower uses 3 of the 16 SMs", "`share<<<4, 256>>>` take about as long",
			"the slower uses 2 of the 16 SMs",
		},
	}
	for number, wanted := range wantedByLesson {
		name, notebook := lesson(t, number)
		testenv.Says(t, sourceOf(notebook),
			"By the end of this lesson", "Go (warpbook)", "### Predict", "### Exercise", "## Recap")
		solveInCUDA(t, name, notebook)
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		shown := ""
		figures := 0
		for _, cell := range notebook.Cells {
			for _, output := range cell.Outputs {
				shown += output.Text + output.Data.Text("text/plain") + "\n"
				if isFigure(output) {
					figures++
				}
			}
		}
		testenv.Says(t, shown, wanted...)
		if figures < 2 {
			t.Errorf("%s draws %d figures", name, figures)
		}
	}
}

// solveInCUDA puts a solution in each cell that checks an exercise. Such a cell
// must hold the exercise's starter, and follow its prompt.
func solveInCUDA(t *testing.T, name string, notebook *ipynb.Notebook) {
	for i, cell := range notebook.Cells {
		magic, starter, _ := strings.Cut(cell.Source, "\n")
		id, isCheck := strings.CutPrefix(magic, "%%cuda --check ")
		if !isCheck {
			continue
		}
		exercise, err := exercises.Find(id)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if starter != exercise.CUDAStarter || !strings.HasSuffix(notebook.Cells[i-1].Source, exercise.Prompt) {
			t.Errorf("%s must have the prompt and starter of %s", name, id)
		}
		notebook.Cells[i].Source = magic + "\n" + testenv.Read(t, "../exercises/testdata/solutions/"+id+".cu")
	}
}
