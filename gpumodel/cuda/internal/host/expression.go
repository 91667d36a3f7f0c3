package host

import (
	"math"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

type value func() uint64

// plain strips the conversions that change no bits.
func plain(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Convert && arith.Keeps(e.Args[0].Type.Kind, e.Type.Kind) {
		e = e.Args[0]
	}
	return e
}

// cellOf returns the cell that holds e's value with no computing, or nil.
func (c *compiler) cellOf(e *ir.Expr) *uint64 {
	switch e = plain(e); {
	case e.Op == ir.Const:
		held := e.Value
		return &held
	case e.Op == ir.Address:
		return c.addressOf(e.Var)
	case e.Op == ir.Variable && e.Var.InRegister():
		return c.variables[e.Var]
	case e.Op == ir.Variable && e.Var.Storage == ir.Static && isWord(e.Var):
		return (*uint64)(c.m.Space.Variable(e.Var).Start)
	case e.Op == ir.Variable:
		return c.words[e.Var]
	}
	return nil
}

func (c *compiler) addressOf(v *ir.Var) *uint64 {
	switch v.Storage {
	case ir.Local:
		if c.variables[v] == nil {
			token.Fail(v.Pos, "a static variable cannot start from `%s`", v.Name)
		}
		return c.variables[v]
	case ir.Shared, ir.DynamicShared:
		return new(uint64)
	}
	base := c.m.Space.Variable(v).Base
	return &base
}

func assignTo(cell *uint64, source value) value {
	return func() uint64 { x := source(); *cell = x; return x }
}

func inSequence(steps []value) value {
	last := steps[len(steps)-1]
	switch steps = steps[:len(steps)-1]; len(steps) {
	case 0:
		return last
	case 1:
		first := steps[0]
		return func() uint64 { first(); return last() }
	}
	return func() uint64 {
		for _, step := range steps {
			step()
		}
		return last()
	}
}

func (c *compiler) exprs(all []*ir.Expr) []value {
	compiled := make([]value, len(all))
	for i, e := range all {
		compiled[i] = c.expr(e)
	}
	return compiled
}

func (c *compiler) expr(e *ir.Expr) value {
	if cell := c.cellOf(e); cell != nil {
		return func() uint64 { return *cell }
	}
	switch e = plain(e); e.Op {
	case ir.Variable, ir.Deref:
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
		x, negate := c.expr(e.Args[0]), arith.Negate(e.Type.Kind)
		return func() uint64 { return negate(x()) }
	case ir.AndAlso:
		a, b := c.expr(e.Args[0]), c.expr(e.Args[1])
		return func() uint64 { return arith.Truth(a() != 0 && b() != 0) }
	case ir.OrElse:
		a, b := c.expr(e.Args[0]), c.expr(e.Args[1])
		return func() uint64 { return arith.Truth(a() != 0 || b() != 0) }
	case ir.Conditional:
		holds, yes, no := c.expr(e.Args[0]), c.expr(e.Args[1]), c.expr(e.Args[2])
		return func() uint64 {
			if holds() != 0 {
				return yes()
			}
			return no()
		}
	case ir.Sequence:
		return inSequence(c.exprs(e.Args))
	case ir.Statement:
		s := c.stmt(e.Stmt)
		return func() uint64 { s(); return 0 }
	case ir.Call:
		return c.call(e)
	case ir.CallPointer:
		return c.callPointer(e)
	case ir.Launch:
		m, push := c.m, c.arguments(e.Args, true, e.Pos)
		return func() uint64 { return m.finishNative((*Machine).launch, push()) }
	case ir.BuiltinIndex:
		return c.deviceOnly(e, "a thread's index")
	}
	if !e.Op.IsArithmetic() && !e.Op.IsComparison() {
		token.Fail(e.Pos, "this expression is not supported by the simulator")
	}
	return c.binary(e)
}

func (c *compiler) assign(e *ir.Expr) value {
	target, source := e.Args[0], e.Args[1]
	cell := c.cellOf(target)
	if cell == nil {
		return c.store(target, c.expr(source))
	}
	if source.Op == ir.Add && source.Type.Kind == ir.Int {
		if a, b := c.cellOf(source.Args[0]), c.cellOf(source.Args[1]); a != nil && b != nil {
			return func() uint64 { x := arith.OfInt(*a + *b); *cell = x; return x }
		}
	}
	if source.Op == ir.Add && source.Type.Kind == ir.Float && c.cellOf(source.Args[0]) == cell && source.Args[1].Pure() {
		more := c.expr(source.Args[1])
		return func() uint64 { x := arith.OfF32(arith.F32(more()) + arith.F32(*cell)); *cell = x; return x }
	}
	return assignTo(cell, c.expr(source))
}

func (c *compiler) offset(e *ir.Expr) value {
	pointer, scale := c.expr(e.Args[0]), uint64(e.Scale)
	if index := c.cellOf(e.Args[1]); index != nil {
		return func() uint64 { return pointer() + *index*scale }
	}
	index := c.expr(e.Args[1])
	return func() uint64 { return pointer() + index()*scale }
}

func (c *compiler) convert(e *ir.Expr) value {
	from, to := e.Args[0].Type.Kind, e.Type.Kind
	x, cell, convert := c.expr(e.Args[0]), c.cellOf(e.Args[0]), arith.Convert(from, to, false)
	switch {
	case from == ir.Int && to == ir.Float && cell != nil:
		return func() uint64 { return arith.OfF32(float32(int32(*cell))) }
	case from == ir.Int && to == ir.Float:
		return func() uint64 { return arith.OfF32(float32(int32(x()))) }
	case from == ir.Float && to == ir.Double:
		return func() uint64 { return arith.OfF64(float64(arith.F32(x()))) }
	}
	return func() uint64 { return convert(x()) }
}

func (c *compiler) binary(e *ir.Expr) value {
	k := e.Args[0].Type.Kind
	a, b := c.cellOf(e.Args[0]), c.cellOf(e.Args[1])
	left, right, op := c.expr(e.Args[0]), c.expr(e.Args[1]), arith.Binary(e.Op, k)
	if (e.Op == ir.Div || e.Op == ir.Rem) && !k.IsFloat() && (e.Args[1].Op != ir.Const || *b == 0) {
		m, at := c.m, c.place(e.Pos)
		return func() uint64 {
			x, y := left(), right()
			if y == 0 {
				m.report(sim.Panic, at, "Host code divided a whole number by zero.\nA real program stops with a floating point exception.\nCheck the divisor first.")
				m.crash(badDivide)
			}
			return op(x, y)
		}
	}
	if product := e.Args[0]; k == ir.Int && e.Op == ir.Add && product.Op == ir.Mul && b != nil { // row*width + column
		if x, y := c.cellOf(product.Args[0]), c.cellOf(product.Args[1]); x != nil && y != nil {
			return func() uint64 { return arith.OfInt(*x**y + *b) }
		}
	}
	if quick := quickBinary(e.Op, k, left, right, a, b); quick != nil {
		return quick
	}
	switch {
	case a != nil && b != nil:
		return func() uint64 { return op(*a, *b) }
	case b != nil:
		return func() uint64 { x := left(); return op(x, *b) }
	}
	return func() uint64 { return op(left(), right()) }
}

// quickBinary saves a call or two on what loops mostly do. It returns nil for the rest.
func quickBinary(op ir.Op, k ir.Kind, left, right value, a, b *uint64) value {
	cells := a != nil && b != nil
	switch {
	case k == ir.Int && op == ir.Lt && cells:
		return func() uint64 { return (*a - *b) >> 63 }
	case k == ir.Int && op == ir.Mul && cells:
		return func() uint64 { return arith.OfInt(*a * *b) }
	case k == ir.Int && op == ir.Rem && int64(*b) > 1: // the divisor is a constant, so multiplying will do
		divisor, inverse := *b, math.MaxUint64/(*b)+1
		return func() uint64 {
			x := left()
			if int64(x) < 0 {
				return uint64(int64(x) % int64(divisor))
			}
			rest, _ := bits.Mul64(inverse*x, divisor)
			return rest
		}
	case k == ir.Int && op == ir.Add && b != nil:
		return func() uint64 { x := left(); return arith.OfInt(x + *b) }
	case k == ir.Float && op == ir.Add:
		return func() uint64 { return arith.OfF32(arith.F32(left()) + arith.F32(right())) }
	case k == ir.Float && op == ir.Mul:
		return func() uint64 { return arith.OfF32(arith.F32(left()) * arith.F32(right())) }
	}
	return nil
}
