package session

// After a restart, a student goes on in the middle of a lesson, and the cells above have not run. A cell that needs
// only warpbook's packages just works, since those are imported when they are first used. So does an answer in
// CUDA C that calls an earlier one, which is read from the saved notebook. For any other name, the saved notebook shows
// which cell declares it.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// The group of each is the name.
var (
	undefinedInGo    = lazy.Pattern(`^undefined: (\w+)$`)
	undeclaredInCUDA = lazy.Pattern("`(\\w+)` is not declared")
	sectionHeading   = lazy.Pattern(`(?m)^#+ +(.+)$`)
)

// withCellToRun adds to the error of a Go cell which other cell must run first, if one must.
func (s *Session) withCellToRun(err error, code string) error {
	failure, isInterpreters := errors.AsType[*interp.Error](err)
	if !isInterpreters {
		return err
	}
	if name := undefinedInGo().FindStringSubmatch(failure.Message); name != nil {
		if advice := cellToRun(s.savedCells(), name[1], dialect.Go, code); advice != "" {
			failure.Hint = advice
		}
	}
	return err
}

// checkWithSavedCells is for an answer in CUDA C that lacks some name. It returns the verdict with the helpers of the
// saved notebook, or else the same verdict with advice.
func (s *Session) checkWithSavedCells(running trial.Cell, verdict exercises.Verdict) exercises.Verdict {
	notebook := s.savedCells()
	var ids []string
	var cells []trial.Cell
	for i, saved := range notebook {
		if saved.Type == ipynb.Code && saved.ID != "" {
			cell := dialect.Read(saved.Source)
			ids = append(ids, saved.ID)
			cells = append(cells, trial.Cell{
				Name:   fmt.Sprintf("cell %d from the top", i+1),
				Source: cell.CodeInPlace(),
				CUDA:   cell.Language == dialect.CUDA,
				Checks: cell.Checks,
			})
		}
	}
	if s.notebook.Restore(ids, cells) {
		verdict = exercises.Check(running.Checks, s.notebook.TryCUDA)
	}
	if name := undeclaredInCUDA().FindStringSubmatch(verdict.Counterexample); name != nil {
		advice := cmp.Or(
			cellToRun(notebook, name[1], dialect.CUDA, running.Source),
			fromAnotherLesson(name[1], running.Checks),
		)
		verdict.Message = strings.TrimSpace(verdict.Message + " " + advice)
	}
	return verdict
}

// fromAnotherLesson returns a sentence if a name, which this notebook lacks, is that of an earlier exercise's answer.
func fromAnotherLesson(name, runningID string) string {
	all := exercises.List()
	running := slices.IndexFunc(all, func(e exercises.Exercise) bool { return e.ID == runningID })
	for _, e := range all[:max(running, 0)] {
		if e.Name == name {
			return fmt.Sprintf("You wrote `%s` in lesson %d. Each notebook starts afresh, so copy it into this cell.",
				name, e.Lesson)
		}
	}
	return ""
}

func (s *Session) savedCells() []ipynb.Cell {
	if s.setup.Saved == nil {
		return nil
	}
	return s.setup.Saved()
}

// cellToRun describes the first saved cell that declares a name, other than the one with the running code.
func cellToRun(notebook []ipynb.Cell, name string, language dialect.Language, running string) string {
	section := ""
	for _, saved := range notebook {
		if saved.Type != ipynb.Code {
			for _, heading := range sectionHeading().FindAllStringSubmatch(saved.Source, -1) {
				section = fmt.Sprintf(" under the heading %q", prose.SourceLine(heading[1]))
			}
			continue
		}
		cell := dialect.Read(saved.Source)
		if dialect.Bare(cell.Code) == dialect.Bare(running) {
			break // A later cell that declares the name is not what this one relies on.
		}
		if cell.Language == language && declares(cell, name) {
			firstLine, _, _ := strings.Cut(strings.TrimSpace(saved.Source), "\n")
			return fmt.Sprintf("`%s` comes from a cell that has not run since the kernel started, or that failed. "+
				"First run the cell%s that begins %s, and then this one again.",
				name, section, prose.CodeSpan(prose.SourceLine(firstLine)))
		}
	}
	return ""
}

// declares reports whether a cell declares a name at its top level, which it takes to be the lines that are not
// indented. In CUDA C it knows only functions.
func declares(cell dialect.Cell, name string) bool {
	if cell.Language == dialect.CUDA {
		return slices.Contains(trial.FunctionsIn(cell.Code), name)
	}
	forms := []string{
		`^(?:func|var|const|type) +(?:\w+, *)*NAME\b`,
		`^(?:\w+, *)*NAME(?:, *\w+)* *:=`,
		`^(?:import +|[ \t]+)"(?:[^"]*/)?NAME"$`,
	}
	pattern := strings.ReplaceAll("(?m)"+strings.Join(forms, "|"), "NAME", name)
	return regexp.MustCompile(pattern).MatchString(cell.Code)
}
