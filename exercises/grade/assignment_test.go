package grade_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestAMistakeInAnAssignmentHasItsLine(t *testing.T) {
	const (
		builtIn = "version = 1" + twoExercises                              // six lines
		own     = "version = 1\n[[exercise]]\nid = \"f\"\nprompt = \"?\"\n" // four lines
		divides = "reference = 'func f(n int) int { return 1/n }'\n"
		loops   = "reference = 'func f(n int) int { for {} }'\n"
		oneZero = "cases = [{args = [1]}, {args = [0]}]"
	)
	for _, c := range []struct{ text, says string }{
		{"title = \"x\"", "line 1: the file must begin with version = 1"},
		{"\nversion = 2\nnew = 1", "line 2: this is version 2"},
		{"version = 1\nsed = 4", "line 2: there is no setting sed here; did you mean seed"},
		{"version = 1\ntitle = “x”", "curled the quotes"},
		{"version = 1\nseed = \"4\"", "line 2: this value is a TOML string, but it must be a whole number"},
		{"version = 1", "there are no exercises"},
		{"version = 1\ndue = 2027-03-04T17:00:00" + twoExercises, "line 2: this time has no zone"},
		{"version = 1\n[late]\npercent_per_day = 5" + twoExercises, "line 2: this needs a due date"},
		{builtIn + "points = -1", "line 7: points must be"},
		{builtIn + "[[exercise]]\nid = 'index1d'", `line 8: there is no exercise "index1d"; the nearest are index-1d`},
		{builtIn + "[[exercise]]\nid = 'index-1d'", "line 8: the exercise index-1d is listed twice"},
		{own + "choices = ['x', 'y']\nanswer = 'c'", `line 6: "c" is not one of the choices`},
		{own + "reference = 'func f(s string) int { return 0 }'", "line 5: a parameter cannot be a string"},
		{own + divides + "cases = [{args = [1]}, {}]", "line 6: case 2: it has 0 args"},
		{own + divides + oneZero, "line 5: the reference fails on case 2"},
		{own + loops + oneZero, "step limit"},
	} {
		_, err := grader.Release(t.Context(), writeFile(t, "a.toml", c.text), t.TempDir())
		testenv.Says(t, fmt.Sprint(err), c.says)
	}
}

func TestTheStarterReleasesWithoutItsSecrets(t *testing.T) {
	dir := t.TempDir()
	assignment := filepath.Join(dir, "lab1.toml")
	if err := grade.WriteStarter(assignment); err != nil {
		t.Fatal(err)
	}
	if err := grade.WriteStarter(assignment); err == nil {
		t.Fatal("the starter was written over")
	}
	path, err := grader.Release(t.Context(), assignment, dir)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := grader.Release(t.Context(), assignment, dir); err != nil {
		t.Fatal("an untouched notebook was not released again: ", err)
	}

	released := testenv.Read(t, path)
	seed := regexp.MustCompile(`seed = (\d+)`).FindStringSubmatch(testenv.Read(t, assignment))[1]
	for _, secret := range []string{seed, "n - 1 -", "66.7", "1024 of", "[35]", "[100]"} {
		if strings.Contains(released, secret) {
			t.Errorf("the notebook gives away %q", secret)
		}
	}
	testenv.Says(t, runNotebook(t, path),
		"index-1d: not answered yet", "mirror: not answered yet", "exam-sm: not answered yet")

	worked := strings.Replace(released, "return 0", "return 1", 1)
	if err := os.WriteFile(path, []byte(worked), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := grader.Release(t.Context(), assignment, dir); err == nil || testenv.Read(t, path) != worked {
		t.Error("a notebook that was worked in was written over")
	}
}
