package judge

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// marks is an answer compared with the right results, call by call.
type marks struct {
	deciding       int    // how many cases count
	wrong          []int  // the deciding cases with a wrong call, smallest first
	counterexample string // the first wrong call, in words
	// describe words the first wrong call of each case that has one.
	describe map[int]func() string
	// observations has every call, in the order that rules out a model soonest:
	// the wrong ones first and, among those, the large cases first. Probes wait
	// their turn, since a wrong model may take thousands of steps on one.
	observations []Observation
	// bestConstant is the most deciding cases that one constant answer gets right.
	bestConstant int
}

// rightResults returns what a call should give. It is told which input the call
// belongs to, and which of that input's calls it is.
type rightResults func(input, call int, c Call) []int

func (p *Paper) mark(result trial.Result, right rightResults) marks {
	s := p.Request.Signature
	m := marks{deciding: p.deciding, describe: map[int]func() string{}}
	calls := 0
	for _, output := range result.Outputs {
		calls += len(output.Calls)
	}
	// Wrong calls fill the observations from the front, and right ones from the back.
	m.observations = make([]Observation, calls)
	wrongCalls := m.observations[:0]
	firstRight := calls
	wrongInDeciding := 0 // how many of wrongCalls are not of probes
	casesByConstant := map[string]int{}

	for i, output := range result.Outputs {
		input := p.Request.Inputs[i]
		wanted := make([][]int, 0, len(output.Calls))
		isWrong := false
		for call, t := range input.Threads() {
			c := Call{Thread: t, Args: input.Args}
			got := normalize(s, output.Calls[call])
			want := normalize(s, right(i, call, c))
			wanted = append(wanted, want)
			if slices.Equal(got, want) {
				firstRight--
				m.observations[firstRight] = Observation{Call: c, Got: got}
				continue
			}
			if len(wrongCalls) == 0 {
				m.counterexample = p.describeDifference(input, t, got, want)
			}
			if !isWrong {
				m.describe[i] = func() string { return p.describeDifference(input, t, got, want) }
			}
			wrongCalls = append(wrongCalls, Observation{Call: c, Got: got})
			isWrong = true
		}
		if i >= p.deciding {
			continue // A probe only helps to name the mistake.
		}
		wrongInDeciding = len(wrongCalls)
		if isWrong {
			m.wrong = append(m.wrong, i)
		}
		if allEqual(wanted) {
			constant := fmt.Sprint(wanted[0])
			casesByConstant[constant]++
			m.bestConstant = max(m.bestConstant, casesByConstant[constant])
		}
	}
	slices.Reverse(wrongCalls[:wrongInDeciding])
	slices.Reverse(m.observations[firstRight:])
	return m
}

func allEqual(lists [][]int) bool {
	return !slices.ContainsFunc(lists, func(list []int) bool { return !slices.Equal(list, lists[0]) })
}

// credit is what a wrong answer earns, from 0 to 1. Only the cases beyond those
// that the best constant gets right earn anything, so "return true" earns nothing.
func (m marks) credit() float64 {
	right := m.deciding - len(m.wrong)
	if right <= m.bestConstant {
		return 0
	}
	return float64(right-m.bestConstant) / float64(m.deciding-m.bestConstant)
}

// normalize drops from a call's numbers what does not count: the order of its
// visits, and its other results beside a false ok.
func normalize(s trial.Signature, numbers []int) []int {
	switch {
	case s.Takes(trial.Visit) && !slices.IsSorted(numbers):
		return slices.Sorted(slices.Values(numbers))
	case isNotOK(s, numbers):
		return make([]int, len(numbers))
	}
	return numbers
}

// isNotOK reports whether a function's results end in "ok bool", and a call gave false for it.
func isNotOK(s trial.Signature, numbers []int) bool {
	ok := trial.Field{Name: "ok", Type: trial.Bool}
	hasOK := len(s.Results) > 1 && s.Results[len(s.Results)-1] == ok
	return hasOK && numbers[len(numbers)-1] == 0
}
