package judge

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

const randomKernelCases = 3

// Kernel is the rules for a whole kernel on the simulator. Its last buffer is
// its output. It must give the right values with no finding.
type Kernel struct {
	Cases  func(r *rand.Rand) []trial.Input
	Random func(r *rand.Rand) trial.Input
	Right  func(in trial.Input) []float64
	// Property is a demand on the counts of a launch with the right values. It
	// returns the mistake's name and what is wrong, or nothing.
	Property func(in trial.Input, global sim.MemoryUse) (name, problem string)
	// Cures replace the simulator's general advice, which knows nothing of the exercise.
	Cures map[sim.Kind]string
	// Checks is what to look at when only the values are wrong.
	Checks string
	// Writes, if set, gives the output elements that a thread should write, for a picture.
	Writes Model
}

func (k Kernel) inputs(random *rand.Rand) ([]trial.Input, int) {
	inputs := drawCases(k.Cases(random), k.Random, randomKernelCases, random)
	return inputs, len(inputs)
}

func (k Kernel) verdict(p *Paper, result trial.Result) Verdict {
	v, failing := p.judgeLaunches(result, func(i int) [][]float64 {
		in := p.Request.Inputs[i]
		return append(make([][]float64, len(in.Arrays)-1), k.Right(in))
	})
	if cure := k.Cures[sim.Kind(v.Mistake)]; cure != "" {
		v.Message = faultFound(v.Mistake) + " " + cure
	} else if v.Mistake == Other && k.Checks != "" {
		v.Message += " " + k.Checks
	}
	for i := 0; v.Passed && k.Property != nil && i < p.deciding; i++ {
		if name, problem := k.Property(p.Request.Inputs[i], result.Outputs[i].Global); name != "" {
			return Verdict{Mistake: name, Message: "The values are right. " + problem, Counterexample: "That is in " + p.describeInput(p.Request.Inputs[i]) + "."}
		}
	}
	if failing < 0 || k.Writes == nil || v.Mistake == string(sim.Panic) || v.Mistake == string(sim.EndlessLoop) {
		return v
	}
	if in, yours := p.Request.Inputs[failing], result.Outputs[failing].Calls; len(yours) == in.Launch.Threads() {
		var right [][]int
		for _, t := range in.Threads() {
			right = append(right, k.Writes(Call{t, in.Args}))
		}
		if !slices.EqualFunc(yours, right, slices.Equal) {
			v.Figure = mappingFigure(in.Launch, gpumodel.Dim(in.Arrays[len(in.Arrays)-1].Len), yours, right)
		}
	}
	return v
}

// judgeLaunches compares each launch's buffers with those of right, where a nil
// one is not compared. It also returns the case that failed, or -1.
func (p *Paper) judgeLaunches(result trial.Result, right func(input int) [][]float64) (Verdict, int) {
	idle := func(o trial.Output) bool { return len(o.Findings) == 0 && o.Global == sim.MemoryUse{} }
	if !slices.ContainsFunc(result.Outputs, func(o trial.Output) bool { return !idle(o) }) {
		return p.unanswered(), -1
	}
	buffers := slices.DeleteFunc(slices.Clone(p.Request.Signature.Params), func(f trial.Field) bool { return !f.Type.IsBuffer() })
	// A finding explains more than a wrong value does, even on a larger launch.
	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			return p.faulty(p.Request.Inputs[i], output.Findings[0]), i
		}
	}
	for i, output := range result.Outputs {
		for b, want := range right(i) {
			if at := firstDifference(output.Arrays[b], want); at >= 0 {
				got := fmt.Sprintf("%.7g", output.Arrays[b][at])
				if output.Arrays[b][at] == trial.NotFinite {
					got = "not a finite number"
				}
				return Verdict{Mistake: Other, Message: "The kernel runs with no finding, but its values are wrong. Work out by hand which thread writes this element, and from what.",
					Counterexample: fmt.Sprintf("In %s, `%s[%d]` is %s and should be %.7g.%s", p.describeInput(p.Request.Inputs[i]), buffers[b].Name, at, got, want[at], describeArrays(buffers, p.Request.Inputs[i]))}, i
			}
		}
	}
	return p.passed(), -1
}

func faultFound(kind string) string {
	return fmt.Sprintf("The simulator found a fault (%s), so the kernel fails whatever values it gave.", kind)
}

func (p *Paper) faulty(in trial.Input, f sim.Finding) Verdict {
	kinds := []sim.Kind{sim.OutOfBounds, sim.Uninitialized, sim.Race, sim.Barrier, sim.InvalidPointer, sim.Launch, sim.Panic, sim.EndlessLoop}
	v := Verdict{Mistake: Other, Message: prose.Clip(strings.TrimSpace(f.OnACard+" "+f.Cure), 1000)}
	if slices.Contains(kinds, f.Kind) {
		v.Mistake = string(f.Kind)
	}
	v.Message = strings.TrimSpace(faultFound(v.Mistake) + " " + v.Message)
	place := ""
	if len(f.Lines) > 0 {
		place = fmt.Sprintf(", at line %d of %s", f.Lines[0], prose.Clip(f.Source, 80))
	}
	v.Counterexample = fmt.Sprintf("In %s%s: %s", p.describeInput(in), place, prose.Clip(strings.ReplaceAll(f.Message, "\n", " "), 1000))
	return v
}

// firstDifference allows for float32 sums taken in another order.
func firstDifference(got, want []float64) int {
	for i, w := range want {
		if math.Abs(got[i]-w) > 1e-5*max(math.Abs(w), 1) {
			return i
		}
	}
	return -1
}

func describeArrays(buffers []trial.Field, in trial.Input) (text string) {
	for i, array := range in.Arrays {
		if len(array.Values) > 0 && len(array.Values) <= 12 {
			text += fmt.Sprintf(" `%s` began as `%v`.", buffers[i].Name, array.Values)
		}
	}
	return text
}
