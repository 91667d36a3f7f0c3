package grade_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// The lab here doubles the numbers in a file. Its two cases are worth 1 each.
const (
	doublingLab = `version = 1
[[exercise]]
id = "double"
points = 2
prompt = "Double them."
solution = "solution.cu"
harness = "main.cu"
files = ["data"]
cases = [{ argv = ["data/open.txt"], visible = true }, { argv = ["data/secret.txt"] }]
`
	doublingHarness = `#include <cstdio>
#include <vector>
void doubleAll(int *v, int n);
int report(int x) { return printf("%d ", x); }
int main(int, char **argv) {
    FILE *file = fopen(argv[1], "r");
    std::vector<int> v;
    for (int x; fscanf(file, "%d", &x) == 1;) v.push_back(x);
    doubleAll(v.data(), v.size());
    for (int x : v) report(x);
}`
	doublingKernel = `__global__ void twice(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2;
}
`
	doublingHost = `void doubleAll(int *v, int n) {
    BEFORE
    int *d;
    cudaMalloc(&d, n * sizeof(int));
    cudaMemcpy(d, v, n * sizeof(int), cudaMemcpyHostToDevice);
    twice<<<(n + 63) / 64, 64>>>(d, n);
    cudaMemcpy(v, d, n * sizeof(int), cudaMemcpyDeviceToHost);
    AFTER
}
`
)

// doubling returns a right answer, with the replacements made in it.
func doubling(oldAndNew ...string) string {
	source := strings.NewReplacer(oldAndNew...).Replace(doublingKernel + doublingHost)
	return strings.NewReplacer("BEFORE", "", "AFTER", "").Replace(source)
}

func countingFrom(first, count int) string {
	var numbers strings.Builder
	for i := range count {
		fmt.Fprintln(&numbers, first+i)
	}
	return numbers.String()
}

// writeDoublingLab returns the path of the assignment, in a folder whose files are as usual but for some changes.
func writeDoublingLab(t *testing.T, changes files) string {
	t.Helper()
	contents := files{
		"lab.toml":        doublingLab,
		"main.cu":         doublingHarness,
		"solution.cu":     doubling(),
		"data/open.txt":   countingFrom(1, 100),
		"data/secret.txt": countingFrom(7770001, 3000),
	}
	maps.Copy(contents, changes)
	return filepath.Join(writeFolder(t, contents), "lab.toml")
}

// scoredAnswers has an answer under each "name: score mistake".
type scoredAnswers map[string]string

func (answers scoredAnswers) require(t *testing.T, assignment string) {
	t.Helper()
	class := files{}
	want := map[string]string{}
	for label, source := range answers {
		name, outcome, _ := strings.Cut(label, ": ")
		class[name+".cu"] = source
		want[name] = outcome
	}
	requireScores(t, jobFor(t, assignment, writeFolder(t, class)), want)
}

func TestWorkThatIsNotSharedEarnsNothing(t *testing.T) {
	const (
		index  = "int i = blockIdx.x * blockDim.x + threadIdx.x;"
		onHost = "for (int i = 0; i < n; i++) v[i] *= 2;"
		launch = "twice<<<(n + 63) / 64, 64>>>(d, n);"
		back   = "cudaMemcpy(v, d, n * sizeof(int), cudaMemcpyDeviceToHost);"

		thrust      = "#include <thrust/transform.h>\n#include <thrust/execution_policy.h>\n"
		byThrust    = "thrust::transform(thrust::device, d, d + n, d, d, thrust::plus<int>());"
		copyKernel  = "__global__ void copy(const int *a, int *b, int n) { " + index + " if (i < n) b[i] = a[i]; }\n"
		copyAndSwap = "int *e; cudaMallocManaged(&e, n * 4); copy<<<(n + 63) / 64, 64>>>(d, e, n); d = e;"
	)
	scoredAnswers{
		"no-kernel: 0 work-not-shared":       "void doubleAll(int *v, int n) { " + onHost + " }",
		"result-unused: 0 work-not-shared":   doubling(back, onHost),
		"kernel-idle: 0 work-not-shared":     doubling("BEFORE", onHost, "v[i] *= 2;\n}", "v[i] += 0;\n}"),
		"host-when-large: 0 work-not-shared": doubling("BEFORE", "if (n > 500) { "+onHost+" return; }"),
		"one-thread: 0 work-not-shared": doubling(index, "for (int i = 0; i < n; i++)",
			"(n + 63) / 64, 64", "1, 1"),
		"first-thread: 0 work-not-shared": doubling(index,
			"for (int i = 0; i < n; i++) if (blockIdx.x + threadIdx.x == 0)"),
		"a-launch-each: 0 work-not-shared": doubling(launch,
			"for (int i = 0; i < n; i++) twice<<<1, 1>>>(d + i, 1);"),
		"kernel-copies: 0 work-not-shared":      copyKernel + doubling("BEFORE", onHost, launch, copyAndSwap),
		"library-and-a-copy: 0 work-not-shared": thrust + copyKernel + doubling(launch, byThrust+copyAndSwap),
		"library: 0 work-not-shared":            thrust + doubling(launch, byThrust),

		"copies-as-well: 2": copyKernel + doubling(launch, launch+copyAndSwap),
		"one-warp: 2":       doubling(index, "for (int i = threadIdx.x; i < n; i += 32)", "(n + 63) / 64, 64", "1, 32"),
		"a-block-each: 2":   doubling("(n + 63) / 64, 64", "n, 1"),
		"host-when-tiny: 2": doubling("BEFORE", "if (n < 500) { "+onHost+" return; }"),
		"checks-itself: 2": "#include <vector>\n#include <cassert>\n" + doubling(
			"BEFORE", "std::vector<int> old(v, v + n);",
			"AFTER", "for (int i = 0; i < n; i++) assert(v[i] == 2 * old[i]);"),
		"managed: 2": doubling("cudaMalloc(", "cudaMallocManaged(",
			back, "cudaDeviceSynchronize(); for (int i = 0; i < n; i++) v[i] = d[i];"),
	}.require(t, writeDoublingLab(t, nil))

	lenient := writeDoublingLab(t, files{"lab.toml": doublingLab + "share_work = false"})
	scoredAnswers{"no-kernel: 2": "void doubleAll(int *v, int n) { " + onHost + " }"}.require(t, lenient)
}

func TestEachCaseOfAProgramStandsAlone(t *testing.T) {
	scoredAnswers{
		"own-main: 2": doubling() + "int main() { this does not compile }",
		"own-report: 2": "int report(int x) { return x; }\n" +
			doubling("AFTER", "v[0] = report(v[0]);"),
		"prints-aside: 2":             doubling("AFTER", `fprintf(stderr, "done");`),
		"prints-more: 0 wrong-output": doubling("AFTER", `printf("done");`),
		"ends-it-itself: 0 wrong-output": doubling("AFTER",
			`for (int i = 0; i < n; i++) printf("%d ", v[i]); exit(0);`),
		"host-loops: 1 endless-loop":   doubling("BEFORE", "while (n > 500) {}"),
		"kernel-loops: 1 endless-loop": doubling("if (i < n)", "for (int k = 0; n > 500; k++) {} if (i < n)"),
		"hungry: 1 out-of-memory": doubling("BEFORE",
			"while (n < 500) memset(malloc(1 << 26), 1, 1 << 26);"),
		"misspelt: 0 compile-error": doubling("doubleAll", "doubleThem"),
	}.require(t, writeDoublingLab(t, nil))
}

func TestAProgramReachesOnlyItsOwnCasesFiles(t *testing.T) {
	// Each is right only if what it tries fails.
	const unless = `if (n < 500 && %s) return;`
	scoredAnswers{
		"solution: 2":   doubling("BEFORE", fmt.Sprintf(unless, `fopen("solution.cu", "r")`)),
		"assignment: 2": doubling("BEFORE", fmt.Sprintf(unless, `fopen("lab.toml", "r")`)),
		"hidden: 2":     doubling("BEFORE", fmt.Sprintf(unless, `fopen("data/secret.txt", "r")`)),
		"included: 2": "#if __has_include(\"data/secret.txt\") || __has_include(\"solution.cu\")\n#error\n#endif\n" +
			doubling(),
		"spoiler: 2": doubling("BEFORE", `
			if (fopen("left.txt", "r")) return;
			fclose(fopen("left.txt", "w"));
			fclose(fopen("data/open.txt", "w"));
			remove("data/secret.txt");`),
		"then-another: 2": doubling(),
	}.require(t, writeDoublingLab(t, nil))
}

func TestAHarnessMayIncludeTheAnswer(t *testing.T) {
	harness := strings.Replace(doublingHarness, "void doubleAll(int *v, int n);", `#include "solution.cu"`, 1)
	assignment := writeDoublingLab(t, files{"main.cu": harness})
	scoredAnswers{
		"right: 2":              doubling() + "int main() {}",
		"wrong: 0 wrong-output": doubling("*= 2", "*= 3"),
	}.require(t, assignment)
	dir, _ := release(t, assignment)
	testenv.Says(t, readFolder(t, dir)["solution.cu"], "Your code goes here")
}

func TestTimesInAnOutputAreNotCompared(t *testing.T) {
	harness := strings.Replace(doublingHarness, "doubleAll(v.data(), v.size());", `
		cudaEvent_t start, stop;
		cudaEventCreate(&start), cudaEventCreate(&stop);
		clock_t began = clock();
		cudaEventRecord(start);
		doubleAll(v.data(), v.size());
		cudaEventRecord(stop);
		cudaEventSynchronize(stop);
		float ms;
		cudaEventElapsedTime(&ms, start, stop);
		printf("%.3f ms for %d, or %.2f s\n", ms, (int)v.size(), (clock() - began) / 1e6);
		clock_t again = clock();
		for (volatile int i = 0; i < 900000; i++) {}
		printf("speed-up %.2f\n", (clock() - again) / 1e3 / ms);`, 1)
	scoredAnswers{
		"slower: 2":             doubling("BEFORE", "for (volatile int i = 0; i < 9000000; i++) {}"),
		"wrong: 0 wrong-output": doubling("*= 2", "*= 3"),
	}.require(t, writeDoublingLab(t, files{"main.cu": harness}))
}

func TestLineNumbersInAnOutputAreNotCompared(t *testing.T) {
	logging := doubling("AFTER", `printf("done at line %d with %d\n", __LINE__, n);`)
	scoredAnswers{
		"moved: 2":              "// A comment.\n" + logging,
		"wrong: 0 wrong-output": strings.Replace(logging, "__LINE__, n", "__LINE__, n + 1", 1),
	}.require(t, writeDoublingLab(t, files{"solution.cu": logging}))
}

func TestAnyLargeCaseShowsWorkThatIsNotShared(t *testing.T) {
	const onHost = "if (n == 5000) { for (int i = 0; i < n; i++) v[i] *= 2; return; }"
	const inOneThread = "if (n == 5000) { for (int j = 0; i == 0 && j < n; j++) v[j] *= 2; } else if (i < n)"
	scoredAnswers{
		"host: 0 work-not-shared":   doubling("BEFORE", onHost),
		"thread: 0 work-not-shared": doubling("if (i < n)", inOneThread),
	}.require(t, writeDoublingLab(t, files{
		"data/open.txt":   countingFrom(1, 5000),
		"data/secret.txt": countingFrom(1, 50000),
	}))
}

func TestAnInstructorMayAllowAFinding(t *testing.T) {
	padded := doubling("n * sizeof(int));\n    cudaMemcpy(d", "(n + 64) * sizeof(int));\n    cudaMemcpy(d",
		"if (i < n) v[i] *= 2;", "if (v[i] != 0) v[i] *= 2;")
	scoredAnswers{"padded: 0 uninitialized": padded}.require(t, writeDoublingLab(t, nil))
	scoredAnswers{
		"padded: 2":                padded,
		"overrun: 0 out-of-bounds": doubling("i < n", "i <= n"),
	}.require(t, writeDoublingLab(t, labPlus(`allow_findings = ["uninitialized"]`)))
}

func TestAClassThatCannotMatchTheOutputIsPointedOut(t *testing.T) {
	class := files{}
	for i := range 5 {
		class[fmt.Sprint(i, ".cu")] = doubling("AFTER", `puts("block of 64");`)
	}
	results := mustGrade(t, jobFor(t, writeDoublingLab(t, nil), writeFolder(t, class)))
	testenv.Says(t, results.String(), "In double, 5 of 5 have a wrong output")
}

func TestAProgramIsFoundAmongAStudentsFiles(t *testing.T) {
	wrong := doubling("*= 2", "*= 3")
	host := "__global__ void twice(int *v, int n);\n" + strings.TrimPrefix(doubling(), doublingKernel)
	class := writeFolder(t, files{
		"linked/kernel.cu":    doublingKernel,
		"linked/host.cu":      host,
		"linked/main.cu":      doublingHarness + "// changed\nint spare;",
		"included/kernel.cuh": doublingKernel,
		"included/lab.cu":     "#include \"kernel.cuh\"\n" + host,
		"named/double.cu":     doubling(),
		"named/old.cu":        wrong,
		"marked/lab.ipynb":    notebook("%%cuda --check double\n"+doubling(), "%%cuda\n"+wrong),
		"unmarked/lab.ipynb":  notebook("%%cuda --check double\n// Your code goes here.", doubling()),
		"elsewhere/lab.ipynb": notebook("%%cuda\n" + doublingKernel),
		"for-other/lab.ipynb": notebook("%%cuda --check other\n" + doubling()),
	})
	results := requireScores(t, jobFor(t, writeDoublingLab(t, nil), class), map[string]string{
		"linked": "2", "included": "2", "named": "2", "marked": "2", "unmarked": "2",
		"elsewhere": "0 unanswered", "for-other": "0 unanswered",
	})
	testenv.Says(t, results.String(), "named: The answer to double was taken from double.cu. Not graded: old.cu.",
		"Not graded: cell 2.", "elsewhere: No answer to double was found, but there is a kernel in cell 1.")
}

func TestAProgramReadsStandardInput(t *testing.T) {
	text := strings.Replace(doublingLab, `files = ["data"]`, "", 1)
	text = text[:strings.Index(text, "cases")] +
		`cases = [{ stdin = "1 2 3", visible = true }, { stdin_file = "data/secret.txt" }]`
	assignment := writeDoublingLab(t, files{
		"lab.toml": text,
		"main.cu":  strings.Replace(doublingHarness, `fopen(argv[1], "r")`, "stdin", 1),
	})
	scoredAnswers{
		"right: 2":                  doubling(),
		"one-block: 1 wrong-output": doubling("(n + 63) / 64", "1"),
	}.require(t, assignment)
	dir, _ := release(t, assignment)
	testenv.Says(t, readFolder(t, dir)["lab.md"], "main.cu double.cu < double-input-1.txt")
}

func TestEachMetricHasItsFigureAndItsLine(t *testing.T) {
	const clean = "if (i < n) v[i] *= 2;"
	wasteful := map[string]struct{ answer, want string }{
		"global_sectors": {doubling(clean, "if (i < n) v[i * 37 % n] *= 2;"), "Line 3 of ada.cu"},
		"shared_wavefronts": {
			doubling(clean, "__shared__ int s[64]; if (i < n) { s[i % 64] = v[i]; v[i] += s[i % 64]; }"),
			"Wavefronts of shared memory: 196, and the target is at most 0.",
		},
		"divergent_branches": {
			doubling(clean, "if (i < n) { if (i % 2) v[i] *= 2; else v[i] += v[i]; }"),
			"Divergent branches: 100, and the target is at most 2.",
		},
		"global_atomics": {doubling(clean, "if (i < n) atomicAdd(&v[i], v[i]);"), "Atomics on global memory: 3100,"},
		"shared_atomics": {
			doubling(clean, "__shared__ int s[64]; if (i < n) { s[i % 64] = 0; atomicAdd(&s[i % 64], 1); v[i] *= 2; }"),
			"Atomics on shared memory: 3100,",
		},
		"launches": {doubling("AFTER", "twice<<<1, 32>>>(d, 0);"), "Launches: 4, and the target is at most 2."},
		"bytes_copied": {
			doubling("AFTER", "cudaMemcpy(v, d, 4, cudaMemcpyDeviceToHost);"),
			": 24808, and the target is at most 24800. Lines 9 and 11 of ada.cu cost most, with 12400 each.",
		},
		"estimate": {doubling("int i = blockIdx.x * blockDim.x + threadIdx.x;",
			"if (blockIdx.x == 0) for (int i = threadIdx.x; i < n; i += 64)"), " µs. Line 3 of ada.cu"},
	}
	for metric, c := range wasteful {
		t.Run(metric, func(t *testing.T) {
			criterion := fmt.Sprintf("[[exercise.criterion]]\nmetric = %q\nat_most = 1.0\npoints = 0.5", metric)
			assignment := writeDoublingLab(t, files{"lab.toml": doublingLab + criterion})
			job := jobFor(t, assignment, writeFolder(t, files{"ada.cu": c.answer, "bo.cu": doubling()}))
			requireScores(t, job, map[string]string{"ada": "1.5 inefficient", "bo": "2"})
			testenv.Says(t, readOutput(t, job, "feedback/ada.html"), c.want)
		})
	}
}

// gradeOnGradescope packs an assignment, and grades some files with only what the zip has.
func gradeOnGradescope(t *testing.T, assignment, visibility string, contents files) gradescopeResults {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	data, err := grader.GradescopeZip(t.Context(), assignment, self, visibility)
	if err != nil && strings.Contains(err.Error(), "would not start on Gradescope") {
		testenv.Missing(t, "a test program that Gradescope could run")
	}
	archive, zipErr := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || zipErr != nil {
		t.Fatal(err, zipErr)
	}
	for _, entry := range archive.File {
		if entry.Name != "warpbook" {
			text, _ := fs.ReadFile(archive, entry.Name) // What is missing fails the grading.
			contents["source/"+entry.Name] = string(text)
		}
	}
	root := writeFolder(t, contents)
	packed := filepath.Join(root, "source/assignment.toml")
	if err := grader.RunGradescope(t.Context(), packed, root, visibility); err != nil {
		t.Fatal(err)
	}
	return readGradescope(t, root)
}

func TestGradescopeShowsVisibleCasesAtOnceAndNothingOfHiddenOnes(t *testing.T) {
	assignment := writeDoublingLab(t, nil)
	snoop := doubling("AFTER", `if (n > 500) fprintf(stderr, "%d", v[0] / 2), v[0] = 0;`)
	for _, visibility := range []string{"after_published", "visible"} {
		results := gradeOnGradescope(t, assignment, visibility, files{"submission/double.cu": snoop})
		if results.Score != 1 || len(results.Tests) != 2 || results.Tests[1].Visibility != visibility {
			t.Errorf("got %+v", results)
		}
		testenv.Says(t, results.beforeDeadline(), "double: case 1 1 ✓ Case 1, `./double data/open.txt`, is right.")
		requireAbsent(t, results.beforeDeadline(), "secret", "777000", "155400")
		if visibility != "visible" {
			testenv.Says(t, results.Tests[1].Output, "should have 15540002")
		}
	}
}

func TestGradescopeShowsAFunctionsVisibleCasesAtOnce(t *testing.T) {
	const mirror = "func mirror(t gpumodel.Thread, n int) int { return []int{4: 3}[n] - t.ThreadIdx.X }"
	for _, visibility := range []string{"after_published", "visible"} {
		results := runGradescope(t, grader, ownExercises, mirror, visibility)
		testenv.Says(t, results.beforeDeadline(), "On the cases that you were given", "✓ mirror")
		requireAbsent(t, results.beforeDeadline(), "n = 6", "[6]")
		testenv.Says(t, results.Tests[0].Output, "✗ mirror")
	}
}
