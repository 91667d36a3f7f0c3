package warp

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A warp's lanes run in lockstep until some must wait: at a barrier, at a warp function that other
// lanes have yet to reach, or in a loop. Those lanes are parked as a path, with their registers and
// their place in the code, and leave the mask for good. The closures go on with the other lanes, or
// return if there are none. Later the path is run again, from the top of the kernel: see resume.go.
//
// So waiting needs no stack of its own, and two paths that have come to the same place can be merged,
// as a card's lanes reconverge.

// A path is some lanes of a warp that are parked at one place.
type path struct {
	lanes uint32
	state pathState
	site  *engine.Site // of that place, for findings
	// route is the place: for each call in progress, the stop at which it stands.
	route  []int
	frames [][]register

	poll       *pollPoint // where it yielded or fell asleep, until it runs again
	writesSeen int64      // the launch's writes when it did
	call       warpCall   // the warp function at which it waits, or has waited
}

// A pathState says what a path waits for.
type pathState uint8

const (
	ready      pathState = iota // nothing but its turn
	yielded                     // the warp's next turn, since it is waiting in a loop or giving way
	asleep                      // any write to memory, without which its loop cannot end
	atFunction                  // the other lanes in the mask of a warp function
	atTile                      // the rest of a tile of several warps
	atBarrier                   // the rest of the block
)

func (p *path) isPolling() bool { return p.state == yielded || p.state == asleep }

// park sets some of the active lanes aside at a stop.
func (w *warp) park(at stop, lanes uint32, state pathState) *path {
	if w.recording {
		w.recordParking(w.siteOf(at.place), lanes, state)
	}
	p := w.device.sparePath()
	p.lanes = lanes
	p.state = state
	p.site = w.siteOf(at.place)
	p.poll = nil
	p.route = append(append(p.route[:0], w.route[:w.depth-1]...), at.number)
	if lanes == w.running {
		p.frames, w.frames = w.frames, p.frames // No lane is left that needs them.
	} else {
		w.copyFramesTo(p)
	}
	w.parked = append(w.parked, p)
	w.mask &^= lanes
	w.running &^= lanes
	w.privateChanges++ // Others will run meanwhile, so a loop around this is not stuck.
	return p
}

func (w *warp) copyFramesTo(p *path) {
	for depth, frame := range w.frames[:w.depth] {
		if depth == len(p.frames) {
			p.frames = append(p.frames, nil)
		}
		w.growFrame(&p.frames[depth], len(frame))
		copy(p.frames[depth], frame)
	}
}

func (d *Device) sparePath() *path {
	last := len(d.sparePaths) - 1
	if last < 0 {
		return new(path)
	}
	p := d.sparePaths[last]
	d.sparePaths = d.sparePaths[:last]
	return p
}

// remove takes a path off the warp's list, and keeps it for use again.
func (w *warp) remove(p *path) {
	i := slices.Index(w.parked, p)
	w.parked = slices.Delete(w.parked, i, i+1)
	w.device.sparePaths = append(w.device.sparePaths, p)
}

// absorb adds the lanes of another path, which is at the same place.
func (p *path) absorb(other *path) {
	for depth := range p.route {
		mine, theirs := p.frames[depth], other.frames[depth]
		for i := range min(len(mine), len(theirs)) {
			mine[i].live = p.lanes
			mine[i].merge(&theirs[i], other.lanes)
		}
	}
	p.call.result.live = p.lanes
	p.call.result.merge(&other.call.result, other.lanes)
	p.lanes |= other.lanes
}

// lanesParked returns the lanes of the paths for which a test holds.
func (w *warp) lanesParked(test func(*path) bool) (lanes uint32) {
	for _, p := range w.parked {
		if test(p) {
			lanes |= p.lanes
		}
	}
	return lanes
}

func anyPath(*path) bool { return true }

// takeTurn runs the warp until each of its lanes has ended, or waits for something outside the warp.
// A path that waits in a loop gets one more go.
func (w *warp) takeTurn() {
	for _, p := range w.parked {
		if p.state == yielded || p.state == asleep && p.writesSeen != w.writes {
			p.state = ready
		}
	}
	w.runPaths()
}

// runPaths runs the warp's paths for as long as one is ready.
func (w *warp) runPaths() {
	for {
		w.finishWarpCalls()
		if p := w.nextPath(); p != nil {
			w.resume(p)
		} else if !w.breakDeadlock() {
			return
		}
	}
}

// nextPath returns the ready path that is furthest behind, so that it can catch up with the others.
func (w *warp) nextPath() (next *path) {
	for _, p := range w.parked {
		switch {
		case !w.independentLanes && p.isPolling():
			return nil // The whole warp is held by that loop.
		case p.state != ready:
		case !w.independentLanes && p.poll != nil:
			return p
		case next == nil || slices.Compare(p.route, next.route) < 0:
			next = p
		}
	}
	return next
}

// resume runs a path, with any others that are ready at the same place.
func (w *warp) resume(p *path) {
	for i := len(w.parked) - 1; i >= 0; i-- {
		if other := w.parked[i]; other != p && other.state == ready && slices.Equal(other.route, p.route) {
			p.absorb(other)
			w.remove(other)
		}
	}
	p.frames, w.frames = w.frames, p.frames
	w.route = append(w.route[:0], p.route...)
	w.callResult.set(&p.call.result)
	w.remove(p)

	w.seeking = true
	w.beginRun(p.lanes)
	w.enter(w.entry, w.frames[0])
	w.endRun()
}

// waitsForOthers reports whether the active lanes should park before a statement, because other lanes
// of the warp are on their way there. On a card whose lanes share one place in the code, they must
// also wait while any others are in a loop.
func (w *warp) waitsForOthers(at stop) bool {
	here := append(w.route[:w.depth-1], at.number)
	return slices.ContainsFunc(w.parked, func(p *path) bool {
		return p.state == ready && slices.Compare(p.route, here) <= 0 || p.isPolling() && !w.independentLanes
	})
}
