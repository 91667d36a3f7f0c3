package cuda_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Host code runs one thread at a time, and device code a warp at a time, with masks for the lanes that part. The test
// here gives both the same random function, and wants the same results.

// bothSides runs f on a warp and a part of another, and then checks each thread's result on the host.
const bothSides = `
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
}`

func TestAWarpComputesWhatItsThreadsWouldAlone(t *testing.T) {
	for seed := range uint64(100) {
		g := &codeGenerator{Rand: rand.New(rand.NewPCG(seed, 1))}
		source := strings.Replace(bothSides, "BODY", g.statements(3, false), 1)
		if result := run(t, source); !result.OK() {
			t.Fatalf("%v\n%s", result, source)
		}
	}
}

// codeGenerator writes random code for the body of f, whose lanes part in every way that C allows.
type codeGenerator struct {
	*rand.Rand
	count int // of the statements so far, which makes labels unique
}

func (g *codeGenerator) pick(options ...string) string { return options[g.IntN(len(options))] }

// value returns an unsigned expression that is nested at most depth deep.
func (g *codeGenerator) value(depth int) string {
	if depth == 0 {
		return g.pick("a", "b", "c", "t", "same", "v[t % 4]", "v[1]", "3u", "7u")
	}
	x := g.value(depth - 1)
	y := g.value(g.IntN(depth))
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

// statements returns one to three statements that are nested at most depth deep.
func (g *codeGenerator) statements(depth int, inLoop bool) string {
	var code strings.Builder
	for range 1 + g.IntN(3) {
		code.WriteString(g.statement(depth, inLoop) + "\n")
	}
	return code.String()
}

func (g *codeGenerator) statement(depth int, inLoop bool) string {
	const simpleKinds, allKinds = 4, 9
	kinds := allKinds
	if depth == 0 {
		kinds = simpleKinds
	}
	test := g.value(1) + " % 3" // which is 0, 1 or 2, and often differs between lanes
	inner := func() string { return g.statements(depth-1, inLoop) }
	loopBody := func() string { return g.statements(depth-1, true) }
	g.count++
	switch g.IntN(kinds) {
	case 0, 1, 2:
		return fmt.Sprintf("%s %s %s;", g.pick("a", "b", "c", "v[t % 4]"), g.pick("=", "+=", "^="), g.value(2))
	case 3:
		jumps := []string{"return a", "goto out", "c++"}
		if inLoop {
			jumps = append(jumps, "break", "continue", "break", "continue")
		}
		return fmt.Sprintf("if (%s == 1) %s;", test, g.pick(jumps...))
	case 4:
		return fmt.Sprintf("if (%s) { unsigned b = c + 1; %s a += b; } else { %s }", test, inner(), inner())
	case 5:
		return fmt.Sprintf("for (unsigned i = 0, end = %s; i <= end; i++) { a += i; %s }", test, loopBody())
	case 6:
		return fmt.Sprintf("{ int i = %s; do { %s } while (i-- > 0); b += i; }", test, loopBody())
	case 7:
		return fmt.Sprintf("switch (%s) { case 0: %s default: a++; break; case 2: %s }", test, inner(), inner())
	}
	label := fmt.Sprint("again", g.count)
	return fmt.Sprintf("{ int i = %s; %s: %s if (i-- > 0) goto %s; }", test, label, inner(), label)
}
