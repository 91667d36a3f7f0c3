// Package assignment reads an instructor's assignment file.
//
// The TOML is decoded into plain structs, and then checked, so that every mistake
// is reported with its line. Each [[exercise]] becomes a [Task] that is ready to
// judge. For a function or a program of the instructor's own, that means running the
// solution on the cases here, once, and keeping what it did. An exercise that varies
// by student is read again for each of its variants (variants.go). What is allowed, but
// unlikely to be meant, is left to [Assignment.Review].
package assignment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/warpbook/warpbook/exercises/grade/internal/tomlfile"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/language"
)

// Version is the newest format.
const Version = 1

// The languages that students answer in.
const (
	Go   = string(language.Go)
	CUDA = string(language.CUDA)
)

// Assignment is the work that was set, ready to judge.
type Assignment struct {
	Name          string // the file's, without its extension
	Source        string // the file's text
	Title         string
	Instructions  string  // Markdown
	Language      string  // of the starters; answers in either are taken
	PartialCredit float64 // the most that a wrong function earns, as a share of its points
	ShowKeys      *bool   // whether feedback gives questions' keys and working; nil if the file does not say
	Deadline      Deadline
	Tasks         []Task
	Roster        string // the path of the class list that the file names, or ""
	// Variant is the code of the student whose tasks these are, or "" if they are nobody's. See [Assignment.For].
	Variant string

	*reading // nil if there is no file
}

// A reading is what an assignment keeps of its file, to read variants from.
type reading struct {
	source     *tomlfile.File
	folder     *folder
	seed       uint64
	worker     []string // the command that starts one
	entries    []entry
	rosterName string // in the folder
	language   string

	variants     sync.Map     // a func() (Task, error) for each variantKey
	elementsKept atomic.Int64 // in the buffers of those
}

// Task is one exercise of an assignment.
type Task struct {
	*judge.Paper
	Points float64
	// SelfCheck is what students get of an instructor's own exercise; nil for a built-in one.
	SelfCheck *judge.SelfCheck
	// OnDigits is the same exercise with only digits in its buffers. It is nil
	// unless other values were drawn, and the instructor did not ask for them.
	OnDigits *judge.Paper
	// Values says what its variant is made of, as in "n = 300". It is "" if the exercise does not vary.
	Values string

	doubts []error // for [Assignment.Review]
}

// MaxScore returns the sum of the points.
func (a *Assignment) MaxScore() float64 {
	sum := 0.0
	for _, task := range a.Tasks {
		sum += task.Points
	}
	return sum
}

// IDs returns the exercises' ids, in order.
func (a *Assignment) IDs() []string {
	var ids []string
	for _, task := range a.Tasks {
		ids = append(ids, task.ID)
	}
	return ids
}

// Has reports whether the assignment sets that exercise.
func (a *Assignment) Has(id string) bool {
	return slices.Contains(a.IDs(), id)
}

// OfExercises returns an assignment of built-in exercises, a point each.
func OfExercises(ids []string) (*Assignment, error) {
	if len(ids) == 0 {
		return nil, errors.New("name at least one exercise; `warpbook exercises` lists them")
	}
	a := &Assignment{Name: "exercises", Title: "Exercises", Language: Go}
	for _, id := range ids {
		exercise, err := course.Find(strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		if err := a.add(Task{Paper: exercise.Paper(0), Points: defaultPoints}); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *Assignment) add(task Task) error {
	if a.Has(task.ID) {
		return fmt.Errorf("the exercise %s is listed twice; list it once", task.ID)
	}
	a.Tasks = append(a.Tasks, task)
	return nil
}

// settings is the TOML format.
type settings struct {
	Version       int            `toml:"version"`
	Title         string         `toml:"title"`
	Instructions  string         `toml:"instructions"`
	Seed          int64          `toml:"seed"` // chooses the hidden cases
	Language      string         `toml:"language"`
	PartialCredit float64        `toml:"partial_credit"`
	ShowKeys      *bool          `toml:"show_keys"`
	Due           any            `toml:"due"` // a date, or a time with or without an offset
	TimeZone      string         `toml:"time_zone"`
	Late          latePolicy     `toml:"late"`
	Roster        string         `toml:"roster"`
	Extensions    map[string]any `toml:"extensions"` // times like Due, by student
	Exercises     []entry        `toml:"exercise"`
}

// Read reads an assignment file, and runs its reference solutions in a worker.
func Read(ctx context.Context, path string, worker []string) (*Assignment, error) {
	var s settings
	source, err := tomlfile.Read(path, Version, &s)
	if err != nil {
		return nil, err
	}
	if err := s.check(source); err != nil {
		return nil, err
	}
	deadline, err := readDeadline(source, s)
	if err != nil {
		return nil, err
	}

	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	a := &Assignment{
		Name:          name,
		Source:        source.Text,
		Title:         cmp.Or(s.Title, name),
		Instructions:  s.Instructions,
		Language:      s.language(),
		PartialCredit: s.PartialCredit,
		ShowKeys:      s.ShowKeys,
		Deadline:      deadline,
	}
	a.reading = &reading{
		source:   source,
		folder:   newFolder(path),
		seed:     uint64(s.Seed),
		worker:   worker,
		entries:  s.Exercises,
		language: s.language(),
	}
	if err := a.readRoster(s.Roster); err != nil {
		return nil, err
	}
	for i := range s.Exercises {
		task, err := a.taskFor(ctx, i, "")
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(a.checkDeclaredName(task), a.add(task)); err != nil {
			return nil, source.Errorf(entryKey(i)+".id", "%v", err)
		}
	}
	return a, nil
}

// Files returns the files that the assignment's own refers to.
func (a *Assignment) Files() []cudalab.File { return a.folder.filesRead() }

// HasAny reports whether some task is of a kind, such as [judge.Exercise.IsProgram].
func (a *Assignment) HasAny(isOfKind func(*judge.Exercise) bool) bool {
	return slices.ContainsFunc(a.Tasks, func(task Task) bool { return isOfKind(task.Exercise) })
}

func (s settings) language() string {
	return cmp.Or(strings.ToLower(s.Language), Go)
}

func (s settings) check(source *tomlfile.File) error {
	if s.language() != Go && s.language() != CUDA {
		return source.Errorf("language", "the language is %q or %q, not %q", Go, CUDA, s.Language)
	}
	if !within(s.PartialCredit, 0, 1) {
		return source.Errorf("partial_credit", "partial_credit is a share from 0 to 1, such as 0.5, not %v",
			s.PartialCredit)
	}
	if len(s.Exercises) == 0 {
		return source.Errorf("exercise", `there are no exercises; add [[exercise]], and under it id = "index-1d"`)
	}
	return nil
}

// checkDeclaredName refuses a task whose answer has another's name, since answers are found by name.
func (a *Assignment) checkDeclaredName(task Task) error {
	name := task.Request.Signature.Name
	isDeclared := func(t Task) bool { return !t.IsProgram() && !t.IsWritten() }
	for _, other := range a.Tasks {
		if isDeclared(task) && isDeclared(other) && other.ID != task.ID && other.Request.Signature.Name == name {
			return fmt.Errorf("%s and %s would both have students declare %s; rename one", other.ID, task.ID, name)
		}
	}
	return nil
}

// within reports whether low ≤ x ≤ high, which is false for a NaN too.
func within(x, low, high float64) bool {
	return x >= low && x <= high
}
