package gpumodel

import (
	"cmp"
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// maxSweepPoints bounds a sweep of a made-up card, whose limits can be huge.
const maxSweepPoints = 2048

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

func (d Device) blockSizes() []int {
	most := cmp.Or(max(d.MaxThreadsPerBlock, 0), max(d.MaxThreadsPerSM, 0), 1024)
	return multiples(WarpSize, max(most, WarpSize))
}

// SweepRegs returns the occupancy at every count of registers for a thread.
func (d Device) SweepRegs(blockSize, sharedMem int) Sweep {
	var sweep Sweep
	for _, regs := range multiples(1, cmp.Or(d.MaxRegsPerThread, 255)) {
		sweep = append(sweep, d.Occupancy(blockSize, regs, sharedMem))
	}
	return sweep
}

// SweepSharedMem returns the occupancy from no shared memory to the most that a
// block can have, in steps of the card's allocation unit.
func (d Device) SweepSharedMem(blockSize, regs int) Sweep {
	sweep := Sweep{d.Occupancy(blockSize, regs, 0)}
	for _, bytes := range multiples(cmp.Or(d.SharedMemUnit, 128), cmp.Or(d.MaxSharedMemOptIn, d.SharedMemPerSM, 48<<10)) {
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

// sizes lists the first few block sizes.
func (s Sweep) sizes() string {
	var sizes []string
	for _, o := range s[:min(len(s), 6)] {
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
	for from := 0; from < len(s); {
		first, to := s[from], from
		for to+1 < len(s) && s[to+1].BlockSize == first.BlockSize && s[to+1].BlocksPerSM == first.BlocksPerSM {
			to++
		}
		last, limit := s[to], s[to].limitWords()
		if last.BlocksPerSM == 0 {
			limit = "cannot launch: " + limit
		}
		rows = append(rows, prose.Row(first.BlockSize, prose.Span(first.Regs, last.Regs), prose.Span(first.SharedMem, last.SharedMem),
			last.BlocksPerSM, last.WarpsPerSM, prose.Percent(last.Ratio), limit))
		from = to + 1
	}
	doc.Lead("Occupancy on %s", s[0].Device.the())
	doc.Table(rows)
	doc.Lines(s[0].Device.Note, notAlwaysFaster)
	return &doc
}
