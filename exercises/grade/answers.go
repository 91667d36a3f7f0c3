package grade

// Tools that look for copying take a folder with a file for each student, and tell the language from its extension.
// None of them knows ".cu". So each exercise gets a folder for each language, with the answers as they were graded.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/oserror"
)

const (
	answersFolder = "answers"
	answersReadme = "README.txt"
)

const aboutAnswers = `warpbook wrote this folder, and replaces it when it next exports the answers.

EXERCISE/cpp, EXERCISE/go and EXERCISE/text have a file for each student who answered in CUDA C, in Go or in words.
EXERCISE/starter has what they were all given, which a tool should take as base code.
`

// exportAnswers replaces the folder of an earlier export, and no other.
func (o *output) exportAnswers(c *class) error {
	folder := o.path(answersFolder)
	readme, _ := os.ReadFile(filepath.Join(folder, answersReadme))
	isOurs := strings.HasPrefix(string(readme), "warpbook wrote")
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) && !isOurs {
		return fmt.Errorf("%s exists, and is not an export of answers; move it, and grade again", folder)
	}
	for name, text := range c.answerFiles() {
		staged := o.staged(filepath.Join(answersFolder, name))
		err := os.MkdirAll(filepath.Dir(staged), 0o755)
		if err == nil {
			err = atomicfile.Stage(staged, []byte(text), 0o644)
		}
		if err != nil {
			return fmt.Errorf("cannot write in %s: %w", folder, oserror.Cause(err))
		}
	}
	if err := errors.Join(os.RemoveAll(folder), os.Rename(o.staged(answersFolder), folder)); err != nil {
		return fmt.Errorf("cannot replace %s: %w; %s", folder, oserror.Cause(err), closeAndRetry)
	}
	return nil
}

// answerFiles returns the text of each file of the export, by its path.
func (c *class) answerFiles() map[string]string {
	files := map[string]string{answersReadme: aboutAnswers}
	authors := c.authors()
	for i, task := range c.assignment.Tasks {
		if task.IsQuestion() {
			continue
		}
		for _, s := range authors {
			answer := s.answerAt(i)
			if answer == nil || s.result.Marks[i].Mistake == string(trial.Missing) {
				continue
			}
			language, extension, text := exported(task, answer.Source, answer.CUDA)
			name := strings.TrimSuffix(path.Base(s.result.Feedback), ".html") // which is safe and distinct
			files[path.Join(task.ID, language, name+extension)] = text
		}
		if !task.IsWritten() {
			starter, inCUDA := starterOf(task, c.assignment.Language)
			_, extension, text := exported(task, starter, inCUDA)
			files[path.Join(task.ID, "starter", "starter"+extension)] = text
		}
	}
	return files
}

// exported returns an answer as a file that a parser of its language takes.
func exported(task assignment.Task, source string, inCUDA bool) (language, extension, text string) {
	source = strings.TrimSpace(source) + "\n"
	switch {
	case task.IsWritten():
		return "text", ".txt", source
	case inCUDA:
		return "cpp", ".cpp", source
	}
	return "go", ".go", "package answer\n\n" + source
}
