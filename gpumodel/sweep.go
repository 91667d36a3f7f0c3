package gpumodel

import (
	"cmp"
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// maxSweepPoints bounds a sweep of a made-up card, whose limits can be huge.
const maxSweepPoints = 2048

// A sweep takes these from real cards where a made-up one states nothing.
const (
	usualMaxBlockSize  = 1024
	usualMaxRegs       = 255
	usualMaxSharedMem  = 48 << 10
	usualSharedMemUnit = 128
)

// Sweep is the occupancy of a kernel as one of its figures rises.
type Sweep []Occupancy

// SweepBlockSize returns the occupancy at every block size of whole warps.
func (d Device) SweepBlockSize(regs, sharedMem int) Sweep {
	var sweep Sweep
	for _, size := range d.blockSizes() {
		sweep = append(sweep, d.Occupancy(size, regs, sharedMem))
	}
	return sweep
}

// blockSizes returns the sizes of whole warps up to the largest block. There is always one.
func (d Device) blockSizes() []int {
	most := cmp.Or(max(d.MaxThreadsPerBlock, 0), max(d.MaxThreadsPerSM, 0), usualMaxBlockSize)
	return multiples(WarpSize, max(most, WarpSize))
}

// SweepRegs returns the occupancy at every count of registers for a thread.
func (d Device) SweepRegs(blockSize, sharedMem int) Sweep {
	var sweep Sweep
	for _, regs := range multiples(1, cmp.Or(d.MaxRegsPerThread, usualMaxRegs)) {
		sweep = append(sweep, d.Occupancy(blockSize, regs, sharedMem))
	}
	return sweep
}

// SweepSharedMem returns the occupancy from no shared memory to the most that a
// block can have, in steps of the card's allocation unit.
func (d Device) SweepSharedMem(blockSize, regs int) Sweep {
	sweep := Sweep{d.Occupancy(blockSize, regs, 0)}
	unit := cmp.Or(d.SharedMemUnit, usualSharedMemUnit)
	most := cmp.Or(d.maxBlockSharedMem(), usualMaxSharedMem)
	for _, bytes := range multiples(unit, most) {
		sweep = append(sweep, d.Occupancy(blockSize, regs, bytes))
	}
	return sweep
}

// multiples returns multiples of unit up to most, thinned to maxSweepPoints.
func multiples(unit, most int) []int {
	step := unit * max(1, ceilDiv(most/unit, maxSweepPoints))
	values := make([]int, max(most/step, 0))
	for i := range values {
		values[i] = (i + 1) * step
	}
	return values
}

// listSizes lists the first few block sizes.
func (s Sweep) listSizes() string {
	const shown = 6
	var sizes []string
	for _, o := range s[:min(len(s), shown)] {
		sizes = append(sizes, fmt.Sprint(o.BlockSize))
	}
	return prose.Join(sizes, "or")
}

func (s Sweep) String() string { return s.explain().String() }

// Markdown prints the sweep as a table for a notebook.
func (s Sweep) Markdown() string { return s.explain().Markdown() }

func (s Sweep) explain() *prose.Doc {
	var doc prose.Doc
	if len(s) == 0 {
		doc.Say("No block size lets this kernel launch.")
		return &doc
	}
	rows := [][]string{{"Block size", "Registers", "Shared bytes", "Blocks/SM", "Warps/SM", "Occupancy", "Limited by"}}
	for _, plateau := range s.plateaus() {
		rows = append(rows, plateau.summaryRow())
	}
	doc.Lead("Occupancy on %s", s[0].Device.inSentence())
	doc.Table(rows)
	doc.Lines(s[0].Device.Note, notAlwaysFaster)
	return &doc
}

// plateaus cuts the sweep wherever the block size or the number of blocks changes.
func (s Sweep) plateaus() []Sweep {
	var plateaus []Sweep
	start := 0
	for i, o := range s {
		if o.BlockSize != s[start].BlockSize || o.BlocksPerSM != s[start].BlocksPerSM {
			plateaus = append(plateaus, s[start:i])
			start = i
		}
	}
	return append(plateaus, s[start:])
}

// summaryRow prints a plateau as one row of the table.
func (s Sweep) summaryRow() []string {
	first, last := s[0], s[len(s)-1]
	regs := prose.Span(first.Regs, last.Regs)
	sharedMem := prose.Span(first.SharedMem, last.SharedMem)
	ratio := prose.Percent(last.Ratio)
	limit := last.limitWords()
	if last.BlocksPerSM == 0 {
		limit = "cannot launch: " + limit
	}
	return prose.Row(first.BlockSize, regs, sharedMem, last.BlocksPerSM, last.WarpsPerSM, ratio, limit)
}
