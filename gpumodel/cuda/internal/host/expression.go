package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/unset"
)

// value is a compiled expression. It gives a scalar in 64 bits, as package arith holds them.
//
// Calls between closures are most of what host code costs. So an operation asks cellOf whether an operand is simply
// there in a cell, and if it is, reads the cell itself.
//
// When Go inlines a function that makes a closure, it inlines nothing into that closure. So a small function that makes
// one with calls such as arith.F32 or m.step in it is marked go:noinline.
type value func() uint64

func (c *compiler) expr(e *ir.Expr) value {
	if cell := c.cellOf(e); cell != nil {
		return func() uint64 { return *cell }
	}
	e = withoutNoOpConversions(e)
	switch e.Op {
	case ir.Variable, ir.Deref:
		return c.load(e)
	case ir.Unset:
		return c.unsetValue(e)
	case ir.Forget:
		return c.forget(e)
	case ir.Offset:
		return c.offset(e)
	case ir.Assign, ir.Declare:
		return c.assign(e)
	case ir.Copy:
		return c.copyObject(e)
	case ir.Zero:
		return c.zeroObject(e)
	case ir.Convert:
		return c.convert(e)
	case ir.AsSet:
		return c.effect(e.Args[0]) // which drops its mark
	case ir.Negate:
		return c.negate(e)
	case ir.AndAlso, ir.OrElse:
		return c.logical(e)
	case ir.Conditional:
		return c.conditional(e)
	case ir.Sequence:
		return c.sequence(e)
	case ir.Throw:
		return c.throw(e)
	case ir.OnThrow:
		return c.onThrow(e)
	case ir.Statement:
		return c.statementExpr(e)
	case ir.Call:
		return c.call(e)
	case ir.CallPointer:
		return c.callPointer(e)
	case ir.Launch:
		return c.launch(e)
	case ir.BuiltinIndex:
		return c.deviceOnly(e, "a thread's index")
	}
	if !e.Op.IsArithmetic() && !e.Op.IsComparison() {
		token.Refuse(e.Pos, "this expression is not supported by the simulator")
	}
	return c.binary(e)
}

func (c *compiler) exprs(all []*ir.Expr) []value {
	compiled := make([]value, len(all))
	for i, e := range all {
		compiled[i] = c.expr(e)
	}
	return compiled
}

// withoutNoOpConversions strips the conversions that change no bits, such as from int to long.
func withoutNoOpConversions(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Convert && arith.Keeps(e.Args[0].Type.Kind, e.Type.Kind) {
		e = e.Args[0]
	}
	return e
}

// cellOf returns the cell that holds e's value with no computing, or nil.
func (c *compiler) cellOf(e *ir.Expr) *uint64 {
	e = withoutNoOpConversions(e)
	switch e.Op {
	case ir.Const:
		return cellHolding(e.Value)
	case ir.Address:
		return c.addressCell(e.Var)
	case ir.Variable:
		return c.valueCell(e.Var)
	}
	return nil
}

func cellHolding(x uint64) *uint64 { return &x }

// valueCell returns the cell that holds a variable's value, or nil if it has to be loaded from memory.
func (c *compiler) valueCell(v *ir.Var) *uint64 {
	switch {
	case v.InRegister():
		return c.cells[v]
	case v.Storage == ir.Static && isWord(v):
		return c.m.wordCell(c.m.Space.Variable(v))
	}
	return c.fixedWords[v]
}

// addressCell returns a cell that holds the address of a variable in memory.
func (c *compiler) addressCell(v *ir.Var) *uint64 {
	switch v.Storage {
	case ir.Local:
		// A static variable is initialized before main, by code that has no locals of the function around it.
		if c.cells[v] == nil {
			token.Fail(v.Pos, "a static variable cannot start from `%s`", v.Name)
		}
		return c.cells[v]
	case ir.Shared, ir.DynamicShared:
		return cellHolding(0) // the host has no shared memory
	}
	return cellHolding(c.m.Space.Variable(v).Base)
}

func (c *compiler) assign(e *ir.Expr) value {
	target, source := e.Args[0], e.Args[1]
	cell := c.cellOf(target)
	if cell == nil {
		return c.store(target, source)
	}
	if source.Op == ir.Unset && target.Var.InRegister() {
		return c.declareUnset(cell, source)
	}
	if fused := c.fusedAddAndAssign(cell, source, e.Pos); fused != nil {
		return fused
	}
	return c.assignTo(cell, source, e.Pos)
}

func (c *compiler) assignTo(cell *uint64, source *ir.Expr, at token.Pos) value {
	m := c.m
	compiled, sink := c.exprInto(source)
	g := c.assignGuard(cell, sink, at)
	return func() uint64 {
		x := compiled()
		*cell = x
		if m.suspect&g.bits != 0 {
			g.check()
		}
		return x
	}
}

func (c *compiler) sequence(e *ir.Expr) value {
	last := len(e.Args) - 1
	compiled := inSequence(append(c.effects(e.Args[:last]), c.expr(e.Args[last])))
	if slices.ContainsFunc(e.Args, isOnThrow) {
		return disarming(c.m, compiled)
	}
	return compiled
}

// inSequence evaluates one or more values in order, and gives the last.
func inSequence(values []value) value {
	last := values[len(values)-1]
	before := values[:len(values)-1]
	switch len(before) {
	case 0:
		return last
	case 1:
		first := before[0]
		return func() uint64 {
			first()
			return last()
		}
	}
	return func() uint64 {
		for _, evaluate := range before {
			evaluate()
		}
		return last()
	}
}

func (c *compiler) offset(e *ir.Expr) value {
	pointer := c.expr(e.Args[0])
	scale := uint64(e.Scale)
	if index := c.cellOf(e.Args[1]); index != nil {
		return func() uint64 { return pointer() + *index*scale }
	}
	index := c.expr(e.Args[1])
	return func() uint64 { return pointer() + index()*scale }
}

// logical compiles && or ||, which evaluate their right operand only if they must.
func (c *compiler) logical(e *ir.Expr) value {
	m := c.m
	left, leftGuard := c.guarded(e.Args[0], unset.Branch, e.Pos)
	right, rightGuard := c.guarded(e.Args[1], unset.Branch, e.Pos)
	decisive := e.Op == ir.OrElse // the truth of the left operand that makes the right one needless
	return func() uint64 {
		holds := left() != 0
		if m.suspect&leftGuard.bits != 0 {
			leftGuard.check()
		}
		if holds != decisive {
			holds = right() != 0
			if m.suspect&rightGuard.bits != 0 {
				rightGuard.check()
			}
		}
		return arith.Truth(holds)
	}
}

func (c *compiler) conditional(e *ir.Expr) value {
	condition := c.used(e.Args[0], unset.Branch, e.Pos)
	then := c.carried(e.Args[1])
	otherwise := c.carried(e.Args[2])
	return func() uint64 {
		if condition() != 0 {
			return then()
		}
		return otherwise()
	}
}

func (c *compiler) statementExpr(e *ir.Expr) value {
	run := c.stmt(e.Stmt)
	return func() uint64 {
		run()
		return 0
	}
}
