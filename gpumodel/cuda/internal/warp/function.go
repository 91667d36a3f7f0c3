package warp

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Limits of a thread.
const (
	maxCallDepth  = 1000
	maxLocalBytes = 512 << 10 // as on a card
	maxRegisters  = 1 << 15   // of one function
	registerBytes = 8 * (size + 1)
)

const resultReg = 0

// function is a compiled function.
type function struct {
	*ir.Func
	traits
	callees []*function
	heading *Line
	body    stmt
	regs    int
	params  []int
	objects []object
	labels  []int // registers whose owners are the lanes that wait at a label
}

// object is a variable in local memory. Its register holds its address.
type object struct {
	*ir.Var
	reg     int
	isParam bool
}

// compiler turns one function into closures.
type compiler struct {
	*function
	device    *Device
	variables map[*ir.Var]int
	waiting   map[*ir.Stmt]int
	products  map[*ir.Var][2]int // the factors of a variable that a later sum may fuse
	next      int                // the first register that no value holds
}

func (d *Device) function(source *ir.Func) *function {
	if f := d.funcs[source]; f != nil {
		return f
	}
	f := &function{Func: source, traits: traits{shared: map[*ir.Var]bool{}}}
	d.funcs[source] = f
	c := &compiler{function: f, device: d, variables: map[*ir.Var]int{}, waiting: map[*ir.Stmt]int{}, products: map[*ir.Var][2]int{}}
	f.heading = c.line(source.Pos)
	c.register()
	for _, v := range source.Params {
		f.params = append(f.params, c.declare(v, true))
	}
	for _, v := range source.Locals {
		c.declare(v, false)
	}
	c.findLabels(source.Body)
	f.body = c.stmt(source.Body)
	return f
}

func (c *compiler) declare(v *ir.Var, isParam bool) int {
	reg := c.register()
	if c.variables[v] = reg; v.InRegister() {
		if v.Type.Kind.IsFloat() && !v.Reassigned {
			c.next += 2 // for its factors
		}
		return reg
	}
	if v.Type.Size() > maxLocalBytes {
		token.Fail(v.Pos, "`%s` needs %d bytes in every thread, and a thread has at most %d; use global memory", v.Name, v.Type.Size(), maxLocalBytes)
	}
	c.objects = append(c.objects, object{v, reg, isParam})
	return reg
}

func (c *compiler) findLabels(s *ir.Stmt) {
	if s == nil {
		return
	}
	if s.Kind == ir.Label {
		c.waiting[s] = c.register()
		c.labels = append(c.labels, c.waiting[s])
	}
	c.findLabels(s.Body)
	c.findLabels(s.Else)
	for _, inner := range s.List {
		c.findLabels(inner)
	}
}

func (c *compiler) register() int {
	c.next++
	if c.regs = max(c.regs, c.next); c.regs > maxRegisters {
		token.Fail(c.Pos, "`%s` has more variables than the simulator takes; split it", c.Name)
	}
	return c.next - 1
}

// line returns nil for a place in the library.
func (c *compiler) line(at token.Pos) *Line {
	if !at.InProgram() {
		return nil
	}
	site := engine.Site{Source: at.File.Name, Line: int(at.Line)}
	if c.device.lines[site] == nil {
		c.device.lines[site] = &Line{Site: site}
	}
	return c.device.lines[site]
}

// place is where an access or a call stands. Each has a site of its own.
type place struct {
	line *Line
	site *engine.Site
}

func (c *compiler) place(at token.Pos) place {
	line := c.line(at)
	if line == nil {
		return place{}
	}
	site := line.Site
	return place{line, &site}
}

func (w *warp) siteOf(p place) *engine.Site {
	if p.site == nil {
		return w.callSite
	}
	return p.site
}

// frame returns registers for a call of f at the current depth.
func (w *warp) frame(f *function) []vec {
	if w.depth == len(w.frames) {
		w.frames = append(w.frames, nil)
	}
	if have := len(w.frames[w.depth]); have < f.regs {
		w.space.Charge((f.regs - have) * registerBytes)
		w.frames[w.depth] = make([]vec, f.regs)
	}
	return w.frames[w.depth]
}

func (w *warp) local(bytes int, name string) *memory.Block {
	if w.localsUsed == len(w.locals) {
		w.locals = append(w.locals, w.space.Reserve(memory.Local))
	}
	b := w.locals[w.localsUsed]
	w.localsUsed++
	w.space.Resize(b, size*bytes)
	b.Size, b.Name, b.IsVar = bytes, name, true
	return b
}

// enter runs f in regs, which hold its arguments.
func (w *warp) enter(f *function, regs []vec) {
	outer, mask, locals := w.regs, w.mask, w.localsUsed
	w.regs, regs[resultReg].owners = regs, 0
	for _, reg := range f.params {
		regs[reg].owners = mask
	}
	for _, reg := range f.labels {
		regs[reg].owners = 0
	}
	for _, o := range f.objects {
		b := w.local(o.Type.Size(), o.Name)
		for lane := 0; o.isParam && lane < size; lane++ {
			memory.Store(at(b.Data, lane*b.Size), b.Size, regs[o.reg].lane(lane))
		}
		regs[o.reg].setAll(b.Base)
	}
	w.depth++
	f.body(w)
	w.depth--
	w.regs, w.mask, w.localsUsed = outer, mask, locals
}

// operands compiles values that must all be held at once.
func (c *compiler) operands(args []*ir.Expr) []expr {
	compiled := make([]expr, len(args))
	for i, arg := range args {
		compiled[i] = c.expr(arg)
		if laterChanges(arg, args[i+1:]) {
			value, reg := compiled[i], c.register()
			compiled[i] = func(w *warp) *vec { r := value(w); w.regs[reg].set(r); return &w.regs[reg] }
		}
	}
	return compiled
}

func laterChanges(e *ir.Expr, later []*ir.Expr) bool {
	for _, other := range later {
		if e.Op == ir.Variable && e.Var.Reassigned && !other.Pure() {
			return true
		}
	}
	return false
}

func (c *compiler) callee(f *ir.Func, at token.Pos) *function {
	if !f.Device || f.Body == nil {
		token.Fail(at, "`%s` is a host function, which device code cannot call", f.Name)
	}
	callee := c.device.function(f)
	c.callees = append(c.callees, callee)
	return callee
}

func (c *compiler) call(e *ir.Expr) expr {
	if e.Func.Body == nil && e.Func.Device {
		return c.builtin(e)
	}
	f, args, where, out := c.callee(e.Func, e.Pos), c.operands(e.Args), c.place(e.Pos), c.register()
	return func(w *warp) *vec {
		var room [8]*vec
		values := room[:0]
		for _, arg := range args {
			values = append(values, arg(w))
		}
		w.regs[out].set(w.invoke(f, values, where))
		return &w.regs[out]
	}
}

func (w *warp) invoke(f *function, args []*vec, where place) *vec {
	if where.line != nil {
		w.caller, w.callSite = where.line, where.site
	}
	if w.turn(where.line); w.depth > maxCallDepth {
		w.end(engine.Panic, first(w.mask), w.callSite, illegalAddress, fmt.Sprintf("was %d calls deep in `%s`.\n"+
			"A real thread's stack is far smaller, and overflows sooner.\nGive the recursion an end, or write it as a loop.", maxCallDepth, f.Name))
	}
	regs := w.frame(f)
	for i, arg := range args {
		regs[f.params[i]].set(arg)
	}
	w.enter(f, regs)
	return &regs[resultReg]
}

func (c *compiler) callPointer(e *ir.Expr) expr {
	targets := map[uint64]*function{}
	for _, f := range c.device.program.Funcs {
		if f.Device && !f.Kernel && f.Body != nil && ir.Alike(f.Type, e.Args[0].Type.Elem) {
			targets[f.Number] = c.callee(f, e.Pos)
		}
	}
	args, where, out := c.operands(e.Args), c.place(e.Pos), c.register()
	return func(w *warp) *vec {
		values := make([]*vec, len(args))
		for i, arg := range args {
			values[i] = arg(w)
		}
		active, result := w.mask, &w.regs[out]
		result.owners = 0
		for rest := active; rest != 0; rest &^= w.mask {
			number := values[0].lane(first(rest))
			if targets[number] == nil {
				w.end(engine.InvalidPointer, first(rest), w.siteOf(where), illegalAddress, "called through a pointer that is not to a device function.")
			}
			w.mask = rest & values[0].equalTo(number)
			result.merge(w.invoke(targets[number], values[1:], where), w.mask)
		}
		w.mask = active
		return result
	}
}

func (r *vec) equalTo(x uint64) (mask uint32) {
	for i, v := range r.lanes() {
		if v == x {
			mask |= 1 << i
		}
	}
	return mask
}
