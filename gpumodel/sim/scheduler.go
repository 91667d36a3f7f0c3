package sim

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/halt"
)

// A scheduler runs a Go kernel's threads one at a time, block after block.
//
// A thread that waits at a barrier needs a stack of its own, so threads run on coroutines, called
// workers. A worker runs threads back to back until one parks at a barrier, and only then is
// another worker taken. When every thread of the block has parked or finished, the barrier opens,
// and the parked threads run again, in turn, as far as the next one.
type scheduler struct {
	gpu    *GPU
	run    *engine.Run
	kernel func(*Thread)

	block      gpumodel.Thread // the built-in variables that a block's threads have in common
	threadIdxs []gpumodel.Dim3 // by thread
	started    int             // threads of this block

	workers  []*worker // all of them
	idle     []*worker // those that have no thread
	parked   []*worker // at the next barrier, in the order of their threads
	released []*worker // from the last barrier, likewise
	paused   []*worker // after an atomic; see backwards.go
	current  *worker   // the one that is running

	useRelay bool // for this block
	relay    relay

	ending bool // the launch is over, and no thread may start or go on
	// rethrow is a panic that is not the kernel's fault, such as an interrupt. It is raised again
	// once the workers have ended.
	rethrow any

	shared *sharedArrays
	steps  *stepLog // nil unless the launch is recorded

	callers callerSites
	// locateBarriers says whether this block finds a compiled barrier's line. That is slow, so only
	// the first and last blocks do, which is enough to tell an if's barrier from its else's.
	locateBarriers bool
}

func newScheduler(g *GPU, run *engine.Run, kernel func(*Thread)) *scheduler {
	s := &scheduler{
		gpu:        g,
		run:        run,
		kernel:     kernel,
		threadIdxs: make([]gpumodel.Dim3, run.Launch.Block.Count()),
		shared:     &sharedArrays{},
		callers:    callerSites{},
	}
	for i := range s.threadIdxs {
		s.threadIdxs[i] = engine.Position(run.Launch.Block, i)
	}
	run.Locate = s.callers.kernelSite
	if g.steps != nil {
		s.steps = g.steps
		s.steps.beginLaunch(run, s.callers)
	}
	return s
}

func (s *scheduler) runGrid() {
	s.gpu.run = s.run
	defer s.close()
	if s.run.Backwards {
		s.gpu.onAtomic = s.pause
	}
	blocks := s.run.Launch.Grid.Count()
	for b := 0; b < blocks && !s.ending; b++ {
		s.beginBlock()
		if s.run.CutIfImpatient() {
			return
		}
		s.locateBarriers = b == 0 || b == blocks-1
		s.useRelay = b >= blocksInOrder && !s.run.Backwards
		if s.steps != nil && s.steps.beginBlock(s.run.Block()) {
			s.locateBarriers = true
			s.useRelay = false
		}
		s.runBlock()
		s.steps.flush()
	}
}

func (s *scheduler) beginBlock() {
	s.run.Owner.SetWatchdog(s.run.StepLimit)
	block := s.run.BeginBlock()
	s.block = s.run.Thread(engine.ThreadID{Block: block})
	s.started = 0
}

// close ends every coroutine, whether the grid finished or not.
func (s *scheduler) close() {
	if reason := recover(); reason != nil {
		s.fail(reason)
	}
	s.ending = true
	for _, w := range s.workers {
		s.current = w
		w.stop()
	}
	s.current = nil
	s.run.Owner.SetWatchdog(0)
	s.gpu.run = nil
	s.gpu.onAtomic = nil
	if s.rethrow != nil {
		panic(s.rethrow)
	}
}

func (s *scheduler) runBlock() {
	s.startThreads()
	s.runPaused()
	for len(s.parked) > 0 && !s.ending {
		s.openBarrier()
		if s.useRelay {
			s.runRelay()
		} else {
			s.runInOrder()
			s.runPaused()
		}
	}
}

func (s *scheduler) startThreads() {
	for s.hasThreadToStart() {
		s.switchTo(s.idleWorker())
	}
}

func (s *scheduler) hasThreadToStart() bool { return s.started < len(s.threadIdxs) && !s.ending }

// runInOrder runs the released threads for one phase.
func (s *scheduler) runInOrder() {
	for _, w := range s.released {
		if s.ending {
			return
		}
		s.wake(w)
	}
}

func (s *scheduler) openBarrier() {
	s.steps.flush()
	s.checkBarrier()
	s.steps.openBarrier()
	s.run.Barrier(s.parked[0].barrier)
	// The two can share an array, because a thread parks again only after it has been woken.
	s.released = s.parked
	s.parked = s.parked[:0]
}

func (s *scheduler) wake(w *worker) {
	s.steps.enter(w.threadNumber)
	s.run.Enter(w.threadNumber)
	s.switchTo(w)
}

func (s *scheduler) switchTo(w *worker) {
	s.current = w
	w.resume()
}

func (s *scheduler) idleWorker() *worker {
	if last := len(s.idle) - 1; last >= 0 {
		w := s.idle[last]
		s.idle = s.idle[:last]
		return w
	}
	w := newWorker(s)
	s.workers = append(s.workers, w)
	return w
}

// checkBarrier reports a barrier at which only part of the block waits.
func (s *scheduler) checkBarrier() {
	first := s.parked[0]
	arrived := 0
	for _, w := range s.parked {
		if w.barrier == first.barrier {
			arrived++
		}
	}
	if arrived == len(s.threadIdxs) {
		return
	}
	waitsElsewhere := func(w *worker) bool { return w.barrier != first.barrier }
	if i := slices.IndexFunc(s.parked, waitsElsewhere); i >= 0 {
		other := s.parked[i]
		s.run.ReportBarrier(first.barrier, arrived, first.threadNumber, other.threadNumber, other.barrier)
		return
	}
	// The rest have finished.
	isParked := make([]bool, len(s.threadIdxs))
	for _, w := range s.parked {
		isParked[w.threadNumber] = true
	}
	finished := slices.Index(isParked, false)
	s.run.ReportBarrier(first.barrier, arrived, first.threadNumber, finished, nil)
}

// fail ends the launch for a panic, which is still unwinding.
func (s *scheduler) fail(reason any) {
	s.ending = true
	abort, isAbort := reason.(engine.Abort)
	stop, isStop := halt.AsStop(reason)
	stoppedFromOutside := isStop && stop != halt.Watchdog
	switch {
	case isAbort:
		s.run.Stop(abort)
	case stoppedFromOutside || s.current == nil:
		s.rethrow = reason
	case isStop:
		s.run.Report(engine.EndlessLoop, s.current.threadNumber, s.siteOfPanic(reason), "")
	default:
		s.run.Report(engine.Panic, s.current.threadNumber, s.siteOfPanic(reason), fmt.Sprint(reason))
	}
}

// siteOfPanic returns the place that an interpreter's panic carries, or else that of the access in
// progress, if any.
func (s *scheduler) siteOfPanic(reason any) *Site {
	if placed, ok := reason.(interface{ Place() (string, int) }); ok {
		source, line := placed.Place()
		site := &Site{Source: source, Line: line}
		if quoted, ok := reason.(interface{ LineText() string }); ok {
			site.Text = quoted.LineText()
		}
		return site
	}
	return s.run.Site
}
