package engine

// This file has the counts that only the estimate of a launch's time needs. Package timing makes that estimate.

// Effort is what a warp does besides its accesses. It is reckoned from the source, as a card's compiler would leave it.
type Effort struct {
	Instructions float64 // turns of a scheduler, of which a slow instruction takes several
	Doubles      float64 // instructions on doubles, which are not among those
	Cycles       float64 // that all of them take in a warp that runs alone
	Waits        float64 // for memory, one after another; loads that are under way together make one
}

// AddTimes adds the effort of doing something n times.
func (e *Effort) AddTimes(more Effort, n float64) {
	e.Instructions += n * more.Instructions
	e.Doubles += n * more.Doubles
	e.Cycles += n * more.Cycles
	e.Waits += n * more.Waits
}

// Length weighs an effort as one whole number, so that warps can be compared before it is known how long each wait is.
func (e Effort) Length() int64 {
	const unitsPerCycle, cyclesPerWait = 16, 100
	return int64(unitsPerCycle * (e.Cycles + cyclesPerWait*e.Waits))
}

// A LineEffort is the effort of all the warps of a launch on one line, or on a part of it.
type LineEffort struct {
	Site *Site
	Effort
	Runs, Lanes int // of its statements by a warp, and the lanes that were active in those
}

// Lengths says how evenly a launch's work is shared out. Only the ratios of its numbers mean anything.
type Lengths struct {
	Total        int64 // of all the warps
	OfBlocks     int64 // the sum, over the blocks, of each one's longest warp
	LongestWarp  int64
	BusiestBlock int64 // the most that the warps of one block have together
}

// AddBlock counts a block, from the length of each of its warps.
func (l *Lengths) AddBlock(warps []int64) {
	var total, longest int64
	for _, length := range warps {
		total += length
		longest = max(longest, length)
	}
	l.Total += total
	l.OfBlocks += longest
	l.LongestWarp = max(l.LongestWarp, longest)
	l.BusiestBlock = max(l.BusiestBlock, total)
}

// A Form says what a card's compiler makes of an access.
type Form uint8

// The bits of a Form.
const (
	// Removed is an access that repeats an earlier one, or is the same in every turn of a loop.
	Removed Form = 1 << iota
	// OnFloats is an atomic on floating numbers.
	OnFloats
	// OneAddress is an atomic on integers that the warp makes only once, if all its lanes have one address. That
	// takes a compiler which can see as much.
	OneAddress
	// AddsOne is an atomic that counts. Shared memory does that for all the lanes of an address at once.
	AddsOne
)
