package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// SelfCheckVersion is the format of [SelfCheck], which released notebooks store.
const SelfCheckVersion = 2

// SelfCheck is what a student's notebook holds of an instructor's exercise: enough
// to check an answer in a cell, with neither the reference nor a question's key.
type SelfCheck struct {
	Version  int      `json:"version"`
	ID       string   `json:"id"`
	Declares string   `json:"declares"`
	Examples Examples `json:"examples,omitempty"` // for a function or a kernel
	Choices  []string `json:"choices,omitempty"`  // for a question

	// These are from version 2.

	Hints    []string          `json:"hints,omitempty"`
	Starter  string            `json:"starter,omitempty"`
	InCUDA   *cudafunc.Heading `json:"in_cuda,omitempty"`
	Criteria []Criterion       `json:"criteria,omitempty"`
	Program  *Program          `json:"program,omitempty"` // with only its visible cases
}

// ErrDamaged is the error for stored checks that cannot be read.
var ErrDamaged = errors.New(
	"the stored examples have been changed; copy them again from the notebook or the folder that you were given")

// ParseSelfCheck returns the exercise that a stored [SelfCheck] describes. The
// text stands in a cell, where a student may have edited it, so all of it is checked.
func ParseSelfCheck(stored string) (*Exercise, error) {
	var s SelfCheck
	err := json.Unmarshal([]byte(stored), &s)
	// The version comes first, since a later format may well not decode.
	if s.Version > SelfCheckVersion {
		return nil, fmt.Errorf("these examples are of version %d, and this warpbook reads version %d; upgrade it",
			s.Version, SelfCheckVersion)
	}
	if err != nil || s.Version < 1 {
		return nil, ErrDamaged
	}
	return s.Exercise()
}

// Exercise returns the exercise as far as students have it.
func (s SelfCheck) Exercise() (*Exercise, error) {
	rules, err := s.rules()
	if err != nil {
		return nil, err
	}
	e := &Exercise{
		ID:       s.ID,
		Declares: s.Declares,
		Hints:    s.Hints,
		Rules:    rules,
		InCUDA:   s.InCUDA,
		Starter:  s.Starter,
		Criteria: s.Criteria,
	}
	return e, nil
}

func (s SelfCheck) rules() (Rules, error) {
	switch {
	case s.Program != nil && s.Declares != s.ID:
		return nil, ErrDamaged
	case s.Program != nil && len(s.Program.Cases) == 0:
		return nil, fmt.Errorf("%s has no visible case to check an answer on", s.ID)
	case s.Program != nil:
		return s.Program, nil
	case len(s.Examples) == 0:
		return s.question()
	}
	return s.function()
}

func (s SelfCheck) question() (Rules, error) {
	if !token.IsIdentifier(s.Declares) {
		return nil, ErrDamaged
	}
	return Question{Choices: s.Choices}, nil
}

func (s SelfCheck) function() (Rules, error) {
	signature, err := trial.ParseSignature(s.Declares)
	if err != nil {
		return nil, ErrDamaged
	}
	for _, example := range s.Examples {
		if CheckInput(signature, example.Input) != nil {
			return nil, ErrDamaged
		}
		// What the reference gave must have the shape that an answer's result must have.
		reference := trial.Output{Calls: example.Calls, Arrays: example.Arrays}
		if !outputFits(signature, example.Input, reference) {
			return nil, ErrDamaged
		}
	}
	return s.Examples, nil
}
