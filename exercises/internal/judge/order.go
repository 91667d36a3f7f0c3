package judge

// A launch with no finding and the right values may still owe them to luck. Atomics are no
// race, yet one that zeroes a sum must come before those that add to it. So the values must
// be right when the threads run in other orders too, and in a second launch, which finds what the
// first left in device variables. And where the simulator says that a check of its own fell
// short, the kernel has not been shown to be right, and earns no mark.

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Unchecked is the mistake of an answer in which the simulator could not rule out a race.
const Unchecked = "unchecked"

// judgeSoundness gives the verdict on a launch whose values are right.
func (p *Paper) judgeSoundness(input trial.Input, output trial.Output, buffers []expectation) Verdict {
	if len(output.Unchecked) > 0 {
		problem := "But the simulator cannot show that the kernel has no race. " +
			prose.Clip(output.Unchecked[0], maxFindingText)
		return p.rightButFor(Unchecked, problem, input)
	}
	if v := p.judgeRepeat(input, output.Again, buffers); !v.Passed {
		return Verdict{
			Mistake: "state-kept",
			Message: "The values are right only in the first launch. A `__device__` or static variable keeps its " +
				"value from one launch to the next. Keep what a block needs in shared memory, " +
				"or have the launch put the variable back as it found it.",
			Counterexample: "The kernel was launched a second time. " + v.Counterexample,
		}
	}
	v := p.judgeRepeat(input, output.Backwards, buffers)
	if v.Passed {
		v = p.judgeRepeat(input, output.Overlapping, buffers)
	}
	if v.Passed || v.Mistake == string(sim.Race) { // A race is one in either order.
		return v
	}
	return Verdict{
		Mistake: "order-dependent",
		Message: "The values are right only if the threads run one after another from the first, " +
			"and a card keeps to no order. An atomic makes one step safe, but another thread's step may come " +
			"before it, or between two of them. So make each change with one atomic, or repeat a compare-and-swap " +
			"until it succeeds. A barrier orders the steps of one block, and other blocks run meanwhile.",
		Counterexample: "The threads were run in another order. " + v.Counterexample,
	}
}

// judgeRepeat gives the verdict on a further launch of an input, which is nil if there was none.
func (p *Paper) judgeRepeat(input trial.Input, repeat *trial.Output, buffers []expectation) Verdict {
	if repeat == nil {
		return p.passed()
	}
	if len(repeat.Findings) > 0 {
		return p.faulty(input, repeat.Findings[0])
	}
	for buffer, want := range buffers {
		got := repeat.Arrays[buffer]
		if at := want.firstWrong(got); at >= 0 {
			element := fmt.Sprintf("%s[%d]", Buffers(p.Request.Signature)[buffer].Name, at)
			return p.wrongValue(input, element, got[at], want.values[at])
		}
	}
	return p.passed()
}

// IsSound reports whether the reference's launch, whose buffers the example has, would pass for sound.
func (e Example) IsSound(s trial.Signature, output trial.Output) bool {
	p := &Paper{Request: trial.Request{Signature: s}}
	return p.judgeSoundness(e.Input, output, e.expect(s, output.Work)).Passed
}
