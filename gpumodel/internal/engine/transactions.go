package engine

import (
	"math/bits"
	"slices"
)

// Offsets holds a byte offset for each lane of a warp.
type Offsets = [warpSize]int

const (
	banks     = 32
	bankBytes = 4
	allLanes  = 1<<warpSize - 1
)

// Sectors appends to found the distinct segments of 1<<shift bytes that the
// lanes in mask touch, each size bytes from its offset, in rising order.
func Sectors(found []int, offsets *Offsets, mask uint32, size int, shift uint) []int {
	last, rising := -1, true
	shift &= 63
	if mask == allLanes && consecutive(offsets, size) {
		for sector := offsets[0] >> shift; sector <= (offsets[warpSize-1]+size-1)>>shift; sector++ {
			found = append(found, sector)
		}
		return found
	}
	for ; mask != 0; mask &= mask - 1 {
		offset := offsets[bits.TrailingZeros32(mask)&(warpSize-1)]
		for sector, end := offset>>shift, (offset+size-1)>>shift; sector <= end; sector++ {
			if sector != last {
				rising = rising && sector > last
				found, last = append(found, sector), sector
			}
		}
	}
	if !rising {
		found = distinct(found)
	}
	return found
}

// distinct sorts sectors and drops repeats. The rows of a 2D block mostly repeat
// a few that lie close together, and a set of bits then does both.
func distinct(sectors []int) []int {
	lowest, near := slices.Min(sectors), uint64(0)
	for _, sector := range sectors {
		if sector-lowest >= 64 {
			slices.Sort(sectors)
			return slices.Compact(sectors)
		}
		near |= 1 << (sector - lowest)
	}
	for sectors = sectors[:0]; near != 0; near &= near - 1 {
		sectors = append(sectors, lowest+bits.TrailingZeros64(near))
	}
	return sectors
}

func consecutive(offsets *Offsets, size int) bool {
	differences, next := 0, offsets[0]
	for _, offset := range offsets {
		differences |= offset ^ next
		next += size
	}
	return differences == 0
}

// inOneRow reports whether a whole warp keeps within one word of each bank.
func inOneRow(offsets *Offsets) bool {
	differences, first := 0, offsets[0]
	for lane := 0; lane < warpSize; lane += 4 {
		differences |= (offsets[lane] ^ first) | (offsets[lane+1] ^ first) | (offsets[lane+2] ^ first) | (offsets[lane+3] ^ first)
	}
	return differences < banks*bankBytes
}

// Wavefronts returns the passes in which shared memory serves a warp's access,
// and the fewest that it could take with no bank conflict.
//
// A pass carries one word from each bank. Accesses of 8 bytes are served by half
// warps and those of 16 by quarters. Those groups are twice as large if, all
// through the warp, lanes one apart or lanes two apart share their address.
func Wavefronts(offsets *Offsets, mask uint32, size int) (wavefronts, ideal int) {
	if size <= bankBytes && mask == allLanes && inOneRow(offsets) {
		return 1, 1
	}
	group := warpSize
	if size > bankBytes {
		group = max(1, banks*bankBytes/size)
		if paired(offsets, mask, 1) || paired(offsets, mask, 2) {
			group *= 2
		}
	}
	for first := 0; first < warpSize; first += group {
		if part := mask & uint32((uint64(1)<<group-1)<<first); part != 0 {
			wavefronts += deepestBank(offsets, part, size)
			ideal++
		}
	}
	return wavefronts, ideal
}

func paired(offsets *Offsets, mask uint32, distance int) bool {
	for lane := range lanes(mask) {
		if partner := lane ^ distance; mask>>partner&1 != 0 && offsets[partner] != offsets[lane] {
			return false
		}
	}
	return true
}

// deepestBank returns the most distinct words that fall in one bank.
func deepestBank(offsets *Offsets, mask uint32, size int) int {
	if size <= bankBytes && conflictFree(offsets, mask) {
		return 1
	}
	var words [4 * warpSize]int
	var depth [banks]int
	for _, word := range Sectors(words[:0], offsets, mask, size, 2) {
		depth[word%banks]++
	}
	return slices.Max(depth[:])
}

func conflictFree(offsets *Offsets, mask uint32) bool {
	var wordIn [banks]uint32
	var used uint32
	for ; mask != 0; mask &= mask - 1 {
		word := uint32(offsets[bits.TrailingZeros32(mask)&(warpSize-1)] >> 2)
		bank := word % banks
		if used>>bank&1 != 0 && wordIn[bank] != word {
			return false
		}
		used, wordIn[bank] = used|1<<bank, word
	}
	return true
}

// request counts one warp-wide access, and returns its transactions.
func (s *Stream) request(warp int, offsets *Offsets, mask uint32, size int) (transactions int) {
	t, active := s.track, bits.OnesCount32(mask)
	r, ideal := t.run, 0
	if t.Space == Shared {
		transactions, ideal = Wavefronts(offsets, mask, size)
	} else {
		r.scratch = Sectors(r.scratch[:0], offsets, mask, size, r.segmentShift)
		transactions = len(r.scratch)
		ideal = min(transactions, (active*size-1)>>r.segmentShift+1)
		for _, sector := range r.scratch {
			t.markSector(s.Op, sector)
		}
	}
	s.Requests++
	s.Transactions += transactions
	s.Ideal += ideal
	s.Lanes += active
	s.Bytes += active * size
	if r.tracing && len(r.Requests) < maxTracedRequests {
		r.Requests = append(r.Requests, Request{t, s.Site, s.Op, r.block, warp, *offsets, mask, size, transactions})
	}
	return transactions
}

func (t *Track) markSector(op Op, sector int) {
	if t.sectors[op] == nil {
		t.sectors[op] = make([]uint64, t.Size>>t.run.segmentShift/64+1)
	}
	if word, bit := &t.sectors[op][sector>>6], uint64(1)<<(sector&63); *word&bit == 0 {
		*word |= bit
		t.Distinct[op]++
	}
}
