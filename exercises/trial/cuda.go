package trial

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudafunc"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// An answer in CUDA C is compiled once, with only what it needs. A kernel is then
// launched on the simulator, as one in Go is. Any other function is called for each
// thread of each input. Both give the Result that the same answer would give in Go,
// so the judge never needs to know the language.

// DefinedIn reports whether CUDA C source has a body for the function, or the answer to the question.
func (s Signature) DefinedIn(source string) bool {
	_, _, found := s.FindInCUDA(Cell{Source: source}, nil)
	return found
}

// FindInCUDA looks for the function in a cell, which may include some of the other
// cells as headers. If it is not there, others names the functions that are.
func (s Signature) FindInCUDA(cell Cell, cells []Cell) (d cudafunc.Definition, others []string, found bool) {
	if s.IsValue() {
		value, found := s.valueInCUDA(cell.Source)
		return cudafunc.Definition{Line: 1, Code: value, Untouched: value == ""}, nil, found
	}
	answer, others := cuda.AnswerIn(cudaSource(cell, cells), s.inCUDA())
	if answer == nil {
		return d, others, false
	}
	return answer.Definition(), nil, true
}

// cudaSource returns a cell with what it may use of the others: the CUDA C cells
// before it in its notebook, and any that has a file's name.
func cudaSource(cell Cell, cells []Cell) cudafunc.Source {
	source := cudafunc.Source{File: cudafunc.File{Name: cell.Name, Text: cell.Source}}
	place := slices.Index(cells, cell)
	for i, other := range cells {
		if !other.CUDA {
			continue
		}
		if i < place && other.File == cell.File {
			source.Earlier = append(source.Earlier, cudafunc.File{Name: other.Name, Text: other.Source})
		}
		if other.SavedAs != "" {
			source.Headers = append(source.Headers, cudafunc.File{Name: other.SavedAs, Text: other.Source})
		}
	}
	return source
}

// RunCUDA is [Run] for an answer in CUDA C. Nothing of the cell is compiled but the
// answer and what it needs. If the cell is among the request's, those can lend it helpers.
func RunCUDA(request Request, cell Cell) (result Result) {
	s := request.Signature
	if request.Program != nil {
		return runProgram(request, cell)
	}
	if s.IsValue() {
		return s.readValueInCUDA(cell)
	}
	answer, _ := cuda.AnswerIn(cudaSource(cell, request.Cells), s.inCUDA())
	if answer == nil {
		return Fail(Missing, fmt.Sprintf("Nothing here defines `%s`.", s.cudaHeading()))
	}
	definition := answer.Definition()
	r := cudaRunner{runner: newRunner(s), answer: answer, untouched: definition.Untouched}

	err := answer.Compile()
	switch {
	case err != nil:
		result.Failure = compileFailure(s, err)
	case s.Takes(KernelThread):
		r.program = cuda.ProgramOf(answer)
		r.kernel = answer.Func.Name
		result = withQuotedCosts(r.tryEach(request.Inputs, r.launch), append([]Cell{cell}, request.Cells...))
	default:
		r.gpu = sim.New(gpumodel.MustDevice("H100"))
		r.gpu.SetKeepGoing(true)
		halt.Attach(r.gpu, r.run)
		result = r.tryEach(request.Inputs, r.callEach)
	}
	result.Answer = &Answer{Cell: cell.Name, Line: definition.Line, Source: answer.Source(), CUDA: true}
	return result
}

func compileFailure(s Signature, err error) *Failure {
	heading, isHeading := errors.AsType[*cudafunc.HeadingError](err)
	if !isHeading {
		return newFailure(DoesNotCompile, prose.Clip(err.Error(), maxMessage))
	}
	const maxHeading = 300
	message := fmt.Sprintf("`%s` must be declared as `%s`, and yours is `%s`",
		s.Name, s.cudaHeading(), prose.Clip(heading.Declared, maxHeading))
	if heading.Reason != "" {
		message += ": " + heading.Reason
	}
	return newFailure(WrongSignature, message+".")
}

// A cudaAnswer is what [cuda.AnswerIn] gives.
type cudaAnswer interface {
	Call(gpu *sim.GPU, threads []gpumodel.Thread, args []int, fill int, allow func()) ([][]int, *cudafunc.CallError)
	RoomForDynamicShared(device gpumodel.Device) int
}

// A cudaRunner tries an answer in CUDA C.
type cudaRunner struct {
	runner
	answer    cudaAnswer
	untouched bool // it is still the starter

	gpu     *sim.GPU      // on which a function is called
	program *cuda.Program // of a kernel
	kernel  string        // its name there
}

// callEach calls a function for each thread of an input.
//
// Results by reference start as whatever the caller had. So the calls are made twice,
// from different values, and a result that shows the difference was never assigned.
func (r *cudaRunner) callEach(input Input) (Output, *Failure) {
	const otherFill = 0x5a5a5a5b // true, and far from any index
	calls, failure := r.callFrom(0, input)
	if failure != nil || len(r.signature.Results) < 2 || r.untouched {
		return Output{Calls: calls}, failure
	}
	again, failure := r.callFrom(otherFill, input)
	if failure != nil {
		return Output{}, failure
	}
	for call := range calls {
		if names := r.signature.unassigned(calls[call], again[call]); names != nil {
			message := fmt.Sprintf("`%s` can end without assigning %s. A result that is passed by reference "+
				"does not start as 0 or false: it keeps whatever its caller left in it. Assign it on every path, "+
				"before anything reads it, and do not declare it again with a type in front.",
				r.signature.Name, prose.Join(names, "and"))
			return Output{}, &Failure{Kind: LeftUnset, Message: message, Call: call}
		}
	}
	return Output{Calls: calls}, nil
}

// unassigned returns the names of the results that differ between two like calls.
// When the last result is ok, only that counts unless it is true.
func (s Signature) unassigned(first, second []int) (names []string) {
	width := Width(s.Results)
	if len(first) != width || len(second) != width {
		return nil // The judge refuses these.
	}
	hasOK := s.Results[len(s.Results)-1] == Field{Name: "ok", Type: Bool}
	isIgnored := hasOK && first[width-1] == 0
	at := 0
	for i, result := range s.Results {
		end := at + result.Type.Width()
		counts := !isIgnored || end == width
		if counts && !slices.Equal(first[at:end], second[at:end]) {
			names = append(names, "`"+s.resultName(i)+"`")
		}
		at = end
	}
	return names
}

// callFrom makes an input's calls, with each result by reference starting as fill.
func (r *cudaRunner) callFrom(fill int, input Input) ([][]int, *Failure) {
	steps := input.Steps()
	calls, err := r.answer.Call(r.gpu, input.Threads(), input.Args, fill, func() { r.allow(steps) })
	if err == nil {
		return calls, nil
	}
	message := prose.Clip(err.Message, maxMessage)
	var failure *Failure
	switch err.Cause {
	case cudafunc.Refused:
		return nil, newFailure(DoesNotCompile, message)
	case cudafunc.Endless:
		failure = FailureOf(halt.OutOfSteps)
	case cudafunc.TooManyVisits:
		failure = FailureOf(errTooManyVisits)
	case cudafunc.Unset:
		failure = newFailure(LeftUnset, r.describeUnset(message))
	default:
		failure = newFailure(Panicked, message)
	}
	failure.Call = err.Call
	return nil, failure
}

// describeUnset explains a use of a value that nothing had set. With no detail, the value was the call's own result.
func (r *cudaRunner) describeUnset(detail string) string {
	const rule = "In C a variable does not start as 0, and a function that runs off its end returns garbage. " +
		"Give each variable a value where you declare it, and make every path give its result."
	if detail == "" {
		return fmt.Sprintf("`%s` can give a value that was never set. %s", r.signature.Name, rule)
	}
	return fmt.Sprintf("`%s` uses a value that was never set: %s. %s", r.signature.Name, detail, rule)
}

// launch runs a kernel on an input.
func (r *cudaRunner) launch(input Input) (Output, *Failure) {
	var failure *Failure
	var first *cuda.Launch
	launch := func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report {
		halt.Attach(gpu, r.run)
		r.allow(input.Steps() + blockSteps)
		shape := input.Launch
		if shape.SharedMem == 0 {
			shape.SharedMem = r.answer.RoomForDynamicShared(gpu.Device())
		}
		launched, err := r.program.Launch(gpu, r.kernel, shape, r.kernelArguments(input, buffers)...)
		if err != nil {
			failure = compileFailure(r.signature, err)
			return &sim.Report{}
		}
		first = cmp.Or(first, launched)
		return launched.Report
	}
	output := Launch(r.signature, input, launch)
	if first != nil && output.Costs != nil {
		addBranches(output.Costs, first)
	}
	return output, failure
}

// kernelArguments leaves out the thread, which is no parameter in CUDA C, and turns the buffers that stand for constant
// memory into fillings.
func (r *cudaRunner) kernelArguments(input Input, buffers []sim.Buffer) (arguments []any) {
	constants := r.signature.inCUDA().Constants
	filled := 0
	for i, argument := range r.arguments(input, buffers) {
		t := r.signature.Params[i].Type
		if t.IsBuffer() && filled < len(constants) {
			argument = cudafunc.Filling{Name: constants[filled].Name, Data: bytesOf(t, input.Arrays[filled])}
			filled++
		}
		if argument != nil {
			arguments = append(arguments, argument)
		}
	}
	return arguments
}
