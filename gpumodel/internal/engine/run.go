// Package engine checks and counts the memory accesses of one launch. Two front
// ends drive it: Go kernels a thread at a time ([Run.Access]), and CUDA C a warp
// at a time ([Run.WarpAccess]). A front end moves the data itself, for the
// accesses that the engine lets through. Blocks run one after another.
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
	maxShadowBytes  = 4 << 30
)

const warpSize = gpumodel.WarpSize

// Site is a place in a kernel's source. Sites are told apart by their address.
type Site struct {
	Source string // such as "cell 3" or "add.cu"
	Line   int
}

// Op is what an access does.
type Op uint8

// The operations.
const (
	Load Op = iota
	Store
	Atomic
)

// Settings are what a launch runs under.
type Settings struct {
	Device      gpumodel.Device
	SegmentSize int   // bytes in a sector of global memory; a power of two up to 256
	TraceBlocks []int // nil traces the first and last few blocks
	StepLimit   int64 // for each block, before it counts as an endless loop
	// Owner is the run that the launch is a part of. It is told of steps and progress.
	Owner *halt.Run
	// Lockstep says that the front end runs whole warps of CUDA C, so that its
	// counts are exact, and that cures are to be worded in C.
	Lockstep bool
}

// Abort is what the engine panics with when a launch outgrows a limit. The
// front end recovers it and passes it to [Run.Stop].
type Abort string

// Run is one launch in progress, and then its results.
type Run struct {
	Settings
	Launch gpumodel.Launch

	Tracks     []*Track // in the order of first use
	Faults     []*Fault
	Events     []Event
	Requests   []Request
	TraceCut   bool // the trace reached its bound
	Diverged   bool // lanes were regrouped by guesswork
	BlocksDone int

	// Locate finds the source of the access in progress, for a front end that
	// has no sites. It is called once for each fault.
	Locate func() *Site
	// GlobalOrdered says that the kernel orders its global accesses by fences or
	// locks, and RetriesReads that it has a compare-and-swap, which makes a stale
	// read harmless. The race check cannot follow either, and stands back.
	GlobalOrdered, RetriesReads bool

	block, phase           int
	clock                  stamp // the current tick, in place
	blockStart, phaseStart stamp
	blockTicks             []uint32 // the tick at which each block began
	warpSynced             [MaxBlockThreads / warpSize]stamp
	laneSynced             *[MaxBlockThreads][warpSize]stamp
	segmentShift           uint
	tracing, raisingFlag   bool
	freshPages             []page
	shadowBytes            int
	regrouper
}

// Start begins a launch. If the device or a limit refuses it, the run has that
// fault, ok is false, and only [Run.Finish] may be called.
func Start(settings Settings, launch gpumodel.Launch) (r *Run, ok bool) {
	r = &Run{Settings: settings, Launch: launch, block: -1, segmentShift: uint(bits.TrailingZeros(uint(settings.SegmentSize)))}
	if err := settings.Device.Check(launch).Err(); err != nil {
		r.Refuse(err.Error())
		return r, false
	}
	switch threads := launch.Block.Count(); {
	case threads > MaxBlockThreads:
		r.Refuse(fmt.Sprintf("The simulator runs blocks of up to %d threads, as real cards do, and this block has %d.", MaxBlockThreads, threads))
	case launch.Threads() > MaxThreads || launch.Grid.Count() > MaxBlocks:
		r.Refuse(fmt.Sprintf("A card would run this, but the simulator takes at most %d threads in %d blocks.\nReduce the data's size: %d blocks of %d threads would fit.",
			MaxThreads, MaxBlocks, min(MaxThreads/threads, MaxBlocks), threads))
	}
	return r, len(r.Faults) == 0
}

// BeginBlock starts the next block, whose shared memory holds nothing yet.
func (r *Run) BeginBlock() {
	r.flush()
	r.block++
	r.phase, r.steps, r.polled = 0, 0, 0
	r.tick()
	r.blockStart, r.phaseStart = r.clock, r.clock
	r.blockTicks = append(r.blockTicks, r.clock.tick())
	r.BlocksDone = r.block
	r.tracing = !r.TraceCut && r.Traces(r.block)
	for _, t := range r.Tracks {
		if t.Space == Shared {
			t.oldest = r.blockStart
		}
		if r.tracing {
			t.quick = [3]*Stream{}
		}
	}
	r.Owner.Step()
	if r.block%16 == 0 {
		r.Owner.Progress("launch", int64(r.block), int64(r.Launch.Grid.Count()))
	}
}

// Barrier orders all of the block's earlier accesses before its later ones.
func (r *Run) Barrier() {
	r.flush()
	r.phase++
	r.tick()
	r.phaseStart = r.clock
}

// SyncWarp orders the accesses of the lanes in mask among themselves.
func (r *Run) SyncWarp(warp int, mask uint32) {
	r.tick()
	if mask&r.lanesOf(warp) == r.lanesOf(warp) {
		r.warpSynced[warp] = r.clock
		return
	}
	if r.laneSynced == nil {
		r.laneSynced = new([MaxBlockThreads][warpSize]stamp)
	}
	for lane := range lanes(mask) {
		for other := range lanes(mask) {
			r.laneSynced[warp*warpSize+lane][other] = r.clock
		}
	}
}

// lanesOf returns the lanes of a warp that have a thread.
func (r *Run) lanesOf(warp int) uint32 {
	return uint32(uint64(1)<<min(warpSize, r.Launch.Block.Count()-warp*warpSize) - 1)
}

func lanes(mask uint32) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for ; mask != 0 && yield(bits.TrailingZeros32(mask)); mask &= mask - 1 {
		}
	}
}

func (r *Run) tick() {
	if r.clock.tick() == maxTick {
		panic(Abort(fmt.Sprintf("The launch passed %d barriers, the most that the simulator follows. Reduce the data's size.", maxTick)))
	}
	r.clock += 1 << tickShift
}

// Finish ends the launch, however far it got. It must be called once.
func (r *Run) Finish() {
	r.flush()
	if r.block >= 0 && !slices.ContainsFunc(r.Faults, (*Fault).ends) {
		r.BlocksDone = r.block + 1
	}
	for _, t := range r.Tracks {
		t.finish()
	}
	r.settleFaults()
	r.laneSynced, r.Locate, r.freshPages = nil, nil, nil
	blocks := int64(r.Launch.Grid.Count())
	r.Owner.Progress("launch", blocks, blocks)
}

// ThreadID names a thread by its block's number and its own, each along x first.
type ThreadID struct{ Block, Thread int }

// Thread returns the built-in variables of a thread of this launch.
func (r *Run) Thread(id ThreadID) gpumodel.Thread {
	l := r.Launch
	return gpumodel.Thread{ThreadIdx: Position(l.Block, id.Thread), BlockIdx: Position(l.Grid, id.Block), BlockDim: l.Block, GridDim: l.Grid}
}

// Position returns the i-th position within size, counting along x first.
func Position(size gpumodel.Dim3, i int) gpumodel.Dim3 {
	return gpumodel.Dim3{X: i % size.X, Y: i / size.X % size.Y, Z: i / size.X / size.Y}
}

func (r *Run) owner(s stamp) ThreadID {
	if s >= r.blockStart {
		return ThreadID{r.block, s.thread()}
	}
	later, _ := slices.BinarySearch(r.blockTicks, s.tick()+1)
	return ThreadID{later - 1, s.thread()}
}
