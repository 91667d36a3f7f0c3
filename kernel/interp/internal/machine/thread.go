package machine

// A thread is one chain of interpreted calls. A cell, a goroutine and each call
// from compiled code get a new one, and every frame points to its thread, so the
// machine never has to ask which goroutine it is on.
//
// Go ends the whole process when a stack overflows, so depth must be refused
// first. It is measured in levels, each of which is one nested expression, since
// each of those is a few closures on Go's stack. A call weighs as many levels as
// its function's deepest expression, and at least its share of maxLevels.
//
// A callback runs on top of its caller's stack, but cannot see how deep that is.
// Callbacks therefore borrow their depth from one count, which the machine keeps
// for all of them together. Only when that runs out is Go asked about the stack.

import (
	"fmt"
	"runtime"

	"github.com/warpbook/warpbook/internal/halt"
)

const (
	// maxLevels keeps a stack under 1 GiB, with the costliest expressions.
	maxLevels = 1_200_000
	// callbackLevels stands for the compiled frames beneath a callback.
	callbackLevels = 40
	// deepStack is a number of Go's own frames that only recursion reaches.
	deepStack = 20_000
)

// callWeight returns the least that a call weighs, so that [Limits.Depth] of them reach the limit.
func (m *Machine) callWeight() int { return max(1, maxLevels/m.Depth) }

func (m *Machine) maxDepth() int { return m.callWeight() * m.Depth }

type thread struct {
	machine *Machine
	run     *halt.Run // counts its steps; nil if nothing limits them
	top     *Frame    // the call that is running, or that a panic has left
	root    Frame     // the caller of its first call

	allowance int // the depth that it may reach without asking
	borrowed  int // from the machine, if it is a callback
}

// newThread returns a thread that has a stack to itself.
func (m *Machine) newThread(run *halt.Run) *thread {
	t := &thread{}
	t.reset(m, run)
	return t
}

func (t *thread) reset(m *Machine, run *halt.Run) {
	t.machine = m
	t.run = run
	t.root.thread = t
	t.allowance = m.maxDepth()
}

// start makes the thread's first call, and returns the panic that ends it, if one does.
func (t *thread) start(first *Frame) *Panic {
	return t.root.try(func() { t.root.call(first) })
}

// startNested is [thread.start] on the stack of compiled code that a cell has called.
func (t *thread) startNested(first *Frame) *Panic {
	t.allowance = 0
	failure := t.start(first)
	t.machine.borrowedDepth.Add(int64(-t.borrowed))
	t.borrowed = 0
	return failure
}

// step counts a call or a turn of a loop, and panics if the code must stop.
func (t *thread) step() {
	if t.run != nil || halt.IsInterrupted() {
		t.run.Step()
	}
}

// deepen raises the allowance to cover the top frame, or refuses its call.
func (t *thread) deepen() {
	m, f := t.machine, t.top
	if f.depth > m.maxDepth() {
		f.throw(f.function.entry.pos, Overflow(countCallers(f)))
	}
	// Doubling keeps a deep recursion from asking at every call.
	t.allowance = min(max(f.depth, 2*t.allowance), m.maxDepth())
	loan := callbackLevels + t.allowance - t.borrowed
	t.borrowed += loan
	// The count may be high only because many goroutines are in callbacks at once.
	if m.borrowedDepth.Add(int64(loan)) > int64(m.maxDepth()+callbackLevels) && hasDeepStack() {
		f.throw(f.function.entry.pos, Overflow(deepStack))
	}
}

func hasDeepStack() bool {
	var counter [1]uintptr
	return runtime.Callers(deepStack, counter[:]) > 0
}

func countCallers(f *Frame) int {
	count := 0
	for caller := f.caller; caller.function != nil; caller = caller.caller {
		if caller.function.weight > 0 {
			count++
		}
	}
	return count
}

// Overflow is the panic of calls that nest past [Limits.Depth].
type Overflow int

func (o Overflow) Error() string {
	return fmt.Sprintf("calls are nested more than %d deep; "+
		"a recursive function needs a case in which it stops calling itself", int(o))
}
