package trial

import (
	"fmt"
	"reflect"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/probe"
	"github.com/warpbook/warpbook/internal/prose"
)

// An answer in Go is called through reflection, since its type depends on the
// exercise. A function is called once for each thread of an input, and its results
// are recorded as numbers. A kernel is launched once on the simulator.

// Run tries a Go value, compiled or from a cell, as the answer to a request. The value
// may be in a [Watched].
func Run(request Request, answer any) (result Result) {
	watched, isWatched := answer.(Watched)
	if isWatched {
		answer = watched.Answer
	}
	s := request.Signature
	if request.Program != nil {
		return Fail(WrongSignature, "The answer is a program in CUDA C. Put it in a cell that opens with "+
			"`%%cuda --check "+request.Program.ID+"`.")
	}
	if s.IsValue() {
		return readValue(s, answer)
	}
	function := reflect.ValueOf(answer)
	if reflect.TypeOf(answer) != s.goType() || function.IsNil() {
		return Fail(WrongSignature, describeMismatch(s, answer))
	}
	variables := &variableWatch{Watched: watched}
	r := newGoRunner(s, function, variables)
	if s.Takes(KernelThread) {
		return withQuotedCosts(r.tryEach(request.Inputs, r.launch), request.Cells)
	}
	result = r.tryEach(request.Inputs, r.callEach)
	if variables.look() && newGoRunner(s, function, variables).dependsOnOrder(request.Inputs, result.Outputs) {
		return Result{Failure: variables.functionFailure(s)}
	}
	return result
}

// readValue takes a question's answer as text.
func readValue(s Signature, answer any) Result {
	v := reflect.ValueOf(answer)
	isNumber := v.CanInt() || v.CanUint() || v.CanFloat()
	if isNumber || v.Kind() == reflect.String || v.Kind() == reflect.Bool {
		return Result{Value: prose.Clip(fmt.Sprint(answer), maxValue)}
	}
	message := fmt.Sprintf("`%s` must be a number or a word in quotes, but it is a `%T`.", s.Name, answer)
	return Fail(WrongSignature, message)
}

func describeMismatch(s Signature, answer any) string {
	if reflect.ValueOf(answer).Kind() != reflect.Func {
		return fmt.Sprintf("The answer must be the function `%s` itself, but it is a `%T`. "+
			"Pass its name, with no brackets after it.", s.Name, answer)
	}
	return fmt.Sprintf("`%s` is a `%T`, but it must be declared as `%s`.", s.Name, answer, s.Text)
}

// A goRunner tries an answer in Go.
type goRunner struct {
	runner
	function  reflect.Value
	variables *variableWatch
}

func newGoRunner(s Signature, function reflect.Value, variables *variableWatch) *goRunner {
	r := &goRunner{runner: newRunner(s), variables: variables}
	r.function = r.run.Govern(function)
	return r
}

func (r *goRunner) reflectedArguments(input Input, buffers []sim.Buffer) []reflect.Value {
	values := make([]reflect.Value, len(r.signature.Params))
	for i, argument := range r.arguments(input, buffers) {
		values[i] = reflect.ValueOf(argument)
	}
	return values
}

// callEach calls a function for each thread of an input.
func (r *goRunner) callEach(input Input) (Output, *Failure) {
	var thread gpumodel.Thread // of the current call
	var numbers []int          // what the current call has visited or returned
	visits := 0
	visit := func(i int) {
		visits++
		if visits > maxVisits {
			panic(errTooManyVisits)
		}
		numbers = append(numbers, i)
	}

	// The arguments are made once. A thread's refers to the variable, and so follows it.
	arguments := r.reflectedArguments(input, nil)
	for i, param := range r.signature.Params {
		switch param.Type {
		case Thread:
			arguments[i] = reflect.ValueOf(&thread).Elem()
		case Visit:
			arguments[i] = reflect.ValueOf(visit)
		}
	}

	threads := input.Threads()
	steps := input.Steps()
	calls := make([][]int, len(threads))
	for call := range threads {
		r.call = call
		thread = threads[call]
		numbers = []int{}
		r.allow(steps)
		for _, result := range r.function.Call(arguments) {
			numbers = appendResult(numbers, result)
		}
		calls[call] = numbers
		r.variables.glance()
	}
	return Output{Calls: calls}, nil
}

// launch runs a kernel on an input.
func (r *goRunner) launch(input Input) (Output, *Failure) {
	var threadParam int
	for i, param := range r.signature.Params {
		if param.Type == KernelThread {
			threadParam = i
		}
	}
	output := Launch(r.signature, input, func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report {
		arguments := r.reflectedArguments(input, buffers)
		halt.Attach(gpu, r.run)
		r.allow(input.Steps() + blockSteps)
		probe.Of(gpu).OnWait = r.variables.glance
		return gpu.Launch(input.Launch, func(t *sim.Thread) {
			arguments[threadParam] = reflect.ValueOf(t)
			r.function.Call(arguments)
			r.variables.glance()
		})
	})
	if r.variables.look() {
		return Output{}, r.variables.kernelFailure(r.signature)
	}
	if output.Costs != nil {
		output.Costs.InGo = true
	}
	return output, nil
}

// appendResult adds an int, a bool or a Dim3 to a call's numbers.
func appendResult(numbers []int, result reflect.Value) []int {
	switch result.Kind() {
	case reflect.Int:
		return append(numbers, int(result.Int()))
	case reflect.Bool:
		return append(numbers, Truth(result.Bool()))
	}
	size := result.Interface().(gpumodel.Dim3)
	return append(numbers, size.X, size.Y, size.Z)
}

// Truth returns a bool as it stands among a call's numbers.
func Truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
