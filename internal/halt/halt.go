// Package halt is the one way to stop running code. It holds the process's
// interrupt flag, step limits and progress sink. Interpreted loops and our own
// long loops poll it, and unwind by a panic with a [Stop].
package halt

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"
)

// Stop is the value that [Step] panics with. Code that recovers panics must
// let a Stop that it did not ask for travel on.
type Stop int

// The reasons for stopping.
const (
	Interrupted Stop = iota + 1 // by Interrupt
	OutOfSteps                  // past SetBudget
	Watchdog                    // past SetWatchdog
)

func (s Stop) Error() string {
	switch s {
	case Interrupted:
		return "interrupted"
	case OutOfSteps:
		return "the step limit was reached"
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

// Bits of armed. While none is set, a poll is a single load.
const (
	interruptBit = 1 << iota
	budgetBit
	watchdogBit
)

var (
	armed       atomic.Uint32
	used        atomic.Int64
	budgetEnd   atomic.Int64
	watchdogEnd atomic.Int64
)

var (
	doneMutex sync.Mutex
	done      = make(chan struct{})
)

// Interrupt makes every poll stop until [Resume] or [Reset].
func Interrupt() {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	if armed.Or(interruptBit)&interruptBit == 0 {
		close(done)
	}
}

// Done returns a channel that an interrupt closes, for code that waits.
func Done() <-chan struct{} {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	return done
}

// Resume clears the interrupt and keeps the limits.
func Resume() {
	doneMutex.Lock()
	defer doneMutex.Unlock()
	if armed.And(^uint32(interruptBit))&interruptBit != 0 {
		done = make(chan struct{})
	}
}

// IsInterrupted reports whether an interrupt is pending.
func IsInterrupted() bool { return armed.Load()&interruptBit != 0 }

// Reset clears the interrupt and both limits.
func Reset() {
	Resume()
	armed.And(interruptBit)
}

// SetBudget allows n more steps in all; zero removes the limit. It bounds a
// whole answer, the same on every machine.
func SetBudget(n int64) { setLimit(budgetBit, &budgetEnd, n) }

// SetWatchdog allows n more steps until it is set again; zero removes the
// limit. The simulator uses it, inside any budget, to find an endless loop.
func SetWatchdog(n int64) { setLimit(watchdogBit, &watchdogEnd, n) }

func setLimit(bit uint32, end *atomic.Int64, n int64) {
	if n <= 0 {
		armed.And(^bit)
		return
	}
	now := used.Load()
	end.Store(now + min(n, math.MaxInt64/2))
	armed.Or(bit)
}

// Used returns a running count of the steps taken while a limit was set.
func Used() int64 { return used.Load() }

// Poll panics with [Interrupted] if an interrupt is pending.
func Poll() {
	if IsInterrupted() {
		panic(Interrupted)
	}
}

// Step counts one step, and panics with a [Stop] if the code must end.
func Step() {
	if armed.Load() != 0 {
		Steps(1)
	}
}

// Steps is [Step] for a loop that polls once in n turns.
func Steps(n int64) {
	bits := armed.Load()
	if bits == 0 {
		return
	}
	if bits&interruptBit != 0 {
		panic(Interrupted)
	}
	now := used.Add(n)
	if bits&budgetBit != 0 && now > budgetEnd.Load() {
		panic(OutOfSteps)
	}
	if bits&watchdogBit != 0 && now > watchdogEnd.Load() {
		panic(Watchdog)
	}
}
