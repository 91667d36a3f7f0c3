package engine

import "slices"

// An access whose addresses come of the data has a new pattern each time, so its cost must be counted each time. Those
// addresses are in no order, and a branch on each would mostly be guessed wrongly. So where they lie close together,
// what a request touches is counted in tables, with no branch.

// A Costing works out what patterns cost. It changes nothing in a run, so each core can have its own. Its zero value is
// ready for use.
type Costing struct {
	tables *costTables
	// request is the one at hand. It is a multiple of requestStep, which leaves room to add a count of lanes.
	request uint32

	offsets Offsets
	sectors []int
}

// costTables holds, for each word, sector and line from a pattern's first, the latest request that touched it. For an
// atomic, a word adds its lanes to that, and a sector those of its busiest word.
type costTables struct{ words, sectors, lines [tableUnits]uint32 }

const (
	tableUnits  = 1 << 13
	requestStep = 2 * warpSize
)

// Of returns what all the warps' requests cost, if the lowest address is so far into a sector of global memory or a
// word of shared memory.
func (c *Costing) Of(r *Run, space Space, op Op, p *Pattern, start int) (cost Cost) {
	shift := r.segmentShift
	if space == Shared || op == Atomic {
		shift = bankShift
	}
	const margin = 1 << lineShift
	fitsTables := space != Constant && !p.Lasts && p.Size <= 1<<shift && (start+p.Span)>>shift < tableUnits-margin
	for mask, offsets := range p.requests {
		switch {
		case !fitsTables || op == Atomic && p.Size != BankBytes:
			c.spread(mask, offsets, start)
			r.addRequest(&cost, space, op, &c.offsets, mask, p.Size, &c.sectors)
		case space == Shared:
			c.addInBanks(&cost, op, offsets, start, p.Size)
		default:
			c.addInSectors(&cost, r, op, offsets, start, p.Size)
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

func (c *Costing) beginRequest() (tables *costTables, request uint32) {
	c.request += requestStep
	if c.tables == nil || c.request == 0 {
		c.tables = new(costTables)
		c.request = requestStep
	}
	return c.tables, c.request
}

// raise lifts an entry to a number, and returns 1 if it was lower.
func raise(entry *uint32, to uint32) uint32 {
	old := *entry
	*entry = max(old, to)
	return uint32((uint64(old) - uint64(to)) >> 63)
}

func (c *Costing) addInSectors(cost *Cost, r *Run, op Op, offsets []int32, start, size int) {
	tables, request := c.beginRequest()
	shift := r.segmentShift % 64
	firstSector := uint(start+int(offsets[0])) >> shift
	toLineStart := -firstSector % (1 << lineShift) // see [linesOf]
	var sectors, lines uint32
	for _, offset := range offsets {
		sector := uint(start+int(offset)) >> shift
		sectors += raise(&tables.sectors[sector%tableUnits], request)
		lines += raise(&tables.lines[(sector+toLineStart)>>lineShift%tableUnits], request)
	}
	r.addGlobal(cost, len(offsets), size, int(sectors), int(lines))
	if op != Atomic {
		return
	}
	for _, offset := range offsets {
		at := uint(start + int(offset))
		word := &tables.words[at>>bankShift%tableUnits]
		*word = max(*word, request) + 1
		cost.Turns += int(raise(&tables.sectors[at>>shift%tableUnits], *word))
	}
}

func (c *Costing) addInBanks(cost *Cost, op Op, offsets []int32, start, size int) {
	tables, request := c.beginRequest()
	var wordsInBank, lanesInBank [banks]uint32
	for _, offset := range offsets {
		word := uint(start+int(offset)) >> bankShift % tableUnits
		wordsInBank[word%banks] += raise(&tables.words[word], request)
		lanesInBank[word%banks]++
	}
	cost.add(len(offsets), size, int(slices.Max(wordsInBank[:])), 1)
	if op == Atomic {
		cost.Turns += int(slices.Max(lanesInBank[:]))
	}
}
