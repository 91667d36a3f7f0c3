package judge

// A program is run once for each case, and each case earns its own share of the points. It is right if the simulator
// has no finding and the output matches the solution's (output.go). An answer that does not share its work among
// threads earns nothing (spread.go). One that is right on every case is then held to the criteria (criteria.go).

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// WrongOutput is the mistake of a program that runs soundly, and prints something else than the solution.
const WrongOutput = "wrong-output"

// Program is the rules for a whole program in CUDA C.
type Program struct {
	cudalab.Setting
	Files     []cudalab.File `json:"files,omitempty"` // that every case has
	Cases     []ProgramCase  `json:"cases"`
	Tolerance float64        `json:"tolerance,omitempty"`
	ShareWork bool           `json:"share_work,omitempty"`
	// Withheld counts the hidden cases, in a student's copy, which lacks them.
	Withheld int `json:"withheld,omitempty"`
	// Judge is set if the harness tests the results itself, as the course's do.
	Judge *HarnessJudge `json:"-"`
}

// ProgramCase is one run, with what the solution did on it.
type ProgramCase struct {
	Number  int            `json:"number"` // in the assignment, from 1
	Args    []string       `json:"args,omitempty"`
	Stdin   string         `json:"stdin,omitempty"`
	Visible bool           `json:"visible,omitempty"`
	Files   []cudalab.File `json:"files,omitempty"` // that only a hidden case has

	Output    ExpectedOutput `json:"output"`
	Steps     int64          `json:"steps"`
	Returned  bool           `json:"returned,omitempty"`
	Unchecked bool           `json:"unchecked,omitempty"` // the check for races fell short
	Work      cudalab.Work   `json:"work"`
	// NeedsThreads says that the output is lost without the launches that are no chores.
	NeedsThreads bool           `json:"needs_threads,omitempty"`
	Costs        *cudalab.Costs `json:"costs,omitempty"` // under a Judge, nil keeps it out of the criteria
	// LeastSectors, if it is known, is the least of global memory that kernels which do all the work must move.
	LeastSectors int `json:"-"`
	// LeastCopied and MostCopied, unless they are 0, limit the bytes that go between the host and the device.
	LeastCopied, MostCopied int `json:"-"`
}

func (*Program) inputs(*rand.Rand) ([]trial.Input, int) { return nil, 0 }

// verdict is never asked for a program that was tried, since that takes a result for each case.
func (*Program) verdict(p *Paper, _ trial.Result) Verdict {
	return p.failed(trial.Fail(trial.Crashed, "it was not run on any case"))
}

// Request returns the request for one run of a case.
func (r *Program) Request(c ProgramCase) trial.Request {
	const leastSteps, timesSolutions = 100_000_000, 20
	job := &cudalab.Job{
		Setting:   r.Setting,
		Files:     r.Files,
		CaseFiles: c.Files,
		Args:      c.Args,
		Stdin:     c.Stdin,
		Steps:     max(leastSteps, timesSolutions*c.Steps),
	}
	return trial.Request{Signature: trial.Signature{Name: r.ID}, Program: job}
}

// Command returns how a case is run, for a message.
func (r *Program) Command(c ProgramCase) string {
	const longest = 100
	if r.Judge != nil {
		return r.Judge.describe(c)
	}
	return prose.CodeSpan(prose.Clip(strings.Join(append([]string{"./" + r.ID}, c.Args...), " "), longest))
}

func (r *Program) mark(p *Paper, try Try) (Marking, error) {
	var m Marking
	var attempts []attempt
	for i, c := range r.Cases {
		result, err := try(r.Request(c))
		if err != nil {
			return Marking{}, err
		}
		if i == 0 {
			m.Answer, m.Note = result.Answer, result.Note
		}
		// Every case has the same sources, so what is not found or does not compile fails them all.
		if CouldNotStart(result) {
			m.Verdict = p.failed(result)
			return r.withNothingEarned(p, m), nil
		}
		attempts = append(attempts, r.judgeCase(c, result))
	}

	problem, err := r.whyNotShared(attempts, try)
	if err != nil {
		return Marking{}, err
	}
	if problem != "" {
		m.Verdict = Verdict{Mistake: WorkNotShared, Message: problem + " " + whyShare + " So no case earns its points."}
		return r.withNothingEarned(p, m), nil
	}

	r.addCases(p, &m, attempts)
	var outputs []trial.Output
	for _, a := range attempts {
		if a.Costs != nil || r.Judge == nil {
			outputs = append(outputs, a.output)
		}
	}
	m.addCriteria(p, outputs)
	return m, nil
}

// CouldNotStart reports whether a program was not found, or did not compile.
func CouldNotStart(result trial.Result) bool {
	kinds := []trial.FailureKind{trial.Missing, trial.WrongSignature, trial.DoesNotCompile, trial.Unsupported}
	return result.Failure != nil && len(result.Outputs) == 0 && slices.Contains(kinds, result.Failure.Kind)
}

func (r *Program) part(p *Paper, c ProgramCase) Part {
	return Part{
		Name:    fmt.Sprint("case ", c.Number),
		Share:   p.shareOfCases() / float64(len(r.Cases)),
		Visible: c.Visible,
	}
}

// withNothingEarned completes a marking whose verdict fails every part.
func (r *Program) withNothingEarned(p *Paper, m Marking) Marking {
	m.Exercise = p.ID
	for _, c := range r.Cases {
		part := r.part(p, c)
		part.Outcome = strings.TrimSpace(m.Message + "\n" + m.Counterexample)
		m.Parts = append(m.Parts, part)
	}
	message := m.Message
	m.addCriteria(p, nil)
	m.Message = message
	return m
}

// addCases gives the verdict on the cases. It quotes the first that fails, and a visible one if it can.
func (r *Program) addCases(p *Paper, m *Marking, attempts []attempt) {
	var failures []attempt
	for _, a := range attempts {
		part := r.part(p, a.ProgramCase)
		part.Earned = a.mistake == ""
		part.Outcome = fmt.Sprintf("✓ %s is right.", r.describeCase(a.ProgramCase))
		if !part.Earned {
			part.Outcome = fmt.Sprintf("✗ %s is not right (%s).", r.describeCase(a.ProgramCase), a.mistake)
			part.Detail = fmt.Sprintf("In case %d, %s:\n%s", a.Number, r.Command(a.ProgramCase), a.detail)
			failures = append(failures, a)
		}
		m.Parts = append(m.Parts, part)
	}

	m.Verdict = Verdict{Exercise: p.ID, Passed: len(failures) == 0}
	m.Message = fmt.Sprintf("The program is right on %d of %s.",
		len(attempts)-len(failures), prose.Count(len(attempts), "case"))
	if r.Withheld > 0 {
		m.Message += fmt.Sprintf(" Grading runs %d more, which you do not have.", r.Withheld)
	}
	if m.Passed {
		return
	}
	// A student has all of the course's cases, so the first that fails says enough.
	if r.Judge == nil {
		m.Message += listFailed(m.Parts)
	}
	quoted := failures[max(slices.IndexFunc(failures, func(a attempt) bool { return a.Visible }), 0)]
	place := slices.IndexFunc(attempts, func(a attempt) bool { return a.Number == quoted.Number })
	m.Mistake = quoted.mistake
	m.Counterexample = m.Parts[place].Detail
	m.QuotesHidden = !quoted.Visible
}

// listFailed returns a line for each of the first few parts that are not earned.
func listFailed(parts []Part) (lines string) {
	const mostListed = 8
	listed := 0
	for _, part := range parts {
		if !part.Earned && listed < mostListed {
			lines += "\n" + part.Outcome
			listed++
		}
	}
	return lines
}

func (r *Program) describeCase(c ProgramCase) string {
	if !c.Visible {
		return fmt.Sprintf("Case %d, a hidden one,", c.Number)
	}
	return fmt.Sprintf("Case %d, %s,", c.Number, r.Command(c))
}
