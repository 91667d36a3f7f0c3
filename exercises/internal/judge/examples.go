package judge

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/packed"
)

// Examples is the rules for an instructor's function or kernel: to do what the
// reference did on these inputs.
type Examples []Example

// Example is an input, with the reference's results for a function or its
// buffers for a kernel.
type Example struct {
	Input  trial.Input  `json:"input"`
	Calls  [][]int      `json:"calls,omitempty"`
	Arrays packed.Lists `json:"arrays,omitempty"`

	// The rest is for a kernel. A stored example may lack it, and is then judged by Arrays alone.

	// Unsigned is the buffers after a launch on the input with no minus signs, which gives the
	// size of each element's terms. It may be empty, and so may any buffer of it.
	Unsigned packed.Lists `json:"unsigned,omitempty"`
	// Stores says that the reference only stores to its output, and Skips lists what it leaves out.
	Stores bool  `json:"stores,omitempty"`
	Skips  []int `json:"skips,omitempty"`
	// Sound says that the reference gives the same in either order of threads, and was fully
	// checked. An answer need not be better than it.
	Sound bool `json:"sound,omitempty"`
	// Workers is the reference's [trial.Work.Workers], or 0 if an answer need not share the work.
	Workers int `json:"workers,omitempty"`
	// Tolerance is the instructor's, or 0 for the usual one.
	Tolerance float64 `json:"tolerance,omitempty"`
	// Costs is the reference's, if the exercise has criteria.
	Costs *cudalab.Costs `json:"costs,omitempty"`
}

// HasConstantAnswer reports whether one result for every call, or one value in all of a kernel's buffer, would be right
// on every example.
func (e Examples) HasConstantAnswer(s trial.Signature) bool {
	if !s.Takes(trial.KernelThread) {
		var calls [][]int
		for _, example := range e {
			for _, call := range example.Calls {
				calls = append(calls, normalize(s, call))
			}
		}
		return allEqual(calls)
	}
	for buffer := range Buffers(s) {
		if e.passesWithConstantIn(s, buffer) {
			return true
		}
	}
	return len(Buffers(s)) == 0
}

// passesWithConstantIn is for an answer that leaves the other buffers alone.
func (e Examples) passesWithConstantIn(s trial.Signature, filled int) bool {
	constant := e[0].Arrays[filled][0]
	for _, example := range e {
		for buffer, want := range example.expect(s, trial.Work{}) {
			got := example.Input.Arrays[buffer].Values
			if buffer == filled {
				got = slices.Repeat([]float64{constant}, len(want.values))
			}
			if want.firstWrong(got) >= 0 {
				return false
			}
		}
	}
	return true
}

// expect returns what each buffer must hold after an answer's launch that did the given work.
func (e Example) expect(s trial.Signature, work trial.Work) []expectation {
	const mostTerms = 1 << 20
	longest := 0
	for _, array := range e.Arrays {
		longest = max(longest, len(array))
	}
	buffers := make([]expectation, len(e.Arrays))
	for i, param := range Buffers(s) {
		buffers[i] = expectation{values: e.Arrays[i], leastSize: 1}
		if param.Type.IsReal() {
			buffers[i].tolerance = toleranceFor(min(longest, mostTerms))
		}
		buffers[i].allowed = e.Tolerance
		if i < len(e.Unsigned) && len(e.Unsigned[i]) == len(e.Arrays[i]) {
			buffers[i].unsigned = e.Unsigned[i]
		}
	}
	// The output begins as zeros. An answer that adds to it relies on that, and may leave a 0 alone.
	if e.Stores && len(buffers) > 1 && work.OnlyStores() {
		buffers[len(buffers)-1].mustWrite = func(i int) bool {
			_, skipped := slices.BinarySearch(e.Skips, i)
			return !skipped
		}
	}
	return buffers
}

func (e Examples) inputs(*rand.Rand) ([]trial.Input, int) {
	inputs := make([]trial.Input, len(e))
	for i, example := range e {
		inputs[i] = example.Input
	}
	return inputs, len(e)
}

func (e Examples) verdict(p *Paper, result trial.Result) Verdict {
	if p.Request.Signature.Takes(trial.KernelThread) {
		return e.judgeKernel(p, result)
	}
	marks := p.mark(result, func(input, call int, _ Call) []int { return e[input].Calls[call] })
	switch {
	case len(marks.wrong) == 0:
		return p.passed()
	case doesNothing(p.Request.Signature, result.Outputs): // second, since the reference may give only zeros too
		return p.unanswered()
	}
	message := fmt.Sprintf("It goes wrong on %d of %d cases. Work through this one by hand.", len(marks.wrong), len(e))
	return Verdict{Mistake: Other, Message: message, Counterexample: marks.counterexample, Credit: marks.credit()}
}

func (e Examples) judgeKernel(p *Paper, result trial.Result) Verdict {
	expect := func(i int) []expectation { return e[i].expect(p.Request.Signature, result.Outputs[i].Work) }
	if v, _ := p.judgeLaunches(result, expect); !v.Passed {
		return v
	}
	for i, example := range e {
		if !example.Sound {
			continue
		}
		if v := p.judgeSoundness(example.Input, result.Outputs[i], expect(i)); !v.Passed {
			return v
		}
	}
	return e.judgeSpread(p, result)
}

// MaxThreads is the largest launch of an instructor's function, and MaxKernelThreads of a kernel. A buffer may have as
// many elements as that.
const (
	MaxThreads       = 1 << 14
	MaxKernelThreads = 1 << 21
)

func realParams(s trial.Signature) []trial.Field {
	return slices.DeleteFunc(slices.Clone(s.Params), func(f trial.Field) bool {
		return !f.Type.IsReal() || f.Type.IsBuffer()
	})
}

// CheckInput says why a function of that signature cannot be called on an input.
func CheckInput(s trial.Signature, in trial.Input) error {
	const maxBlockSize = 1024
	threads := in.Launch.Threads()
	needsLaunch := s.Takes(trial.Thread) || s.Takes(trial.KernelThread)
	mostThreads := MaxThreads
	if s.Takes(trial.KernelThread) {
		mostThreads = MaxKernelThreads
	}
	launchFits := threads > 0 && threads <= mostThreads && in.Launch.Block.Count() <= maxBlockSize
	args := trial.Width(s.Params)
	buffers := len(Buffers(s))
	switch {
	case needsLaunch && !launchFits:
		return fmt.Errorf("it needs a grid and a block, of 1 to %d threads in all and at most %d in a block",
			mostThreads, maxBlockSize)
	case (!needsLaunch && threads > 0) || len(in.Sample) > 0:
		return errors.New("the function takes no thread, so the case can have no grid or block")
	case len(in.Args) != args:
		return fmt.Errorf("it has %d args, and the function takes %d (a Dim3 counts as three)", len(in.Args), args)
	case len(in.Reals) != len(realParams(s)):
		return fmt.Errorf("it has %d floats, and the function takes %d", len(in.Reals), len(realParams(s)))
	case len(in.Arrays) != buffers:
		return fmt.Errorf("it has %d buffers, and the function takes %d", len(in.Arrays), buffers)
	}
	for _, array := range in.Arrays {
		if array.Len < 1 || array.Len > MaxKernelThreads || len(array.Values) > array.Len {
			return fmt.Errorf("a buffer holds from 1 to %d elements", MaxKernelThreads)
		}
	}
	return nil
}
