package warp

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const (
	maxCallDepth = 1000
	// registerBytes is what a register counts for against the program's limit on memory.
	registerBytes = 8 * (warpSize + 1)
)

func (c *compiler) call(e *ir.Expr) expr {
	if e.Func.Body == nil && e.Func.Device {
		return c.builtinCall(e)
	}
	if !e.Func.Device && !e.Pos.InProgram() {
		return c.hostCallInLibrary(e)
	}
	f := c.callee(e.Func, e.Pos)
	args := c.operands(e.Args)
	where := c.callSite(e)
	c.device.plan.Calls.Add(e, where.inPlan())
	out := c.newRegister()
	return func(w *warp) *register {
		var onStack [8]*register // Most calls then allocate nothing.
		values := onStack[:0]
		for _, arg := range args {
			values = append(values, arg(w))
		}
		r := &w.regs[out]
		if w.mask != 0 { // All may have been parked within an argument.
			r.set(w.invoke(f, values, where))
		}
		return r
	}
}

// callSite returns the place of a call whose arguments have been compiled.
func (c *compiler) callSite(e *ir.Expr) stop {
	if c.device.survey.ofExpr(e).has(swaps) {
		c.markGuesses()
	}
	return c.newStop(e.Pos)
}

// callableThrough returns the functions that a pointer may hold in device code.
func callableThrough(program *ir.Program, pointer *ir.Expr) (funcs []*ir.Func) {
	for _, f := range program.Funcs {
		if f.Device && !f.Kernel && f.Body != nil && ir.Alike(f.Type, pointer.Type.Elem) {
			funcs = append(funcs, f)
		}
	}
	return funcs
}

// callee compiles a function that this one may call.
func (c *compiler) callee(f *ir.Func, pos token.Pos) *function {
	if !f.Device || f.Body == nil {
		token.Fail(pos, "`%s` is a host function, which device code cannot call", f.Name)
	}
	callee := c.device.compile(f)
	c.callees = append(c.callees, callee)
	return callee
}

// callPointer compiles a call through a pointer, which may differ from lane to lane. The lanes
// that have the same target call it together.
func (c *compiler) callPointer(e *ir.Expr) expr {
	targets := map[uint64]*function{}
	for _, f := range callableThrough(c.device.program, e.Args[0]) {
		targets[f.Number] = c.callee(f, e.Pos)
	}
	args := c.operands(e.Args)
	where := c.callSite(e)
	out := c.newRegister()
	return func(w *warp) *register {
		values := make([]*register, len(args))
		for i, arg := range args {
			values[i] = arg(w)
		}
		pointers := values[0]
		active := w.mask
		r := &w.regs[out]
		r.live = 0
		for rest := active; rest != 0; {
			number := pointers.lane(lowestLane(rest))
			if targets[number] == nil {
				w.abort(engine.InvalidPointer, lowestLane(rest), w.siteOf(where.place), illegalAddress,
					"called through a pointer that is not to a device function.\n"+
						"A real card stops with an illegal instruction or address.\n"+
						"Set the pointer in device code, to a `__device__` function: "+
						"the host's address of a function is no use here.")
			}
			group := rest & pointers.equalTo(number)
			w.mask = group
			r.merge(w.invoke(targets[number], values[1:], where), group)
			rest &^= group
		}
		w.mask = active
		return r
	}
}

// invoke calls f, and returns its result, which lasts only until the next call.
func (w *warp) invoke(f *function, args []*register, where stop) *register {
	if where.line != nil {
		w.callerLine = where.line
		w.callerSite = where.site
	}
	w.countTurn(where.line)
	if w.depth > maxCallDepth {
		w.abort(engine.Panic, lowestLane(w.mask), w.callerSite, illegalAddress, fmt.Sprintf(
			"was %d calls deep in `%s`.\n"+
				"A real thread's stack is far smaller, and overflows sooner.\n"+
				"Give the recursion an end, or write it as a loop.",
			maxCallDepth, f.Name))
	}
	if f.traits.has(stops) {
		w.passThrough(where)
	}
	regs := w.frame(f)
	if !w.seeking {
		for i, arg := range args {
			regs[f.paramRegs[i]].set(arg)
		}
	}
	w.enter(f, regs)
	return &regs[resultReg]
}

// frame returns registers for a call of f at the current depth.
func (w *warp) frame(f *function) []register {
	if w.depth == len(w.frames) {
		w.frames = append(w.frames, nil)
	}
	w.growFrame(&w.frames[w.depth], f.frameSize)
	return w.frames[w.depth]
}

// growFrame gives a frame at least so many registers. If it grows, it loses what they held.
func (w *warp) growFrame(frame *[]register, size int) {
	if have := len(*frame); have < size {
		w.space.Charge((size - have) * registerBytes)
		*frame = make([]register, size)
	}
}

// enter runs f in regs, which hold its arguments. All the lanes that entered are active
// afterwards, and the caller must drop any that were parked.
func (w *warp) enter(f *function, regs []register) {
	callerRegs := w.regs
	entered := w.mask
	localsUsed := w.localsUsed

	w.regs = regs
	for _, reg := range f.paramRegs {
		regs[reg].live = entered
	}
	for _, reg := range f.allLabelRegs {
		regs[reg].live = 0
	}
	if w.seeking {
		regs[resultReg].live = entered // A lane that was parked in a destructor has its result.
	} else {
		regs[resultReg].live = 0
		for _, object := range f.localObjects {
			w.createLocal(f, object)
		}
	}
	w.depth++
	if w.recording {
		delete(w.statements, w.depth) // which is another function's
	}
	f.body(w)
	if w.recording && w.open.depth == w.depth {
		w.interruptStep() // before another call takes its registers
	}
	w.depth--

	w.regs = callerRegs
	w.mask = entered
	w.localsUsed = localsUsed
}
