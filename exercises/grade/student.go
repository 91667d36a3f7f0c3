package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade/internal/assignment"
	"github.com/warpbook/warpbook/exercises/grade/internal/submission"
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// student is somebody who handed work in, is on the class list, or both.
type student struct {
	work *submission.Submission // nil if missing; the members of a group share one
	listing
	variant studentsVariant
	entered map[string]enteredMark // in the marking sheet, by exercise

	// Marking fills in the rest.
	result      StudentResult
	answers     []*trial.Answer // what was graded for each task; nil where nothing was found
	protections []string        // in force in their worker; nil if none was started
	flags       []string        // what the instructor should look at
	remarks     []string        // for the instructor's notes alone, and not for the summary or the page
}

// mark judges and scores the student. It returns a judgement for each of the
// assignment's tasks, or none if there was no work that could be read.
func (s *student) mark(ctx context.Context, a *assignment.Assignment, worker []string) ([]judgement, error) {
	judgements, err := s.judgeWork(ctx, a, worker)
	if err != nil {
		return nil, err
	}
	s.score(a, judgements)
	return judgements, ctx.Err()
}

// judgeWork tries every task in a worker that nobody else uses, so that no answer
// can affect another student's.
func (s *student) judgeWork(ctx context.Context, a *assignment.Assignment, command []string) ([]judgement, error) {
	cells, readable := s.readWork(a)
	if !readable {
		return nil, nil
	}
	s.flagOthersCodes(cells)

	worker := trial.Remote{Command: command}
	defer worker.Close()
	var judgements []judgement
	for _, task := range a.Tasks {
		judged, err := s.judgeTask(ctx, &worker, task, cells)
		if err != nil {
			return nil, err
		}
		if err := s.flagIfRightOnDigits(ctx, &worker, task, cells, judged); err != nil {
			return nil, err
		}
		if err := s.flagIfRightForOthers(ctx, &worker, task, cells, judged); err != nil {
			return nil, err
		}
		judgements = append(judgements, judged)
	}
	s.protections = worker.Protections
	return judgements, nil
}

// readWork returns the student's cells, and sets their status.
func (s *student) readWork(a *assignment.Assignment) (cells []trial.Cell, readable bool) {
	if s.work == nil {
		s.result.Status = Missing
		return nil, false
	}
	cells, notes, err := s.work.Cells()
	if err != nil && a.HasAny((*judge.Exercise).IsWritten) {
		cells = s.work.OnlyWords()
	}
	isAnswered := func(task assignment.Task) bool { return task.IsWritten() && writtenAnswer(task, cells) != nil }
	if err != nil && !slices.ContainsFunc(a.Tasks, isAnswered) {
		s.result.Status = Unreadable
		s.note(err.Error() + ".")
		return nil, false
	}
	s.result.Status = Graded
	s.note(notes...)
	return cells, true
}

// note adds sentences that both the student and the instructor see.
func (s *student) note(sentences ...string) {
	s.result.Notes = append(s.result.Notes, sentences...)
}

// judgeTask judges the student's answer to one task, and records what was graded and what had to be chosen.
func (s *student) judgeTask(
	ctx context.Context, worker *trial.Remote, task assignment.Task, cells []trial.Cell,
) (judged judgement, err error) {
	switch {
	case task.IsWritten():
		judged = pendingJudgement(task, "")
		judged.Answer = writtenAnswer(task, cells)
	case task.Values != "" && !s.variant.isKnown():
		judged = pendingJudgement(task, "This has not been graded, since it is not known which variant is yours.")
	default:
		judged, err = judgeCells(ctx, worker, task.Paper, cells)
	}
	if err != nil {
		return judgement{}, err
	}
	s.answers = append(s.answers, judged.Answer)
	for _, note := range judged.notes() {
		if !slices.Contains(s.result.Notes, note) {
			s.note(note)
			s.flag(note)
		}
	}
	if judged.Mistake == string(trial.Unsupported) {
		s.flag(fmt.Sprintf("The answer to %s uses something that the simulator lacks, and may be right on a card. "+
			"Their page says what; to give it points, use %s.", task.ID, overridesFile))
	}
	return judged, nil
}

// The most characters that are kept of each text from a worker.
const (
	maxAnswerLength = 100_000
	maxNoteLength   = 1000
	maxPlaceLength  = 200
)

// A judgement is a verdict, with what it was given on.
type judgement struct{ judge.Marking }

func pendingJudgement(task assignment.Task, message string) (j judgement) {
	j.Verdict = judge.Verdict{Exercise: task.ID, Mistake: judge.Pending, Message: message}
	return j
}

func (j judgement) verdict() exercises.Verdict { return exercises.Verdict(j.Verdict) }

// notes returns what had to be chosen, or could not be taken.
func (j judgement) notes() (notes []string) {
	for line := range strings.Lines(prose.Clip(j.Note, maxNoteLength)) {
		notes = append(notes, strings.TrimSpace(line))
	}
	return notes
}

// judgeCells has the worker try the answer in cells on a paper's inputs, and judges what comes back.
func judgeCells(ctx context.Context, worker *trial.Remote, paper *judge.Paper, cells []trial.Cell) (judgement, error) {
	// Most of a notebook is prose, which the worker needs only if it may hold the answer.
	sign := paper.Request.Signature.Name
	if paper.IsProgram() {
		sign = "__global__"
	}
	cells = slices.DeleteFunc(slices.Clone(cells), func(c trial.Cell) bool {
		return c.Unread != "" && c.Source != "" && !strings.Contains(c.Source, sign)
	})
	for i, cell := range cells { // Nor does it need the notebook's checks, which may be long.
		if before, packed, after, found := cutChecks(cell.Source); found {
			cells[i].Source = before + strings.Repeat("\n", strings.Count(packed, "\n")) + after
		}
	}
	marking, err := paper.Mark(func(request trial.Request) (trial.Result, error) {
		request.Cells = cells
		return worker.Try(ctx, request)
	})
	if answer := marking.Answer; answer != nil {
		answer.Cell = prose.Clip(answer.Cell, maxPlaceLength)
		answer.Source = prose.Clip(answer.Source, maxAnswerLength)
	}
	return judgement{marking}, err
}
