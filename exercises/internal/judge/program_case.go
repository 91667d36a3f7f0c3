package judge

// This file judges one run of a program.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// An attempt is what an answer did on one case.
type attempt struct {
	ProgramCase
	output  trial.Output // its Run is never nil
	mistake string       // "" if it is right
	detail  string
}

// Fault returns the mistake of a run that has a finding or did not reach its end, or else "". In that case the result
// has one output, with a Run and Costs.
func (*Program) Fault(result trial.Result) (mistake, detail string) {
	if !hasRun(result) {
		return describeStop(result.Failure)
	}
	isOutOfSteps := result.Failure != nil && result.Failure.Kind == trial.Endless
	for _, f := range result.Outputs[0].Findings {
		if !isOutOfSteps || f.Kind != sim.Launch { // A launch that runs out of steps counts as refused.
			return mistakeOf(f), describeFinding(f)
		}
	}
	if result.Failure != nil {
		return describeStop(result.Failure)
	}
	return "", ""
}

func hasRun(result trial.Result) bool {
	return len(result.Outputs) == 1 && result.Outputs[0].Run != nil && result.Outputs[0].Costs != nil
}

// judgeCase trusts nothing in the result.
func (r *Program) judgeCase(c ProgramCase, result trial.Result) attempt {
	a := attempt{ProgramCase: c, output: trial.Output{Run: new(cudalab.Run)}}
	if hasRun(result) {
		a.output = result.Outputs[0]
	}
	if a.mistake, a.detail = r.Fault(result); a.mistake != "" {
		a.detail = r.Judge.explainFault(a.mistake, a.detail)
		return a
	}
	run := a.output.Run
	switch mistake, difference := r.compare(c, run); {
	case run.OutputCut && r.Judge == nil:
		a.mistake, a.detail = WrongOutput, "The program printed far too much."
	case difference != "":
		a.mistake, a.detail = mistake, difference
	case len(r.Harness) > 0 && (c.Returned && !run.Returned || run.Status != 0):
		a.mistake = WrongOutput
		a.detail = fmt.Sprintf("The program ended with status %d, and must leave it to the harness to end with 0.",
			run.Status)
	case len(a.output.Unchecked) > 0 && !c.Unchecked:
		a.mistake = Unchecked
		a.detail = "The output is right, but the simulator cannot show that there is no race. " +
			prose.Clip(a.output.Unchecked[0], maxFindingText)
	}
	return a
}

// compare says how a run's output is wrong, or returns nothing.
func (r *Program) compare(c ProgramCase, run *cudalab.Run) (mistake, difference string) {
	if r.Judge != nil {
		return r.Judge.read(run)
	}
	if difference := c.Output.Difference(run.Output, r.Tolerance); difference != "" {
		return WrongOutput, strings.Join(append([]string{difference}, remarksOn(run)...), "\n")
	}
	return "", ""
}

// remarksOn returns what may explain a wrong output.
func remarksOn(run *cudalab.Run) (remarks []string) {
	if run.Status != 0 {
		remarks = append(remarks, fmt.Sprintf("The program ended with status %d.", run.Status))
	}
	const linesShown = 5
	var printed []string
	for line := range strings.Lines(strings.TrimSpace(run.Stderr)) {
		printed = append(printed, prose.CodeSpan(prose.SourceLine(strings.TrimSpace(line))))
	}
	if printed != nil {
		remarks = append(remarks, fmt.Sprintf("To `stderr` it printed %s.", prose.JoinSome(printed, linesShown)))
	}
	if len(run.Notes) > 0 && !run.ReadClock {
		remarks = append(remarks, prose.Clip(run.Notes[0], maxNoteText))
	}
	return remarks
}

func describeFinding(f sim.Finding) string {
	what := prose.Clip(strings.ReplaceAll(f.Message, "\n", " "), maxFindingText)
	if place := placeOfFinding(f); place != "" {
		what = prose.Capital(place) + ": " + what
	}
	return strings.TrimSpace(what + "\n" + prose.Clip(strings.TrimSpace(f.OnACard+" "+f.Cure), maxFindingText))
}

// describeStop explains a run that did not reach its end. The failure may be nil.
func describeStop(failure *trial.Failure) (mistake, detail string) {
	failure = cmp.Or(failure, &trial.Failure{Message: "its results were not of the shape asked for"})
	reason := prose.Clip(failure.Message, maxFailureText)
	switch failure.Kind {
	case trial.Endless:
		return string(trial.Endless), "The program does not finish, or takes many times the solution's work. " +
			"Check that each loop moves towards its end.\n" + reason
	case trial.TooLarge:
		return string(trial.TooLarge), "The program takes more memory than an answer may: " + reason + "."
	case trial.Unsupported:
		return string(trial.Unsupported), lacksFeature + "\n" + reason
	}
	return string(trial.Crashed), "The program could not be run to its end.\n" + reason
}

const lacksFeature = "The program uses something that the simulator does not have, so it could not be judged."
