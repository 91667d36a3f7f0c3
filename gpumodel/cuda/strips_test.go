package cuda_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// These tests are of the fast path for host loops.

// loopFrame has arrays and variables for the statements that take the place of BODY. Afterwards it prints all of them,
// and the clock, which counts steps.
const loopFrame = `
#include <vector>
#define N 2000
struct Point { float x; int id; };
int counter;
double total;
int twice(int x) { return 2 * x; }
int clamp(int x, int most) {
  if (x > most) return most;
  int least = -most;
  return x < least ? least : x;
}
int firstOver(const int *p, int least) {
  for (int i = 0; i < 3; i++) if (p[i] > least) return i;
  return -1;
}
void bump(int *p) { *p += 3; }
template <class T> void show(const T *p) {
  double sum = 0;
  for (int i = 0; i < N; i++) sum += p[i] == p[i] ? fmin(fmax(p[i], -1e30), 1e30) * (i % 31 + 1) : 7;
  printf("%.17g ", sum);
}
int main() {
  int n = N, k = 3, t = 1, blank;
  unsigned u = 4294967000u;
  long wide = -5;
  unsigned char byte = 250;
  float f = 0.5f;
  double d = 0;
  int *a = new int[N], *b = new int[N], *fresh = new int[N], *p = a;
  float *x = new float[N], *y = new float[N];
  short small[N];
  Point points[N];
  std::vector<double> v(N);
  for (int i = 0; i < N; i++) {
    a[i] = i * 7919 % 1009;
    b[i] = i / 90 - 3;
    x[i] = (i * 31 % 199) / 7.0f - 9;
    y[i] = small[i] = i;
    points[i].x = points[i].id = -i;
    if (i < 700) fresh[i] = i;
  }
  BODY
  printf("%d %d %u %ld %d %d %ld %ld\n", k, t, u, wide, byte, counter, p - a, (long)clock());
  printf("%.9g %.17g %.17g %d\n", f == f ? f : 7, d == d ? d : 7, total == total ? total : 7, rand());
  show(a), show(b), show(x), show(y), show(small), show(v.data()), show((int *)points), show(fresh);
  return blank == 1;
}`

func inLoopFrame(body string) string { return strings.Replace(loopFrame, "BODY", body, 1) }

// everydayLoops are of the kinds that programs spend their time in. Each has 2,000 turns.
var everydayLoops = map[string]string{
	"a fill from rand":     `for (int i = 0; i < n; i++) x[i] = rand() / (float)RAND_MAX, a[i] = rand() % 10;`,
	"a first fill":         `for (size_t i = 0; i != n; ++i) fresh[i] = i * i;`,
	"an update in place":   `for (int i = 0; i < n; i++) y[i] = f * x[i] + y[i];`,
	"a dot product":        `for (int i = 0; i < n; i++) f += x[i] * y[n - 1 - i];`,
	"a sum in memory":      `for (int i = 0; i < n; i++) a[k] += b[i] * 2;`,
	"a sum in a global":    `for (int i = n - 1; i >= 0; i--) total = total + x[i];`,
	"a narrower sum":       `for (unsigned i = 0; i < n; i++) f += 0.1 * x[i];`,
	"a check":              `for (int i = 0; i < n; i++) if (fabs(y[i] - i) > 1e-5) { printf("%d", i); break; }`,
	"the largest error":    `for (int i = 0; i < n; i++) f = fmax(f, fabs(x[i]));`,
	"a choice":             `for (int i = 0; i < n; i++) y[i] = x[i] > 0 && a[i] < 900 ? x[i] : 0;`,
	"a vector":             `for (size_t i = 0; i < v.size(); i++) v[i] = sqrt(i);`,
	"a range":              `for (double &each : v) each += k++;`,
	"a moving pointer":     `while (p < a + n) *p++ = 1;`,
	"members":              `for (int i = 0; i < n; i++) points[i].x = points[i].id + 1;`,
	"calls":                `for (int i = 0; i < n; i++) b[i] = clamp(twice(a[i]), 5000);`,
	"a table":              `for (int i = 0; i < n; i++) y[i] = x[a[i]];`,
	"a histogram undone":   `for (int i = 0; i < n; i++) b[a[i] % 64] -= i;`,
	"a histogram":          `for (int i = 0; i < n; i++) b[a[i] % 64]++;`,
	"a permutation":        `for (int i = 0; i < n; i++) fresh[a[i]] = i;`,
	"a variable with none": `for (int i = 0; i < n; i++) { int z; z = a[i]; blank = z + 1; }`,
	"a short loop within":  `for (int i = 0; i < n; i++) for (int j = 0; j < 3; j++) y[i] += x[j];`,
	"a long loop within": `
		for (int i = 0; i < n; i++) { f = 0; for (int j = 0; j < 150; j++) f += x[j] * b[i]; y[i] = f; }`,
	"a loop that tests last": `k = 0; do a[k] = k; while (++k < n);`,
}

func TestEverydayLoopsTakeTheFastPath(t *testing.T) {
	// The body is repeated, so that the turns of the frame's own loops hardly count.
	const repeats, turns = 40, 2000
	for name, loop := range everydayLoops {
		t.Run(name, func(t *testing.T) {
			body := fmt.Sprintf("for (int again = 0; again < %d; again++) { p = a; k = 3; %s }", repeats, loop)
			frameAlone := runBothWays(t, inLoopFrame(""), 0).Turns
			if fast := runBothWays(t, inLoopFrame(body), 0).Turns - frameAlone; fast < repeats*turns*9/10 {
				t.Errorf("only %d of %d turns did", fast, repeats*turns)
			}
		})
	}
}

// hostLoops gives statements for loopFrame. Many depend on other turns, leave an array or use an unset value.
var hostLoops = grammar{
	"loops": {"@loop@\n@loop@\n@loop@\n@loop@\n@loop@\n@loop@"},
	"loop": {
		"for (int i = 0; i < n; i++) { @body@ }",
		"for (int i = 2; i < 900; i += 1) { @body@ }",
		"for (int i = n - 3; i > 1; i--) { @body@ }",
		"for (size_t i = 1; i <= 650; i += 3) { @body@ }",
		"for (unsigned i = 600; i < 601; --i) { @body@ }",
		"for (short i = 0; i != 1800; i += 2) { @body@ }",
		"{ int i = 0; do { @body@ } while (++i < 700); }",
		"for (int j = 0; j < 9; j++) for (long i = j; i < 100 + j; i++) { @body@ }",
	},
	"body": {"@statement@", "@statement@", "@statement@ @statement@", "@statement@ @statement@ @statement@"},
	"statement": {
		"@element@ = @number@;",
		"@element@ @update@ @number@;",
		"@variable@ = @number@;",
		"@variable@ @update@ @number@;",
		"@integer variable@ @bitwise@= @integer@;",
		"@integer variable@++;",
		"if (@test@) @statement@",
		"if (@test@) { @statement@ } else { @statement@ }",
		"if (@test@) continue;",
		"if (i == 555) break;",
		"if (i % 300 == 0) printf(\"%d \", (int)(@integer@));",
		"{ int z; if (@test@) z = @integer@; else z = 1; t = z; }",
		"for (int w = 0; w < 3; w++) { b[i] += w; @statement@ }",
		"for (int w = 0; w < 140; w++) @variable@ += @inner element@ * @inner element@;",
		"{ for (int w = 0; w < 20; w++) { t = k; k = @inner element@; } @element@ = t; }",
		"bump(&a[@index@]);",
		"if (p < a + n) *p++ = @integer@;",
		"blank = @integer@;",
		"@integer variable@ /= @integer@ | 1;",
		"{ int z; if (i < 0) z = 1; }",
		"t += firstOver(a, @integer@);",
	},
	"update":           {"+=", "-=", "+=", "*="},
	"bitwise":          {"^", "|", "&", "+"},
	"integer variable": {"k", "t", "u", "wide", "byte", "counter"},
	"variable":         {"@integer variable@", "f", "d", "total"},
	"index": {
		"i", "i", "i + 1", "5", "i", "i - 1", "n - 1 - i", "2 * i", "2 * i + 1", "i / 2", "a[i] & 511",
	},
	"integer element": {
		"a[@index@]", "b[@index@]", "small[@index@]", "points[@index@].id", "fresh[@index@]",
		"((char *)a)[@index@]", "((unsigned short *)b)[@index@]", "((unsigned char *)b)[@index@]",
		"((volatile int *)a)[@index@]", "((unsigned *)b)[@index@]", "*(int *)((char *)a + @index@)",
	},
	"inner element": {"a[w]", "x[i + w]", "b[i + w]", "y[i]", "a[i / 2 + w]", "v[w + 1]", "small[2 * i + w]"},
	"element": {
		"@integer element@", "x[@index@]", "y[@index@]", "v[@index@]", "points[@index@].x", "@integer element@",
	},
	"integer": {
		"i", "@integer variable@", "@integer element@", "3",
		"(@integer@ + @integer@)", "(@integer@ - @integer@)", "(@integer@ * @integer@)", "(i * 16777259)",
		"(@integer@ @bitwise@ @integer@)", "(@integer@ % 7)", "(@integer@ / (@integer@ | 1))", "(@integer@ << 21)",
		"(@integer@ >> 2)", "(- @integer@)", "(short)@integer@", "(unsigned)@integer@", "(long)@integer@", "rand()",
		"twice(@integer@)", "clamp(@integer@, 800)", "(@test@)", "(@test@ ? @integer@ : @integer@)", "k++",
		"min((int)@integer@, 40)", "(int)x[@index@]",
	},
	"number": {
		"@integer@", "@element@", "@variable@", "0.3f",
		"(@number@ + @number@)", "(@number@ * @number@)", "(@number@ - 0.1)", "(@number@ / 3.0f)",
		"fabsf(@number@)", "fmax((double)@number@, 2.0)", "(@test@ ? @number@ : @number@)",
	},
	"test": {
		"i < 400", "i != 77", "@integer@ > @integer@", "@number@ < @number@",
		"(@test@ && @test@)", "(@test@ || @test@)", "@integer@ == @integer@", "i - 300 >= 5u", "i * 3 <= 900 - i",
	},
}

func TestFastPathsChangeNoRandomLoop(t *testing.T) {
	var turns int64
	for seed := range *randomPrograms {
		random := rand.New(rand.NewPCG(seed, 0))
		turns += runBothWays(t, inLoopFrame(hostLoops.expand(random, "loops", 6)), 0).Turns
	}
	turns -= int64(*randomPrograms) * runBothWays(t, inLoopFrame(""), 0).Turns
	if perProgram := turns / int64(*randomPrograms); perProgram < 500 {
		t.Errorf("only %d turns a program took the fast path, so it was hardly tried", perProgram)
	}
}

// faultyLoops go wrong long after their strips have begun.
var faultyLoops = map[string]string{
	"past the end":             `for (int i = 0; i <= n; i++) a[i] = i;`,
	"before the start":         `for (int i = n - 1; i >= 0; i--) t += a[i - 1];`,
	"unset memory":             `for (int i = 0; i < n; i++) b[i] = fresh[i] + 1;`,
	"an unset sum":             `for (int i = 0; i < n; i++) if (i > 900) blank += a[i]; printf("%d", blank);`,
	"a division by zero":       `for (int i = 0; i < n; i++) a[i] = 5 % (i - 1234);`,
	"a bad index":              `for (int i = 0; i < n; i++) y[i] = x[i * i / 999];`,
	"the end of a loop within": `for (int i = 0; i < n; i++) for (int j = 0; j < 200; j++) y[i] += x[i + j];`,
	"a bad bin":                `for (int i = 0; i < n; i++) b[i * i / 999]++;`,
	"an unset bin":             `for (int i = 0; i < n; i++) fresh[i * i / 2999] += 2; printf("%d", fresh[701]);`,
	"freed memory":             `for (int i = 0; i < n; i++) { t += a[i]; if (i == 1500) delete[] a; }`,
}

func TestAFaultInALongLoopIsFound(t *testing.T) {
	for name, loop := range faultyLoops {
		t.Run(name, func(t *testing.T) {
			source := inLoopFrame(loop)
			runBothWays(t, source, 0)
			findings := run(t, source).Findings
			if len(findings) == 0 || !strings.Contains(findings[0].String(), loop[:20]) {
				t.Errorf("the first finding is not on the loop's line: %v", findings)
			}
		})
	}
}

func TestTheFastPathMeetsTheStepLimitInTheSameTurn(t *testing.T) {
	const endless = `for (long i = 0;; i++) { a[0] += clamp(i, 9); if (i % 5000 == 0) printf("%ld ", i); }`
	if turns := runBothWays(t, inLoopFrame(endless), 1_000_000).Turns; turns < 400_000 {
		t.Errorf("only %d turns took the fast path", turns)
	}
}
