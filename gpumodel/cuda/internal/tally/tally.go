// Package tally counts what warps do on a line of device code.
package tally

// Counts is what warps did on a line.
type Counts struct {
	Runs, Lanes         int // times that a warp ran a statement, and its active lanes
	Branches, Divergent int // tests that a warp made, and those at which its lanes parted
	FLOPs               int
	// By [global, shared]: warp-wide accesses, and their sectors or wavefronts.
	Requests, Transactions [2]int
}

// Kind is a kind of thing that a warp does.
type Kind uint8

// The kinds, with the meaning of the number that goes with each.
const (
	Ran       Kind = iota // the active lanes
	Branched              // 1 if the lanes parted
	Computed              // FLOPs
	Global                // sectors
	Shared                // wavefronts
	BeganTurn             // of the loop on that line, from 0
	LeftLoop
)

// The indices of [Counts.Requests] and [Counts.Transactions].
const (
	GlobalMemory = 0
	SharedMemory = 1
)

// Add counts one thing that one warp did.
func (c *Counts) Add(kind Kind, n int) {
	switch kind {
	case Ran:
		c.Runs++
		c.Lanes += n
	case Branched:
		c.Branches++
		c.Divergent += n
	case Computed:
		c.FLOPs += n
	case Global:
		c.Requests[GlobalMemory]++
		c.Transactions[GlobalMemory] += n
	case Shared:
		c.Requests[SharedMemory]++
		c.Transactions[SharedMemory] += n
	}
}

// Merge adds other counts to c.
func (c *Counts) Merge(other *Counts) {
	c.Runs += other.Runs
	c.Lanes += other.Lanes
	c.Branches += other.Branches
	c.Divergent += other.Divergent
	c.FLOPs += other.FLOPs
	for space := range c.Requests {
		c.Requests[space] += other.Requests[space]
		c.Transactions[space] += other.Transactions[space]
	}
}

// Statement counts one statement, for the estimate of a launch's time.
type Statement struct {
	Runs   int
	Length int64 // that each run adds to its warp's
}
