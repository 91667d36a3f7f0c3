package engine

import (
	"math/bits"
	"slices"
)

// Lanes that load one address share the value, but lanes whose atomics meet on one must take turns. A sector of global
// memory is updated in as many turns as its busiest address has lanes. Shared memory's banks work side by side, so a
// request there takes as many as the busiest bank has lanes. Constant memory gives one address in each turn.

// lineShift makes a line of the cache out of sectors.
const lineShift = 2

// linesOf counts the runs of four sectors that hold a request's sectors, which are in rising order. They are laid from
// its first lane's sector, and not from an aligned one, so that a request costs the same wherever in a line it begins.
func linesOf(sectors []int, first int) (lines int) {
	previous := 0
	for i, sector := range sectors {
		line := (sector - first) >> lineShift
		if i == 0 || line != previous {
			lines++
		}
		previous = line
	}
	return lines
}

// sortedOffsets returns those of the lanes in mask, in room.
func sortedOffsets(offsets *Offsets, mask uint32, room *Offsets) []int {
	sorted := room[:0]
	for lane := range lanes(mask) {
		sorted = append(sorted, offsets[lane])
	}
	if !slices.IsSorted(sorted) {
		slices.Sort(sorted)
	}
	return sorted
}

func distinctAddresses(offsets *Offsets, mask uint32) int {
	var room Offsets
	return len(slices.Compact(sortedOffsets(offsets, mask, &room)))
}

func turnsInBanks(offsets *Offsets, mask uint32) int {
	var lanesInBank [banks]int
	for lane := range lanes(mask) {
		lanesInBank[uint(offsets[lane])>>bankShift%banks]++
	}
	return slices.Max(lanesInBank[:])
}

// turnsInSectors is for a request that touches so many sectors.
func turnsInSectors(offsets *Offsets, mask uint32, shift uint, sectors int) (turns int) {
	if sectors == bits.OnesCount32(mask) {
		return sectors
	}
	var room Offsets
	previous := -1
	var onAddress, most int // lanes on the address at hand, and on the busiest so far in its sector
	for _, offset := range sortedOffsets(offsets, mask, &room) {
		if offset>>shift != previous>>shift {
			most = 0
		}
		if offset != previous {
			onAddress = 0
		}
		onAddress++
		if onAddress > most {
			most = onAddress
			turns++
		}
		previous = offset
	}
	return turns
}
