package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

const notAlwaysFaster = "Higher occupancy is not always faster: it only has to be enough to hide waits for memory. Time the candidates on a real card."

// Words names the limit inside a sentence, as "shared memory".
func (l Limit) Words() string {
	switch l {
	case LimitBlocks:
		return "block slots"
	case LimitWarps:
		return "warp slots"
	case LimitThreads:
		return "thread slots"
	case LimitSharedMem:
		return "shared memory"
	}
	return string(l)
}

func (o Occupancy) limitWords() string {
	words := make([]string, len(o.LimitedBy))
	for i, limit := range o.LimitedBy {
		words[i] = limit.Words()
	}
	return prose.Join(words, "and")
}

// Working returns the calculation step by step, as it would go on a board.
func (o Occupancy) Working() []string {
	var steps []string
	for _, b := range o.Bounds {
		steps = append(steps, fmt.Sprintf("%s: %s", prose.Capital(b.Limit.Words()), o.step(b)))
	}
	if o.BlocksPerSM == 0 {
		return steps
	}
	least := fmt.Sprintf("The least of these is %s.", prose.Count(o.BlocksPerSM, "block"))
	switch d := o.Device; {
	case !d.IsMadeUp():
		least += fmt.Sprintf(" %d × %s = %d of the SM's %d warps: %s occupancy.", o.BlocksPerSM,
			prose.Count(ceilDiv(o.BlockSize, WarpSize), "warp"), o.WarpsPerSM, d.MaxWarpsPerSM(), prose.Percent(o.Ratio))
	case d.MaxThreadsPerSM > 0:
		least += fmt.Sprintf(" %d × %d = %d of the SM's %d threads: %s occupancy.",
			o.BlocksPerSM, o.BlockSize, o.ThreadsPerSM, d.MaxThreadsPerSM, prose.Percent(o.Ratio))
	default:
		least += " The SM's limit on threads was not stated, so there is no occupancy ratio."
	}
	return append(steps, least)
}

func (o Occupancy) step(b Bound) string {
	d := o.Device
	division := divide(b.Capacity, b.PerBlock, "block")
	switch {
	case b.Blocks == 0:
		return "not even one block fits."
	case b.Limit == LimitBlocks:
		return fmt.Sprintf("an SM holds at most %s.", prose.Count(b.Capacity, "block"))
	case b.Limit == LimitThreads:
		return division
	case b.Limit == LimitWarps:
		return fmt.Sprintf("%s %s %s. The SM holds %d, and %s",
			prose.Count(o.BlockSize, "thread"), prose.Agree(o.BlockSize, "takes", "take"), prose.Count(b.PerBlock, "warp"), b.Capacity, division)
	case b.Limit == LimitSharedMem:
		asked := prose.Count(o.SharedMem, "byte")
		if d.SharedMemReserve > 0 {
			asked += fmt.Sprintf(" + %d that the system reserves", d.SharedMemReserve)
		}
		return fmt.Sprintf("a block takes %s%s. %s", asked, rounding(o.SharedMem+d.SharedMemReserve, b.PerBlock, d.SharedMemUnit), division)
	case d.IsMadeUp():
		return fmt.Sprintf("a block takes %d × %d = %d. %s", o.BlockSize, o.Regs, b.PerBlock, division)
	case d.RegsGoToBlocks:
		warps := roundUp(ceilDiv(o.BlockSize, WarpSize), d.WarpGranularity)
		asked := warps * WarpSize * o.Regs
		return fmt.Sprintf("warps count in pairs, so a block takes %d warps × 32 × %d = %d%s. %s",
			warps, o.Regs, asked, rounding(asked, b.PerBlock, d.RegUnit), division)
	}
	perWarp, warps := d.regsPerWarp(o.Regs), d.warpsWithRegs(o.Regs)
	held := fmt.Sprintf("%d registers hold %s", d.RegsPerSM, prose.Count(d.RegsPerSM/perWarp, "such warp"))
	if warps != d.RegsPerSM/perWarp {
		held += fmt.Sprintf(", rounded down to %d (a multiple of %d)", warps, d.WarpGranularity)
	}
	return fmt.Sprintf("a warp takes 32 × %d = %d%s. %s, and %s", o.Regs, WarpSize*o.Regs,
		rounding(WarpSize*o.Regs, perWarp, d.RegUnit), held, divide(warps, ceilDiv(o.BlockSize, WarpSize), "block"))
}

func divide(a, b int, noun string) string {
	if a%b == 0 {
		return fmt.Sprintf("%d ÷ %d = %s.", a, b, prose.Count(a/b, noun))
	}
	return fmt.Sprintf("%d ÷ %d = %s, rounded down.", a, b, prose.Count(a/b, noun))
}

func rounding(asked, given, unit int) string {
	if asked == given {
		return ""
	}
	return fmt.Sprintf(", rounded up to %d (a multiple of %d)", given, unit)
}

// Notes returns what was assumed, and why a textbook would answer otherwise.
func (o Occupancy) Notes() []string {
	var notes []string
	d := o.Device
	if d.Note != "" {
		notes = append(notes, d.Note)
	}
	if o.TextbookBlocks != o.BlocksPerSM {
		notes = append(notes, o.textbookNote())
	}
	if o.BlocksPerSM > 0 && over(o.SharedMem, d.MaxSharedMem) {
		notes = append(notes, fmt.Sprintf("%d bytes is over the default limit of %d for a block, so this assumes that the kernel opted in with cudaFuncSetAttribute.",
			o.SharedMem, d.MaxSharedMem))
	}
	if o.BlocksPerSM > 0 && o.Regs == 0 && d.RegsPerSM > 0 {
		notes = append(notes, "No register count was given, so registers are assumed not to bind. `nvcc -Xptxas -v` prints the count.")
	}
	return notes
}

func (o Occupancy) textbookNote() string {
	var sum string
	var reasons []string
	for _, b := range o.Bounds {
		var division, reason string
		switch b.Limit {
		case LimitWarps:
			division = fmt.Sprintf("%d threads ÷ %d", o.Device.MaxThreadsPerSM, o.BlockSize)
			reason = "gives each block whole warps"
		case LimitRegisters:
			division = fmt.Sprintf("%d registers ÷ (%d × %d)", b.Capacity, o.BlockSize, o.Regs)
			reason = "hands out registers in whole units, to whole warps"
		case LimitSharedMem:
			division = fmt.Sprintf("%d bytes ÷ %d", b.Capacity, o.SharedMem)
			reason = "rounds each block's shared memory up"
			if o.Device.SharedMemReserve > 0 {
				reason = "adds its own reserve to each block's shared memory"
			}
		default:
			division = "the limit on blocks"
		}
		if sum == "" && b.Textbook == o.TextbookBlocks {
			sum = division
		}
		if b.Blocks < o.TextbookBlocks {
			reasons = append(reasons, reason)
		}
	}
	if o.BlocksPerSM == 0 {
		reasons = []string{"refuses the launch"}
	}
	return fmt.Sprintf("A textbook's plain division gives %s (%s), or %s occupancy, and an answer key may too. The card holds %d because it %s.",
		prose.Count(o.TextbookBlocks, "block"), sum,
		prose.Percent(float64(o.TextbookBlocks*o.BlockSize)/float64(o.Device.MaxThreadsPerSM)), o.BlocksPerSM, prose.Join(reasons, "and"))
}

func (o Occupancy) String() string { return o.explain().String() }

// Markdown explains the occupancy for a notebook.
func (o Occupancy) Markdown() string { return o.explain().Markdown() }

func (o Occupancy) explain() *prose.Doc {
	var doc prose.Doc
	kernel := fmt.Sprintf("blocks of %s", describeNeeds(o.BlockSize, o.Regs, o.SharedMem))
	if len(o.Problems) > 0 {
		doc.Lead("%s cannot run on %s.", prose.Capital(kernel), o.Device.the())
		explainProblems(&doc, o.Problems)
		doc.Lines(o.Notes()...)
		return &doc
	}
	held := fmt.Sprintf("%s, limited by %s", prose.Count(o.BlocksPerSM, "block"), o.limitWords())
	if o.Device.MaxThreadsPerSM > 0 {
		doc.Lead("%s occupancy: an SM of %s holds %s.", prose.Percent(o.Ratio), o.Device.the(), held)
	} else {
		doc.Lead("An SM of %s holds %s.", o.Device.the(), held)
	}
	doc.Say("For %s, each limit allows so many whole blocks:", kernel)
	doc.List(o.Working()...)
	doc.Table(o.usageRows())
	doc.Lines(o.Notes()...)
	doc.Lines(append(o.Advice(), notAlwaysFaster)...)
	return &doc
}

func describeNeeds(threads, regs, sharedMem int) string {
	var needs []string
	if regs != 0 {
		needs = append(needs, prose.Count(regs, "register")+" a thread")
	}
	if sharedMem != 0 {
		needs = append(needs, prose.Count(sharedMem, "byte")+" of shared memory")
	}
	if len(needs) == 0 {
		return prose.Count(threads, "thread")
	}
	return prose.Count(threads, "thread") + " with " + prose.Join(needs, "and")
}

func (o Occupancy) usageRows() [][]string {
	rows := [][]string{{"Resource", "Taken", "Of", "Share", "Lost to rounding"}}
	for _, b := range o.Bounds {
		taken, lost := b.PerBlock*o.BlocksPerSM, fmt.Sprint(b.Wasted*o.BlocksPerSM)
		if b.Limit == LimitWarps && o.IdleLanes > 0 {
			lost = prose.Count(o.IdleLanes*o.BlocksPerSM, "idle lane")
		}
		if b.Limit == LimitSharedMem && o.Device.SharedMemReserve > 0 {
			lost += ", with the reserve"
		}
		rows = append(rows, prose.Row(prose.Capital(b.Limit.Words()), taken, b.Capacity, prose.Percent(float64(taken)/float64(b.Capacity)), lost))
	}
	return rows
}
