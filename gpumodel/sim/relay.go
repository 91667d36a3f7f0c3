package sim

import "slices"

// blocksInOrder is how many blocks run every phase from thread 0 up, which is
// easiest to follow when a kernel prints. Later ones run as a relay.
const blocksInOrder = 32

// relay halves the switches between coroutines, which are most of a barrier's
// cost. On the way out, each thread that parks wakes the next itself. If all
// reach the barrier, the last opens it, and the next phase runs on the way back.
type relay struct {
	allowed           bool
	outward, homeward bool
	woken             int // of the waiting threads
}

// runRelay runs the waiting threads for one phase, or two.
func (s *scheduler) runRelay() {
	s.relay = relay{allowed: true, outward: true}
	if s.passOn() {
		slices.Reverse(s.parked)
	}
	s.relay.outward = false
}

// passOn runs the threads after the caller. It reports whether they opened the
// barrier, so that the caller's next phase is due.
func (s *scheduler) passOn() bool {
	switch r := &s.relay; {
	case s.ending:
	case r.woken < len(s.waiting):
		r.woken++
		s.wake(s.waiting[r.woken-1])
	case len(s.parked) == len(s.waiting):
		s.openBarrier()
		r.outward, r.homeward = false, true
	default:
		r.outward = false
	}
	return s.relay.homeward && !s.ending
}
