package grade

// A Gradescope autograder is a zip of two scripts, with whatever they need: here,
// the assignment and warpbook itself. Gradescope runs setup.sh once. For each
// submission it runs run_autograder, which calls [Grader.RunGradescope].

import (
	"archive/zip"
	"bytes"
	"context"
	"debug/elf"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const gradescopeSetup = `#!/bin/sh
# warpbook is one file, and needs nothing installed.
chmod +x "$(dirname "$0")/warpbook"
`

// Gradescope copies run_autograder from source/ to the folder above it.
const gradescopeRun = `#!/bin/sh
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
exec "$root/source/warpbook" gradescope "$root/source/assignment.toml" --root "$root" --visibility %s
`

const maxBinaryBytes = 1 << 30

var visibilities = []string{"visible", "hidden", "after_due_date", "after_published"}

func checkVisibility(visibility string) error {
	if !slices.Contains(visibilities, visibility) {
		return fmt.Errorf("the visibility is %s, not %q", prose.Join(visibilities, "or"), visibility)
	}
	return nil
}

// GradescopeZip returns an autograder for an assignment. Binary is a warpbook
// built for Linux on amd64, and visibility is when students see their results.
func (g Grader) GradescopeZip(ctx context.Context, assignmentPath, binary, visibility string) ([]byte, error) {
	if err := checkVisibility(visibility); err != nil {
		return nil, err
	}
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return nil, err
	}
	program, err := usertext.ReadBytes(binary, maxBinaryBytes)
	if err != nil {
		return nil, err
	}
	if !runsOnGradescope(program) {
		return nil, fmt.Errorf("Gradescope runs Linux on amd64, and %s is not built for that; "+
			"name the warpbook of the linux-amd64 archive with --binary", binary)
	}
	return zipFiles([]zipEntry{
		{name: "setup.sh", mode: 0o755, data: []byte(gradescopeSetup)},
		{name: "run_autograder", mode: 0o755, data: fmt.Appendf(nil, gradescopeRun, visibility)},
		{name: "assignment.toml", mode: 0o600, data: []byte(a.Source)},
		{name: "warpbook", mode: 0o755, data: program},
	})
}

func runsOnGradescope(program []byte) bool {
	header, err := elf.NewFile(bytes.NewReader(program))
	return err == nil && header.Machine == elf.EM_X86_64
}

type zipEntry struct {
	name string
	mode fs.FileMode
	data []byte
}

func zipFiles(entries []zipEntry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.name, Method: zip.Deflate}
		header.SetMode(entry.mode)
		writer, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := writer.Write(entry.data); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// RunGradescope grades root/submission, and writes root/results/results.json.
// Lateness is left to Gradescope.
func (g Grader) RunGradescope(ctx context.Context, assignmentPath, root, visibility string) error {
	if err := checkVisibility(visibility); err != nil {
		return err
	}
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return err
	}
	download, err := submission.Open(filepath.Join(root, "submission"), submission.Options{OneStudent: true})
	if err != nil {
		return err
	}
	defer download.Close()

	s := &student{work: download.Submissions[0]}
	verdicts, err := s.mark(ctx, a, g.Worker)
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(newGradescopeResults(a, s.result, verdicts, visibility), "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, "results", "results.json"), data, 0o644)
}

// gradescopeResults is results.json as Gradescope reads it.
type gradescopeResults struct {
	Output string           `json:"output"` // shown above the tests
	Score  float64          `json:"score"`
	Tests  []gradescopeTest `json:"tests"`
}

// gradescopeTest is one exercise.
type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"` // "passed" or "failed"
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

func newGradescopeResults(
	a *assignment.Assignment, result StudentResult, verdicts []exercises.Verdict, visibility string,
) gradescopeResults {
	tests := make([]gradescopeTest, len(a.Tasks))
	for i, task := range a.Tasks {
		tests[i] = gradescopeTest{
			Name:       task.ID,
			Score:      result.Marks[i].Points,
			MaxScore:   task.Points,
			Status:     "failed",
			Output:     "Not graded.",
			Visibility: visibility,
		}
	}
	for i, verdict := range verdicts {
		tests[i].Output = verdict.String()
		if verdict.Passed {
			tests[i].Status = "passed"
		}
	}

	sentences := []string{fmt.Sprintf("Status: %s.", result.Status)}
	sentences = append(sentences, result.Notes...)
	return gradescopeResults{Output: strings.Join(sentences, " "), Score: result.Score, Tests: tests}
}
