package strip

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// An expr is a compiled expression. It evaluates its parts in the order in which the host does.
type expr func(r *Runner) value

// unsupported is the compiled form of whatever only the host can do.
func unsupported(*Runner) value { panic(givenUp{}) }

func constant(x uint64) expr { return func(*Runner) value { return uniform(x) } }

// exprOr compiles an expression that the source may have left out.
func (c *compiler) exprOr(e *ir.Expr, otherwise uint64) expr {
	if e == nil {
		return constant(otherwise)
	}
	return c.expr(e)
}

func (c *compiler) expr(e *ir.Expr) expr {
	*c.room--
	if *c.room < 0 {
		return unsupported
	}
	switch e.Op {
	case ir.Const:
		return constant(e.Value)
	case ir.Variable, ir.Deref:
		return c.load(e)
	case ir.Address:
		return c.address(e.Var)
	case ir.Offset:
		return c.offset(e)
	case ir.Assign, ir.Declare:
		return c.assign(e.Args[0], e.Args[1])
	case ir.Convert:
		return c.unary(e, conversion(e.Args[0].Type.Kind, e.Type.Kind))
	case ir.Negate:
		return c.unary(e, negation(e.Type.Kind))
	case ir.AndAlso:
		return c.choice(e.Args[0], isTrue(e.Args[1]), truth(0))
	case ir.OrElse:
		return c.choice(e.Args[0], truth(1), isTrue(e.Args[1]))
	case ir.Conditional:
		return c.choice(e.Args[0], e.Args[1], e.Args[2])
	case ir.Sequence:
		return c.sequence(e.Args)
	case ir.Call:
		return c.call(e)
	}
	if e.Op.IsArithmetic() || e.Op.IsComparison() {
		return c.binary(e)
	}
	return unsupported
}

func (c *compiler) exprs(all []*ir.Expr) []expr {
	compiled := make([]expr, len(all))
	for i, e := range all {
		compiled[i] = c.expr(e)
	}
	return compiled
}

func (c *compiler) unary(e *ir.Expr, apply unary) expr {
	operand := c.expr(e.Args[0])
	return func(r *Runner) value { return apply(r, operand(r)) }
}

func (c *compiler) binary(e *ir.Expr) expr {
	left := c.expr(e.Args[0])
	right := c.expr(e.Args[1])
	op := newOperator(e.Op, e.Args[0].Type.Kind)
	return func(r *Runner) value { return op.apply(r, left(r), right(r)) }
}

// A condition says whether an expression is true in the first turn, and cuts the strip where that changes.
type condition func(r *Runner) bool

// condition compiles one that the source may have left out, and that is then true.
func (c *compiler) condition(e *ir.Expr) condition {
	if e == nil || !e.Op.IsComparison() {
		truth := c.exprOr(e, 1)
		return func(r *Runner) bool { return r.decide(truth(r)) }
	}
	left := c.expr(e.Args[0])
	right := c.expr(e.Args[1])
	op := newOperator(e.Op, e.Args[0].Type.Kind)
	return func(r *Runner) bool { return op.decide(r, left(r), right(r)) }
}

func (c *compiler) offset(e *ir.Expr) expr {
	pointer := c.expr(e.Args[0])
	index := c.expr(e.Args[1])
	scale := uniform(uint64(e.Scale))
	add := newOperator(ir.Add, ir.ULong)
	multiply := newOperator(ir.Mul, ir.ULong)
	return func(r *Runner) value { return add.apply(r, pointer(r), multiply.apply(r, index(r), scale)) }
}

func (c *compiler) sequence(all []*ir.Expr) expr {
	steps := c.exprs(all)
	return func(r *Runner) (last value) {
		for _, step := range steps {
			last = step(r)
		}
		return last
	}
}

func truth(x uint64) *ir.Expr { return &ir.Expr{Op: ir.Const, Type: ir.Basic(ir.Bool), Value: x} }

// isTrue returns e as 0 or 1, since a bool that was loaded from memory can be any byte.
func isTrue(e *ir.Expr) *ir.Expr {
	if e.Op.IsComparison() {
		return e
	}
	return &ir.Expr{Op: ir.Ne, Type: ir.Basic(ir.Bool), Args: []*ir.Expr{e, truth(0)}}
}

// choice compiles "test ? yes : no". If neither arm changes anything, both are computed, and the turns need not agree.
// A fault in an arm that its turn does not take then only cuts the strip for nothing.
func (c *compiler) choice(test, yes, no *ir.Expr) expr {
	condition := c.expr(test)
	then := c.expr(yes)
	otherwise := c.expr(no)
	mayTakeBoth := *c.room >= 0 && yes.Pure() && no.Pure()
	return func(r *Runner) value {
		holds := condition(r)
		switch {
		case mayTakeBoth && !holds.isUniform():
			return r.choose(holds, then(r), otherwise(r))
		case r.decide(holds):
			return then(r)
		}
		return otherwise(r)
	}
}

func (r *Runner) choose(condition, then, otherwise value) value {
	holds := r.spread(condition)
	yes := r.spread(then)
	no := r.spread(otherwise)
	result, scalars := r.newRow()
	for turn := range scalars {
		// In this form it needs no branch, which the processor could not predict.
		x, y := yes[turn], no[turn]
		if holds[turn] == 0 {
			x = y
		}
		scalars[turn] = x
	}
	return result
}

func (c *compiler) load(object *ir.Expr) expr {
	kind := object.Type.Kind
	expectedStep := new(uint64)
	if object.IsRegister() {
		p := c.variable(object)
		return func(r *Runner) value { return r.read(r.using(p), expectedStep) }
	}
	address := c.addressOf(object)
	return func(r *Runner) value {
		at := address(r)
		if !at.isGentle() {
			return r.gather(at, kind)
		}
		return r.read(r.element(at, kind), expectedStep)
	}
}

func (c *compiler) assign(target, source *ir.Expr) expr {
	if source.Op == ir.Unset && target.IsRegister() {
		p := c.variable(target)
		return func(r *Runner) value {
			r.write(r.using(p), value{})
			p.unset = true
			return value{}
		}
	}
	if sum := c.runningSum(target, source); sum != nil {
		return sum
	}
	stored := c.expr(source)
	locate := c.locate(target)
	return func(r *Runner) value {
		x := stored(r)
		if p, address := locate(r); p != nil {
			r.write(p, x)
		} else {
			r.scatterStore(address, x, target.Type.Kind.Size())
		}
		return x
	}
}

// A locator finds an object that will be written. If its addresses are no line it has no place, and they are returned.
type locator func(*Runner) (p *place, address value)

func (c *compiler) locate(object *ir.Expr) locator {
	if object.IsRegister() {
		p := c.variable(object)
		return func(r *Runner) (*place, value) { return r.using(p), value{} }
	}
	address := c.addressOf(object)
	kind := object.Type.Kind
	return func(r *Runner) (*place, value) {
		at := address(r)
		if !at.isGentle() {
			return nil, at
		}
		return r.element(at, kind), at
	}
}

// variable returns the place of a variable that is in a register.
func (c *compiler) variable(e *ir.Expr) *place {
	p := c.variables[e.Var]
	if p == nil {
		p = &place{kind: e.Type.Kind}
		if c.depth == 0 {
			p.cell = c.host.Cell(e.Var)
		}
		c.variables[e.Var] = p
	}
	return p
}

// addressOf compiles the address of a scalar in memory.
func (c *compiler) addressOf(object *ir.Expr) expr {
	switch {
	case object.Type.Volatile || !object.Type.Kind.IsScalar(): // A volatile load may be a wait for a kernel.
		return unsupported
	case object.Op == ir.Variable:
		return c.address(object.Var)
	case object.Op == ir.Deref:
		return c.expr(object.Args[0])
	}
	return unsupported
}

func (c *compiler) address(v *ir.Var) expr {
	switch {
	case v.Storage == ir.Local && c.depth == 0:
		if word := c.host.Cell(v).Word; word != nil {
			return func(*Runner) value { return uniform(*word) }
		}
	case v.Storage != ir.Local && !v.Storage.IsShared():
		// Asking for a variable makes its block, so that waits until the code is reached.
		var base uint64
		return func(r *Runner) value {
			if base == 0 {
				base = r.host.Space.Variable(v).Base
			}
			return uniform(base)
		}
	}
	return unsupported
}
