package grade_test

// Every name and number of a student in these tests is made up.

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/kernel/worker"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m, worker.Serve) }

var grader = grade.Grader{Worker: testenv.WorkerCommand()}

// twoExercises ends most assignments here. It is worth 2 + 1, so that a score says which were right.
const twoExercises = `
[[exercise]]
id = "index-1d"
points = 2
[[exercise]]
id = "block-count"
`

// Answers to those exercises.
const (
	rightIndex = "func globalIndex(t gpumodel.Thread) int { return t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X }\n"
	wrongIndex = "func globalIndex(t gpumodel.Thread) int { return t.ThreadIdx.X }\n"
	rightCount = "func blockCount(n, size int) int { return (n + size - 1) / size }\n"
)

var (
	bothRight = notebook(rightIndex, rightCount) // scores 3
	oneRight  = notebook(wrongIndex, rightCount) // scores 1
)

// files holds the contents of files, by path.
type files map[string]string

// grades holds "status score", by student.
type grades map[string]string

// notebook returns the text of a notebook with those code cells.
func notebook(cells ...string) string {
	n := ipynb.New()
	for _, source := range cells {
		n.Cells = append(n.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	data, err := n.Marshal()
	if err != nil {
		panic(err)
	}
	return string(data)
}

// writeFolder returns the path of a new folder with those contents.
func writeFolder(t testing.TB, contents files) string {
	t.Helper()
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

// writeFile returns the path of a new file, alone in its folder.
func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	return filepath.Join(writeFolder(t, files{name: text}), name)
}

// zipped returns the bytes of a zip with those contents.
func zipped(t testing.TB, contents files) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		writer, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := writer.Write([]byte(contents[name])); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// newJob grades submissions on twoExercises, with settings added to the assignment.
func newJob(t *testing.T, submissions, settings string) grade.Job {
	t.Helper()
	return grade.Job{
		Submissions: submissions,
		Assignment:  writeFile(t, "lab1.toml", "version = 1\nseed = 99\n"+settings+twoExercises),
		Out:         filepath.Join(t.TempDir(), "out"),
	}
}

// readOutput returns a file of a job's results.
func readOutput(t *testing.T, job grade.Job, name string) string {
	t.Helper()
	return testenv.Read(t, filepath.Join(job.Out, name))
}

// requireGrades runs a job, and compares its grades.csv with want.
func requireGrades(t *testing.T, job grade.Job, want grades) *grade.Results {
	t.Helper()
	results, err := grader.Grade(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.TrimPrefix(readOutput(t, job, "grades.csv"), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !slices.Equal(rows[0][:4], []string{"student", "status", "score", "max_score"}) {
		t.Fatalf("grades.csv is %v: %v", rows, err)
	}
	got := grades{}
	for _, row := range rows[1:] {
		got[row[0]] = row[1] + " " + row[2]
	}
	if !maps.Equal(got, want) || len(rows) != len(want)+1 {
		t.Errorf("got  %q\nwant %q\n%v", got, want, results)
	}
	return results
}

// runNotebook runs a notebook as a student would, and returns the text that it shows.
func runNotebook(t *testing.T, path string) string {
	t.Helper()
	n, err := ipynb.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := kernel.Run(t.Context(), n, kernel.RunOptions{}); err != nil {
		t.Fatal(err)
	}
	var shown strings.Builder
	for _, cell := range n.Cells {
		for _, output := range cell.Outputs {
			shown.WriteString(output.Data.Text("text/plain") + "\n")
		}
	}
	return shown.String()
}
