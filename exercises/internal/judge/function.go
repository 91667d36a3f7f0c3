package judge

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// RandomCases is how many seeded cases join an exercise's chosen ones.
const RandomCases = 24

// Call is the arguments of one call.
type Call struct {
	gpumodel.Thread
	Args []int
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
	Right Model
	// Property takes the place of Right where many results will do. It returns
	// the mistake's name and what is wrong, or nothing.
	Property func(input trial.Input, calls [][]int) (name, problem string)

	Cases  func() []trial.Input // chosen to break wrong answers
	Random func(r *rand.Rand) trial.Input
	// Probes tell apart mistakes that look alike on the exercise's own cases.
	Probes func() []trial.Input
	// Mistakes are tried in order; the first that fits every call is named.
	Mistakes func() []Mistake

	// Data and Takes say how to draw a mapping: the elements of an input, and
	// those that a call's results stand for.
	Data  func(input trial.Input) gpumodel.Dim3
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

func drawCases(inputs []trial.Input, draw func(*rand.Rand) trial.Input, count int, random *rand.Rand) []trial.Input {
	for range count {
		inputs = append(inputs, draw(random))
	}
	size := func(in trial.Input) (sum int) {
		for _, n := range in.Args {
			sum += max(n, -n)
		}
		return sum
	}
	slices.SortStableFunc(inputs, func(a, b trial.Input) int {
		return cmp.Or(cmp.Compare(a.Launch.Threads(), b.Launch.Threads()), cmp.Compare(size(a), size(b)))
	})
	return inputs
}

// normal drops what does not count: the order of visits, and results beside a false ok.
func normal(s trial.Signature, numbers []int) []int {
	switch {
	case s.Takes(trial.Visit) && !slices.IsSorted(numbers):
		return slices.Sorted(slices.Values(numbers))
	case hasOK(s) && numbers[len(numbers)-1] == 0:
		return make([]int, len(numbers))
	}
	return numbers
}

func doesNothing(outputs []trial.Output, s trial.Signature) bool {
	for _, output := range outputs {
		for _, got := range output.Calls {
			if s.Takes(trial.Visit) && len(got) > 0 || slices.ContainsFunc(got, func(n int) bool { return n != 0 }) {
				return false
			}
		}
	}
	return true
}

func (f Function) verdict(p *Paper, result trial.Result) Verdict {
	if doesNothing(result.Outputs, p.Request.Signature) {
		return p.unanswered()
	}
	if f.Property != nil {
		return f.judgeProperty(p, result)
	}
	marks := p.mark(result, func(_, _ int, c Call) []int { return f.Right(c) })
	if len(marks.wrong) == 0 {
		return p.passed()
	}
	v := marks.verdict()
	if mistake, ok := f.diagnose(p.Request.Signature, marks.observations); ok {
		v.Mistake, v.Message = mistake.Name, mistake.Lesson
	}
	if f.Data != nil {
		if f.WhyUsual != "" && f.oneToOne(p, result) {
			if v.Mistake == Other {
				v.Message = ""
			}
			v.Message = "Every element gets exactly one thread, so a kernel would work, but this is not the mapping asked for. " + v.Message + " " + f.WhyUsual
		}
		v.Figure = f.picture(p, result, marks.wrong)
	}
	return v
}

func (f Function) judgeProperty(p *Paper, result trial.Result) Verdict {
	for i, input := range p.Request.Inputs[:p.deciding] {
		calls := result.Outputs[i].Calls
		if name, problem := f.Property(input, calls); name != "" {
			example := fmt.Sprintf("That is in %s.", p.describeInput(input))
			if len(calls) == 1 {
				example = fmt.Sprintf("%s gave %s.", p.describeCall(input, input.Threads()[0]), describeResults(p.Request.Signature, calls[0]))
			}
			return Verdict{Mistake: name, Message: problem, Counterexample: example}
		}
	}
	return p.passed()
}

// taken returns the elements that each thread of an input takes: by the answer, and by rights.
func (f Function) taken(input trial.Input, output trial.Output) (yours, right [][]int) {
	for i, t := range input.Threads() {
		c := Call{t, input.Args}
		yours, right = append(yours, f.Takes(c, output.Calls[i])), append(right, f.Takes(c, f.Right(c)))
	}
	return yours, right
}

// oneToOne reports whether the answer always takes the right elements, in another order.
func (f Function) oneToOne(p *Paper, result trial.Result) bool {
	for i, input := range p.Request.Inputs[:p.deciding] {
		if len(input.Sample) > 0 {
			continue
		}
		yours, right := f.taken(input, result.Outputs[i])
		if !slices.Equal(slices.Sorted(slices.Values(slices.Concat(yours...))), slices.Sorted(slices.Values(slices.Concat(right...)))) {
			return false
		}
	}
	return true
}

// picture draws a failing launch that is small enough to read and, if there is
// one, large enough to show a pattern.
func (f Function) picture(p *Paper, result trial.Result, wrong []int) *charts.Figure {
	chosen := -1
	for _, i := range wrong {
		in := p.Request.Inputs[i]
		if len(in.Sample) > 0 || chosen >= 0 && in.Launch.Threads() > trial.MaxPictured {
			continue
		}
		telling := in.Launch.Grid.Count() > 1 && in.Launch.Block.Count() > 2 && in.Launch.Threads() > 6 && 2*f.Data(in).Count() > in.Launch.Threads()
		if chosen < 0 || telling {
			chosen = i
		}
		if telling {
			break
		}
	}
	if chosen < 0 {
		return nil
	}
	in := p.Request.Inputs[chosen]
	yours, right := f.taken(in, result.Outputs[chosen])
	return mappingFigure(in.Launch, f.Data(in), yours, right)
}
