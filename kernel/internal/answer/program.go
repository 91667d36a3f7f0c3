package answer

// The answer to a program exercise is a whole cell or file. It is known by the exercise's id, in its "%%cuda --check"
// or in its file's name, or else by the functions that it defines.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/prefer"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

// A programSearch is the cells of a request that may be its program.
type programSearch struct {
	cudalab.Setting
	cells    []trial.Cell
	attempts []trial.Cell
	// sawStarter says that some cell or file is still the starter.
	sawStarter bool
}

func searchForProgram(request trial.Request) *programSearch {
	s := &programSearch{Setting: request.Program.Setting, cells: slices.Clone(request.Cells)}
	var sources []trial.Cell
	for i, cell := range s.cells {
		if cell.Unread == "" && !cell.CUDA {
			s.cells[i].CUDA = dialect.IsPlainC(cell.Source) || hasCUDAWordAndNoGo(cell.Source)
		}
		isForAnother := cell.Checks != "" && cell.Checks != s.ID
		if s.cells[i].CUDA && !isForAnother && !dialect.IsHeader(cell.SavedAs) && !s.isCopyOfHarness(cell) {
			sources = append(sources, s.cells[i])
		}
	}
	isLoneFile := s.IsOnly && len(sources) == 1 && sources[0].SavedAs != ""
	for _, cell := range sources[max(0, len(sources)-maxCandidates):] {
		switch {
		case s.IsStarter(cell.Source):
			s.sawStarter = true
		case isLoneFile || s.bearsName(cell) || s.definesEntry(cell):
			s.attempts = append(s.attempts, cell)
		}
	}
	return s
}

func (s *programSearch) isCopyOfHarness(cell trial.Cell) bool {
	return slices.ContainsFunc(s.Harness, func(f cudalab.File) bool {
		return dialect.Bare(string(f.Data)) == dialect.Bare(cell.Source)
	})
}

func (s *programSearch) bearsName(cell trial.Cell) bool {
	stem := strings.TrimSuffix(s.StarterName, path.Ext(s.StarterName))
	return cell.Checks == s.ID || usertext.BearsName(cell.SavedAs, s.ID) || usertext.BearsName(cell.SavedAs, stem)
}

func (s *programSearch) definesEntry(cell trial.Cell) bool {
	return slices.ContainsFunc(trial.FunctionsIn(cell.Source), func(name string) bool {
		return slices.Contains(s.Entries, name)
	})
}

// choice returns the last of the likeliest attempts.
func (s *programSearch) choice() (chosen trial.Cell, found bool) {
	likeliest := prefer.Those(s.attempts, s.bearsName)
	likeliest = prefer.Those(likeliest, s.definesEntry)
	likeliest = prefer.Those(likeliest, func(cell trial.Cell) bool {
		return cell.Checks == s.ID || strings.EqualFold(cell.SavedAs, s.StarterName)
	})
	if len(likeliest) == 0 {
		return chosen, false
	}
	return likeliest[len(likeliest)-1], true
}

// otherAnswers names the attempts that differ from the one that was chosen.
func (s *programSearch) otherAnswers(chosen trial.Cell) string {
	var others []string
	for _, cell := range s.attempts {
		if dialect.Bare(cell.Source) != dialect.Bare(chosen.Source) {
			others = append(others, cell.Name)
		}
	}
	if others == nil {
		return ""
	}
	return fmt.Sprintf("The answer to %s was taken from %s. Not graded: %s.",
		s.ID, chosen.Name, prose.JoinSome(others, maxListed))
}

// untakenPrograms names what has a kernel, when no answer was found.
func (s *programSearch) untakenPrograms() string {
	var places []string
	for _, cell := range s.cells {
		isOwn := cell.Checks == "" && !s.IsStarter(cell.Source) && !s.isCopyOfHarness(cell)
		isProse := cell.Unread != "" && cell.Name != cell.File && !s.definesEntry(cell)
		if isOwn && !isProse && strings.Contains(cell.Source, "__global__") {
			places = append(places, cell.Name)
		}
	}
	if places == nil || s.sawStarter {
		return ""
	}
	return fmt.Sprintf("No answer to %s was found, but there is a kernel in %s.",
		s.ID, prose.JoinSome(places, maxListed))
}

func (s *programSearch) describeMissing() string {
	if s.sawStarter {
		return stillTheStarter
	}
	return fmt.Sprintf("No answer was found. It must be a file named %s, "+
		"or a cell that opens with `%%%%cuda --check %s`.",
		s.StarterName, s.ID)
}

const stillTheStarter = "The answer is still the starter. Write your code in it."

// tryProgram is [Try] for a request that has a Program.
func tryProgram(request trial.Request, found func(trial.Result)) trial.Result {
	s := searchForProgram(request)
	chosen, isAnswered := s.choice()
	if !isAnswered {
		result := trial.Fail(trial.Missing, s.describeMissing())
		result.Note = s.untakenPrograms()
		return result
	}
	note := s.otherAnswers(chosen)
	answer := &trial.Answer{Cell: chosen.Name, Line: 1, Source: chosen.Source, CUDA: true}
	found(trial.Result{Note: note, Answer: answer})
	request.Cells = s.cells
	result := trial.RunCUDA(request, chosen)
	result.Note = note
	return result
}

// checkProgram tries one of the request's cells, and says so if the grader would take another.
func checkProgram(request trial.Request, cell trial.Cell) trial.Result {
	s := searchForProgram(request)
	if s.IsStarter(cell.Source) {
		return trial.Fail(trial.Missing, stillTheStarter)
	}
	result := trial.RunCUDA(request, cell)
	if graded, found := s.choice(); found && dialect.Bare(graded.Source) != dialect.Bare(cell.Source) {
		result.Note = fmt.Sprintf("The grader would take another answer, the one in %s.", graded.Name)
	}
	return result
}
