package grade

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

func checkVisibility(visibility string) error {
	if known := []string{"visible", "hidden", "after_due_date", "after_published"}; !slices.Contains(known, visibility) {
		return fmt.Errorf("the visibility is %s, not %q", prose.Join(known, "or"), visibility)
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
	program, err := usertext.ReadBytes(binary, 1<<30)
	if err != nil {
		return nil, err
	}
	if header, err := elf.NewFile(bytes.NewReader(program)); err != nil || header.Machine != elf.EM_X86_64 {
		return nil, fmt.Errorf("Gradescope runs Linux on amd64, and %s is not built for that; name the warpbook of the linux-amd64 archive with --binary", binary)
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range []struct {
		name string
		mode fs.FileMode
		data []byte
	}{
		{"setup.sh", 0o755, []byte(gradescopeSetup)},
		{"run_autograder", 0o755, fmt.Appendf(nil, gradescopeRun, visibility)},
		{"assignment.toml", 0o600, []byte(a.Source)},
		{"warpbook", 0o755, program},
	} {
		header := &zip.FileHeader{Name: entry.name, Method: zip.Deflate}
		header.SetMode(entry.mode)
		writer, err := archive.CreateHeader(header)
		if err == nil {
			_, err = writer.Write(entry.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return out.Bytes(), err
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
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
	verdicts, err := g.mark(ctx, a, s)
	if err != nil {
		return err
	}
	tests := make([]gradescopeTest, len(a.Tasks))
	for i, task := range a.Tasks {
		tests[i] = gradescopeTest{task.ID, s.result.Marks[i].Points, task.Points, "failed", "Not graded.", visibility}
		if i < len(verdicts) {
			tests[i].Output = verdicts[i].String()
		}
		if s.result.Marks[i].Passed {
			tests[i].Status = "passed"
		}
	}
	output := strings.Join(append([]string{fmt.Sprintf("Status: %s.", s.result.Status)}, s.result.Notes...), " ")
	data, err := json.MarshalIndent(map[string]any{"score": s.result.Score, "output": output, "tests": tests}, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, "results", "results.json"), data, 0o644)
}
