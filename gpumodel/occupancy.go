package gpumodel

import (
	"cmp"
	"slices"
)

// An SM has four resources: block slots, warp slots, registers and shared memory.
// Each, taken alone, allows some number of blocks, which is its Bound. The SM
// holds the least of those numbers.
//
// A bound starts as a textbook's plain division of what the SM has by what a block
// asks for. A made-up card stops there. A real card hands out each resource in
// whole units, so its bound then rounds up what a block takes. Both answers are
// kept, so that an explanation can say why an answer key differs from the card.

// Limit is a resource of an SM that bounds how many blocks it holds.
type Limit string

// The limits. A real card counts warps where a made-up one counts threads.
const (
	LimitBlocks    Limit = "blocks"
	LimitWarps     Limit = "warps"
	LimitThreads   Limit = "threads"
	LimitRegisters Limit = "registers"
	LimitSharedMem Limit = "shared-memory"
)

// Bound is how many blocks one limit allows, taken alone.
type Bound struct {
	Limit    Limit `json:"limit"`
	Blocks   int   `json:"blocks"`
	Textbook int   `json:"textbook_blocks"` // by plain division
	Capacity int   `json:"capacity"`        // what the SM has of the resource
	PerBlock int   `json:"per_block"`       // what a block takes, after rounding
	Wasted   int   `json:"wasted"`          // of PerBlock, what the block did not ask for
}

// Occupancy is how full a kernel keeps one SM.
type Occupancy struct {
	Device    Device `json:"device"`
	BlockSize int    `json:"block"`
	Regs      int    `json:"regs"` // for each thread; 0 if not known
	SharedMem int    `json:"smem"` // bytes for each block

	BlocksPerSM  int `json:"blocks_per_sm"` // 0 if the kernel cannot launch
	WarpsPerSM   int `json:"warps_per_sm"`
	ThreadsPerSM int `json:"threads_per_sm"`
	// Ratio is the occupancy, from 0 to 1: resident warps over the most that an
	// SM holds, or threads on a made-up card.
	Ratio     float64 `json:"occupancy"`
	LimitedBy []Limit `json:"limited_by"` // every limit that binds
	Bounds    []Bound `json:"bounds"`     // every limit that applies
	IdleLanes int     `json:"idle_lanes"` // in each block's last warp
	// TextbookBlocks is BlocksPerSM by plain division, as answer keys have it.
	TextbookBlocks int       `json:"textbook_blocks_per_sm"`
	Problems       []Problem `json:"problems,omitempty"` // why the kernel cannot launch
}

// Occupancy returns how many blocks of blockSize threads an SM holds, given the
// registers of a thread and the bytes of shared memory of a block. Shared memory
// over the default limit is taken as opted in.
func (d Device) Occupancy(blockSize, regs, sharedMem int) Occupancy {
	launch := Launch1D(1, blockSize).WithRegs(regs).WithSharedMem(sharedMem).WithOptIn()
	o := Occupancy{
		Device:    d,
		BlockSize: blockSize,
		Regs:      regs,
		SharedMem: sharedMem,
		LimitedBy: []Limit{}, // never nil, so that JSON has [] and not null
		Bounds:    []Bound{},
		Problems:  d.problems(launch),
	}
	if blockSize < 1 || regs < 0 || sharedMem < 0 || d.fault() != "" {
		return o
	}
	o.IdleLanes = idleLanesFor(blockSize)
	o.Bounds = d.bounds(blockSize, regs, sharedMem)
	if len(o.Bounds) == 0 {
		o.Problems = append(o.Problems, Problem{
			Kind:    ProblemDevice,
			Message: "None of this card's limits applies to this kernel, so an SM would hold any number of blocks.",
			Fix:     "State how many threads or blocks an SM holds.",
		})
		return o
	}

	o.BlocksPerSM, o.TextbookBlocks = leastOf(o.Bounds)
	for _, b := range o.Bounds {
		if b.Blocks == o.BlocksPerSM {
			o.LimitedBy = append(o.LimitedBy, b.Limit)
		}
	}
	o.WarpsPerSM = times(o.BlocksPerSM, warpsFor(blockSize))
	o.ThreadsPerSM = times(o.BlocksPerSM, blockSize)
	switch {
	case !d.IsMadeUp():
		o.Ratio = float64(o.WarpsPerSM) / float64(d.MaxWarpsPerSM())
	case d.MaxThreadsPerSM > 0:
		o.Ratio = float64(o.ThreadsPerSM) / float64(d.MaxThreadsPerSM)
	}
	return o
}

// IsLimitedBy reports whether limit binds.
func (o Occupancy) IsLimitedBy(limit Limit) bool { return slices.Contains(o.LimitedBy, limit) }

// bounds returns each limit that applies to a block of one thread or more.
func (d Device) bounds(threads, regs, sharedMem int) []Bound {
	all := []Bound{
		plainBound(LimitBlocks, d.MaxBlocksPerSM, 1),
		d.threadBound(threads),
		d.registerBound(threads, regs),
		d.sharedMemBound(sharedMem),
	}
	// A limit does not apply if the device does not state it, or if a block takes none of it.
	return slices.DeleteFunc(all, func(b Bound) bool { return b.Capacity <= 0 || b.PerBlock <= 0 })
}

// leastOf returns how many blocks all the bounds allow: on the card, and by plain division.
func leastOf(bounds []Bound) (blocks, textbook int) {
	blocks, textbook = tooMany, tooMany
	for _, b := range bounds {
		blocks = min(blocks, b.Blocks)
		textbook = min(textbook, b.Textbook)
	}
	return blocks, textbook
}

// blocksPerSM returns only Occupancy's count of blocks, for searches that need no explanation.
func (d Device) blocksPerSM(threads, regs, sharedMem int) int {
	blocks, _ := leastOf(d.bounds(threads, regs, sharedMem))
	return blocks
}

// plainBound divides a capacity as a textbook does.
func plainBound(limit Limit, capacity, perBlock int) Bound {
	blocks := tooMany
	if perBlock > 0 {
		blocks = capacity / perBlock
	}
	return Bound{Limit: limit, Blocks: blocks, Textbook: blocks, Capacity: capacity, PerBlock: perBlock}
}

// roundedTo raises what a block takes, keeping the textbook's answer.
func (b Bound) roundedTo(perBlock int) Bound {
	b.Wasted = perBlock - b.PerBlock
	b.PerBlock = perBlock
	if perBlock > 0 {
		b.Blocks = b.Capacity / perBlock
	}
	return b
}

// threadBound counts slots for threads on a made-up card, and for whole warps on a real one.
func (d Device) threadBound(threads int) Bound {
	byThreads := plainBound(LimitThreads, d.MaxThreadsPerSM, threads)
	b := byThreads
	if !d.IsMadeUp() {
		b = plainBound(LimitWarps, d.MaxWarpsPerSM(), warpsFor(threads))
		b.Textbook = byThreads.Textbook
	}
	if exceeds(threads, d.MaxThreadsPerBlock) {
		b.Blocks = 0
		b.Textbook = 0
		// The bound must apply even on a made-up card that limits only its blocks' size.
		b.Capacity = cmp.Or(b.Capacity, d.MaxThreadsPerBlock)
	}
	return b
}

func (d Device) registerBound(threads, regs int) Bound {
	b := plainBound(LimitRegisters, d.RegsPerSM, times(threads, regs))
	if d.IsMadeUp() || regs == 0 {
		return b
	}
	if d.RegsGoToBlocks {
		b = b.roundedTo(d.regsToLaunch(threads, regs))
	} else {
		warps := ceilDiv(threads, WarpSize)
		b = b.roundedTo(times(warps, d.regsPerWarp(regs)))
		b.Blocks = d.warpsWithRegs(regs) / warps
	}
	if exceeds(regs, d.MaxRegsPerThread) || exceeds(d.regsToLaunch(threads, regs), d.MaxRegsPerBlock) {
		b.Blocks = 0
	}
	return b
}

// regsPerWarp is what a warp takes, on a card that hands registers to warps.
func (d Device) regsPerWarp(regs int) int { return roundUp(times(WarpSize, regs), d.RegUnit) }

// warpsWithRegs is how many warps the register file holds. It is cut into
// WarpGranularity equal parts, and a warp's registers lie within one.
func (d Device) warpsWithRegs(regs int) int {
	return d.RegsPerSM / d.WarpGranularity / d.regsPerWarp(regs) * d.WarpGranularity
}

// launchGranularity is the multiple of warps for which a launch needs registers.
func (d Device) launchGranularity() int {
	if d.CC == "6.0" {
		return 4 // so that a kernel which launches here also launches on 6.1
	}
	return d.WarpGranularity
}

// regsToLaunch is what is held against the limit of registers for one block.
func (d Device) regsToLaunch(threads, regs int) int {
	if d.IsMadeUp() {
		return times(threads, regs)
	}
	warps := roundUp(ceilDiv(threads, WarpSize), d.launchGranularity())
	if d.RegsGoToBlocks {
		return roundUp(times(warps, WarpSize, regs), d.RegUnit)
	}
	return times(warps, d.regsPerWarp(regs))
}

func (d Device) sharedMemBound(bytes int) Bound {
	b := plainBound(LimitSharedMem, d.SharedMemPerSM, bytes)
	if d.IsMadeUp() {
		return b
	}
	b = b.roundedTo(roundUp(plus(bytes, d.SharedMemReserve), d.SharedMemUnit))
	if bytes == 0 {
		b.Textbook = b.Blocks // the reserve alone never binds
	}
	if exceeds(bytes, d.MaxSharedMemOptIn) {
		b.Blocks = 0
	}
	return b
}
