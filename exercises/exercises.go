// Package exercises checks a student's answers in a notebook, and names the
// mistake in a wrong one:
//
//	func globalIndex(t gpumodel.Thread) int { return t.ThreadIdx.X }
//	exercises.Check("index-1d", globalIndex)
//
// [Check] gives the verdict that "warpbook check" gives, from the same cases.
// Only that command, which runs the answer in a process of its own, enforces an
// exercise's list of usable names.
package exercises

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// CUDA is the source of an answer in CUDA C, for [Check] and [CheckExamples].
type CUDA string

// Check tries an answer: a function, [CUDA] source, or for a question a number or a choice's
// letter. It panics with an error if there is no such exercise.
func Check(id string, answer any) Verdict { return check(must(course.Find(id)), answer) }

// CheckExamples tries an answer to an instructor's own exercise, on the examples
// that "warpbook release" stored in the notebook. It panics with an error if
// they are damaged.
func CheckExamples(stored string, answer any) Verdict {
	return check(must(judge.ParseSelfCheck(stored)), answer)
}

func check(e *judge.Exercise, answer any) Verdict {
	paper := e.Paper(0)
	if source, ok := answer.(CUDA); ok {
		return Verdict(paper.Judge(trial.RunCUDA(paper.Request, trial.Cell{Name: "the answer", Source: string(source), CUDA: true})))
	}
	return Verdict(paper.Judge(trial.Run(paper.Request, answer)))
}

func must(e *judge.Exercise, err error) *judge.Exercise {
	if err != nil {
		panic(err)
	}
	return e
}

// Note is a short text that shows well in a notebook.
type Note string

func (n Note) String() string { return string(n) }

// Markdown prints the note for a notebook.
func (n Note) Markdown() string { return prose.Escape(string(n)) }

// Hint returns an exercise's hint of that number, from 1. Each gives more away
// than the one before. It panics with an error if there is no such exercise.
func Hint(id string, number int) Note {
	hints := must(course.Find(id)).Hints
	switch {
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
