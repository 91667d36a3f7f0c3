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
	steps   int64 // of this block; logged accesses are added when they are counted
	polled  int64
	logged  []*Stream // every stream that has a log
	scratch []int
	lenient bool
}

// accessLog holds the n-th offset of each lane in its n-th row.
type accessLog struct {
	rows     []Offsets
	depth    [warpSize]uint16 // the rows that each lane has filled
	active   uint32           // the lanes that have filled any
	unlogged int
}

// Enter says that a thread of the current block runs next. Within a phase,
// a warp's threads must take their turns together.
func (r *Run) Enter(thread int) {
	if thread^r.thread >= warpSize {
		r.flush()
	}
	r.thread, r.me = thread, r.clock|threadStamp(thread)
}

// Step counts a step of the current block, and panics with a halt.Stop if the
// block has had too many or the launch is interrupted.
func (r *Run) Step() {
	if r.steps++; r.steps > r.polled {
		r.poll()
	}
}

func (r *Run) poll() {
	if r.steps > r.StepLimit {
		panic(halt.Watchdog)
	}
	r.polled = r.steps + stepsPerPoll
	r.Owner.Step()
}

// Load is [Run.Access] for a read. It is the simulator's innermost loop, so it
// settles the usual case without a call: a sound read like the last one of a.
func (r *Run) Load(a *Allocation, index int) bool {
	s := a.quick[Load]
	if s == nil || s.Site != r.Site || uint(index) >= uint(s.track.cells) {
		return r.Access(a, Load, index, true)
	}
	t := s.track
	pages := &t.pages[index>>pageShift]
	if pages[Load] == nil || !s.log(r.thread, index<<(t.shift&63)) {
		return r.Access(a, Load, index, true)
	}
	r.clearSite()
	me, slot := r.me|s.bits, &pages[Load][index&(pageCells-1)]
	if written := pages[Store].get(index); !r.earlierPhase(written) && (written != 0 || a.unset != 0) {
		t.load(index, me)
	} else if read := *slot; read >= r.clock {
		*slot = read.joined(me)
	} else if read < t.oldest || r.earlierPhase(read) {
		*slot = me
	}
	return true
}

// Store is [Run.Access] for a write, as Load is for a read.
func (r *Run) Store(a *Allocation, index int) bool {
	s := a.quick[Store]
	if s == nil || s.Site != r.Site || uint(index) >= uint(s.track.cells) || !s.log(r.thread, index<<(s.track.shift&63)) {
		return r.Access(a, Store, index, false)
	}
	r.clearSite()
	s.track.store(index, r.me|s.bits)
	return true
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
	r.clearSite()
	if r.tracing || uint(index) >= uint(t.cells) {
		if !r.admit(t, Touch{ThreadID{r.block, r.thread}, op, site, clampedOffset(index, t.shift), t.CellSize()}) {
			return false
		}
	}
	s := t.stream(site, op)
	if offset := index << (t.shift & 63); s.log(r.thread, offset) || r.addRow(s, offset) && s.log(r.thread, offset) {
		r.steps-- // it is counted with the log
	}
	if a.quick[op] = s; r.tracing || t.recent[Atomic] != nil {
		a.quick = [3]*Stream{}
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

func (r *Run) clearSite() {
	if r.Site != nil { // a test is cheaper than storing a pointer
		r.Site = nil
	}
}

// log notes a thread's next access, if there is a row for it.
func (l *accessLog) log(thread, offset int) bool {
	lane := thread & (warpSize - 1)
	row := int(l.depth[lane])
	if row >= len(l.rows) {
		return false
	}
	l.rows[row][lane] = offset
	l.depth[lane]++
	l.active |= 1 << lane
	return true
}

// lanesBeyond returns the lanes that filled more than so many rows, and the
// fewest rows that any of them filled.
func (l *accessLog) lanesBeyond(rows int) (mask uint32, depth int) {
	if first := l.depth[0]; *(*[warpSize - 1]uint16)(l.depth[1:]) == *(*[warpSize - 1]uint16)(l.depth[:]) { // all alike
		if int(first) > rows {
			return allLanes, int(first)
		}
		return 0, 0
	}
	depth = maxLogRows
	for lane, filled := range &l.depth {
		if int(filled) > rows {
			mask, depth = mask|1<<lane, min(depth, int(filled))
		}
	}
	return mask, depth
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

func (r *Run) addRow(s *Stream, offset int) bool {
	if len(s.rows) == maxLogRows {
		if s.unlogged++; s.track.Space == Global {
			s.track.markSector(s.Op, offset>>r.segmentShift)
		}
		return false
	}
	if s.rows = append(s.rows, Offsets{}); len(s.rows) == 1 {
		r.logged = append(r.logged, s)
	}
	return true
}

// flush counts the logged accesses of the current warp.
func (r *Run) flush() {
	for _, s := range r.logged {
		if s.active != 0 {
			r.countLog(s)
		}
	}
}

func (r *Run) countLog(s *Stream) {
	warp, size, lanesBefore := r.thread/warpSize, s.track.CellSize(), s.Lanes
	var active, transactions, ideal int // of the last row
	row := 0
	for mask, depth := s.lanesBeyond(0); mask != 0; mask, depth = s.lanesBeyond(depth) {
		r.Diverged = r.Diverged || mask != r.lanesOf(warp)
		for active = bits.OnesCount32(mask); row < depth; row++ {
			ideal = s.Ideal
			transactions = s.request(warp, &s.rows[row], mask, size)
		}
	}
	r.steps += int64(s.Lanes - lanesBefore)
	if s.unlogged > 0 {
		requests := (s.unlogged + active - 1) / active
		s.Requests += requests
		s.Transactions += requests * transactions
		s.Ideal += requests * (s.Ideal - ideal)
		s.Lanes += s.unlogged
		s.Bytes += s.unlogged * size
		r.Diverged = true
	}
	s.accessLog = accessLog{rows: s.rows}
}
