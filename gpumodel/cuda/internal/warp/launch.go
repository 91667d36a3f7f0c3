package warp

import (
	"fmt"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// What a warp's work costs in a program's steps, of which a turn of a host loop is one.
const (
	turnCost = 16
	warpCost = 64
	pollEach = 256 // turns
)

// The runtime's codes for what ends a kernel.
const (
	illegalAddress    = 700
	timedOut          = 702
	assertFailed      = 710
	misalignedAddress = 716
	launchFailed      = 719
)

// Device runs a program's kernels.
type Device struct {
	Printed []byte // by kernels, and not yet taken
	// Steps is what the program may still take. A launch ends when it is below 0.
	Steps int64

	program *ir.Program
	space   *memory.Space
	funcs   map[*ir.Func]*function
	lines   map[engine.Site]*Line
	dynamic *memory.Block
	warps   []*warp
}

// NewDevice returns a device that works in space.
func NewDevice(program *ir.Program, space *memory.Space, steps int64) *Device {
	return &Device{Steps: steps, program: program, space: space, funcs: map[*ir.Func]*function{}, lines: map[engine.Site]*Line{}, dynamic: space.Reserve(memory.Shared)}
}

// Result is what a launch did.
type Result struct {
	Kernel    *ir.Func
	Run       *engine.Run
	Shape     gpumodel.Launch // as it was written, without static shared memory
	Lines     []Line          // that ran
	Events    []Event
	EventsCut bool
	Refused   bool // by the card
	Error     int  // the runtime's code, if the kernel ended early
	// Ordered says that the kernel orders global accesses by fences or locks, which
	// the race check cannot follow.
	Ordered bool
}

// launch is what a launch's warps share.
type launch struct {
	Result
	device  *Device
	space   *memory.Space
	run     *engine.Run
	kernel  *function
	args    []uint64
	indices [12]vec // the built-in variables but threadIdx
	offsets engine.Offsets
	block   int
	logging bool
	turns   int64 // of this block
	votes   [2]int
}

// ended unwinds a launch that cannot go on.
type ended struct{}

// StaticShared returns the bytes of shared memory that a kernel declares. Like
// Launch, it fails through token.Fail if the kernel cannot be compiled.
func (d *Device) StaticShared(kernel *ir.Func) int { return d.function(kernel).reach().sharedBytes() }

// Launch runs a kernel on the scalars that carry its arguments.
func (d *Device) Launch(settings engine.Settings, kernel *ir.Func, shape gpumodel.Launch, args []uint64) *Result {
	f := d.function(kernel)
	uses := f.reach()
	settings.Lockstep = true
	run, ok := engine.Start(settings, shape.WithSharedMem(shape.SharedMem+uses.sharedBytes()))
	if ok && kernel.MaxThreads > 0 && shape.Block.Count() > kernel.MaxThreads {
		run.Refuse(fmt.Sprintf("The block has %d threads, and `__launch_bounds__` of `%s` allows %d.", shape.Block.Count(), kernel.Name, kernel.MaxThreads))
		ok = false
	}
	l := &launch{Result: Result{Kernel: kernel, Run: run, Shape: shape, Refused: !ok}, device: d, space: d.space, run: run, kernel: f, args: args}
	l.Ordered = uses.fence || uses.swap && uses.exchange
	run.GlobalOrdered, run.RetriesReads = l.Ordered, uses.swap
	defer run.Finish()
	if ok {
		l.sizeDynamic(uses)
		l.runGrid(uses.barrier)
	}
	for _, line := range d.lines {
		if line.Counts != (Counts{}) {
			l.Lines, line.Counts = append(l.Lines, *line), Counts{}
		}
	}
	result := l.Result
	return &result
}

func (l *launch) sizeDynamic(uses traits) {
	if v := uses.dynamic; v != nil {
		b := l.device.dynamic
		b.Checked = engine.NewAllocation(v.Name, engine.Shared, l.Shape.SharedMem, v.Type.Innermost().Size())
		b.Data, b.Size = b.Checked.Data, l.Shape.SharedMem
	}
}

func (l *launch) setIndex(which int, d gpumodel.Dim3) {
	for axis, n := range [3]int{d.X, d.Y, d.Z} {
		l.indices[3*which+axis].setAll(uint64(n))
	}
}

func (l *launch) newWarps() []*warp {
	d, threads := l.device, l.Shape.Block.Count()
	for len(d.warps)*size < threads {
		d.warps = append(d.warps, &warp{index: len(d.warps)})
	}
	warps := d.warps[:(threads+size-1)/size]
	for _, w := range warps {
		w.launch, w.resume, w.stop, w.arguments = l, nil, nil, nil
		w.present = uint32(uint64(1)<<min(size, threads-w.thread(0)) - 1)
		for lane := range size {
			at := engine.Position(l.Shape.Block, min(w.thread(lane), threads-1))
			w.threadIdx[0].fresh()[lane], w.threadIdx[1].fresh()[lane], w.threadIdx[2].fresh()[lane] = uint64(at.X), uint64(at.Y), uint64(at.Z)
		}
		for axis := range w.threadIdx {
			r := &w.threadIdx[axis]
			r.same = slices.Min(r.v[:]) == slices.Max(r.v[:])
		}
	}
	return warps
}

func (l *launch) runGrid(hasBarrier bool) {
	warps := l.newWarps()
	defer func() {
		for _, w := range warps {
			if w.stop != nil {
				w.stop()
			}
		}
		switch r := recover().(type) {
		case nil, ended:
		case engine.Abort:
			l.run.Stop(r)
		default:
			panic(r)
		}
	}()
	l.setIndex(2, l.Shape.Block)
	l.setIndex(3, l.Shape.Grid)
	for l.block = 0; l.block < l.Shape.Grid.Count(); l.block++ {
		l.run.BeginBlock()
		l.setIndex(1, engine.Position(l.Shape.Grid, l.block))
		l.turns, l.logging = 0, !l.EventsCut && l.run.Traces(l.block)
		if l.spend(warpCost * len(warps)); hasBarrier {
			l.runInPhases(warps)
			continue
		}
		for _, w := range warps {
			w.runKernel()
		}
	}
}

func (l *launch) spend(steps int) {
	if l.device.Steps -= int64(steps); l.device.Steps < 0 {
		l.run.Refuse("The program reached its step limit during this launch. Reduce the data's size.")
		panic(ended{})
	}
}

// runInPhases takes every warp of a block to the next barrier, in turn.
func (l *launch) runInPhases(warps []*warp) {
	for phase := 0; ; phase++ {
		var waiter *warp
		for _, w := range warps {
			if w.resume == nil {
				w.resume, w.stop = iter.Pull(w.serveBlocks)
			}
			if phase == 0 || w.barrier != nil {
				w.resume()
			}
			if waiter == nil && w.barrier != nil {
				waiter = w
			}
		}
		if waiter == nil {
			return
		}
		l.checkBarrier(warps, waiter)
		l.run.Barrier()
		l.votes = [2]int{0, l.votes[0]}
	}
}

// dismissed unwinds a warp that waits at a barrier when its launch ends.
type dismissed struct{}

func (w *warp) serveBlocks(pause func(struct{}) bool) {
	defer func() {
		if r := recover(); r != nil && r != (dismissed{}) {
			panic(r)
		}
	}()
	for w.pause = pause; ; w.wait(nil) {
		w.runKernel()
	}
}

func (w *warp) wait(barrier *engine.Site) {
	if w.barrier = barrier; !w.pause(struct{}{}) {
		panic(dismissed{})
	}
}

func (l *launch) checkBarrier(warps []*warp, waiter *warp) {
	arrived, absent := 0, -1
	var elsewhere *engine.Site
	for _, w := range warps {
		here := w.mask
		if w.barrier != waiter.barrier {
			here = 0
		}
		if arrived += bits.OnesCount32(here); here != w.present && absent < 0 {
			if absent = w.thread(first(w.present &^ here)); here == 0 {
				elsewhere = w.barrier
			}
		}
	}
	if absent >= 0 {
		l.run.ReportBarrier(waiter.barrier, arrived, waiter.thread(first(waiter.mask)), absent, elsewhere)
	}
}

func (w *warp) runKernel() {
	f := w.kernel
	w.mask, w.depth, w.localsUsed, w.caller, w.callSite = w.present, 0, 0, f.heading, &f.heading.Site
	regs := w.frame(f)
	for i, arg := range w.args {
		regs[f.params[i]].setAll(arg)
		if t := f.Type.Params[i]; t.Kind == ir.Struct { // each thread has its own copy
			from, b := w.space.At(arg), w.local(t.Size(), f.Params[i].Name)
			for lane := range size {
				copy(b.Data[lane*b.Size:][:b.Size], from.Data[from.Offset(arg):])
			}
			regs[f.params[i]].setAll(b.Base)
		}
	}
	w.enter(f, regs)
}

// turn counts a turn of a loop, a jump back or a call.
func (w *warp) turn(line *Line) {
	if w.turns++; w.turns%pollEach == 0 {
		w.poll(line)
	}
}

func (w *warp) poll(line *Line) {
	w.run.Owner.Steps(pollEach)
	if w.spend(pollEach * turnCost); w.turns > w.run.StepLimit {
		if line == nil {
			line = w.caller
		}
		w.end(engine.EndlessLoop, first(w.mask), &line.Site, timedOut, "")
	}
}

// end reports a fault after which a real kernel would not go on either.
func (w *warp) end(kind engine.Kind, lane int, site *engine.Site, code int, text string) {
	w.run.Report(kind, w.thread(lane), site, text)
	w.Error = code
	panic(ended{})
}

// traits is what a function's code uses.
type traits struct {
	barrier, fence, swap, exchange bool
	shared                         map[*ir.Var]bool
	dynamic                        *ir.Var
}

func (t traits) sharedBytes() (bytes int) {
	for v := range t.shared {
		bytes += v.Type.Size()
	}
	return bytes
}

// reach returns the traits of f and of all that it may call.
func (f *function) reach() traits {
	all := traits{shared: map[*ir.Var]bool{}}
	seen := map[*function]bool{f: true}
	for queue := []*function{f}; len(queue) > 0; queue = queue[1:] {
		t := queue[0].traits
		all.barrier, all.fence, all.swap, all.exchange = all.barrier || t.barrier, all.fence || t.fence, all.swap || t.swap, all.exchange || t.exchange
		if maps.Copy(all.shared, t.shared); all.dynamic == nil {
			all.dynamic = t.dynamic
		}
		for _, callee := range queue[0].callees {
			if !seen[callee] {
				seen[callee], queue = true, append(queue, callee)
			}
		}
	}
	return all
}
