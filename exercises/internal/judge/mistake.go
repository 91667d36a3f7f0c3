package judge

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// Mistake is a misunderstanding, known by how it makes an answer behave.
type Mistake struct {
	Name   string // such as "block-ignored"; reports count mistakes by it
	Lesson string // a sentence on the misunderstanding, which keeps the formula back
	// Models are its forms. An answer has the mistake if it matches one on every call.
	Models []Model
	// Fits recognises forms that are too many to list.
	Fits func(observations []Observation) bool
}

// diagnose returns the first of the exercise's mistakes that explains every call.
func (f Function) diagnose(s trial.Signature, observations []Observation) (Mistake, bool) {
	if f.Mistakes == nil {
		return Mistake{}, false
	}
	for _, mistake := range f.Mistakes() {
		if mistake.explains(s, observations) {
			return mistake, true
		}
	}
	return Mistake{}, false
}

func (m Mistake) explains(s trial.Signature, observations []Observation) bool {
	for _, model := range m.Models {
		if model.matches(s, observations) {
			return true
		}
	}
	return m.Fits != nil && m.Fits(observations)
}

// matches reports whether the model gives what the answer gave, on every call.
func (m Model) matches(s trial.Signature, observations []Observation) bool {
	for _, o := range observations {
		if !slices.Equal(normalize(s, m(o.Call)), o.Got) {
			return false
		}
	}
	return true
}
