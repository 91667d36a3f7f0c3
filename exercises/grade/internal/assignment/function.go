package assignment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

const (
	minCases        = 2
	maxCases        = 500
	defaultExamples = 2
)

// function reads an exercise whose answer must do what the reference does on each case.
func (r entryReader) function(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	signature, err := r.signature()
	if err != nil {
		return nil, nil, err
	}
	shown, err := r.casesShown()
	if err != nil {
		return nil, nil, err
	}
	starter, err := r.code("starter", r.Starter)
	if err != nil {
		return nil, nil, err
	}
	examples, err := r.examples(ctx, signature, shown)
	if err != nil {
		return nil, nil, err
	}
	exercise, selfCheck := r.newExercise(signature.Text, examples)
	exercise.InCUDA, selfCheck.InCUDA = signature.InCUDA, signature.InCUDA
	exercise.Starter, selfCheck.Starter = starter, starter
	for i, example := range examples {
		if shown[i] {
			selfCheck.Examples = append(selfCheck.Examples, example)
		}
	}
	if examples.AsksToShare() {
		exercise.Prompt = strings.TrimSpace(exercise.Prompt) + "\n\nShare the work among the threads of the launch."
	}
	if examples.HasConstantAnswer(signature) {
		r.doubt("cases", "an answer that always gives one value would pass; add a case that has another result")
	}
	return exercise, selfCheck, nil
}

// examples returns each case's input, with what the reference does on it in a worker of its own.
func (r entryReader) examples(ctx context.Context, signature trial.Signature, shown []bool) (judge.Examples, error) {
	fillings, err := r.fillings(signature)
	if err != nil {
		return nil, err
	}
	worker := &trial.Remote{Command: r.worker}
	defer worker.Close()

	examples, readsLast, err := r.firstSoundExamples(ctx, worker, signature, fillings, shown)
	if err != nil {
		return nil, err
	}
	if readsLast {
		for i := range fillings {
			fillings[i].lastIsInput = true
		}
		if drawn, _, err := r.firstSoundExamples(ctx, worker, signature, fillings, shown); err == nil {
			examples = drawn
		} else {
			r.doubt("cases", "the reference only reads its last buffer, which holds zeros since it fails on drawn "+
				"values; give that buffer values or a range")
		}
	}
	return examples, r.recordUnsigned(ctx, worker, signature, examples)
}

// firstSoundExamples tries the fillings in turn. It also reports whether the last of several buffers, which starts as
// zeros, is one that the reference reads and never writes.
func (r entryReader) firstSoundExamples(
	ctx context.Context, worker *trial.Remote, signature trial.Signature, fillings []filling, shown []bool,
) (examples judge.Examples, readsLast bool, fault error) {
	for _, filling := range fillings {
		inputs, err := r.inputs(signature, filling, shown)
		if err != nil {
			return nil, false, err
		}
		result, err := r.tryReference(ctx, worker, signature, inputs)
		if err != nil {
			return nil, false, err
		}
		examples, readsLast = inputs, onlyReadsLast(result.Outputs)
		fault = r.record(signature, result, examples)
		if fault == nil && allFinite(examples) {
			break
		}
	}
	return examples, readsLast, fault
}

func onlyReadsLast(outputs []trial.Output) bool {
	writes := func(o trial.Output) bool {
		return len(o.Arrays) < 2 || len(o.Work.Unwritten) < len(o.Arrays[len(o.Arrays)-1])
	}
	reads := func(o trial.Output) bool { return o.Work.OutputLoads > 0 }
	return !slices.ContainsFunc(outputs, writes) && slices.ContainsFunc(outputs, reads)
}

// casesShown says which cases students see: those that are marked visible, or else the first few. By default at least
// one stays hidden.
func (r entryReader) casesShown() ([]bool, error) {
	cases := len(r.Cases)
	first := min(defaultExamples, cases-1)
	if r.Examples != nil {
		first = *r.Examples
	}
	areMarked := slices.ContainsFunc(r.Cases, func(c testCase) bool { return c.Visible })
	shown := make([]bool, cases)
	for i, c := range r.Cases {
		shown[i] = c.Visible || !areMarked && i < first
	}
	if areMarked && r.Examples != nil {
		r.doubt("examples", "examples has no effect, since some cases say visible = true")
	}
	if cases < minCases || cases > maxCases || first < 1 || first > cases {
		return nil, r.errorf("cases",
			"give from %d to %d cases, as in cases = [{grid = 2, block = 4, args = [5]}, …]; "+
				"students see the first few, as many as examples says, at least 1", minCases, maxCases)
	}
	return shown, nil
}

// inputs returns an example for each case, with no result yet.
func (r entryReader) inputs(signature trial.Signature, values filling, shown []bool) (judge.Examples, error) {
	examples := make(judge.Examples, len(r.Cases))
	room := maxElements
	for i, c := range r.Cases {
		seed := r.seed
		if shown[i] {
			seed = 0 // nothing that students get may depend on the seed
		}
		d := drawer{filling: values, random: rand.New(rand.NewPCG(seed, uint64(i))), byHand: i == 0, room: &room}
		input, err := c.input(signature, d)
		if err != nil {
			return nil, r.errorf(caseKey(i), "case %d: %v", i+1, err)
		}
		examples[i] = judge.Example{Input: input, Tolerance: r.Tolerance}
	}
	return examples, nil
}

func caseKey(index int) string { return fmt.Sprint("cases.", index) }

// tryReference returns what the reference does on the inputs of some examples.
func (r entryReader) tryReference(
	ctx context.Context, worker *trial.Remote, signature trial.Signature, examples judge.Examples,
) (trial.Result, error) {
	exercise, _ := r.newExercise(signature.Text, examples)
	exercise.InCUDA = signature.InCUDA
	request := exercise.Paper(0).Request
	request.Cells = []trial.Cell{r.referenceCell()}
	return worker.Try(ctx, request)
}

// record fills in the examples from the reference's result, or says what went wrong in it.
func (r entryReader) record(signature trial.Signature, result trial.Result, examples judge.Examples) error {
	if failure := result.Failure; failure != nil {
		if failure.Call < 0 {
			return r.errorInCode("reference", "the reference cannot be run", failure.Message)
		}
		what := fmt.Sprint("the reference fails on case ", len(result.Outputs)+1)
		return r.errorInCode("reference", what, failure.Message)
	}

	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			return r.faultInReference(i, output.Findings[0])
		}
		// A kernel is judged by its buffers, and any other function by what its calls gave.
		example := &examples[i]
		if !signature.Takes(trial.KernelThread) {
			example.Calls = output.Calls
			continue
		}
		example.Arrays = shortened(signature, output.Arrays)
		if len(r.Criteria) > 0 && output.Costs != nil {
			example.Costs = output.Costs.Totals()
		}
		if output.Work.OnlyStores() && len(output.Arrays) > 1 {
			example.Stores = true
			example.Skips = output.Work.Unwritten
		}
		example.Sound = example.IsSound(signature, output)
		if r.ShareWork == nil || *r.ShareWork {
			example.Workers = output.Work.Workers
		}
	}
	return nil
}

func (r entryReader) faultInReference(index int, f sim.Finding) error {
	const format = "the reference has a fault on case %d: %s"
	if len(f.Lines) == 0 {
		return r.errorf(caseKey(index), format, index+1, f.Message)
	}
	return r.source.ErrorAt(f.Lines[0], format, index+1, f.Message)
}

// recordUnsigned adds what a kernel gives for the same inputs with no minus signs. Where it
// fails on those, the size of each result has to stand for the size of its terms.
func (r entryReader) recordUnsigned(
	ctx context.Context, worker *trial.Remote, signature trial.Signature, examples judge.Examples,
) error {
	if !takesFloats(signature) || r.Tolerance > 0 {
		return nil
	}
	unsigned := make(judge.Examples, len(examples))
	for i, example := range examples {
		unsigned[i].Input = judge.Unsigned(example.Input)
	}
	result, err := r.tryReference(ctx, worker, signature, unsigned)
	if err != nil {
		return err
	}
	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			break
		}
		examples[i].Unsigned = shortened(signature, output.Arrays)
		for buffer, values := range examples[i].Unsigned {
			if slices.Equal(values, unsigned[i].Input.Arrays[buffer].Values) {
				examples[i].Unsigned[buffer] = nil // It is only an input, and a notebook need not store it.
			}
		}
	}
	return nil
}
