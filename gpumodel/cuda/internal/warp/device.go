package warp

import (
	"fmt"
	"strconv"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diagnose"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/effort"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
)

// Device runs a program's kernels.
type Device struct {
	Printed []byte // by kernels, and not yet taken
	// Steps is what the program may still take. A launch ends when it is below 0.
	Steps int64
	// Discounts says that the steps of fast paths are mostly given back. Refunded counts those that have been.
	Discounts bool
	Refunded  int64
	// UnsetArgs holds the mark of each argument of the next launch. It is nil if all are set.
	UnsetArgs []unset.Mark
	// WholeBlocks is the run's use of package wholeblock. If it is nil, that is offered no block.
	WholeBlocks *wholeblock.Work
	// NewRecorder, if it is set before any launch, is asked for a recorder for each. It may give nil.
	NewRecorder func(*engine.Run) *replay.Recorder

	program       *ir.Program
	history       *diagnose.History
	space         *memory.Space
	compiled      map[*ir.Func]*function
	lines         map[engine.Site]*Line // with the counts of the launch in progress
	dynamicShared *memory.Block         // what every "extern __shared__" array names
	survey        *survey
	reckoner      *effort.Reckoner
	counters      map[*ir.Stmt]*counter
	plan          *wholeblock.Plan
	stops         int                         // how many have been numbered
	loopOf        map[*engine.Site]*loopPlace // the innermost around each site that is in one

	spareWarps [][]*warp // each as many as the largest block has needed
	sparePaths []*path

	sharedBlocks []*memory.Block               // of the launch in progress
	unsetFaults  map[unset.Cause]*engine.Fault // of the launch in progress
	unsetPieces  [warpSize]unset.Piece         // of the copy in progress, by lane
}

// NewDevice returns a device that works in space.
func NewDevice(program *ir.Program, space *memory.Space, history *diagnose.History, steps int64) *Device {
	d := &Device{
		Steps:         steps,
		program:       program,
		space:         space,
		history:       history,
		compiled:      map[*ir.Func]*function{},
		lines:         map[engine.Site]*Line{},
		unsetFaults:   map[unset.Cause]*engine.Fault{},
		dynamicShared: space.Reserve(memory.Shared),
		survey:        newSurvey(program),
		reckoner:      effort.NewReckoner(),
		counters:      map[*ir.Stmt]*counter{},
		loopOf:        map[*engine.Site]*loopPlace{},
	}
	d.plan = d.newPlan()
	return d
}

// Result is what a launch did.
type Result struct {
	Kernel    *ir.Func
	Run       *engine.Run      // its faults, and its counts of memory traffic
	Shape     gpumodel.Launch  // as it was written, without static shared memory
	Lines     []Line           // those that ran, in no order
	Events    []Event          // of the traced blocks
	EventsCut bool             // there were too many to keep
	Notes     []string         // on what is no fault, but is unlikely to be meant
	Refused   bool             // by the card
	overruns  []overrun        // one for each access that went out of bounds
	Error     int              // the runtime's code, if the kernel ended early
	Recorder  *replay.Recorder // of its steps, or nil
}

// StaticShared returns the bytes of shared memory that a kernel declares. Like
// Launch, it fails through token.Fail if the kernel cannot be compiled.
func (d *Device) StaticShared(kernel *ir.Func) int {
	return d.compile(kernel).totalUsage().sharedBytes()
}

// Launch runs a kernel on the scalars that carry its arguments.
func (d *Device) Launch(settings engine.Settings, kernel *ir.Func, shape gpumodel.Launch, args []uint64) *Result {
	f := d.compile(kernel)
	before := d.snapshotForSecondTry(f)
	stepsLeft := d.Steps
	l := d.run(settings, f, shape, args)
	result := l.Result // A copy does not keep the rest of the launch alive.
	result.Lines = f.takeLines()
	for _, line := range result.Lines {
		l.Run.Efforts = append(l.Run.Efforts, engine.LineEffort{Site: &line.Site, Runs: line.Runs, Lanes: line.Lanes})
	}
	l.tryBackwards(before, stepsLeft-d.Steps)
	l.settleUnset()
	return &result
}

// run takes a kernel through its whole grid once.
func (d *Device) run(settings engine.Settings, f *function, shape gpumodel.Launch, args []uint64) *launch {
	kernel := f.Func
	uses := f.totalUsage()
	run, ok := startRun(settings, kernel, shape.WithSharedMem(shape.SharedMem+uses.sharedBytes()))
	defer run.Finish()
	run.Ordering = f.traits.ordering()
	run.KeepsCrowds = run.KeepsCrowds || settings.Overlapping
	run.LoopAround = d.loopAround

	l := &launch{
		Result: Result{Kernel: kernel, Run: run, Shape: shape, Refused: !ok},
		device: d,
		space:  d.space,
		entry:  f,
		args:   args,

		independentLanes: hasIndependentLanes(settings.Device),
	}
	if ok {
		if uses.dynamicShared != nil {
			d.allocateDynamicShared(uses.dynamicShared, shape.SharedMem)
		}
		d.sharedBlocks = d.sharedBlocksOf(uses)
		if d.NewRecorder != nil && !l.ByLibrary() && !settings.Backwards {
			l.Recorder = d.NewRecorder(run)
			l.names = newElementNames(d.space)
		}
		l.runGrid()
	}
	run.Efforts = f.takeEfforts()
	return l
}

// hasIndependentLanes reports whether a card is of compute capability 7.0 or later, or is made up.
func hasIndependentLanes(card gpumodel.Device) bool {
	capability, err := strconv.ParseFloat(card.CC, 64)
	return err != nil || capability >= 7
}

// startRun is engine.Start, with the kernel's own limit on the size of a block.
func startRun(settings engine.Settings, kernel *ir.Func, shape gpumodel.Launch) (run *engine.Run, ok bool) {
	settings.Lockstep = true
	run, ok = engine.Start(settings, shape)
	if ok && kernel.MaxThreads > 0 && shape.Block.Count() > kernel.MaxThreads {
		run.Refuse(fmt.Sprintf("The block has %d threads, and `__launch_bounds__` of `%s` allows %d.",
			shape.Block.Count(), kernel.Name, kernel.MaxThreads))
		return run, false
	}
	return run, ok
}

// allocateDynamicShared gives the "extern __shared__" array v the bytes that a launch asked for.
func (d *Device) allocateDynamicShared(v *ir.Var, bytes int) {
	b := d.dynamicShared
	b.Checked = engine.NewAllocation(v.Name, engine.Shared, bytes, v.Type.Innermost().Size())
	b.Data = b.Checked.Data
	b.Size = bytes
	b.Checked.MarkSet(0, bytes)
	b.BeginVariable(d.space.OriginOf(v))
}

// takeLines returns the lines that a kernel has run, and clears their counts for the next launch.
func (f *function) takeLines() (ran []Line) {
	for _, reached := range f.withCallees() {
		for _, line := range reached.lines {
			if line.Counts != (tally.Counts{}) {
				ran = append(ran, *line)
				line.Counts = tally.Counts{}
			}
		}
	}
	return ran
}
