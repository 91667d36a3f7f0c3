package sim_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/testenv"
)

func TestEachBugIsOneFinding(t *testing.T) {
	gpu := newGPU()
	gpu.SetStepLimit(100_000)
	var a, b, fresh, freed *sim.Float32s
	launch := gpumodel.Launch1D
	for name, c := range map[string]struct {
		launch gpumodel.Launch
		kernel func(t *sim.Thread)
		kind   sim.Kind
		says   []string
	}{
		"no guard": {launch(2, 10), func(t *sim.Thread) { fresh.Set(global(t), a.Get(global(t))*b.Get(global(t))) },
			sim.OutOfBounds, []string{"Thread 0 of block 1 read `a[10]`", "10 threads", "wrote `fresh[10]`", "20 threads for 10 elements", "findings_test.go, line"}},
		"guard off by one": {launch(1, 32), vectorAddOf(&a, &b, &fresh, 11), sim.OutOfBounds, []string{"`<=`"}},
		"below zero":       {launch(1, 10), func(t *sim.Thread) { a.Get(global(t) - 1) }, sim.OutOfBounds, []string{"`a[-1]`", "below 0"}},
		"wild index":       {launch(1, 1), func(*sim.Thread) { a.Get(1 << 62) }, sim.OutOfBounds, nil},
		"never copied":     {launch(1, 10), vectorAddOf(&a, &fresh, &b, 10), sim.Uninitialized, []string{"`fresh[0]`", "fresh.CopyIn"}},
		"freed":            {launch(1, 10), vectorAddOf(&freed, &freed, &b, 10), sim.InvalidPointer, []string{"freed before"}},
		"unset counter":    {launch(2, 8), func(t *sim.Thread) { t.SharedInts("n", 1).AtomicAdd(0, 1) }, sim.Uninitialized, []string{"every block"}},
		"set by block 0 only": {launch(2, 1), func(t *sim.Thread) {
			if s := t.SharedBytes("s", 1); t.BlockIdx.X == 0 {
				s.Set(0, 1)
			} else {
				s.Get(0)
			}
		}, sim.Uninitialized, []string{"block 1"}},
		"global index in shared": {launch(2, 8), func(t *sim.Thread) {
			s := t.SharedFloat64s("s", 8)
			s.Set(global(t), 1)
			t.SyncThreads()
			s.Get(t.ThreadIdx.X)
		}, sim.OutOfBounds, []string{"belongs to one block"}},
		"lost update": {launch(8, 64), func(*sim.Thread) { a.Set(0, a.Get(0)+1) }, sim.Race, []string{"Thread 0 of block 0", "thread 1 of block 0", "AtomicAdd"}},
		"missing barrier": {launch(3, 128), func(t *sim.Thread) {
			s := t.SharedUint32s("s", 128)
			s.Set(t.ThreadIdx.X, 1)
			s.Get(127 - t.ThreadIdx.X)
		}, sim.Race, []string{"t.SyncThreads()"}},
		"barrier across blocks": {launch(2, 1), func(t *sim.Thread) {
			a.Set(global(t), 1)
			t.SyncThreads()
			a.Get(0)
		}, sim.Race, []string{"second launch"}},
		"barrier in a branch": {launch(3, 64), func(t *sim.Thread) {
			if t.ThreadIdx.X != 5 {
				t.SyncThreads()
			}
		}, sim.Barrier, []string{"Only 63 of", "thread 5 of block 0 finished"}},
		"a barrier in each branch": {launch(3, 64), func(t *sim.Thread) {
			if t.ThreadIdx.X < 8 {
				t.SyncThreads()
				a.Get(0)
			} else {
				t.SyncThreads()
			}
		}, sim.Barrier, []string{"Only 8 of", "another barrier"}},
		"panic": {launch(3, 4), func(t *sim.Thread) {
			t.SyncThreads()
			a.Get(1 / (global(t) - 6) * 0)
			t.SyncThreads()
		}, sim.Panic, []string{"Thread 2 of block 1", "divide by zero", "after 1 of 3 blocks", "findings_test.go"}},
		"copy in a kernel": {launch(1, 1), func(*sim.Thread) { a.CopyOut() }, sim.Panic, []string{"host code"}},
		"endless reads": {launch(1, 2), func(*sim.Thread) {
			for a.Get(0) == 0 {
				continue
			}
		}, sim.EndlessLoop, nil},
		"endless barriers": {launch(1, 2), func(t *sim.Thread) {
			for {
				t.SyncThreads()
			}
		}, sim.EndlessLoop, nil},
		"refused":         {launch(1, 2048), func(*sim.Thread) { panic("ran") }, sim.Launch, []string{"did not run", "allows 1024"}},
		"too many":        {launch(1<<30, 256), func(*sim.Thread) { panic("ran") }, sim.Launch, []string{"1048576 blocks of 256"}},
		"too much shared": {launch(1, 1), func(t *sim.Thread) { t.SharedFloat32s("s", 1<<40) }, sim.Launch, []string{"does not fit"}},
	} {
		t.Run(name, func(t *testing.T) {
			a, b, fresh, freed = filled(gpu, "a", 10), filled(gpu, "b", 10), gpu.Float32s("fresh", 10), filled(gpu, "freed", 10)
			freed.Free()
			goroutines := runtime.NumGoroutine()
			report := gpu.Launch(c.launch, c.kernel)
			if len(report.Findings) != 1 || report.Findings[0].Kind != c.kind || runtime.NumGoroutine() > goroutines {
				t.Fatalf("want one %s and no goroutine left, got %v", c.kind, report)
			}
			testenv.Says(t, report.String(), c.says...)
			t.Log(report)
		})
	}
}

func TestBothHalvesOfARaceAreTraced(t *testing.T) {
	report := newGPU().Launch(gpumodel.Launch1D(1, 8), func(t *sim.Thread) {
		s := t.SharedInts("s", 8)
		s.Set(t.ThreadIdx.X, 1)
		s.Get(7 - t.ThreadIdx.X)
	})
	for _, e := range report.Trace.Events {
		if e.Finding != sim.Race {
			t.Errorf("%+v is not marked", e)
		}
	}
}

// Late blocks hand over from thread to thread, which must hide no bug.
func TestBugsInALateBlock(t *testing.T) {
	for barriers := range 4 {
		for kind, bug := range map[sim.Kind]func(t *sim.Thread, s *sim.Ints){
			sim.Race:        func(_ *sim.Thread, s *sim.Ints) { s.Set(6, 1) },
			sim.Barrier:     func(t *sim.Thread, _ *sim.Ints) { t.SyncThreads() },
			sim.Panic:       func(*sim.Thread, *sim.Ints) { panic("late") },
			sim.OutOfBounds: func(_ *sim.Thread, s *sim.Ints) { s.Get(40) },
		} {
			report := newGPU().Launch(gpumodel.Launch1D(100, 40), func(t *sim.Thread) {
				s := t.SharedInts("s", 40)
				for range barriers {
					t.SyncThreads()
				}
				if s.Set(t.ThreadIdx.X, 0); global(t) == 90*40+5 {
					bug(t, s)
				}
				t.SyncThreads()
			})
			if f := report.Findings; len(f) != 1 || f[0].Kind != kind || f[0].Thread.BlockIdx.X != 90 {
				t.Errorf("after %d barriers, want %s: %v", barriers, kind, report)
			}
		}
	}
}

func vectorAddOf(a, b, c **sim.Float32s, n int) func(*sim.Thread) {
	return func(t *sim.Thread) { vectorAdd(*a, *b, *c, n)(t) }
}

func panicOf(f func()) (reason any) {
	defer func() { reason = recover() }()
	f()
	return nil
}

func TestHostMistakesAreExplained(t *testing.T) {
	gpu := newGPU()
	v := gpu.Ints("v", 2)
	for says, mistake := range map[string]func(){
		"use CopyIn and CopyOut": func() { v.Get(0) },
		"3 elements do not fit":  func() { v.CopyIn([]int{1, 2, 3}) },
		"try a smaller size":     func() { gpu.Bytes("huge", 1<<40) },
		"has been freed":         func() { w := gpu.Ints("w", 1); w.Free(); w.CopyOut() },
		"a segment is":           func() { gpu.SetSegmentSize(100) },
	} {
		testenv.Says(t, fmt.Sprint(panicOf(mistake)), says)
	}
}

func TestAnInterruptLeavesTheGPUUsable(t *testing.T) {
	gpu := newGPU()
	reason := panicOf(func() {
		gpu.Launch(cover(1<<20), func(t *sim.Thread) {
			halt.Interrupt()
			t.SyncThreads()
		})
	})
	halt.Reset()
	if report := gpu.Launch(cover(10), func(*sim.Thread) {}); reason != halt.Interrupted || !report.OK() {
		t.Errorf("stopped with %v, then %v", reason, report)
	}
}
