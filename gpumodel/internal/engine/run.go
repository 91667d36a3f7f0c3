package engine

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/halt"
)

// Limits of one launch.
const (
	MaxThreads      = 1 << 28
	MaxBlocks       = 1 << 26
	MaxBlockThreads = 1 << threadBits
)

// blocksPerProgress is how many blocks run between two reports of progress.
const blocksPerProgress = 16

// Site is a place in a kernel's source. Sites are told apart by their address.
type Site struct {
	Source string // such as "cell 3" or "add.cu"
	Line   int
	Text   string // of that line, for findings to quote; it may be empty
}

// Op is what an access does.
type Op uint8

// The operations.
const (
	Load Op = iota
	Store
	Atomic

	opCount = iota
)

var opVerbs = [opCount]string{Load: "read", Store: "wrote", Atomic: "atomically updated"}

// Verb says what an access did, for a finding.
func (op Op) Verb() string { return opVerbs[op] }

// Settings are what a launch runs under.
type Settings struct {
	Device      gpumodel.Device
	SegmentSize int   // bytes in a sector of global memory; a power of two up to 256
	TraceBlocks []int // nil traces the first and last few blocks
	StepLimit   int64 // for each block, before it counts as an endless loop
	// OnRequest, if set, sees each request as it is counted.
	OnRequest func(Request)
	// Owner is the run that the launch is a part of. It is told of steps and progress.
	Owner *halt.Run
	// Lockstep says that the front end runs whole warps of CUDA C, so that its
	// counts are exact, and that cures are to be worded in C.
	Lockstep bool
	// Observer, unless it is nil, is told which bytes the launch used.
	Observer Observer
	// Budget, unless it is nil, takes the place of the engine's own limit on stamps.
	Budget Budget
	// Patience, unless it is nil, ends a long launch that follows a fault.
	Patience *Patience
	// Backwards says that the blocks begin from the last.
	Backwards bool
	// Overlapping says that a block gives way to others at each barrier, and at some or all atomics.
	Overlapping bool
}

// Abort is what the engine panics with when a launch outgrows a limit. The
// front end recovers it and passes it to [Run.Stop].
type Abort string

// Run is one launch in progress, and then its results.
type Run struct {
	Settings
	Launch gpumodel.Launch

	Tracks     []*Track  // in the order of first use
	Faults     []*Fault  // in the order of first occurrence
	Events     []Event   // of the traced blocks
	Requests   []Request // the first few hundred of the traced blocks
	TraceCut   bool      // the trace reached its bound
	Diverged   bool      // threads were grouped into requests by guesswork
	BlocksDone int       // blocks that ran to their end
	IsCut      bool      // it was ended early, for want of [Patience]

	// Efforts is for the front end to set, if it knows its kernel's instructions. It then counts the Lengths too.
	Efforts []LineEffort
	Lengths Lengths

	// Locate finds the source of the access in progress, for a front end that
	// has no sites. It is called once for each fault.
	Locate func() *Site
	// LoopAround returns the innermost loop that holds two sites, or nil, and whether that has a
	// barrier or a __syncwarp. It is nil for a front end that does not know its kernel's loops.
	LoopAround func(a, b *Site) (loop *Site, synchronises bool)
	// IsBareWait reports whether a site is in a loop that does nothing but test memory. It may be nil.
	IsBareWait func(*Site) bool
	// LanesInStep says that the card is one whose lanes do not make progress on their own. It decides only words.
	LanesInStep bool
	Ordering    // for the front end to set before the first block

	// UnfencedLock is where a lock was taken and relied on, in a kernel with no fence after any.
	UnfencedLock *Site
	// Unchecked is an allocation in which a race may have been missed, for lack of room for its crowds.
	Unchecked *Allocation
	// UnfollowedHeap is where threads shared memory from a kernel's malloc that the front end had no room to check.
	UnfollowedHeap *Site

	begun          int   // blocks
	suspended      int   // of those
	lastBarrier    *Site // that the current block has passed; nil if none, or not known
	news           blockNews
	deviceMessages messages
	systemMessages messages           // for the host, so they outlive the launch
	histories      map[int][]syncStep // by block
	waits          []*Site            // see [Run.NoteWait]
	crowdMembers   int

	block         int  // the one that is running; -1 before the first
	sampled       int  // the block of each track's [Sample]
	phase         int  // barriers that it has passed
	tracing       bool // whether its accesses are added to the trace
	clock         clock
	pages         pageSource
	segmentShift  uint       // a sector is 1<<segmentShift bytes
	sectorScratch []int      // reused for the sectors of each request
	cellScratch   []cellWord // likewise, for the cells of a whole block's access
	threadState
}

// Start begins a launch. If the device or a limit refuses it, the run has that
// fault, ok is false, and only [Run.Finish] may be called.
func Start(settings Settings, launch gpumodel.Launch) (r *Run, ok bool) {
	r = &Run{
		Settings:     settings,
		Launch:       launch,
		block:        -1,
		sampled:      launch.Grid.Count() / 2,
		pages:        pageSource{budget: settings.Budget},
		segmentShift: uint(bits.TrailingZeros(uint(settings.SegmentSize))),
	}
	if reason := refusal(settings.Device, launch); reason != "" {
		r.Refuse(reason)
		return r, false
	}
	return r, true
}

// refusal says why the device or the simulator cannot run a launch. It is empty if they can.
func refusal(device gpumodel.Device, launch gpumodel.Launch) string {
	if err := device.Check(launch).Err(); err != nil {
		return err.Error()
	}
	threads := launch.Block.Count()
	if threads > MaxBlockThreads {
		return fmt.Sprintf("The simulator runs blocks of up to %d threads, as real cards do, and this block has %d.",
			MaxBlockThreads, threads)
	}
	if launch.Threads() > MaxThreads || launch.Grid.Count() > MaxBlocks {
		return fmt.Sprintf("A card would run this, but the simulator takes at most %d threads in %d blocks.\n"+
			"Reduce the data's size: %d blocks of %d threads would fit.",
			MaxThreads, MaxBlocks, min(MaxThreads/threads, MaxBlocks), threads)
	}
	return ""
}

// BeginBlock starts the next block, whose shared memory holds nothing yet, and returns its number.
func (r *Run) BeginBlock() int {
	r.countLogs()
	r.countLengths()
	r.keepHistory()
	r.BlocksDone = r.begun - r.suspended
	if r.begun%blocksPerProgress == 0 {
		r.showProgress(r.BlocksDone)
	}
	r.block = r.begun
	if r.Backwards {
		r.block = r.Launch.Grid.Count() - 1 - r.begun
	}
	r.begun++
	r.phase = 0
	r.lastBarrier = nil
	r.Patience.Spend(r.steps * accessUnits)
	r.steps = 0
	r.pollAfter = 0
	r.clock.beginBlock(r.block)
	r.news.reset()
	r.enterBlock()
	return r.block
}

// Block returns the number of the block that is running.
func (r *Run) Block() int { return r.block }

// enterBlock readies the trace and the tracks for a block that has begun or been resumed.
func (r *Run) enterBlock() {
	r.tracing = !r.TraceCut && r.Traces(r.block)
	for _, t := range r.Tracks {
		t.enterBlock()
	}
	r.Owner.Step()
}

func (r *Run) showProgress(blocksDone int) {
	r.Owner.Progress("launch", int64(blocksDone), int64(r.Launch.Grid.Count()))
}

// Barrier orders all of the block's earlier accesses before its later ones. Its site may be nil.
func (r *Run) Barrier(site *Site) {
	r.countLogs()
	r.phase++
	r.lastBarrier = site
	r.clock.beginPhase()
	r.rememberBarrier()
	r.poolAtBarrier()
}

// SyncWarp orders the accesses of the lanes in mask among themselves.
func (r *Run) SyncWarp(warp int, mask uint32) {
	present := r.lanesOf(warp)
	r.poolInWarp(warp, mask&present)
	if mask&present == present {
		r.clock.syncWholeWarp(warp)
	} else {
		r.clock.syncLanes(warp, mask)
	}
}

// WarpsInBlock counts a partly filled warp too.
func (r *Run) WarpsInBlock() int { return (r.Launch.Block.Count() + warpSize - 1) / warpSize }

// lanesOf returns the lanes of a warp that have a thread.
func (r *Run) lanesOf(warp int) uint32 {
	return firstLanes(min(warpSize, r.Launch.Block.Count()-warp*warpSize))
}

// Finish ends the launch, however far it got. It must be called once.
func (r *Run) Finish() {
	r.countLogs()
	r.countLengths()
	if !r.IsCut && !slices.ContainsFunc(r.Faults, (*Fault).endsLaunch) {
		r.BlocksDone = r.begun
	}
	for _, t := range r.Tracks {
		t.finish()
	}
	r.dropExplainedReads()
	r.mergeOutOfBounds()
	r.markEarlierHalves()

	// A report keeps the run alive, so let go of what only the checks needed.
	r.clock.laneSynced = nil
	r.pages.finish()
	r.Budget = nil
	r.news = blockNews{}
	r.deviceMessages = nil
	r.histories = nil
	r.Locate = nil
	r.LoopAround = nil
	r.IsBareWait = nil
	r.Observer = nil
	r.showProgress(r.Launch.Grid.Count())
}

// ThreadID names a thread by its block's number and its own, each along x first.
type ThreadID struct{ Block, Thread int }

// Thread returns the built-in variables of a thread of this launch.
func (r *Run) Thread(id ThreadID) gpumodel.Thread {
	return gpumodel.Thread{
		ThreadIdx: Position(r.Launch.Block, id.Thread),
		BlockIdx:  Position(r.Launch.Grid, id.Block),
		BlockDim:  r.Launch.Block,
		GridDim:   r.Launch.Grid,
	}
}

// Position returns the i-th position within size, counting along x first.
func Position(size gpumodel.Dim3, i int) gpumodel.Dim3 {
	return gpumodel.Dim3{X: i % size.X, Y: i / size.X % size.Y, Z: i / size.X / size.Y}
}
