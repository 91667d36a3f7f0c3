package wholeblock

import (
	"slices"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A block can be run ahead of its turn, beside others, as long as it changes nothing that they can see. So it has
// shared memory of its own, and its writes to global memory are put off until its turn comes.
//
// It has then read global memory as it was before the blocks in between. That is the same unless one of those wrote
// what it read, which is a race. The engine sees that when the block asks to be committed, and the block is run again.

// aheadState is what a block that runs ahead has yet to do.
type aheadState struct {
	ownShared map[*memory.Block]*memory.Block // by the launch's; nil for a block that runs in its turn
	putOff    []func()                        // its writes to global memory, in order
	mustBeSet []touch                         // its reads of allocations that are partly unset
}

func (b *block) runsAhead() bool { return b.ownShared != nil }

// putsOff reports whether what a touch writes must wait.
func (b *block) putsOff(t touch) bool { return b.runsAhead() && t.space != engine.Shared }

func (b *block) makeOwnShared() {
	b.ownShared = map[*memory.Block]*memory.Block{}
	for _, shared := range b.Shared {
		b.ownShared[shared] = &memory.Block{Data: engine.Zeros(len(shared.Data))}
	}
}

// ownCopyOf gives the block up for shared memory that is not the kernel's, to which only a stray pointer can lead.
func (b *block) ownCopyOf(shared *memory.Block) *memory.Block {
	if b.ownShared[shared] == nil {
		giveUp()
	}
	return b.ownShared[shared]
}

func (b *block) beginAhead() {
	b.putOff = b.putOff[:0]
	b.mustBeSet = b.mustBeSet[:0]
	for _, own := range b.ownShared {
		own.Unset.Reset(len(own.Data))
		own.Unset.MarkUnset(0, len(own.Data))
	}
	for _, buf := range b.buffers {
		buf.waiting = span{}
	}
}

// noteAhead gives the block up if it may read what it has yet to write.
func (b *block) noteAhead(t touch) {
	waiting := &t.waiting
	end := waiting.offset + waiting.length
	switch {
	case t.Op == engine.Load && t.start < end && waiting.offset < t.start+t.Span, t.Manner != 0:
		giveUp()
	case t.Op == engine.Load:
	case waiting.length == 0:
		*waiting = span{offset: t.start, length: t.Span}
	default:
		waiting.offset = min(waiting.offset, t.start)
		waiting.length = max(end, t.start+t.Span) - waiting.offset
	}
}

// store writes a value through a touch, at some bytes into each thread's access.
func (b *block) store(move mover, x value, kind ir.Kind, t touch, within int) {
	scalars := b.asRow(x, kind, b.scratch[0])
	data := unsafe.Add(t.data(), within)
	if !b.putsOff(t) {
		move(scalars, data, t.pattern)
		return
	}
	b.spend(8 * b.lanes)
	kept := slices.Clone(whole[uint64](b, scalars))
	b.putOff = append(b.putOff, func() {
		move(row(&kept[0]), data, t.pattern)
		t.markSet()
	})
}

// putOffAtomics takes those on global memory out of the phase's list.
func (b *block) putOffAtomics() {
	isGlobal := func(a atomicTouch) bool { return b.putsOff(a.touch) }
	later := slices.DeleteFunc(slices.Clone(b.atomics), func(a atomicTouch) bool { return !isGlobal(a) })
	b.atomics = slices.DeleteFunc(b.atomics, isGlobal)
	operands := slices.Clone(b.operands)
	b.putOff = append(b.putOff, func() { b.carryOutAll(later, operands) })
}

// catchUp does what the block has put off.
func (b *block) catchUp() {
	for _, write := range b.putOff {
		write()
	}
	// What a block leaves in shared memory counts as unset, but a faulty kernel's output shows it.
	for shared, own := range b.ownShared {
		start := 0
		for gapStart, gapEnd := range own.Unset.Gaps(0, len(own.Data)) {
			copy(shared.Data[start:], own.Data[start:gapStart])
			start = gapEnd
		}
		copy(shared.Data[start:], own.Data[start:])
	}
}
