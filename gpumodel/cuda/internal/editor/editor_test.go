package editor

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/testenv"
)

// cursor marks the cursor's place in a test's source.
const cursor = "‸"

func complete(marked string) (names []string) {
	matches, _ := Editor{}.Complete(strings.Replace(marked, cursor, "", 1), strings.Index(marked, cursor))
	for _, match := range matches {
		names = append(names, match.Text)
	}
	return names
}

func inspect(marked string) string {
	return Editor{}.Inspect(strings.Replace(marked, cursor, "", 1), strings.Index(marked, cursor))
}

const body = "struct Body { float3 position; float mass, *moons; };\n"

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		// The library.
		{"threadI‸", "threadIdx"},
		{"int i = threadIdx.‸", "x y z"},
		{"int i = blockDim.‸ * 2;", "x y z"},
		{"cudaMallocM‸", "cudaMallocManaged"},
		{"cudaMemcpy(a, b, 4, cudaMemcpyHostToD‸", "cudaMemcpyHostToDevice"},
		{"__shfl_d‸", "__shfl_down __shfl_down_sync"},
		{"__glo‸", "__global__"},
		{"FLT_E‸", "FLT_EPSILON"},
		{"cudaDeviceProp p; p.multiP‸", "multiProcessorCount"},
		{"std::vecto‸", "vector"},
		{"vecto‸", ""},
		{"using namespace std; vecto‸", "vector"},
		{"using std::vector; vecto‸", "vector"},
		{"thrust::device_v‸", "device_vector"},
		{"namespace cg = cooperative_groups; void f() { auto b = cg::this_thread_block(); b.thread_r‸", "thread_rank"},
		{"__alloc‸", ""},
		{"__rememb‸", ""},
		{"__curand‸", ""},

		// The program's own, where they are in scope.
		{"#define MY_N 4\n#define MY_SQUARE(x) x * x\nint a[MY_‸", "MY_N MY_SQUARE"},
		{"#define MY_N 4\n#define TWICE (2 * MY_‸)", "MY_N"},
		{"void k(const float *__restrict__ myIn, int myN) { int myI = 0, myJ; my‸ }", "myI myIn myJ myN"},
		{"void myF(int myA) { int myB; }\nvoid g() { my‸ }", "myF"},
		{"void f() { { int myA; } my‸; int myB; }", ""},
		{"void f() { for (int myI = 0; myI < 4; myI++) { my‸ } }", "myI"},
		{"void f() { for (int myI = 0; my‸", "myI"},
		{"void f() { for (int myI = 0; myI < 4; myI++) g(); my‸ }", ""},
		{"void f() { if (a) { g(); } else { int myA; my‸ } }", "myA"},
		{"void f() { __shared__ float myTile[16][16]; dim3 myGrid(2, 2); my‸ }", "myGrid myTile"},
		{"template <typename MyT, int MyN> __global__ void k(MyT *a) { My‸ }", "MyN MyT"},
		{"enum Colour { myRed, myBlue = 2 }; int c = my‸", "myBlue myRed"},
		{"enum class Colour { red }; auto c = Colour::‸", "red"},
		{"void f() { auto g = [=] __device__ (int myI) { return my‸; }; }", "myI"},
		{"void f(int myA, int b) { if (myA && myTypo) { my‸ } }", "myA"},
		{"float myTotal‸", ""},
		{"int é; int myA; /* é */ my‸", "myA"},

		// Members.
		{body + "void f(Body b) { b.‸ }", "mass moons position"},
		{body + "void f(Body *b) { b[g(1)].position.‸ }", "x y z"},
		{body + "void f(struct Body *b) { b->ma‸ }", "mass"},
		{body + "void f(Body *b) { (*b).ma‸ }", "mass"},
		{body + "Body make(); void f() { make().ma‸ }", "mass"},
		{body + "void f() { std::vector<Body> all; all[0].ma‸ }", "mass"},
		{body + "void f() { std::vector<Body> all; all.push_‸ }", "push_back"},
		{body + "void f(std::vector<Body> &all) { for (auto &b : all) b.ma‸ }", "mass"},
		{body + "struct Star : public Body { int magnitude; }; Star s; s.ma‸", "magnitude mass"},
		{body + "#define HD __host__ __device__\nHD Body make(int myA) { make(1).ma‸ }", "mass"},
		{"typedef struct { int width; } Matrix; void f(Matrix m) { m.‸ }", "width"},
		{"struct V { V() : myA{0}, myB{1} {} int f() { return my‸; } int myA, myB; };", "myA myB"},
		{"struct V { int size; void f(); }; void V::f() { this->s‸ }", "size"},
		{"void f() { unknown.‸ }", ""},
		{"typedef A B; typedef B A; auto a = a; A b; b.‸", ""},

		// Half-typed code.
		{"void f() {\n  int myA = threadIdx.\n  float myB = (1 +\n  my‸", "myA myB"},
		{"void f() {\n  cudaMalloc(&d,\n  float *myB;\n  my‸\n  g(1);\n}", "myB"},
		{"void f(int myA) {\n  if (myA) {\n}\nvoid g(int myB) {\n  my‸\n}", "myB"},
		{body + "void f(Body b) {\n  b.ma‸\n  int later;\n}", "mass"},
		{"} ) int myA; my‸ /* never closed", "myA"},

		// Not code.
		{"// thread‸", ""},
		{"/* thread‸", ""},
		{`printf("thread‸`, ""},
		{"float x = 1.‸", ""},
		{"#include <cuda‸", ""},
	} {
		if got := strings.Join(complete(c.source), " "); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

func TestInspection(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"cudaMal‸loc", "no value.\n\ntemplate <class T> cudaError_t cudaMalloc(T **pointer, size_t bytes)"},
		{"cudaMemcpy(a, b, sizeof(int) * (n + ‸", "cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes,"},
		{"atomicAdd‸", "\nint atomicAdd(int *address, int value)\n"},
		{"atomicAdd‸", " other forms"},
		{"threadIdx‸.x", "const uint3 threadIdx"},
		{"blockDim.y‸", "How many threads a block has along y"},
		{"__shared__‸ int a;", "each block one copy"},
		{"EXIT_FAILURE‸", "#define EXIT_FAILURE 1"},
		{"#define SQUARE(x) ((x) * (x))\nSQUARE(‸", "#define SQUARE(x) ((x) * (x))"},
		{"const int n = 1 << 20; n‸", "const int n = 1 << 20"},
		{"float *a, *b; b‸", "float *b"},
		{"__global__ void k(int *a,\n int n) {}\nint main() { k<<<1, 32>>>(‸", "__global__ void k(int *a, int n)"},
		{"__global__ void k() {}\nint main() { k<<<1, ‸", "__global__ void k()"},
		{body + "Body b; b.moons‸", "float *moons"},
	} {
		testenv.Says(t, inspect(c.source), c.want)
	}
	if got := inspect("void f(int warpSize) { warpSize‸ }"); got != "int warpSize" {
		t.Errorf("a parameter that hides the library's name is %q", got)
	}
	if got := inspect("f(); unknown‸"); got != "" {
		t.Errorf("an unknown name is %q", got)
	}
}

// This finds the calls among the headers' tokens, and not through the reader, so it also shows that none is overlooked.
func TestEveryRuntimeCallIsOfferedAndDescribed(t *testing.T) {
	tokens := library.Whole()
	calls := map[string]bool{}
	for i, name := range tokens[:len(tokens)-2] {
		isCall := tokens[i+1].Text == "(" && tokens[i+2].Text != "*"
		if name.Kind == token.Name && strings.HasPrefix(name.Text, "cuda") && isCall {
			calls[name.Text] = true
		}
	}
	if len(calls) < 100 {
		t.Errorf("found only %d calls", len(calls))
	}
	offered := complete("cuda‸")
	for name := range calls {
		if descriptions()[name] == "" {
			t.Errorf("%s has no line in descriptions.txt", name)
		}
		if !slices.Contains(offered, name) {
			t.Errorf("%s is not offered", name)
		}
		testenv.Says(t, inspect(name+cursor), name+"(")
	}
}

func TestEveryDescriptionIsOfARealName(t *testing.T) {
	for name, text := range descriptions() {
		if !strings.HasPrefix(inspect(name+cursor), text) {
			t.Errorf("%s is described, but not declared", name)
		}
	}
}

// samplePrograms returns some of the programs that the compiler is tested on.
func samplePrograms(t testing.TB) (sources []string) {
	paths, _ := filepath.Glob("../../testdata/*/*.cu") // the pattern is well formed
	if len(paths) == 0 {
		t.Fatal("there are no programs")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(text))
	}
	return sources
}

// A variable that is declared at the end of a program is found only if the reader has kept its place through it all.
func TestTheReaderKeepsItsPlaceInRealPrograms(t *testing.T) {
	for _, source := range samplePrograms(t) {
		p := readProgram(source + "\n; int atTheEnd;")
		if p.global.entries["atTheEnd"] == nil {
			t.Errorf("it is lost in:\n%.300s", source)
		}
	}
}

// A panic here would end a notebook's kernel, so the reader is tried on much that no one would type.
func TestJumbledWordsGetAnAnswer(t *testing.T) {
	words := strings.Fields(`a b A std vector dim3 int auto const struct class enum typedef template typename using
		namespace inline extern "C" operator this for if else public decltype alignas __global__ define include 1
		# ( ) ( ) [ ] { } { } < > <<< ; ; , . -> :: : = * & ~ ...`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var source strings.Builder
		for range random.IntN(20) {
			source.WriteString(words[random.IntN(len(words))])
			source.WriteByte("   \n"[random.IntN(4)])
		}
		requireSoundAnswers(t, source.String()+"a.b", uint(random.IntN(source.Len()+4)))
	}
}

func requireSoundAnswers(t *testing.T, source string, at uint) {
	defer func() {
		if reason := recover(); reason != nil {
			t.Fatalf("at %d in %q: %v", at, source, reason)
		}
	}()
	offset := int(at % uint(len(source)+1))
	Editor{}.Inspect(source, offset)
	matches, start := Editor{}.Complete(source, offset)
	for _, match := range matches {
		if !strings.HasPrefix(match.Text, source[start:offset]) {
			t.Errorf("%q is offered for %q", match.Text, source[start:offset])
		}
	}
}

func FuzzAnyTextGetsAnAnswer(f *testing.F) {
	for _, source := range samplePrograms(f) {
		f.Add(source[:len(source)/2], uint(len(source)/3))
	}
	for _, opener := range []string{"{", "(", "[](){", "struct A {", "a.", "f(struct {", "template <"} {
		f.Add(strings.Repeat(opener, 1000), uint(len(opener)*1000))
	}
	f.Fuzz(requireSoundAnswers)
}
