package cuda_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLanguageCorners(t *testing.T) {
	for source, want := range map[string]string{
		`int main() { int n = 3, m = 4; float a[n][m]; a[1][2] = 3; printf("%g %zu %zu", ((float *)a)[6], sizeof a, sizeof a[0]); }`: "3 48 16",
		`struct P { int x, y, z; }; main() { P p = {.x = 1, .z = 2}; printf("%d%d%d", p.x, p.y, p.z); }`:                             "102",
		`namespace a::b { const int n = pow(2, 3); } int v[a::b::n]; int main() { printf("%zu", sizeof v); }`:                        "32",
		`template <class T> int f() { return std::is_same_v<T, int>; } template <> int f<char>() { return 7; }
		 int main() { printf("%d%d%d", f<int>(), f<long>(), f<char>()); }`: "107",
		`__global__ void k() { int *p = new int[2]; p[1] = threadIdx.x; printf("%d", p[1]); delete[] p; }
		 int main() { k<<<1, 3>>>(); cudaDeviceSynchronize(); }`: "012",
		`template <class F> __global__ void each(F f) { f(threadIdx.x); }
		 int main() { int *d, z = 7; cudaMallocManaged(&d, 16); each<<<1, 4>>>([=] __device__(int i) { d[i] = i * z; }); cudaDeviceSynchronize(); printf("%d", d[3]); }`: "21",
		`int main() { for (int x : {INT_MAX, INT_MIN, -8, 13, 14}) printf("%d,%d ", x % 7, x % INT_MAX); }`: "1,0 -2,-1 -1,-8 6,13 0,14 ",
		`int main() { double x = 1, *p = &x; *p += 1; x *= 3; printf("%g %g", x, *p); }`:                    "6 6",
	} {
		if result := run(t, source); result.Output != want || !result.OK() {
			t.Errorf("%s\ngot %v, want %q", source, result, want)
		}
	}
}

// tangle writes random code whose lanes part in every way that C allows.
type tangle struct {
	*rand.Rand
	names int
}

func (g *tangle) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *tangle) value(depth int) string {
	if depth == 0 {
		return g.pick("a", "b", "c", "t", "same", "v[t % 4]", "v[1]", "3u", "7u")
	}
	x, y := g.value(depth-1), g.value(g.IntN(depth))
	switch g.IntN(8) {
	case 0:
		return fmt.Sprintf("(%s %% 3 ? %s : %s)", x, y, g.value(0))
	case 1:
		return fmt.Sprintf("(unsigned)(%s)%s", g.pick("short", "signed char", "long", "bool"), x)
	case 2:
		return fmt.Sprintf("(unsigned)((int)%s %s (int)%s)", x, g.pick("<", ">=", "!=", "&&", "||"), y)
	case 3:
		return fmt.Sprintf("halve(%s %% 50)", x)
	}
	return fmt.Sprintf("(%s %s %s)", x, g.pick("+", "-", "*", "^", "&"), y)
}

func (g *tangle) statements(depth int, inLoop bool) (code string) {
	for range 1 + g.IntN(3) {
		test, kind := g.value(1)+" % 3", g.IntN(4+5*min(depth, 1))
		g.names++
		switch n := g.names; kind {
		case 0, 1, 2:
			code += fmt.Sprintf("%s %s %s;\n", g.pick("a", "b", "c", "v[t % 4]"), g.pick("=", "+=", "^="), g.value(2))
		case 3:
			jumps := []string{"return a", "goto out", "c++"}
			if inLoop {
				jumps = append(jumps, "break", "continue", "break", "continue")
			}
			code += fmt.Sprintf("if (%s == 1) %s;\n", test, g.pick(jumps...))
		case 4:
			code += fmt.Sprintf("if (%s) { unsigned b = c + 1; %s a += b; } else { %s }\n", test, g.statements(depth-1, inLoop), g.statements(depth-1, inLoop))
		case 5:
			code += fmt.Sprintf("for (unsigned i = 0, end = %s; i <= end; i++) { a += i; %s }\n", test, g.statements(depth-1, true))
		case 6:
			code += fmt.Sprintf("{ int i = %s; do { %s } while (i-- > 0); b += i; }\n", test, g.statements(depth-1, true))
		case 7:
			code += fmt.Sprintf("switch (%s) { case 0: %s default: a++; break; case 2: %s }\n", test, g.statements(depth-1, inLoop), g.statements(depth-1, inLoop))
		case 8:
			code += fmt.Sprintf("{ int i = %s; again%d: %s if (i-- > 0) goto again%d; }\n", test, n, g.statements(depth-1, inLoop), n)
		}
	}
	return code
}

func TestAWarpComputesWhatItsThreadsWouldAlone(t *testing.T) {
	for seed := range uint64(100) {
		g := &tangle{Rand: rand.New(rand.NewPCG(seed, 1))}
		source := strings.Replace(`
__host__ __device__ unsigned halve(unsigned n) { return n < 2 ? n : 1 + halve(n / 2); }
__host__ __device__ unsigned f(unsigned t, unsigned same) {
  unsigned a = t * 2654435761u, b = same, c = 1, v[4] = {1, 2, t};
  { BODY }
  a++;
out:
  return a + 3 * b + 5 * c + v[1];
}
__global__ void k(unsigned *out) { out[threadIdx.x] = f(threadIdx.x, 5); }
int main() {
  unsigned *out;
  cudaMallocManaged(&out, 45 * 4);
  k<<<1, 45>>>(out);
  cudaDeviceSynchronize();
  for (int t = 0; t < 45; t++) assert(out[t] == f(t, 5));
}`, "BODY", g.statements(3, false), 1)
		if result := run(t, source); !result.OK() {
			t.Fatalf("%v\n%s", result, source)
		}
	}
}
