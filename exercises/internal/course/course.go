// Package course holds the built-in exercises, one to a file, and the lessons'
// predictions.
//
// An exercise's file reads from top to bottom as: what the student is told, the
// solution, the cases, and the mistakes. It adds the exercise by calling add as it
// is initialised, and syllabus.go gives it its place. idle_sms.go is a short one to start from.
// A prompt or a hint is written once for both languages, as package language describes.
//
// A mistake is written as the wrong answers that a student with that
// misunderstanding would give. These are its models, and the judge names the first
// mistake that has a model which behaves like the student's answer. Some mistakes
// have thousands of models, so an exercise builds them on first use, with
// sync.OnceValue.
//
// An assignment stores only a seed, and its notebook only the exercise's id and prompt.
// Both outlast a change of cases, but a regrade may then give other marks, so a test
// pins what each exercise draws. A new case must be one that the prompt already covers.
//
// What the exercises share is in these files:
//
//	cases.go       ways to make cases
//	models.go      ways to turn plain functions into models
//	mistakes.go    mistakes that several exercises name
//	coordinate.go  mistakes in a thread's global coordinate
//	mapping.go     ways to picture which thread takes which element
//	traffic.go     limits on a kernel's loads and atomics
//	programs.go    exercises whose answer is host code, with their harnesses
package course

import (
	"fmt"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
)

// written has the exercises by id, as their files give them. It never changes once the package is initialised.
var written = map[string]judge.Exercise{}

func add(e judge.Exercise) { written[e.ID] = e }

// All returns the exercises in the order of the syllabus. The caller must not change the list.
func All() []*judge.Exercise { return inOrder() }

var inOrder = sync.OnceValue(func() (all []*judge.Exercise) {
	for _, lesson := range lessons {
		for _, id := range lesson.Exercises {
			e := written[id]
			e.Lesson = lesson.Number
			e.TaughtInCUDA = lesson.Number >= firstCUDALesson
			// The first release's exercises did not ask this, and a regrade must not take their marks away.
			if kernel, isKernel := e.Rules.(judge.Kernel); isKernel && !IsReserved(id) {
				kernel.KeepsInputs = true
				e.Rules = kernel
			}
			all = append(all, e.InBothLanguages())
		}
	}
	return all
})

// Find returns the exercise with that id.
func Find(id string) (*judge.Exercise, error) {
	var ids []string
	for _, e := range All() {
		if e.ID == id {
			return e, nil
		}
		ids = append(ids, e.ID)
	}
	nearest := prose.Join(near.Ranked(id, ids, 3), "and")
	return nil, fmt.Errorf("there is no exercise %q; the nearest are %s. "+
		"`warpbook exercises`, or exercises.List() in a cell, shows them all",
		prose.Clip(id, 60), nearest)
}
