package exercises

import (
	"fmt"
	"strings"
	"sync"

	"github.com/warpbook/warpbook/internal/prose"
)

// Note is a short text that shows well in a notebook.
type Note string

func (n Note) String() string { return string(n) }

// Markdown prints the note for a notebook.
func (n Note) Markdown() string { return prose.Escape(string(n)) }

// Hint returns an exercise's hint of that number, from 1. Each gives more away than the one before. It is in the words
// of the language in which the exercise was last checked. A verdict in a notebook has the same hints under it. Hint
// panics with an error if there is no such exercise.
func Hint(id string, number int) Note {
	e := mustFind(id)
	if inCUDA, _ := checkedInCUDA.Load(id); inCUDA == true {
		e = e.ForCUDA()
	}
	hints := e.Hints
	switch {
	case len(hints) == 0 && !e.IsBuiltIn():
		return "Your instructor has given this exercise no hints."
	case len(hints) == 0:
		return "A prediction has no hints. Make a guess, and the check will show the working."
	case number < 1 || number > len(hints):
		return Note(fmt.Sprintf("The hints for %s are numbered 1 to %d.", id, len(hints)))
	}
	hint := fmt.Sprintf("Hint %d of %d: %s", number, len(hints), hints[number-1])
	if number < len(hints) {
		hint += fmt.Sprintf("\nFor the next, run `exercises.Hint(%q, %d)`.", id, number+1)
	}
	return Note(hint)
}

// checkedInCUDA says, for each id, whether the last answer that was checked was in CUDA C.
var checkedInCUDA sync.Map

// foldedHints returns Markdown paragraphs in which each of an exercise's hints opens with a click.
func foldedHints(id string, inCUDA bool) string {
	e, err := find(id)
	if err != nil {
		return ""
	}
	if inCUDA {
		e = e.ForCUDA()
	}
	const fold = "\n\n<details><summary>Hint %d of %d</summary>\n\n%s\n\n</details>"
	var folds strings.Builder
	for i, hint := range e.Hints {
		fmt.Fprintf(&folds, fold, i+1, len(e.Hints), prose.Escape(hint))
	}
	return folds.String()
}
