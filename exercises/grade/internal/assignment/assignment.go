// Package assignment reads an instructor's assignment file.
package assignment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/grade/internal/tomlfile"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// Version is the newest format.
const Version = 1

// The languages that students answer in.
const (
	Go   = "go"
	CUDA = "cuda"
)

// Assignment is the work that was set, ready to judge.
type Assignment struct {
	Name          string // the file's, without its extension
	Source        string // the file's text
	Title         string
	Instructions  string // Markdown
	Language      string // of the starters; answers in either are taken
	PartialCredit float64
	Deadline      Deadline
	Tasks         []Task
}

// Task is one exercise of an assignment.
type Task struct {
	*judge.Paper
	Points float64
	// SelfCheck is what students get of an instructor's own exercise; nil for a built-in one.
	SelfCheck *judge.SelfCheck
}

// MaxScore returns the sum of the points.
func (a *Assignment) MaxScore() (sum float64) {
	for _, task := range a.Tasks {
		sum += task.Points
	}
	return sum
}

// file is the TOML format.
type file struct {
	Version       int            `toml:"version"`
	Title         string         `toml:"title"`
	Instructions  string         `toml:"instructions"`
	Seed          int64          `toml:"seed"`
	Language      string         `toml:"language"`
	PartialCredit float64        `toml:"partial_credit"`
	Due           any            `toml:"due"`
	TimeZone      string         `toml:"time_zone"`
	Late          latePolicy     `toml:"late"`
	Extensions    map[string]any `toml:"extensions"`
	Exercises     []entry        `toml:"exercise"`
}

// OfExercises returns an assignment of built-in exercises, a point each.
func OfExercises(ids []string) (*Assignment, error) {
	a := &Assignment{Name: "exercises", Title: "Exercises", Language: Go}
	for _, id := range ids {
		exercise, err := course.Find(strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		if a.Has(exercise.ID) {
			return nil, fmt.Errorf("the exercise %s is listed twice; list it once", exercise.ID)
		}
		a.Tasks = append(a.Tasks, Task{Paper: exercise.Paper(0), Points: 1})
	}
	if len(a.Tasks) == 0 {
		return nil, errors.New("name at least one exercise; `warpbook exercises` lists them")
	}
	return a, nil
}

// Has reports whether the assignment sets that exercise.
func (a *Assignment) Has(id string) bool {
	return slices.ContainsFunc(a.Tasks, func(t Task) bool { return t.ID == id })
}

// Read reads an assignment file, and runs its reference solutions in a worker.
func Read(ctx context.Context, path string, worker []string) (*Assignment, error) {
	var f file
	source, err := tomlfile.Read(path, Version, &f)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	a := &Assignment{Name: name, Source: source.Text, Title: cmp.Or(f.Title, name), Instructions: f.Instructions,
		Language: cmp.Or(strings.ToLower(f.Language), Go), PartialCredit: f.PartialCredit}
	switch {
	case a.Language != Go && a.Language != CUDA:
		return nil, source.Errorf("language", "the language is %q or %q, not %q", Go, CUDA, f.Language)
	case !within(f.PartialCredit, 0, 1):
		return nil, source.Errorf("partial_credit", "partial_credit is a share from 0 to 1, such as 0.5, not %v", f.PartialCredit)
	case len(f.Exercises) == 0:
		return nil, source.Errorf("exercise", `there are no exercises; add [[exercise]], and under it id = "index-1d"`)
	}
	if a.Deadline, err = readDeadline(source, f); err != nil {
		return nil, err
	}
	for i, e := range f.Exercises {
		r := entryReader{entry: e, source: source, key: fmt.Sprint("exercise.", i), seed: uint64(f.Seed), worker: worker}
		task, err := r.task(ctx)
		if err != nil {
			return nil, err
		}
		for _, earlier := range a.Tasks {
			if name := task.Request.Signature.Name; earlier.ID == task.ID {
				return nil, r.errorf("id", "the exercise %s is listed twice; list it once", task.ID)
			} else if name == earlier.Request.Signature.Name {
				return nil, r.errorf("id", "%s and %s would both have students declare %s; rename one", earlier.ID, task.ID, name)
			}
		}
		a.Tasks = append(a.Tasks, task)
	}
	return a, nil
}

// within is false for a NaN too.
func within(x, low, high float64) bool { return x >= low && x <= high }
