package gpumodel

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// repair returns a launch that the device accepts, changed as little as it can
// be, and with as many threads along each axis where a grid can have them.
func (d Device) repair(l Launch) Launch {
	l = withPositiveSizes(l)
	wanted := l.span()
	l.Regs = capped(capped(l.Regs, d.MaxRegsPerThread), d.maxBlockRegs())
	l.SharedMem = capped(l.SharedMem, d.maxBlockSharedMem())
	l.OptIn = over(l.SharedMem, d.MaxSharedMem)
	fits := func(block Dim3) bool {
		return len(d.blockProblems(block)) == 0 && !over(d.regsToLaunch(block.Count(), l.Regs), d.maxBlockRegs())
	}

	block := l.Block.axes()
	if len(d.blockProblems(l.Block)) > 0 {
		for axis, limit := range d.MaxBlockDim.axes() {
			block[axis] = capped(block[axis], limit)
		}
		for fromAxes(block).Count() > usualBlockSize {
			shrink(&block)
		}
	}
	for !fits(fromAxes(block)) && fromAxes(block).Count() > 1 {
		shrink(&block)
	}

	var grid [3]int
	for axis, limit := range d.MaxGridDim.axes() {
		grown := block
		for over(ceilDiv(wanted.axes()[axis], grown[axis]), limit) && fits(fromAxes(grown)) {
			grown[axis] *= 2
		}
		if fits(fromAxes(grown)) {
			block = grown
		}
		grid[axis] = capped(ceilDiv(wanted.axes()[axis], block[axis]), limit)
	}
	l.Grid, l.Block = fromAxes(grid), fromAxes(block)
	return l
}

func withPositiveSizes(l Launch) Launch {
	if l.Block.X < 1 {
		l.Block.X = WarpSize
	}
	positive := func(d Dim3) Dim3 { return Dim3{max(d.X, 1), max(d.Y, 1), max(d.Z, 1)} }
	l.Grid, l.Block = positive(l.Grid), positive(l.Block)
	l.Regs, l.SharedMem = max(l.Regs, 0), max(l.SharedMem, 0)
	return l
}

// shrink lowers a block's longest axis to the next power of two. In a tie it
// spares x, along which a warp's accesses coalesce.
func shrink(block *[3]int) {
	longest := 2
	for axis := 1; axis >= 0; axis-- {
		if block[axis] > block[longest] {
			longest = axis
		}
	}
	block[longest] = 1 << (bits.Len(uint(block[longest]-1)) - 1)
}

func describeRepair(from, to Launch) string {
	var steps []string
	if to.Regs < from.Regs {
		steps = append(steps, fmt.Sprintf("Compile with `-maxrregcount=%d`, or keep fewer values alive at once.", to.Regs))
	}
	if to.SharedMem < from.SharedMem {
		steps = append(steps, fmt.Sprintf("Cut shared memory to %d bytes or fewer, with smaller tiles.", to.SharedMem))
	}
	if to.OptIn && !from.OptIn {
		steps = append(steps, fmt.Sprintf("Make the array dynamic and opt in: `cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, %d)`.", to.SharedMem))
	}
	wanted, reached := withPositiveSizes(from).span(), to.span()
	launch := fmt.Sprintf("%s: `%s`", to.inWords(), to.CUDA())
	switch sizes := wanted.axes(); {
	case from.Threads() == 0 || (to.Grid == from.Grid && to.Block == from.Block):
		steps = append(steps, fmt.Sprintf("%s launch %s.", prose.Agree(min(len(steps), 1), "Then", "You could"), launch))
	case reached.X < wanted.X || reached.Y < wanted.Y || reached.Z < wanted.Z || slices.Contains(sizes[:], tooMany):
		steps = append(steps, fmt.Sprintf("No grid has that many threads. Launch %s, and let each thread take several elements in a grid-stride loop.", launch))
	default:
		steps = append(steps, fmt.Sprintf("To cover %s elements, launch %s.", wanted.Shape(), launch))
	}
	return strings.Join(steps, "\n")
}
