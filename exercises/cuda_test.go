package exercises_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func (c checker) judgeCells(id string, cells ...trial.Cell) judge.Verdict {
	paper := c.exercise(id).Paper(0)
	request := paper.Request
	request.Cells = cells
	result, err := c.worker.Try(c.t.Context(), request)
	if err != nil {
		c.t.Fatal(err)
	}
	return paper.Judge(result)
}

func inCUDA(source string) trial.Cell { return trial.Cell{Name: "cell 2", Source: source, CUDA: true} }

func TestCUDASolutionsPassAndStartersDoNot(t *testing.T) {
	c := newChecker(t)
	for _, e := range exercises.List() {
		if e.CUDAStarter == "" {
			continue
		}
		v := c.judgeCells(e.ID, inCUDA(e.CUDAStarter))
		if v.Passed || v.Mistake == string(trial.DoesNotCompile) || v.Mistake == string(trial.WrongSignature) {
			t.Errorf("the starter of %s: %s: %s", e.ID, v.Mistake, v.Message)
		}
		if slices.Contains(e.Allowed, "gpumodel.MustDevice") {
			continue // it asks the Go model
		}
		solution, err := os.ReadFile("testdata/solutions/" + e.ID + ".cu")
		if err != nil {
			t.Error(err)
		} else if v := c.judgeCells(e.ID, inCUDA(string(solution))); !v.Passed {
			t.Errorf("%s: %s: %s %s", e.ID, v.Mistake, v.Message, v.Counterexample)
		}
	}
}

func TestCUDAMistakesAreNamedAsInGo(t *testing.T) {
	c := newChecker(t)
	for _, test := range []struct{ id, source, mistake string }{
		{"index-1d", "__device__ int globalIndex() { return threadIdx.x; }", "block-ignored"},
		{"index-1d", "__device__ int globalIndex() { for (;;); }", "endless-loop"},
		{"index-1d", "__device__ int globalIndex() { return 1 }", "compile-error"},
		{"index-1d", "__device__ int globalIndex(int n) { return n; }", "wrong-signature"},
		{"index-1d", "// int globalIndex() {}\nint main() {}", "unanswered"},
		{"block-count", "int blockCount(int n, int size) { return n / (size - size); }", "panic"},
		{"warp-lane", "__device__ void warpAndLane(int warp, int lane) {}", "wrong-signature"},
		{"grid-stride", "__device__ void gridStride(int n) { for (;;) visit(0); }", "endless-loop"},
		{"multiply", "__global__ void multiply(int *a, int *b, int *c, int n) {}", "wrong-signature"},
		{"multiply", "__global__ void multiply(float *a, float *b, float *c, int n) { for (;;); }", "endless-loop"},
		{"index-1d", "#include <stdio.h>\n__device__ int globalIndex() { printf(\"1\\n\"); return blockIdx.x * blockDim.x + threadIdx.x; }\n" +
			"__global__ void k(int *v) { v[globalIndex()] = 1; }\nint main() { k<<<1, 1>>>(nullptr); }", ""},
	} {
		if v := c.judgeCells(test.id, inCUDA(test.source)); v.Mistake != test.mistake {
			t.Errorf("%s: got %q (%s), want %q", test.source, v.Mistake, v.Message, test.mistake)
		}
		if v := exercises.Check(test.id, exercises.CUDA(test.source)); v.Mistake != test.mistake {
			t.Errorf("%s in a cell: got %q, want %q", test.source, v.Mistake, test.mistake)
		}
	}
}

func TestTheLastAnswerCountsInEitherLanguage(t *testing.T) {
	c := newChecker(t)
	wrong, right := trial.Cell{Name: "cell 1", Source: "func blockCount(n, size int) int { return 0 }"}, inCUDA("int blockCount(int n, int size) { return (n - 1) / size + 1; }")
	if v := c.judgeCells("block-count", wrong, right); !v.Passed {
		t.Error(v.Message)
	}
	if v := c.judgeCells("block-count", right, wrong); v.Passed || strings.Contains(v.Message, "CUDA") {
		t.Error("the earlier answer was taken:", v.Message)
	}
}
