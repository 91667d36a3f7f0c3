package judge

import (
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// Try has an answer tried, here or in a worker. An error ends the marking.
type Try func(trial.Request) (trial.Result, error)

// Marking is a verdict, with what it was given on.
type Marking struct {
	Verdict
	// Parts divide the points of an exercise that has criteria, or is a program. The verdict's Credit is then the sum
	// of the shares that were earned.
	Parts []Part
	// QuotesHidden says that the verdict's counterexample is of a case that students do not have.
	QuotesHidden bool
	Answer       *trial.Answer // nil if none was found
	Value        string        // a question's answer, as text
	// Note has a line for each thing that had to be chosen, or could not be taken. It is kept out of the verdict,
	// which may be quoted to the whole class.
	Note string
}

// A Part is a case of a program, a criterion, or the rightness of a kernel that has criteria.
type Part struct {
	Name    string
	Share   float64 // of the exercise's points
	Earned  bool
	Visible bool   // students have all that it depends on
	Outcome string // a sentence that gives nothing of a hidden case away
	Detail  string // which may
}

// Mark tries an answer as often as the exercise needs, and judges it.
func (p *Paper) Mark(try Try) (Marking, error) {
	if program, isProgram := p.Rules.(*Program); isProgram {
		return program.mark(p, try)
	}
	result, err := try(p.Request)
	if err != nil {
		return Marking{}, err
	}
	m := Marking{Verdict: p.Judge(result), Answer: result.Answer, Value: result.Value, Note: result.Note}
	if len(p.Criteria) > 0 {
		m.Parts = []Part{{Name: "values", Share: p.shareOfCases(), Earned: m.Passed, Detail: m.Message}}
		m.addCriteria(p, result.Outputs)
	}
	return m, nil
}

// HasParts reports whether the exercise's markings have Parts, so that a verdict's Credit is a share of all its points.
func (e *Exercise) HasParts() bool { return len(e.Criteria) > 0 || e.IsProgram() }

// addUp sets the verdict's credit.
func (m *Marking) addUp() {
	m.Credit = 0
	for _, part := range m.Parts {
		if part.Earned {
			m.Credit += part.Share
		}
	}
	if m.Passed {
		m.Credit = 1
	}
}

// ForStudent returns the verdict of a student's own check, with its note.
func (m Marking) ForStudent() Verdict {
	v := m.Verdict
	v.InCUDA = m.Answer != nil && m.Answer.CUDA
	if m.Note != "" {
		v.Message += " " + prose.Clip(m.Note, maxNoteText)
	}
	return v
}
