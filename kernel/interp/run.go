package interp

// A cell runs on a goroutine of its own, while the caller of Eval watches for the
// reasons to end it early: an interrupt, a panic in one of its goroutines, or too
// much memory. All three raise the process's interrupt, which unwinds the cell and
// every goroutine that cells have started.

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

const (
	// patience is how long an interrupted cell has to unwind before it is left behind.
	patience = 400 * time.Millisecond
	// overflowPatience is that time for a cell that has a whole stack to unwind.
	overflowPatience = 10 * time.Second
	// settling is how long the goroutines of a cell that has ended get to end too.
	settling    = 20 * time.Millisecond
	memoryCheck = 25 * time.Millisecond
)

// Do does some work that calls functions of cells, as if it were a cell: the end of ctx interrupts it, and its panic
// becomes an [*Error].
func (in *Interp) Do(ctx context.Context, work func()) error {
	failure := in.watch(ctx, func() (failure *machine.Panic) {
		defer func() {
			if reason := recover(); reason != nil {
				failure = machine.AsPanic(reason)
			}
		}()
		work()
		return nil
	})
	if failure != nil {
		return failure
	}
	return nil
}

// run runs a cell's statements, and returns why they failed, if they did.
func (in *Interp) run(ctx context.Context, statements *machine.Function) *Error {
	owner := halt.RunOf(in)
	return in.watch(ctx, func() *machine.Panic { return in.program.Machine.Run(statements, owner) })
}

func (in *Interp) watch(ctx context.Context, work func() *machine.Panic) *Error {
	crashes := make(chan *machine.Panic, 1)
	in.watchCrashes(crashes)
	defer in.watchCrashes(nil)
	finished := make(chan *machine.Panic, 1)
	go func() { finished <- work() }()

	ticker := time.NewTicker(memoryCheck)
	defer ticker.Stop()
	memory := memoryWatch{limit: uint64(in.options.MaxMemory)}
	for {
		select {
		case failure := <-finished:
			return in.conclude(failure, crashes)
		case crash := <-crashes:
			return in.stop(crash, finished)
		case <-ctx.Done():
			return in.stop(&machine.Panic{Value: halt.Interrupted}, finished)
		case <-ticker.C:
			if memory.exceeded() {
				defer debug.FreeOSMemory()
				return in.stop(&machine.Panic{Value: memory.refusal()}, finished)
			}
		}
	}
}

// conclude ends a cell whose statements have returned or panicked.
func (in *Interp) conclude(failure *machine.Panic, crashes <-chan *machine.Panic) *Error {
	// A goroutine that panics may still let the cell go on, by a deferred Done.
	in.awaitGoroutines(settling)
	select {
	case failure = <-crashes:
	default:
	}
	if halt.IsInterrupted() {
		in.awaitGoroutines(patience)
		halt.Resume()
	}
	return in.runError(failure)
}

// stop ends a cell that is still running, for the given cause.
func (in *Interp) stop(cause *machine.Panic, finished <-chan *machine.Panic) *Error {
	halt.Interrupt()
	wait := patience
	if _, isDeep := cause.Value.(machine.Overflow); isDeep {
		wait = overflowPatience
	}
	select {
	case failure := <-finished:
		if failure != nil && cause.Stack == nil {
			cause.Stack = failure.Stack
		}
	case <-time.After(wait):
	}
	in.awaitGoroutines(patience / 2)
	halt.Resume()
	return in.runError(cause)
}

func (in *Interp) awaitGoroutines(limit time.Duration) {
	start := time.Now()
	for in.program.Machine.Goroutines() > 0 && time.Since(start) < limit {
		time.Sleep(100 * time.Microsecond)
	}
}

func (in *Interp) watchCrashes(crashes chan *machine.Panic) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.crashes = crashes
}

// crash ends the running cell because a goroutine has panicked.
func (in *Interp) crash(failure *machine.Panic) {
	if failure.Value == halt.Interrupted {
		return
	}
	in.mutex.Lock()
	idle := in.crashes == nil
	select {
	case in.crashes <- failure:
		halt.Interrupt()
	default:
	}
	in.mutex.Unlock()
	if idle {
		report := strings.Join(in.runError(failure).Report(), "\n")
		fmt.Fprintf(in.options.Stderr, "a goroutine of an earlier cell failed:\n%s\n", report)
	}
}

// A memoryWatch finds a cell that keeps taking memory. What earlier cells hold
// is not held against it.
type memoryWatch struct {
	limit uint64
	least uint64 // that has been in use while the cell ran
}

func (w *memoryWatch) exceeded() bool {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	used := samples[0].Value.Uint64() + samples[1].Value.Uint64()
	if w.least == 0 || used < w.least {
		w.least = used
	}
	return used > w.limit && used > w.least+w.limit/8
}

func (w *memoryWatch) refusal() machine.Exit {
	gibibytes := float64(w.limit) / (1 << 30)
	return machine.Exit(fmt.Sprintf("the cell was stopped because it used more than %.4g GiB of memory", gibibytes))
}
