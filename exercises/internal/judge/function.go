package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// A function is judged by comparing each of its calls with a model of the right
// answer. If some differ, it is compared with models of wrong answers, to name the
// mistake. Where the function maps threads to elements, the verdict also gets a
// picture of the student's mapping beside the right one.

// RandomCases is how many seeded cases join an exercise's chosen ones.
const RandomCases = 24

// Call is the arguments of one call.
type Call struct {
	gpumodel.Thread       // zero if the function takes no thread
	Args            []int // a number for each int parameter, and three for each Dim3
}

// Model is a function that an answer may behave like, with its results as
// trial.Output.Calls has them.
type Model func(c Call) []int

// Observation is what one call of an answer gave.
type Observation struct {
	Call
	Got []int
}

// Function is the rules for a function of threads and numbers.
type Function struct {
	// Right is the solution.
	Right Model
	// Property takes the place of Right where many results will do. It returns
	// the mistake's name and what is wrong, or nothing.
	Property func(input trial.Input, calls [][]int) (name, problem string)

	// Cases are chosen to break wrong answers.
	Cases func() []trial.Input
	// Random draws one more case. It is called RandomCases times.
	Random func(r *rand.Rand) trial.Input
	// Probes tell apart mistakes that look alike on the exercise's own cases. They
	// do not count for the verdict, and may be nil.
	Probes func() []trial.Input
	// Mistakes are tried in order; the first that fits every call is named. It is
	// called for every wrong answer, and may be nil.
	Mistakes func() []Mistake

	// The rest is for a function that maps threads to elements.

	// Data returns the size of the array that an input's threads work on.
	Data func(input trial.Input) gpumodel.Dim3
	// Takes returns the elements that a call's results stand for.
	Takes func(c Call, got []int) []int
	// WhyUsual says why this mapping is preferred to other one-to-one ones.
	WhyUsual string
}

func (f Function) inputs(random *rand.Rand) ([]trial.Input, int) {
	inputs := drawCases(f.Cases(), f.Random, RandomCases, random)
	deciding := len(inputs)
	if f.Probes != nil {
		inputs = append(inputs, f.Probes()...)
	}
	return inputs, deciding
}

// doesNothing reports whether an answer behaves as the starter does: it visits
// nothing, or returns only zeros.
func doesNothing(s trial.Signature, outputs []trial.Output) bool {
	visits := s.Takes(trial.Visit)
	for _, output := range outputs {
		for _, got := range output.Calls {
			if visits && len(got) > 0 {
				return false
			}
			if slices.ContainsFunc(got, func(n int) bool { return n != 0 }) {
				return false
			}
		}
	}
	return true
}

func (f Function) verdict(p *Paper, result trial.Result) Verdict {
	if doesNothing(p.Request.Signature, result.Outputs) {
		return p.unanswered()
	}
	if f.Property != nil {
		return f.judgeProperty(p, result)
	}
	marks := p.mark(result, func(_, _ int, c Call) []int { return f.Right(c) })
	if len(marks.wrong) == 0 {
		return p.passed()
	}

	v := Verdict{Mistake: Other, Counterexample: marks.counterexample, Credit: marks.credit()}
	mistake, diagnosed := f.diagnose(p.Request.Signature, marks.observations)
	if diagnosed {
		v.Mistake = mistake.Name
	}
	isMapping := f.Data != nil
	switch {
	case isMapping && f.WhyUsual != "" && f.oneToOne(p, result):
		v.Message = "Every element gets exactly one thread, so a kernel would work, " +
			"but this is not the mapping asked for. " + strings.TrimSpace(mistake.Lesson+" "+f.WhyUsual)
	case diagnosed:
		v.Message = mistake.Lesson
	default:
		v.Message = fmt.Sprintf("It goes wrong on %d of %d cases, in a way that fits no common mistake. "+
			"Work through the smallest by hand.", len(marks.wrong), p.deciding)
	}
	if !isMapping {
		return v
	}
	if drawn, ok := caseToDraw(p.Request.Inputs, marks.wrong); ok {
		v.Figure = f.picture(p.Request.Inputs[drawn], result.Outputs[drawn])
		v.Counterexample = marks.describe[drawn]() // so that the words and the picture are of one launch
	}
	return v
}

// judgeProperty fails an answer on the first case that lacks the property.
func (f Function) judgeProperty(p *Paper, result trial.Result) Verdict {
	for i, input := range p.decidingInputs() {
		calls := result.Outputs[i].Calls
		name, problem := f.Property(input, calls)
		if name == "" {
			continue
		}
		example := fmt.Sprintf("That is in %s.", p.describeInput(input))
		if len(calls) == 1 {
			call := p.describeCall(input, input.Threads()[0])
			example = fmt.Sprintf("%s gave %s.", call, describeResults(p.Request.Signature, calls[0]))
		}
		return Verdict{Mistake: name, Message: problem, Counterexample: example}
	}
	return p.passed()
}
