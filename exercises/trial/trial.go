// Package trial calls a student's answer on given inputs and reports what it did.
// It holds no solution and passes no judgement, so it can run in the worker
// process, where everything belongs to the student.
//
// It joins package exercises to the worker. Notebooks and scripts have no use for it.
package trial

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Request asks for one answer to be found and tried.
type Request struct {
	Cells     []Cell    `json:"cells,omitempty"` // where to look for the answer
	Signature Signature `json:"signature"`
	// Allowed is the names of ours that the answer may use, as "gpumodel.Thread".
	Allowed []string `json:"allowed,omitempty"`
	Inputs  []Input  `json:"inputs"`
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
}

// Input is one case. An answer that takes a thread is called for each.
type Input struct {
	Launch gpumodel.Launch `json:"launch,omitzero"`
	// Sample limits a large launch to these threads, numbered as EachThread visits them.
	Sample []int `json:"sample,omitempty"`
	// Args has a number for each int parameter, and three for each Dim3.
	Args   []int   `json:"args,omitempty"`
	Arrays []Array `json:"arrays,omitempty"` // one for each buffer parameter
}

// Array is a buffer's size and, unless nothing is copied in, its values.
type Array struct {
	Len    int       `json:"len"`
	Values []float64 `json:"values,omitempty"`
}

// Threads returns the threads that an answer is called for: for an input with
// no launch, one zero thread.
func (in Input) Threads() []gpumodel.Thread {
	l := in.Launch
	if l.Threads() == 0 {
		return make([]gpumodel.Thread, 1)
	}
	position := func(size gpumodel.Dim3, i int) gpumodel.Dim3 {
		return gpumodel.Idx(i%size.X, i/size.X%size.Y, i/size.X/size.Y)
	}
	count := len(in.Sample)
	if count == 0 {
		count = l.Threads()
	}
	threads, blockSize := make([]gpumodel.Thread, count), l.Block.Count()
	for i := range threads {
		number := i
		if len(in.Sample) > 0 {
			number = in.Sample[i]
		}
		threads[i] = gpumodel.Thread{ThreadIdx: position(l.Block, number%blockSize), BlockIdx: position(l.Grid, number/blockSize), BlockDim: l.Block, GridDim: l.Grid}
	}
	return threads
}

// Result is what an answer did. It comes from the student's process, so nothing
// about its shape can be assumed.
type Result struct {
	// Outputs has one for each input that was reached. A Failure ends the trial.
	Outputs []Output `json:"outputs"`
	Failure *Failure `json:"failure,omitempty"`
	Value   string   `json:"value,omitempty"` // a question's answer, as text
	Note    string   `json:"note,omitempty"`  // on which of several declarations was taken
}

// Output is what an answer did on one input.
type Output struct {
	// Calls has a list for each call: its results, with a bool as 0 or 1 and a
	// Dim3 as three numbers, or the indices that it visited. For a small launch
	// of a kernel, it has the elements of the last buffer that each thread wrote.
	Calls [][]int `json:"calls,omitempty"`

	Arrays   [][]float64   `json:"arrays,omitempty"` // a kernel's buffers afterwards
	Findings []sim.Finding `json:"findings,omitempty"`
	Global   sim.MemoryUse `json:"global,omitzero"`
}

// FailureKind is why an answer gave no result. It is also the mistake's name.
type FailureKind string

// The failures.
const (
	Missing        FailureKind = "unanswered"
	DoesNotCompile FailureKind = "compile-error"
	NotAllowed     FailureKind = "not-allowed"
	WrongSignature FailureKind = "wrong-signature"
	Panicked       FailureKind = "panic"
	Endless        FailureKind = "endless-loop"
	TooLarge       FailureKind = "out-of-memory"
	Crashed        FailureKind = "crash" // the worker died or stopped answering
)

// Failure ends a trial, at the input after the last output.
type Failure struct {
	Kind    FailureKind `json:"kind"`
	Message string      `json:"message"`
	Call    int         `json:"call"` // among that input's calls; -1 if none was being made
}

// Fail returns the result of an answer that could not be tried at all.
func Fail(kind FailureKind, message string) Result {
	return Result{Failure: &Failure{Kind: kind, Message: message, Call: -1}}
}
