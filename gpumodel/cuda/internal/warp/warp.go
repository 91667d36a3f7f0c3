package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// The three kinds of closure to which code is compiled.
type (
	// An expr returns the register that holds its value. That may be a variable's own, so the
	// caller must not write to it.
	expr func(w *warp) *register
	// A condition returns the active lanes for which it holds.
	condition func(w *warp) uint32
	// A stmt leaves in w.mask the lanes that go on to the next statement.
	stmt func(w *warp)
)

// A warp is the state of one warp of the running block. It is used again for later blocks and launches.
type warp struct {
	*launch
	length  int64      // of what it has run in this block; see [engine.Effort.Length]
	mask    uint32     // the active lanes
	present uint32     // the lanes that have a thread
	regs    []register // of the running function
	index   int        // within the block

	broke     uint32 // lanes that have left the innermost loop or switch by a break
	continued uint32 // lanes that wait for the innermost loop's next turn

	frames    [][]register // the registers for each depth of call
	depth     int          // calls in progress
	arguments []*register  // a stack of the arguments of built-in functions
	localMemory

	// The built-in library's code has no lines of its own. What it does is put down to the last
	// call that the user's code made.
	callerLine *Line
	callerSite *engine.Site

	threadIdx    [3]register // by axis
	printingLane int         // the lane whose printf is being formatted

	// See path.go and resume.go.
	parked     []*path
	running    uint32   // the lanes that the closures are running for, active or not
	seeking    bool     // they are on their way back to a stop
	route      []int    // that stop; when not seeking, the calls in progress that may stop
	callResult register // of the warp function at which they were parked

	statements map[int]*recordedStatement // the latest to begin, by depth of call; see record.go

	// See poll.go.
	samples        map[*pollPoint]sample
	privateChanges int64         // counts what changes the warp's state, outside its registers
	deciding       engine.Manner // of the strong reads in progress
}

func newWarp(index int) *warp {
	return &warp{
		index:       index,
		localMemory: localMemory{lasting: map[lastingKey]*memory.Block{}},
		samples:     map[*pollPoint]sample{},
		statements:  map[int]*recordedStatement{},
	}
}

// thread returns a lane's number within the block.
func (w *warp) thread(lane int) int { return w.index*warpSize + lane }

// setEachLane gives each active lane of r its own value, in the order of the lanes.
func (w *warp) setEachLane(r *register, value func(lane int) uint64) {
	to := r.forWriting()
	for mask := w.mask; mask != 0; mask &= mask - 1 {
		lane := lowestLane(mask)
		to[lane] = value(lane)
	}
}

// The runtime's codes for what ends a kernel.
const (
	illegalAddress    = 700
	timedOut          = 702
	assertFailed      = 710
	misalignedAddress = 716
	launchFailed      = 719
)

// kernelEnded is the panic that unwinds a launch that cannot go on.
type kernelEnded struct{}

// abort reports a fault after which a real kernel would not go on either, and does not return.
//
// As for every fault that this package words, the text has up to three lines: what the thread did,
// what a real card would do, and the cure.
func (w *warp) abort(kind engine.Kind, lane int, site *engine.Site, code int, text string) {
	if w.isOnRecord() {
		w.ensureStep(site)
	}
	w.Run.Report(kind, w.thread(lane), site, text)
	w.Error = code
	panic(kernelEnded{})
}
