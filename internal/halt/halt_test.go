package halt

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"weak"
)

// stepsUntilStop polls up to limit times, and returns how many polls passed.
func stepsUntilStop(run *Run, limit int) (steps int, reason any) {
	defer func() { reason = recover() }()
	for steps < limit {
		run.Step()
		steps++
	}
	return steps, nil
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name   string
		arm    func(*Run)
		steps  int
		reason any
	}{
		{"nothing set", func(*Run) {}, 100, nil},
		{"interrupt", func(*Run) { Interrupt() }, 0, Interrupted},
		{"budget", func(r *Run) { r.SetBudget(7) }, 7, OutOfSteps},
		{"watchdog inside a budget", func(r *Run) {
			r.SetBudget(50)
			r.SetWatchdog(5)
		}, 5, Watchdog},
		{"budget outlives the watchdog", func(r *Run) {
			r.SetBudget(9)
			r.SetWatchdog(5)
			r.SetWatchdog(0)
		}, 9, OutOfSteps},
		{"another run's limits", func(*Run) {
			other := &Run{}
			other.SetBudget(3)
			other.SetWatchdog(2)
		}, 100, nil},
	} {
		run := &Run{}
		c.arm(run)
		steps, reason := stepsUntilStop(run, 100)
		Resume()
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
	defer Resume()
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

// offered returns a function that gives its name, and whose twin gives the name with a mark.
func offered(name string) (func() string, weak.Pointer[Offer]) {
	offer := &Offer{Twin: func(*Run) reflect.Value {
		return reflect.ValueOf(func() string { return name + ", governed" })
	}}
	function := func() string {
		runtime.KeepAlive(offer)
		return name
	}
	offer.Function = reflect.ValueOf(function)
	Publish(offer)
	return function, weak.Make(offer)
}

func TestARunGovernsTheVeryFunctionThatWasOffered(t *testing.T) {
	// The first two share their code, so only their identities tell them apart.
	first, _ := offered("first")
	second, _ := offered("second")
	compiled := func() string { return "compiled" }
	runtime.GC()
	for want, function := range map[string]func() string{
		"first, governed":  first,
		"second, governed": second,
		"compiled":         compiled,
	} {
		governed := new(Run).Govern(reflect.ValueOf(function)).Interface().(func() string)
		if got := governed(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnOfferDoesNotKeepItsFunctionAlive(t *testing.T) {
	_, offer := offered("dropped")
	runtime.GC()
	if offer.Value() != nil {
		t.Error("the offer outlived its function")
	}
}
