// Package harness calls a student's function of CUDA C, as any thread of any launch.
//
// The function is compiled with a little code of ours around it (source.go), which calls it and prints what it gives.
// It runs as device code, unless it needs the host. Running a large launch to reach one of its threads would take too
// long, so the threads pose: threadIdx and its kin are rewritten to read a table, in which each lane of a small launch
// finds the thread that it stands for (pose.go). A kernel needs none of this, and is only compiled here.
package harness

import (
	"errors"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/excerpt"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// Answer is a function that a student has defined.
type Answer struct {
	*excerpt.Function
	heading cudafunc.Heading

	// The rest is set by Compile.

	Code   *ir.Program
	Func   *ir.Func // the overload or the instance that is called
	needs  needs
	onHost bool
	device *device // made on the first call
}

// Find is [excerpt.Find] for a function that is to be called.
func Find(source cudafunc.Source, heading cudafunc.Heading) (*Answer, []string) {
	function, others := excerpt.Find(source, heading)
	if function == nil {
		return nil, others
	}
	return &Answer{Function: function, heading: heading}, nil
}

// Compile makes the answer ready. The error is a [*cudafunc.HeadingError], or a mistake with its line.
func (a *Answer) Compile() (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("the simulator's compiler failed, through a fault of its own: %v", reason)
		}
	}()
	if reason := a.wrongSide(); reason != "" {
		return a.wrongHeading(reason)
	}
	a.onHost = a.heading.Side == cudafunc.Either && !a.Says("__device__")
	if err := a.compileForSide(); err != nil {
		return err
	}
	// The host reports a division by zero, which a card lets pass, and calls may go a hundred times as deep there.
	prefersHost := a.needs.host || !a.needs.device
	if a.onHost || a.heading.Side != cudafunc.Either || !prefersHost {
		return nil
	}
	a.onHost = true
	if err := a.compileForSide(); err != nil {
		return err
	}
	for _, f := range a.Code.Funcs {
		f.Host = f.Host || f.Pos.InProgram() && !f.Kernel
	}
	return nil
}

func (a *Answer) compileForSide() error {
	before, after := a.source()
	code, err := a.Function.Compile(before, after)
	mistake, _ := errors.AsType[*token.Error](err)
	if mistake != nil && mistake.File == after {
		return a.explainFailedCall(before)
	}
	if err != nil {
		return err
	}
	a.Code = code
	a.Func = a.called()
	if reason := a.difference(a.Func); reason != "" {
		return a.wrongHeading(reason)
	}
	a.needs = needsOf(code, a.Func)
	if reason := a.wrongConstant(); reason != "" {
		return a.wrongHeading(reason)
	}
	return nil
}

// called returns the function that the harness's call has reached.
func (a *Answer) called() (answer *ir.Func) {
	if a.heading.Side == cudafunc.Kernel && !a.Says("template") {
		return a.nearest(a.Code)
	}
	a.ours(callName).Body.Walk(func(e *ir.Expr) {
		if f := functionOf(a.Code, e); f != nil && a.isNamedAsAsked(f) {
			answer = f
		}
	})
	return answer
}

// ours returns a function of the harness.
func (a *Answer) ours(name string) *ir.Func {
	for _, f := range a.Code.Funcs {
		if f.Name == name && isOurs(f.Pos) && f.Body != nil {
			return f
		}
	}
	panic("the harness has no " + name)
}

// RoomForDynamicShared returns the bytes to give an "extern __shared__" array, or 0 if the answer has none. No exercise
// says how much it may take, so it gets all that its static arrays leave.
func (a *Answer) RoomForDynamicShared(device gpumodel.Device) int {
	room := device.MaxSharedMem
	isWanted := false
	for _, v := range a.needs.variables {
		switch v.Storage {
		case ir.Shared:
			room -= v.Type.Size()
		case ir.DynamicShared:
			isWanted = true
		}
	}
	if !isWanted {
		return 0
	}
	return max(room, 0)
}
