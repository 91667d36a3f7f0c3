package judge

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/trial"
)

// Pending stands in place of a mistake's name where a person has yet to give the mark.
const Pending = "pending"

// Written is the rules for an answer in words, which a person marks.
type Written struct {
	Rubric string // Markdown, for the markers
}

func (Written) inputs(*rand.Rand) ([]trial.Input, int) { return nil, 0 }

func (Written) verdict(*Paper, trial.Result) Verdict { return Verdict{Mistake: Pending} }
