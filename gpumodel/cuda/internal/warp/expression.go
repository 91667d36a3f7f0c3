package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

func constant(x uint64) expr {
	r := new(vec).setAll(x)
	return func(*warp) *vec { return r }
}

func inRegister(reg int) expr { return func(w *warp) *vec { return &w.regs[reg] } }

func (c *compiler) expr(e *ir.Expr) expr {
	switch e.Op {
	case ir.Const:
		return constant(e.Value)
	case ir.BuiltinIndex:
		if e.Vector != ir.ThreadIdx {
			n := 3*int(e.Vector) + int(e.Axis)
			return func(w *warp) *vec { return &w.indices[n] }
		}
		axis := e.Axis
		return func(w *warp) *vec { return &w.threadIdx[axis] }
	case ir.Variable:
		if e.Var.InRegister() {
			return inRegister(c.variables[e.Var])
		}
		return c.load(e)
	case ir.Address:
		return c.addressOf(e.Var, e.Pos)
	case ir.Deref:
		return c.load(e)
	case ir.Offset:
		return c.offset(e)
	case ir.Assign, ir.Declare:
		return c.assign(e)
	case ir.Copy, ir.Zero:
		return c.copy(e)
	case ir.Convert:
		return c.convert(e)
	case ir.Negate:
		return c.unary(e.Args[0], arith.Negate(e.Type.Kind))
	case ir.Conditional:
		return c.choose(e)
	case ir.Sequence:
		return c.sequence(e)
	case ir.Statement:
		s, none := c.stmt(e.Stmt), constant(0)
		return func(w *warp) *vec { s(w); return none(w) }
	case ir.Call:
		return c.call(e)
	case ir.CallPointer:
		return c.callPointer(e)
	}
	switch {
	case e.Op.IsComparison() || e.Op == ir.AndAlso || e.Op == ir.OrElse:
		holds, out := c.test(e), c.register()
		return func(w *warp) *vec { mask := holds(w); return w.regs[out].setTruth(mask, w.mask) }
	case !e.Op.IsArithmetic():
		token.Fail(e.Pos, "device code cannot do this")
	}
	if fused := c.fused(e); fused != nil {
		return fused
	}
	return c.binary(e, c.operands(e.Args))
}

func (c *compiler) addressOf(v *ir.Var, at token.Pos) expr {
	switch v.Storage {
	case ir.Local:
		return inRegister(c.variables[v])
	case ir.Static:
		token.Fail(at, "`%s` is the host's variable, which device code cannot reach", v.Name)
	case ir.DynamicShared:
		c.dynamic = v
		return constant(c.device.dynamic.Base)
	case ir.Shared:
		c.shared[v] = true
	}
	return constant(c.device.space.Variable(v).Base)
}

func (c *compiler) sequence(e *ir.Expr) expr {
	last, steps := len(e.Args)-1, make([]expr, len(e.Args))
	for i, step := range e.Args {
		next := c.next
		if steps[i] = c.expr(step); i < last {
			c.next = next
		}
	}
	return func(w *warp) *vec {
		for _, step := range steps[:last] {
			step(w)
		}
		return steps[last](w)
	}
}

func (c *compiler) assign(e *ir.Expr) expr {
	v := e.Args[0].Var
	if e.Args[0].Op != ir.Variable || !v.InRegister() {
		return c.store(e)
	}
	reg, source := c.variables[v], e.Args[1]
	if e.Op == ir.Assign {
		value := c.expr(source)
		return func(w *warp) *vec { r := &w.regs[reg]; r.merge(value(w), w.mask); return r }
	}
	var value expr
	if v.Type.Kind.IsFloat() && !v.Reassigned && source.Op == ir.Mul {
		factors := c.operands(source.Args)
		for i, factor := range factors {
			factors[i] = func(w *warp) *vec { r := &w.regs[reg+1+i]; r.set(factor(w)); return r }
		}
		value, c.products[v] = c.binary(source, factors), [2]int{reg + 1, reg + 2}
	} else {
		value = c.expr(source)
	}
	return func(w *warp) *vec {
		r := &w.regs[reg]
		r.set(value(w))
		r.owners = w.mask
		return r
	}
}

func (c *compiler) choose(e *ir.Expr) expr {
	holds, yes, no, out := c.test(e.Args[0]), c.expr(e.Args[1]), c.expr(e.Args[2]), c.register()
	return func(w *warp) *vec {
		active, taken := w.mask, holds(w)
		switch taken {
		case active:
			return yes(w)
		case 0:
			return no(w)
		}
		r := &w.regs[out]
		w.mask = taken
		r.set(yes(w))
		w.mask, r.owners = active&^taken, taken
		r.merge(no(w), w.mask)
		w.mask = active
		return r
	}
}

func (c *compiler) test(e *ir.Expr) test {
	switch {
	case e.Op.IsComparison():
		return c.compare(e)
	case e.Op != ir.AndAlso && e.Op != ir.OrElse:
		value := c.expr(e)
		return func(w *warp) uint32 { return value(w).truth() & w.mask }
	}
	left, right, either := c.test(e.Args[0]), c.test(e.Args[1]), e.Op == ir.OrElse
	return func(w *warp) uint32 {
		active, settled, open := w.mask, uint32(0), left(w)
		if either {
			settled, open = open, active&^open
		}
		if open != 0 {
			w.mask = open
			settled |= right(w)
			w.mask = active
		}
		return settled
	}
}

func (c *compiler) convert(e *ir.Expr) expr {
	from, to := e.Args[0].Type.Kind, e.Type.Kind
	if arith.Keeps(from, to) {
		return c.expr(e.Args[0])
	}
	scalar := arith.Convert(from, to, true)
	if to != ir.Int || from.IsFloat() {
		return c.unary(e.Args[0], scalar)
	}
	operand, out := c.expr(e.Args[0]), c.register()
	return func(w *warp) *vec {
		a, r := operand(w), &w.regs[out]
		if a.same {
			return r.setAll(arith.OfInt(a.v[0]))
		}
		to := r.fresh()
		for i := range to {
			to[i] = arith.OfInt(a.v[i])
		}
		return r
	}
}

func (c *compiler) unary(e *ir.Expr, scalar func(uint64) uint64) expr {
	operand, out := c.expr(e), c.register()
	return func(w *warp) *vec {
		a, r := operand(w), &w.regs[out]
		if a.same {
			return r.setAll(scalar(a.v[0]))
		}
		for to, mask := r.fresh(), w.mask; mask != 0; mask &= mask - 1 {
			to[first(mask)] = scalar(a.v[first(mask)])
		}
		return r
	}
}

func (c *compiler) offset(e *ir.Expr) expr {
	args, scale, out := c.operands(e.Args), uint64(e.Scale), c.register()
	pointer, index := args[0], args[1]
	return func(w *warp) *vec {
		a, b, r := pointer(w), index(w), &w.regs[out]
		switch {
		case a.same && b.same:
			return r.setAll(a.v[0] + b.v[0]*scale)
		case a.same:
			scaleFrom(r.fresh(), a.v[0], &b.v, scale)
		case b.same:
			scaleFrom(r.fresh(), b.v[0]*scale, &a.v, 1)
		default:
			to := r.fresh()
			for i := range to {
				to[i] = a.v[i] + b.v[i]*scale
			}
		}
		return r
	}
}

func scaleFrom(to *lanes, base uint64, index *lanes, scale uint64) {
	for i := 0; i < size; i += 4 {
		to[i], to[i+1], to[i+2], to[i+3] = base+index[i]*scale, base+index[i+1]*scale, base+index[i+2]*scale, base+index[i+3]*scale
	}
}
