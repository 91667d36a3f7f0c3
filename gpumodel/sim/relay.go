package sim

import "slices"

// Most of a barrier's cost is in switching coroutines: into each thread, and out again. A relay
// halves that, by doing useful work in both directions.
//
// Going forward, a thread that parks does not yield to the scheduler, but resumes the next thread
// itself. If they all reach the barrier, the last one opens it and runs its next phase at once.
// When it parks again it yields, to the thread that resumed it, whose next phase is then due too:
//
//	forward, one phase:   scheduler → 0 → 1 → 2, which opens the barrier
//	backward, the next:   scheduler ← 0 ← 1 ← 2

// blocksInOrder is how many blocks run every phase from thread 0 up, which is
// easiest to follow when a kernel prints. Later ones run as a relay.
const blocksInOrder = 32

type relayDirection int

const (
	noRelay relayDirection = iota
	forward
	backward
)

// relay is how far a relay has got.
type relay struct {
	direction relayDirection
	woken     int // of the released threads
}

// runRelay runs the released threads for one phase, or for two if they all reach the barrier.
func (s *scheduler) runRelay() {
	s.relay = relay{direction: forward}
	if s.passOn() {
		slices.Reverse(s.parked) // They parked from the last to the first.
	}
	s.relay.direction = noRelay
}

// passOn runs the threads after the caller. It reports whether they opened the
// barrier, so that the caller's next phase is due.
func (s *scheduler) passOn() bool {
	switch {
	case s.ending:
		return false
	case s.relay.woken < len(s.released):
		next := s.released[s.relay.woken]
		s.relay.woken++
		s.wake(next)
	case len(s.parked) == len(s.released):
		s.openBarrier()
		s.relay.direction = backward
	default: // Some threads have finished, and cannot take part in the way back.
		s.relay.direction = noRelay
	}
	return s.relay.direction == backward && !s.ending
}
