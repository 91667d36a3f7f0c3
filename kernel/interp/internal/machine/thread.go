package machine

// A thread is one chain of interpreted calls. A cell, a goroutine and each call
// from compiled code get a new one, and every frame points to its thread, so the
// machine never has to ask which goroutine it is on.
//
// Go ends the whole process when a stack overflows, so depth must be refused
// first. A callback runs on top of its caller's stack, but cannot see how deep
// that is. Callbacks therefore borrow their depth from one count, which the
// machine keeps for all of them together.

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/halt"
)

const (
	// callbackDepth is what a callback borrows at first. It also stands for the
	// compiled frames beneath it.
	callbackDepth = 4
	// depthLoan is what a callback borrows each time that it needs more.
	depthLoan = 64
	// maxBorrowedDepth keeps all callbacks together within a few hundred MiB of stack.
	maxBorrowedDepth = 120_000
)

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
	t.allowance = m.Depth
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
	m := t.machine
	if t.top.depth > m.Depth {
		t.top.throw(t.top.function.entry.pos, Overflow(countCallers(t.top)))
	}
	for t.allowance < t.top.depth {
		loan := depthLoan
		if t.allowance == 0 {
			loan = callbackDepth
		}
		t.borrowed += loan
		t.allowance = min(t.allowance+loan, m.Depth)
		if m.borrowedDepth.Add(int64(loan)) > int64(max(maxBorrowedDepth, m.Depth)) {
			t.top.throw(t.top.function.entry.pos, Overflow(maxBorrowedDepth/callbackDepth))
		}
	}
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
