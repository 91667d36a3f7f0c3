// Package exercises checks a student's answers in a notebook, and names the
// mistake in a wrong one:
//
//	func globalIndex(t gpumodel.Thread) int { return t.ThreadIdx.X }
//	exercises.Check("index-1d", globalIndex)
//
// In warpbook's own kernel, [Check] gives the verdict that "warpbook check" and the
// grader give. Elsewhere it has the same cases, but cannot see the answer's source,
// and so does not refuse the names that an answer may not use, or a kernel that
// passes values in a Go variable.
package exercises

import (
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/checks"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// CUDA is the source of an answer in CUDA C, for [Check] and [CheckExamples].
type CUDA string

// Check tries an answer: a function, [CUDA] source, or for a question a number or a choice's
// letter. It panics with an error if there is no such exercise.
func Check(id string, answer any) Verdict { return check(mustFind(id), answer) }

// CheckExamples tries an answer to an instructor's own exercise, on examples in JSON,
// as notebooks of version 1 store them. It panics with an error if they are damaged.
func CheckExamples(stored string, answer any) Verdict {
	e, err := judge.ParseSelfCheck(stored)
	if err != nil {
		panic(err)
	}
	return check(e, answer)
}

// LoadChecks makes an instructor's own exercises known to [Check] and [Hint], from the text that "warpbook release"
// stored in the notebook. Those that it lacks are looked for in the working folder, as ID.checks.json. It panics with
// an error if the text is damaged.
func LoadChecks(stored string) {
	found, err := checks.Unpack(stored)
	if err != nil {
		panic(err)
	}
	for _, e := range found {
		loaded.Store(e.ID, e)
	}
}

// loaded has a *judge.Exercise for each id that [LoadChecks] has been given.
var loaded sync.Map

// check tries an answer in this process, on the cases that every student gets.
func check(e *judge.Exercise, answer any) Verdict {
	marking, _ := e.Paper(0).Mark(func(request trial.Request) (trial.Result, error) { // which cannot fail
		switch answer := answer.(type) {
		case CUDA:
			return trial.RunCUDA(request, trial.Cell{Name: "the answer", Source: string(answer), CUDA: true}), nil
		case func(trial.Request) trial.Result: // from our kernel, which has the notebook's cells
			return answer(request), nil
		}
		return trial.Run(request, answer), nil
	})
	verdict := Verdict(marking.ForStudent())
	checkedInCUDA.Store(e.ID, verdict.InCUDA)
	return verdict
}

func find(id string) (*judge.Exercise, error) {
	if e, found := loaded.Load(id); found {
		return e.(*judge.Exercise), nil
	}
	return checks.Find(id, ".")
}

// mustFind is for calls from a cell, where a panic shows as the cell's error.
func mustFind(id string) *judge.Exercise {
	e, err := find(id)
	if err != nil {
		panic(err)
	}
	return e
}
