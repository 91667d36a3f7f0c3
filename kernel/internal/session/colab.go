package session

// This file joins a session to package shell, and has the magics of IPython that notebooks from Colab use.

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/kernel/internal/shell"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// Setup is what a session may be told of its notebook.
type Setup struct {
	// Metadata, if it is set, returns the notebook's. It is called only when a cell needs it.
	Metadata func() map[string]any
	// Saved, if it is set, returns the notebook's cells as they were last saved. It is called only after a failure.
	Saved func() []ipynb.Cell
	// IsPython says that the notebook is marked as Python, so none of its code is Go.
	IsPython bool
	// FilesInMemory keeps what commands and CUDA programs write off the disk.
	FilesInMemory bool
	// Frames has an explorer with no front end drawn beforehand at many positions, for a page that works offline.
	Frames bool
}

// Configure takes the process's working folder as the notebook's. It must come before the first cell.
func (s *Session) Configure(setup Setup) {
	s.setup = setup
	s.shell = shell.New(shell.Options{
		InMemory: setup.FilesInMemory,
		Card:     s.notebookCard,
		Stdout:   s.capture.Stdout,
		Stderr:   s.capture.Stderr,
		Note:     s.note,
		Execute:  s.executeJob,
	})
}

// colabMetadata returns what Colab recorded in the notebook, or nil.
func (s *Session) colabMetadata() map[string]any {
	if s.setup.Metadata == nil {
		return nil
	}
	colab, _ := s.setup.Metadata()["colab"].(map[string]any)
	return colab
}

func (s *Session) isFromColab() bool { return s.hasPlugin || s.colabMetadata() != nil }

// notebookCard returns the card that the notebook had on Colab, or "" if it shows no sign of coming from there.
func (s *Session) notebookCard() string {
	if !s.isFromColab() {
		return ""
	}
	name, _ := s.colabMetadata()["gpuType"].(string)
	if _, err := gpumodel.FindDevice(name); name == "" || err != nil {
		return shell.ColabCard
	}
	return name
}

// note prints a remark of the kernel's own, in its place among what the cell prints.
func (s *Session) note(text string) {
	s.flush()
	fmt.Fprintln(s.capture.Stderr, "Note:", text)
	s.flush()
}

func (s *Session) colabMagics() map[string]magic {
	all := map[string]magic{
		"%%writefile": {
			usage:       "%%writefile NAME",
			description: "write the cell to a file; with -a, add it to the file's end",
			run:         s.writeFile,
		},
		"%%shell": {
			usage:       "%%shell",
			description: "run the cell as simulated commands",
			run:         s.runScript,
		},
		"%%file":    {run: s.writeFile},
		"%%bash":    {run: s.runScript},
		"%%sh":      {run: s.runScript},
		"%%capture": {run: s.runQuietly, wrapsCell: true},
		"%%timeit":  {run: s.timeCell, wrapsCell: true},
		"%time":     {run: s.timeLine},
		"%timeit":   {run: s.timeLine},
		"%env":      {run: s.setVariable},
		"%set_env":  {run: s.setVariable},

		"%load_ext":           {run: s.loadExtension},
		"%reload_ext":         {run: s.loadExtension},
		"%%cu":                {run: s.runCUDA},
		"%%cuda_group_save":   {run: s.saveInGroup},
		"%cuda_group_run":     {run: s.runGroup},
		"%%cuda_group_run":    {run: s.runGroup},
		"%cuda_group_delete":  {run: s.deleteGroup},
		"%%cuda_group_delete": {run: s.deleteGroup},
		"%%cuda_run":          {run: s.runSavedSources},
	}
	for _, name := range []string{"ls", "pwd", "cat", "mkdir", "rm", "cp", "mv", "pip", "conda"} {
		all["%"+name] = magic{run: func(ctx context.Context, call magicCall) error {
			return s.runCommand(ctx, name+" "+call.arguments)
		}}
	}
	return all
}

// runCommand runs what follows a !.
func (s *Session) runCommand(ctx context.Context, line string) error {
	defer s.flush() // so that the two streams of one line come before those of the next
	return s.simulate(ctx, func() error { return s.shell.RunLine(ctx, line) })
}

func (s *Session) runScript(ctx context.Context, call magicCall) error {
	return s.simulate(ctx, func() error { return s.shell.RunScript(ctx, call.code()) })
}

func (s *Session) writeFile(_ context.Context, call magicCall) error {
	name, appends := dialect.WrittenFile(call.arguments)
	if name == "" {
		return errors.New("%%writefile needs the name of a file, as in: %%writefile add.cu")
	}
	if appends {
		s.recordFile(call, name, "")
	} else {
		s.recordFile(call, name, path.Base(name))
	}
	return s.shell.WriteFile(name, withLastNewline(call.body), appends)
}

// recordFile lets checks read a cell that goes to a file, if that is CUDA C. They can include it as savedAs.
func (s *Session) recordFile(call magicCall, name, savedAs string) {
	if dialect.OfFile(name) == dialect.CUDA {
		s.record(trial.Cell{Name: call.cellName, Source: call.code(), CUDA: true, SavedAs: savedAs})
	}
}

func withLastNewline(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }

// runQuietly is %%capture, which drops all of a cell's outputs but its failure.
func (s *Session) runQuietly(ctx context.Context, call magicCall) error {
	s.flush()
	s.DropOutput()
	return s.run(ctx, call.cellName, call.code())
}

// timeLine is %time, which takes the rest of its line for a cell.
func (s *Session) timeLine(ctx context.Context, call magicCall) error {
	return s.timeCell(ctx, magicCall{cellName: call.cellName, body: call.arguments})
}

// setVariable is %env, whose variables commands and Go cells see.
func (s *Session) setVariable(_ context.Context, call magicCall) error {
	end := strings.IndexAny(call.arguments, "= ")
	if end <= 0 {
		return errors.New("%env only sets a variable here, as in: %env N=256")
	}
	s.shell.SetVariable(call.arguments[:end], strings.TrimLeft(call.arguments[end:], "= "))
	return nil
}

func (s *Session) loadExtension(_ context.Context, call magicCall) error {
	name, _, _ := strings.Cut(call.arguments, " ")
	reason := "there are no extensions of IPython here"
	if slices.Contains([]string{"nvcc4jupyter", "nvcc_plugin"}, name) {
		s.hasPlugin = true
		reason = "%%cuda and %%cu are built in, and run on warpbook's simulator"
	}
	s.note(fmt.Sprintf("Skipped loading `%s`: %s.", name, reason))
	return nil
}
