package cuda_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("nothing matches", pattern)
	}
	return paths
}

func run(t *testing.T, source string) *cuda.Result {
	t.Helper()
	result, err := cuda.Run(source)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var faultMark = regexp.MustCompile(`// FAULT (\S+)`)

// checkFindings wants a finding for each line that is marked, and no other.
func checkFindings(t *testing.T, source string, result *cuda.Result) {
	t.Helper()
	left := slices.Clone(result.Findings)
	for i, line := range strings.Split(source, "\n") {
		if mark := faultMark.FindStringSubmatch(line); mark != nil {
			before := len(left)
			left = slices.DeleteFunc(left, func(f sim.Finding) bool { return string(f.Kind) == mark[1] && slices.Contains(f.Lines, i+1) })
			if len(left) == before {
				t.Errorf("no %s on line %d", mark[1], i+1)
			}
		}
	}
	for _, f := range left {
		t.Errorf("a false finding: %v", f)
	}
}

func TestProgramsPrintWhatACardPrinted(t *testing.T) {
	for _, path := range glob(t, "testdata/programs/*.cu") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := read(t, path)
			result := run(t, source)
			if want := read(t, strings.TrimSuffix(path, ".cu")+".out"); result.Output != want || result.ExitStatus != 0 {
				t.Errorf("got status %d and\n%s\nwant\n%s", result.ExitStatus, result.Output, want)
			}
			checkFindings(t, source, result)
		})
	}
}

func TestBugsAreFoundOnTheirLines(t *testing.T) {
	for _, path := range glob(t, "testdata/bugs/*.cu") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := read(t, path)
			checkFindings(t, source, run(t, source))
		})
	}
}

func TestFindingsThatOnlyCHas(t *testing.T) {
	const start = "__global__ void k(int *v) { v[threadIdx.x] = 1; }\nint main() { int h[32] = {}, *d; cudaMalloc(&d, 128);\n"
	for _, source := range []string{
		start + "d[0] = 1; // FAULT invalid-pointer\n}",
		start + "cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice); // FAULT out-of-bounds\n}",
		start + "cudaMemcpy(h, d, 128, cudaMemcpyHostToDevice); // FAULT invalid-pointer\n}",
		start + "cudaFree(d); cudaMemset(d, 0, 4); // FAULT invalid-pointer\n}",
		start + "cudaFree(d);\ncudaFree(d); // FAULT invalid-pointer\n}",
		start + "free(d); // FAULT invalid-pointer\n}",
		start + "h[32] = 1; // FAULT out-of-bounds\n}",
		start + "k<<<1, 2048>>>(d); // FAULT launch\ncudaDeviceSynchronize(); }",
		start + "cudaMallocManaged(&d, 128); k<<<1, 32>>>(d);\nreturn d[0] - 1; // FAULT race\n}",
		start + "printf(\"%d\", 1.5); // FAULT panic\n}",
		"__global__ void k(int *v) { *v = 1; } // FAULT invalid-pointer\nint main() { int *d; cudaMalloc(&d, 4); cudaFree(d); k<<<1, 1>>>(d); }",
		"__global__ void k(int *v) { *v = 1; } // FAULT invalid-pointer\nint main() { k<<<1, 1>>>(nullptr); }",
		"__global__ void k(int *v) { v[threadIdx.x - 1] = 1; } // FAULT out-of-bounds\nint main() { int *d; cudaMalloc(&d, 4); k<<<1, 1>>>(d); }",
		"__global__ void k() { int a[4]; a[threadIdx.x] = 1; } // FAULT out-of-bounds\nint main() { k<<<1, 5>>>(); }",
		"__global__ void k() { extern __shared__ int s[]; s[0] = 1; } // FAULT out-of-bounds\nint main() { k<<<1, 1>>>(); }",
		"__global__ void k(float *v) { *(float4 *)(v + 1) = {}; } // FAULT invalid-pointer\nint main() { float *d; cudaMalloc(&d, 64); k<<<1, 1>>>(d); }",
		"__global__ void k() { if (threadIdx.x > 40) return;\n__syncthreads(); } // FAULT barrier\nint main() { k<<<1, 64>>>(); }",
		"__global__ void k() { volatile __shared__ int s[64]; int t = threadIdx.x; s[t] = s[t + 32] = t; __syncwarp();\n" +
			"s[t] += s[t + 16]; // FAULT race\n}\nint main() { k<<<1, 32>>>(); }",
		"__global__ void k(int *v) { v[blockIdx.x * 32 - (blockIdx.x == 200) * 64 + threadIdx.x] = threadIdx.x; } // FAULT race\n" +
			"int main() { int *d; cudaMalloc(&d, 1 << 20); k<<<256, 32>>>(d); }",
		"__device__ int f(int n) { return f(n + 1); } // FAULT panic\n__global__ void k() { __syncthreads(); f(0); }\nint main() { k<<<1, 64>>>(); }",
	} {
		t.Run("", func(t *testing.T) { checkFindings(t, source, run(t, source)) })
	}
}

func TestRefusalsNameTheCauseAndLine(t *testing.T) {
	for source, want := range map[string]string{
		"int main() {\n  int x = 1\n  return x; }":                             "a.cu:2:11: expected `;` after `1`\n    2 |   int x = 1\n      |           ^",
		"__global__ void k() { int i = threadidx.x; }":                         "did you mean `threadIdx`?",
		"void k() { int i = threadIdx.x; }":                                    "missing its `__global__`",
		"int f() { return 1; } __global__ void k() { f(); }":                   "`f` is a host function",
		"int n; __global__ void k() { n = 1; }":                                "host's variable",
		"__global__ void k() {} int main() { k(); }":                           "launch it with",
		"__global__ void k(int n) { __shared__ int s[n]; }":                    "extern __shared__",
		"int main() { FILE *f = fopen(\"x\", \"r\"); }":                        "`fopen` is not supported",
		"#include <thrust/sort.h>":                                             "a.cu:1:10: the header <thrust/sort.h> is not supported",
		"#include \"../secret.h\"":                                             "cannot be read",
		"struct A {}; struct B : A {};":                                        "inheritance is not supported",
		"std::map<int, int> m;":                                                "`map` is not supported",
		"__global__ void k(half *h) {}":                                        "`half` is not supported",
		"__global__ void k() { k<<<1, 1>>>(); }":                               "launching a kernel from device code",
		"int main() { printf(“hi”); }":                                         "typographic quote",
		"void f(); int main() { f(); }":                                        "never defined",
		"int x = " + strings.Repeat("(", 5000):                                 "nested too deeply",
		"int y, x = y" + strings.Repeat("+y", 5000) + ";":                      "nested too deeply",
		"template <int N> struct A { A<N + 1> a; }; A<0> a;":                   "nested too deeply",
		"#define D(x) x x x x x x x x\nD(D(D(D(D(D(D(D(D(1)))))))))":           "grows past",
		"struct P {}; int main() { std::vector<P> v; std::cout << v[0] < 1; }": "`<<` cannot be applied",
	} {
		if _, err := cuda.Compile("a.cu", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.300v, want %q", source, err, want)
		}
	}
}

func TestLimitsStopAProgram(t *testing.T) {
	for source, want := range map[string]string{
		"int main() { for (;;); }": "reduce the size",
		"__global__ void k() { for (;;) __syncthreads(); } int main() { k<<<1, 64>>>(); }": "reduce the size",
		"__global__ void k() {} int main() { k<<<1 << 30, 1024>>>(); }":                    "Reduce the data's size",
		"int main() { malloc(1L << 36); }":                                                 "GiB of memory",
		"int main() { try { throw 1; } catch (int) {} }":                                   "exceptions are not supported",
	} {
		program, err := cuda.Compile("a.cu", source)
		if err == nil {
			_, err = program.Run(cuda.Options{Steps: 1_000_000})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

// FuzzProgram wants an error or a result from any text, and never a panic.
func FuzzProgram(f *testing.F) {
	for _, path := range glob(f, "testdata/*/*.cu") {
		f.Add(read(f, path))
	}
	f.Fuzz(func(t *testing.T, source string) { survive(t, source) })
}

func survive(t *testing.T, source string) {
	gpu := sim.New(gpumodel.MustDevice("H100"))
	halt.RunOf(gpu).SetBudget(20_000)
	defer func() {
		halt.RunOf(gpu).SetBudget(0)
		if reason := recover(); reason != nil && reason != halt.OutOfSteps {
			t.Errorf("%v\n%s\n%s", reason, debug.Stack(), source)
		}
	}()
	if program, err := cuda.Compile("a.cu", source); err != nil && strings.Contains(err.Error(), "a fault of its own") {
		t.Errorf("%v\n%s", err, source)
	} else if err == nil {
		_, _ = program.Run(cuda.Options{GPU: gpu, Steps: 200_000}) // any outcome will do
	}
}

var mutants = flag.Int("mutants", 5, "of each program, for TestMutatedProgramsNeverPanic")

// Swapping whole tokens reaches the checker and the back ends far more often than
// changing bytes does.
func TestMutatedProgramsNeverPanic(t *testing.T) {
	random, word := rand.New(rand.NewPCG(1, uint64(*mutants))), regexp.MustCompile(`\s*(\w+|"[^"]*"|<<<|\S)`)
	for _, path := range glob(t, "testdata/*/*.cu") {
		tokens := word.FindAllString(read(t, path), -1)
		for range *mutants {
			mutant, at := slices.Clone(tokens), random.IntN(len(tokens))
			other := tokens[random.IntN(len(tokens))]
			mutant[at] = []string{"", " " + other, " " + other, tokens[at] + " " + other}[random.IntN(4)]
			survive(t, strings.Join(mutant, ""))
		}
	}
}
