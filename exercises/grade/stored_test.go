package grade_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
)

// testdata/v1 holds what users stored with version 1 of each format. Never edit it.
func TestVersion1FilesStillOpen(t *testing.T) {
	testenv.Says(t, runNotebook(t, "testdata/v1/class/ada.ipynb"),
		"✓ index-1d", "✓ mirror", "✓ double", "exam-sm: answered", "pick: answered")

	overrides := testenv.Read(t, "testdata/v1/overrides.toml")
	job := grade.Job{
		Submissions: "testdata/v1/class",
		Assignment:  "testdata/v1/lab1.toml",
		Out:         writeFolder(t, files{"overrides.toml": overrides}),
	}
	for range 2 {
		requireGrades(t, job, grades{"ada": "graded 10", "bo": "graded 2.7", "cy": "graded 7"})
	}
	if readOutput(t, job, "overrides.toml") != overrides {
		t.Error("grading changed the overrides")
	}
	requireSameResults(t, "testdata/v1/results", job.Out)

	tab := browsertest.New(t)
	requirePageShows(t, tab, readOutput(t, job, "feedback/bo.html"), "Your instructor writes: See <me>.")
	requirePageShows(t, tab, readOutput(t, job, "report.html"), "3 graded")
}

// testdata/handout-v2 holds a handout that a student has worked in, and a marker's sheet. Never edit it.
func TestVersion2ChecksAndTheFirstMarkingSheetStillOpen(t *testing.T) {
	const stored = "testdata/handout-v2/"
	testenv.Says(t, runNotebook(t, stored+"ada/lab.ipynb"), "✓ double", "◐ scale", "Hint 1 of 1: Use by[0].")
	for id, mistake := range map[string]string{"double": "wrong-output", "scale": ""} {
		verdict, err := grader.Check(t.Context(), id, stored+"bo/"+id+".cu")
		if err != nil || verdict.Mistake != mistake {
			t.Errorf("the check of %s gave %v: %v", id, verdict, err)
		}
	}

	class := writeFolder(t, files{"ada.ipynb": testenv.Read(t, stored+"ada/lab.ipynb")})
	job := jobFor(t, stored+"lab/lab.toml", class)
	job.Out = writeFolder(t, files{"marking.csv": testenv.Read(t, stored+"marking.csv")})
	if results := requireGrades(t, job, grades{"ada": "graded 4.5"}); len(results.Warnings) > 0 {
		t.Errorf("the answer is the one that was marked, but got %q", results.Warnings)
	}

	// The record tells the student's work from the files that were left alone.
	worked := readFolder(t, stored+"bo")
	_, err := grader.Release(t.Context(), job.Assignment, writeFolder(t, worked))
	testenv.Says(t, fmt.Sprint(err), "double.cu exists and may hold somebody's work")
	delete(worked, "double.cu")
	delete(worked, "scale.cu")
	renamed := readFolder(t, stored+"lab")
	renamed["lab.toml"] = strings.Replace(renamed["lab.toml"], "Double them.", "Double each.", 1)
	changed := filepath.Join(writeFolder(t, renamed), "lab.toml")
	if _, err := grader.Release(t.Context(), changed, writeFolder(t, worked)); err != nil {
		t.Error(err)
	}
}

func requirePageShows(t *testing.T, tab *browsertest.Tab, page, phrase string) {
	t.Helper()
	const hasPictures = "document.images.length > 0 && [...document.images].every(i => i.naturalWidth > 0)"
	tab.OpenPage([]byte(page))
	testenv.Says(t, browsertest.Eval[string](tab, "document.body.innerText"), phrase)
	if !browsertest.Eval[bool](tab, hasPictures) {
		t.Error("the page lacks its pictures")
	}
	tab.RequireSelfContained()
}

func requireSameResults(t *testing.T, stored, fresh string) {
	t.Helper()
	got, want := lastingResults(t, fresh), lastingResults(t, stored)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got.Students, want.Students)
	}
	// Columns may be added at the end.
	gotHeader, wantHeader := gradesHeader(t, fresh), gradesHeader(t, stored)
	if !strings.HasPrefix(gotHeader, wantHeader) {
		t.Errorf("grades.csv is headed %s, want %s", gotHeader, wantHeader)
	}
}

// lastingResults reads results.json, without what depends on the machine or on wording.
func lastingResults(t *testing.T, dir string) grade.Results {
	t.Helper()
	var results grade.Results
	if err := json.Unmarshal([]byte(testenv.Read(t, filepath.Join(dir, "results.json"))), &results); err != nil {
		t.Fatal(err)
	}
	results.Warnings = nil
	results.Protections = nil
	for i := range results.Students {
		results.Students[i].Notes = nil
	}
	return results
}

func gradesHeader(t *testing.T, dir string) string {
	t.Helper()
	header, _, _ := strings.Cut(testenv.Read(t, filepath.Join(dir, "grades.csv")), "\r")
	return header
}
