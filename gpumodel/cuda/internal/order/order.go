// Package order knows which work on the device is sure to finish before which, by the CUDA runtime's rules for streams,
// events and waits. With a [History] of an allocation, it finds the uses of the same bytes that nothing orders.
//
// The rules are these, and they chain:
//
//   - A stream does its work in the order of issue.
//   - Work in the legacy default stream follows all earlier work in the blocking streams, and work in a blocking stream
//     follows all earlier work in the legacy stream. Recording an event, or waiting for one, counts as work here.
//   - After a stream waits for an event, its work follows what came before the event's record.
//   - What the host has waited for comes before all that it does or issues afterwards.
//
// All work is numbered in the order of issue, and lies on a track, along which each work follows the one before.
// So "everything before some point" is a number for each track, which is a vector clock, here called a [Point]. Two
// things keep a point small. One more number stands for all the blocking streams at once. And a stream usually has a
// track of its own, but takes over another's if it has waited for all of that, as in a chain of events.
package order

import "slices"

// Stream is a queue of work.
type Stream struct {
	blocking bool  // it is ordered with the legacy stream, or is that stream
	after    Point // what its next work follows, besides its own
	last     Work  // its latest, which has no track if there is none
}

// NewStream returns a stream with no work. One that is not blocking takes no notice of the legacy stream.
func NewStream(blocking bool) *Stream { return &Stream{blocking: blocking} }

type track struct {
	owner   *Stream // of its latest work; all its owners are blocking, or none is
	waited  int     // the host has waited for its work up to this number
	pending []int   // the numbers of its work, from the first that may be unfinished
}

// Work is one kernel, copy or host function.
type Work struct {
	track  *track
	number int
}

// Point is the work that comes before some moment. The zero value is none.
type Point struct {
	// Time is when all of it is expected to have ended.
	Time int64

	blocking int            // the work of every blocking stream, up to this number
	tracks   map[*track]int // and that of each of these, up to its number
}

func (p *Point) covers(w Work) bool {
	return w.track.owner.blocking && w.number <= p.blocking || w.number <= p.tracks[w.track]
}

// Order is the order of one program's work.
type Order struct {
	Legacy *Stream // the default stream

	issued         int // the number of the latest work
	latestBlocking int // that of the latest in any blocking stream
	// blockingAfter is what the blocking streams have been told to wait for. The legacy stream inherits it.
	blockingAfter Point
	busy          map[*track]bool // those that may have unfinished work

	// The host has waited for all work up to the first number, and for that of the blocking streams up to the second.
	waitedAll, waitedBlocking int
	waits                     int // how many times it has waited

	blockingEnd, lastEnd int64 // when the work of the blocking streams is expected to have ended, and that of all
}

// New returns the order of a program that has issued nothing.
func New() *Order { return &Order{Legacy: NewStream(true), busy: map[*track]bool{}} }

// Issued returns how much work has been issued.
func (o *Order) Issued() int { return o.issued }

// Issue puts work at the end of a stream.
func (o *Order) Issue(s *Stream) Work {
	o.meetLegacy(s)
	o.issued++
	t := o.trackFor(s)
	s.last = Work{track: t, number: o.issued}
	if s.blocking {
		o.latestBlocking = o.issued
	}
	if s == o.Legacy {
		s.after.blocking = o.issued
	}
	o.dropFinished(t)
	t.pending = append(t.pending, o.issued)
	o.busy[t] = true
	return s.last
}

// FreeAt returns when all that the stream's latest work follows is expected to have ended, and then that work too.
func (s *Stream) FreeAt() int64 { return s.after.Time }

// EndsAt says when a stream's latest work is expected to end. Without that, it takes no time.
func (o *Order) EndsAt(s *Stream, time int64) {
	s.after.Time = time
	o.lastEnd = max(o.lastEnd, time)
	if s.blocking {
		o.blockingEnd = max(o.blockingEnd, time)
	}
}

// IdleAt returns when all the work so far is expected to have ended.
func (o *Order) IdleAt() int64 { return o.lastEnd }

// trackFor returns the track for the next work of s, and makes s its owner.
func (o *Order) trackFor(s *Stream) *track {
	if t := s.last.track; t != nil && t.owner == s {
		return t
	}
	o.add(&s.after, s.last)
	for t, number := range s.after.tracks {
		if t.owner.blocking == s.blocking && number == t.owner.last.number {
			t.owner = s
			return t
		}
	}
	return &track{owner: s}
}

// meetLegacy applies the legacy stream's rule to the next thing that s does.
func (o *Order) meetLegacy(s *Stream) {
	switch {
	case s == o.Legacy:
		s.after.blocking = o.latestBlocking
		s.after.Time = max(s.after.Time, o.blockingEnd)
		o.join(&s.after, o.blockingAfter)
		o.blockingAfter = Point{}
	case s.blocking:
		o.join(&s.after, o.Legacy.after)
	}
}

// join adds other to p. It drops the entries that say nothing more, so that a point stays small.
func (o *Order) join(p *Point, other Point) {
	p.Time = max(p.Time, other.Time)
	p.blocking = max(p.blocking, other.blocking)
	for t, number := range other.tracks {
		o.add(p, Work{track: t, number: number})
	}
	for t, number := range p.tracks {
		if t.owner.blocking && number <= p.blocking || o.Finished(Work{track: t, number: number}) {
			delete(p.tracks, t)
		}
	}
}

func (o *Order) add(p *Point, w Work) {
	if w.track == nil || p.covers(w) || o.Finished(w) {
		return
	}
	if p.tracks == nil {
		p.tracks = map[*track]int{}
	}
	p.tracks[w.track] = w.number
}

// Record returns the point at which an event stands if it is recorded in s.
func (o *Order) Record(s *Stream) Point {
	o.meetLegacy(s)
	return o.End(s)
}

// End returns what a wait for s waits for. For the legacy stream that includes the blocking streams. But a wait for a
// blocking stream that has been given nothing since the legacy stream's latest work does not include that work.
func (o *Order) End(s *Stream) Point {
	var end Point
	if s == o.Legacy {
		end.blocking = o.latestBlocking
		end.Time = o.blockingEnd
		o.join(&end, o.blockingAfter)
	}
	o.join(&end, s.after)
	o.add(&end, s.last)
	return end
}

// Follow makes the later work of s wait for a point.
func (o *Order) Follow(s *Stream, p Point) {
	o.meetLegacy(s)
	o.join(&s.after, p)
	if s.blocking {
		o.join(&o.blockingAfter, p)
	}
}

// Wait is the host waiting for a point.
func (o *Order) Wait(p Point) {
	o.waits++
	o.waitedBlocking = max(o.waitedBlocking, p.blocking)
	for t, number := range p.tracks {
		t.waited = max(t.waited, number)
	}
}

// WaitForAll is the host waiting for the whole device.
func (o *Order) WaitForAll() {
	o.waits++
	o.waitedAll = o.issued
	clear(o.busy)
}

// Finished reports whether the host has waited for w.
func (o *Order) Finished(w Work) bool {
	t := w.track
	return w.number <= max(o.waitedAll, t.waited) || t.owner.blocking && w.number <= o.waitedBlocking
}

// Reached reports whether the host has waited for all the work before a point.
func (o *Order) Reached(p Point) bool {
	for t := range o.busy {
		o.dropFinished(t)
		if len(t.pending) == 0 {
			delete(o.busy, t)
		} else if p.covers(Work{track: t, number: t.pending[0]}) {
			return false
		}
	}
	return true
}

func (o *Order) dropFinished(t *track) {
	first := slices.IndexFunc(t.pending, func(number int) bool { return !o.Finished(Work{track: t, number: number}) })
	if first < 0 {
		first = len(t.pending)
	}
	t.pending = t.pending[first:]
}

// precedes reports whether unfinished work comes before the latest work of a stream, or is that work.
func (w Work) precedes(latest Work) bool {
	return w.track == latest.track || latest.track.owner.after.covers(w)
}

// IssuedBy reports whether w was among the first n works that were issued.
func (w Work) IssuedBy(n int) bool { return w.number <= n }
