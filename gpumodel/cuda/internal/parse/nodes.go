package parse

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// The plain nodes of the tree, and the moves between objects and addresses.

func constant(t *ir.Type, value uint64, at token.Pos) *ir.Expr {
	return &ir.Expr{Op: ir.Const, Type: t, Value: value, Pos: at}
}

func nothing(at token.Pos) *ir.Expr { return constant(voidType, 0, at) }

func isZero(e *ir.Expr) bool { return e.Op == ir.Const && e.Value == 0 }

func (p *parser) node(op ir.Op, t *ir.Type, at token.Pos, args ...*ir.Expr) *ir.Expr {
	p.spend(1)
	return &ir.Expr{Op: op, Type: t, Pos: at, Args: args}
}

// sequence evaluates scalars and effects in order.
func sequence(steps ...*ir.Expr) *ir.Expr {
	last := steps[len(steps)-1]
	e := &ir.Expr{Op: ir.Sequence, Type: last.Type, Pos: last.Pos}
	for _, step := range steps[:len(steps)-1] {
		if step.Op != ir.Const {
			e.Args = append(e.Args, step)
		}
	}
	if e.Args == nil {
		return last
	}
	e.Args = append(e.Args, last)
	return e
}

// after is a sequence whose last step may be an object.
func (p *parser) after(first, e *ir.Expr) *ir.Expr {
	if e.Type.Kind == ir.Struct || e.Type.Kind == ir.Array {
		return p.deref(sequence(first, p.address(e)), e.Pos)
	}
	if !isLvalue(e) {
		e = p.rvalue(e)
	}
	return sequence(first, e)
}

func when(test, then *ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Conditional, Type: voidType, Pos: test.Pos, Args: []*ir.Expr{test, then, nothing(test.Pos)}}
}

func declareAs(v *ir.Var, value *ir.Expr) *ir.Expr {
	target := storageOf(v)
	return &ir.Expr{Op: ir.Declare, Type: target.Type, Pos: v.Pos, Args: []*ir.Expr{target, value}}
}

func (p *parser) store(target, value *ir.Expr) *ir.Expr {
	if target.Op == ir.Variable {
		target.Var.Reassigned = true
	}
	return p.node(ir.Assign, target.Type, target.Pos, target, value)
}

func (p *parser) copyBytes(to, from *ir.Expr, t *ir.Type) *ir.Expr {
	e := p.node(ir.Copy, voidType, from.Pos, to, from)
	e.Object = t
	return e
}

func (p *parser) newLocal(t *ir.Type, at token.Pos) *ir.Var {
	v := &ir.Var{Name: "a temporary", Type: t, Pos: at}
	p.body.fn.Locals = append(p.body.fn.Locals, v)
	return v
}

// keep returns a step that evaluates a scalar once, and then its value.
func (p *parser) keep(e *ir.Expr) (step, value *ir.Expr) {
	if e.Op == ir.Const || e.Op == ir.Address {
		return nothing(e.Pos), e
	}
	v := p.newLocal(e.Type, e.Pos)
	return declareAs(v, e), storageOf(v)
}

// pin returns a step after which naming the object again has no effect.
func (p *parser) pin(object *ir.Expr) (step, same *ir.Expr) {
	if object.Op == ir.Variable {
		return nothing(object.Pos), object
	}
	step, address := p.keep(p.address(object))
	same = p.deref(address, object.Pos)
	same.Type = object.Type
	return step, same
}

func (p *parser) deref(pointer *ir.Expr, at token.Pos) *ir.Expr {
	return p.node(ir.Deref, pointer.Type.Elem, at, pointer)
}

// retyped returns a pointer under another type.
func (p *parser) retyped(pointer *ir.Expr, t *ir.Type) *ir.Expr {
	if ir.Same(pointer.Type, t) {
		return pointer
	}
	if pointer.Op == ir.Const {
		return constant(t, pointer.Value, pointer.Pos)
	}
	return p.node(ir.Convert, t, pointer.Pos, pointer)
}

// bytesOn returns the address of a t that lies so many bytes after address.
func (p *parser) bytesOn(address *ir.Expr, bytes int, t *ir.Type) *ir.Expr {
	if bytes == 0 {
		return p.retyped(address, ir.PointerTo(t))
	}
	e := p.node(ir.Offset, ir.PointerTo(t), address.Pos, address, constant(longType, uint64(bytes), address.Pos))
	e.Scale = 1
	return e
}

func isLvalue(e *ir.Expr) bool {
	switch e.Op {
	case ir.Variable, ir.Deref, ir.Assign:
		return true
	case ir.Sequence:
		return isLvalue(e.Args[len(e.Args)-1])
	case ir.Conditional:
		return e.Type.Kind != ir.Void && isLvalue(e.Args[1]) && isLvalue(e.Args[2])
	}
	return false
}

// address returns where an object is, giving a value a temporary to be in.
func (p *parser) address(e *ir.Expr) *ir.Expr {
	t := ir.PointerTo(e.Type)
	switch {
	case e.Op == ir.Variable:
		e.Var.AddressTaken = true
		return &ir.Expr{Op: ir.Address, Type: t, Var: e.Var, Pos: e.Pos}
	case e.Op == ir.Deref:
		return p.retyped(e.Args[0], t)
	case e.Op == ir.Make:
		return p.materialize(e)
	case !isLvalue(e):
		v := p.newLocal(e.Type, e.Pos)
		return sequence(declareAs(v, e), p.address(storageOf(v)))
	case e.Op == ir.Assign:
		step, target := p.pin(e.Args[0])
		return sequence(step, p.store(target, e.Args[1]), p.address(target))
	case e.Op == ir.Conditional:
		return p.node(ir.Conditional, t, e.Pos, e.Args[0], p.address(e.Args[1]), p.address(e.Args[2]))
	}
	last := len(e.Args) - 1
	return sequence(sequence(e.Args[:last]...), p.address(e.Args[last]))
}

// made returns a new struct or array. Where it will lie is settled by its use, so
// that it can be built in place, as C++17 requires.
func (p *parser) made(t *ir.Type, at token.Pos, build func(object *ir.Expr) *ir.Expr) *ir.Expr {
	p.sizeOf(t, at)
	slot := p.node(ir.Slot, ir.PointerTo(t.WithConst(false)), at)
	e := p.node(ir.Make, t, at, slot, build(p.deref(slot, at)))
	e.Expires = true
	return e
}

// place has a Make build itself at an address whose evaluation has no effect.
func place(e, address *ir.Expr) *ir.Expr {
	e.Args[0].Op, e.Args[0].Args = ir.Convert, []*ir.Expr{address}
	return e.Args[1]
}

func (p *parser) materialize(e *ir.Expr) *ir.Expr {
	v := p.newLocal(e.Type, e.Pos)
	address := p.address(storageOf(v))
	step := place(e, address)
	if p.classOf(e.Type).destroys {
		raise, cleanup := p.guard(v)
		step, p.body.temporaries = sequence(step, raise), append([]*ir.Expr{cleanup}, p.body.temporaries...)
	}
	return sequence(step, address)
}

// guard returns a step that marks v as built, and one that destroys it if it is.
func (p *parser) guard(v *ir.Var) (raise, cleanup *ir.Expr) {
	built := p.newLocal(boolType, v.Pos)
	set := func(value uint64) *ir.Expr { return p.store(storageOf(built), constant(boolType, value, v.Pos)) }
	p.body.guards[v] = built
	p.body.prologue(declareAs(built, constant(boolType, 0, v.Pos)))
	return set(1), when(storageOf(built), sequence(set(0), p.destroy(storageOf(v))))
}

// discard evaluates e for its effects.
func (p *parser) discard(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.Overloads:
		p.fail(e.Pos, "`%s` is a function; call it with `()`", p.overloads[e.Value].name)
	case p.effects[e] != nil:
		return p.effects[e]
	case e.Op == ir.Variable:
		return nothing(e.Pos)
	case e.Op == ir.Make || e.Op == ir.Deref:
		return p.address(e)
	}
	return p.rvalue(e)
}

// repeat does a step for each index below count.
func (p *parser) repeat(count *ir.Expr, step func(i *ir.Expr) *ir.Expr) *ir.Expr {
	at := count.Pos
	v := p.newLocal(longType, at)
	i := storageOf(v)
	e := p.node(ir.Statement, voidType, at)
	e.Stmt = &ir.Stmt{Kind: ir.Loop, Expr: p.arithmetic("<", i, count, at), Step: p.increment("++", i, false, at), Body: &ir.Stmt{Expr: p.discard(step(i))}}
	return sequence(declareAs(v, constant(longType, 0, at)), e)
}
