package grade_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const writtenLab = `version = 1
title = "Lab 1"
[[exercise]]
id = "why"
title = "Why *tiles*?"
points = 4
manual = true
prompt = "Explain."
rubric = "- **2 points** for reuse."
[[exercise]]
id = "block-count"
`

func (c writtenClass) saveSheet(t *testing.T, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(c.Out, "marking.csv"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// A writtenClass has been graded once. Ada and Bo have the built-in exercise right.
type writtenClass struct {
	grade.Job
	released string
}

func (c writtenClass) handIn(t *testing.T, student, words string) {
	t.Helper()
	work := answered(t, c.released, map[string]string{
		"**Your answer":   words,
		"func blockCount": "return (n+blockSize-1)/blockSize }",
	})
	if err := os.WriteFile(filepath.Join(c.Submissions, student+".ipynb"), []byte(work), 0o600); err != nil {
		t.Fatal(err)
	}
}

func newWrittenClass(t *testing.T) writtenClass {
	t.Helper()
	assignment := writeFile(t, "lab.toml", writtenLab)
	dir, _ := release(t, assignment)
	c := writtenClass{Job: jobFor(t, assignment, t.TempDir()), released: filepath.Join(dir, "lab.ipynb")}
	requireAbsent(t, testenv.Read(t, c.released), "reuse")
	c.Gradebook = writeFile(t, "export.csv", "Student,ID,SIS Login ID,Lab 1 (7710)\nPoints Possible,,,5\n"+
		"\"Quill, Ada\",1,ada,\n\"Reed, Bo\",2,bo,3\n\"Stone, Cy\",3,cy,\n")
	c.handIn(t, "ada", "=Each element is <script>alert(1)</script> read once.")
	c.handIn(t, "bo", "")
	mustGrade(t, c.Job)
	return c
}

func TestWorkThatIsNotMarkedIsPendingAndNotUploaded(t *testing.T) {
	c := newWrittenClass(t)
	testenv.Says(t, readOutput(t, c.Job, "grades.csv"),
		"ada,graded,1,5,pending,1,", "Pending: the score leaves out why.")
	testenv.Says(t, readOutput(t, c.Job, "upload.csv"), ",ada,\n", ",bo,3\n")
	testenv.Says(t, readOutput(t, c.Job, "feedback/ada.html"), "so far, with marks pending", "has not been marked yet")
	requireAbsent(t, readOutput(t, c.Job, "feedback/ada.html"), "reuse")
	testenv.Says(t, readOutput(t, c.Job, "marking.csv"),
		"ada,why,,4,,'=Each element", "bo,why,,4,,(No answer was found.)")

	tab := browsertest.New(t)
	tab.OpenPage([]byte(readOutput(t, c.Job, "marking-why.html")))
	testenv.Says(t, browsertest.Eval[string](tab, "document.body.innerText"),
		"2 of 2 answers pending", "2 points for reuse", "is <script>alert(1)</script> read once", "No answer was found")
	tab.RequireSelfContained()
}

func TestTheMarkingSheetSurvivesRegrading(t *testing.T) {
	c := newWrittenClass(t)
	sheet := strings.Replace(readOutput(t, c.Job, "marking.csv"),
		"ada,why,,4,,", "ada,why,2.5,4,Say how often.,", 1)
	c.saveSheet(t, sheet)
	requireGrades(t, c.Job, grades{"ada": "graded 3.5", "bo": "graded 1", "stonecy_3": "missing 0"})
	testenv.Says(t, readOutput(t, c.Job, "upload.csv"), ",ada,3.5\n", ",bo,3\n")
	testenv.Says(t, readOutput(t, c.Job, "feedback/ada.html"), "2.5 of 4", "Say how often.")
	if readOutput(t, c.Job, "marking.csv") != sheet {
		t.Error("the sheet was rewritten, with nothing to add")
	}

	c.handIn(t, "ada", "Something else.")
	c.handIn(t, "bo", "A late thought.")
	c.handIn(t, "cy", "Mine.")
	results := requireGrades(t, c.Job, grades{"ada": "graded 3.5", "bo": "graded 1", "cy": "graded 1"})
	testenv.Says(t, results.String(),
		"ada: The answer to why has changed since it was marked", "why is pending for 2 of 3")
	testenv.Says(t, readOutput(t, c.Job, "marking.csv"),
		"ada,why,2.5,4,Say how often.,", "A late thought.", "cy,why,,4,,Mine.")
}

func TestTheMarkingSheetIsReadAsMarkersSaveIt(t *testing.T) {
	const plain = "student,exercise,points,comment\nada,why,2.5,\nbo,why,0,\n"
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, _ := encoder.String(strings.ReplaceAll(plain, ",", "\t"))
	c := newWrittenClass(t)
	for _, sheet := range []string{
		utf16,
		"Marks for lab 1\r\n\r\nPoints;Student;Exercise;Marker\r\n0;BO;Why;Di\r\n\r\n 2,5 ;Ada ;why;Ed\r\n",
		plain + "ada,why,,\nada,why,2.50,\n",
	} {
		c.saveSheet(t, sheet)
		requireGrades(t, c.Job, grades{"ada": "graded 3.5", "bo": "graded 1", "stonecy_3": "missing 0"})
		testenv.Says(t, readOutput(t, c.Job, "upload.csv"), ",ada,3.5\n", ",bo,1\n")
	}

	c.saveSheet(t, "Lab 1;;;\nPoints;Student;Exercise;Marker\n2,5;ada;why;Ed\n1;adda;why;Ed\n")
	testenv.Says(t, mustGrade(t, c.Job).String(), "the points on line 4 fit no student's written answer")
	testenv.Says(t, readOutput(t, c.Job, "marking.csv"),
		"Lab 1;;;\r\nPoints", "2,5;ada;why;Ed\r\n1;adda;why;Ed\r\n;bo;why;\r\n")

	for sheet, want := range map[string]string{
		plain + "cy,why,3/4,\n":       `line 4: the points are "3/4"`,
		plain + "cy,why,\"1,200\",\n": "may be thousands or a fraction",
		plain + "ada,why,1,\n":        "line 4: line 2 gives other points for the same answer",
		"PK\x03\x04":                  "must be saved as CSV",
	} {
		c.saveSheet(t, sheet)
		_, err := grader.Grade(t.Context(), c.Job)
		testenv.Says(t, fmt.Sprint(err), want)
	}
}

func TestAWrittenAnswerIsFoundWhereStudentsPutIt(t *testing.T) {
	assignment := writeFile(t, "lab.toml", writtenLab)
	dir, _ := release(t, assignment)
	edited := func(sources ...string) string {
		n, err := ipynb.ReadFile(filepath.Join(dir, "lab.ipynb"))
		if err != nil {
			t.Fatal(err)
		}
		at := slices.IndexFunc(n.Cells, func(c ipynb.Cell) bool { return strings.HasPrefix(c.Source, "**Your answer") })
		var cells []ipynb.Cell
		for _, source := range sources {
			cells = append(cells, ipynb.Cell{Type: ipynb.Markdown, Source: source})
		}
		n.Cells = slices.Replace(n.Cells, at, at+1, cells...)
		data, _ := n.Marshal()
		return string(data)
	}
	job := jobFor(t, assignment, writeFolder(t, files{
		"typed-over.ipynb": edited("Reuse."),
		"more-cells.ipynb": edited("**Your answer to why:** Reuse,", "## Also", "fewer loads."),
		"above.ipynb":      edited("Reuse.", "**Your answer to why:**"),
		"twice.zip": zipped(t, files{
			"a.ipynb": edited("New."),
			"b.ipynb": edited("Old."),
			"c.ipynb": edited("New."),
		}),
		"beside.go":   rightCount,
		"beside.md":   "Your answer to why: Reuse.\n\n## 2. Other (1 point)\nNo.",
		"named.zip":   zipped(t, files{"Why-1.txt": "Reuse.\r\n"}),
		"scanned.pdf": "%PDF-1.4",
	}))
	job.ExportAnswers = true
	requireGrades(t, job, grades{
		"typed-over": "graded 0",
		"more-cells": "graded 0",
		"above":      "graded 0",
		"twice":      "graded 0",
		"beside":     "graded 1",
		"named":      "graded 0",
		"scanned":    "unreadable 0",
	})
	want := files{
		"typed-over.txt": "Reuse.\n", "beside.txt": "Reuse.\n", "named.txt": "Reuse.\n",
		"above.txt":      "Reuse.\n",
		"twice.txt":      "[In a.ipynb]\nNew.\n\n[In b.ipynb]\nOld.\n",
		"more-cells.txt": "Reuse,\n\n## Also\n\nfewer loads.\n",
	}
	if got := readFolder(t, filepath.Join(job.Out, "answers/why/text")); !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	testenv.Says(t, readOutput(t, job, "marking-why.html"), "Look in what they handed in: scanned.pdf")
}

func TestAnswersAreExportedAsFilesOfTheirLanguage(t *testing.T) {
	job := newJob(t, writeFolder(t, files{
		"ada.ipynb": bothRight,
		"bo.ipynb":  notebook(rightInCUDA),
		"cy.ipynb":  notebook("x := 1"),
	}), "")
	job.ExportAnswers = true
	for range 2 {
		mustGrade(t, job)
	}
	got := readFolder(t, filepath.Join(job.Out, "answers/index-1d"))
	want := []string{"cpp/bo.cpp", "go/ada.go", "starter/starter.go"}
	if names := slices.Sorted(maps.Keys(got)); !slices.Equal(names, want) {
		t.Errorf("it has %q", names)
	}
	if got["go/ada.go"] != "package answer\n\n"+rightIndex {
		t.Errorf("the answer in Go is %q", got["go/ada.go"])
	}

	job.Out = writeFolder(t, files{"answers/mine.txt": "mine"})
	_, err := grader.Grade(t.Context(), job)
	testenv.Says(t, fmt.Sprint(err), "is not an export of answers")
	testenv.Says(t, readOutput(t, job, "answers/mine.txt"), "mine")
}

func TestGradescopeLeavesAWrittenAnswerToPeople(t *testing.T) {
	results := runGradescope(t, grader, strings.TrimPrefix(writtenLab, "version = 1\n"), rightCount, "visible")
	if results.Score != 1 || len(results.Tests) != 1 {
		t.Errorf("got %+v", results)
	}
}
