package grade

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/gradebook"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// WriteStarter writes an assignment to edit. It never replaces a file.
func WriteStarter(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; choose another name, or remove it first", path)
	}
	return atomicfile.Write(path, []byte(assignment.Starter()), 0o600)
}

// releaseKey is the notebook metadata that tells a released notebook from an edited one.
const releaseKey = "warpbook_release"

// Release writes the students' notebook for an assignment in dir, and returns its
// path. The notebook has no solution, key or seed. It replaces an earlier release
// only if nobody has worked in it.
func (g Grader) Release(ctx context.Context, assignmentPath, dir string) (string, error) {
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return "", err
	}
	notebook := ipynb.New(markdown(introduction(a)), code(releaseImports))
	for i, task := range a.Tasks {
		cells, err := taskCells(a, task, i+1)
		if err != nil {
			return "", err
		}
		notebook.Cells = append(notebook.Cells, cells...)
	}
	notebook.Metadata[releaseKey] = digest(notebook)
	path := filepath.Join(dir, a.Name+".ipynb")
	if earlier, err := ipynb.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || earlier.Metadata[releaseKey] != digest(earlier)) {
		return "", fmt.Errorf("%s exists and may hold somebody's work; move it, or release into another folder", path)
	}
	return path, notebook.WriteFile(path)
}

const releaseImports = `import (
	"fmt"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)`

func markdown(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: source} }

func code(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: source} }

func digest(notebook *ipynb.Notebook) string {
	hash := sha256.New()
	for _, cell := range notebook.Cells {
		fmt.Fprintf(hash, "%q", cell.Source)
	}
	return fmt.Sprintf("v1:%x", hash.Sum(nil)[:12])
}

func pointsInWords(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return gradebook.Points(points) + " points"
}

func introduction(a *assignment.Assignment) string {
	terms := fmt.Sprintf("This is worth %s.", pointsInWords(a.MaxScore()))
	if due := a.Deadline.Due; !due.IsZero() {
		terms += " It is due on " + due.In(a.Deadline.Zone).Format("Monday 2 January 2006 at 15:04 MST") + "."
	}
	if a.PartialCredit > 0 {
		terms += fmt.Sprintf(" A function that is right on some cases earns up to %s of its points.", prose.Percent(a.PartialCredit))
	}
	return strings.Join([]string{"# " + prose.Escape(a.Title), strings.TrimSpace(a.Instructions + "\n\n" + terms),
		"Run the next cell first. Keep each answer's name: that is how it is found, and if you declare it twice, the last counts. Grading uses more cases than your checks do. " +
			"A check in a cell cannot see which of warpbook's names you use; grading allows only those listed under each exercise. Save, and hand in this file."}, "\n\n")
}

// taskCells returns an exercise's prompt, starter and self-check.
func taskCells(a *assignment.Assignment, task assignment.Task, number int) ([]ipynb.Cell, error) {
	signature := task.Request.Signature
	prompt := markdown(fmt.Sprintf("## %d. %s (%s)\n\n%s", number, prose.Escape(task.Title), pointsInWords(task.Points), task.FullPrompt()))
	inCUDA := a.Language == assignment.CUDA && !signature.IsValue()
	if task.SelfCheck == nil && inCUDA {
		return []ipynb.Cell{prompt, code("%%cuda --check " + task.ID + "\n" + signature.CUDAStarter())}, nil
	}
	if task.SelfCheck == nil {
		return []ipynb.Cell{prompt, code(fmt.Sprintf("%s\n\nexercises.Check(%q, %s)", signature.Starter(), task.ID, signature.Name))}, nil
	}
	stored, err := json.Marshal(task.SelfCheck)
	if inCUDA {
		return []ipynb.Cell{prompt, code("%%cuda --examples " + string(stored) + "\n" + signature.CUDAStarter())}, err
	}
	literal := "`" + string(stored) + "`"
	if !strconv.CanBackquote(string(stored)) {
		literal = strconv.Quote(string(stored))
	}
	return []ipynb.Cell{prompt, code(signature.Starter()),
		code(fmt.Sprintf("// Run this to check your answer. Leave it as it is.\nexercises.CheckExamples(%s, %s)", literal, signature.Name))}, err
}
