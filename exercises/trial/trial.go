// Package trial calls a student's answer on given inputs and reports what it did.
// It holds no solution and passes no judgement, so it can run in the worker
// process, where everything belongs to the student.
//
// A [Request] names the answer and lists its inputs. [Run] and [RunCUDA] try it in
// this process, and [Remote] sends it to a worker that calls them. Either way the
// [Result] is plain data, with every value that an answer took or gave as numbers.
//
// It joins package exercises to the worker. Notebooks and scripts have no use for it.
package trial

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
)

// Request asks for one answer to be found and tried.
type Request struct {
	Cells     []Cell    `json:"cells,omitempty"` // where to look for the answer
	Signature Signature `json:"signature"`
	// Allowed is the names of ours that the answer may use, as "gpumodel.Thread", or "gpumodel.*" for all of a package.
	Allowed []string `json:"allowed,omitempty"`
	Inputs  []Input  `json:"inputs"`
	// Starter is the cell that students began from, if it is not the signature's.
	Starter string `json:"starter,omitempty"`
	// Program, if set, asks for one run of a whole program. The signature then has only a name.
	Program *cudalab.Job `json:"program,omitempty"`
}

// Packages returns the standard packages that every answer may import.
func Packages() []string {
	return []string{"cmp", "errors", "fmt", "maps", "math", "math/bits", "slices", "sort", "strconv", "strings"}
}

// Cell is one piece of a submission.
type Cell struct {
	Name   string `json:"name"` // for messages, such as "cell 4"
	Source string `json:"source"`
	CUDA   bool   `json:"cuda,omitempty"` // the source is CUDA C, not Go
	File   string `json:"file,omitempty"` // that it is a part of, or is the whole of
	// SavedAs is the name by which CUDA C can include it, if it has one.
	SavedAs string `json:"saved_as,omitempty"`
	// Unread says why it is not taken as code, as "it is a Markdown cell" does. Its source
	// is then only searched for an answer to tell of, and is empty if it is not text.
	Unread string `json:"unread,omitempty"`
	// Checks is the exercise that its "%%cuda --check" names, if it has that.
	Checks string `json:"checks,omitempty"`
}

// Input is one case. An answer that takes a thread is called for each.
type Input struct {
	Launch gpumodel.Launch `json:"launch,omitzero"`
	// Sample limits a large launch to these threads, numbered as EachThread visits them.
	Sample []int `json:"sample,omitempty"`
	// Args has a number for each int parameter, and three for each Dim3.
	Args   []int     `json:"args,omitempty"`
	Reals  []float64 `json:"reals,omitempty"`  // one for each float parameter
	Arrays []Array   `json:"arrays,omitempty"` // one for each buffer parameter
}

// Array is a buffer's size and, unless nothing is copied in, its values.
type Array struct {
	Len    int       `json:"len"`
	Values []float64 `json:"values,omitempty"`
}

// Threads returns the threads that an answer is called for: for an input with
// no launch, one zero thread.
func (in Input) Threads() []gpumodel.Thread {
	if in.Launch.Threads() == 0 {
		return []gpumodel.Thread{{}}
	}
	if len(in.Sample) > 0 {
		threads := make([]gpumodel.Thread, len(in.Sample))
		for i, number := range in.Sample {
			threads[i] = nthThread(in.Launch, number)
		}
		return threads
	}
	threads := make([]gpumodel.Thread, in.Launch.Threads())
	for number := range threads {
		threads[number] = nthThread(in.Launch, number)
	}
	return threads
}

// nthThread returns a launch's thread of that number, counting block by block.
func nthThread(l gpumodel.Launch, number int) gpumodel.Thread {
	blockSize := l.Block.Count()
	return gpumodel.Thread{
		ThreadIdx: nthPosition(l.Block, number%blockSize),
		BlockIdx:  nthPosition(l.Grid, number/blockSize),
		BlockDim:  l.Block,
		GridDim:   l.Grid,
	}
}

// nthPosition returns the position of that number within a size, counting along x first.
func nthPosition(size gpumodel.Dim3, number int) gpumodel.Dim3 {
	row := number / size.X
	return gpumodel.Idx(number%size.X, row%size.Y, row/size.Y)
}

// Result is what an answer did. It comes from the student's process, so nothing
// about its shape can be assumed.
type Result struct {
	// Outputs has one for each input that was reached. A Failure ends the trial.
	Outputs []Output `json:"outputs"`
	Failure *Failure `json:"failure,omitempty"`
	Value   string   `json:"value,omitempty"`  // a question's answer, as text
	Note    string   `json:"note,omitempty"`   // a line for each thing that was chosen, or could not be taken
	Answer  *Answer  `json:"answer,omitempty"` // nil if none was found
}

// Answer is the code that was tried, and where it was found.
type Answer struct {
	Cell   string `json:"cell"`   // as in "cell 4", "cell 4 of lab1.ipynb" or "lab1.cu"
	Line   int    `json:"line"`   // of that cell, where the answer itself starts
	Source string `json:"source"` // the answer, with the helpers that it needs
	CUDA   bool   `json:"cuda,omitempty"`
}

// Output is what an answer did on one input.
type Output struct {
	// Calls has a list for each call: its results, with a bool as 0 or 1 and a
	// Dim3 as three numbers, or the indices that it visited. For a small launch
	// of a kernel, it has the elements of the last buffer that each thread wrote.
	Calls [][]int `json:"calls,omitempty"`

	Arrays   [][]float64   `json:"arrays,omitempty"`   // a kernel's buffers afterwards
	Findings []sim.Finding `json:"findings,omitempty"` // the first few faults in a kernel's launch
	Global   sim.MemoryUse `json:"global,omitzero"`    // a kernel's traffic to global memory
	Work     Work          `json:"work,omitzero"`      // how a kernel divided its work
	// Unchecked says where the simulator's checks of the launch fell short.
	Unchecked []string `json:"unchecked,omitempty"`
	// Backwards is the same launch with its threads run from last to first, if that was tried.
	Backwards *Output `json:"backwards,omitempty"`
	// Overlapping is the same launch with its blocks taking turns, if that was tried.
	Overlapping *Output `json:"overlapping,omitempty"`
	// Again is the same launch after the first, if that changed device variables of the answer's own.
	Again *Output `json:"again,omitempty"`

	Costs *cudalab.Costs `json:"costs,omitempty"` // of a kernel's first launch, or of a whole program
	Run   *cudalab.Run   `json:"run,omitempty"`   // what a whole program did
}

// FailureKind is why an answer gave no result. It is also the mistake's name.
type FailureKind string

// The failures.
const (
	Missing        FailureKind = "unanswered"
	DoesNotCompile FailureKind = "compile-error"
	NotAllowed     FailureKind = "not-allowed"
	WrongSignature FailureKind = "wrong-signature"
	GoVariable     FailureKind = "go-variable" // values pass between threads or calls in one
	Panicked       FailureKind = "panic"
	Endless        FailureKind = "endless-loop"
	TooLarge       FailureKind = "out-of-memory"
	LeftUnset      FailureKind = "left-unset"  // in CUDA C, a result or a variable was never assigned
	Crashed        FailureKind = "crash"       // the worker died or stopped answering
	Unsupported    FailureKind = "unsupported" // a program needs what the simulator lacks
)

// Failure ends a trial, at the input after the last output.
type Failure struct {
	Kind    FailureKind `json:"kind"`
	Message string      `json:"message"`
	Call    int         `json:"call"` // among that input's calls; -1 if none was being made
}

// noCall is the Call of a failure that did not happen in any one call.
const noCall = -1

// Fail returns the result of an answer that could not be tried at all.
func Fail(kind FailureKind, message string) Result {
	return Result{Failure: newFailure(kind, message)}
}

func newFailure(kind FailureKind, message string) *Failure {
	return &Failure{Kind: kind, Message: message, Call: noCall}
}
