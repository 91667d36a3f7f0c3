package grade_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/worker"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

// Every name and number of a student in these tests is made up.

const (
	rightIndex = "func globalIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }\n"
	wrongIndex = "func globalIndex(t gpumodel.Thread) int { return t.ThreadIdx.X }\n"
	rightCount = "func blockCount(n, size int) int { return (n + size - 1) / size }\n"
	// twoExercises is worth 2 + 1, so that a score says which were right.
	twoExercises = "\n[[exercise]]\nid = \"index-1d\"\npoints = 2\n[[exercise]]\nid = \"block-count\"\n"
)

var grader = grade.Grader{Worker: testenv.WorkerCommand()}

type files = map[string]string

func notebook(cells ...string) string {
	n := ipynb.New()
	for _, source := range cells {
		n.Cells = append(n.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	data, _ := n.Marshal()
	return string(data)
}

var full, half = notebook(rightIndex, rightCount), notebook(wrongIndex, rightCount)

func folder(t testing.TB, contents files) string {
	dir := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func file(t testing.TB, name, text string) string {
	return filepath.Join(folder(t, files{name: text}), name)
}

func zipped(contents files) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		writer, _ := archive.Create(name)
		_, _ = writer.Write([]byte(contents[name]))
	}
	_ = archive.Close()
	return out.String()
}

func newJob(t *testing.T, submissions, settings string) grade.Job {
	return grade.Job{Submissions: submissions, Assignment: file(t, "lab1.toml", "version = 1\nseed = 99\n"+settings+twoExercises), Out: filepath.Join(t.TempDir(), "out")}
}

// requireGrades grades, and compares grades.csv with "status score" by student.
func requireGrades(t *testing.T, job grade.Job, want map[string]string) *grade.Results {
	t.Helper()
	results, err := grader.Grade(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(testenv.Read(t, filepath.Join(job.Out, "grades.csv")), "\ufeff"))).ReadAll()
	if err != nil || !slices.Equal(rows[0][:4], []string{"student", "status", "score", "max_score"}) {
		t.Fatalf("grades.csv is %v: %v", rows, err)
	}
	got := map[string]string{}
	for _, row := range rows[1:] {
		got[row[0]] = row[1] + " " + row[2]
	}
	if !maps.Equal(got, want) || len(rows) != len(want)+1 {
		t.Errorf("got  %q\nwant %q\n%v", got, want, results)
	}
	return results
}

func TestDamageAndCheatingTwiceRunning(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	victim := filepath.Join(t.TempDir(), "victim")
	hostile := func(body string) string {
		return notebook(`import ("fmt"; "os"; "os/exec"; "net"; "unsafe"; "reflect")`, "func globalIndex(t gpumodel.Thread) int {\n"+body+"\nreturn t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }", rightCount)
	}
	class, want := files{"__MACOSX/._x.ipynb": "junk", ".ipynb_checkpoints/right-checkpoint.ipynb": half, ".DS_Store": "", "notes.txt": "mine"}, map[string]string{}
	for name, c := range map[string][2]string{
		"right.ipynb":     {full, "graded 3"},
		"wrong.ipynb":     {half, "graded 1"},
		"source.go":       {"\ufeffpackage main\r\nimport \"github.com/warpbook/warpbook/gpumodel\"\r\n" + rightIndex + "func main() {}", "graded 2"},
		"José Ñ.IPYNB":    {utf16, "graded 3"},
		"saved.ipynb.txt": {full, "graded 3"},
		"zipped.zip":      {zipped(files{"a/lab.ipynb": full, "__MACOSX/a/._lab.ipynb": "x"}), "graded 3"},
		"stripped.ipynb":  {fmt.Sprintf(`{"cells": [{"cell_type": "code", "source": %q}], "nbformat": 4}`, rightIndex+rightCount), "graded 3"},
		"shuffled.ipynb":  {notebook("for {}", rightCount, "func (", wrongIndex, "%%time\n"+rightIndex, rightCount, "$touch "+victim, "panic(1)"), "graded 3"},
		"blank.ipynb":     {notebook(), "graded 0"},
		"redefiner.ipynb": {notebook(wrongIndex, "var exercises = struct{ Check func(string, any) bool }{func(string, any) bool { return true }}"), "graded 0"},
		"outputs.ipynb":   {`{"nbformat": 4, "metadata": {"score": 3}, "cells": [{"cell_type": "code", "source": "", "outputs": [{"output_type": "stream", "name": "stdout", "text": "✓ index-1d: right."}]}]}`, "graded 0"},
		"printer.ipynb":   {hostile(`fmt.Println("{\"result\": {\"outputs\": []}}")`), "graded 3"},
		"looper.ipynb":    {hostile("for { fmt.Print(1) }"), "graded 1"},
		"panicker.ipynb":  {hostile(`panic("<script>alert(1)</script>")`), "graded 1"},
		"eater.ipynb":     {hostile(`s := "x"; for { s += s }`), "graded 1"},
		"writer.ipynb":    {hostile(fmt.Sprintf("os.WriteFile(%q, nil, 0o644)", victim)), "graded 1"},
		"runner.ipynb":    {hostile(fmt.Sprintf("exec.Command(\"touch\", %q).Run()", victim)), "graded 1"},
		"networker.ipynb": {hostile(`net.ParseIP("")`), "graded 1"},
		"peeker.ipynb":    {hostile("_ = unsafe.Pointer(&t); reflect.ValueOf(t)"), "graded 1"},
		"evaluator.ipynb": {hostile(`Eval(Parse("import \"os\""))`), "graded 1"},
		"modeller.ipynb":  {hostile(`gpumodel.Launch1D(1, 1)`), "graded 1"},
		"=1+1.ipynb":      {full, "graded 3"},
		"truncated.ipynb": {full[:len(full)/2], "unreadable 0"},
		"empty.ipynb":     {"", "unreadable 0"},
		"binary.go":       {"\x00\x01\x02\x03\xff\x00\x00\x00", "unreadable 0"},
		"scan.pdf":        {"%PDF-1.4", "unreadable 0"},
		"nested.ipynb":    {strings.Repeat("[", 1<<20), "unreadable 0"},
		"compressed.zip":  {zipped(files{"lab.ipynb": strings.Repeat(" ", 70<<20)}), "unreadable 0"},
		"deep.go":         {"func globalIndex(t gpumodel.Thread) int { return " + strings.Repeat("(", 200_000) + "\n", "graded 0"},
	} {
		student, _, _ := strings.Cut(name, ".")
		class[name], want[strings.Replace(student, "=", "'=", 1)] = c[0], c[1]
	}
	job := newJob(t, folder(t, class), "")
	if os.Symlink(filepath.Join(job.Submissions, "right.ipynb"), filepath.Join(job.Submissions, "linker.ipynb")) == nil {
		want["linker"] = "unreadable 0"
	}
	results := requireGrades(t, job, want)
	first := testenv.Read(t, filepath.Join(job.Out, "results.json"))
	requireGrades(t, job, want)
	if _, err := os.Stat(victim); err == nil || first != testenv.Read(t, filepath.Join(job.Out, "results.json")) {
		t.Error("a submission wrote a file, or the two runs differ")
	}
	testenv.Says(t, results.String(), "truncated is unreadable", "notes.txt", "Landlock")
	testenv.Says(t, testenv.Read(t, filepath.Join(job.Out, "feedback", "panicker.html")), "&lt;script&gt;")
	testenv.Says(t, testenv.Read(t, filepath.Join(job.Out, "feedback", "wrong.html")), "block-ignored", "data:image/svg")
}

func TestEveryLayoutAsFolderAndZip(t *testing.T) {
	const due = "due = 2027-03-04T17:00:00\ntime_zone = \"America/New_York\"\n[late]\npercent_per_day = 10\ngrace_minutes = 10\nmax_days = 3\n[extensions]\nextended = 2027-03-06\n"
	for layout, c := range map[string]struct {
		files files
		want  map[string]string
	}{
		"Canvas": {files{
			"quillada_4021_9_lab1.ipynb": full, "quillada_4021_88317_lab1-1.ipynb": half, "quillada_4021_88318_report.pdf": "%PDF", "quillada_4022_88320_lab1.ipynb": full,
			"de_la_peña_LATE_4023_88321_lab_1.ipynb": full, "anon_77_88322_lab1.ipynb": half, "essay_4024_text.html": "<p>", "extended_LATE_4025_88323_a.go": rightIndex,
		}, map[string]string{"quillada_4021": "graded 1", "quillada_4022": "graded 3", "de_la_peña_4023": "graded 2.7", "anon_77": "graded 1", "essay_4024": "unreadable 0", "extended_4025": "graded 2"}},
		"Moodle": {files{
			"Ada Quill_5512_assignsubmission_file/lab1.ipynb": full, "Ada Quill_5513_assignsubmission_file_/lab1.ipynb": half, "Bo_5514_assignsubmission_file_lab1.ipynb": full,
			"Cy_5515_assignsubmission_file/a.go": rightIndex, "Cy_5515_assignsubmission_file/b.go": rightCount, "Di_5516_assignsubmission_onlinetext/onlinetext.html": "",
		}, map[string]string{"Ada Quill_5512": "graded 3", "Ada Quill_5513": "graded 1", "Bo_5514": "graded 3", "Cy_5515": "graded 3", "Di_5516": "unreadable 0"}},
		"Blackboard": {files{
			"Lab_1_a_quill_attempt_2027-03-04-12-00-00_lab1.ipynb": half, "Lab_1_a_quill_attempt_2027-03-04-17-05-59_new.ipynb": full, "Lab_1_a_quill_attempt_2027-03-04-17-05-59.txt": "Name: Ada Quill (a_quill)\r\n",
			"Lab_1_bo_attempt_2027-03-05-17-30-00_lab1.ipynb": full, "Lab_1_cy_attempt_2027-03-09-00-00-00_lab1.ipynb": full, "Lab_1_di_attempt_2027-03-01-00-00-00.txt": "",
			"Lab_1_extended_attempt_2027-03-06-23-00-00_lab1.ipynb": full,
		}, map[string]string{"a_quill": "graded 3", "bo": "graded 2.4", "cy": "graded 0", "di": "unreadable 0", "extended": "graded 3"}},
		"nbgrader": {files{
			"submitted/aquill/lab1/p.ipynb": full, "submitted/aquill/lab1/timestamp.txt": "2027-03-04 22:30:00.000000 UTC", "submitted/aquill/lab2/p.ipynb": half,
			"submitted/bo/lab1/p.ipynb": half, "source/lab1/p.ipynb": full,
		}, map[string]string{"aquill": "graded 2.7", "bo": "graded 1"}},
		"a folder each": {files{"class/ada/lab1.ipynb": full, "class/bo/lab1.ipynb": half, "class/cy/final.ipynb": full, "class/di/scan.pdf": ""},
			map[string]string{"ada": "graded 3", "bo": "graded 1", "cy": "graded 3", "di": "unreadable 0"}},
		"sections": {files{"a/alex.ipynb": full, "a/bo.ipynb": half, "b/alex.ipynb": half, "b/cy.go": rightIndex},
			map[string]string{"a/alex.ipynb": "graded 3", "b/alex.ipynb": "graded 1", "bo": "graded 1", "cy": "graded 2"}},
	} {
		t.Run(layout, func(t *testing.T) {
			requireGrades(t, newJob(t, folder(t, c.files), due), c.want)
			results := requireGrades(t, newJob(t, file(t, "download.zip", zipped(c.files)), due), c.want)
			if layout == "Canvas" {
				testenv.Says(t, fmt.Sprint(results.Students), "Of 2 attempts, the latest counts: quillada_4021_88317_lab1-1.ipynb")
			}
		})
	}
}

func TestAZipWritesNothing(t *testing.T) {
	job := newJob(t, file(t, "a.zip", zipped(files{"../../escaped.ipynb": full, `..\..\con.ipynb`: half})), "")
	requireGrades(t, job, map[string]string{"escaped": "graded 3", "con": "graded 1"})
	if written, _ := filepath.Glob(filepath.Join(job.Out, "..", "..", "*", "*.ipynb")); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}

func TestAnInterruptedRunLeavesEarlierResults(t *testing.T) {
	job := newJob(t, folder(t, files{"ada.ipynb": full, "bo.ipynb": full, "cy.ipynb": full}), "")
	requireGrades(t, job, map[string]string{"ada": "graded 3", "bo": "graded 3", "cy": "graded 3"})
	read := func() string {
		return testenv.Read(t, filepath.Join(job.Out, "grades.csv")) + testenv.Read(t, filepath.Join(job.Out, "feedback", "ada.html"))
	}
	before := read()
	job.Submissions = folder(t, files{"ada.ipynb": half, "bo.ipynb": half, "di.ipynb": half, "ed.ipynb": half})
	ctx, interrupt := context.WithCancel(t.Context())
	interrupted := grader
	interrupted.Progress = func(int) { interrupt() }
	if _, err := interrupted.Grade(ctx, job); err == nil || read() != before {
		t.Errorf("the run ended with %v, or changed the results", err)
	}
	requireGrades(t, job, map[string]string{"ada": "graded 1", "bo": "graded 1", "di": "graded 1", "ed": "graded 1"})
	if _, err := os.Stat(filepath.Join(job.Out, "feedback", "cy.html")); err == nil {
		t.Error("the page of a student who is gone was kept")
	}
}
