package replay

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Which block will have a fault is not known beforehand, and a launch cannot be run again, since its program may read
// input or write files. So besides the blocks that were asked for and the last, where a missing guard shows, every
// block is recorded for as long as a budget lasts.

// budget counts steps, and their variables and accesses. It keeps the time that recording adds to about a second.
const budget = 500_000

// A Request says what the user wants to see. One request may serve several launches, which then share its budget.
type Request struct {
	Blocks []int // numbered along x first; with none, the first block and those with findings
	Warps  []int // those to favour if steps must be cut; with none, all alike

	spent int // of the budget
}

// A Recorder takes the steps of one launch.
type Recorder struct {
	request *Request
	run     *engine.Run
	blocks  map[int]*block // those that are recorded
	steps   []*Step        // those that are still held, in the order of running

	moments     map[*engine.Fault]*moment // of the first fault with each cause
	causes      map[cause]bool
	faultsTaken int // of the run's
}

// A block is the state of one that is recorded.
type block struct {
	steps     int     // so far, held or not
	warpSteps []int   // likewise, by warp
	phase     int     // the barriers that it has passed
	latest    *Step   // nil before the first
	latestOf  []*Step // by warp
	// warps is shared with steps, so it is copied before a change.
	warps []warpState
	// hasGaps says that the front end had no room for some of its steps.
	hasGaps bool
}

// NewRecorder returns a recorder for a run that has just started.
func NewRecorder(request *Request, run *engine.Run) *Recorder {
	return &Recorder{
		request: request,
		run:     run,
		blocks:  map[int]*block{},
		moments: map[*engine.Fault]*moment{},
		causes:  map[cause]bool{},
	}
}

// BeginBlock reports whether a block that has just begun is to be recorded.
func (r *Recorder) BeginBlock(number int) bool {
	r.placeNewFaults()
	isLast := number == r.run.Launch.Grid.Count()-1
	if !r.isChosen(number) && !isLast && r.request.spent >= budget {
		return false
	}
	warps := r.run.WarpsInBlock()
	r.request.spent += warps // A block of no steps also takes room.
	r.blocks[number] = &block{
		warpSteps: make([]int, warps),
		latestOf:  make([]*Step, warps),
		warps:     make([]warpState, warps),
	}
	return true
}

func (r *Recorder) isChosen(block int) bool {
	if len(r.request.Blocks) == 0 {
		return block == 0
	}
	return slices.Contains(r.request.Blocks, block)
}

// Add takes a step that has ended.
func (r *Recorder) Add(step *Step) {
	b := r.blocks[step.Block]
	step.number = b.steps
	step.numberInWarp = b.warpSteps[step.Warp]
	step.phase = b.phase
	step.warps = b.warps
	step.shareValuesWith(b.latestOf[step.Warp])
	b.steps++
	b.warpSteps[step.Warp]++
	b.latest = step
	b.latestOf[step.Warp] = step
	r.request.spent += 1 + len(step.Variables) + len(step.accesses)

	r.steps = append(r.steps, step)
	for _, fault := range step.Faults {
		r.moments[fault].first = step
	}
	r.placeNewFaults()
	if len(r.steps) == maxHeld {
		r.thin()
	}
}

// shareValuesWith saves the memory of the variables that an earlier step, which may be nil, has with the same values.
func (s *Step) shareValuesWith(earlier *Step) {
	if earlier == nil {
		return
	}
	for i := range min(len(s.Variables), len(earlier.Variables)) {
		if old := earlier.Variables[i].Values; *old == *s.Variables[i].Values {
			s.Variables[i].Values = old
		}
	}
}

// Omit says that a warp took some steps of which the front end kept nothing.
func (r *Recorder) Omit(blockNumber, warp, steps int) {
	b := r.blocks[blockNumber]
	b.steps += steps
	b.warpSteps[warp] += steps
	b.hasGaps = true
}

// Wait says that some lanes have come to a barrier, in their warp's latest step.
func (r *Recorder) Wait(blockNumber, warp int, lanes uint32, site *engine.Site) {
	state := r.blocks[blockNumber].change(warp)
	state.waits = append(slices.Clip(state.waits), wait{lanes: lanes, site: site})
}

// End says that some lanes have left the kernel.
func (r *Recorder) End(blockNumber, warp int, lanes uint32) {
	r.blocks[blockNumber].change(warp).ended |= lanes
}

// change returns a warp's state, for a change that shows from the block's latest step on.
func (b *block) change(warp int) *warpState {
	b.warps = slices.Clone(b.warps)
	if b.latest != nil && !b.latest.opensBarrier {
		b.latest.warps = b.warps
	}
	return &b.warps[warp]
}

// OpenBarrier says that the threads of a block go on from their barrier.
func (r *Recorder) OpenBarrier(blockNumber int) {
	r.placeNewFaults()
	b := r.blocks[blockNumber]
	b.phase++
	if b.latest != nil {
		b.latest.opensBarrier = true
	}
	b.warps = slices.Clone(b.warps)
	for i := range b.warps {
		b.warps[i].waits = nil
	}
}
