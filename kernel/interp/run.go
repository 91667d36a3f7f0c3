package interp

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

const (
	// patience is how long an interrupted cell has to unwind before it is left behind.
	patience = 400 * time.Millisecond
	// settling is how long the goroutines of a cell that has ended get to end too.
	settling    = 20 * time.Millisecond
	memoryCheck = 25 * time.Millisecond
)

// run calls a compiled cell on a goroutine of its own, and watches over it.
func (in *Interp) run(ctx context.Context, cell func()) *Error {
	crashes, finished := make(chan *ops.Panic, 1), make(chan *ops.Panic, 1)
	in.watchCrashes(crashes)
	defer in.watchCrashes(nil)
	go func() { finished <- in.program.Machine.Try(cell) }()

	ticker := time.NewTicker(memoryCheck)
	defer ticker.Stop()
	memory := memoryWatch{limit: uint64(in.options.MaxMemory)}
	var cause *ops.Panic
	for cause == nil {
		select {
		case failure := <-finished:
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
		case cause = <-crashes:
		case <-ctx.Done():
			cause = &ops.Panic{Value: halt.Interrupted}
		case <-ticker.C:
			if memory.exceeded() {
				cause = &ops.Panic{Value: ops.Exit(fmt.Sprintf("the cell was stopped because it used more than %.4g GiB of memory", float64(memory.limit)/(1<<30)))}
				defer debug.FreeOSMemory()
			}
		}
	}
	halt.Interrupt()
	wait := patience
	if _, deep := cause.Value.(ops.Overflow); deep {
		wait = 10 * time.Second // it has a whole stack to unwind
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
	for start := time.Now(); in.program.Machine.Goroutines() > 0 && time.Since(start) < limit; {
		time.Sleep(100 * time.Microsecond)
	}
}

func (in *Interp) watchCrashes(crashes chan *ops.Panic) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.crashes = crashes
}

// crash ends the running cell because a goroutine has panicked.
func (in *Interp) crash(failure *ops.Panic) {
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
		fmt.Fprintf(in.options.Stderr, "a goroutine of an earlier cell failed:\n%s\n", strings.Join(in.runError(failure).Report(), "\n"))
	}
}

// A memoryWatch finds a cell that keeps taking memory. What earlier cells hold
// is not held against it.
type memoryWatch struct{ limit, least uint64 }

func (w *memoryWatch) exceeded() bool {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	used := samples[0].Value.Uint64() + samples[1].Value.Uint64()
	if w.least == 0 || used < w.least {
		w.least = used
	}
	return used > w.limit && used > w.least+w.limit/8
}
