package trial

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// An answer in CUDA C is compiled once. A kernel is then launched on the simulator,
// as one in Go is. Any other function is compiled into the program of harness.go,
// which is run for each input. Both give the Result that the same answer would give
// in Go, so the judge never needs to know the language.

var cComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)

// DefinedIn reports whether CUDA C source has a body for the function.
func (s Signature) DefinedIn(source string) bool {
	if s.IsValue() {
		return false
	}
	const (
		endOfType = `\w[\s&*]+`
		upToBody  = `\s*\([^;{}]*\{`
	)
	definition := regexp.MustCompile(endOfType + regexp.QuoteMeta(s.Name) + upToBody)
	return definition.MatchString(cComment.ReplaceAllString(source, " "))
}

// RunCUDA is [Run] for an answer in CUDA C. A main in the cell is not run.
func RunCUDA(request Request, cell Cell) (result Result) {
	s := request.Signature
	if s.IsValue() {
		return Fail(WrongSignature, fmt.Sprintf("`%s` is a question; answer it in a Go cell.", s.Name))
	}
	if !s.DefinedIn(cell.Source) {
		return Fail(Missing, fmt.Sprintf("Nothing here defines `%s`.", s.cudaHeading()))
	}
	program, failure := compileAnswer(s, cell)
	if failure != nil {
		return Result{Failure: failure}
	}
	r := cudaRunner{runner: newRunner(s), program: program}
	if s.Takes(KernelThread) {
		return r.tryEach(request.Inputs, r.launch)
	}
	return r.tryEach(request.Inputs, r.callEach)
}

// asFileName makes a cell's name fit between the quotes of an #include.
var asFileName = strings.NewReplacer(`"`, "", "/", " ", `\`, " ", "\n", " ")

// compileAnswer includes the cell as a file, so that an error in it has the cell's name and line.
func compileAnswer(s Signature, cell Cell) (*cuda.Program, *Failure) {
	file := asFileName.Replace(cell.Name)
	source := `#include "` + file + "\"\n"
	if !s.Takes(KernelThread) {
		source = harness(s, file)
	}
	files := fstest.MapFS{file: {Data: []byte(cell.Source)}}
	program, err := cuda.CompileWith(harnessName, source, files)
	if err == nil {
		return program, nil
	}
	message := err.Error()
	inHarness := strings.HasPrefix(message, harnessName+":")
	if inHarness && strings.Contains(message, s.Name) {
		return nil, wrongHeading(s)
	}
	return nil, newFailure(DoesNotCompile, prose.Clip(message, maxMessage))
}

func wrongHeading(s Signature) *Failure {
	return newFailure(WrongSignature, fmt.Sprintf("`%s` must be declared as `%s`.", s.Name, s.cudaHeading()))
}

// A cudaRunner tries an answer in CUDA C.
type cudaRunner struct {
	runner
	program *cuda.Program
}

// callEach runs the harness, which calls a function for each thread of an input.
func (r *cudaRunner) callEach(input Input) (Output, *Failure) {
	steps := input.Steps()
	r.call = 0
	r.allow(steps)
	log := &callLog{
		current: []int{},
		afterCall: func() { // Each call gets a budget of its own.
			r.call++
			r.allow(steps)
		},
	}
	gpu := sim.New(gpumodel.MustDevice("H100"))
	halt.Attach(gpu, r.run)
	result, err := r.program.Run(cuda.Options{GPU: gpu, Args: harnessArgs(input), Stdout: io.Discard, Stderr: log})

	var message string
	switch {
	case err != nil:
		message = prose.Clip(err.Error(), maxMessage)
	case len(result.Findings) > 0:
		// The student wrote device code, and does not know that it ran on the host.
		message = strings.Replace(result.Findings[0].Message, "Host code", "it", 1)
	case result.ExitStatus == tooManyVisitsStatus:
		panic(errTooManyVisits)
	case len(log.calls) != len(input.Threads()):
		message = "it ended the program"
	default:
		return Output{Calls: log.calls}, nil
	}
	return Output{}, &Failure{Kind: Panicked, Message: message, Call: r.call}
}

// launch runs a kernel on an input.
func (r *cudaRunner) launch(input Input) (Output, *Failure) {
	var failure *Failure
	output := Launch(r.signature, input, func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report {
		// In CUDA C the thread is not a parameter.
		arguments := slices.DeleteFunc(r.arguments(input, buffers), func(a any) bool { return a == nil })
		halt.Attach(gpu, r.run)
		r.allow(input.Steps() + blockSteps)
		launch, err := r.program.Launch(gpu, r.signature.Name, input.Launch, arguments...)
		if err != nil {
			failure = wrongHeading(r.signature)
			failure.Message += "\n" + prose.Clip(err.Error(), maxMessage)
			return &sim.Report{}
		}
		return launch.Report
	})
	return output, failure
}
