package engine

import "slices"

// An access whose addresses come of the data has a new pattern each time, so its cost must be counted each time. Those
// addresses are in no order, and a branch on each would mostly be guessed wrongly. So where they lie close together,
// the distinct sectors or words of a request are counted in a table, with no branch.

// A Costing works out what patterns cost. It changes nothing in a run, so each core can have its own. Its zero value is
// ready for use.
type Costing struct {
	// lastRequest holds, for each sector or word from the pattern's first, the latest request that touched it.
	lastRequest *[tableUnits]uint32
	requests    uint32

	offsets Offsets
	sectors []int
}

// tableUnits is how many sectors or words a pattern may span to be counted in the table.
const tableUnits = 1 << 13

// Of returns what all the warps' requests cost, if the lowest address is so far into a sector of global memory or a
// word of shared memory.
func (c *Costing) Of(r *Run, space Space, p *Pattern, start int) (cost Cost) {
	shift := r.segmentShift
	if space == Shared {
		shift = bankShift
	}
	fitsTable := !p.Lasts && p.Size <= 1<<shift && (start+p.Span)>>shift < tableUnits
	for mask, offsets := range p.requests {
		switch {
		case !fitsTable:
			c.spread(mask, offsets, start)
			cost.Add(r.costOf(space, &c.offsets, mask, p.Size, &c.sectors))
		case space == Shared:
			cost.Add(sharedCost(len(offsets), p.Size, c.busiestBank(offsets, start), 1))
		default:
			cost.Add(r.globalCost(len(offsets), p.Size, c.countSectors(offsets, start, shift)))
		}
	}
	return cost
}

// spread gives each lane of a request its offset.
func (c *Costing) spread(mask uint32, offsets []int32, start int) {
	for _, offset := range offsets {
		c.offsets[lowestLane(mask)] = start + int(offset)
		mask &= mask - 1
	}
}

func (c *Costing) beginRequest() (lastRequest *[tableUnits]uint32, request uint32) {
	c.requests++
	if c.lastRequest == nil || c.requests == 0 {
		c.lastRequest = new([tableUnits]uint32)
		c.requests = 1
	}
	return c.lastRequest, c.requests
}

func (c *Costing) countSectors(offsets []int32, start int, shift uint) (sectors int) {
	lastRequest, request := c.beginRequest()
	for _, offset := range offsets {
		last := &lastRequest[uint(start+int(offset))>>(shift%64)%tableUnits]
		sectors += int(min(*last^request, 1))
		*last = request
	}
	return sectors
}

func (c *Costing) busiestBank(offsets []int32, start int) int {
	lastRequest, request := c.beginRequest()
	var wordsInBank [banks]uint32
	for _, offset := range offsets {
		word := uint(start+int(offset)) >> bankShift % tableUnits
		wordsInBank[word%banks] += min(lastRequest[word]^request, 1)
		lastRequest[word] = request
	}
	return int(slices.Max(wordsInBank[:]))
}
