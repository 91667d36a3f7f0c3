package grade_test

// These tests are of what an instructor's kernel can be given, and of the settings that go with it.

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// kernelLab returns an assignment of one exercise, which is worth 2.
func kernelLab(t *testing.T, reference, rest string) string {
	t.Helper()
	const opening = "version = 1\nseed = 5\n[[exercise]]\nid = 'own'\npoints = 2\nprompt = 'Do it.'\n"
	return writeFile(t, "lab.toml", fmt.Sprintf("%sreference = '''\n%s'''\n%s", opening, reference, rest))
}

const saxpy = `__global__ void saxpy(float a, const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}`

func TestAKernelTakesGivenValuesRangesAndFloats(t *testing.T) {
	assignment := kernelLab(t, saxpy, `cases = [
		{ grid = 1, block = 4, args = [0.5, 3], buffers = [[1, -2, 3.5], [10, 20, 30]] },
		{ grid = 4, block = 32, args = [-3, 99], buffers = [{ length = 99, range = [-1000, -999.5] }, 99] },
	]`)
	const inGo = `func saxpy(t *sim.Thread, a float32, x, y *sim.Float32s, n int) {
		if i := t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X; i < n { y.Set(i, a*x.Get(i)+y.Get(i)) } }`
	job := jobFor(t, assignment, writeFolder(t, files{
		"in-go.go":      inGo,
		"overwrites.cu": strings.Replace(saxpy, " + y[i]", "", 1),
		"in-range.cu":   strings.Replace(saxpy, "i < n", "i < n && (n < 9 || -1000 <= x[i] && x[i] <= -999.5)", 1),
		"whole-a.cu":    strings.Replace(saxpy, "float a", "int a", 1),
	}))
	requireScores(t, job, map[string]string{
		"in-go": "2", "in-range": "2", "overwrites": "0 other", "whole-a": "0 wrong-signature",
	})
	testenv.Says(t, readOutput(t, job, "feedback/overwrites.html"),
		"n = 3 and a = 0.5", "is 0.5 and should be 10.5", "[1 -2 3.5]")
	if _, warnings := release(t, assignment); warnings != "" {
		t.Errorf("every value was chosen, but release warns:\n%s", warnings)
	}
}

func TestAKernelTakesBytesConstantAndDynamicSharedMemory(t *testing.T) {
	const reference = `__constant__ int shift;
__constant__ double weights[2];
__global__ void blend(const unsigned char *in, double *out) {
    extern __shared__ int s[];
    s[threadIdx.x] = in[threadIdx.x] + shift;
    __syncthreads();
    out[threadIdx.x] = weights[0] * s[threadIdx.x] + weights[1] * s[blockDim.x - 1 - threadIdx.x];
}`
	assignment := kernelLab(t, reference, `values = "signed"
cases = [
	{ grid = 1, block = 4, shared = 16, buffers = [4, 4], constants = { shift = [3], weights = [0.25, 2] } },
	{ grid = 1, block = 64, shared = 256, buffers = [64, 64] },
]`)
	scoredAnswers{
		"same: 2":                       reference,
		"signed: 0 other":               strings.Replace(reference, "unsigned char", "signed char", 1),
		"renamed: 0 wrong-signature":    strings.ReplaceAll(reference, "shift", "offset"),
		"no-shift: 0 other":             strings.Replace(reference, " + shift", "", 1),
		"more-room: 0 out-of-bounds":    strings.Replace(reference, "__syncthreads();", "s[64 + threadIdx.x] = 0;", 1),
		"too-few: 0 wrong-signature":    strings.Replace(reference, "weights[2]", "weights[1]", 1),
		"other-type: 0 wrong-signature": strings.Replace(reference, "double weights", "float weights", 1),
	}.require(t, assignment)

	text := strings.Replace(testenv.Read(t, assignment), "seed = 5", "language = 'cuda'", 1)
	dir, _ := release(t, writeFile(t, "lab.toml", text))
	testenv.Says(t, readFolder(t, dir)["lab.ipynb"], "__constant__ double weights[2];", "__constant__ int shift;",
		"__global__ void blend(const unsigned char *in, double *out) {")
}

func TestALoneConstantMayHaveAnyNameAndTheOutputAnyPlace(t *testing.T) {
	const reference = `__constant__ int by[1];
__global__ void scale(int *out, const int *in) { out[threadIdx.x] = by[0] * in[threadIdx.x]; }`
	scoredAnswers{
		"renamed: 2":     strings.ReplaceAll(reference, "by", "factor"),
		"zeros: 0 other": strings.Replace(reference, "by[0] *", "0 *", 1),
	}.require(t, kernelLab(t, reference, `values = "positive"
cases = [{ grid = 1, block = 4, buffers = [4, 4] }, { grid = 1, block = 9, buffers = [9, 9] }]`))
}

func TestAKernelTakesAMillionElements(t *testing.T) {
	assignment := kernelLab(t, saxpy, `values = "signed"
cases = [
	{ grid = 1, block = 4, args = [2, 3], buffers = [3, 3] },
	{ grid = 4096, block = 256, args = [1.5, 1048000], buffers = [1048000, 1048000] },
]`)
	scoredAnswers{
		"same: 2":                       saxpy,
		"short-index: 0 race":           strings.Replace(saxpy, "int i", "unsigned short i", 1),
		"last-wrong: 0 other":           strings.Replace(saxpy, "+ y[i]", "+ (i == 1047999)", 1),
		"one-thread: 0 work-not-shared": strings.Replace(saxpy, "if (i < n)", "if (i == 0) for (; i < n; i++)", 1),
	}.require(t, assignment)
}

func TestAKernelsToleranceIsHeeded(t *testing.T) {
	const cases = `values = "signed"
cases = [
	{ grid = 1, block = 4, args = [2, 3], buffers = [3, 3] },
	{ grid = 1, block = 64, args = [2, 50], buffers = [50, 50] },
]
`
	rough := strings.Replace(saxpy, "a * x[i]", "1.001f * a * x[i]", 1)
	scoredAnswers{"rough: 0 precision-lost": rough}.require(t, kernelLab(t, saxpy, cases))
	scoredAnswers{
		"rough: 2":         rough,
		"rougher: 0 other": strings.Replace(rough, "1.001f", "1.02f", 1),
	}.require(t, kernelLab(t, saxpy, cases+"tolerance = 0.01"))

	const halve = "__global__ void halve(int *v) { v[threadIdx.x] /= 2; }"
	scoredAnswers{
		"rounds-up: 2":     strings.Replace(halve, "/= 2", "-= v[threadIdx.x] / 2", 1),
		"forgets: 0 other": strings.Replace(halve, "/= 2", "/= 1", 1),
	}.require(t, kernelLab(t, halve, `tolerance = 1
cases = [{ grid = 1, block = 2, buffers = [[100, 7]] }, { grid = 1, block = 9, buffers = [9] }]`))
}

func TestACriterionServesAKernelInEitherLanguage(t *testing.T) {
	const reference = "__global__ void flip(const int *in, int *out) { out[threadIdx.x] = -in[threadIdx.x]; }"
	const settings = `cases = [
	{ grid = 1, block = 32, buffers = [32, 32] },
	{ grid = 1, block = 256, buffers = [256, 256] },
]
[[exercise.criterion]]
metric = "global_sectors"
at_most = 1.2
points = 0.5
[[exercise.criterion]]
metric = "divergent_branches"
at_most = 1
points = 0.25`
	const inGo = "func flip(t *sim.Thread, in, out *sim.Int32s) {\n\ti := %s\n\tout.Set(i, -in.Get(i))\n}"
	job := jobFor(t, kernelLab(t, reference, settings), writeFolder(t, files{
		"same.cu":       reference,
		"go.go":         fmt.Sprintf(inGo, "t.ThreadIdx.X"),
		"go-strided.go": fmt.Sprintf(inGo, "t.ThreadIdx.X * 9 % t.BlockDim.X"),
	}))
	requireScores(t, job, map[string]string{"same": "2", "go": "1.75 inefficient", "go-strided": "1.25 inefficient"})
	testenv.Says(t, readOutput(t, job, "feedback/go-strided.html"),
		"the target is at most 86. Line 3 of go-strided.go costs most",
		"out.Set(i, -in.Get(i))", "only for an answer in CUDA C")
}

func TestAFunctionInCUDACNeedsNoGoHeading(t *testing.T) {
	const reference = `__device__ int base() { return blockIdx.x * blockDim.x; }
__device__ void split(int type, int &row, int &column) {
    row = (base() + threadIdx.x) / type;
    column = threadIdx.x % type;
}`
	assignment := kernelLab(t, reference, `declares = "split"
cases = [{ grid = 1, block = 4, args = [2] }, { grid = 2, block = 6, args = [3] }]`)
	requireScores(t, jobFor(t, assignment, writeFolder(t, files{
		"ada.cu": reference,
		"bo.go": "func split(t gpumodel.Thread, w int) (int, int) { " +
			"return (t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X) / w, t.ThreadIdx.X % w }",
	})), map[string]string{"ada": "2", "bo": "2"})
}

func TestAnInstructorsStarterAndHintsReachTheNotebook(t *testing.T) {
	starter := strings.Replace(saxpy, "if (i < n) y[i] = a * x[i] + y[i];", "// Guard, and then multiply.", 1)
	assignment := kernelLab(t, saxpy, fmt.Sprintf(`hints = ["Mind the end.", "Compare i with n."]
starter = '''%s'''
values = "digits"
cases = [
	{ grid = 1, block = 4, args = [2, 3], buffers = [3, 3] },
	{ grid = 1, block = 8, args = [2, 5], buffers = [5, 5] },
]`, starter))
	dir, _ := release(t, assignment)
	released := filepath.Join(dir, "lab.ipynb")
	testenv.Says(t, testenv.Read(t, released), "Guard, and then multiply.")

	withHint := answered(t, released, map[string]string{"%%cuda": saxpy})
	withHint = strings.Replace(withHint, "\"`)\"", `"`+"`"+`)\n", "exercises.Hint(\"own\", 2)"`, 1)
	testenv.Says(t, runNotebook(t, writeFile(t, "lab.ipynb", withHint)), "Hint 2 of 2: Compare i with n.", "✓ own")

	requireScores(t, jobFor(t, assignment, writeFolder(t, files{
		"ada.ipynb": testenv.Read(t, released),
		"bo.ipynb":  notebook("%%cuda\n"+saxpy, "%%cuda --check own\n"+starter+" // again"),
	})), map[string]string{"ada": "0 unanswered", "bo": "2"})
}
