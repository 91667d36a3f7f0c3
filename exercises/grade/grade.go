// Package grade checks answers in files, releases an assignment's notebook, and
// grades a class from an LMS's download to its upload.
//
// A submission is untrusted. Its answers run in a worker process, which gets
// source and inputs and returns values; this process judges and scores them.
package grade

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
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
}

// Check judges the answer to a built-in exercise in a notebook, Go or CUDA C
// file, on the cases that exercises.Check uses.
func (g Grader) Check(ctx context.Context, id, path string) (exercises.Verdict, error) {
	exercise, err := course.Find(id)
	if err != nil {
		return exercises.Verdict{}, err
	}
	data, err := usertext.ReadBytes(path, submission.MaxFileBytes)
	if err != nil {
		return exercises.Verdict{}, err
	}
	cells, err := submission.Cells(path, data)
	if err != nil {
		return exercises.Verdict{}, fmt.Errorf("%s: %w", path, err)
	}
	worker := trial.Remote{Command: g.Worker}
	defer worker.Close()
	return judgeCells(ctx, &worker, exercise.Paper(0), cells)
}

func judgeCells(ctx context.Context, worker *trial.Remote, paper *judge.Paper, cells []trial.Cell) (exercises.Verdict, error) {
	request := paper.Request
	request.Cells = cells
	result, err := worker.Try(ctx, request)
	if err != nil {
		return exercises.Verdict{}, err
	}
	return exercises.Verdict(paper.Judge(result)), nil
}

// Job is one run of [Grader.Grade].
type Job struct {
	Submissions string   // a folder or a zip
	Assignment  string   // a TOML file, or else
	Exercises   []string // the ids of built-in exercises, worth a point each
	Out         string   // the folder for the results

	Roster    string // optional: a class list, so that absent students are "missing"
	Gradebook string // optional: a Canvas or Moodle export to fill in; it is a roster too
	Column    string // of a Canvas export, if the assignment's title does not name it
}

// Grade grades a class, and writes grades.csv, a feedback page for each student
// and a class report in job.Out. Until it has finished, earlier results there
// stay as they were.
func (g Grader) Grade(ctx context.Context, job Job) (*Results, error) {
	a, err := g.assignmentOf(ctx, job)
	if err != nil {
		return nil, err
	}
	download, err := submission.Open(job.Submissions, submission.Options{Skip: job.Out, Assignment: a.Name, Zone: a.Deadline.Zone})
	if err != nil {
		return nil, err
	}
	defer download.Close()
	c, err := newClass(job, a, download)
	if err != nil {
		return nil, err
	}
	out, err := newOutput(job.Out)
	if err != nil {
		return nil, err
	}
	defer out.discard()

	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range c.students {
		group.Go(func() error {
			verdicts, err := g.mark(groupCtx, a, s)
			if err != nil {
				return err
			}
			if g.Progress != nil {
				g.Progress(len(c.students))
			}
			return out.stage(s.result.Feedback, feedbackPage(a, s.result, verdicts))
		})
	}
	if err := group.Wait(); errors.Is(err, context.Canceled) {
		return nil, fmt.Errorf("grading was interrupted, and %s is as it was", job.Out)
	} else if err != nil {
		return nil, err
	}
	results := c.results()
	return results, out.publish(c, results)
}

func (g Grader) assignmentOf(ctx context.Context, job Job) (*assignment.Assignment, error) {
	if (job.Assignment == "") == (len(job.Exercises) == 0) {
		return nil, errors.New("say what to grade, with either --assignment FILE or --exercises ID,ID")
	}
	if job.Assignment == "" {
		return assignment.OfExercises(job.Exercises)
	}
	return assignment.Read(ctx, job.Assignment, g.Worker)
}

// mark judges and scores one student, in a worker that nobody else uses.
func (g Grader) mark(ctx context.Context, a *assignment.Assignment, s *student) (verdicts []exercises.Verdict, err error) {
	if s.work != nil {
		cells, notes, unreadable := s.work.Cells()
		if s.result.Status = Graded; unreadable != nil {
			s.result.Status, notes = Unreadable, []string{unreadable.Error() + "."}
		}
		s.result.Notes = append(s.result.Notes, notes...)
		worker := trial.Remote{Command: g.Worker}
		defer worker.Close()
		for i := 0; i < len(a.Tasks) && unreadable == nil; i++ {
			verdict, err := judgeCells(ctx, &worker, a.Tasks[i].Paper, cells)
			if err != nil {
				return nil, err
			}
			verdicts = append(verdicts, verdict)
		}
		s.protections = worker.Protections
	}
	s.score(a, verdicts)
	return verdicts, ctx.Err()
}
