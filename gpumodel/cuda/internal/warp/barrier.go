package warp

import (
	"iter"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A warp that waits at a barrier is in the middle of its closures, so it needs a stack of its own.
// In a kernel that has a barrier, each warp is therefore a coroutine, which serves every block of
// the launch. It yields at each barrier, and at the end of each block.

// runInPhases runs a block by taking each of its warps to the next barrier in turn.
func (l *launch) runInPhases(warps []*warp) {
	for phase := 0; ; phase++ {
		var firstWaiter *warp
		for _, w := range warps {
			if w.resume == nil {
				w.resume, w.stop = iter.Pull(w.serveBlocks)
			}
			if phase == 0 || w.barrier != nil {
				w.resume()
			}
			if firstWaiter == nil && w.barrier != nil {
				firstWaiter = w
			}
		}
		if firstWaiter == nil {
			return
		}
		l.checkBarrier(warps, firstWaiter)
		l.Run.Barrier()
		l.votesCounted = l.votesCast
		l.votesCast = 0
	}
}

// coroutineStopped is the panic that unwinds a waiting warp when its launch is over.
type coroutineStopped struct{}

// serveBlocks is the body of the warp's coroutine.
func (w *warp) serveBlocks(yield func(struct{}) bool) {
	defer func() {
		if reason := recover(); reason != nil && reason != (coroutineStopped{}) {
			panic(reason)
		}
	}()
	w.yield = yield
	for {
		w.runKernel()
		w.wait(nil)
	}
}

// wait returns when the barrier has opened or, for a nil barrier, when the next block begins.
func (w *warp) wait(barrier *engine.Site) {
	w.barrier = barrier
	if !w.yield(struct{}{}) {
		panic(coroutineStopped{})
	}
}

// checkBarrier reports the barrier of waiter, unless every thread of the block is at it.
func (l *launch) checkBarrier(warps []*warp, waiter *warp) {
	arrived := 0
	absent := -1               // the first thread that is not there
	var elsewhere *engine.Site // where that thread's warp waits instead
	for _, w := range warps {
		var here uint32
		if w.barrier == waiter.barrier {
			here = w.mask
		}
		arrived += bits.OnesCount32(here)
		if here == w.present || absent >= 0 {
			continue
		}
		absent = w.thread(lowestLane(w.present &^ here))
		if here == 0 {
			elsewhere = w.barrier
		}
	}
	if absent >= 0 {
		l.Run.ReportBarrier(waiter.barrier, arrived, waiter.thread(lowestLane(waiter.mask)), absent, elsewhere)
	}
}
