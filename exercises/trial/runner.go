package trial

import (
	"errors"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// A runner takes one answer through its inputs, in either language. It keeps the
// step budget, and turns whatever stops the answer into a Failure.
type runner struct {
	signature Signature
	run       *halt.Run // counts the steps of the whole trial
	call      int       // which call of the current input is being made, or noCall
	limit     int64     // of steps, for the inputs so far
}

func newRunner(signature Signature) runner {
	return runner{signature: signature, run: &halt.Run{}, call: noCall, limit: maxSteps}
}

// allow sets the budget for the next call or launch, within what the trial has left.
func (r *runner) allow(steps int64) {
	left := r.limit - r.run.Used()
	r.run.SetBudget(max(1, min(steps, left))) // A budget of 0 would be no limit.
}

// tryEach tries the inputs in order, until the answer fails or a kernel has a finding.
func (r *runner) tryEach(inputs []Input, try func(Input) (Output, *Failure)) (result Result) {
	defer func() {
		r.run.SetBudget(0)
		if reason := recover(); reason != nil {
			result.Failure = FailureOf(reason)
			result.Failure.Call = r.call
		}
	}()
	for _, input := range inputs {
		r.limit += input.extraSteps()
		output, failure := try(input)
		if failure != nil {
			result.Failure = failure
			break
		}
		result.Outputs = append(result.Outputs, output)
		if len(output.Findings) > 0 {
			break
		}
	}
	return result
}

// arguments returns a value for each parameter that is a number, a size or a
// buffer. It leaves nil for a thread and for Visit, which the caller supplies.
func (r *runner) arguments(input Input, buffers []sim.Buffer) []any {
	arguments := make([]any, len(r.signature.Params))
	numbers, reals := input.Args, input.Reals
	for i, param := range r.signature.Params {
		switch param.Type {
		case Int:
			arguments[i] = numbers[0]
		case Dim3:
			arguments[i] = gpumodel.Dim(numbers[0], numbers[1], numbers[2])
		case Float32:
			arguments[i] = float32(reals[0])
			reals = reals[1:]
		case Float64:
			arguments[i] = reals[0]
			reals = reals[1:]
		case Float32s, Float64s, Int32s, Bytes:
			arguments[i] = buffers[0]
			buffers = buffers[1:]
		}
		numbers = numbers[param.Type.Width():]
	}
	return arguments
}

// errTooManyVisits is the panic that stops an answer at maxVisits.
var errTooManyVisits = errors.New("too many visits")

// FailureOf explains what a student's code panicked with. An interrupt is not the
// answer's fault, so FailureOf panics with it again.
func FailureOf(reason any) *Failure {
	stop, isStop := halt.AsStop(reason)
	if isStop && stop == halt.Interrupted {
		panic(reason)
	}
	err, _ := reason.(error)
	var failure *Failure
	switch {
	case stop == halt.Deadlock:
		failure = newFailure(Endless, stop.Error())
	case isStop:
		failure = newFailure(Endless, "it was still running at the step limit")
	case errors.Is(err, errTooManyVisits):
		failure = newFailure(Endless, fmt.Sprintf("it had called visit %d times", maxVisits))
	default:
		failure = newFailure(Panicked, prose.Clip(fmt.Sprint(reason), maxMessage))
	}
	// A panic from an interpreted cell knows its line.
	if placed, ok := reason.(interface{ Place() (string, int) }); ok {
		source, line := placed.Place()
		if line > 0 && !strings.Contains(failure.Message, source) {
			failure.Message += fmt.Sprintf(" (%s, line %d)", source, line)
		}
	}
	return failure
}
