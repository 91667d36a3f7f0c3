package warp

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A launch is what the warps of a running kernel share.
type launch struct {
	Result
	device *Device
	space  *memory.Space
	entry  *function // the kernel, compiled
	args   []uint64

	// The built-in variables, by axis. Each block has its own blockIdx, and each warp its own threadIdx.
	blockDim, gridDim [3]register
	// independentLanes says that the card's lanes make progress on their own, as from compute capability 7.0.
	independentLanes bool

	blockState // of the one that is running
	suspended  []*suspendedBlock

	writes  int64 // counts the stores and atomics that may have changed what other threads see
	headway int64 // counts the times that lanes have left a wait, or ended

	open    openStep      // see record.go
	names   *elementNames // nil unless the launch is recorded
	fast    fastPath
	heap    heapUse
	offsets engine.Offsets // of the access in progress
}

func (l *launch) runGrid() {
	defer func() {
		l.interruptStep()
		if l.fast.kernel != nil {
			l.fast.kernel.End()
		}
		l.releaseWarps(&l.blockState)
		for _, b := range l.suspended {
			l.releaseWarps(&b.blockState)
		}
		switch reason := recover().(type) {
		case nil, kernelEnded:
		case engine.Abort:
			l.Run.Stop(reason)
		default:
			panic(reason)
		}
	}()

	l.nameArguments()
	l.Run.LanesInStep = !l.independentLanes
	l.Run.IsBareWait = l.device.isBareWait
	setDim3(&l.blockDim, l.Shape.Block)
	setDim3(&l.gridDim, l.Shape.Grid)
	l.runBlocks()
}

func setDim3(axes *[3]register, d gpumodel.Dim3) {
	axes[0].setUniform(uint64(d.X))
	axes[1].setUniform(uint64(d.Y))
	axes[2].setUniform(uint64(d.Z))
}

// prepareWarps returns the warps for a block, ready for this launch, in the order in which they run.
func (l *launch) prepareWarps() (warps []*warp) {
	d := l.device
	if last := len(d.spareWarps) - 1; last >= 0 {
		warps = d.spareWarps[last]
		d.spareWarps = d.spareWarps[:last]
	} else {
		warps = make([]*warp, 0, engine.MaxBlockThreads/warpSize)
	}
	threads := l.Shape.Block.Count()
	warps = warps[:(threads+warpSize-1)/warpSize]
	for i := range warps {
		if warps[i] == nil {
			warps[i] = newWarp(i)
		}
		w := warps[i]
		w.launch = l
		w.arguments = nil
		w.parked = nil
		w.seeking = false
		w.deciding = 0
		w.length = 0
		w.present = uint32(uint64(1)<<min(warpSize, threads-w.thread(0)) - 1)
		w.setThreadIdx()
	}
	if l.Run.Backwards {
		slices.Reverse(warps)
	}
	return warps
}

// releaseWarps keeps the warps of a block for later ones.
func (l *launch) releaseWarps(b *blockState) {
	if b.warps == nil {
		return
	}
	if l.Run.Backwards {
		slices.Reverse(b.warps)
	}
	l.device.spareWarps = append(l.device.spareWarps, b.warps)
	b.warps = nil
}

func (w *warp) setThreadIdx() {
	x := w.threadIdx[0].forWriting()
	y := w.threadIdx[1].forWriting()
	z := w.threadIdx[2].forWriting()
	// A lane with no thread repeats the last one, so that it does not spoil a uniform axis.
	last := w.Shape.Block.Count() - 1
	for lane := range warpSize {
		position := engine.Position(w.Shape.Block, min(w.thread(lane), last))
		x[lane] = uint64(position.X)
		y[lane] = uint64(position.Y)
		z[lane] = uint64(position.Z)
	}
	for axis := range w.threadIdx {
		r := &w.threadIdx[axis]
		r.uniform = slices.Min(r.v[:]) == slices.Max(r.v[:])
	}
}

// runKernel runs the warp's threads of the current block, until each has ended or is parked.
func (w *warp) runKernel() {
	f := w.entry
	w.localsUsed = 0
	w.beginRun(w.present)
	regs := w.frame(f)
	for i, arg := range w.args {
		if t := f.Type.Params[i]; t.Kind == ir.Struct {
			arg = w.copyForEachLane(arg, f.Params[i])
		}
		regs[f.paramRegs[i]].setUniform(arg)
	}
	w.passUnsetArgs(f, regs)
	w.enter(f, regs)
	w.endRun()
}

// beginRun readies some lanes to enter the kernel.
func (w *warp) beginRun(lanes uint32) {
	w.mask = lanes
	w.running = lanes
	w.broke = 0
	w.continued = 0
	w.depth = 0
	w.callerLine = w.entry.heading
	w.callerSite = &w.entry.heading.Site
}

// endRun notes that the lanes which were not parked have ended.
func (w *warp) endRun() {
	if w.running != 0 {
		w.headway++
		if w.recording {
			w.interruptStep()
			w.Recorder.End(w.block, w.index, w.running)
		}
	}
	w.running = 0
}

// copyForEachLane gives each thread its own copy of a struct, and returns the copies' address.
func (w *warp) copyForEachLane(address uint64, param *ir.Var) uint64 {
	source := w.space.At(address)
	copies := w.pushLocal(param.Type.Referent().Size(), w.space.OriginOf(param))
	w.copyMarksForEachLane(copies, source, source.Offset(address))
	for lane := range warpSize {
		copy(dataOfLane(copies, lane), source.Bytes(address, uint64(copies.Size)))
	}
	return copies.Base
}

// What a warp's work costs in a program's steps, of which a turn of a host loop is one.
const (
	turnCost = 16
	warpCost = 64 // for starting one
)

// turnsPerPoll is how many turns pass between two looks at the limits.
const turnsPerPoll = 256

// countTurn counts a turn of a loop, a jump or a call. Code cannot run for ever without them.
func (w *warp) countTurn(line *Line) {
	w.turns++
	if w.turns%turnsPerPoll == 0 {
		w.poll(line)
	}
}

// poll ends the launch if it is interrupted, or if the program or the block is past its limit.
func (w *warp) poll(line *Line) {
	w.Run.Owner.Steps(turnsPerPoll)
	w.Run.Patience.Spend(turnsPerPoll * turnCost)
	w.spend(turnsPerPoll * turnCost)
	if w.turns <= w.Run.StepLimit {
		return
	}
	if line == nil {
		line = w.callerLine
	}
	w.abort(engine.EndlessLoop, lowestLane(w.mask), &line.Site, timedOut, "")
}

// spend counts steps, and ends the launch if it may not go on.
func (l *launch) spend(steps int) {
	l.device.Steps -= int64(steps)
	if l.device.Steps < 0 {
		l.Run.Refuse("The program reached its step limit during this launch. Reduce the data's size.")
		panic(kernelEnded{})
	}
	if l.Run.CutIfImpatient() {
		panic(kernelEnded{})
	}
}
