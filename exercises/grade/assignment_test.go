package grade_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestAMistakeInAnAssignmentHasItsLine(t *testing.T) {
	const own = "version = 1\n[[exercise]]\nid = \"f\"\nprompt = \"?\"\n"
	for text, says := range map[string]string{
		"title = \"x\"":             "line 1: the file must begin with version = 1",
		"\nversion = 2\nnew = 1":    "line 2: this is version 2",
		"version = 1\nsed = 4":      "line 2: there is no setting sed here; did you mean seed",
		"version = 1\ntitle = “x”":  "curled the quotes",
		"version = 1\nseed = \"4\"": "line 2: this value is a TOML string, but it must be a whole number",
		"version = 1":               "there are no exercises",
		"version = 1\ndue = 2027-03-04T17:00:00" + twoExercises:                                      "line 2: this time has no zone",
		"version = 1\n[late]\npercent_per_day = 5" + twoExercises:                                    "line 2: this needs a due date",
		"version = 1" + twoExercises + "points = -1":                                                 "line 7: points must be",
		"version = 1" + twoExercises + "[[exercise]]\nid = \"index1d\"":                              "line 8: there is no exercise \"index1d\"; the nearest are index-1d",
		"version = 1" + twoExercises + "[[exercise]]\nid = \"index-1d\"":                             "line 8: the exercise index-1d is listed twice",
		own + "choices = [\"x\", \"y\"]\nanswer = \"c\"":                                             "line 6: \"c\" is not one of the choices",
		own + "reference = 'func f(s string) int { return 0 }'":                                      "line 5: a parameter cannot be a string",
		own + "reference = 'func f(n int) int { return 1/n }'\ncases = [{args = [1]}, {}]":           "line 6: case 2: it has 0 args",
		own + "reference = 'func f(n int) int { return 1/n }'\ncases = [{args = [1]}, {args = [0]}]": "line 5: the reference fails on case 2",
		own + "reference = 'func f(n int) int { for {} }'\ncases = [{args = [1]}, {args = [0]}]":     "step limit",
	} {
		_, err := grader.Release(t.Context(), file(t, "a.toml", text), t.TempDir())
		testenv.Says(t, fmt.Sprint(err), says)
	}
}

func TestTheStarterReleasesWithoutItsSecrets(t *testing.T) {
	dir := t.TempDir()
	assignment := filepath.Join(dir, "lab1.toml")
	if err := grade.WriteStarter(assignment); err != nil || grade.WriteStarter(assignment) == nil {
		t.Fatalf("the starter gave %v, or was written over", err)
	}
	path, err := grader.Release(t.Context(), assignment, dir)
	if _, again := grader.Release(t.Context(), assignment, dir); err != nil || again != nil {
		t.Fatal(err, again)
	}
	seed := regexp.MustCompile(`seed = (\d+)`).FindStringSubmatch(testenv.Read(t, assignment))[1]
	for _, secret := range []string{seed, "n - 1 -", "66.7", "1024 of", "[35]", "[100]"} {
		if strings.Contains(testenv.Read(t, path), secret) {
			t.Errorf("the notebook gives away %q", secret)
		}
	}
	testenv.Says(t, runNotebook(t, path), "index-1d: not answered yet", "mirror: not answered yet", "exam-sm: not answered yet")

	worked := strings.Replace(testenv.Read(t, path), "return 0", "return 1", 1)
	if err := os.WriteFile(path, []byte(worked), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := grader.Release(t.Context(), assignment, dir); err == nil || testenv.Read(t, path) != worked {
		t.Error("a notebook that was worked in was written over")
	}
}

func runNotebook(t *testing.T, path string) (shown string) {
	n, err := ipynb.ReadFile(path)
	if err == nil {
		err = kernel.Run(t.Context(), n, kernel.RunOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range n.Cells {
		for _, output := range cell.Outputs {
			shown += output.Data.Text("text/plain") + "\n"
		}
	}
	return shown
}

// testdata/v1 holds what users stored with version 1 of each format. Never edit it.
func TestVersion1FilesStillOpen(t *testing.T) {
	testenv.Says(t, runNotebook(t, "testdata/v1/class/ada.ipynb"), "✓ index-1d", "✓ mirror", "✓ double", "exam-sm: answered", "pick: answered")
	job := grade.Job{Submissions: "testdata/v1/class", Assignment: "testdata/v1/lab1.toml", Out: folder(t, files{"overrides.toml": testenv.Read(t, "testdata/v1/overrides.toml")})}
	for range 2 {
		requireGrades(t, job, map[string]string{"ada": "graded 10", "bo": "graded 2.7", "cy": "graded 7"})
	}
	if testenv.Read(t, filepath.Join(job.Out, "overrides.toml")) != testenv.Read(t, "testdata/v1/overrides.toml") {
		t.Error("grading changed the overrides")
	}
	requireSameResults(t, "testdata/v1/results", job.Out)
	tab := browsertest.New(t)
	for page, says := range map[string]string{"feedback/bo.html": "Your instructor writes: See <me>.", "report.html": "3 graded"} {
		tab.OpenPage([]byte(testenv.Read(t, filepath.Join(job.Out, page))))
		testenv.Says(t, browsertest.Eval[string](tab, "document.body.innerText"), says)
		if !browsertest.Eval[bool](tab, "document.images.length > 0 && [...document.images].every(i => i.naturalWidth > 0)") {
			t.Errorf("%s lacks its pictures", page)
		}
		tab.RequireSelfContained()
	}
}

// requireSameResults compares what does not depend on the machine or on wording.
func requireSameResults(t *testing.T, stored, fresh string) {
	read := func(dir string) (results grade.Results, header string) {
		if err := json.Unmarshal([]byte(testenv.Read(t, filepath.Join(dir, "results.json"))), &results); err != nil {
			t.Fatal(err)
		}
		results.Warnings, results.Protections = nil, nil
		for i := range results.Students {
			results.Students[i].Notes = nil
		}
		header, _, _ = strings.Cut(testenv.Read(t, filepath.Join(dir, "grades.csv")), "\r")
		return results, header
	}
	want, wantHeader := read(stored)
	if got, header := read(fresh); !reflect.DeepEqual(got, want) || !strings.HasPrefix(header, wantHeader) {
		t.Errorf("got  %+v under %s\nwant %+v under %s", got.Students, header, want.Students, wantHeader)
	}
}
