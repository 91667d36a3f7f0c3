package warp

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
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
	f := c.callee(e.Func, e.Pos)
	args := c.operands(e.Args)
	where := c.place(e.Pos)
	out := c.newRegister()
	return func(w *warp) *register {
		var onStack [8]*register // Most calls then allocate nothing.
		values := onStack[:0]
		for _, arg := range args {
			values = append(values, arg(w))
		}
		result := w.invoke(f, values, where)
		r := &w.regs[out]
		r.set(result)
		return r
	}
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
	for _, f := range c.device.program.Funcs {
		callable := f.Device && !f.Kernel && f.Body != nil
		if callable && ir.Alike(f.Type, e.Args[0].Type.Elem) {
			targets[f.Number] = c.callee(f, e.Pos)
		}
	}
	args := c.operands(e.Args)
	where := c.place(e.Pos)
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
				w.abort(engine.InvalidPointer, lowestLane(rest), w.siteOf(where), illegalAddress,
					"called through a pointer that is not to a device function.")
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
func (w *warp) invoke(f *function, args []*register, where place) *register {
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
	regs := w.frame(f)
	for i, arg := range args {
		regs[f.paramRegs[i]].set(arg)
	}
	w.enter(f, regs)
	return &regs[resultReg]
}

// frame returns registers for a call of f at the current depth.
func (w *warp) frame(f *function) []register {
	if w.depth == len(w.frames) {
		w.frames = append(w.frames, nil)
	}
	if have := len(w.frames[w.depth]); have < f.frameSize {
		w.space.Charge((f.frameSize - have) * registerBytes)
		w.frames[w.depth] = make([]register, f.frameSize)
	}
	return w.frames[w.depth]
}

// enter runs f in regs, which hold its arguments. All the lanes that entered are active afterwards.
func (w *warp) enter(f *function, regs []register) {
	callerRegs := w.regs
	entered := w.mask
	localsUsed := w.localsUsed

	w.regs = regs
	regs[resultReg].live = 0
	for _, reg := range f.paramRegs {
		regs[reg].live = entered
	}
	for _, reg := range f.allLabelRegs {
		regs[reg].live = 0
	}
	for _, object := range f.localObjects {
		w.createLocal(object)
	}
	w.depth++
	f.body(w)
	w.depth--

	w.regs = callerRegs
	w.mask = entered
	w.localsUsed = localsUsed
}

// createLocal gives a variable its local memory, and puts the address in its register.
func (w *warp) createLocal(object localObject) {
	b := w.pushLocal(object.Type.Size(), object.Name)
	r := &w.regs[object.reg]
	if object.isParam {
		for lane := range warpSize {
			memory.Store(byteAt(b.Data, lane*b.Size), b.Size, r.lane(lane))
		}
	}
	r.setUniform(b.Base)
}

// pushLocal returns zeroed local memory with a copy for each lane, side by side. All the lanes have
// the same address for it, as on a card, and its Size is that of one copy.
func (w *warp) pushLocal(bytes int, name string) *memory.Block {
	if w.localsUsed == len(w.locals) {
		w.locals = append(w.locals, w.space.Reserve(memory.Local))
	}
	b := w.locals[w.localsUsed]
	w.localsUsed++
	w.space.Resize(b, warpSize*bytes)
	b.Size = bytes
	b.Name = name
	b.IsVar = true
	return b
}

// dataOfLane returns one lane's copy of a block of local memory.
func dataOfLane(b *memory.Block, lane int) []byte { return b.Data[lane*b.Size:][:b.Size] }
