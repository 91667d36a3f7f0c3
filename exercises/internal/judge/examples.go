package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// Examples is the rules for an instructor's function or kernel: to do what the
// reference did on these inputs.
type Examples []Example

// Example is an input, with the reference's results for a function or its
// buffers for a kernel.
type Example struct {
	Input  trial.Input `json:"input"`
	Calls  [][]int     `json:"calls,omitempty"`
	Arrays [][]float64 `json:"arrays,omitempty"`
}

func (e Examples) inputs(*rand.Rand) ([]trial.Input, int) {
	inputs := make([]trial.Input, len(e))
	for i, example := range e {
		inputs[i] = example.Input
	}
	return inputs, len(e)
}

func (e Examples) verdict(p *Paper, result trial.Result) Verdict {
	if p.Request.Signature.Takes(trial.KernelThread) {
		v, _ := p.judgeLaunches(result, func(i int) [][]float64 { return e[i].Arrays })
		return v
	}
	marks := p.mark(result, func(input, call int, _ Call) []int { return e[input].Calls[call] })
	switch {
	case len(marks.wrong) == 0:
		return p.passed()
	case doesNothing(result.Outputs, p.Request.Signature):
		return p.unanswered()
	}
	v := marks.verdict()
	v.Message = fmt.Sprintf("It goes wrong on %d of %d cases. Work through this one by hand.", len(marks.wrong), len(e))
	return v
}

// SelfCheckVersion is the format of [SelfCheck], which released notebooks store.
const SelfCheckVersion = 1

// SelfCheck is what a student's notebook holds of an instructor's exercise.
type SelfCheck struct {
	Version  int      `json:"version"`
	ID       string   `json:"id"`
	Declares string   `json:"declares"`
	Examples Examples `json:"examples,omitempty"`
	Choices  []string `json:"choices,omitempty"`
}

// MaxThreads is the largest launch of an instructor's case.
const MaxThreads = 1 << 14

// ParseSelfCheck returns the exercise that a stored [SelfCheck] describes.
func ParseSelfCheck(stored string) (*Exercise, error) {
	damaged := errors.New("the stored examples have been changed; copy this line again from the notebook that you were given")
	var s SelfCheck
	switch err := json.Unmarshal([]byte(stored), &s); {
	case s.Version > SelfCheckVersion:
		return nil, fmt.Errorf("these examples are of version %d, and this warpbook reads version %d; upgrade it", s.Version, SelfCheckVersion)
	case err != nil || s.Version < 1:
		return nil, damaged
	}
	signature, err := trial.ParseSignature(s.Declares)
	if len(s.Examples) == 0 && err != nil && token.IsIdentifier(s.Declares) {
		return &Exercise{ID: s.ID, Declares: s.Declares, Rules: Question{Choices: s.Choices}}, nil
	}
	if err != nil || len(s.Examples) == 0 || slices.ContainsFunc(s.Examples, func(e Example) bool { return CheckInput(signature, e.Input) != nil }) {
		return nil, damaged
	}
	exercise := &Exercise{ID: s.ID, Declares: s.Declares, Rules: s.Examples}
	var asResult trial.Result
	for _, e := range s.Examples {
		asResult.Outputs = append(asResult.Outputs, trial.Output{Calls: e.Calls, Arrays: e.Arrays})
	}
	if !exercise.Paper(0).wellFormed(asResult) {
		return nil, damaged
	}
	return exercise, nil
}

// CheckInput says why a function of that signature cannot be called on an input.
func CheckInput(s trial.Signature, in trial.Input) error {
	buffers := 0
	for _, p := range s.Params {
		buffers += trial.Truth(p.Type.IsBuffer())
	}
	switch threads, needsLaunch := in.Launch.Threads(), s.Takes(trial.Thread) || s.Takes(trial.KernelThread); {
	case needsLaunch && (threads == 0 || threads > MaxThreads || in.Launch.Block.Count() > 1024):
		return fmt.Errorf("it needs a grid and a block, of 1 to %d threads in all and at most 1024 in a block", MaxThreads)
	case !needsLaunch && threads > 0 || len(in.Sample) > 0:
		return errors.New("the function takes no thread, so the case can have no grid or block")
	case len(in.Args) != trial.Width(s.Params):
		return fmt.Errorf("it has %d args, and the function takes %d (a Dim3 counts as three)", len(in.Args), trial.Width(s.Params))
	case len(in.Arrays) != buffers:
		return fmt.Errorf("it has %d buffers, and the function takes %d", len(in.Arrays), buffers)
	case slices.ContainsFunc(in.Arrays, func(a trial.Array) bool { return a.Len < 1 || a.Len > MaxThreads || len(a.Values) > a.Len }):
		return fmt.Errorf("a buffer holds from 1 to %d elements", MaxThreads)
	}
	return nil
}
