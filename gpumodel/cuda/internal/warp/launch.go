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

	// The built-in variables, by axis. Each warp has its own threadIdx.
	blockIdx, blockDim, gridDim [3]register

	block   int   // the one that is running
	logging bool  // whether its steps are added to Events
	turns   int64 // of loops, jumps and calls in this block

	offsets engine.Offsets // of the access in progress

	// For __syncthreads_count: the votes at the coming barrier, and at the last one.
	votesCast, votesCounted int
}

func (l *launch) runGrid(hasBarrier bool) {
	warps := l.prepareWarps()
	defer func() {
		for _, w := range warps {
			if w.stop != nil {
				w.stop()
			}
		}
		switch reason := recover().(type) {
		case nil, kernelEnded:
		case engine.Abort:
			l.Run.Stop(reason)
		default:
			panic(reason)
		}
	}()

	setDim3(&l.blockDim, l.Shape.Block)
	setDim3(&l.gridDim, l.Shape.Grid)
	for block := range l.Shape.Grid.Count() {
		l.beginBlock(block)
		l.spend(warpCost * len(warps))
		if hasBarrier {
			l.runInPhases(warps)
			continue
		}
		for _, w := range warps {
			w.runKernel()
		}
	}
}

func (l *launch) beginBlock(block int) {
	l.block = block
	l.Run.BeginBlock()
	setDim3(&l.blockIdx, engine.Position(l.Shape.Grid, block))
	l.turns = 0
	l.logging = !l.EventsCut && l.Run.Traces(block)
}

func setDim3(axes *[3]register, d gpumodel.Dim3) {
	axes[0].setUniform(uint64(d.X))
	axes[1].setUniform(uint64(d.Y))
	axes[2].setUniform(uint64(d.Z))
}

// prepareWarps returns the warps of a block, ready for this launch.
func (l *launch) prepareWarps() []*warp {
	d := l.device
	threads := l.Shape.Block.Count()
	needed := (threads + warpSize - 1) / warpSize
	for len(d.warps) < needed {
		d.warps = append(d.warps, &warp{index: len(d.warps)})
	}
	for _, w := range d.warps[:needed] {
		w.launch = l
		w.resume = nil
		w.stop = nil
		w.arguments = nil
		w.present = uint32(uint64(1)<<min(warpSize, threads-w.thread(0)) - 1)
		w.setThreadIdx()
	}
	return d.warps[:needed]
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

// runKernel runs the warp's threads of the current block.
func (w *warp) runKernel() {
	f := w.entry
	w.mask = w.present
	w.depth = 0
	w.localsUsed = 0
	w.callerLine = f.heading
	w.callerSite = &f.heading.Site
	regs := w.frame(f)
	for i, arg := range w.args {
		if t := f.Type.Params[i]; t.Kind == ir.Struct {
			arg = w.copyForEachLane(arg, t.Size(), f.Params[i].Name)
		}
		regs[f.paramRegs[i]].setUniform(arg)
	}
	w.enter(f, regs)
}

// copyForEachLane gives each thread its own copy of a struct, and returns the copies' address.
func (w *warp) copyForEachLane(address uint64, bytes int, name string) uint64 {
	source := w.space.At(address)
	copies := w.pushLocal(bytes, name)
	for lane := range warpSize {
		copy(dataOfLane(copies, lane), source.Data[source.Offset(address):])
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
	w.spend(turnsPerPoll * turnCost)
	if w.turns <= w.Run.StepLimit {
		return
	}
	if line == nil {
		line = w.callerLine
	}
	w.abort(engine.EndlessLoop, lowestLane(w.mask), &line.Site, timedOut, "")
}

func (l *launch) spend(steps int) {
	l.device.Steps -= int64(steps)
	if l.device.Steps < 0 {
		l.Run.Refuse("The program reached its step limit during this launch. Reduce the data's size.")
		panic(kernelEnded{})
	}
}
