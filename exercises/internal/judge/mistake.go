package judge

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// Mistake is a misunderstanding, known by how it makes an answer behave.
type Mistake struct {
	Name   string
	Lesson string // a sentence on the misunderstanding, which keeps the formula back
	// Models are its forms. An answer has the mistake if it matches one on every call.
	Models []Model
	// Fits recognises forms that are too many to list.
	Fits func(observations []Observation) bool
}

func (f Function) diagnose(s trial.Signature, observations []Observation) (Mistake, bool) {
	if f.Mistakes == nil {
		return Mistake{}, false
	}
	matches := func(model Model) bool {
		return !slices.ContainsFunc(observations, func(o Observation) bool { return !slices.Equal(normal(s, model(o.Call)), o.Got) })
	}
	for _, mistake := range f.Mistakes() {
		if slices.ContainsFunc(mistake.Models, matches) || mistake.Fits != nil && mistake.Fits(observations) {
			return mistake, true
		}
	}
	return Mistake{}, false
}
