package session

// A cell of Go runs from top to bottom, and needs no main. But people paste whole programs, and bring cells from the
// kernel GoNB, where a line of %% opens the body of main, and packages need no import.

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/kernel/bindings"
)

func (s *Session) runGo(ctx context.Context, cellName, code string) error {
	s.record(trial.Cell{Name: cellName, Source: dialect.WithoutMain(code)})
	code, arguments, isGoNB := dialect.FromGoNB(code)
	if arguments != "" {
		s.arguments = splitWords(arguments)
	}
	if s.arguments != nil {
		own := os.Args
		os.Args = append([]string{"main"}, s.arguments...)
		defer func() { os.Args = own }()
	}
	restore := setVariables(s.shell.Variables())
	defer restore()
	written := code
	callsMain := !isGoNB && leavesMainUncalled(code)
	if callsMain {
		code += "\nmain()"
	}
	s.importMentioned(code, isGoNB || callsMain)
	endInput := s.keyboard.lendToGo(ctx, s.flush)
	err := s.interp.Eval(ctx, cellName, code)
	endInput()
	s.hasRunGo = s.hasRunGo || err == nil
	// Jupyter does not tell a kernel what language a notebook had before, and a short cell may not show it.
	if !s.hasRunGo && s.isFromColab() {
		s.note("This cell was read as Go. If it is Python, it cannot run: warpbook has only CUDA C and Go.")
	}
	return s.withCellToRun(err, written)
}

// setVariables gives the process some variables, each NAME=VALUE, until restore is called. It passes over one that the
// system refuses.
func setVariables(variables []string) (restore func()) {
	var undo []func() error
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		earlier, wasSet := os.LookupEnv(name)
		if wasSet {
			undo = append(undo, func() error { return os.Setenv(name, earlier) })
		} else {
			undo = append(undo, func() error { return os.Unsetenv(name) })
		}
		_ = os.Setenv(name, value)
	}
	return func() {
		for _, step := range slices.Backward(undo) {
			_ = step()
		}
	}
}

// setArguments is GoNB's %args.
func (s *Session) setArguments(_ context.Context, call magicCall) error {
	s.arguments = splitWords(call.arguments)
	return nil
}

// leavesMainUncalled reports whether code declares a main as a program does, and does not mention it again.
func leavesMainUncalled(code string) bool {
	if !strings.Contains(code, "main") {
		return false
	}
	words := dialect.GoWords(code)
	declared := false
	for i, word := range words {
		switch {
		case word != "main" || i > 0 && (words[i-1] == "package" || words[i-1] == "."):
		case i > 0 && slices.Equal(words[i-1:min(i+4, len(words))], []string{"func", "main", "(", ")", "{"}):
			declared = true
		default:
			return false
		}
	}
	return declared
}

// importMentioned imports those of warpbook's packages that code uses, as in charts.Grid, if their names mean nothing
// else yet. With all, it imports the others too.
func (s *Session) importMentioned(code string, all bool) {
	words := dialect.GoWords(code)
	for _, pkg := range bindings.Packages() {
		if !all && !strings.HasPrefix(pkg.Path, "github.com/warpbook/warpbook/") {
			continue
		}
		for i := range len(words) - 1 {
			if words[i] == pkg.Name && words[i+1] == "." && !s.interp.Declares(pkg.Name) {
				s.interp.Predeclare(pkg.Path, "")
			}
		}
	}
}
