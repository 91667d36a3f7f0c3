package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// This file puts an Occupancy into words: the working for each limit, what was
// assumed, and why a textbook's answer differs. It decides nothing; occupancy.go
// has the rules, and the steps here retell them in the kernel's own numbers.

const notAlwaysFaster = "Higher occupancy is not always faster: it only has to be enough to hide waits for memory. " +
	"Time the candidates on a real card."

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
	least := fmt.Sprintf("The least of these is %s. %s", prose.Count(o.BlocksPerSM, "block"), o.ratioStep())
	return append(steps, least)
}

// ratioStep works out the occupancy from the number of blocks.
func (o Occupancy) ratioStep() string {
	d := o.Device
	switch {
	case !d.IsMadeUp():
		warps := prose.Count(warpsFor(o.BlockSize), "warp")
		return fmt.Sprintf("%d × %s = %d of the SM's %d warps: %s occupancy.",
			o.BlocksPerSM, warps, o.WarpsPerSM, d.MaxWarpsPerSM(), prose.Percent(o.Ratio))
	case d.MaxThreadsPerSM > 0:
		return fmt.Sprintf("%d × %d = %d of the SM's %d threads: %s occupancy.",
			o.BlocksPerSM, o.BlockSize, o.ThreadsPerSM, d.MaxThreadsPerSM, prose.Percent(o.Ratio))
	}
	return "The SM's limit on threads was not stated, so there is no occupancy ratio."
}

// step works out how many blocks one limit allows.
func (o Occupancy) step(b Bound) string {
	if b.Blocks == 0 {
		return "not even one block fits."
	}
	switch b.Limit {
	case LimitBlocks:
		return fmt.Sprintf("an SM holds at most %s.", prose.Count(b.Capacity, "block"))
	case LimitThreads:
		return divideIntoBlocks(b.Capacity, b.PerBlock)
	case LimitWarps:
		return o.warpStep(b)
	case LimitSharedMem:
		return o.sharedMemStep(b)
	}
	return o.registerStep(b)
}

func (o Occupancy) warpStep(b Bound) string {
	threads := prose.Count(o.BlockSize, "thread")
	take := prose.Agree(o.BlockSize, "takes", "take")
	warps := prose.Count(b.PerBlock, "warp")
	return fmt.Sprintf("%s %s %s. The SM holds %d, and %s",
		threads, take, warps, b.Capacity, divideIntoBlocks(b.Capacity, b.PerBlock))
}

func (o Occupancy) sharedMemStep(b Bound) string {
	d := o.Device
	taken := prose.Count(o.SharedMem, "byte")
	if d.SharedMemReserve > 0 {
		taken += fmt.Sprintf(" + %d that the system reserves", d.SharedMemReserve)
	}
	taken += describeRounding(o.SharedMem+d.SharedMemReserve, b.PerBlock, d.SharedMemUnit)
	return fmt.Sprintf("a block takes %s. %s", taken, divideIntoBlocks(b.Capacity, b.PerBlock))
}

func (o Occupancy) registerStep(b Bound) string {
	d := o.Device
	division := divideIntoBlocks(b.Capacity, b.PerBlock)
	switch {
	case d.IsMadeUp():
		return fmt.Sprintf("a block takes %d × %d = %d. %s", o.BlockSize, o.Regs, b.PerBlock, division)
	case d.RegsGoToBlocks:
		warps := roundUp(warpsFor(o.BlockSize), d.WarpGranularity)
		asked := warps * WarpSize * o.Regs
		return fmt.Sprintf("warps count in pairs, so a block takes %d warps × 32 × %d = %d%s. %s",
			warps, o.Regs, asked, describeRounding(asked, b.PerBlock, d.RegUnit), division)
	}
	return o.registersByWarpStep()
}

// registersByWarpStep is for a card that hands registers to warps.
func (o Occupancy) registersByWarpStep() string {
	d := o.Device
	asked := WarpSize * o.Regs
	perWarp := d.regsPerWarp(o.Regs)
	taken := fmt.Sprintf("a warp takes 32 × %d = %d%s", o.Regs, asked, describeRounding(asked, perWarp, d.RegUnit))

	unrounded := d.RegsPerSM / perWarp
	warps := d.warpsWithRegs(o.Regs)
	held := fmt.Sprintf("%d registers hold %s", d.RegsPerSM, prose.Count(unrounded, "such warp"))
	if warps != unrounded {
		held += fmt.Sprintf(", rounded down to %d (a multiple of %d)", warps, d.WarpGranularity)
	}
	return fmt.Sprintf("%s. %s, and %s", taken, held, divideIntoBlocks(warps, warpsFor(o.BlockSize)))
}

// divideIntoBlocks returns "64 ÷ 6 = 10 blocks, rounded down."
func divideIntoBlocks(capacity, perBlock int) string {
	division := fmt.Sprintf("%d ÷ %d = %s", capacity, perBlock, prose.Count(capacity/perBlock, "block"))
	if capacity%perBlock != 0 {
		division += ", rounded down"
	}
	return division + "."
}

// describeRounding returns the clause that follows an amount which the card rounds up.
func describeRounding(asked, given, unit int) string {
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
	if o.BlocksPerSM > 0 && exceeds(o.SharedMem, d.MaxSharedMem) {
		notes = append(notes, fmt.Sprintf("%d bytes is over the default limit of %d for a block, "+
			"so this assumes that the kernel opted in with cudaFuncSetAttribute.",
			o.SharedMem, d.MaxSharedMem))
	}
	if o.BlocksPerSM > 0 && o.Regs == 0 && d.RegsPerSM > 0 {
		notes = append(notes, "No register count was given, so registers are assumed not to bind. "+
			"`nvcc -Xptxas -v` prints the count.")
	}
	return notes
}

// textbookNote gives the answer of plain division, and why the card holds fewer blocks.
func (o Occupancy) textbookNote() string {
	var division string // for the first limit that binds in the textbook
	var reasons []string
	for _, b := range o.Bounds {
		if division == "" && b.Textbook == o.TextbookBlocks {
			division = o.textbookDivision(b)
		}
		if b.Blocks < o.TextbookBlocks {
			reasons = append(reasons, o.Device.roundingReason(b.Limit))
		}
	}
	if o.BlocksPerSM == 0 {
		reasons = []string{"refuses the launch"}
	}
	ratio := float64(o.TextbookBlocks*o.BlockSize) / float64(o.Device.MaxThreadsPerSM)
	textbook := fmt.Sprintf("A textbook's plain division gives %s (%s), or %s occupancy, and an answer key may too.",
		prose.Count(o.TextbookBlocks, "block"), division, prose.Percent(ratio))
	return fmt.Sprintf("%s The card holds %d because it %s.", textbook, o.BlocksPerSM, prose.Join(reasons, "and"))
}

func (o Occupancy) textbookDivision(b Bound) string {
	switch b.Limit {
	case LimitWarps:
		return fmt.Sprintf("%d threads ÷ %d", o.Device.MaxThreadsPerSM, o.BlockSize)
	case LimitRegisters:
		return fmt.Sprintf("%d registers ÷ (%d × %d)", b.Capacity, o.BlockSize, o.Regs)
	case LimitSharedMem:
		return fmt.Sprintf("%d bytes ÷ %d", b.Capacity, o.SharedMem)
	}
	return "the limit on blocks"
}

// roundingReason says what the card does with a resource that a textbook leaves out.
func (d Device) roundingReason(limit Limit) string {
	switch limit {
	case LimitWarps:
		return "gives each block whole warps"
	case LimitRegisters:
		return "hands out registers in whole units, to whole warps"
	case LimitSharedMem:
		if d.SharedMemReserve > 0 {
			return "adds its own reserve to each block's shared memory"
		}
		return "rounds each block's shared memory up"
	}
	return ""
}

func (o Occupancy) String() string { return o.explain().String() }

// Markdown explains the occupancy for a notebook.
func (o Occupancy) Markdown() string { return o.explain().Markdown() }

func (o Occupancy) explain() *prose.Doc {
	var doc prose.Doc
	kernel := "blocks of " + o.describeNeeds()
	if len(o.Problems) > 0 {
		doc.Lead("%s cannot run on %s.", prose.Capital(kernel), o.Device.inSentence())
		explainProblems(&doc, o.Problems)
		doc.Lines(o.Notes()...)
		return &doc
	}
	held := fmt.Sprintf("%s, limited by %s", prose.Count(o.BlocksPerSM, "block"), o.limitWords())
	if o.Device.MaxThreadsPerSM > 0 {
		doc.Lead("%s occupancy: an SM of %s holds %s.", prose.Percent(o.Ratio), o.Device.inSentence(), held)
	} else {
		doc.Lead("An SM of %s holds %s.", o.Device.inSentence(), held)
	}
	doc.Say("For %s, each limit allows so many whole blocks:", kernel)
	doc.List(o.Working()...)
	doc.Table(o.usageRows())
	doc.Lines(o.Notes()...)
	doc.Lines(append(o.Advice(), notAlwaysFaster)...)
	return &doc
}

// describeNeeds returns "256 threads with 34 registers a thread".
func (o Occupancy) describeNeeds() string {
	var needs []string
	if o.Regs != 0 {
		needs = append(needs, prose.Count(o.Regs, "register")+" a thread")
	}
	if o.SharedMem != 0 {
		needs = append(needs, prose.Count(o.SharedMem, "byte")+" of shared memory")
	}
	threads := prose.Count(o.BlockSize, "thread")
	if len(needs) == 0 {
		return threads
	}
	return threads + " with " + prose.Join(needs, "and")
}

func (o Occupancy) usageRows() [][]string {
	rows := [][]string{{"Resource", "Taken", "Of", "Share", "Lost to rounding"}}
	for _, b := range o.Bounds {
		taken := b.PerBlock * o.BlocksPerSM
		share := prose.Percent(float64(taken) / float64(b.Capacity))
		lost := fmt.Sprint(b.Wasted * o.BlocksPerSM)
		if b.Limit == LimitWarps && o.IdleLanes > 0 {
			lost = prose.Count(o.IdleLanes*o.BlocksPerSM, "idle lane")
		}
		if b.Limit == LimitSharedMem && o.Device.SharedMemReserve > 0 {
			lost += ", with the reserve"
		}
		rows = append(rows, prose.Row(prose.Capital(b.Limit.Words()), taken, b.Capacity, share, lost))
	}
	return rows
}
