package assignment

// The solution of a program exercise is run just as an answer will be, in a worker, once for each case. It may be run
// twice more: to find the times and line numbers in its output, and without its launches, to see if it needs them.

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/lazy"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const (
	maxProgramCases = 100
	// maxSolutionSteps keeps a case to some seconds.
	maxSolutionSteps = 500_000_000
	usualStarter     = "// Your code goes here.\n"
)

// A programReader reads an exercise whose answer is a whole program.
type programReader struct {
	entryReader
	rules    *judge.Program
	solution string    // its text
	try      judge.Try // on the solution
	uses     []cudalab.Run
}

func (r entryReader) program(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	if len(r.Cases) < 1 || len(r.Cases) > maxProgramCases {
		return nil, nil, r.errorf("cases",
			`give from 1 to %d cases, as in cases = [{ argv = ["8"], visible = true }, …]; `+
				"a program that takes no input has cases = [{ visible = true }]", maxProgramCases)
	}
	p := &programReader{entryReader: r}
	p.rules = &judge.Program{Tolerance: r.Tolerance, ShareWork: r.ShareWork == nil || *r.ShareWork}
	for _, name := range r.AllowFindings {
		if kind := sim.Kind(name); kind != sim.Uninitialized && kind != sim.Race {
			return nil, nil, r.errorf("allow_findings", `only "uninitialized" and "race" can be allowed, not %q`, name)
		}
	}
	p.rules.AllowedFindings = r.AllowFindings
	if err := p.readSources(); err != nil {
		return nil, nil, err
	}
	if err := p.readFiles(); err != nil {
		return nil, nil, err
	}

	worker := &trial.Remote{Command: r.worker}
	defer worker.Close()
	p.try = func(request trial.Request) (trial.Result, error) {
		cell := trial.Cell{Name: r.nameOfCode(r.Solution, "the solution"), Source: p.solution, CUDA: true, Checks: r.ID}
		if request.Program.SlowClock {
			cell.Name = "another " + cell.Name
			cell.Source = strings.Repeat("\n", 1000) + cell.Source
		}
		request.Cells = []trial.Cell{cell}
		return worker.Try(ctx, request)
	}
	for i := range r.Cases {
		if err := p.addCase(i); err != nil {
			return nil, nil, err
		}
	}
	p.keepFilesApart()
	p.doubtCases()

	exercise, selfCheck := r.newExercise(r.ID, p.rules)
	exercise.Starter, selfCheck.Starter = p.rules.Starter, p.rules.Starter
	visible := *p.rules
	visible.Cases = slices.DeleteFunc(slices.Clone(visible.Cases), func(c judge.ProgramCase) bool { return !c.Visible })
	visible.Withheld = len(p.rules.Cases) - len(visible.Cases)
	selfCheck.Program = &visible
	return exercise, selfCheck, nil
}

// addCase runs the solution on the case of an index.
func (p *programReader) addCase(index int) error {
	given := p.Cases[index]
	c := judge.ProgramCase{Number: index + 1, Stdin: given.Stdin, Visible: given.Visible}
	for _, arg := range given.Argv {
		c.Args = append(c.Args, fmt.Sprint(arg))
	}
	if given.StdinFile != "" {
		file, err := p.folder.read(given.StdinFile)
		if err != nil {
			return p.errorf(caseKey(index), "%v", err)
		}
		c.Stdin += usertext.Decode(file.Data)
	}

	output, err := p.runSolution(c, false)
	if err != nil {
		return err
	}
	run := output.Run
	c.Output.Text = run.Output
	c.Steps = run.Steps
	c.Returned = run.Returned
	c.Unchecked = len(output.Unchecked) > 0
	c.Work = run.Work
	c.Work.Chores = nil // Students get this, and it names the solution's kernels.
	c.Costs = output.Costs.Totals()
	if run.ReadClock || p.mayPrintItsPlace() {
		if err := p.findIncidentals(&c); err != nil {
			return err
		}
	}
	if c.NeedsThreads, err = p.rules.NeedsThreads(c, output, p.try); err != nil {
		return err
	}
	p.rules.Cases = append(p.rules.Cases, c)
	p.uses = append(p.uses, *run)
	return nil
}

func (p *programReader) mayPrintItsPlace() bool {
	namesPlace := func(f cudalab.File) bool {
		return bytes.Contains(f.Data, []byte("__LINE__")) || bytes.Contains(f.Data, []byte("__FILE__"))
	}
	return namesPlace(cudalab.File{Data: []byte(p.solution)}) || slices.ContainsFunc(p.rules.Files, namesPlace) ||
		slices.ContainsFunc(p.rules.Harness, namesPlace)
}

// findIncidentals runs the solution with a slower clock, under another name, and with its lines moved. What then
// changes in its output is no part of the result.
func (p *programReader) findIncidentals(c *judge.ProgramCase) error {
	changed, err := p.runSolution(*c, true)
	key := caseKey(c.Number - 1)
	switch {
	case err != nil:
		return err
	case changed.Run.Work.Checksum != c.Work.Checksum:
		return p.errorf(key, "on case %d, the kernels' data depends on the clock, so no answer could be compared "+
			"with the solution; seed random numbers with a constant", c.Number)
	case !c.Output.FindIncidentals(changed.Run.Output):
		return p.errorf(key, "on case %d, the solution's words depend on the time that it measures, or on its "+
			"file's name, so no answer could match them; print those to stderr", c.Number)
	}
	return nil
}

// runSolution returns an output that has a Run, or says how the solution has failed.
func (p *programReader) runSolution(c judge.ProgramCase, slowClock bool) (trial.Output, error) {
	request := p.rules.Request(c)
	request.Program.Steps = maxSolutionSteps
	request.Program.SlowClock = slowClock
	result, err := p.try(request)
	if err != nil {
		return trial.Output{}, err
	}
	if failure := result.Failure; failure != nil && judge.CouldNotStart(result) {
		return trial.Output{}, p.errorf("solution", "the solution does not compile: %s%s",
			failure.Message, p.linkAdvice())
	}

	mistake, detail := p.rules.Fault(result)
	var run cudalab.Run
	if mistake == "" {
		run = *result.Outputs[0].Run
	}
	key := caseKey(c.Number - 1)
	switch {
	case mistake != "":
		return trial.Output{}, p.errorf(key, "the solution fails on case %d (%s).\n%s", c.Number, mistake, detail)
	case run.Status != 0:
		return trial.Output{}, p.errorf(key, "the solution ends with status %d on case %d; "+
			"if it reads a file, that must be in files.\n%s",
			run.Status, c.Number, lastLine(run.Output+"\n"+run.Stderr))
	case run.OutputCut:
		return trial.Output{}, p.errorf(key,
			"the solution prints more than %d MiB on case %d; print less of its result",
			cudalab.MaxOutput>>20, c.Number)
	case strings.TrimSpace(run.Output) == "":
		return trial.Output{}, p.errorf(key, "the solution prints nothing on case %d, and an answer is judged by what "+
			"it prints; print the result, or a part of it", c.Number)
	}
	return result.Outputs[0], nil
}

func (p *programReader) linkAdvice() string {
	if len(p.rules.Harness) == 0 || p.rules.IncludedAs != "" {
		return "\nA header of your own must be listed in files."
	}
	return fmt.Sprintf("\nA header of your own must be listed in files. The harness and the answer are compiled "+
		"apart, so the harness must declare what it calls, or else have #include %q.", p.rules.StarterName)
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return prose.SourceLine(text[strings.LastIndexByte(text, '\n')+1:])
}

var wordOfFailure = lazy.Pattern(`(?i)\b(?:fail|failed|failure|incorrect)\b`)

// doubtCases warns of cases that would not tell a right answer from a wrong one.
func (p *programReader) doubtCases() {
	cases := p.rules.Cases
	some := func(is func(judge.ProgramCase) bool) bool { return slices.ContainsFunc(cases, is) }
	differs := func(c judge.ProgramCase) bool { return c.Output.Difference(cases[0].Output.Text, p.Tolerance) != "" }
	if !some(differs) {
		p.doubt("cases", "every case has the same output, so an answer that prints just that would pass if it made a "+
			"show of launching; print some of the results, and give cases that differ")
	}
	if !some(func(c judge.ProgramCase) bool { return c.Visible }) {
		p.doubt("cases", "no case has visible = true, so students cannot check their work")
	}
	if !some(func(c judge.ProgramCase) bool { return !c.Visible }) {
		p.doubt("cases", "every case is visible, so students know all the outputs; add one without visible = true")
	}
	if p.Tolerance == 0 && some(func(c judge.ProgramCase) bool { return c.Output.HasLongFraction() }) {
		p.doubt("cases", "the output has long fractions and there is no tolerance, so a right answer that adds in "+
			"another order would fail; add tolerance = 1e-4, or as much as suits")
	}
	if p.rules.ShareWork && !some(func(c judge.ProgramCase) bool { return c.NeedsThreads }) {
		p.doubt("solution", "the solution prints the same with only its serial and copying kernels, so an answer "+
			"needs no others either; print what the kernels compute, or set share_work = false")
	}
	for i, c := range cases {
		if word := wordOfFailure().FindString(c.Output.Text); word != "" {
			p.doubt(caseKey(i), "the solution prints %q on case %d, and an answer must do the same to be right",
				word, i+1)
		}
	}
}
