package gpumodel

import (
	"cmp"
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
	d, budget := o.Device, Budget{Blocks: blocks}
	if blocks < 1 || o.BlockSize < 1 || d.fault() != "" || d.blocksPerSM(o.BlockSize, 1, 0) < blocks {
		return budget
	}
	budget.Possible = true
	budget.Regs = largest(1, d.RegsPerSM, func(regs int) bool { return d.blocksPerSM(o.BlockSize, regs, 0) >= blocks })
	budget.SharedMem = largest(1, d.SharedMemPerSM, func(bytes int) bool { return d.blocksPerSM(o.BlockSize, 0, bytes) >= blocks })
	return budget
}

func (b Budget) String() string {
	if !b.Possible {
		return fmt.Sprintf("An SM cannot hold %s of this size, however little they use.", prose.Count(b.Blocks, "block"))
	}
	var parts []string
	if b.Regs > 0 {
		parts = append(parts, prose.Count(b.Regs, "register")+" a thread")
	}
	if b.SharedMem > 0 {
		parts = append(parts, prose.Bytes(b.SharedMem)+" of shared memory a block")
	}
	if len(parts) == 0 {
		return fmt.Sprintf("An SM holds %s whatever they use.", prose.Count(b.Blocks, "block"))
	}
	return fmt.Sprintf("With %s on an SM, there is room for up to %s.", prose.Count(b.Blocks, "block"), prose.Join(parts, "and"))
}

// Advice returns what to give up to gain a block, and better block sizes.
func (o Occupancy) Advice() []string {
	if o.BlocksPerSM == 0 {
		return nil
	}
	var advice, cuts []string
	if now := o.Budget(o.BlocksPerSM); now.Regs > 0 || now.SharedMem > 0 {
		advice = append(advice, now.String())
	}
	next := o.Budget(plus(o.BlocksPerSM, 1))
	if next.Possible && o.IsLimitedBy(LimitRegisters) {
		cuts = append(cuts, fmt.Sprintf("%s a thread (down to %d)", prose.Count(o.Regs-next.Regs, "register"), next.Regs))
	}
	if next.Possible && o.IsLimitedBy(LimitSharedMem) {
		cuts = append(cuts, fmt.Sprintf("%s of shared memory (down to %d)", prose.Count(o.SharedMem-next.SharedMem, "byte"), next.SharedMem))
	}
	if len(cuts) > 0 {
		advice = append(advice, fmt.Sprintf("To gain a block, give up %s.", prose.Join(cuts, "and")))
	}
	if best := o.Device.BestBlockSizes(o.Regs, o.SharedMem); len(best) > 0 && best[0].Ratio > o.Ratio {
		advice = append(advice, fmt.Sprintf("Blocks of %s threads would reach %s.", best.sizes(), prose.Percent(best[0].Ratio)))
	}
	return advice
}

// BestBlockSizes returns the sizes, in whole warps, that give a kernel its
// highest occupancy, smallest first. It is empty if the kernel cannot launch.
func (d Device) BestBlockSizes(regs, sharedMem int) Sweep {
	sweep := d.SweepBlockSize(regs, sharedMem)
	best := 0
	for _, o := range sweep {
		best = max(best, o.ThreadsPerSM)
	}
	return slices.DeleteFunc(sweep, func(o Occupancy) bool { return o.ThreadsPerSM < max(best, 1) })
}

// usualBlockSize is the size that breaks a tie: a common starting point.
const usualBlockSize = 256

// Choice is the launches worth timing for a job, best first.
type Choice struct {
	Elements   int        `json:"elements"`
	Candidates Comparison `json:"candidates"`
}

// ChooseLaunch ranks launches of whole warps that give each of n elements a
// thread: first by the SMs that they reach, then by the threads that run at
// once, then by nearness to 256 threads a block.
func (d Device) ChooseLaunch(n, regs, sharedMem int) (Choice, error) {
	if n < 1 {
		return Choice{}, fmt.Errorf("there must be at least 1 element to launch for, not %d", n)
	}
	var fits Comparison
	var refusal error
	for _, size := range d.blockSizes() {
		launch := Cover(Dim(n), Dim(size)).WithRegs(regs).WithSharedMem(sharedMem)
		launch.OptIn = over(sharedMem, d.MaxSharedMem)
		check := d.Check(launch)
		if check.OK && size < plus(n, WarpSize) {
			fits = append(fits, check)
		}
		if size <= usualBlockSize && !check.OK {
			refusal = check.Err()
		}
	}
	if len(fits) == 0 {
		return Choice{}, fmt.Errorf("no block size gives %s a thread each: %w", prose.Count(n, "element"), refusal)
	}
	running := func(c LaunchCheck) int { return min(n, times(c.Occupancy.ThreadsPerSM, cmp.Or(d.SMs, 1))) }
	oddness := func(c LaunchCheck) int {
		return max(c.Launch.Block.X, usualBlockSize) * 16 / min(c.Launch.Block.X, usualBlockSize)
	}
	slices.SortStableFunc(fits, func(a, b LaunchCheck) int {
		return cmp.Or(cmp.Compare(b.SMsUsed, a.SMsUsed), cmp.Compare(running(b), running(a)), cmp.Compare(oddness(a), oddness(b)))
	})
	return Choice{Elements: n, Candidates: fits[:min(len(fits), 4)]}, nil
}

func (c Choice) String() string { return c.explain().String() }

// Markdown explains the choice for a notebook.
func (c Choice) Markdown() string { return c.explain().Markdown() }

func (c Choice) explain() *prose.Doc {
	var doc prose.Doc
	if len(c.Candidates) == 0 {
		return &doc
	}
	best := c.Candidates[0].Launch
	size, spare := best.Block.X, (best.Block.X-c.Elements%best.Block.X)%best.Block.X
	doc.Lead("For %s on %s, start from `%s`.", prose.Count(c.Elements, "element"), c.Candidates[0].Device.the(), best.CUDA())
	doc.List(
		fmt.Sprintf("Take whole warps: a block of %d threads is %s, with no idle lane.", size, prose.Count(size/WarpSize, "warp")),
		fmt.Sprintf("Round the block count up: %d ÷ %d needs %s.", c.Elements, size, prose.Count(best.Grid.X, "block")),
		fmt.Sprintf("Guard with `if (i < n)`: this launch has %s past the end.", prose.Count(spare, "thread")))
	doc.Table(c.Candidates.rows())
	doc.Lines("They are ranked by the SMs that they reach, then by occupancy, then by nearness to the usual 256 threads.", notAlwaysFaster)
	return &doc
}
