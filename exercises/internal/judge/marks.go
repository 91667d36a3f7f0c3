package judge

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// marks compares an answer with the right results, case by case.
type marks struct {
	deciding       int
	wrong          []int // deciding cases
	counterexample string
	// observations has every call, those that went wrong first: they rule out a
	// model soonest.
	observations []Observation
	constant     int // the most deciding cases that one constant answer gets right
}

func (p *Paper) mark(result trial.Result, right func(input, call int, c Call) []int) marks {
	s, m := p.Request.Signature, marks{deciding: p.deciding}
	var agreeing []Observation
	constants := map[string]int{}
	for i, output := range result.Outputs {
		input, allRight, alike := p.Request.Inputs[i], true, true
		var first []int
		for call, t := range input.Threads() {
			o := Observation{Call{t, input.Args}, normal(s, output.Calls[call])}
			want := normal(s, right(i, call, o.Call))
			if call == 0 {
				first = want
			}
			if alike = alike && slices.Equal(want, first); slices.Equal(o.Got, want) {
				agreeing = append(agreeing, o)
				continue
			}
			if m.counterexample == "" {
				m.counterexample = p.describeDifference(input, t, o.Got, want)
			}
			m.observations, allRight = append(m.observations, o), false
		}
		if i < p.deciding && !allRight {
			m.wrong = append(m.wrong, i)
		}
		if key := fmt.Sprint(first); i < p.deciding && alike {
			constants[key]++
			m.constant = max(m.constant, constants[key])
		}
	}
	slices.Reverse(m.observations) // large cases tell more than small ones
	m.observations = append(m.observations, agreeing...)
	return m
}

func (m marks) verdict() Verdict {
	v := Verdict{Mistake: Other, Counterexample: m.counterexample,
		Message: fmt.Sprintf("It goes wrong on %d of %d cases, in a way that fits no common mistake. Work through the smallest by hand.", len(m.wrong), m.deciding)}
	// Only the cases beyond what the best constant gets right earn anything.
	if beyond := m.deciding - len(m.wrong) - m.constant; beyond > 0 {
		v.Credit = float64(beyond) / float64(m.deciding-m.constant)
	}
	return v
}
