package gpumodel

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/internal/prose"
)

// Budget is the most that a kernel may use and still have so many blocks on an SM.
type Budget struct {
	Blocks    int  `json:"blocks"`
	Possible  bool `json:"possible"` // false if block slots or warp slots forbid it
	Regs      int  `json:"regs"`     // for each thread; 0 if the device sets no limit
	SharedMem int  `json:"smem"`     // bytes for each block; 0 if the device sets no limit
}

// Budget returns what blocks of this size may use if an SM is to hold so many.
func (o Occupancy) Budget(blocks int) Budget {
	d := o.Device
	if blocks < 1 || o.BlockSize < 1 || d.fault() != "" {
		return Budget{Blocks: blocks}
	}
	fits := func(regs, sharedMem int) bool { return d.blocksPerSM(o.BlockSize, regs, sharedMem) >= blocks }
	if !fits(1, 0) {
		return Budget{Blocks: blocks}
	}
	return Budget{
		Blocks:    blocks,
		Possible:  true,
		Regs:      largest(1, d.RegsPerSM, func(regs int) bool { return fits(regs, 0) }),
		SharedMem: largest(1, d.SharedMemPerSM, func(bytes int) bool { return fits(0, bytes) }),
	}
}

func (b Budget) String() string {
	blocks := prose.Count(b.Blocks, "block")
	if !b.Possible {
		return fmt.Sprintf("An SM cannot hold %s of this size, however little they use.", blocks)
	}
	var parts []string
	if b.Regs > 0 {
		parts = append(parts, prose.Count(b.Regs, "register")+" a thread")
	}
	if b.SharedMem > 0 {
		parts = append(parts, prose.Bytes(b.SharedMem)+" of shared memory a block")
	}
	if len(parts) == 0 {
		return fmt.Sprintf("An SM holds %s whatever they use.", blocks)
	}
	return fmt.Sprintf("With %s on an SM, there is room for up to %s.", blocks, prose.Join(parts, "and"))
}

// Advice returns what to give up to gain a block, and better block sizes.
func (o Occupancy) Advice() []string {
	if o.BlocksPerSM == 0 {
		return nil
	}
	var advice []string
	if budget := o.Budget(o.BlocksPerSM); budget.Regs > 0 || budget.SharedMem > 0 {
		advice = append(advice, budget.String())
	}
	if cuts := o.cutsToGainABlock(); len(cuts) > 0 {
		advice = append(advice, fmt.Sprintf("To gain a block, give up %s.", prose.Join(cuts, "and")))
	}
	best := o.Device.BestBlockSizes(o.Regs, o.SharedMem)
	if len(best) > 0 && best[0].Ratio > o.Ratio {
		advice = append(advice,
			fmt.Sprintf("Blocks of %s threads would reach %s.", best.listSizes(), prose.Percent(best[0].Ratio)))
	}
	return advice
}

// cutsToGainABlock returns what the kernel must give up for an SM to hold one
// more block. It is empty if no cut would help.
func (o Occupancy) cutsToGainABlock() []string {
	budget := o.Budget(plus(o.BlocksPerSM, 1))
	if !budget.Possible {
		return nil
	}
	var cuts []string
	if o.IsLimitedBy(LimitRegisters) {
		regs := prose.Count(o.Regs-budget.Regs, "register")
		cuts = append(cuts, fmt.Sprintf("%s a thread (down to %d)", regs, budget.Regs))
	}
	if o.IsLimitedBy(LimitSharedMem) {
		bytes := prose.Count(o.SharedMem-budget.SharedMem, "byte")
		cuts = append(cuts, fmt.Sprintf("%s of shared memory (down to %d)", bytes, budget.SharedMem))
	}
	return cuts
}

// BestBlockSizes returns the sizes, in whole warps, that give a kernel its
// highest occupancy, smallest first. It is empty if the kernel cannot launch.
func (d Device) BestBlockSizes(regs, sharedMem int) Sweep {
	sweep := d.SweepBlockSize(regs, sharedMem)
	mostThreads := 1 // A size that cannot launch has 0, and is never the best.
	for _, o := range sweep {
		mostThreads = max(mostThreads, o.ThreadsPerSM)
	}
	return slices.DeleteFunc(sweep, func(o Occupancy) bool { return o.ThreadsPerSM < mostThreads })
}
