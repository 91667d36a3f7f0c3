package halt

import (
	"fmt"
	"testing"
)

// stepsUntilStop polls up to limit times, and returns how many polls passed.
func stepsUntilStop(limit int) (steps int, reason any) {
	defer func() { reason = recover() }()
	for steps < limit {
		Step()
		steps++
	}
	return steps, nil
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name   string
		arm    func()
		steps  int
		reason any
	}{
		{"nothing set", func() {}, 100, nil},
		{"interrupt", Interrupt, 0, Interrupted},
		{"budget", func() { SetBudget(7) }, 7, OutOfSteps},
		{"watchdog inside a budget", func() { SetBudget(50); SetWatchdog(5) }, 5, Watchdog},
		{"budget outlives the watchdog", func() { SetBudget(9); SetWatchdog(5); SetWatchdog(0) }, 9, OutOfSteps},
	} {
		c.arm()
		steps, reason := stepsUntilStop(100)
		Reset()
		if steps != c.steps || reason != c.reason {
			t.Errorf("%s: stopped after %d steps with %v, want %d and %v", c.name, steps, reason, c.steps, c.reason)
		}
	}
}

func TestProgressReachesTheSink(t *testing.T) {
	var got int64
	run := Run{Sink: func(_ string, done, _ int64) { got = done }}
	run.Progress("launch", 3, 10)
	run.Sink = nil
	run.Progress("launch", 4, 10)
	if got != 3 {
		t.Errorf("the sink last saw %d, want 3", got)
	}
}

func TestAnInterruptWakesWaitersUntilResumed(t *testing.T) {
	defer Reset()
	waiting := Done()
	Interrupt()
	Interrupt()
	<-waiting
	Resume()
	select {
	case <-Done():
		t.Error("still interrupted")
	default:
	}
	if stop, ok := AsStop(fmt.Errorf("in cell 1: %w", Watchdog)); !ok || stop != Watchdog {
		t.Errorf("AsStop gave %v, %v", stop, ok)
	}
}
