package warp

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Most of the built-in library is C++ in its headers, and is compiled like the user's code. What
// C++ cannot express is declared there with no body, and carried out here, by name.

// An intrinsic carries out a library function that has no body, and leaves its result in r.
type intrinsic func(w *warp, args []*register, r *register)

func (c *compiler) builtinCall(e *ir.Expr) expr {
	if fused := c.fusedFloat16(e); fused != nil {
		return fused
	}
	args := c.operands(e.Args)
	run := c.followingUnset(e, c.intrinsic(e))
	if mayWriteBack(e) {
		run = c.newStop(e.Pos).givingWayBefore(run)
	}
	return c.running(run, args)
}

// running returns the expression that works out some arguments, and runs an intrinsic on them.
func (c *compiler) running(run intrinsic, args []expr) expr {
	out := c.newRegister()
	return func(w *warp) *register {
		// The arguments go on a stack, because working one out may call another intrinsic.
		base := len(w.arguments)
		for _, arg := range args {
			value := arg(w)
			w.arguments = append(w.arguments, value)
		}
		r := &w.regs[out]
		if w.mask != 0 { // All may have been parked within an argument.
			run(w, w.arguments[base:], r)
		}
		w.arguments = w.arguments[:base]
		return r
	}
}

func (c *compiler) intrinsic(e *ir.Expr) intrinsic {
	name := e.Func.Name
	where := c.place(e.Pos)
	if f := warpFunctions[name]; f != nil {
		if s, isShuffle := shuffles[name]; isShuffle {
			c.device.plan.Intrinsics.Add(e, &wholeblock.Intrinsic{Shuffle: s.planned})
		}
		return c.newStop(e.Pos).warpCall(f)
	}
	if scope, isFence := fenceScopes[name]; isFence {
		return func(w *warp, _ []*register, _ *register) { w.Run.Fence(w.siteOf(where), w.index, w.mask, scope) }
	}
	switch name {
	case "__syncthreads":
		barrier := c.newStop(e.Pos)
		c.device.plan.Calls.Add(e, barrier.inPlan())
		return barrier.syncThreads
	case "__syncthreads_count":
		return c.newStop(e.Pos).syncThreads
	case tileShuffleName:
		return c.newStop(e.Pos).tileShuffle
	case "__activemask":
		return activeMask
	case "clock", "clock64":
		return where.clock
	case "__refuse":
		return refuse(e)
	case "__trap":
		return where.trap
	case "__assert_fail":
		return where.assertFail
	case "malloc":
		return where.malloc
	case "__zeros":
		return where.zeros
	case "free":
		return where.free
	case "__allocated":
		return allocatedSize
	case "__on_device", "__in_kernel": // These differ only on the host, as it builds device variables.
		return onDevice
	case "__bad_virtual_call":
		return where.badVirtualCall
	case "__pure_virtual_call":
		return where.pureVirtualCall
	case "printf":
		return printf(e, where)
	case "memcpy", "memset":
		return c.memcpyOrMemset(e)
	}
	if run := c.curandIntrinsic(e); run != nil {
		return run
	}
	if isAtomic(name) {
		return c.atomic(e)
	}
	return c.mathFunction(e)
}

// fenceScopes has the scope of each fence.
var fenceScopes = map[string]engine.Scope{
	"__threadfence_block":  engine.BlockScope,
	"__threadfence":        engine.DeviceScope,
	"__threadfence_system": engine.SystemScope,
}

// clock gives the steps that the block has taken. Reading it is a step, so it always moves on.
func (p place) clock(w *warp, _ []*register, r *register) {
	w.countTurn(p.line)
	w.privateChanges++
	r.setUniform(uint64(w.turns * turnCost))
}

func (p place) trap(w *warp, _ []*register, _ *register) {
	w.abort(engine.Panic, lowestLane(w.mask), w.siteOf(p), launchFailed, "called `__trap()`.\n"+
		"A real card ends the kernel, and every later call fails.\n"+
		"Work out with this thread's indices why it took that branch.")
}

// refuse stands in for code that the simulator cannot run.
func refuse(call *ir.Expr) intrinsic {
	return func(w *warp, args []*register, _ *register) {
		at := call.Pos
		if !at.InProgram() {
			at = w.callerLine.at
		}
		token.Refuse(at, "%s", w.readString(args[0].lane(lowestLane(w.mask)), noLimit))
	}
}

func (p place) assertFail(w *warp, args []*register, _ *register) {
	lane := lowestLane(w.mask)
	assertion := w.readString(args[0].lane(lane), noLimit)
	w.abort(engine.Panic, lane, w.siteOf(p), assertFailed, "failed the assertion `"+assertion+"`.\n"+
		"A real card ends the kernel, and every later call fails.\n"+
		"Work out its values with this thread's indices. If it is a spare thread, put the assertion under the guard.")
}

// malloc gives each lane memory of the kernel's heap.
func (p place) malloc(w *warp, args []*register, r *register) {
	line := w.siteOf(p).Line
	w.setEachLane(r, func(lane int) uint64 {
		return w.space.Allocate(memory.KernelHeap, int(args[0].lane(lane)), line).Base
	})
}

func (p place) free(w *warp, args []*register, r *register) {
	site := w.siteOf(p)
	w.setEachLane(r, func(lane int) uint64 {
		pointer := args[0].lane(lane)
		b := w.space.At(pointer)
		switch {
		case b.Kind == memory.KernelHeap && b.FreedAt == 0 && pointer == b.Base:
			w.space.Free(b, site.Line)
			delete(w.heap.blocks, b) // The block will serve another allocation.
		case pointer != 0:
			w.abort(engine.InvalidPointer, lane, site, illegalAddress,
				"freed a pointer that was already freed, or did not come from `malloc` or `new` in a kernel.\n"+
					"A real card may stop the kernel, or corrupt its heap.\n"+
					"Let just one thread free what a kernel allocated. "+
					"Memory from `cudaMalloc` is for the host's `cudaFree`.")
		}
		return 0
	})
}

// mathFunction compiles a function of one to three numbers that package arith or float16 knows.
func (c *compiler) mathFunction(e *ir.Expr) intrinsic {
	if operation := float16Operation(e); operation != nil {
		return c.onEachLane(operation.Compute, operation.FLOPs, e.Pos)
	}
	name := e.Func.Name
	k := e.Args[0].Type.Kind
	scalar := arith.Builtin(name, k)
	if scalar == nil {
		token.Fail(e.Pos, "`%s` is not supported in device code", name)
	}
	if k == ir.Float && e.Type.Kind == ir.Float {
		plain := scalar
		scalar = func(x, y, z uint64) uint64 { return arith.CanonicalNaN(plain(x, y, z)) }
	}
	flops := flopsOfFunction(name)
	c.device.plan.Intrinsics.Add(e, &wholeblock.Intrinsic{Math: scalar, FLOPs: flops})
	return c.onEachLane(scalar, flops, e.Pos)
}

// onEachLane returns the intrinsic that computes a function in each lane, and counts so many FLOPs for it.
func (c *compiler) onEachLane(scalar arith.Function, flops int, pos token.Pos) intrinsic {
	line := c.line(pos)
	return func(w *warp, args []*register, r *register) {
		if flops > 0 {
			w.countFLOPs(line, flops)
		}
		// The last argument stands in for any that the function does not take.
		last := len(args) - 1
		first := args[0]
		second := args[min(1, last)]
		third := args[last]
		if first.uniform && second.uniform && third.uniform {
			r.setUniform(scalar(first.v[0], second.v[0], third.v[0]))
			return
		}
		x := first.forReading()
		y := second.forReading()
		z := third.forReading()
		w.setEachLane(r, func(lane int) uint64 { return scalar(x[lane], y[lane], z[lane]) })
	}
}

// flopsOfFunction counts only the functions that spell out an addition or a multiplication.
func flopsOfFunction(name string) int {
	operation, _, _ := strings.Cut(name, "_r") // as in __fadd_rn
	switch operation {
	case "fma", "fmaf", "__fma", "__fmaf":
		return 2
	case "__fadd", "__fsub", "__fmul", "__dadd", "__dsub", "__dmul":
		return 1
	}
	return 0
}
