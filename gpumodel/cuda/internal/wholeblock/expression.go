package wholeblock

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// unsupported is the compiled form of whatever only package warp can do.
func unsupported(*block) value { panic(givenUp{}) }

func constant(x uint64) expr { return func(*block) value { return uniform(x) } }

// expr compiles an expression. Its parts are evaluated in the same order as in package warp.
func (c *compiler) expr(e *ir.Expr) expr {
	c.expressions++
	if c.isFull() {
		return unsupported
	}
	switch e.Op {
	case ir.Const:
		return constant(e.Value)
	case ir.BuiltinIndex:
		return c.builtinIndex(e)
	case ir.Variable, ir.Deref:
		if e.IsRegister() {
			return c.variable(e.Var).read
		}
		return c.load(e)
	case ir.Address:
		return c.address(e.Var)
	case ir.Offset:
		return c.offset(e)
	case ir.Assign, ir.Declare:
		return c.assign(e)
	case ir.Copy, ir.Zero:
		return c.copyObject(e)
	case ir.Forget:
		return c.forget(e)
	case ir.Convert:
		return c.convert(e)
	case ir.Negate:
		return c.negate(e)
	case ir.AndAlso, ir.OrElse:
		return c.boolean(e)
	case ir.Conditional:
		return c.conditional(e)
	case ir.Sequence:
		return c.sequence(e)
	case ir.Statement:
		return c.statementExpr(e)
	case ir.Call:
		return c.call(e)
	}
	switch {
	case e.Op.IsComparison():
		return c.boolean(e)
	case e.Op.IsArithmetic():
		return c.arithmetic(e)
	}
	return unsupported
}

// An operand is an expr that takes no call if it is a constant or a variable, as half of them are.
type operand struct {
	held *variable // one that is never set, for any other expression
	eval expr
}

func computed(eval expr) operand { return operand{held: &variable{}, eval: eval} }

func (o operand) get(b *block) value { return heldOr(b, o.held, o.eval) }

// heldOr is apart from [operand.get] since the compiler inlines a call of a parameter, and not of a field.
func heldOr(b *block, held *variable, eval expr) value {
	if held.setForAll {
		return held.value
	}
	return eval(b)
}

func (c *compiler) operand(e *ir.Expr) operand {
	e = withoutIdleConversions(e)
	o := computed(c.expr(e))
	switch {
	case c.isFull():
	case e.IsRegister():
		o.held = c.variable(e.Var)
	case e.Op == ir.Const, e.Op == ir.Address && e.Var.Storage != ir.Local:
		o.held = &variable{value: o.eval(nil), setForAll: true}
	}
	return o
}

// withoutIdleConversions drops those that change nothing in how a value is held, as between two types of pointer.
func withoutIdleConversions(e *ir.Expr) *ir.Expr {
	for e.Op == ir.Convert && kindOf(e.Args[0].Type) == kindOf(e.Type) {
		e = e.Args[0]
	}
	return e
}

// operands compiles values that must all be held at once.
func (c *compiler) operands(args []*ir.Expr) []operand {
	compiled := make([]operand, len(args))
	for i, arg := range args {
		compiled[i] = c.operand(arg)
	}
	if interfere(args...) {
		compiled[0] = computed(unsupported)
	}
	return compiled
}

// interfere reports whether one of some operands assigns a variable that an earlier one names, as in "i + i++". C
// leaves that undefined, and the two paths might not agree on it.
func interfere(operands ...*ir.Expr) bool {
	for i := 1; i < len(operands); i++ {
		for _, v := range assignedIn(operands[i], nil) {
			if slices.ContainsFunc(operands[:i], func(e *ir.Expr) bool { return names(e, v) }) {
				return true
			}
		}
	}
	return false
}

// assignedIn adds to found the variables that an expression assigns.
func assignedIn(e *ir.Expr, found []*ir.Var) []*ir.Var {
	if e.Op == ir.Assign && e.Args[0].Op == ir.Variable {
		found = append(found, e.Args[0].Var)
	}
	for _, operand := range e.Args {
		found = assignedIn(operand, found)
	}
	return found
}

func names(e *ir.Expr, v *ir.Var) bool {
	return e.Var == v || slices.ContainsFunc(e.Args, func(operand *ir.Expr) bool { return names(operand, v) })
}

func (c *compiler) builtinIndex(e *ir.Expr) expr {
	vectors := map[ir.Vector]*[3]value{
		ir.ThreadIdx: &c.threadIdx,
		ir.BlockIdx:  &c.blockIdx,
		ir.BlockDim:  &c.blockDim,
		ir.GridDim:   &c.gridDim,
	}
	index := &vectors[e.Vector][e.Axis]
	return func(*block) value { return *index }
}

func (c *compiler) address(v *ir.Var) expr {
	if v.Storage != ir.Local {
		return constant(c.plan.Address(v))
	}
	if o := c.objectOf[v]; o != nil {
		return constant(o.address)
	}
	return unsupported
}

func (c *compiler) sequence(e *ir.Expr) expr {
	last := len(e.Args) - 1
	var effects []expr
	for _, arg := range e.Args[:last] {
		inUse := c.inUse
		effects = append(effects, c.expr(arg))
		c.inUse = inUse // Its value is dropped.
	}
	result := c.expr(e.Args[last])
	return func(b *block) value {
		for _, effect := range effects {
			effect(b)
		}
		return result(b)
	}
}

// statementExpr compiles the loops that build an array's elements. A program's own, in "({ … })", might also assign
// what another operand holds, or jump away.
func (c *compiler) statementExpr(e *ir.Expr) expr {
	if e.Stmt.Kind != ir.Loop || e.Stmt.Pos.InProgram() {
		return unsupported
	}
	run := c.stmt(e.Stmt)
	return func(b *block) value {
		run(b)
		return value{}
	}
}

// assign compiles an Assign or a Declare.
func (c *compiler) assign(e *ir.Expr) expr {
	target, source := e.Args[0], e.Args[1]
	if !target.IsRegister() {
		return c.store(e)
	}
	v := c.variable(target.Var)
	if source.Op == ir.Unset && e.Op == ir.Declare {
		return func(*block) value {
			v.clear()
			return value{}
		}
	}
	if e.Op == ir.Assign {
		if fused := c.assignFused(v, source); fused != nil {
			return fused
		}
		stored := c.expr(source)
		return func(b *block) value {
			x := stored(b)
			v.write(b, x)
			return x
		}
	}
	initial := c.initializer(target.Var, source)
	return func(b *block) value {
		x := initial(b)
		v.declare(b, x)
		return x
	}
}
