package parse

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// overloaded calls a struct's operator, or returns nil if none applies.
func (p *parser) overloaded(op string, at token.Pos, operands ...*ir.Expr) *ir.Expr {
	if !slices.ContainsFunc(operands, func(e *ir.Expr) bool { return e.Type.Kind == ir.Struct }) {
		return nil
	}
	name := "operator" + op
	set := &overloadSet{name: name, object: operands[0], isOperator: true}
	if operands[0].Type.Kind == ir.Struct {
		set.funcs = slices.Clone(p.classOf(operands[0].Type).members(name))
	}
	homes := []*scope{p.scope.namespace(), p.global}
	for _, e := range operands {
		if e.Type.Kind == ir.Struct {
			homes = append(homes, p.classOf(e.Type).scope.namespace())
		}
	}
	for _, home := range homes {
		if sym := home.find(name); sym != nil {
			for _, f := range sym.funcs {
				if f.class == nil && !slices.Contains(set.funcs, f) {
					set.funcs = append(set.funcs, f)
				}
			}
		}
	}
	switch f := p.best(set, operands[1:]); {
	case f == nil:
		return nil
	case f.class != nil:
		return p.invoke(f, operands[0], operands[1:], at)
	default:
		return p.invoke(f, nil, operands, at)
	}
}

func (p *parser) binary(op string, a, b *ir.Expr, at token.Pos) *ir.Expr {
	if a.Op == ir.Unknown || b.Op == ir.Unknown {
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	}
	if e := p.overloaded(op, at, a, b); e != nil {
		return e
	}
	if op != "&&" && op != "||" {
		return p.arithmetic(op, a, b, at)
	}
	a, b = p.truth(a), p.truth(b)
	switch {
	case a.Op == ir.Const && (a.Value != 0) == (op == "||"):
		return a
	case a.Op == ir.Const:
		return b
	}
	return p.node(ir.Operators[op].Op, boolType, at, a, b)
}

// arithmetic applies a built-in operator.
func (p *parser) arithmetic(text string, a, b *ir.Expr, at token.Pos) *ir.Expr {
	a, b = p.scalar(a), p.scalar(b)
	op, left, right := ir.Operators[text].Op, a.Type.Kind, b.Type.Kind
	switch {
	case left.IsInteger() && right.IsInteger() && (op == ir.Shl || op == ir.Shr):
		a = p.promoted(a)
		return p.fold(op, a.Type.WithConst(false), at, a, p.promoted(b))
	case left.IsNumber() && right.IsNumber() && (op < ir.Rem || op > ir.Shr || !left.IsFloat() && !right.IsFloat()):
		t := commonType(a.Type, b.Type)
		if a, b = p.coerce(a, t), p.coerce(b, t); op.IsComparison() {
			t = boolType
		}
		return p.fold(op, t, at, a, b)
	case op == ir.Add && left.IsInteger() && right == ir.Pointer:
		return p.offset(b, a, 1, at)
	case op == ir.Add && left == ir.Pointer && right.IsInteger():
		return p.offset(a, b, 1, at)
	case op == ir.Sub && left == ir.Pointer && right.IsInteger():
		return p.offset(a, b, -1, at)
	case op == ir.Sub && left == ir.Pointer && right == ir.Pointer:
		bytes := p.fold(ir.Sub, longType, at, p.coerce(a, longType), p.coerce(b, longType))
		return p.fold(ir.Div, longType, at, bytes, constant(longType, uint64(max(p.sizeOf(a.Type.Elem, at), 1)), at))
	case op.IsComparison() && (left == ir.Pointer && (right == ir.Pointer || isZero(b)) || right == ir.Pointer && isZero(a)):
		return p.fold(op, boolType, at, p.coerce(a, sizeType), p.coerce(b, sizeType))
	case op == ir.Rem && left.IsNumber() && right.IsNumber():
		p.fail(at, "`%%` needs whole numbers; for `%v` and `%v`, call `fmod`", a.Type, b.Type)
	}
	p.fail(at, "`%s` cannot be applied to `%v` and `%v`", text, a.Type, b.Type)
	return nil
}

func (p *parser) fold(op ir.Op, t *ir.Type, at token.Pos, a, b *ir.Expr) *ir.Expr {
	dividesByZero := (op == ir.Div || op == ir.Rem) && isZero(b) && t.Kind.IsInteger()
	if a.Op == ir.Const && b.Op == ir.Const && !dividesByZero {
		return constant(t, arith.Binary(op, a.Type.Kind)(a.Value, b.Value), at)
	}
	return p.node(op, t, at, a, b)
}

func (p *parser) offset(pointer, index *ir.Expr, sign int, at token.Pos) *ir.Expr {
	e := p.node(ir.Offset, pointer.Type.WithConst(false), at, pointer, index)
	if bytes := p.sizes[pointer.Type.Elem]; bytes != nil {
		e.Args[1], e.Scale = p.arithmetic("*", index, bytes, at), int64(sign)
		return e
	}
	e.Scale = int64(sign * p.sizeOf(pointer.Type.Elem, at))
	return e
}

func (p *parser) subscript(e, index *ir.Expr, at token.Pos) *ir.Expr {
	if result := p.overloaded("[]", at, e, index); result != nil {
		return result
	}
	switch e, index = p.scalar(e), p.scalar(index); {
	case e.Type.Kind != ir.Pointer || e.Type.Elem.Kind == ir.Void:
		p.fail(at, "`[]` needs an array or a pointer to elements, and this is `%v`", e.Type)
	case !index.Type.Kind.IsInteger():
		p.fail(at, "an index must be a whole number, and this one is `%v`", index.Type)
	}
	return p.deref(p.offset(e, index, 1, at), at)
}

func (p *parser) prefix(op string, e *ir.Expr, at token.Pos) *ir.Expr {
	switch {
	case e.Op == ir.Unknown:
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	case op == "&" && e.Op == ir.Overloads:
		return e
	case op == "&" && !isLvalue(e):
		p.fail(at, "`&` needs a variable or an element, not a value")
	case op == "&":
		return p.address(e)
	}
	if result := p.overloaded(op, at, e); result != nil {
		return result
	}
	if op == "!" {
		return p.not(e)
	}
	switch e = p.promoted(e); {
	case op == "*" && e.Type.Kind == ir.Pointer && e.Type.Elem.Kind != ir.Void:
		return p.deref(e, at)
	case op == "~" && e.Type.Kind.IsInteger():
		return p.arithmetic("^", e, p.coerce(constant(longType, ^uint64(0), at), e.Type), at)
	case op == "-" && e.Op == ir.Const && e.Type.Kind.IsNumber():
		return constant(e.Type, arith.Negate(e.Type.Kind)(e.Value), at)
	case op == "-" && e.Type.Kind.IsNumber():
		return p.node(ir.Negate, e.Type.WithConst(false), at, e)
	case op != "+" || !e.Type.Kind.IsScalar():
		p.fail(at, "`%s` cannot be applied to `%v`", op, e.Type)
	}
	return e
}

// changeable returns the object that an operator is about to change.
func (p *parser) changeable(op string, e *ir.Expr, at token.Pos) *ir.Expr {
	switch {
	case e.Op == ir.BuiltinIndex:
		p.fail(at, "the built-in indices cannot be changed")
	case !isLvalue(e) || e.Type.Kind == ir.Function:
		p.fail(at, "`%s` needs a variable or an element to change", op)
	case e.Type.Kind == ir.Array:
		p.fail(at, "an array cannot be assigned; copy its elements")
	case e.Type.Const:
		p.fail(at, "`%s` cannot change a `%v`", op, e.Type)
	case e.Op != ir.Variable && e.Op != ir.Deref:
		return p.deref(p.address(e), at)
	}
	return e
}

func (p *parser) assign(op string, target, value *ir.Expr, at token.Pos) *ir.Expr {
	if op == "=" && target.Type.Kind == ir.Struct {
		return p.assignStruct(target, value, at)
	}
	if op == "=" {
		return p.store(p.changeable(op, target, at), p.convert(value, target.Type))
	}
	if e := p.overloaded(op, at, target, value); e != nil {
		return e
	}
	first := nothing(at)
	if value = p.scalar(value); !p.body.fn.Device && !value.Pure() && value.Type.Kind.IsScalar() {
		first, value = p.keep(value) // the right side comes first
	}
	step, target := p.pin(p.changeable(op, target, at))
	return sequence(first, step, p.store(target, p.convert(p.arithmetic(strings.TrimSuffix(op, "="), target, value, at), target.Type)))
}

func (p *parser) increment(op string, target *ir.Expr, after bool, at token.Pos) *ir.Expr {
	one := constant(intType, 1, at)
	operands := []*ir.Expr{target}
	if after {
		operands = append(operands, one)
	}
	if e := p.overloaded(op, at, operands...); e != nil {
		return e
	}
	step, target := p.pin(p.changeable(op, target, at))
	moved := func(from *ir.Expr) *ir.Expr {
		return p.store(target, p.convert(p.arithmetic(op[:1], from, one, at), target.Type))
	}
	if !after {
		return sequence(step, moved(target))
	}
	keep, old := p.keep(target)
	e := sequence(step, keep, moved(old), p.node(ir.Convert, old.Type, at, old))
	p.effects[e] = sequence(step, moved(target))
	return e
}

func (p *parser) choose(test, yes, no *ir.Expr, at token.Pos) *ir.Expr {
	if test.Op == ir.Unknown || yes.Op == ir.Unknown || no.Op == ir.Unknown {
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	}
	if yes.Type.Kind == ir.Struct || no.Type.Kind == ir.Struct {
		t := yes.Type
		if t.Kind != ir.Struct {
			t = no.Type
		}
		reference := ir.ReferenceTo(t.WithConst(true))
		return p.deref(p.node(ir.Conditional, ir.PointerTo(t), at, test, p.bind(reference, yes), p.bind(reference, no)), at)
	}
	yes, no = p.rvalue(yes), p.rvalue(no)
	t := yes.Type
	switch {
	case t.Kind == ir.Void || no.Type.Kind == ir.Void:
		return p.node(ir.Conditional, voidType, at, test, yes, no)
	case ir.Alike(t, no.Type):
	case t.Kind.IsNumber() && no.Type.Kind.IsNumber():
		t = commonType(t, no.Type)
	case p.rank(no, t, false) >= loose:
		t = no.Type
	}
	switch yes, no = p.convert(yes, t), p.convert(no, t); {
	case test.Op != ir.Const:
		return p.node(ir.Conditional, t, at, test, yes, no)
	case test.Value != 0:
		return yes
	}
	return no
}
