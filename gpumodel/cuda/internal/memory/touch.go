package memory

import (
	"fmt"
	"iter"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/virtual"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// This file makes memory cost nothing until it is touched.
//
// A large block starts with an empty Data, and stands for zeros. At its first touch, one of middling size gets all its
// bytes from Go's heap. A larger one gets a region of package virtual, so its bytes are still side by side, and is then
// committed and charged a chunk at a time. Until all of it is, the block is partial, and whatever uses its Data must
// call [Block.Touch] first. [Block.Bytes] does.
//
// Host code's quick path knows nothing of this. A block's Reach ends at its first untouched chunk, so any access past
// that takes the full check, which touches it. A loop that fills an array moves Reach along as it goes.

const (
	// ChunkShift gives the unit in which touches are counted.
	ChunkShift = 16
	chunkSize  = 1 << ChunkShift

	minPartialBytes = chunkSize // a smaller block gets its bytes at once
	minRegionBytes  = 8 << 20

	// A system limits a process's mappings and its addresses, and Go needs some of both.
	maxRegions       = 1 << 14
	maxReservedBytes = 1 << 44

	// A touch that follows so many touched chunks is taken for a sweep, and touches the rest of its huge page too.
	sweepChunks = 4
	// A block is touched whole after one access beyond its Reach for every bytesPerDetour of its size, if there is
	// room to spare. So a loop that runs backwards, say, is soon on the quick path too.
	bytesPerDetour = 1024
)

// A backing is the state of a block that did not get its bytes at once.
type backing struct {
	space   *Space
	region  *virtual.Region // nil before the first touch
	chunks  engine.SetBytes // has a byte for each chunk, which is set once that is touched
	ready   int             // the bytes before the first untouched chunk
	charged int
	detours int // touches beyond ready
}

// IsPartial reports whether some of the block is still untouched.
func (b *Block) IsPartial() bool { return b.isPartial }

// IsTouchedUpTo reports whether all the bytes before an offset are touched.
func (b *Block) IsTouchedUpTo(end int) bool { return !b.isPartial || end <= b.backing.ready }

// IsTouchedAtOnce reports whether the block is untouched, and so small that its first touch takes all of it.
func (b *Block) IsTouchedAtOnce() bool { return b.isPartial && b.Size < minRegionBytes }

// beginPartial makes b a block of so many zeros, none of them touched.
func (s *Space) beginPartial(b *Block, bytes int) {
	b.Data = []byte{}
	b.Size = bytes
	b.isPartial = true
	b.backing = &backing{space: s}
	chunks := chunksIn(bytes)
	b.backing.chunks.Reset(chunks)
	b.backing.chunks.MarkUnset(0, chunks)
}

func chunksIn(bytes int) int { return (bytes + chunkSize - 1) >> ChunkShift }

// Touch makes n bytes from an offset usable in Data. The block must hold them. It panics with [Full] past the limit.
func (b *Block) Touch(offset, n int) {
	if b.isPartial && offset+n > b.backing.ready && n > 0 {
		b.touchBeyondReady(offset, n)
	}
}

func (b *Block) touchBeyondReady(offset, n int) {
	k := b.backing
	if k.region == nil && !b.takeRegion() {
		b.takeFromHeap()
		return
	}
	first := offset >> ChunkShift
	end := chunksIn(offset + n)
	k.detours++
	if k.detours > b.Size/bytesPerDetour && b.Size-k.charged < k.space.room()/2 {
		first = 0
		end = k.chunks.Length()
	}
	if k.chunks.IsSet(first, end-first) {
		return
	}
	if first >= sweepChunks && k.chunks.IsSet(first-sweepChunks, sweepChunks) {
		const perHugePage = virtual.HugePage / chunkSize
		end = min((end+perHugePage-1)/perHugePage*perHugePage, k.chunks.Length())
	}
	b.commit(first, end)
}

// takeRegion gives a block a region at its first touch, and reports false if it is to have none.
func (b *Block) takeRegion() bool {
	s := b.backing.space
	// The engine's view of a kernel's heap outlives the run, and [Space.Close] cannot reach it.
	mayHaveOne := virtual.Available && !s.confined && b.Kind != KernelHeap
	hasRoom := s.regions < maxRegions && s.reserved+b.Size <= maxReservedBytes
	if !mayHaveOne || !hasRoom || b.Size < minRegionBytes {
		return false
	}
	region, err := virtual.Reserve(b.Size)
	if err != nil {
		panic(refusedBySystem(err))
	}
	s.regions++
	s.reserved += b.Size
	b.backing.region = region
	b.setData(region.Data)
	return true
}

func refusedBySystem(err error) Full {
	return Full(fmt.Sprintf("the system refused the simulator more memory (%v); reduce the data's size", err))
}

// takeFromHeap gives a block all its bytes, after which it is like one that got them at once.
func (b *Block) takeFromHeap() {
	s := b.backing.space
	s.Charge(b.Size)
	s.OnTouch(b.Size)
	b.backing = nil
	b.isPartial = false
	b.setData(engine.Zeros(b.Size))
}

// commit touches the chunks from first up to end.
func (b *Block) commit(first, end int) {
	k := b.backing
	for from, to := range k.chunks.Gaps(first, end-first) {
		bytes := (to - from) * chunkSize
		k.space.Charge(bytes)
		k.space.OnTouch(bytes)
		k.charged += bytes
		if err := k.region.Commit(from*chunkSize, to*chunkSize); err != nil {
			panic(refusedBySystem(err))
		}
	}
	k.chunks.MarkSet(first, end-first)
	if first*chunkSize <= k.ready {
		k.ready = b.firstUntouched(end)
		b.isPartial = k.ready < b.Size
		b.updateReach()
	}
}

// firstUntouched returns the offset of the first untouched byte from a chunk on, or the block's size.
func (b *Block) firstUntouched(chunk int) int {
	chunks := &b.backing.chunks
	for first := range chunks.Gaps(chunk, chunks.Length()-chunk) {
		return first * chunkSize
	}
	return b.Size
}

// TouchedBytes returns what the block counts for against the limit.
func (b *Block) TouchedBytes() int {
	if b.backing != nil {
		return b.backing.charged
	}
	return cap(b.Data)
}

// Touched yields the start and the end of each stretch that is touched, among n bytes from an offset. All the other
// bytes are zeros.
func (b *Block) Touched(offset, n int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		limit := offset + n
		start := offset
		if b.isPartial {
			first := offset >> ChunkShift
			for from, to := range b.backing.chunks.Gaps(first, chunksIn(limit)-first) {
				if start < from*chunkSize && !yield(start, from*chunkSize) {
					return
				}
				start = to * chunkSize
			}
		}
		if start < limit {
			yield(start, limit)
		}
	}
}

// releaseBytes gives back what a block has touched.
func (s *Space) releaseBytes(b *Block) {
	switch k := b.backing; {
	case k == nil:
		s.Discard(cap(b.Data))
	case k.region != nil:
		k.region.Release()
		s.Refund(k.charged)
		s.regions--
		s.reserved -= b.Size
	}
	b.backing = nil
	b.isPartial = false
	b.Data = nil
	b.Start = nil
	b.Reach = 0
	b.StoreReach = 0
}
