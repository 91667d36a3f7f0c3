package worker

import (
	"fmt"
	"regexp"
	"runtime"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/halt"
)

// Limits that steps cannot enforce.
const (
	maxMemory     = 1 << 30
	maxAllocation = maxMemory / 4
	maxCPUTime    = 30 * time.Second
	watchEvery    = 50 * time.Millisecond
)

// supervise runs a trial, and abandons one that takes memory or time without
// taking steps. Anything from parent, which is silent meanwhile, ends it too.
func supervise(try func() trial.Result, parent <-chan trial.Request) trial.Reply {
	done := make(chan trial.Result, 1)
	go func() { done <- try() }()
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	abandon := func(kind trial.FailureKind, message string) trial.Reply {
		return trial.Reply{Result: trial.Fail(kind, message), Last: true}
	}
	for start, steps := cpuTime(), int64(-1); ; steps = halt.Used() {
		select {
		case result := <-done:
			// The next exercise must not pay for this one's leavings.
			return trial.Reply{Result: result, Last: result.Failure != nil && memoryInUse() > maxMemory/8}
		case <-parent:
			return abandon(trial.Crashed, "the grader went away")
		case <-ticker.C:
		}
		switch {
		case memoryInUse() > maxMemory:
			return abandon(trial.TooLarge, fmt.Sprintf("the limit is %d MiB", maxMemory>>20))
		case cpuTime()-start > maxCPUTime:
			return abandon(trial.Endless, "it was still running at the time limit")
		case steps == halt.Used() && isBlocked():
			return abandon(trial.Endless, "it waits on a channel that nothing will ever use")
		}
	}
}

func memoryInUse() uint64 {
	return sumOf("/memory/classes/heap/objects:bytes", "/memory/classes/heap/stacks:bytes")
}

func sumOf(metric, other string) uint64 {
	samples := []metrics.Sample{{Name: metric}, {Name: other}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}

var waitingOnChannel = regexp.MustCompile(`^goroutine \d+ \[(?:chan |select)`)

// isBlocked reports whether interpreted code waits on a channel. An answer can
// start no goroutine, so that wait would never end.
func isBlocked() bool {
	// Printing a deep stack takes long, and would starve an answer that is only busy.
	if sumOf("/sched/goroutines/running:goroutines", "/sched/goroutines/runnable:goroutines") > 1 {
		return false
	}
	stacks := make([]byte, 1<<20)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if waitingOnChannel.MatchString(stack) && strings.Contains(stack, "gomacro") {
			return true
		}
	}
	return false
}
