package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

const (
	maxInlining  = 2  // levels
	bytesPerStep = 32 // of copying or clearing
)

// function is a compiled function. Its variables are cells that its closures hold
// directly; a recursive call saves them first.
type function struct {
	*ir.Func
	body    stmt
	params  []*uint64
	cells   []*uint64
	objects []object
	result  uint64
	running bool
}

// object is a variable in memory. Its cell holds its address.
type object struct {
	*ir.Var
	cell    *uint64
	isParam bool
}

type compiler struct {
	*function
	m         *Machine
	variables map[*ir.Var]*uint64
	words     map[*ir.Var]*uint64 // variables whose memory also serves as their cell
	inlinedAt token.Pos
	inlining  int
}

func (m *Machine) function(source *ir.Func) *function {
	f := m.funcs[source]
	if f == nil {
		f = &function{Func: source}
		m.funcs[source] = f
		for range source.Params {
			f.params = append(f.params, f.newCell())
		}
	}
	return f
}

func (f *function) newCell() *uint64 {
	f.cells = append(f.cells, new(uint64))
	return f.cells[len(f.cells)-1]
}

func isWord(v *ir.Var) bool { return v.Type.Kind.IsScalar() && v.Type.Size() == 8 }

// compile waits for the first call, as most of a program's library is never run.
func (m *Machine) compile(f *function) {
	if f.Body == nil || !f.Host && !m.preparing {
		token.Fail(m.at, "`%s` cannot be called from host code in this way", f.Name)
	}
	c := &compiler{function: f, m: m, variables: map[*ir.Var]*uint64{}, words: map[*ir.Var]*uint64{}}
	for i, v := range slices.Concat(f.Params, f.Locals) {
		if i < len(f.params) {
			c.variables[v] = f.params[i]
		} else {
			c.variables[v] = f.newCell()
		}
		if f.Func == m.Host.Main && i >= len(f.params) && v.AddressTaken && isWord(v) {
			// main runs once, so the pointers that it gives to cudaMalloc can stay in one place.
			b := m.Space.Allocate(memory.HostVariable, 8, 0)
			b.Name, b.IsVar, *c.variables[v] = v.Name, true, b.Base
			c.words[v] = (*uint64)(b.Start)
		} else if !v.InRegister() {
			f.objects = append(f.objects, object{v, c.variables[v], i < len(f.params)})
		}
	}
	f.body = c.stmt(f.Body)
}

// invoke calls f with the arguments that lie on m.values from base, and pops them.
func (m *Machine) invoke(f *function, base int) uint64 {
	if f.body == nil {
		m.compile(f)
	}
	m.step(&m.at)
	if m.depth++; m.depth > maxCallDepth {
		m.report(sim.Panic, m.at, "`%s` was %d calls deep.\nA real program overflows its stack.\nGive the recursion an end, or write it as a loop.", f.Name, maxCallDepth)
		m.crash(segfault)
	}
	saved, recursive, inUse := len(m.values), f.running, m.inUse
	if recursive {
		m.Space.Charge(8 * len(f.cells))
		for _, cell := range f.cells {
			m.values = append(m.values, *cell)
		}
	}
	for i, cell := range f.params {
		*cell = m.values[base+i]
	}
	for _, o := range f.objects {
		m.place(o)
	}
	f.running = true
	if f.body() != returned {
		f.result = 0
	}
	if f.running = recursive; recursive {
		m.Space.Used -= 8 * len(f.cells)
		for i, cell := range f.cells {
			*cell = m.values[saved+i]
		}
	}
	m.values, m.inUse, m.depth = m.values[:base], inUse, m.depth-1
	return f.result
}

func (m *Machine) place(o object) {
	if m.inUse == len(m.objects) {
		m.objects = append(m.objects, m.Space.Reserve(memory.HostVariable))
	}
	b := m.objects[m.inUse]
	m.inUse++
	m.Space.Resize(b, o.Type.Size())
	m.untilPoll -= b.Size / bytesPerStep
	if b.Name, b.IsVar, b.Checked = o.Name, true, nil; o.isParam {
		memory.Store(b.Start, b.Size, *o.cell)
	}
	*o.cell = b.Base
}

// place returns the user's line for library code that was inlined there.
func (c *compiler) place(at token.Pos) token.Pos {
	if !at.InProgram() && c.inlinedAt.InProgram() {
		return c.inlinedAt
	}
	return at
}

// arguments compiles a push of args on m.values, which returns where they start.
func (c *compiler) arguments(args []*ir.Expr, inOrder bool, at token.Pos) func() int {
	m, compiled := c.m, make([]value, len(args))
	for i, arg := range args {
		compiled[i] = c.expr(arg)
	}
	at = c.place(at)
	inProgram := at.InProgram()
	return func() int {
		base := len(m.values)
		m.values = slices.Grow(m.values, len(compiled))[:base+len(compiled)]
		for n := range compiled {
			if !inOrder {
				n = len(compiled) - 1 - n
			}
			x := compiled[n]()
			m.values[base+n] = x
		}
		if inProgram {
			m.at = at
		}
		return base
	}
}

func (c *compiler) call(e *ir.Expr) value {
	m := c.m
	if e.Func.Body == nil {
		return c.builtin(e)
	}
	if inlined := c.inline(e); inlined != nil {
		return inlined
	}
	f, push := m.function(e.Func), c.arguments(e.Args, e.InOrder, e.Pos)
	return func() uint64 { return m.invoke(f, push()) }
}

// inline compiles in place a call of a function that only returns an expression,
// such as a vector's []. It returns nil for any other.
func (c *compiler) inline(e *ir.Expr) value {
	f, s := e.Func, e.Func.Body
	for s.Kind == ir.Block && len(s.List) == 1 && s.Cleanup == nil {
		s = s.List[0]
	}
	if s.Kind != ir.Return || s.Expr == nil || !s.Expr.Pure() || !f.Host || c.inlining == maxInlining ||
		len(f.Locals) > 0 || slices.ContainsFunc(f.Params, func(v *ir.Var) bool { return v.AddressTaken }) {
		return nil
	}
	inner := &compiler{function: c.function, m: c.m, variables: map[*ir.Var]*uint64{}, inlinedAt: c.place(e.Pos), inlining: c.inlining + 1}
	pure := !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !arg.Pure() })
	var steps []value
	for i, arg := range e.Args {
		cell := c.cellOf(arg)
		if cell == nil || !pure {
			cell = c.newCell()
			steps = append(steps, assignTo(cell, c.expr(arg)))
		}
		inner.variables[f.Params[i]] = cell
	}
	if !e.InOrder {
		slices.Reverse(steps)
	}
	return inSequence(append(steps, inner.expr(s.Expr)))
}

func (c *compiler) callPointer(e *ir.Expr) value {
	m, target, push := c.m, c.expr(e.Args[0]), c.arguments(e.Args[1:], false, e.Pos)
	return func() uint64 {
		f, base := m.Host.Func(target()), push()
		if f == nil || !ir.Alike(f.Type, e.Args[0].Type.Elem) && (f.Body == nil || len(f.Params) != len(e.Args)-1) {
			m.report(sim.InvalidPointer, e.Pos, "Host code called through a pointer that is not to such a function.\nA real program crashes.")
			m.crash(segfault)
		}
		if run := m.native(f); run != nil && !f.Type.Variadic {
			return m.finishNative(run, base)
		}
		return m.invoke(m.function(f), base)
	}
}

// A native carries out a library function that has no body.
type native func(m *Machine, args []uint64) uint64

func (m *Machine) native(f *ir.Func) native {
	if f.Body != nil || !f.Host {
		return nil
	}
	if pure := pureFunction(f); pure != nil {
		return func(_ *Machine, a []uint64) uint64 { return pure(a[0], a[min(1, len(a)-1)], a[len(a)-1]) }
	}
	if run := libcFunction(f.Name); run != nil {
		return run
	}
	return runtimeFunction(f.Name)
}

func pureFunction(f *ir.Func) arith.Function {
	if len(f.Type.Params) == 0 {
		return nil
	}
	return arith.Builtin(f.Name, f.Type.Params[0].Kind)
}

func (m *Machine) finishNative(run native, base int) uint64 {
	result := run(m, m.values[base:])
	m.values = m.values[:base]
	return result
}

func (c *compiler) builtin(e *ir.Expr) value {
	if pure := pureFunction(e.Func); pure != nil && len(e.Args) == 1 {
		x := c.expr(e.Args[0])
		return func() uint64 { return pure(x(), 0, 0) }
	}
	m, run, push := c.m, c.m.native(e.Func), c.arguments(e.Args, false, e.Pos)
	if run == nil {
		return c.deviceOnly(e, "`"+e.Func.Name+"`")
	}
	var kinds []ir.Kind
	for _, arg := range e.Args {
		kinds = append(kinds, arg.Type.Kind)
	}
	if !e.Func.Type.Variadic {
		return func() uint64 { return m.finishNative(run, push()) }
	}
	return func() uint64 {
		base := push()
		m.kinds = kinds
		return m.finishNative(run, base)
	}
}

func (c *compiler) deviceOnly(e *ir.Expr, what string) value {
	return func() uint64 {
		token.Fail(c.m.blame(e.Pos), "%s exists only in device code, and the host reached it; guard it with `#ifdef __CUDA_ARCH__`", what)
		return 0
	}
}
