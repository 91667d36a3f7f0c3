// Package answer picks a student's answer out of their cells, loads it with only the
// allowed names, and runs its trial. The grader's worker and a check in a cell both
// go through it, so they give one verdict.
//
// It takes four steps. It lists the declarations of the answer's name, in either
// language, and takes the last that is not a starter (choose.go). It says what else
// it saw (notes.go). For an answer in Go, it finds the helpers that this had when it
// was declared (pick.go), and evaluates just those (load.go).
package answer

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
)

// Try finds the answer among a request's cells, in Go or in CUDA C, and runs its trial.
// Before that it gives found the result's Note and Answer, in case the trial never ends.
func Try(request trial.Request, found func(trial.Result)) (result trial.Result) {
	defer failOnPanic(&result)
	if request.Program != nil {
		return tryProgram(request, found)
	}
	s := search(request)
	chosen := s.gradersChoice()
	note := strings.Join(s.notes(chosen), "\n")
	if chosen == nil {
		result = trial.Fail(trial.Missing, s.describeMissing())
	} else {
		found(trial.Result{Note: note, Answer: s.textOf(chosen)})
		result = s.try(chosen, io.Discard)
	}
	result.Note = note
	return result
}

// textOf returns a candidate as far as it is known before it is compiled.
func (s *survey) textOf(c *candidate) *trial.Answer {
	cell := s.request.Cells[c.cell]
	answer := &trial.Answer{Cell: cell.Name, Line: c.line, Source: cell.Source, CUDA: cell.CUDA}
	if c.part != nil {
		answer.Source = c.part.Source
	}
	return answer
}

// failOnPanic is deferred, and makes a failure of whatever the answer has panicked with.
func failOnPanic(result *trial.Result) {
	if reason := recover(); reason != nil {
		*result = trial.Result{Failure: trial.FailureOf(reason)}
	}
}

// try runs a candidate's trial. What an answer in Go prints goes to stdout.
func (s *survey) try(c *candidate, stdout io.Writer) trial.Result {
	if s.isOwnStarter(c.cell) {
		return trial.Fail(trial.Missing, stillTheStarter)
	}
	if c.part == nil {
		return trial.RunCUDA(s.request, s.request.Cells[c.cell])
	}
	loaded := s.loadAnswer(c.part, stdout)
	result := trial.Result{Failure: loaded.failure}
	if loaded.failure == nil {
		result = trial.Run(s.request, loaded.value)
	}
	result.Answer = s.textOf(c)
	result.Answer.Source = sourceOf(loaded.groups)
	return result
}

// maxFailedHelpers is how many declarations that do not compile are passed over.
const maxFailedHelpers = 8

// loadAnswer loads an answer with its helpers. A notebook does not say in which order
// its cells were run, so if the plain reading does not compile, others are tried.
func (s *survey) loadAnswer(answer *part, stdout io.Writer) loading {
	var attempts []loading
	attempt := func(r reading) loading {
		groups := s.neededBy(answer, r)
		for _, earlier := range attempts {
			if slices.EqualFunc(earlier.groups, groups, slices.Equal) {
				return earlier
			}
		}
		attempts = append(attempts, load(s.request, groups, stdout))
		return attempts[len(attempts)-1]
	}

	plain := attempt(reading{})
	plain.blameVariable(answer)
	if plain.failure == nil || plain.failure.Kind == trial.Endless {
		return plain
	}
	readings := []reading{{keepsWellKnown: true}}
	failed := map[*part]bool{}
	for latest := plain; len(failed) < maxFailedHelpers && latest.mayDoWithout(answer); {
		for _, p := range latest.failedAt {
			failed[p] = true
		}
		latest = attempt(reading{failed: maps.Clone(failed)})
		if latest.failure == nil {
			return latest
		}
	}
	if plain.failure.Kind == trial.DoesNotCompile {
		readings = append(readings, reading{takesLast: true})
	}
	for _, r := range readings {
		if other := attempt(r); other.failure == nil {
			return other
		}
	}
	return plain
}

// blameVariable rewords the refusal of a name that the answer reaches through a variable of another cell. That is
// usually one of the lesson's own, and the student has never typed the name.
func (l loading) blameVariable(answer *part) {
	if l.failure == nil || l.failure.Kind != trial.NotAllowed || slices.Contains(l.failedAt, answer) {
		return
	}
	for _, p := range inOrder(l.groups) {
		if !p.isVariable() || p.isFunction() || p.cellIndex == answer.cellIndex {
			continue
		}
		for _, name := range p.Names {
			if slices.Contains(answer.Uses, name) {
				l.failure.Message = fmt.Sprintf("`%s` is a variable of %s. An answer is tried by itself, so let it "+
					"use its own parameters. %s", name, p.cell, l.failure.Message)
				return
			}
		}
	}
}

// mayDoWithout reports whether loading failed in another cell than the answer's, in a
// way that would have left the notebook without that cell's work.
func (l loading) mayDoWithout(answer *part) bool {
	inAnswersCell := func(p *part) bool { return p.cellIndex == answer.cellIndex }
	if len(l.failedAt) == 0 || slices.ContainsFunc(l.failedAt, inAnswersCell) {
		return false
	}
	return l.failure.Kind == trial.DoesNotCompile || l.failure.Kind == trial.Panicked
}

// sourceOf returns the parts of groups as they were written, without imports.
func sourceOf(groups []group) string {
	var pieces []string
	for _, p := range inOrder(groups) {
		if p.importPath() == "" {
			pieces = append(pieces, strings.TrimRight(p.Source, "; \n"))
		}
	}
	return strings.Join(pieces, "\n\n")
}
