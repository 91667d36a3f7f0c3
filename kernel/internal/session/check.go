package session

// A check in a cell gives the grader's verdict, because it takes the grader's path:
// the answer is picked out of the cells that have run, and loaded afresh with only
// the names that it may use. The value that the cell passes is tried itself only when
// it is not the declared answer, as a function literal is not.

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel/internal/answer"
)

// checkingFunctions returns what stands in for functions of package exercises.
func (s *Session) checkingFunctions() map[string]any {
	return map[string]any{
		"Check": func(id string, answer any) (verdict exercises.Verdict) {
			s.printingFewLines(func() { verdict = exercises.Check(id, s.asGraded(answer)) })
			return verdict
		},
		"CheckExamples": func(stored string, answer any) (verdict exercises.Verdict) {
			s.printingFewLines(func() { verdict = exercises.CheckExamples(stored, s.asGraded(answer)) })
			return verdict
		},
		"Progress": judgeSavedNotebooks,
	}
}

// judgeSavedNotebooks is exercises.Progress. Where it can, it has a worker try the answers, so that a greedy one cannot
// stop the cell.
func judgeSavedNotebooks() exercises.Standings {
	try := func(request trial.Request) (trial.Result, error) {
		return answer.Try(request, func(trial.Result) {}), nil
	}
	if command := workerCommand(); command != nil {
		worker := trial.Remote{Command: command}
		defer worker.Close()
		try = func(request trial.Request) (trial.Result, error) { return worker.Try(context.Background(), request) }
	}
	standings, err := exercises.ProgressIn(".", try)
	if err != nil {
		return exercises.Standings{Warnings: []string{prose.Capital(err.Error()) + "."}}
	}
	return standings
}

// asGraded returns a way to try an answer, in the form that package exercises takes.
func (s *Session) asGraded(answer any) any {
	if _, isSource := answer.(exercises.CUDA); isSource {
		return answer
	}
	return func(request trial.Request) trial.Result {
		if s.isDeclaredAs(request.Signature, answer) {
			if result, found := s.notebook.TryGo(request, s.capture.Stdout); found {
				return result
			}
		}
		result := trial.Run(request, answer)
		if result.Failure == nil {
			result.Note = s.notebook.NoteOnName(request)
		}
		return result
	}
}

// isDeclaredAs reports whether a value is what the name of the signature means.
func (s *Session) isDeclaredAs(signature trial.Signature, value any) bool {
	declared, found := s.interp.Lookup(signature.Name)
	if !found {
		return false
	}
	if signature.IsValue() {
		return fmt.Sprint(declared) == fmt.Sprint(value)
	}
	return halt.SameFunction(reflect.ValueOf(declared), reflect.ValueOf(value))
}

// record adds the running cell to the notebook that checks read.
func (s *Session) record(cell trial.Cell) { s.notebook.Ran(s.cellID, cell) }

// workerCommand returns nil if the session runs in another program than warpbook, or in a browser.
func workerCommand() []string {
	program, err := os.Executable()
	build, isKnown := debug.ReadBuildInfo()
	if err != nil || !isKnown || build.Path != "github.com/warpbook/warpbook/cmd/warpbook" {
		return nil
	}
	return []string{program, "worker"}
}
