package trial

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// Limits of a trial. A step is a turn of a loop or a call.
const (
	baseSteps    = 1_000_000 // for a call, with stepsPerItem for each thread of its launch and each unit of its numbers
	stepsPerItem = 40
	maxSteps     = 100_000_000 // for a whole trial
	maxVisits    = 100_000     // for an input
	maxMessage   = 2000
)

// Run tries a Go value, compiled or from a cell, as the answer to a request.
func Run(request Request, answer any) (result Result) {
	if request.Signature.IsValue() {
		return readValue(request.Signature, answer)
	}
	function := reflect.ValueOf(answer)
	if want := request.Signature.goType(); !function.IsValid() || function.Type() != want || function.IsNil() {
		return Fail(WrongSignature, describeMismatch(request.Signature, answer))
	}
	r := runner{signature: request.Signature, run: &halt.Run{}}
	r.function = r.run.Govern(function)
	defer func() {
		r.run.SetBudget(0)
		if reason := recover(); reason != nil {
			result.Failure = FailureOf(reason)
			result.Failure.Call = r.call
		}
	}()
	for _, input := range request.Inputs {
		if !request.Signature.Takes(KernelThread) {
			result.Outputs = append(result.Outputs, r.callEach(input))
			continue
		}
		output := r.launch(input)
		if result.Outputs = append(result.Outputs, output); len(output.Findings) > 0 {
			break
		}
	}
	return result
}

func readValue(s Signature, answer any) Result {
	if v := reflect.ValueOf(answer); v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.String || v.Kind() == reflect.Bool {
		return Result{Value: prose.Clip(fmt.Sprint(answer), 200)}
	}
	return Fail(WrongSignature, fmt.Sprintf("`%s` must be a number or a word in quotes, but it is a `%T`.", s.Name, answer))
}

func describeMismatch(s Signature, answer any) string {
	if reflect.ValueOf(answer).Kind() != reflect.Func {
		return fmt.Sprintf("The answer must be the function `%s` itself, but it is a `%T`. Pass its name, with no brackets after it.", s.Name, answer)
	}
	return fmt.Sprintf("`%s` is a `%T`, but it must be declared as `%s`.", s.Name, answer, s.Text)
}

var errTooManyVisits = errors.New("too many visits")

// FailureOf explains what a student's code panicked with. An interrupt is not the
// answer's fault, so it travels on.
func FailureOf(reason any) *Failure {
	failure := &Failure{Kind: Panicked, Message: prose.Clip(fmt.Sprint(reason), maxMessage), Call: -1}
	err, _ := reason.(error)
	switch stop, isStop := halt.AsStop(reason); {
	case isStop && stop == halt.Interrupted:
		panic(reason)
	case isStop:
		failure.Kind, failure.Message = Endless, "it was still running at the step limit"
	case errors.Is(err, errTooManyVisits):
		failure.Kind, failure.Message = Endless, fmt.Sprintf("it had called visit %d times", maxVisits)
	}
	if placed, ok := reason.(interface{ Place() (string, int) }); ok {
		if source, line := placed.Place(); line > 0 && !strings.Contains(failure.Message, source) {
			failure.Message += fmt.Sprintf(" (%s, line %d)", source, line)
		}
	}
	return failure
}

type runner struct {
	signature Signature
	function  reflect.Value
	run       *halt.Run // counts the steps of the whole trial
	call      int       // of the current input
}

// Steps returns the budget for one call, or for a kernel's launch. It lets a loop
// count all the way up to any number of the input.
func (in Input) Steps() int64 {
	items := int64(min(in.Launch.Threads(), maxSteps))
	if len(in.Arrays) > 0 {
		items *= 100 // each thread of a kernel may loop
	}
	for _, n := range in.Args {
		items += int64(min(max(n, 0), maxSteps))
	}
	return min(baseSteps+stepsPerItem*items, maxSteps)
}

func (r *runner) allow(steps int64) { r.run.SetBudget(max(1, min(steps, maxSteps-r.run.Used()))) }

// arguments returns the input's numbers, each in its parameter's place.
func (r *runner) arguments(input Input) []reflect.Value {
	arguments, numbers := make([]reflect.Value, len(r.signature.Params)), input.Args
	for i, p := range r.signature.Params {
		switch p.Type {
		case Int:
			arguments[i] = reflect.ValueOf(numbers[0])
		case Dim3:
			arguments[i] = reflect.ValueOf(gpumodel.Dim(numbers[0], numbers[1], numbers[2]))
		}
		numbers = numbers[p.Type.Width():]
	}
	return arguments
}

func (r *runner) callEach(input Input) Output {
	var thread gpumodel.Thread
	var numbers []int
	visits := 0
	visit := func(i int) {
		if visits++; visits > maxVisits {
			panic(errTooManyVisits)
		}
		numbers = append(numbers, i)
	}
	arguments := r.arguments(input)
	for i, p := range r.signature.Params {
		switch p.Type {
		case Thread:
			arguments[i] = reflect.ValueOf(&thread).Elem()
		case Visit:
			arguments[i] = reflect.ValueOf(visit)
		}
	}
	threads, steps := input.Threads(), input.Steps()
	output := Output{Calls: make([][]int, len(threads))}
	for r.call, thread = range threads {
		numbers = []int{}
		r.allow(steps)
		for _, result := range r.function.Call(arguments) {
			numbers = appendResult(numbers, result)
		}
		output.Calls[r.call] = numbers
	}
	return output
}

func appendResult(numbers []int, result reflect.Value) []int {
	switch result.Kind() {
	case reflect.Int:
		return append(numbers, int(result.Int()))
	case reflect.Bool:
		return append(numbers, Truth(result.Bool()))
	}
	d := result.Interface().(gpumodel.Dim3)
	return append(numbers, d.X, d.Y, d.Z)
}

// Truth returns a bool as it stands among a call's numbers.
func Truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
