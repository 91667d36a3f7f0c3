package wholeblock

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/grow"
)

// A block writes memory as it goes, and keeps what was there. All else that it would change waits in its journal.

// Bounds of the journal. A block that does more is left to package warp, whose stamps take more still.
const (
	maxJournalBytes      = 256 << 20
	maxAheadJournalBytes = 16 << 20 // Many blocks run ahead at once.
)

// A journal is what the running block has done. Its lists are used again by the next block.
type journal struct {
	journalBytes int

	uses       []*use
	newUses    []*use // those of them that have no stream yet
	newTouches int    // by those
	barriers   []barrier
	forEngine  []engine.BlockAccess // the touches that it wants; one with no Use has been struck out
	phaseStart int                  // in that list
	inPhase    []*buffer            // those that have been touched since the last barrier
	atomics    []atomicTouch        // likewise
	operands   []uint64             // of those atomics

	overwritten []span // of global memory, in order
	oldBytes    []byte // what was in them
	madeSet     []span // likewise, those that were unset
	oldShared   []byte

	isSampled bool
	sample    []sweep // its loads from global memory, if it is the block that the engine samples

	sparePatterns []*pattern
	patternsInUse int
}

// A barrier is the end of a phase.
type barrier struct {
	site      *engine.Site
	forEngine int // the length of that list
}

// A span is some bytes of an allocation.
type span struct {
	memory         *memory.Block
	offset, length int
}

func (b *block) spend(bytes int) {
	b.journalBytes += bytes
	if b.journalBytes > maxAheadJournalBytes && (b.runsAhead() || b.journalBytes > maxJournalBytes) {
		giveUp()
	}
}

func (b *block) beginJournal() {
	for _, u := range b.uses {
		u.listed = false
	}
	b.forgetPhase()
	b.journalBytes = 0
	b.uses = b.uses[:0]
	b.barriers = b.barriers[:0]
	b.forEngine = b.forEngine[:0]
	b.phaseStart = 0
	b.overwritten = b.overwritten[:0]
	b.oldBytes = b.oldBytes[:0]
	b.madeSet = b.madeSet[:0]
	b.patternsInUse = 0
	b.sample = nil

	if b.runsAhead() {
		b.beginAhead()
		return
	}
	// What an earlier block left in shared memory counts as unset, but a faulty kernel's output shows it.
	b.oldShared = b.oldShared[:0]
	for _, shared := range b.Shared {
		b.oldShared = append(b.oldShared, shared.Data...)
	}
}

// prepareToWrite keeps what a store or an atomic is about to change, and marks its bytes as set.
func (b *block) prepareToWrite(t touch) {
	if t.space == engine.Global && t.isDense() {
		b.keep(span{memory: t.memory, offset: t.start, length: t.Span})
	} else if t.space == engine.Global {
		for _, s := range t.touched() {
			b.keep(span{memory: t.memory, offset: t.start + int(s.start), length: int(s.length)})
		}
	}
	t.markSet()
}

func (t touch) markSet() {
	if shadow := &t.memory.Unset; !shadow.AllSet() {
		for _, s := range t.touched() {
			shadow.MarkSet(t.start+int(s.start), int(s.length))
		}
	}
}

func (b *block) keep(s span) {
	b.spend(s.length)
	b.addSpan(&b.overwritten, s)
	b.oldBytes = append(grow.Doubling(b.oldBytes, s.length), s.memory.Data[s.offset:][:s.length]...)
	if s.memory.Unset.AllSet() {
		return
	}
	for start, end := range s.memory.Unset.Gaps(s.offset, s.length) {
		b.addSpan(&b.madeSet, span{memory: s.memory, offset: start, length: end - start})
	}
}

func (b *block) rollBack() {
	old := b.oldBytes
	for _, s := range slices.Backward(b.overwritten) {
		copy(s.memory.Data[s.offset:], old[len(old)-s.length:])
		old = old[:len(old)-s.length]
	}
	for _, s := range b.madeSet {
		s.memory.Unset.MarkUnset(s.offset, s.length) // The shadow still has their causes.
	}
	old = b.oldShared
	for _, shared := range b.Shared {
		old = old[copy(shared.Data, old):]
	}
}

// prepareToCommit gives the block up if it may race with another, or if the engine cannot take it whole.
func (b *block) prepareToCommit() {
	for _, t := range b.mustBeSet {
		t.requireSet()
	}
	b.newUses = b.newUses[:0]
	for _, u := range b.uses {
		if u.Stream == nil {
			b.newUses = append(b.newUses, u)
			u.cellSize = 0
		}
	}
	slices.SortFunc(b.newUses, func(x, y *use) int { return x.first.compare(y.first) })
	for _, u := range b.newUses {
		u.cellSize = cmp.Or(u.cellSize, u.Allocation.CellSizeFor(u.Size))
		if u.Size < u.cellSize {
			giveUp()
		}
	}
	for i := range b.forEngine {
		if !b.forEngine[i].IsClear() {
			giveUp()
		}
	}
}

// commit tells the engine and the lines what the block has done.
func (b *block) commit() {
	newUses := b.newUses
	start := 0
	record := func(phase, end int) {
		for ; len(newUses) > 0 && newUses[0].first.phase == phase; newUses = newUses[1:] {
			b.Run.Open(&newUses[0].Use)
		}
		b.Run.Record(b.forEngine[start:end])
		start = end
	}
	for phase, passed := range b.barriers {
		record(phase, passed.forEngine)
		b.Run.Barrier(passed.site)
	}
	record(len(b.barriers), len(b.forEngine))

	for _, u := range b.uses {
		u.commit(b)
	}
	for _, s := range b.sample {
		s.addToSample()
	}
	for _, l := range b.lines {
		l.total.Merge(&l.Counts)
	}
	b.commitEfforts()
}

func (s sweep) addToSample() {
	stretches := s.touched()
	if len(stretches) == 1 && int(s.Step) == s.Span {
		s.Stream.AddToSample(s.Start, s.Turns()*s.Span)
		return
	}
	for turn := range s.Turns() {
		for _, each := range stretches {
			s.Stream.AddToSample(s.StartOf(turn)+int(each.start), int(each.length))
		}
	}
}
