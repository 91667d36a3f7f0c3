package sim

import (
	"iter"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/probe"
)

// A worker is a coroutine, with the thread that is on it. See [scheduler].
type worker struct {
	scheduler    *scheduler
	thread       Thread
	threadNumber int   // within its block
	barrier      *Site // where it is parked, if that is known

	resume func() (struct{}, bool) // runs the coroutine until it yields
	stop   func()                  // makes its yield return false
	yield  func(struct{}) bool     // returns to whoever resumed it
}

// launchEnded is the panic that unwinds a parked thread when the launch is over.
type launchEnded struct{}

func newWorker(s *scheduler) *worker {
	w := &worker{scheduler: s}
	w.thread.worker = w
	halt.Attach(&w.thread, s.run.Owner)
	w.resume, w.stop = iter.Pull(w.work)
	return w
}

// work is the body of the coroutine. It runs threads until none is left to start, and then waits
// among the idle workers for another block.
func (w *worker) work(yield func(struct{}) bool) {
	s := w.scheduler
	w.yield = yield
	defer func() {
		// Only here, on the coroutine, is the panic's line still known.
		if reason := recover(); reason != nil && !s.ending {
			s.fail(reason)
		}
	}()
	for {
		for s.hasThreadToStart() {
			w.threadNumber = s.takeThread()
			w.thread.Thread = s.block
			w.thread.ThreadIdx = s.threadIdxs[w.threadNumber]
			s.steps.enter(w.threadNumber)
			s.run.Enter(w.threadNumber)
			s.kernel(&w.thread)
			s.steps.end()
		}
		s.idle = append(s.idle, w)
		if s.relay.direction == forward {
			s.passOn()
		}
		if !yield(struct{}{}) {
			return
		}
	}
}

// park makes the thread wait at a barrier, and returns when it may go on. The processor mispredicts
// every return after a switch of coroutines, so this is one function, and its caller is inlined.
func (t *Thread) park() {
	w := t.running()
	s := w.scheduler
	if observe := probe.Of(s.gpu).OnWait; observe != nil {
		observe()
	}
	s.run.Step()
	w.barrier = s.run.Site
	s.run.Site = nil
	if w.barrier == nil && s.locateBarriers {
		w.barrier = s.callers.kernelSite()
	}
	s.steps.wait(w.barrier)
	s.parked = append(s.parked, w)

	if s.relay.direction == forward && s.passOn() {
		// The relay has come back, and the barrier is open.
		s.current = w
		s.run.Enter(w.threadNumber)
		return
	}
	if s.ending || !w.yield(struct{}{}) {
		panic(launchEnded{})
	}
}
