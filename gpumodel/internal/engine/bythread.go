package engine

import (
	"math"
	"math/bits"

	"github.com/warpbook/warpbook/internal/halt"
)

// The front end that runs a thread at a time. Each access is checked at once,
// and logged. When a warp's threads have all had their turn, the n-th accesses
// of a stream are counted as one request: exact unless lanes take different paths.

const (
	// maxLogRows bounds a stream's log. Later turns of a long loop are counted
	// in proportion to the last one logged.
	maxLogRows   = 4096
	stepsPerPoll = 1024
)

type regrouper struct {
	// Site is where the next access comes from. The access clears it.
	Site *Site

	thread  int
	me      stamp // the clock and the thread
	turn    int   // rises whenever another thread takes over
	steps   int64 // in this block
	logged  []*Stream
	scratch []int
	lenient bool
}

type accessLog struct {
	rows     []logRow
	next     int // the row for the current thread's next access
	turn     int
	unlogged int
}

type logRow struct {
	offsets Offsets
	mask    uint32
}

// Enter says that a thread of the current block runs next. Within a phase,
// threads must take their turns in rising order.
func (r *Run) Enter(thread int) {
	if thread^r.thread >= warpSize {
		r.flush()
	}
	r.thread, r.me = thread, r.clock|threadStamp(thread)
	r.turn++
}

// Step counts a step of the current block, and panics with a halt.Stop if the
// block has had too many or the launch is interrupted.
func (r *Run) Step() {
	if r.steps++; r.steps%stepsPerPoll == 0 {
		r.poll()
	}
}

func (r *Run) poll() {
	if r.steps > r.StepLimit {
		panic(halt.Watchdog)
	}
	halt.Step()
}

// Access checks the current thread's access to an element of a, whose ElemSize
// must be a power of two, and reports whether it may go ahead. For an Atomic,
// reads says that the old value matters.
func (r *Run) Access(a *Allocation, op Op, index int, reads bool) bool {
	t, site := a.track, r.Site
	if t == nil {
		t = r.trackOf(a, 4)
	}
	r.Step()
	if site != nil {
		r.Site = nil
	}
	if r.tracing || uint(index) >= uint(t.cells) {
		if !r.admit(t, Touch{ThreadID{r.block, r.thread}, op, site, clampedOffset(index, t.shift), t.CellSize()}) {
			return false
		}
	}
	s := t.recent[op]
	if s == nil || s.Site != site {
		s = t.stream(site, op)
	}
	if s.turn != r.turn {
		s.turn, s.next = r.turn, 0
	}
	if s.next < len(s.rows) || r.addRow(s, index) {
		row, lane := &s.rows[s.next], r.thread&(warpSize-1)
		row.offsets[lane] = index << (t.shift & 63)
		row.mask |= 1 << lane
		s.next++
	}
	switch op {
	case Load:
		t.load(index, r.me|s.bits)
	case Store:
		t.store(index, r.me|s.bits)
	default:
		t.atomic(index, r.me|s.bits, reads)
	}
	return true
}

// clampedOffset keeps a wild index from wrapping into the allocation.
func clampedOffset(index int, shift uint) int {
	return min(max(index, math.MinInt>>(shift+1)), math.MaxInt>>(shift+1)) << shift
}

// admit traces an access, and reports whether it is in bounds.
func (r *Run) admit(t *Track, touch Touch) bool {
	r.addEvent(t, touch)
	if touch.Offset < 0 || touch.Offset > len(t.Data)-touch.Size {
		t.noteMiss(touch)
		return false
	}
	return true
}

func (r *Run) addRow(s *Stream, index int) bool {
	switch n := len(s.rows); {
	case n == maxLogRows:
		s.unlogged++
		if t := s.track; t.Space == Global {
			t.markSector(s.Op, index<<t.shift>>r.segmentShift)
		}
		return false
	case n < cap(s.rows):
		s.rows = s.rows[:n+1]
		s.rows[n].mask = 0
	default:
		s.rows = append(s.rows, logRow{})
	}
	if len(s.rows) == 1 {
		r.logged = append(r.logged, s)
	}
	return true
}

// flush counts the logged accesses of the current warp.
func (r *Run) flush() {
	if len(r.logged) == 0 {
		return
	}
	warp := r.thread / warpSize
	whole := r.lanesOf(warp)
	for _, s := range r.logged {
		size, transactions, ideal := s.track.CellSize(), 0, 0
		for i := range s.rows {
			ideal = s.Ideal
			transactions = s.request(warp, &s.rows[i].offsets, s.rows[i].mask, size)
			r.Diverged = r.Diverged || s.rows[i].mask != whole
		}
		if s.unlogged > 0 {
			active := bits.OnesCount32(s.rows[len(s.rows)-1].mask)
			requests := (s.unlogged + active - 1) / active
			s.Requests += requests
			s.Transactions += requests * transactions
			s.Ideal += requests * (s.Ideal - ideal)
			s.Lanes += s.unlogged
			s.Bytes += s.unlogged * size
			r.Diverged = true
		}
		s.rows, s.unlogged = s.rows[:0], 0
	}
	r.logged = r.logged[:0]
}
