package judge

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/prose"
)

// A result comes from the student's process, so Judge trusts nothing in it. It
// first checks that the result has the shape that the request asks for, and then
// deals with an answer that stopped early. Only what is left reaches the rules,
// which can therefore index a result freely. Any text in it is clipped.

// The most characters of each text from a result that a verdict quotes.
const (
	maxFailureText = 2000
	maxFindingText = 1000
	maxNoteText    = 1000
	maxAnswerText  = 200
	maxSourceName  = 80
)

// Paper is an exercise with its cases drawn. Any number of answers can be judged
// by it, at the same time too.
type Paper struct {
	*Exercise
	Request trial.Request // with no cells yet
	// deciding is how many of the request's inputs decide the verdict. The rest are probes.
	deciding int
}

// Paper draws the cases. Students' own checks use seed 0.
//
// An assignment stores only its seed, so it keeps its cases only while
// the exercise draws the same numbers in the same order.
func (e *Exercise) Paper(seed uint64) *Paper {
	idHash := fnv.New64a()
	idHash.Write([]byte(e.ID))
	random := rand.New(rand.NewPCG(seed, idHash.Sum64()))
	inputs, deciding := e.Rules.inputs(random)
	return &Paper{
		Exercise: e,
		Request:  trial.Request{Signature: e.Signature(), Allowed: e.Allowed(), Inputs: inputs, Starter: e.Starter},
		deciding: deciding,
	}
}

// drawCases adds count random cases to the chosen ones. It puts the smallest
// first, so that the first case to go wrong is the easiest to work by hand.
func drawCases(chosen []trial.Input, draw func(*rand.Rand) trial.Input, count int, random *rand.Rand) []trial.Input {
	inputs := chosen
	for range count {
		inputs = append(inputs, draw(random))
	}
	slices.SortStableFunc(inputs, func(a, b trial.Input) int {
		return cmp.Or(
			cmp.Compare(a.Launch.Threads(), b.Launch.Threads()),
			cmp.Compare(magnitude(a.Args), magnitude(b.Args)),
		)
	})
	return inputs
}

// magnitude adds up numbers without their signs.
func magnitude(numbers []int) int {
	sum := 0
	for _, n := range numbers {
		sum += max(n, -n)
	}
	return sum
}

func (p *Paper) decidingInputs() []trial.Input { return p.Request.Inputs[:p.deciding] }

// Judge gives the verdict on what an answer did.
func (p *Paper) Judge(result trial.Result) Verdict {
	// A failure on a probe does not count. A question has no cases, so any failure does.
	reached := len(result.Outputs)
	stoppedEarly := result.Failure != nil && (reached < p.deciding || reached == 0)

	var v Verdict
	switch {
	case !p.wellFormed(result):
		v = p.failed(trial.Fail(trial.Crashed, "its results were not of the shape asked for"))
	case stoppedEarly:
		v = p.failed(result)
	default:
		v = p.Rules.verdict(p, result)
	}
	v.Exercise = p.ID
	if v.Passed {
		v.Credit = 1
	}
	return v
}

// wellFormed reports whether each output fits its input, and whether the result
// either has them all or has a reason to end sooner.
func (p *Paper) wellFormed(result trial.Result) bool {
	s := p.Request.Signature
	inputs := p.Request.Inputs
	if len(result.Outputs) > len(inputs) {
		return false
	}
	mayEndEarly := result.Failure != nil
	for i, output := range result.Outputs {
		if !outputFits(s, inputs[i], output) {
			return false
		}
		if s.Takes(trial.KernelThread) && len(output.Findings) > 0 {
			mayEndEarly = true
		}
	}
	return mayEndEarly || len(result.Outputs) == len(inputs)
}

// outputFits reports whether an output has every buffer of a kernel, or every
// call of a function, and each of the right length.
func outputFits(s trial.Signature, input trial.Input, output trial.Output) bool {
	if s.Takes(trial.KernelThread) {
		for _, repeat := range []*trial.Output{output.Backwards, output.Overlapping, output.Again} {
			if repeat != nil && !outputFits(s, input, *repeat) {
				return false
			}
		}
		return slices.EqualFunc(output.Arrays, input.Arrays, func(got []float64, want trial.Array) bool {
			return len(got) == want.Len
		})
	}
	if len(output.Calls) != callCount(input) {
		return false
	}
	width := trial.Width(s.Results)
	if width == 0 {
		return true // A function that visits may do so any number of times.
	}
	return !slices.ContainsFunc(output.Calls, func(got []int) bool { return len(got) != width })
}

// callCount is len(in.Threads()), without making them.
func callCount(in trial.Input) int {
	if len(in.Sample) > 0 {
		return len(in.Sample)
	}
	return max(in.Launch.Threads(), 1)
}

// failed explains an answer that did not get through the deciding cases.
func (p *Paper) failed(result trial.Result) Verdict {
	kind := result.Failure.Kind
	name := "`" + p.Request.Signature.Name + "`"
	detail := prose.Clip(result.Failure.Message, maxFailureText)

	var message string
	switch kind {
	case trial.Missing, trial.WrongSignature, trial.NotAllowed, trial.GoVariable:
		return Verdict{Mistake: string(kind), Message: detail}
	case trial.DoesNotCompile:
		message = name + " does not compile, so it could not be tried."
		return Verdict{Mistake: string(kind), Message: message, Counterexample: detail}
	case trial.Unsupported:
		return Verdict{Mistake: string(kind), Message: lacksFeature, Counterexample: detail}
	case trial.LeftUnset:
		message = detail
	case trial.Panicked:
		what := "a panic"
		if result.Answer != nil && result.Answer.CUDA {
			what = "a fault"
		}
		message = fmt.Sprintf("%s stopped with %s: %s. Work through it by hand with the numbers of that case.",
			name, what, strings.TrimSuffix(detail, "."))
		if strings.Contains(detail, "by zero") {
			message += " A divisor that came from another division may have been rounded down to 0."
		}
	case trial.Endless:
		message = fmt.Sprintf("%s does not finish: %s. "+
			"Check that each loop moves towards its end, by a step above 0.", name, detail)
	case trial.TooLarge:
		message = fmt.Sprintf("%s asked for more memory than an answer may have: %s. "+
			"Look for a slice or a container that grows for ever.", name, detail)
	default:
		kind = trial.Crashed // The result does not get to make up a mistake's name.
		message = fmt.Sprintf("%s could not be tried: %s.", name, detail)
	}
	return Verdict{Mistake: string(kind), Message: message, Counterexample: p.describeFailedCall(result)}
}

// describeFailedCall names the call in which an answer stopped, or returns "" if that is not known.
func (p *Paper) describeFailedCall(result trial.Result) string {
	reached := len(result.Outputs)
	if reached >= p.deciding {
		return ""
	}
	input := p.Request.Inputs[reached]
	call := result.Failure.Call
	if call < 0 || call >= callCount(input) {
		return ""
	}
	return p.describeCall(input, input.Threads()[call]) + " gave no result."
}

func (p *Paper) unanswered() Verdict {
	return Verdict{
		Mistake: Unanswered,
		Message: fmt.Sprintf("`%s` does nothing or gives only zeros, as its starter does. "+
			"Write your code in it, and check that it gives back what it works out.", p.Request.Signature.Name),
	}
}

func (p *Paper) passed() Verdict {
	return Verdict{
		Passed:  true,
		Message: fmt.Sprintf("`%s` is right on all %s.", p.Request.Signature.Name, prose.Count(p.deciding, "case")),
	}
}
