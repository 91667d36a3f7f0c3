package engine

import "slices"

// Kind is a class of fault. The values are public, as sim.Kind.
type Kind string

// The kinds.
const (
	OutOfBounds    Kind = "out-of-bounds"
	Uninitialized  Kind = "uninitialized"
	Race           Kind = "race"
	BadBarrier     Kind = "barrier"
	InvalidPointer Kind = "invalid-pointer"
	Refused        Kind = "launch"
	Panic          Kind = "panic"
	EndlessLoop    Kind = "endless-loop"
)

// Touch is one thread's access, or its arrival at a place.
type Touch struct {
	ThreadID
	Op     Op
	Site   *Site // nil if not known
	Offset int   // in bytes
	Size   int
}

// Fault is every occurrence of one cause.
type Fault struct {
	Kind    Kind
	Track   *Track // nil if no allocation is involved
	First   Touch
	Other   *Touch  // the earlier access of a race; a thread that missed a barrier
	Sites   []*Site // one for each line involved
	Threads int     // distinct threads that committed it
	Times   int
	// Text is the whole message of a Refused launch, what a Panic said, or a
	// front end's own account of the fault.
	Text string

	Also             []*Fault // other accesses that ran out of bounds with it
	Lowest, Highest  int      // offsets, of OutOfBounds
	Untouched        bool     // of Uninitialized: no byte had ever been written
	Arrived          int      // of BadBarrier: the threads at First's barrier
	OtherWaits       bool     // of BadBarrier: Other is at another barrier, not finished
	AcrossBlocks     bool     // of Race: at least once
	AcrossWarps      bool
	BetweenTwoWrites bool

	seenIn int // the block that seen is for
	seen   [MaxBlockThreads / 64]uint64
}

func (f *Fault) ends() bool { return f.Kind == Refused || f.Kind == Panic || f.Kind == EndlessLoop }

func (f *Fault) count(t Touch) {
	if f.seenIn != t.Block {
		f.seenIn, f.seen = t.Block, [len(f.seen)]uint64{}
	}
	if word, bit := &f.seen[t.Thread/64], uint64(1)<<(t.Thread%64); *word&bit == 0 {
		*word |= bit
		f.Threads++
	}
	f.Times++
	f.addSite(t.Site)
}

func (f *Fault) addSite(site *Site) {
	if site != nil && !f.hasLine(site) {
		f.Sites = append(f.Sites, site)
	}
}

// hasLine reports whether the fault involves site's line. An unknown one may be any.
func (f *Fault) hasLine(site *Site) bool {
	return site == nil || slices.ContainsFunc(f.Sites, func(s *Site) bool { return s == site || *s == *site })
}

func (r *Run) addFault(f *Fault) *Fault {
	if f.First.Site == nil && r.Locate != nil {
		f.First.Site = r.Locate()
	}
	f.addSite(f.First.Site)
	r.Faults = append(r.Faults, f)
	return f
}

func (r *Run) findFault(fits func(*Fault) bool) *Fault {
	if i := slices.IndexFunc(r.Faults, fits); i >= 0 {
		return r.Faults[i]
	}
	return nil
}

func (t *Track) touch(cell int, op Op, s stamp) Touch {
	return Touch{t.run.owner(s), op, t.siteOf(s), cell << t.shift, t.CellSize()}
}

// noteRace merges the races on one allocation that share a line.
func (t *Track) noteRace(cell int, op Op, me stamp, theirOp Op, theirs stamp) {
	mine, other := t.touch(cell, op, me), t.touch(cell, theirOp, theirs)
	f := t.run.findFault(func(f *Fault) bool {
		return f.Kind == Race && f.Track == t && (f.hasLine(mine.Site) || f.hasLine(other.Site))
	})
	if f == nil {
		kept := other
		f = t.run.addFault(&Fault{Kind: Race, Track: t, First: mine, Other: &kept})
	}
	f.count(mine)
	f.addSite(other.Site)
	f.AcrossBlocks = f.AcrossBlocks || mine.Block != other.Block
	f.AcrossWarps = f.AcrossWarps || f.AcrossBlocks || mine.Thread/warpSize != other.Thread/warpSize
	f.BetweenTwoWrites = f.BetweenTwoWrites || op == Store && theirOp == Store
	t.run.markEvent(Race)
}

// noteMiss records an access that is outside the allocation, or to a freed one.
func (t *Track) noteMiss(touch Touch) {
	kind := OutOfBounds
	if t.Freed {
		kind = InvalidPointer
	}
	f := t.run.findFault(func(f *Fault) bool {
		return f.Kind == kind && f.Track == t && (t.Freed || f.First.Op == touch.Op && f.hasLine(touch.Site))
	})
	if f == nil {
		f = t.run.addFault(&Fault{Kind: kind, Track: t, First: touch, Lowest: touch.Offset, Highest: touch.Offset})
	}
	f.count(touch)
	f.Lowest, f.Highest = min(f.Lowest, touch.Offset), max(f.Highest, touch.Offset)
	t.dropped = t.dropped || touch.Op != Load
	t.run.markEvent(kind)
}

// Refuse records that the launch cannot run, or cannot go on.
func (r *Run) Refuse(message string) {
	r.Faults = append(r.Faults, &Fault{Kind: Refused, Text: message, Times: 1})
}

// Stop records an [Abort].
func (r *Run) Stop(reason Abort) { r.Refuse(string(reason)) }

// Report records a fault that a front end found in a thread of the current
// block. Those of one kind and line are merged, and keep the first's text.
func (r *Run) Report(kind Kind, thread int, site *Site, text string) {
	touch := Touch{ThreadID: ThreadID{r.block, thread}, Site: site}
	f := r.findFault(func(f *Fault) bool { return f.Kind == kind && f.Track == nil && f.Other == nil && f.hasLine(site) })
	if f == nil {
		f = r.addFault(&Fault{Kind: kind, First: touch, Text: text})
	}
	f.count(touch)
}

// ReportBarrier records that only arrived threads, waiter among them, reached
// the barrier at site. The thread absent waits at elsewhere, or has finished if
// that is nil.
func (r *Run) ReportBarrier(site *Site, arrived, waiter, absent int, elsewhere *Site) {
	f := r.findFault(func(f *Fault) bool { return f.Kind == BadBarrier && f.Other != nil })
	if f == nil {
		f = r.addFault(&Fault{Kind: BadBarrier, First: Touch{ThreadID: ThreadID{r.block, waiter}, Site: site},
			Other: &Touch{ThreadID: ThreadID{r.block, absent}, Site: elsewhere}, Arrived: arrived, OtherWaits: elsewhere != nil, seenIn: -1})
	}
	if f.Times++; f.seenIn != r.block {
		f.seenIn, f.Threads = r.block, f.Threads+arrived
	}
	f.addSite(site)
	f.addSite(elsewhere)
}

// settleFaults drops the symptoms of other faults, and merges the accesses that
// the same threads took out of bounds: one missing guard is one finding.
func (r *Run) settleFaults() {
	var kept []*Fault
	for _, f := range r.Faults {
		if f.Kind == Uninitialized && f.Track != nil && !f.Track.stands() {
			r.unmarkEvents(f)
			continue
		}
		i := slices.IndexFunc(kept, func(k *Fault) bool {
			return k.Kind == OutOfBounds && f.Kind == OutOfBounds && k.Track != nil && f.Track != nil &&
				k.First.ThreadID == f.First.ThreadID && k.Threads == f.Threads
		})
		if i < 0 {
			kept = append(kept, f)
			continue
		}
		kept[i].Also, kept[i].Times = append(kept[i].Also, f), kept[i].Times+f.Times
		kept[i].addSite(f.First.Site)
	}
	r.Faults = kept
}
