package wholeblock

import (
	"math"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/simd"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// batch is how many neighbouring threads have their data moved in one piece.
const batch = 8

// A pattern is where the active threads of an access go, from the lowest of their addresses. The same one serves many
// blocks, and many turns of a loop, so whatever follows from it alone is worked out once.
type pattern struct {
	engine.Pattern

	id      int        // from 1; 0 for a pattern that is not remembered, and lasts only for the block
	threads threadList // one for each offset

	stretches []stretch // see [pattern.touched]

	// If it lasts, each active thread is in one of these, by the first thread of its batch or by itself.
	consecutive []simd.Move // batches whose bytes lie side by side
	alike       []simd.Move // batches that have one address
	singles     []simd.Move
	isRising    bool // if it lasts: each thread's bytes lie after those of the thread before

	// costs holds, for each space, what it costs by how far into a sector or a word it begins.
	costs [engine.Constant + 1][]engine.Cost
}

// isDense reports whether it is quicker to take the whole span, gaps and all, than one stretch at a time.
func (p *pattern) isDense() bool {
	const bytesWorthAStretch = 128
	isNarrow := !p.Lasts && p.Span <= 4*p.Size*len(p.Offsets) // That spares finding the stretches.
	return isNarrow || p.Span <= bytesWorthAStretch*len(p.touched())
}

type stretch struct{ start, length int32 }

// A located is a pattern at an address.
type located struct {
	*pattern
	lowest uint64
}

// patterns remembers those of one access.
type patterns struct {
	byShape   memo[shapeInGroup, located] // with addresses from the base
	byContent memo[uint64, *pattern]      // by a hash
}

type shapeInGroup struct {
	shape *shape
	group int
}

// of returns the pattern in which the active threads access so many bytes each.
func (p *patterns) of(b *block, address value, size int) located {
	if address.row != nil {
		return p.ofRow(b, address, size)
	}
	key := shapeInGroup{shape: address.shape, group: b.activeID()}
	if known, found := p.byShape.get(key); found {
		known.lowest += address.base
		return known
	}
	at := p.ofRow(b, address, size)
	if at.id != 0 && key.group != noID && p.byShape.hasRoom(b) {
		p.byShape.put(b, key, located{pattern: at.pattern, lowest: at.lowest - address.base}, 0)
	}
	return at
}

// ofRow looks at every thread's address. Even those that come of a division or a table often repeat a pattern.
func (p *patterns) ofRow(b *block, address value, size int) located {
	addresses := whole[uint64](b, b.asRow(address, pointerKind, b.scratch[0]))
	if last := p.byContent.last; last != nil && last.result.Threads == b.active.set {
		if lowest, fits := last.result.placeOn(addresses); fits {
			return located{pattern: last.result, lowest: lowest}
		}
	}
	fresh := b.sparePattern()
	lowest, hash := fresh.measure(b, addresses, size)
	known, found := p.byContent.get(hash)
	if found && known.Threads == fresh.Threads && slices.Equal(known.Offsets, fresh.Offsets) {
		return located{pattern: known, lowest: lowest}
	}
	if found || !p.byContent.hasRoom(b) {
		b.patternsInUse++
		b.spend(fresh.bytes())
		return located{pattern: fresh, lowest: lowest}
	}
	kept := b.lastingCopy(fresh)
	p.byContent.put(b, hash, kept, kept.bytes())
	return located{pattern: kept, lowest: lowest}
}

// placeOn returns where the pattern must begin for its threads to have some addresses, if there is such a place.
func (p *pattern) placeOn(addresses []uint64) (lowest uint64, fits bool) {
	threads := p.threads[:len(p.Offsets)]
	lowest = addresses[threads[0]] - uint64(p.Offsets[0])
	for i, offset := range p.Offsets {
		if addresses[threads[i]] != lowest+uint64(offset) {
			return 0, false
		}
	}
	return lowest, true
}

// lastingCopy also works out all that is worth its time only in a pattern that is kept.
func (b *block) lastingCopy(fresh *pattern) *pattern {
	b.patternCount++
	kept := &pattern{Pattern: *fresh.LastingCopy(), id: b.patternCount, threads: slices.Clone(fresh.threads)}
	kept.isRising = true
	for i := range kept.Offsets[1:] {
		kept.isRising = kept.isRising && kept.Offsets[i] < kept.Offsets[i+1]
	}
	kept.mergeStretches()
	for next := 0; next < len(kept.Offsets); {
		next += kept.addMove(next)
	}
	return kept
}

// bytes returns about how much memory the pattern takes.
func (p *pattern) bytes() int { return 20*len(p.Offsets) + 2048 }

// sparePattern returns one that the block has not used yet.
func (b *block) sparePattern() *pattern {
	if b.patternsInUse == len(b.sparePatterns) {
		b.sparePatterns = append(b.sparePatterns, new(pattern))
	}
	return b.sparePatterns[b.patternsInUse]
}

// measure sets the pattern's threads, offsets, size and span. It gives up if the addresses are far apart or not
// aligned.
func (p *pattern) measure(b *block, addresses []uint64, size int) (lowest, hash uint64) {
	p.Changed()
	p.stretches = p.stretches[:0]
	p.Threads = b.active.set
	p.threads = append(p.threads[:0], b.activeList()...)
	p.Size = size
	lowest = math.MaxUint64
	var highest, allBits uint64
	for _, thread := range p.threads {
		address := addresses[thread]
		lowest = min(lowest, address)
		highest = max(highest, address)
		allBits |= address
	}
	if highest-lowest >= math.MaxInt32/2 || allBits&uint64(size-1) != 0 {
		giveUp()
	}
	p.Span = int(highest-lowest) + size

	for _, lanes := range p.Threads[:b.warps] {
		hash = mix(hash, uint64(lanes))
	}
	offsets := slices.Grow(p.Offsets[:0], len(p.threads))[:len(p.threads)]
	for i, thread := range p.threads {
		offset := addresses[thread] - lowest
		offsets[i] = int32(offset)
		hash = bits.RotateLeft64(hash, 7) + offset
	}
	p.Offsets = offsets
	return lowest, hash
}

// touched returns the bytes that the pattern touches. Most accesses never ask.
func (p *pattern) touched() []stretch {
	if len(p.stretches) > 0 {
		return p.stretches
	}
	size := int32(p.Size)
	end := int32(-1) // of the last stretch
	for _, offset := range p.Offsets {
		switch {
		case offset == end:
			p.stretches[len(p.stretches)-1].length += size
		case offset+size != end:
			p.stretches = append(p.stretches, stretch{start: offset, length: size})
		}
		end = offset + size
	}
	return p.stretches
}

// addMove adds the move that begins with the thread of one offset, and returns how many threads that takes.
func (p *pattern) addMove(next int) (taken int) {
	threads, offsets := p.threads[next:], p.Offsets[next:]
	move := simd.Move{Index: int32(threads[0]), Offset: offsets[0]}
	isBatch := threads[0]%batch == 0 && len(threads) >= batch && threads[batch-1] == threads[0]+batch-1
	isConsecutive, isAlike := isBatch, isBatch
	for i := 1; isBatch && i < batch; i++ {
		isConsecutive = isConsecutive && offsets[i] == offsets[0]+int32(i*p.Size)
		isAlike = isAlike && offsets[i] == offsets[0]
	}
	switch {
	case isConsecutive:
		p.consecutive = append(p.consecutive, move)
		return batch
	case isAlike:
		p.alike = append(p.alike, move)
		return batch
	}
	p.singles = append(p.singles, move)
	return 1
}

// mergeStretches joins the stretches that touch or overlap.
func (p *pattern) mergeStretches() {
	slices.SortFunc(p.touched(), func(a, b stretch) int { return int(a.start - b.start) })
	merged := p.stretches[:1]
	for _, next := range p.stretches[1:] {
		last := &merged[len(merged)-1]
		if next.start > last.start+last.length {
			merged = append(merged, next)
		} else {
			last.length = max(last.length, next.start+next.length-last.start)
		}
	}
	p.stretches = merged
}

// costPeriod returns by how much an access can be moved at no change in its cost. That is a sector of global memory,
// and elsewhere a word, which only turns the banks round.
func (b *block) costPeriod(space engine.Space) int {
	if space != engine.Global {
		return engine.BankBytes
	}
	return b.Run.SegmentSize
}

// cost returns what all the warps' requests cost, if the lowest address is so far into a period. A pattern serves
// only one access, so the operation is always the same.
func (p *pattern) cost(b *block, space engine.Space, op engine.Op, start int) *engine.Cost {
	if !p.Lasts {
		return new(b.costing.Of(b.Run, space, op, &p.Pattern, start))
	}
	if period := b.costPeriod(space); len(p.costs[space]) != period {
		p.costs[space] = make([]engine.Cost, period)
	}
	cost := &p.costs[space][start]
	if cost.Requests == 0 {
		*cost = b.costing.Of(b.Run, space, op, &p.Pattern, start)
	}
	return cost
}
