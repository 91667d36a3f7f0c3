// Package halt is the one way to stop running code. Interpreted code and our own
// long loops poll it, and unwind by a panic with a [Stop].
//
// Step limits and progress belong to a [Run], so runs in one process do not
// affect each other. Only the interrupt is the whole process's, since compiled
// code must see it without a handle.
package halt

import (
	"errors"
	"sync"
	"sync/atomic"
)

// Stop is the value that a poll panics with. Code that recovers panics must
// pass on a Stop that it did not ask for.
type Stop int

// The reasons for stopping.
const (
	Interrupted Stop = iota + 1 // by Interrupt
	OutOfSteps                  // past Run.SetBudget
	Watchdog                    // past Run.SetWatchdog
	Deadlock                    // a run that is Alone began to wait
)

func (s Stop) Error() string {
	switch s {
	case Interrupted:
		return "interrupted"
	case OutOfSteps:
		return "the step limit was reached"
	case Deadlock:
		return "it waits on a channel that nothing will ever use"
	default:
		return "the watchdog's step limit was reached"
	}
}

// AsStop finds the Stop in a recovered value. The interpreter wraps one in an
// error that also says where the code was.
func AsStop(recovered any) (Stop, bool) {
	var stop Stop
	err, _ := recovered.(error)
	ok := errors.As(err, &stop)
	return stop, ok
}

var (
	interrupted atomic.Bool

	doneMutex sync.Mutex
	done      = make(chan struct{}) // closed while interrupted
)

// Interrupt makes every poll stop until [Resume].
func Interrupt() {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	if interrupted.CompareAndSwap(false, true) {
		close(done)
	}
}

// Resume clears the interrupt.
func Resume() {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	if interrupted.CompareAndSwap(true, false) {
		done = make(chan struct{})
	}
}

// Done returns a channel that an interrupt closes, for code that waits.
func Done() <-chan struct{} {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	return done
}

// IsInterrupted reports whether an interrupt is pending.
func IsInterrupted() bool { return interrupted.Load() }

// Poll panics with [Interrupted] if an interrupt is pending.
func Poll() {
	if IsInterrupted() {
		panic(Interrupted)
	}
}
