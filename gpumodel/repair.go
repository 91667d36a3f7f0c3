package gpumodel

import (
	"fmt"
	"math/bits"
	"strings"
)

// A refusal comes with a launch to try in its place. To find one, the kernel's
// needs are cut to what the card has, the block is shrunk until it fits, and
// the grid is sized so that each axis has as many threads as were asked for.

// repair returns a launch that the device accepts, changed as little as it can
// be, and with as many threads along each axis where a grid can have them.
func (d Device) repair(l Launch) Launch {
	l = withPositiveSizes(l)
	wanted := l.span()
	l.Regs = capped(l.Regs, d.MaxRegsPerThread)
	l.Regs = capped(l.Regs, d.maxBlockRegs())
	l.SharedMem = capped(l.SharedMem, d.maxBlockSharedMem())
	l.OptIn = exceeds(l.SharedMem, d.MaxSharedMem)
	l.Block = d.shrinkToFit(l.Block, l.Regs)
	l.Block = d.growToReach(l.Block, l.Regs, wanted)
	l.Grid = cappedAxes(Cover(wanted, l.Block).Grid, d.MaxGridDim)
	return l
}

// acceptsBlock reports whether such a block, of so many registers a thread, can launch.
func (d Device) acceptsBlock(block Dim3, regs int) bool {
	tooManyRegs := exceeds(d.regsToLaunch(block.Count(), regs), d.maxBlockRegs())
	return len(d.blockProblems(block)) == 0 && !tooManyRegs
}

// shrinkToFit returns a block that the device accepts. One whose shape is refused
// goes down to the usual size, which is better advice than the very largest.
func (d Device) shrinkToFit(block Dim3, regs int) Dim3 {
	if len(d.blockProblems(block)) > 0 {
		block = cappedAxes(block, d.MaxBlockDim)
		for block.Count() > usualBlockSize {
			block = shrink(block)
		}
	}
	for !d.acceptsBlock(block, regs) && block.Count() > 1 {
		block = shrink(block)
	}
	return block
}

// growToReach doubles the block along each axis on which the largest grid would
// fall short of the wanted threads. It leaves an axis alone if no block is enough.
func (d Device) growToReach(block Dim3, regs int, wanted Dim3) Dim3 {
	for axis, mostBlocks := range d.MaxGridDim.axes() {
		threads := wanted.axes()[axis]
		grown := block.axes()
		for exceeds(ceilDiv(threads, grown[axis]), mostBlocks) && d.acceptsBlock(fromAxes(grown), regs) {
			grown[axis] *= 2
		}
		if d.acceptsBlock(fromAxes(grown), regs) {
			block = fromAxes(grown)
		}
	}
	return block
}

func cappedAxes(size, limit Dim3) Dim3 {
	return Dim3{capped(size.X, limit.X), capped(size.Y, limit.Y), capped(size.Z, limit.Z)}
}

// withPositiveSizes guesses what was meant by an empty axis or a negative need.
func withPositiveSizes(l Launch) Launch {
	if l.Block.X < 1 {
		l.Block.X = WarpSize
	}
	positive := func(d Dim3) Dim3 { return Dim3{max(d.X, 1), max(d.Y, 1), max(d.Z, 1)} }
	l.Grid = positive(l.Grid)
	l.Block = positive(l.Block)
	l.Regs = max(l.Regs, 0)
	l.SharedMem = max(l.SharedMem, 0)
	return l
}

// shrink lowers a block's longest axis to the next power of two. In a tie it
// spares x, along which a warp's accesses coalesce.
func shrink(block Dim3) Dim3 {
	longest := max(block.X, block.Y, block.Z)
	lowered := 1 << (bits.Len(uint(longest-1)) - 1)
	switch longest {
	case block.Z:
		block.Z = lowered
	case block.Y:
		block.Y = lowered
	default:
		block.X = lowered
	}
	return block
}

// describeRepair returns the steps from a refused launch to its repair, one to a line.
func describeRepair(from, to Launch) string {
	steps := kernelChanges(from, to)
	launch := fmt.Sprintf("%s: `%s`", to.inWords(), to.CUDA())

	wanted := withPositiveSizes(from).span()
	reached := to.span()
	sameShape := to.Grid == from.Grid && to.Block == from.Block
	fallsShort := reached.X < wanted.X || reached.Y < wanted.Y || reached.Z < wanted.Z
	uncountable := max(wanted.X, wanted.Y, wanted.Z) == tooMany

	var last string
	switch {
	case from.Threads() == 0 || sameShape:
		opening := "You could"
		if len(steps) > 0 {
			opening = "Then"
		}
		last = fmt.Sprintf("%s launch %s.", opening, launch)
	case fallsShort || uncountable:
		last = fmt.Sprintf("No grid has that many threads. "+
			"Launch %s, and let each thread take several elements in a grid-stride loop.", launch)
	default:
		last = fmt.Sprintf("To cover %s elements, launch %s.", wanted.Shape(), launch)
	}
	return strings.Join(append(steps, last), "\n")
}

// kernelChanges returns what must change in the kernel itself, whatever the launch's shape.
func kernelChanges(from, to Launch) []string {
	var steps []string
	if to.Regs < from.Regs {
		steps = append(steps,
			fmt.Sprintf("Compile with `-maxrregcount=%d`, or keep fewer values alive at once.", to.Regs))
	}
	if to.SharedMem < from.SharedMem {
		steps = append(steps, fmt.Sprintf("Cut shared memory to %d bytes or fewer, with smaller tiles.", to.SharedMem))
	}
	if to.OptIn && !from.OptIn {
		steps = append(steps, fmt.Sprintf("Make the array dynamic and opt in: "+
			"`cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, %d)`.", to.SharedMem))
	}
	return steps
}
