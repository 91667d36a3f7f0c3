package gpumodel

import (
	"fmt"

	"github.com/warpbook/warpbook/internal/prose"
)

// Device is a card, a bare compute capability, or a card made up for an exam.
// Get one from [FindDevice], [MustDevice] or [MadeUp].
type Device struct {
	Name   string `json:"name"`
	CC     string `json:"cc"`       // compute capability, such as "8.6"; empty if made up
	SMs    int    `json:"sm_count"` // 0 if not known, as for a bare capability
	Limits `json:"limits"`
	// Note says what was assumed in choosing the device, if anything.
	Note string `json:"note,omitempty"`
	// MemoryMiB is the size of its global memory, or 0 if that is not known.
	MemoryMiB int `json:"memory_mib,omitempty"`
	// Rates are zero if they are not known.
	Rates Rates `json:"rates,omitzero"`
}

// Limits are what a compute capability fixes. A limit of zero does not bind.
type Limits struct {
	MaxThreadsPerBlock int  `json:"max_threads_per_block"`
	MaxBlockDim        Dim3 `json:"max_block_dim"` // in threads, for each axis alone
	MaxGridDim         Dim3 `json:"max_grid_dim"`  // in blocks, for each axis alone

	MaxThreadsPerSM int `json:"max_threads_per_sm"` // resident at once
	MaxBlocksPerSM  int `json:"max_blocks_per_sm"`  // resident at once
	CoresPerSM      int `json:"cores_per_sm"`

	RegsPerSM        int  `json:"regs_per_sm"`
	MaxRegsPerBlock  int  `json:"max_regs_per_block"`
	MaxRegsPerThread int  `json:"max_regs_per_thread"`
	RegUnit          int  `json:"reg_unit"`          // registers are handed out in multiples of this
	RegsGoToBlocks   bool `json:"regs_go_to_blocks"` // on 1.x; later cards hand them to warps
	WarpGranularity  int  `json:"warp_granularity"`  // warps get registers in groups of this many

	SharedMemPerSM    int `json:"smem_per_sm"`     // bytes, like the four below
	MaxSharedMem      int `json:"max_smem"`        // for a block, by default
	MaxSharedMemOptIn int `json:"max_smem_opt_in"` // for a block, after opting in
	SharedMemUnit     int `json:"smem_unit"`       // shared memory is handed out in multiples of this
	SharedMemReserve  int `json:"smem_reserve"`    // the system adds this to every block
	SharedMemBanks    int `json:"smem_banks"`      // a count
}

// MaxWarpsPerSM returns how many warps an SM holds at once.
func (l Limits) MaxWarpsPerSM() int { return l.MaxThreadsPerSM / WarpSize }

// SM describes a made-up streaming multiprocessor, as an exam question does.
// A field left at zero does not bind.
type SM struct {
	Threads         int // resident at once
	Blocks          int // resident at once
	Regs            int
	SharedMem       int // bytes
	ThreadsPerBlock int // the largest block
}

// MadeUp returns a device with such SMs. It follows the textbook: plain
// division, with no rounding to warps or to allocation units.
func MadeUp(sm SM) Device {
	return Device{
		Name: "made-up card",
		Limits: Limits{
			MaxThreadsPerSM:    sm.Threads,
			MaxBlocksPerSM:     sm.Blocks,
			RegsPerSM:          sm.Regs,
			SharedMemPerSM:     sm.SharedMem,
			MaxThreadsPerBlock: sm.ThreadsPerBlock,
		},
	}
}

// WithSMs returns the device with so many SMs.
func (d Device) WithSMs(count int) Device {
	d.SMs = count
	return d
}

// IsMadeUp reports whether the device follows a textbook's plain division.
func (d Device) IsMadeUp() bool { return d.CC == "" }

// isBareCapability reports whether the device stands for a compute capability, and for no one card.
func (d Device) isBareCapability() bool { return d.Name == capabilityName(d.CC) }

// inSentence names the device inside a sentence, as "the Tesla T4" or "compute capability 7.5".
func (d Device) inSentence() string {
	if d.isBareCapability() {
		return d.Name
	}
	return "the " + d.Name
}

func (d Device) String() string { return d.explain().String() }

// Markdown describes the device and its limits for a notebook.
func (d Device) Markdown() string { return d.explain().Markdown() }

func (d Device) explain() *prose.Doc {
	var doc prose.Doc
	switch {
	case d.IsMadeUp():
		doc.Lead("A made-up card, worked by plain division")
	case d.isBareCapability():
		doc.Lead("%s", prose.Capital(d.Name))
	default:
		doc.Lead("%s, compute capability %s", d.Name, d.CC)
	}
	doc.Lines(d.Note, d.describeSMs())
	doc.Table(d.limitRows())
	if !d.IsMadeUp() {
		doc.Lines(
			fmt.Sprintf("The limits along x, y and z hold for each axis alone: "+
				"a block of %s is refused, because its product must also stay within %d.",
				d.MaxBlockDim.Shape(), d.MaxThreadsPerBlock),
			fmt.Sprintf("Two limits on threads are different things: %d is for one block, "+
				"and %d for one SM, which is meant to hold several blocks at once: %d warps in all.",
				d.MaxThreadsPerBlock, d.MaxThreadsPerSM, d.MaxWarpsPerSM()))
	}
	return &doc
}

func (d Device) describeSMs() string {
	switch {
	case d.SMs <= 0:
		return "The number of SMs is not known: it differs from card to card."
	case d.CoresPerSM == 0:
		return fmt.Sprintf("It has %s.", prose.Count(d.SMs, "SM"))
	}
	return fmt.Sprintf("It has %s (streaming multiprocessors) of %d cores each. "+
		"A block runs on one SM, not on one core.",
		prose.Count(d.SMs, "SM"), d.CoresPerSM)
}

// limitRows returns a table of the limits that the device has.
func (d Device) limitRows() [][]string {
	rows := [][]string{{"Limit", "Value"}}
	addCount := func(name string, limit int) {
		if limit != 0 {
			rows = append(rows, prose.Row(name, limit))
		}
	}
	addAxes := func(name string, limit Dim3) {
		if limit.X != 0 {
			rows = append(rows, prose.Row(name, limit.join(3, ", ")))
		}
	}
	addBytes := func(name string, limit int) {
		if limit != 0 {
			rows = append(rows, prose.Row(name, prose.Bytes(limit)))
		}
	}
	addCount("Threads in a block", d.MaxThreadsPerBlock)
	addAxes("Threads along a block's x, y, z", d.MaxBlockDim)
	addAxes("Blocks along a grid's x, y, z", d.MaxGridDim)
	addCount("Threads on an SM at once", d.MaxThreadsPerSM)
	addCount("Blocks on an SM at once", d.MaxBlocksPerSM)
	addCount("Registers in an SM, split among its threads", d.RegsPerSM)
	addCount("Registers for a block", d.MaxRegsPerBlock)
	addCount("Registers for a thread", d.MaxRegsPerThread)
	addBytes("Shared memory in an SM, split among its blocks", d.SharedMemPerSM)
	addBytes("Shared memory for a block", d.MaxSharedMem)
	if d.MaxSharedMemOptIn != d.MaxSharedMem {
		rows = append(rows, prose.Row("Shared memory for a block, opted in", prose.Bytes(d.MaxSharedMemOptIn)))
	}
	return rows
}
