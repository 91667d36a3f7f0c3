package judge

// This file judges the findings and the values of launches, for the course's kernels and
// for an instructor's alike.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// leftUnset is the mistake of never writing an element of the output.
const leftUnset = "left-unset"

// noCase stands for the failing case where no one case is to blame.
const noCase = -1

// judgeLaunches looks for findings, and compares each launch's buffers with what
// is expected of them. It also returns the case that failed.
func (p *Paper) judgeLaunches(result trial.Result, expect func(input int) []expectation) (v Verdict, failing int) {
	if !slices.ContainsFunc(result.Outputs, didSomething) {
		return p.unanswered(), noCase
	}
	// A finding explains more than a wrong value does, even on a larger launch.
	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			return p.faulty(p.Request.Inputs[i], output.Findings[0]), i
		}
	}
	for i, output := range result.Outputs {
		for buffer, want := range expect(i) {
			input := p.Request.Inputs[i]
			name := Buffers(p.Request.Signature)[buffer].Name
			if at := want.firstUnwritten(output.Work.Unwritten); at >= 0 {
				return p.unwritten(input, fmt.Sprintf("%s[%d]", name, at), want.values[at]), i
			}
			got := output.Arrays[buffer]
			if at := want.firstWrong(got); at >= 0 {
				v := p.wrongValue(input, fmt.Sprintf("%s[%d]", name, at), got[at], want.values[at])
				return withArithmetic(v, result, buffer, expect), i
			}
		}
	}
	return p.passed(), noCase
}

// withArithmetic names the mistake in a verdict on a buffer's values, if one explains every launch.
func withArithmetic(v Verdict, result trial.Result, buffer int, expect func(input int) []expectation) Verdict {
	var a arithmetic
	for i, output := range result.Outputs {
		a.add(expect(i)[buffer], output.Arrays[buffer])
	}
	if name, lesson := a.diagnose(); name != "" {
		v.Mistake = name
		v.Message = lesson
	}
	return v
}

// didSomething reports whether a launch did more than the starter, which is empty.
func didSomething(output trial.Output) bool {
	return len(output.Findings) > 0 || output.Global != sim.MemoryUse{}
}

// Buffers returns the parameters that take an input's Arrays.
func Buffers(s trial.Signature) []trial.Field {
	return slices.DeleteFunc(slices.Clone(s.Params), func(f trial.Field) bool { return !f.Type.IsBuffer() })
}

// output returns a kernel's last buffer.
func (p *Paper) output() trial.Field {
	buffers := Buffers(p.Request.Signature)
	return buffers[len(buffers)-1]
}

// unwritten is the verdict on a launch that never wrote an element, such as "c[3]".
func (p *Paper) unwritten(input trial.Input, element string, want float64) Verdict {
	example := fmt.Sprintf("In %s, no thread writes `%s`, which should be %s.",
		p.describeInput(input), element, describeNumber(want))
	return Verdict{
		Mistake: leftUnset,
		Message: "Part of the output is never written. On a card it would hold whatever was there before, " +
			"so even a 0 must be stored. Work out which thread should write this element, and what stops it.",
		Counterexample: example + p.describeArrays(input),
	}
}

func describeNumber(value float64) string {
	if value == trial.NotFinite {
		return "not a finite number"
	}
	if isWhole := value == math.Trunc(value); isWhole && value != 0 && math.Abs(value) < 1e10 {
		return fmt.Sprintf("%.0f", value) // Two large ints may differ only in their last digit.
	}
	return fmt.Sprintf("%.7g", cmp.Or(value, 0)) // −0 is shown as 0.
}

// wrongValue is the verdict on a launch that left got in an element, such as "c[3]".
func (p *Paper) wrongValue(input trial.Input, element string, got, want float64) Verdict {
	example := fmt.Sprintf("In %s, `%s` is %s and should be %s.",
		p.describeInput(input), element, describeNumber(got), describeNumber(want))
	return Verdict{
		Mistake: Other,
		Message: "The kernel runs with no finding, but its values are wrong. " +
			"Work out by hand which thread writes this element, and from what.",
		Counterexample: example + p.describeArrays(input),
	}
}

func faultFound(kind string) string {
	return fmt.Sprintf("The simulator found a fault (%s), so the kernel fails whatever values it gave.", kind)
}

// namedFindings are the kinds of finding that give their name to a mistake. A
// result could claim any kind, so the rest count as Other.
var namedFindings = []sim.Kind{
	sim.OutOfBounds, sim.Uninitialized, sim.Race, sim.Barrier,
	sim.InvalidPointer, sim.Launch, sim.Panic, sim.EndlessLoop,
}

func mistakeOf(f sim.Finding) string {
	if slices.Contains(namedFindings, f.Kind) {
		return string(f.Kind)
	}
	return Other
}

// placeOfFinding returns "at line 3 of cell 4, `x = 1`", or as much of that as is known.
func placeOfFinding(f sim.Finding) string {
	var parts []string
	if len(f.Lines) > 0 {
		parts = append(parts, fmt.Sprintf("at line %d of %s", f.Lines[0], prose.Clip(f.Source, maxSourceName)))
	}
	if len(f.SourceLines) > 0 {
		parts = append(parts, "`"+prose.SourceLine(f.SourceLines[0])+"`")
	}
	return strings.Join(parts, ", ")
}

// faulty is the verdict on a launch with a finding.
func (p *Paper) faulty(input trial.Input, f sim.Finding) Verdict {
	mistake := mistakeOf(f)
	advice := prose.Clip(strings.TrimSpace(f.OnACard+" "+f.Cure), maxFindingText)
	what := prose.Clip(strings.ReplaceAll(f.Message, "\n", " "), maxFindingText)
	where := p.describeInput(input)
	if place := placeOfFinding(f); place != "" {
		where += ", " + place
	}
	return Verdict{
		Mistake:        mistake,
		Message:        strings.TrimSpace(faultFound(mistake) + " " + advice),
		Counterexample: fmt.Sprintf("In %s: %s", where, what),
	}
}

// describeArrays adds a sentence for each buffer whose first values are few enough to quote.
func (p *Paper) describeArrays(input trial.Input) string {
	buffers := Buffers(p.Request.Signature)
	var text string
	for i, array := range input.Arrays {
		if len(array.Values) > 0 && len(array.Values) <= MostQuoted {
			var values []string
			for _, value := range array.Values {
				values = append(values, describeNumber(value))
			}
			text += fmt.Sprintf(" `%s` began as `%v`.", buffers[i].Name, values)
		}
	}
	return text
}
