package grade

// Gradescope kills an autograder that passes its memory or its time. So results.json is
// written before the submission is opened, and again after each exercise. At the timeout
// Gradescope gives 0 whatever that file holds, so grading also ends in good time by itself.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/usertext"
)

const defaultGradescopeTimeout = 10 * time.Minute

// gradescopeRun is the grading of one submission.
type gradescopeRun struct {
	assignment *assignment.Assignment
	root       string
	visibility string
	end        time.Time // when it must be over

	student    student
	judgements []judgement // so far
	checks     []string    // the verdicts on the visible cases of functions and kernels
}

// RunGradescope grades root/submission, and writes root/results/results.json,
// which at any moment holds the marks so far. Lateness is left to Gradescope.
func (g Grader) RunGradescope(ctx context.Context, assignmentPath, root, visibility string) error {
	timeout := cmp.Or(g.GradescopeTimeout, defaultGradescopeTimeout)
	end := time.Now().Add(timeout - timeout/10)
	if err := g.checkGradescopeSettings(visibility); err != nil {
		return err
	}
	a, err := assignment.Read(ctx, assignmentPath, g.Worker)
	if err != nil {
		return err
	}
	run := &gradescopeRun{assignment: a, root: root, visibility: visibility, end: end}
	if err := run.chooseVariant(ctx); err != nil {
		return err
	}
	if err := run.write(); err != nil {
		return err
	}

	download, err := submission.Open(filepath.Join(root, "submission"), submission.Options{OneStudent: true})
	if err != nil {
		return err
	}
	defer download.Close()
	run.student.work = download.Submissions[0]
	cells, readable := run.student.readWork(a)
	if !readable {
		return run.write()
	}
	run.student.flagOthersCodes(cells)
	debug.FreeOSMemory() // the worker may need what a large notebook took to read
	return run.judgeAll(ctx, g.Worker, cells)
}

func (r *gradescopeRun) judgeAll(ctx context.Context, command []string, cells []trial.Cell) error {
	worker := trial.Remote{Command: command}
	defer worker.Close()

	// Half of the time is kept in equal shares, so that slow answers cannot use up the later ones'.
	tasks := r.assignment.Tasks
	share := time.Until(r.end) / time.Duration(2*len(tasks))
	for i, task := range tasks {
		later := time.Duration(len(tasks) - 1 - i)
		timed, cancel := context.WithDeadline(ctx, r.end.Add(-later*share))
		judged, err := r.student.judgeTask(timed, &worker, task, cells)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			outOfTime := trial.Fail(trial.Endless, "it was still running when its share of Gradescope's time ran out")
			judged.Verdict, err = task.Judge(outOfTime), nil
		}
		if err != nil {
			return err
		}
		r.judgements = append(r.judgements, judged)
		if err := r.write(); err != nil {
			return err
		}
	}
	return r.checkVisibleCases(ctx, &worker, cells)
}

// checkVisibleCases tells the student at once what their own checks would, with whatever time is left. A program's
// visible cases are tests of their own.
func (r *gradescopeRun) checkVisibleCases(ctx context.Context, worker *trial.Remote, cells []trial.Cell) error {
	timed, cancel := context.WithDeadline(ctx, r.end)
	defer cancel()
	for i, task := range r.assignment.Tasks {
		if !hasExamples(task) || r.judgements[i].Mistake == judge.Pending {
			continue
		}
		exercise, err := task.SelfCheck.Exercise()
		if err != nil {
			return err
		}
		judged, err := judgeCells(timed, worker, exercise.Paper(0), cells)
		if timed.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		r.checks = append(r.checks, judged.verdict().String())
		if err := r.write(); err != nil {
			return err
		}
	}
	return nil
}

func hasExamples(task assignment.Task) bool {
	return task.SelfCheck != nil && len(task.SelfCheck.Examples) > 0
}

// chooseVariant takes the word of Gradescope, which knows who logged in, for whose the work is.
func (r *gradescopeRun) chooseVariant(ctx context.Context) error {
	if !r.assignment.Varies() {
		return nil
	}
	const maxMetadataBytes = 64 << 20 // It has the results of every earlier submission.
	data, err := usertext.ReadBytes(filepath.Join(r.root, "submission_metadata.json"), maxMetadataBytes)
	if err != nil {
		return err
	}
	var metadata struct {
		Users []struct{ Email, SID, Name string }
	}
	if err := json.Unmarshal(data, &metadata); err != nil {
		return fmt.Errorf("cannot read Gradescope's submission_metadata.json: %w", err)
	}
	variants, err := readVariants(r.assignment)
	if err != nil {
		return err
	}
	var names [][]string
	for _, user := range metadata.Users {
		theirs := []string{user.Email, user.SID}
		if !variants.hasAddresses() { // Students can change their own names.
			theirs = append(theirs, user.Name)
		}
		names = append(names, theirs)
	}
	labels := slices.DeleteFunc(variants.labelsOf(names), func(label string) bool { return label == "" })
	if len(labels) == 0 {
		r.student.note("You are not on the assignment's class list.")
		return nil
	}
	r.student.variant = studentsVariant{variants: variants, label: variants.firstOf(labels), partners: labels}
	r.assignment, err = r.assignment.For(ctx, r.student.variant.label)
	return err
}
