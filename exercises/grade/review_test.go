package grade_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// An edit of the doubling lab, and what release must then say.
type labEdit struct {
	changes files
	want    []string
}

func labWith(oldAndNew ...string) files {
	return files{"lab.toml": strings.NewReplacer(oldAndNew...).Replace(doublingLab)}
}

func labPlus(lines string) files { return files{"lab.toml": doublingLab + lines} }

func harnessWith(old, replacement string) files {
	return files{"main.cu": strings.Replace(doublingHarness, old, replacement, 1)}
}

func TestAProgramExerciseThatCannotWorkIsRefused(t *testing.T) {
	const criterion = "[[exercise.criterion]]\nmetric = %q\nat_most = %v\npoints = %v\n"
	edits := map[string]labEdit{
		"a finding": {
			files{"solution.cu": doubling("i < n", "i <= n")},
			[]string{"line 9: the solution fails on case 1 (out-of-bounds)", "line 3 of solution.cu"},
		},
		"a mistake": {
			files{"solution.cu": doubling("*= 2;", "*= 2")},
			[]string{"line 6: the solution does not compile"},
		},
		"a status": {
			harnessWith("for (int x : v) report(x);", "return 3;"),
			[]string{"ends with status 3 on case 1"},
		},
		"no output": {
			harnessWith("report(x);", ";"),
			[]string{"prints nothing on case 1"},
		},
		"no file": {
			labWith("main.cu", "mian.cu"),
			[]string{"line 7: ", "mian.cu"},
		},
		"no folder": {
			labWith(`["data"]`, `["date"]`),
			[]string{"line 8: cannot read date"},
		},
		"outside": {
			labWith(`["data"]`, `["../data"]`),
			[]string{"line 8: ../data is not in the assignment's folder"},
		},
		"everything": {
			labWith(`["data"]`, `["."]`),
			[]string{"line 8: this takes in lab.toml"},
		},
		"a copy": {
			files{"data/old.cu": "// mine\n" + doubling()},
			[]string{"data/old.cu is the solution of double"},
		},
		"the starter": {
			labPlus(`starter = "solution.cu"`),
			[]string{"line 10: the starter is the same as the solution"},
		},
		"seeded by the clock": {
			harnessWith("v.push_back(x);", "v.push_back(x + clock());"),
			[]string{"line 9: on case 1, the kernels' data depends on the clock"},
		},
		"its own name": {
			files{"solution.cu": doubling("AFTER", "puts(__FILE__);")},
			[]string{"line 9: on case 1, the solution's words depend on"},
		},
		"a later case": {
			labWith(`{ argv = ["data/secret.txt"] }`, "\n\n{ argv = [\"none.txt\"] }"),
			[]string{"line 11: the solution fails on case 2"},
		},
		"a metric": {
			labPlus(fmt.Sprintf(criterion, "sectors", 1, 1)),
			[]string{"line 11: the metric is global_sectors,"},
		},
		"no target": {
			labPlus(fmt.Sprintf(criterion, "launches", 0, 1)),
			[]string{"line 12: at_most is how many times"},
		},
		"too many points": {
			labPlus(fmt.Sprintf(criterion, "launches", 1, 1) + fmt.Sprintf(criterion, "estimate", 1, 1.5)),
			[]string{"line 17: the criteria take more than the exercise's 2 points"},
		},
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			_, err := grader.Release(t.Context(), writeDoublingLab(t, edit.changes), t.TempDir())
			testenv.Says(t, fmt.Sprint(err), edit.want...)
		})
	}
}

func TestAProgramExerciseThatIsDoubtfulIsWarnedOf(t *testing.T) {
	withStarter := func(starter string) files {
		return files{"lab.toml": doublingLab + `starter = "starter.cu"`, "starter.cu": starter}
	}
	edits := map[string]labEdit{
		"one output": {
			harnessWith("for (int x : v) report(x);", `puts(v[1] - v[0] == 2 ? "ok" : "no");`),
			[]string{"line 9: every case has the same output"},
		},
		"a failure": {
			harnessWith("report(x);", `report(x); puts("Test FAILED");`),
			[]string{`prints "FAILED" on case 1`},
		},
		"fractions": {
			harnessWith(`"%d ", x`, `"%f ", x / 7.0`),
			[]string{"there is no tolerance"},
		},
		"idle kernels": {
			harnessWith("report(x);", "report(v.size());"),
			[]string{"line 6: the solution prints the same"},
		},
		"none visible": {
			labWith(", visible = true", ""),
			[]string{"no case has visible = true"},
		},
		"none hidden": {
			labWith(`secret.txt"]`, `secret.txt"], visible = true`),
			[]string{"every case is visible"},
		},
		"unused data": {
			files{"data/expected.txt": "2 4"},
			[]string{"line 8: no case uses data/expected.txt"},
		},
		"a kernel apart": {
			files{
				"data/mine.cuh": doublingKernel,
				"solution.cu":   `#include "mine.cuh"` + "\n" + strings.TrimPrefix(doubling(), doublingKernel),
			},
			[]string{"line 8: students get data/mine.cuh, which has a kernel"},
		},
		"a full starter": {
			withStarter(doubling("*= 2", "<<= 1")),
			[]string{"line 10: the starter would pass"},
		},
		"half a starter": {
			withStarter(doubling("(n + 63) / 64", "2")),
			[]string{"the starter would earn 1 of 2 points"},
		},
		"idle settings": {
			labWith("version = 1", "version = 1\npartial_credit = 0.5", "points = 2", "values = 'digits'",
				"visible = true", "visible = true, grid = 2"),
			[]string{
				"line 2: partial_credit has no effect", "line 5: values has no effect on a program",
				"line 10: grid has no effect on a case of a program",
			},
		},
		"too strict": {
			labPlus("[[exercise.criterion]]\nmetric = 'launches'\nat_most = 0.5\npoints = 1"),
			[]string{"line 12: your own solution misses this criterion"},
		},
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			_, warnings := release(t, writeDoublingLab(t, edit.changes))
			testenv.Says(t, warnings, edit.want...)
		})
	}
	if _, warnings := release(t, writeDoublingLab(t, nil)); warnings != "" {
		t.Errorf("the lab itself has warnings:\n%s", warnings)
	}
}

func TestOtherExercisesThatAreDoubtfulAreWarnedOf(t *testing.T) {
	_, warnings := release(t, writeFile(t, "lab.toml", `version = 1
[[exercise]]
id = "index-1d"
hints = ["Think."]
[[exercise]]
id = "fits"
prompt = "Does it fit?"
reference = "func fits(n int) bool { return n < 1024 }"
cases = [{ args = [1] }, { args = [2] }]
tolerance = 0.5
[[exercise]]
id = "clear"
prompt = "Clear it."
reference = "__global__ void clear(int *v) { v[threadIdx.x] = 7; }"
starter = "__global__ void clear(int *v) { v[threadIdx.x] = 3 + 4; }"
cases = [{ grid = 1, block = 2, buffers = [2] }, { grid = 1, block = 3, buffers = [3] }]
[[exercise]]
id = "rough"
prompt = "How many?"
answer = 4
tolerance = 5
`))
	testenv.Says(t, warnings,
		"line 4: hints has no effect on a built-in exercise",
		"line 9: an answer that always gives one value would pass",
		"line 10: tolerance has no effect on a function",
		"line 15: the starter would pass",
		"line 16: an answer that always gives one value would pass",
		"line 21: the tolerance is so wide")
}

func TestAnErrorInAKernelExerciseHasItsOwnLine(t *testing.T) {
	const lab = `version = 1
[[exercise]]
id = "scale"
prompt = "Scale it."
reference = '''
__global__ void scale(unsigned char *v, int n) {
    int i = threadIdx.x;
    if (i < n) v[i] *= 2;
}'''
cases = [
  { grid = 1, block = 4, args = [3], buffers = [3] },
  { grid = 1, block = 8, args = [5], buffers = [5] },
]`
	edits := []struct{ old, replacement, want string }{
		{"threadIdx", "threadidx", "line 7: the reference cannot be used"},
		{"i < n", "i <= n", "line 8: the reference has a fault on case 1"},
		{"unsigned char *v", "short *v", "parameter 1 is `short* v`; each"},
		{"args = [5]", "args = [5, 6]", "line 12: case 2: it has 2 args"},
		{"args = [5]", "args = [5.5]", "line 12: case 2: 5.5 is not a number that n"},
		{"buffers = [3]", "buffers = [[1, 2, 300]]", "line 11: case 1: in v, 300 is not a value"},
		{"buffers = [5]", "buffers = [{ length = 5, rang = [1, 2] }]", "line 12: case 2: in buffer 1, rang cannot"},
		{"buffers = [5]", "buffers = [5000000]", "line 12: case 2: a buffer holds from 1 to 2097152"},
		{"buffers = [5]", "buffers = [5], constants.w = 3", "line 12: case 2: the reference uses no `__constant__`"},
		{"prompt", "declares = 'func scale(n float)'\nprompt", "line 4: a parameter cannot be a float"},
	}
	for _, edit := range edits {
		path := writeFile(t, "lab.toml", strings.Replace(lab, edit.old, edit.replacement, 1))
		_, err := grader.Release(t.Context(), path, t.TempDir())
		testenv.Says(t, fmt.Sprint(err), edit.want)
	}
}
