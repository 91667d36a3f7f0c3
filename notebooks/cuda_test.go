package notebooks_test

import (
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
)

func TestCUDALessonsRunWithTheirSolutions(t *testing.T) {
	for number, wanted := range map[int][]string{
		10: {"the last square: 1521", "threadIdx.x - 1 >= 0 is 1", "✓ index-1d", "✓ grid-stride", "✓ multiply", "✓ reduction", "✓ tiled-matmul"},
		11: {"Out-of-bounds at", "Invalid-pointer at", "Launch at", "Race at", "496", "one warp takes 408 steps", "two warps take 206 and 206"},
	} {
		name, notebook := lesson(t, number)
		testenv.Says(t, sourceOf(notebook), "By the end of this lesson", "Go (warpbook)", "### Predict", "### Exercise", "## Recap")
		for i, cell := range notebook.Cells {
			magic, starter, _ := strings.Cut(cell.Source, "\n")
			if id, isCheck := strings.CutPrefix(magic, "%%cuda --check "); isCheck {
				if e, err := exercises.Find(id); err != nil || starter != e.CUDAStarter || !strings.HasSuffix(notebook.Cells[i-1].Source, e.Prompt) {
					t.Errorf("%s must have the prompt and starter of %s: %v", name, id, err)
				}
				notebook.Cells[i].Source = magic + "\n" + testenv.Read(t, "../exercises/testdata/solutions/"+id+".cu")
			}
		}
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		shown, figures := "", 0
		for _, cell := range notebook.Cells {
			for _, output := range cell.Outputs {
				if shown += output.Text + output.Data.Text("text/plain") + "\n"; output.Data.Text("image/svg+xml") != "" {
					figures++
				}
			}
		}
		if testenv.Says(t, shown, wanted...); figures < 2 {
			t.Errorf("%s draws %d figures", name, figures)
		}
	}
}
