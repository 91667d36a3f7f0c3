package sim

import (
	"fmt"
	"iter"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/halt"
)

// scheduler runs a Go kernel's threads one at a time. They run back to back on
// one coroutine, and another is taken only when a thread parks at a barrier.
type scheduler struct {
	gpu    *GPU
	run    *engine.Run
	kernel func(*Thread)

	block     gpumodel.Thread // the built-in variables that a block's threads have in common
	positions []gpumodel.Dim3 // threadIdx, by thread
	started   int             // threads of this block
	current   *worker
	all, idle []*worker
	parked    []*worker // at the next barrier
	waiting   []*worker // let through the last barrier, in the order of their threads
	relay     relay
	ending    bool
	travels   any // a stop that is not ours to explain

	shared      []sharedDeclaration
	sharedBytes int
	// Finding a compiled barrier's line is slow, so only the first and last
	// blocks do it. That is enough to tell an if's barrier from its else's.
	locateBarriers bool
	callers        callerSites
}

// worker is a coroutine, with the thread that is on it.
type worker struct {
	scheduler *scheduler
	thread    Thread
	number    int   // of the thread
	barrier   *Site // where it is parked, if known
	resume    func() (struct{}, bool)
	stop      func()
	yield     func(struct{}) bool
}

// unwind ends a parked thread when the launch is over.
type unwind struct{}

func newScheduler(g *GPU, run *engine.Run, kernel func(*Thread)) *scheduler {
	s := &scheduler{gpu: g, run: run, kernel: kernel, positions: make([]gpumodel.Dim3, run.Launch.Block.Count()), callers: callerSites{}}
	for i := range s.positions {
		s.positions[i] = engine.Position(run.Launch.Block, i)
	}
	run.Locate = s.callers.kernelSite
	return s
}

func (s *scheduler) runGrid() {
	s.gpu.run = s.run
	defer s.close()
	for b, blocks := 0, s.run.Launch.Grid.Count(); b < blocks && !s.ending; b++ {
		s.run.Owner.SetWatchdog(s.run.StepLimit)
		s.run.BeginBlock()
		s.block, s.started = s.run.Thread(engine.ThreadID{Block: b}), 0
		s.locateBarriers = b == 0 || b == blocks-1
		s.relay.allowed = b >= blocksInOrder
		s.runBlock()
	}
}

// close ends every coroutine, whether the grid finished or not.
func (s *scheduler) close() {
	if reason := recover(); reason != nil {
		s.fail(reason)
	}
	s.ending = true
	for _, w := range s.all {
		s.current = w
		w.stop()
	}
	s.run.Owner.SetWatchdog(0)
	s.gpu.run, s.current = nil, nil
	if s.travels != nil {
		panic(s.travels)
	}
}

func (s *scheduler) runBlock() {
	for s.started < len(s.positions) && !s.ending {
		s.switchTo(s.idleWorker())
	}
	for len(s.parked) > 0 && !s.ending {
		if s.openBarrier(); s.relay.allowed {
			s.runRelay()
			continue
		}
		for i := 0; i < len(s.waiting) && !s.ending; i++ {
			s.wake(s.waiting[i])
		}
	}
}

func (s *scheduler) openBarrier() {
	s.checkBarrier()
	s.run.Barrier()
	s.waiting, s.parked = s.parked, s.parked[:0] // those that park again refill the slice from behind
}

func (s *scheduler) wake(w *worker) {
	s.run.Enter(w.number)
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
	w := &worker{scheduler: s}
	w.thread.worker = w
	halt.Attach(&w.thread, s.run.Owner)
	w.resume, w.stop = iter.Pull(w.work)
	s.all = append(s.all, w)
	return w
}

func (w *worker) work(yield func(struct{}) bool) {
	s := w.scheduler
	w.yield = yield
	defer func() {
		// Only here, on the coroutine, is the panic's line still known.
		if reason := recover(); reason != nil && !s.ending {
			s.fail(reason)
		}
	}()
	for working := true; working; working = yield(struct{}{}) {
		for s.started < len(s.positions) && !s.ending {
			w.number = s.started
			s.started++
			w.thread.Thread = s.block
			w.thread.ThreadIdx = s.positions[w.number]
			s.run.Enter(w.number)
			s.kernel(&w.thread)
		}
		if s.idle = append(s.idle, w); s.relay.outward {
			s.passOn()
		}
	}
}

func (w *worker) park() {
	s := w.scheduler
	s.run.Step()
	w.barrier, s.run.Site = s.run.Site, nil
	if w.barrier == nil && s.locateBarriers {
		w.barrier = s.callers.kernelSite()
	}
	if s.parked = append(s.parked, w); s.relay.outward && s.passOn() {
		s.current = w
		s.run.Enter(w.number)
		return
	}
	if s.ending || !w.yield(struct{}{}) {
		panic(unwind{})
	}
}

// checkBarrier reports a barrier at which only part of the block waits.
func (s *scheduler) checkBarrier() {
	first, arrived := s.parked[0], 0
	for _, w := range s.parked {
		if w.barrier == first.barrier {
			arrived++
		}
	}
	if arrived == len(s.positions) {
		return
	}
	if i := slices.IndexFunc(s.parked, func(w *worker) bool { return w.barrier != first.barrier }); i >= 0 {
		s.run.ReportBarrier(first.barrier, arrived, first.number, s.parked[i].number, s.parked[i].barrier)
		return
	}
	absent := 0
	for absent < arrived && s.parked[absent].number == absent {
		absent++
	}
	s.run.ReportBarrier(first.barrier, arrived, first.number, absent, nil)
}

// fail ends the launch for a panic, which is still unwinding.
func (s *scheduler) fail(reason any) {
	s.ending = true
	stop, isStop := halt.AsStop(reason)
	if abort, isAbort := reason.(engine.Abort); isAbort {
		s.run.Stop(abort)
		return
	}
	if isStop && stop != halt.Watchdog || s.current == nil {
		s.travels = reason
		return
	}
	site := s.run.Site
	if placed, ok := reason.(interface{ Place() (string, int) }); ok {
		source, line := placed.Place()
		site = &Site{Source: source, Line: line}
	}
	if isStop {
		s.run.Report(engine.EndlessLoop, s.current.number, site, "")
	} else {
		s.run.Report(engine.Panic, s.current.number, site, fmt.Sprint(reason))
	}
}
