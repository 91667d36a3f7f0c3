// Package course holds the built-in exercises, one to a file, and the lessons'
// predictions. A file adds its exercise by calling add as it is initialised.
package course

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
)

// exercises never changes once the package is initialised.
var exercises []*judge.Exercise

func add(e judge.Exercise) { exercises = append(exercises, &e) }

// All returns the exercises, by lesson.
func All() []*judge.Exercise {
	return slices.SortedStableFunc(slices.Values(exercises), func(a, b *judge.Exercise) int { return cmp.Compare(a.Lesson, b.Lesson) })
}

// Find returns the exercise with that id.
func Find(id string) (*judge.Exercise, error) {
	var ids []string
	for _, e := range exercises {
		if e.ID == id {
			return e, nil
		}
		ids = append(ids, e.ID)
	}
	return nil, fmt.Errorf("there is no exercise %q; the nearest are %s. `warpbook exercises`, or exercises.List() in a cell, shows them all",
		prose.Clip(id, 60), prose.Join(near.Ranked(id, ids, 3), "and"))
}
