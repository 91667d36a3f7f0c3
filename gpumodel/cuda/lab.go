package cuda

// This file builds and runs a whole program of a student's, with the instructor's harness and files. Everything is in
// memory, and each run starts from its own copy of the files.

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/outline"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

// RunAnswer is for the grader: it compiles a student's program and runs it once. The source's earlier files are linked
// with it only if it needs them. The run adds its copies and its count of launches to costs, and shows each launch to
// launched. The result is nil if the program does not compile, and the error is a [*cudafunc.CallError].
func RunAnswer(
	source cudafunc.Source, job cudalab.Job, costs *cudalab.Costs, launched func(*Launch),
) (*Result, cudalab.Run, error) {
	headers := newGivenFiles(job.Files)
	p, err := compileAnswer(source, nil, job, headers)
	if errors.Is(err, ErrUndefined) && len(source.Earlier) > 0 {
		p, err = compileAnswer(source, source.Earlier, job, headers)
	}
	if err == nil && !p.HasMain() {
		err = errors.New(p.name() + " has no `main`; the answer to this exercise is a whole program")
	}
	if err != nil {
		return nil, cudalab.Run{}, callError(withReplacedHeaders(err, source, job), false)
	}

	const stderrKept = 1000
	stdout := &shortText{room: cudalab.MaxOutput}
	stderr := &shortText{room: stderrKept}
	given := newGivenFiles(slices.Concat(job.Files, job.CaseFiles))
	p.audit = newAudit(job, costs, launched)
	gpu := p.defaultGPU()
	if job.Card != "" {
		gpu = sim.New(gpumodel.MustDevice(job.Card))
	}
	gpu.SetKeepGoing(len(job.AllowedFindings) > 0)
	options := Options{
		GPU:      gpu,
		Name:     "./" + job.ID,
		Args:     job.Args,
		Stdin:    strings.NewReader(job.Stdin),
		Stdout:   stdout,
		Stderr:   stderr,
		Steps:    int(job.Steps),
		Files:    FilesInMemory(given),
		Untraced: true,
	}
	result, err := p.Run(options)
	if result == nil {
		return nil, cudalab.Run{}, callError(err, false)
	}

	const notesKept, noteLength = 3, 1000
	run := p.audit.run
	run.Output = string(stdout.text)
	run.OutputCut = stdout.isCut
	run.Stderr = string(stderr.text)
	run.Status = result.ExitStatus
	run.Opened = slices.Sorted(maps.Keys(given.opened))
	run.Included = slices.Sorted(maps.Keys(headers.opened))
	for _, note := range result.Notes[:min(len(result.Notes), notesKept)] {
		run.Notes = append(run.Notes, prose.Clip(note, noteLength))
	}
	if err != nil {
		return result, run, callError(err, run.Steps > job.Steps)
	}
	return result, run, nil
}

// withReplacedHeaders adds to a compiler's error that the student's changes to a given header were not used.
func withReplacedHeaders(err error, source cudafunc.Source, job cudalab.Job) error {
	for _, header := range source.Headers {
		for _, file := range job.Files {
			if path.Base(file.Name) == header.Name && usertext.Decode(file.Data) != header.Text {
				return fmt.Errorf("%w\nYour %s was not used, since the exercise has its own. "+
					"Move what you added to it into your answer", err, header.Name)
			}
		}
	}
	return err
}

func callError(err error, isOutOfSteps bool) *cudafunc.CallError {
	failure := &cudafunc.CallError{Cause: cudafunc.Fault, Message: err.Error()}
	mistake, isPlaced := errors.AsType[*token.Error](err)
	switch {
	case isOutOfSteps:
		failure.Cause = cudafunc.Endless
	case isPlaced && mistake.Unsupported:
		failure.Cause = cudafunc.Refused
	}
	return failure
}

// compileAnswer links the harness, the answer and some more of the student's files. Where the instructor and the
// student have a header of one name, the instructor's counts.
func compileAnswer(
	source cudafunc.Source, more []cudafunc.File, job cudalab.Job, given *givenFiles,
) (*Program, error) {
	p := &Program{tree: newSourceTree(given, "."), isSubmitted: true}
	for _, file := range job.Harness {
		p.instructors = append(p.instructors, p.tree.add(file.Name, file.Data))
	}
	var folders []string
	for _, file := range slices.Concat(job.Harness, job.Files) {
		folders = append(folders, path.Dir(file.Name))
	}
	slices.Sort(folders)
	p.tree.includeDirs = slices.Compact(folders)

	isGiven := func(name string) bool {
		hasName := func(file cudalab.File) bool { return path.Base(file.Name) == name }
		return slices.ContainsFunc(job.Harness, hasName) || slices.ContainsFunc(job.Files, hasName)
	}
	for _, header := range source.Headers {
		if !isGiven(header.Name) {
			p.tree.add(header.Name, []byte(header.Text))
		}
	}
	var own []*token.File
	for _, file := range append([]cudafunc.File{source.File}, more...) {
		if isGiven(file.Name) {
			file.Name = "your " + file.Name
		}
		own = append(own, p.tree.add(file.Name, []byte(file.Text)))
	}
	if job.IncludedAs != "" {
		p.tree.files[job.IncludedAs] = own[0]
		own = own[1:]
	}
	p.sources = slices.Concat(p.instructors, own)
	return p.finish()
}

// withoutOwnMain leaves out of a source's tokens any main that is not the harness's.
func (p *Program) withoutOwnMain(tokens []token.Token) (kept []token.Token) {
	for _, d := range outline.Of(tokens) {
		isMain := d.Kind == outline.Function && d.Path == "" && slices.Equal(d.Names, []string{"main"})
		if !isMain || d.Unclosed || slices.Contains(p.instructors, d.Tokens[0].File) {
			kept = append(kept, d.Tokens...)
		}
	}
	return kept
}

// givenFiles is an exercise's files, and remembers which have been read.
type givenFiles struct {
	files  fstest.MapFS
	opened map[string]bool
}

func newGivenFiles(files []cudalab.File) *givenFiles {
	g := &givenFiles{files: fstest.MapFS{}, opened: map[string]bool{}}
	for _, file := range files {
		g.files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return g
}

func (g *givenFiles) Open(name string) (fs.File, error) {
	if g.files[name] != nil {
		g.opened[name] = true
	}
	return g.files.Open(name)
}

func (g *givenFiles) Stat(name string) (fs.FileInfo, error) { return g.files.Stat(name) }

// A shortText keeps as much of what is written to it as it has room for.
type shortText struct {
	text  []byte
	room  int
	isCut bool
}

func (s *shortText) Write(p []byte) (int, error) {
	fitting := min(len(p), s.room-len(s.text))
	s.text = append(s.text, p[:fitting]...)
	s.isCut = s.isCut || fitting < len(p)
	return len(p), nil
}
