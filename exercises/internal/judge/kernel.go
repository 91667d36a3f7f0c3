package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// A kernel is judged in four stages, and the first to fail gives the verdict. The
// simulator must find no fault in any launch. Then the output must have the right
// values, as values.go compares them, and not by luck (order.go). Last, the launch's counts
// must show that the work was shared, and have any other property that the exercise asks for.

// randomKernelCases is how many seeded cases join a kernel's chosen ones.
const randomKernelCases = 3

// Kernel is the rules for a whole kernel on the simulator. Its last buffer is
// its output. It must give the right values with no finding.
type Kernel struct {
	// Cases have sizes that are chosen to break wrong answers, and random values.
	Cases func(r *rand.Rand) []trial.Input
	// Random draws one more case, of a random size too.
	Random func(r *rand.Rand) trial.Input
	// Right returns what the output must hold afterwards. If the output begins with no
	// values, every element must be written.
	Right func(in trial.Input) []float64
	// KeepsInputs says that the other buffers must end as they began.
	KeepsInputs bool
	// Property is a demand on the counts of a launch with the right values. It
	// returns the mistake's name and what is wrong, or nothing.
	Property func(in trial.Input, out trial.Output) (name, problem string)
	// Scales is a demand that the kernel would work past the largest case. It is given that case,
	// with the launches of the smallest and the largest, and returns what Property does.
	Scales func(in trial.Input, smallest, largest trial.Output) (name, problem string)
	// Share, if the prompt asks for threads to share the work, gives one thread's part.
	Share func(in trial.Input) Share
	// HowToShare is the way out for an answer whose threads take far more.
	HowToShare string
	// Remark, if set, may give advice on a right answer's launch.
	Remark func(in trial.Input, out trial.Output) string
	// Cures replace the simulator's general advice, which knows nothing of the exercise.
	Cures map[Fault]string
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
	expect := func(i int) []expectation {
		input := p.Request.Inputs[i]
		buffers := make([]expectation, len(input.Arrays)) // Only the last is compared.
		buffers[len(buffers)-1] = k.expect(p, input)
		return buffers
	}
	v, failing := p.judgeLaunches(result, expect)
	if v.Passed {
		for i, output := range result.Outputs {
			if output.Backwards == nil && output.Again == nil && len(output.Unchecked) == 0 {
				continue // This spares working out the solution again.
			}
			if v := p.judgeSoundness(p.Request.Inputs[i], output, expect(i)); !v.Passed {
				return v
			}
		}
		return k.judgeCounts(p, result)
	}
	if failing == noCase {
		return v
	}
	if findings := result.Outputs[failing].Findings; len(findings) > 0 {
		if cure := k.cureFor(p.Request.Signature, findings[0]); cure != "" {
			v.Message = faultFound(v.Mistake) + " " + cure
		}
	} else if (v.Mistake == Other || v.Mistake == leftUnset) && k.Checks != "" {
		v.Message += " " + k.Checks
	}
	// A launch that was cut short would show only some of the kernel's writes.
	cutShort := v.Mistake == string(sim.Panic) || v.Mistake == string(sim.EndlessLoop)
	if !cutShort {
		v.Figure = k.picture(p.Request.Inputs[failing], result.Outputs[failing])
	}
	return v
}

// expect returns what the output must hold after the launch of an input.
func (k Kernel) expect(p *Paper, input trial.Input) expectation {
	// An element may be worked out from its neighbours' sums, so it may be as far off as they are.
	const largestValue = 10
	e := expectation{values: k.Right(input), leastSize: largestValue}
	if p.output().Type == trial.Float32s {
		e.unsigned = k.Right(Unsigned(input))
		e.tolerance = toleranceFor(input.Launch.Block.Count())
	}
	if input.Arrays[len(input.Arrays)-1].Values == nil {
		e.mustWrite = func(int) bool { return true }
	}
	return e
}

// judgeCounts gives the verdict on a kernel whose values are right.
func (k Kernel) judgeCounts(p *Paper, result trial.Result) Verdict {
	// A lone thread is uncoalesced too, and an untiled kernel's threads read more than their
	// share. In this order, each gets the name of its own mistake.
	type check func(*Paper, trial.Input, trial.Output) (name, problem string)
	for _, check := range []check{k.checkInputs, k.checkWrites, k.checkProperty, k.checkReads} {
		for i, input := range p.decidingInputs() {
			name, problem := check(p, input, result.Outputs[i])
			if name == "" {
				continue
			}
			v := p.rightButFor(name, problem, input)
			v.Figure = k.picture(input, result.Outputs[i])
			return v
		}
	}
	largest := p.deciding - 1
	if k.Scales != nil {
		input := p.Request.Inputs[largest]
		name, problem := k.Scales(input, result.Outputs[0], result.Outputs[largest])
		if name != "" {
			return p.rightButFor(name, problem, input)
		}
	}
	v := p.passed()
	if k.Remark != nil {
		v.Message = strings.TrimSpace(v.Message + " " + k.Remark(p.Request.Inputs[largest], result.Outputs[largest]))
	}
	return v
}

func (k Kernel) checkInputs(p *Paper, input trial.Input, output trial.Output) (name, problem string) {
	if !k.KeepsInputs {
		return "", ""
	}
	for i, before := range input.Arrays[:len(input.Arrays)-1] {
		isKept := func(was, is float64) bool { return was == is || float64(float32(was)) == is }
		if !slices.EqualFunc(before.Values, output.Arrays[i], isKept) {
			return "input-changed", fmt.Sprintf("But the kernel also changes `%s`, which its caller may need again. "+
				"Keep what it works out on the way in variables of its own.", Buffers(p.Request.Signature)[i].Name)
		}
	}
	return "", ""
}

func (k Kernel) checkProperty(_ *Paper, input trial.Input, output trial.Output) (name, problem string) {
	if k.Property == nil {
		return "", ""
	}
	return k.Property(input, output)
}

// rightButFor is the verdict on a kernel whose values are right, and whose counts are not.
func (p *Paper) rightButFor(mistake, problem string, input trial.Input) Verdict {
	return Verdict{
		Mistake:        mistake,
		Message:        "The values are right. " + problem,
		Counterexample: fmt.Sprintf("That is in %s.", p.describeInput(input)),
	}
}

// picture draws which thread wrote which element. It returns nil if the writes
// were not recorded, as in a large launch, or if they are the right ones.
func (k Kernel) picture(input trial.Input, output trial.Output) *charts.Figure {
	yours := output.Calls
	if k.Writes == nil || len(yours) != input.Launch.Threads() {
		return nil
	}
	var right [][]int
	for _, t := range input.Threads() {
		right = append(right, k.Writes(Call{Thread: t, Args: input.Args}))
	}
	if slices.EqualFunc(yours, right, slices.Equal) {
		return nil
	}
	written := input.Arrays[len(input.Arrays)-1]
	return mappingFigure(input.Launch, gpumodel.Dim(written.Len), yours, right)
}
