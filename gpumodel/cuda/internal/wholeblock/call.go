package wholeblock

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/simd"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// maxDepth is how many calls may be inlined within each other.
const maxDepth = 12

// A function is the kernel, or one inlined call of a function. Each has variables of its own.
type function struct {
	source *ir.Func
	depth  int     // how many calls are around it
	caller *caller // the innermost of those that the program's own code makes, or nil

	variables map[*ir.Var]*variable
	factors   map[*ir.Var][2]*variable // see fused.go
	objectOf  map[*ir.Var]*object
	locals    []*object
	params    []*variable
	result    *variable
	body      stmt
	loop      *loop // the innermost around the code that is being compiled

	// structArguments holds, by parameter, the threads' copy of a struct that a kernel is given.
	structArguments map[int]*object
}

// A caller is a call in the program's own code.
type caller struct {
	line *line
	site *engine.Site
}

// inline compiles the body of a function, in place of the one that was being compiled.
func (c *compiler) inline(f *function) {
	outer := c.function
	c.function = f
	f.variables = map[*ir.Var]*variable{}
	f.factors = map[*ir.Var][2]*variable{}
	f.objectOf = map[*ir.Var]*object{}
	f.result = &variable{kind: kindOf(f.source.Type.Result)}
	for _, v := range f.source.Params {
		if v.InRegister() {
			f.params = append(f.params, c.variable(v))
		} else {
			f.params = append(f.params, c.declareObject(v).scalars[0])
		}
	}
	for _, v := range f.source.Locals {
		if !v.InRegister() {
			c.declareObject(v)
		}
	}
	f.body = c.stmt(f.source.Body)
	c.function = outer
}

func (c *compiler) kernel(source *ir.Func) *function {
	f := &function{source: source, structArguments: map[int]*object{}}
	for i, t := range source.Type.Params {
		if t.Kind == ir.Struct {
			f.structArguments[i] = c.newObject(f, t)
		}
	}
	c.inline(f)
	return f
}

func (c *compiler) variable(source *ir.Var) *variable {
	v := c.variables[source]
	if v == nil {
		v = &variable{kind: kindOf(source.Type)}
		c.variables[source] = v
	}
	return v
}

func (f *function) enter() {
	f.result.clear()
	for _, o := range f.locals {
		o.begin()
	}
}

func (f *function) leave() {
	for _, o := range f.locals {
		o.isAlive = false
	}
}

func (c *compiler) call(e *ir.Expr) expr {
	if e.Func.Body == nil {
		return c.intrinsic(e)
	}
	place, ok := c.plan.Calls.get(e)
	if !ok || c.depth == maxDepth || len(e.Args) != len(e.Func.Params) {
		return unsupported
	}
	args := c.operands(e.Args)
	f := &function{source: e.Func, depth: c.depth + 1, caller: c.caller}
	if place.Line != nil {
		f.caller = &caller{line: c.lineFor(place.Line), site: place.Site}
	}
	c.inline(f)
	hasResult := e.Type.Kind != ir.Void
	values := make([]value, len(args))
	return func(b *block) value {
		for i, arg := range args {
			values[i] = arg.get(b)
		}
		if place.Line != nil {
			b.lastCall = f.caller
		}
		b.countTurns(1)
		f.enter()
		for i, param := range f.params {
			param.declare(b, values[i])
		}
		entered := b.active
		f.body(b)
		b.active = entered
		f.leave()
		if !hasResult {
			return value{}
		}
		return f.result.read(b)
	}
}

func (c *compiler) intrinsic(e *ir.Expr) expr {
	if place, ok := c.plan.Calls.get(e); ok {
		return c.barrier(place)
	}
	intrinsic, ok := c.plan.Intrinsics.get(e)
	switch {
	case !ok:
		return unsupported
	case intrinsic.Update != nil:
		return c.atomic(e, intrinsic)
	case intrinsic.Shuffle != nil:
		return c.shuffle(e, intrinsic)
	}
	return c.mathFunction(e, intrinsic)
}

// barrier compiles __syncthreads().
func (c *compiler) barrier(place Place) expr {
	depth := c.depth
	site := c.siteOf(place)
	where := c.payer(c.lineFor(place.Line))
	return func(b *block) value {
		if !b.active.isEveryone {
			giveUp()
		}
		where.lineIn(b) // This makes sure of the site too.
		b.endPhase()
		b.barriers = append(b.barriers, barrier{site: site, forEngine: len(b.forEngine)})
		b.countTurns(depth) // A warp comes back to a barrier by making its calls again.
		return value{}
	}
}

// siteOf returns the site under which the engine knows what happens at a place.
func (c *compiler) siteOf(place Place) *engine.Site {
	if place.Site == nil && c.caller != nil {
		return c.caller.site
	}
	return place.Site
}

// mathFunction compiles a function of one to three numbers. The last stands in for any that it does not take.
func (c *compiler) mathFunction(e *ir.Expr, math *Intrinsic) expr {
	args := c.operands(e.Args)
	last := len(args) - 1
	second := min(1, last)
	kind := e.Type.Kind
	var quick simd.Operation
	if last == 0 && kindOf(e.Args[0].Type) == kind {
		quick = simd.Function(e.Func.Name, kind)
	}
	onRows := extremeLoopFor(e)
	payer := c.payer(c.line(e.Pos))
	out := c.temporary()
	return func(b *block) value {
		var operands [3]value
		areUniform := true
		for i, arg := range args {
			operands[i] = arg.get(b)
			areUniform = areUniform && operands[i].isUniform()
		}
		if math.FLOPs > 0 {
			payer.countFLOPs(b, math.FLOPs)
		}
		if areUniform {
			return uniform(math.Math(operands[0].base, operands[second].base, operands[last].base))
		}
		if x := operands[0].row; x != nil && b.quickly(quick, kind, out, x, x, x) {
			return value{row: out}
		}
		if onRows != nil {
			onRows(b, out, b.asRow(operands[0], kind, b.scratch[0]), b.asRow(operands[1], kind, b.scratch[1]))
			return value{row: out}
		}
		var rows [3]row
		for i := range args {
			rows[i] = b.widened(operands[i], kindOf(e.Args[i].Type), b.scratch[i])
		}
		return b.forEachThread(math.Math, out, kind, rows[0], rows[second], rows[last])
	}
}
