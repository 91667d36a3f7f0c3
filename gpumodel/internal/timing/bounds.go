package timing

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

func (e *Estimate) setBounds(lengths engine.Lengths) {
	blocks := float64(e.Blocks)
	warps := blocks * float64(e.WarpsPerBlock)
	e.Bounds[Launching] = Bound{Nanoseconds: launchNanoseconds, Count: 1}
	e.Bounds[Blocks] = Bound{Nanoseconds: e.nanoseconds(blocks * cyclesPerBlock), Count: blocks}

	instructions := e.Total.Instructions + e.Total.Doubles + warpInstructions*warps
	issuing := max(instructions/e.IssueRate(), e.DoubleCycles(&e.Total))
	e.Bounds[Instructions] = Bound{
		Nanoseconds: e.nanoseconds(issuing * e.BusiestShare),
		Count:       instructions,
		Line:        e.most(func(l *Line) float64 { return l.Instructions/e.IssueRate() + e.DoubleCycles(l) }),
	}
	moving := func(l *Line) float64 { return e.nanosecondsToMove(l.Bytes-l.HostBytes) + l.HostBytes/e.linkRate() }
	e.Bounds[Bandwidth] = Bound{Nanoseconds: moving(&e.Total), Count: e.Total.Bytes, Line: e.most(moving)}
	e.Bounds[Sectors] = e.onBusiestSM(func(l *Line) float64 { return l.CacheCycles })
	if far := e.Total.FarCycles; e.FarCacheBinds() {
		line := e.most(func(l *Line) float64 { return l.FarCycles })
		e.Bounds[Sectors] = Bound{Nanoseconds: e.nanoseconds(far / float64(e.SMs)), Count: far, Line: line}
	}
	e.Bounds[Banks] = e.onBusiestSM(func(l *Line) float64 { return float64(l.Shared.Transactions) })

	atomicCycles := func(l *Line) float64 { return l.AtomicCycles + l.SharedAtomics*e.BusiestShare }
	e.Bounds[Atomics] = Bound{
		Nanoseconds: e.nanoseconds(atomicCycles(&e.Total)),
		Count:       e.Total.AtomicTurns,
		Line:        e.most(atomicCycles),
	}

	// A block lasts as long as its longest warp. The lengths say how those compare with the mean.
	meanWarp := aloneCycles(&e.Total) / warps
	meanBlock, longest := meanWarp, meanWarp
	if lengths.Total > 0 {
		perLength := aloneCycles(&e.Total) / float64(lengths.Total)
		meanBlock = perLength * float64(lengths.OfBlocks) / blocks
		longest = perLength * float64(lengths.LongestWarp)
	}
	slowest := e.most(aloneCycles)
	e.Bounds[Waiting] = Bound{
		Nanoseconds: e.nanoseconds(e.Waves*meanBlock + (e.Waves-1)*blockStartCycles),
		Count:       meanBlock,
		Line:        slowest,
	}
	e.Bounds[LongestWarp] = Bound{Nanoseconds: e.nanoseconds(longest), Count: longest, Line: slowest}
}

func (e *Estimate) nanoseconds(cycles float64) float64 { return cycles / e.cyclesPerNanosecond() }

// IssueRate returns how many instructions the busiest SM issues in a cycle. Each must be of another warp.
func (e *Estimate) IssueRate() float64 {
	return min(float64(e.CoresPerSM)/gpumodel.WarpSize, float64(e.AtOnce*e.WarpsPerBlock))
}

// FarCacheBinds reports whether the far cache takes longer over the sectors than the busiest SM's own does.
func (e *Estimate) FarCacheBinds() bool {
	return e.Total.FarCycles/float64(e.SMs) > e.Total.CacheCycles*e.BusiestShare
}

// DoubleCycles returns how long one SM would take for a line's doubles.
func (e *Estimate) DoubleCycles(l *Line) float64 {
	return l.Doubles * gpumodel.WarpSize / float64(e.Rates.DoublesPerSM)
}

// aloneCycles returns how long a line's warps take in all, if each has its SM to itself.
func aloneCycles(l *Line) float64 {
	return l.Cycles + l.WaitCycles + l.CacheCycles + float64(l.Shared.Transactions)
}

// onBusiestSM returns the bound for work that each SM does for its own blocks, at one in a cycle.
func (e *Estimate) onBusiestSM(cycles func(*Line) float64) Bound {
	all := cycles(&e.Total)
	return Bound{Nanoseconds: e.nanoseconds(all * e.BusiestShare), Count: all, Line: e.most(cycles)}
}

// most returns the line that has the most of something, or nil if none has any.
func (c *Counts) most(amount func(*Line) float64) (line *Line) {
	var largest float64
	for _, l := range c.Lines {
		if own := amount(l); own > largest {
			line = l
			largest = own
		}
	}
	return line
}
