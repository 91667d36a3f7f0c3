// Package grade checks answers in files, releases an assignment's notebook, and
// grades a class from an LMS's download to its upload.
//
// A submission is untrusted. Its answers run in a worker process, which gets
// source and inputs and returns values; this process judges and scores them.
package grade

// Grading takes these steps:
//
//  1. The assignment is read, and its reference solutions are run (internal/assignment).
//  2. The download's files are sorted out by student (internal/submission).
//  3. The students are paired with the class list, their extensions and their overrides (class.go, enrol.go),
//     with what markers have entered (marking_scores.go), and with their variants (variants.go).
//  4. Several at a time, each is judged in a worker of their own (student.go), and scored (score.go).
//  5. The results are gathered (gather.go), and entered in the LMS's export (upload.go).
//  6. Only then do the new files replace those of an earlier run (output.go).

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/exercises/internal/checks"
	"github.com/warpbook/warpbook/exercises/internal/course"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/usertext"
)

// Grader runs answers in workers.
type Grader struct {
	// Worker is the command line that starts one: {"/path/to/warpbook", "worker"}.
	Worker []string
	// Progress, if set, is told of each student who is done. Calls may overlap.
	Progress func(total int)
	// Warn, if set, is told what to check in an assignment that is released, or packed for Gradescope.
	Warn func(message string)
	// GradescopeTimeout is the time that Gradescope allows an autograder. Zero is its default, ten minutes.
	GradescopeTimeout time.Duration
}

// Check judges the answer to an exercise in a notebook, Go or CUDA C file, or in a folder
// or zip of one student's files. It picks the answer as [Grader.Grade] does, and tries it on
// the cases that exercises.Check uses. An instructor's own exercise is read from the
// notebook, or from its ID.checks.json, which is beside the work or in the working folder.
func (g Grader) Check(ctx context.Context, id, path string) (exercises.Verdict, error) {
	cells, leftOut, unread := readOwnWork(path)
	exercise, err := findChecks(id, path, cells)
	if err := cmp.Or(err, unread); err != nil {
		return exercises.Verdict{}, err
	}
	worker := trial.Remote{Command: g.Worker}
	defer worker.Close()
	judged, err := judgeCells(ctx, &worker, exercise.Paper(0), cells)
	judged.Message = strings.Join(slices.Concat([]string{judged.Message}, judged.notes(), leftOut), "\n")
	return judged.verdict(), err
}

// findChecks returns an exercise as a student has it. Their instructor's comes before a built-in one.
func findChecks(id, path string, cells []trial.Cell) (*judge.Exercise, error) {
	folder := path
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		folder = filepath.Dir(path)
	}
	exercise, notFound := checks.Find(id, folder, ".")
	isInFile := notFound == nil && !exercise.IsBuiltIn()
	if isInFile || course.IsReserved(id) {
		return exercise, nil
	}
	for _, cell := range cells {
		_, packed, _, found := cutChecks(cell.Source)
		if !found || cell.Unread != "" {
			continue
		}
		loaded, err := checks.Unpack(packed)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if i := slices.IndexFunc(loaded, func(e *judge.Exercise) bool { return e.ID == id }); i >= 0 {
			return loaded[i], nil
		}
	}
	return exercise, notFound
}

// readOwnWork returns the cells at a path, and notes on the files that were left out.
func readOwnWork(path string) (cells []trial.Cell, notes []string, err error) {
	info, err := os.Stat(path)
	if err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(path), ".zip")) {
		download, err := submission.Open(path, submission.Options{OneStudent: true})
		if err != nil {
			return nil, nil, err
		}
		defer download.Close()
		cells, notes, err = download.Submissions[0].Cells()
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		return cells, notes, nil
	}
	data, err := usertext.ReadBytes(path, submission.MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	cells, err = submission.Cells(filepath.Base(path), data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return cells, nil, nil
}

// Job is one run of [Grader.Grade].
type Job struct {
	Submissions string   // a folder or a zip
	Assignment  string   // a TOML file, or else
	Exercises   []string // the ids of built-in exercises, worth a point each
	Out         string   // the folder for the results

	Roster    string // optional: a class list, so that absent students are "missing"
	Gradebook string // optional: a Canvas, Moodle or Brightspace export to fill in; it is a roster too
	Column    string // of a Canvas or Brightspace export, if the assignment's title does not name it
	Groups    string // optional: a table of who is in which group, so that every member gets its grade
	Scale     string // for a Moodle scale, the least score for each item, as in "Pass=5,Merit=8"

	// ExportAnswers writes each student's answers as files, in the folder "answers", for a tool that finds copying.
	ExportAnswers bool
}

// Grade grades a class, and writes grades.csv, a feedback page for each student
// and a class report in job.Out, with the pages in feedback.zip too for a download from
// Canvas or Moodle. Until it has finished, earlier results there stay as they were.
func (g Grader) Grade(ctx context.Context, job Job) (*Results, error) {
	a, err := g.assignmentOf(ctx, job)
	if err != nil {
		return nil, err
	}
	c, err := openClass(job, a)
	if err != nil {
		return nil, err
	}
	defer c.download.Close()
	if err := c.assignVariants(ctx); err != nil {
		return nil, err
	}

	out, err := newOutput(job.Out)
	if err != nil {
		return nil, err
	}
	defer out.discardStaging()

	err = g.markClass(ctx, c, out)
	if errors.Is(err, context.Canceled) {
		return nil, fmt.Errorf("grading was interrupted, and %s is as it was", job.Out)
	}
	if err != nil {
		return nil, err
	}
	if err := c.marking.requireUnchanged(); err != nil {
		return nil, err
	}
	results := c.gatherResults()
	if job.ExportAnswers {
		if err := out.exportAnswers(c); err != nil {
			return nil, err
		}
	}
	return results, out.publish(c, results)
}

func (g Grader) assignmentOf(ctx context.Context, job Job) (*assignment.Assignment, error) {
	hasFile := job.Assignment != ""
	hasExercises := len(job.Exercises) > 0
	switch {
	case hasFile == hasExercises:
		return nil, errors.New("say what to grade, with either --assignment FILE or --exercises ID,ID")
	case hasFile:
		return assignment.Read(ctx, job.Assignment, g.Worker)
	default:
		return assignment.OfExercises(job.Exercises)
	}
}

// markClass marks as many students at a time as there are cores. Each page is
// written at once, so that a large class's verdicts and figures do not pile up.
func (g Grader) markClass(ctx context.Context, c *class, out *output) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range c.students {
		group.Go(func() error {
			theirs := cmp.Or(s.variant.assignment, c.assignment)
			judgements, err := s.mark(ctx, theirs, g.Worker)
			if err != nil {
				return err
			}
			if g.Progress != nil {
				g.Progress(len(c.students))
			}
			return out.stage(theirs, s, judgements)
		})
	}
	return group.Wait()
}
