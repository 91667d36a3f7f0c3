package grade

// A Gradescope autograder is a zip of two scripts, with whatever they need: here,
// the assignment and warpbook itself. Gradescope runs setup.sh once. For each
// submission it runs run_autograder, which calls [Grader.RunGradescope].

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const gradescopeSetup = `#!/bin/sh
# warpbook is one file, and needs nothing installed. Trying it here fails the build, and
# not a student's submission, if it does not suit the image or cannot read the assignment.
set -e
cd "$(dirname "$0")"
chmod +x warpbook
./warpbook version
scratch=$(mktemp -d)
./warpbook release assignment.toml -o "$scratch"
rm -r "$scratch"
`

// Gradescope copies run_autograder from source/ to the folder above it.
const gradescopeScript = `#!/bin/sh
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
exec "$root/source/warpbook" gradescope "$root/source/assignment.toml" --root "$root" %s
`

const maxBinaryBytes = 1 << 30

var visibilities = []string{"visible", "hidden", "after_due_date", "after_published"}

func (g Grader) checkGradescopeSettings(visibility string) error {
	if g.GradescopeTimeout != 0 && g.GradescopeTimeout < time.Second {
		return fmt.Errorf("a timeout of %v leaves no time to grade; give Gradescope's, such as 10m",
			g.GradescopeTimeout)
	}
	if !slices.Contains(visibilities, visibility) {
		return fmt.Errorf("the visibility is %s, not %q", prose.Join(visibilities, "or"), visibility)
	}
	return nil
}

// GradescopeZip returns an autograder for an assignment. Binary is a warpbook
// built for Linux on amd64, and visibility is when students see their results.
func (g Grader) GradescopeZip(ctx context.Context, assignmentPath, binary, visibility string) ([]byte, error) {
	if err := g.checkGradescopeSettings(visibility); err != nil {
		return nil, err
	}
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return nil, err
	}
	if err := g.review(ctx, a); err != nil {
		return nil, err
	}
	g.warnOfWrittenAnswers(a)
	if a.Varies() { // That checks every variant, and reads the files that only some of them name.
		if _, err := readAllVariants(ctx, a); err != nil {
			return nil, err
		}
	}
	program, err := usertext.ReadBytes(binary, maxBinaryBytes)
	if err != nil {
		return nil, err
	}
	if problem := whyNotOnGradescope(program); problem != "" {
		return nil, fmt.Errorf("%s would not start on Gradescope, which runs Ubuntu 22.04 on amd64: %s.\n%s",
			binary, problem, howToGetBinary)
	}
	options := "--visibility " + visibility
	if g.GradescopeTimeout != 0 {
		options += " --timeout " + g.GradescopeTimeout.String()
	}
	entries := []zipEntry{
		{name: "setup.sh", mode: 0o755, data: []byte(gradescopeSetup)},
		{name: "run_autograder", mode: 0o755, data: fmt.Appendf(nil, gradescopeScript, options)},
		{name: "assignment.toml", mode: 0o600, data: []byte(a.Source)},
		{name: "warpbook", mode: 0o755, data: program},
	}
	for _, file := range a.Files() {
		if slices.ContainsFunc(entries, func(e zipEntry) bool { return e.name == file.Name }) {
			return nil, fmt.Errorf("the autograder has a file of its own named %s; rename yours", file.Name)
		}
		entries = append(entries, zipEntry{name: file.Name, mode: 0o600, data: file.Data})
	}
	return zipFiles(entries)
}

func (g Grader) warnOfWrittenAnswers(a *assignment.Assignment) {
	automatic := a.MaxScore()
	var written []string
	for _, task := range a.Tasks {
		if task.IsWritten() {
			written = append(written, task.ID)
			automatic -= task.Points
		}
	}
	if written != nil && g.Warn != nil {
		g.Warn(fmt.Sprintf("The autograder gives %s. Turn on manual grading in Gradescope, and add %s to its outline.",
			assignment.PointsInWords(automatic), prose.Join(written, "and")))
	}
}

func zipFiles(entries []zipEntry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		if err := addToZip(archive, entry); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
