package exercises_test

import (
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
)

func cudaCell(source string) trial.Cell {
	return trial.Cell{Name: "cell 2", Source: source, CUDA: true}
}

func TestCUDASolutionsPassAndStartersDoNot(t *testing.T) {
	c := newChecker(t)
	for _, e := range exercises.List() {
		if e.CUDAStarter == "" {
			continue // It is a question.
		}
		paper := c.studentsPaper(e.ID)
		checked := func(source string) trial.Cell {
			return trial.Cell{Name: "cell 2", Source: source, CUDA: true, Checks: e.ID}
		}
		v := c.judge(paper, checked(e.CUDAStarter))
		couldNotBeTried := v.Mistake == string(trial.DoesNotCompile) || v.Mistake == string(trial.WrongSignature)
		if v.Passed || couldNotBeTried {
			t.Errorf("the starter of %s: %s: %s", e.ID, v.Mistake, v.Message)
		}
		if paper.IsProgram() {
			touched := c.judge(paper, checked(e.CUDAStarter+"\nint unused;"))
			if touched.Credit > 0 || touched.Mistake == string(trial.DoesNotCompile) {
				t.Errorf("the starter of %s, with any change at all: %+v", e.ID, touched)
			}
		}

		solution := testenv.Read(t, "testdata/solutions/"+e.ID+".cu")
		if v := c.judge(paper, checked(solution)); !v.Passed {
			t.Errorf("%s: %s: %s %s", e.ID, v.Mistake, v.Message, v.Counterexample)
		}
	}
}

func TestCUDAMistakesAreNamedAsInGo(t *testing.T) {
	tests := []struct{ id, mistake, source string }{
		{"index-1d", "block-ignored", "__device__ int globalIndex() { return threadIdx.x; }"},
		{"index-1d", "endless-loop", "__device__ int globalIndex() { for (;;); }"},
		{"index-1d", "compile-error", "__device__ int globalIndex() { return 1 }"},
		{"index-1d", "wrong-signature", "__device__ int globalIndex(int n) { return n; }"},
		{"index-1d", "unanswered", "// int globalIndex() {}\nint main() {}"},
		{"block-count", "panic", "int blockCount(int n, int size) { return n / (size - size); }"},
		{"warp-lane", "wrong-signature", "__device__ void warpAndLane(int warp, int lane) {}"},
		{"grid-stride", "endless-loop", "__device__ void gridStride(int n) { for (;;) visit(0); }"},
		{"multiply", "wrong-signature", "__global__ void multiply(int *a, int *b, int *c, int n) {}"},
		{"multiply", "endless-loop", "__global__ void multiply(float *a, float *b, float *c, int n) { for (;;); }"},
		// What the answer prints is no result, and the cell's own main is not run.
		{"index-1d", noMistake, `
			#include <stdio.h>
			__device__ int globalIndex() {
				printf("1\n");
				return blockIdx.x * blockDim.x + threadIdx.x;
			}
			__global__ void k(int *v) { v[globalIndex()] = 1; }
			int main() { k<<<1, 1>>>(nullptr); }`},
	}
	c := newChecker(t)
	for _, test := range tests {
		graded := c.judge(c.studentsPaper(test.id), cudaCell(test.source))
		if graded.Mistake != test.mistake {
			t.Errorf("%s: got %q (%s), want %q", test.source, graded.Mistake, graded.Message, test.mistake)
		}
		inCell := exercises.Check(test.id, exercises.CUDA(test.source))
		if inCell.Mistake != test.mistake {
			t.Errorf("%s in a cell: got %q, want %q", test.source, inCell.Mistake, test.mistake)
		}
	}
}

func TestTheLastAnswerCountsInEitherLanguage(t *testing.T) {
	c := newChecker(t)
	paper := c.studentsPaper("block-count")
	wrong := trial.Cell{Name: "cell 1", Source: "func blockCount(n, size int) int { return n / size }"}
	right := cudaCell("int blockCount(int n, int size) { return (n - 1) / size + 1; }")
	if v := c.judge(paper, wrong, right); !v.Passed {
		t.Error(v.Message)
	}
	if v := c.judge(paper, right, wrong); v.Mistake != "rounds-down" {
		t.Error("the earlier answer was taken:", v.Message)
	}
}

func TestAQuestionIsAnsweredInCUDA(t *testing.T) {
	c := newChecker(t)
	paper := c.studentsPaper("predict-blocks")
	for source, mistake := range map[string]string{
		`const char *blocksGuess = "4"; // put your answer between the quotes`: noMistake,
		"// a thought\nint blocksGuess = 4":                                    noMistake,
		`char blocksGuess[] = " 4 blocks";`:                                    noMistake,
		`const char *blocksGuess = "3";`:                                       "wrong-answer",
		`const char *blocksGuess = "some";`:                                    "wrong-form",
		`const char *blocksGuess = "";`:                                        "unanswered",
		"int main() { int blocksGuess = 4; }":                                  "unanswered",
	} {
		if v := c.judge(paper, cudaCell(source)); v.Mistake != mistake {
			t.Errorf("%s: got %q (%s), want %q", source, v.Mistake, v.Message, mistake)
		}
	}
}

func TestHintsAreInTheAnswersLanguage(t *testing.T) {
	inCUDA := exercises.Check("index-1d", exercises.CUDA("__device__ int globalIndex() { return 1; }"))
	testenv.Says(t, inCUDA.SimpleRender()["text/markdown"].(string), "<summary>Hint 2 of 3", "`blockIdx.x`")
	testenv.Says(t, exercises.Hint("index-1d", 2).String(), "`blockIdx.x`")

	inGo := exercises.Check("index-1d", func(gpumodel.Thread) int { return 1 })
	testenv.Says(t, inGo.SimpleRender()["text/markdown"].(string), "<summary>Hint 2 of 3", "`t.BlockIdx.X`")
	testenv.Says(t, exercises.Hint("index-1d", 2).String(), "`t.BlockIdx.X`")
}

func TestAWrongGuessIsAnsweredKindly(t *testing.T) {
	testenv.Says(t, exercises.Check("predict-blocks", 3).String(),
		"a fair guess", "The answer is 4.", "You guessed 3. That is what dividing two ints gives")
	testenv.Says(t, exercises.Check("predict-no-guard", "a").String(), "You guessed a. The card is never told")
}
