package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"

	"github.com/warpbook/warpbook/exercises/trial"
)

// SelfCheckVersion is the format of [SelfCheck], which released notebooks store.
const SelfCheckVersion = 1

// SelfCheck is what a student's notebook holds of an instructor's exercise: enough
// to check an answer in a cell, with neither the reference nor a question's key.
type SelfCheck struct {
	Version  int      `json:"version"`
	ID       string   `json:"id"`
	Declares string   `json:"declares"`
	Examples Examples `json:"examples,omitempty"` // for a function or a kernel
	Choices  []string `json:"choices,omitempty"`  // for a question
}

var errDamaged = errors.New(
	"the stored examples have been changed; copy this line again from the notebook that you were given")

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
		return nil, errDamaged
	}
	if len(s.Examples) == 0 {
		return s.question()
	}
	return s.function()
}

func (s SelfCheck) question() (*Exercise, error) {
	if !token.IsIdentifier(s.Declares) {
		return nil, errDamaged
	}
	return &Exercise{ID: s.ID, Declares: s.Declares, Rules: Question{Choices: s.Choices}}, nil
}

func (s SelfCheck) function() (*Exercise, error) {
	signature, err := trial.ParseSignature(s.Declares)
	if err != nil {
		return nil, errDamaged
	}
	for _, example := range s.Examples {
		if CheckInput(signature, example.Input) != nil {
			return nil, errDamaged
		}
		// What the reference gave must have the shape that an answer's result must have.
		reference := trial.Output{Calls: example.Calls, Arrays: example.Arrays}
		if !outputFits(signature, example.Input, reference) {
			return nil, errDamaged
		}
	}
	return &Exercise{ID: s.ID, Declares: s.Declares, Rules: s.Examples}, nil
}
