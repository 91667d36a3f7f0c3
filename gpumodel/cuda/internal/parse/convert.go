package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// How far an argument is from a parameter. A call takes the least sum.
const (
	exact      = 0
	qualified  = 1
	promotion  = 10
	conversion = 100
	loose      = 150 // what nvcc would warn of or refuse, but has only one meaning
	userMade   = 10_000
	impossible = 1 << 40
)

// rvalue returns e as a value: a constant's own, or an array's first address.
func (p *parser) rvalue(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.Variable && p.constants[e.Var] != nil:
		return constant(e.Type, p.constants[e.Var].Value, e.Pos)
	case e.Op == ir.List:
		p.fail(e.Pos, "a list in braces cannot stand here")
	case e.Op == ir.Overloads:
		f := p.onlyFunction(e)
		if f == nil {
			p.fail(e.Pos, "`%s` names several functions or a member; call it with `()`", p.overloads[e.Value].name)
		}
		return p.pointerTo(f, e.Pos)
	case e.Type.Kind == ir.Array || e.Type.Kind == ir.Function:
		return p.retyped(p.address(e), e.Type.Decayed())
	}
	return e
}

// scalar is rvalue, through a struct's conversion if it has one.
func (p *parser) scalar(e *ir.Expr) *ir.Expr {
	if funcs := p.classOf(e.Type).members(conversionName); e.Type.Kind == ir.Struct && funcs != nil {
		e = p.invoke(funcs[0], e, nil, e.Pos)
	}
	return p.rvalue(e)
}

func promotedKind(k ir.Kind) ir.Kind {
	if k.IsInteger() {
		return max(k, ir.Int)
	}
	return k
}

func (p *parser) promoted(e *ir.Expr) *ir.Expr {
	if e = p.scalar(e); e.Type.Kind.IsInteger() {
		return p.coerce(e, ir.Basic(promotedKind(e.Type.Kind)))
	}
	return e
}

// commonType is that of C's usual arithmetic conversions.
func commonType(a, b *ir.Type) *ir.Type {
	low, high := promotedKind(min(a.Kind, b.Kind)), promotedKind(max(a.Kind, b.Kind))
	if low == ir.ULong && high == ir.LongLong {
		high = ir.ULongLong
	}
	return ir.Basic(high)
}

// coerce converts one scalar to another, with no questions asked.
func (p *parser) coerce(e *ir.Expr, t *ir.Type) *ir.Expr {
	switch {
	case e.Op == ir.Const:
		return constant(t, arith.Convert(e.Type.Kind, t.Kind, true)(e.Value), e.Pos)
	case ir.Alike(e.Type, t) || e.Op == ir.Unknown:
		return e
	}
	return p.node(ir.Convert, t, e.Pos, e)
}

func (p *parser) truth(e *ir.Expr) *ir.Expr { return p.convert(p.scalar(e), boolType) }

func (p *parser) not(e *ir.Expr) *ir.Expr {
	return p.fold(ir.Eq, boolType, e.Pos, p.truth(e), constant(boolType, 0, e.Pos))
}

// convert makes an implicit conversion to a scalar type.
func (p *parser) convert(e *ir.Expr, t *ir.Type) *ir.Expr {
	if e.Op == ir.Unknown {
		return e
	}
	if p.rank(e, t, true) >= impossible || !t.Kind.IsScalar() {
		p.cannotConvert(e, t)
	}
	switch {
	case e.Op == ir.List && len(e.Args) == 0:
		return constant(t, 0, e.Pos)
	case e.Op == ir.List:
		return p.convert(e.Args[0], t)
	case e.Op == ir.Overloads && t.Kind == ir.Pointer && t.Elem.Kind == ir.Function:
		return p.pointerTo(p.functionOfType(e, t.Elem), e.Pos)
	case e.Type.Kind == ir.Struct:
		e = p.invoke(p.conversionTo(e.Type, t), e, nil, e.Pos)
	}
	return p.coerce(p.rvalue(e), t)
}

func (p *parser) cannotConvert(e *ir.Expr, t *ir.Type) {
	hint := ""
	switch {
	case e.Op == ir.List:
		p.fail(e.Pos, "this list does not fit `%v`", t)
	case e.Type.Kind == ir.Pointer && e.Type.Elem.Kind == ir.Void && t.Kind == ir.Pointer:
		hint = "; C++ needs a cast, `(" + t.String() + ")`"
	}
	p.fail(e.Pos, "`%v` cannot be converted to `%v`%s", p.typeOf(e), t, hint)
}

func (p *parser) typeOf(e *ir.Expr) *ir.Type {
	if e.Op == ir.Overloads {
		return p.overloads[e.Value].funcs[0].Type
	}
	return e.Type
}

// conversionTo returns the conversion operator of from that leads to t, or nil.
func (p *parser) conversionTo(from, t *ir.Type) (best *function) {
	least := impossible
	for _, f := range p.classOf(from).members(conversionName) {
		if f.template != nil {
			continue
		}
		if r := p.rank(&ir.Expr{Op: ir.Call, Type: f.Type.Elem.Referent()}, t, false); r < least {
			best, least = f, r
		}
	}
	return best
}

// rank says how well e suits a parameter of type t.
func (p *parser) rank(e *ir.Expr, t *ir.Type, userMayHelp bool) int {
	switch from := e.Type; {
	case t.Kind == ir.Reference:
		return p.rankReference(e, t, userMayHelp)
	case e.Op == ir.List:
		return p.rankList(e, t)
	case e.Op == ir.Overloads && t.Kind == ir.Pointer && t.Elem.Kind == ir.Function:
		return rankIf(p.functionOfType(e, t.Elem) != nil, exact)
	case e.Op == ir.Overloads:
		return rankIf(t.Kind == ir.Pointer && t.Elem.Kind == ir.Void && p.onlyFunction(e) != nil, loose)
	case from.Kind == ir.Struct && ir.Alike(from, t):
		return exact
	case from.Kind == ir.Struct || t.Kind == ir.Struct:
		return rankIf(userMayHelp && (p.converter(t, e) != nil || from.Kind == ir.Struct && p.conversionTo(from, t) != nil), userMade)
	case t.Kind == ir.Pointer:
		return rankPointer(e, t)
	case !t.Kind.IsNumber():
		return impossible
	case from.Decayed().Kind == ir.Pointer:
		return rankIf(t.Kind == ir.Bool, loose+1)
	case ir.Alike(from, t):
		return exact
	case t.Record != nil:
		return rankIf(from.Kind.IsInteger(), loose)
	case from.Kind.IsInteger() && promotedKind(from.Kind) == t.Kind || from.Kind == ir.Float && t.Kind == ir.Double:
		return promotion
	default:
		return rankIf(from.Kind.IsNumber(), conversion)
	}
}

func rankIf(possible bool, rank int) int {
	if possible {
		return rank
	}
	return impossible
}

func rankPointer(e *ir.Expr, t *ir.Type) int {
	from := e.Type.Decayed()
	switch {
	case isZero(e) && (from.Kind.IsInteger() || e.Type == nullType):
		return conversion + 1
	case from.Kind != ir.Pointer:
		return impossible
	case ir.Same(from.Elem, t.Elem):
		return exact
	case t.Elem.Kind == ir.Void:
		return conversion
	case from.Elem.Const && !t.Elem.Const:
		return rankIf(e.Op == ir.Variable && e.Var.Storage == ir.Literal && t.Elem.Kind == ir.Char, loose)
	case from.Elem.Kind == ir.Pointer && t.Elem.Kind == ir.Pointer:
		return rankIf(ir.Alike(from.Elem.Elem, t.Elem.Elem), qualified)
	}
	return rankIf(ir.Alike(from.Elem, t.Elem), qualified)
}

func (p *parser) rankReference(e *ir.Expr, t *ir.Type, userMayHelp bool) int {
	named := isLvalue(e) && !e.Expires
	switch alike := ir.Alike(e.Type, t.Elem); {
	case alike && t.Rvalue:
		return rankIf(!named, exact)
	case alike && named && e.Type.Const == t.Elem.Const:
		return exact
	case alike && t.Elem.Const:
		return qualified
	case t.Elem.Const || t.Rvalue:
		return p.rank(e, t.Elem, userMayHelp)
	}
	return impossible
}

func (p *parser) rankList(e *ir.Expr, t *ir.Type) int {
	c := p.classOf(t)
	switch {
	case t.Kind.IsScalar() && len(e.Args) == 1:
		return p.rank(e.Args[0], t, true)
	case t.Kind.IsScalar():
		return rankIf(len(e.Args) == 0, conversion)
	case t.Kind != ir.Struct:
		return rankIf(t.Kind == ir.Array, conversion)
	case isInitializerList(c):
		return rankIf(!slices.ContainsFunc(e.Args, func(item *ir.Expr) bool { return p.rank(item, c.args[0], true) >= impossible }), exact)
	case c.members(constructorName) != nil:
		f, _ := p.listConstructor(c, e)
		return rankIf(f != nil, userMade)
	}
	return userMade
}

func isInitializerList(c *class) bool { return c.name == "initializer_list" && len(c.args) == 1 }

// converter returns the constructor that makes a t of e unasked, or nil.
func (p *parser) converter(t *ir.Type, e *ir.Expr) *function {
	if t.Kind != ir.Struct {
		return nil
	}
	return p.best(&overloadSet{funcs: p.classOf(t).members(constructorName), implicit: true}, []*ir.Expr{e})
}

// bind returns the address that a reference of type t takes for e.
func (p *parser) bind(t *ir.Type, e *ir.Expr) *ir.Expr {
	if p.rank(e, t, true) >= impossible {
		p.cannotConvert(e, t)
	}
	switch {
	case ir.Alike(e.Type, t.Elem):
	case t.Elem.Kind.IsScalar():
		e = p.convert(e, t.Elem)
	default:
		e = p.copyOf(t.Elem, e)
	}
	return p.retyped(p.address(e), ir.PointerTo(t.Elem))
}

func (p *parser) copyOf(t *ir.Type, e *ir.Expr) *ir.Expr {
	return p.made(t, e.Pos, func(object *ir.Expr) *ir.Expr { return p.initialize(object, e) })
}

// pass returns the scalar that carries an argument to a parameter of type t.
func (p *parser) pass(t *ir.Type, e *ir.Expr) *ir.Expr {
	switch t.Kind {
	case ir.Reference:
		return p.bind(t, e)
	case ir.Struct:
		return p.address(p.copyOf(t, e))
	}
	return p.convert(e, t)
}

// cast makes an explicit conversion.
func (p *parser) cast(e *ir.Expr, t *ir.Type, at token.Pos) *ir.Expr {
	switch {
	case e.Op == ir.Unknown || isDependent(t):
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	case t.Kind == ir.Void:
		return sequence(p.discard(e), nothing(at))
	case t.Kind == ir.Reference && (isLvalue(e) || e.Op == ir.Make):
		e = p.deref(p.retyped(p.address(e), ir.PointerTo(t.Elem)), at)
		e.Expires = t.Rvalue
		return e
	case t.Kind == ir.Struct:
		return p.temporary(t, initializer{args: []*ir.Expr{e}, direct: true}, at)
	case e.Op == ir.List || e.Type.Kind == ir.Struct || !t.Kind.IsScalar() || e.Op == ir.Overloads && p.onlyFunction(e) == nil:
		return p.convert(e, t)
	}
	e = p.rvalue(e)
	if from := e.Type.Kind; !from.IsScalar() || from == ir.Pointer && t.Kind.IsFloat() || from.IsFloat() && t.Kind == ir.Pointer {
		p.cannotConvert(e, t)
	}
	return p.coerce(e, t)
}
