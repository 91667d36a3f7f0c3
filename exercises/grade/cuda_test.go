package grade_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestAnAssignmentInCUDAC(t *testing.T) {
	starter := filepath.Join(t.TempDir(), "lab1.toml")
	if err := grade.WriteStarter(starter); err != nil {
		t.Fatal(err)
	}
	text := strings.Replace(testenv.Read(t, starter), "language =", "# language =", 1)
	before, reference, _ := strings.Cut(text, "\nreference = ")
	quotes := reference[:3]
	_, after, _ := strings.Cut(reference[3:], quotes)
	const mirror = "__device__ int mirror(int n) { return n - 1 - (int)(blockIdx.x * blockDim.x + threadIdx.x); }"
	assignment := file(t, "lab1.toml", "language = \"cuda\"\n"+before+
		"\ndeclares = \"func mirror(t gpumodel.Thread, n int) int\"\nreference = \""+mirror+"\""+after)
	path, err := grader.Release(t.Context(), assignment, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	testenv.Says(t, testenv.Read(t, path), "%%cuda --check index-1d", "__device__ int mirror(int n)")
	testenv.Says(t, runNotebook(t, path), "index-1d: not answered yet", "mirror: not answered yet")

	job := newJob(t, folder(t, files{
		"a.cu":    "__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }\nint blockCount(int n, int size) { return (n - 1) / size + 1; }",
		"b.ipynb": notebook("%%cuda\nbroken", "%%cuda --check index-1d\n__device__ int globalIndex() { return threadIdx.x + blockDim.x * blockIdx.x; }"),
	}), "")
	requireGrades(t, job, map[string]string{"a": "graded 3", "b": "graded 2"})
}
