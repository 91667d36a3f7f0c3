package check

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/lower"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file checks the leaves of an expression: literals, names and members.

// Number returns an integer or a floating literal.
func (c *Checker) Number(t *token.Token) Operand {
	if digits, suffix := c.cutLiteralSuffix(t); suffix != "" {
		return c.numberWithSuffix(digits, suffix)
	}
	if value, suffix, ok := t.Integer(); ok {
		decimal := t.Text[0] != '0'
		return plain(lower.Constant(ir.Basic(integerKind(value, suffix, decimal)), value, t.Pos))
	}
	text, isFloat := strings.CutSuffix(t.Digits(), "f")
	isLong := false
	if !isFloat {
		text, isLong = strings.CutSuffix(text, "l")
	}
	kind := ir.Double
	if isFloat {
		kind = ir.Float
	}
	value, err := strconv.ParseFloat(text, 8*kind.Size())
	wellFormed := err == nil || errors.Is(err, strconv.ErrRange) // one that is too large is infinite
	if !wellFormed || !strings.ContainsAny(text, ".ep") {
		c.fail(t.Pos, "`%s` is not a number that C can hold; a float is written like `2.0f`", t.Text)
	}
	if isLong {
		if err != nil || value == 0 && strings.ContainsAny(text, "123456789") { // beyond a double's range
			c.refuseLongDouble(t.Pos)
		}
		return c.longDoubleLiteral(text, t.Pos)
	}
	if isFloat {
		return plain(lower.Constant(ir.Basic(kind), arith.OfF32(float32(value)), t.Pos))
	}
	return plain(lower.Constant(ir.Basic(kind), arith.OfF64(value), t.Pos))
}

// integerKind returns the first kind that a literal's suffix allows and that holds its value. A decimal literal with
// no "u" passes over unsigned int.
func integerKind(value uint64, suffix string, decimal bool) ir.Kind {
	unsigned := strings.Contains(suffix, "u")
	longs := strings.Count(suffix, "l")
	switch {
	case longs == 0 && value <= math.MaxInt32 && !unsigned:
		return ir.Int
	case longs == 0 && value <= math.MaxUint32 && (unsigned || !decimal):
		return ir.UInt
	}
	kind := ir.Long
	if longs > 1 {
		kind = ir.LongLong
	}
	if unsigned || value > math.MaxInt64 {
		return unsignedKinds[kind]
	}
	return kind
}

// Character returns a literal in single quotes.
func (c *Checker) Character(t *token.Token) Operand {
	text := t.Unquote()
	if len(text) != 1 {
		c.fail(t.Pos, "single quotes hold one character; put text in double quotes")
	}
	return plain(lower.Constant(c.characterType(t.Pos), uint64(int8(text[0])), t.Pos))
}

// String returns a literal in double quotes.
func String(text []byte, at token.Pos) Operand { return plain(lower.StringLiteral(text, at)) }

// Boolean returns true or false.
func Boolean(value bool, at token.Pos) Operand { return plain(lower.Bool(value, at)) }

// Nullptr returns nullptr.
func Nullptr(at token.Pos) Operand { return plain(lower.Constant(nullType, 0, at)) }

// FunctionName returns __func__.
func (c *Checker) FunctionName(at token.Pos) Operand { return String([]byte(c.body.fn.Name), at) }

// FunctionSignature returns __PRETTY_FUNCTION__.
func (c *Checker) FunctionSignature(at token.Pos) Operand {
	f := c.body.fn
	return String([]byte(f.Type.Result.String()+" "+f.Signature()), at)
}

// builtinVectors gives threadIdx and its like, with the library's type for each.
var builtinVectors = map[string]struct {
	vector   ir.Vector
	typeName string
}{
	"threadIdx": {ir.ThreadIdx, "uint3"},
	"blockIdx":  {ir.BlockIdx, "uint3"},
	"blockDim":  {ir.BlockDim, "dim3"},
	"gridDim":   {ir.GridDim, "dim3"},
}

// BuiltinVectors returns the names of threadIdx and its like, each with the name of its type.
func BuiltinVectors() map[string]string {
	typeNames := map[string]string{}
	for name, builtin := range builtinVectors {
		typeNames[name] = builtin.typeName
	}
	return typeNames
}

// IsBuiltinVector reports whether a name means threadIdx or one of its like here.
func (c *Checker) IsBuiltinVector(name string) bool {
	_, builtin := builtinVectors[name]
	return builtin && c.Scope.Find(name) == nil
}

// BuiltinIndex returns one axis of threadIdx or its like.
func (c *Checker) BuiltinIndex(name *token.Token, axis int) Operand {
	if !c.body.fn.Device {
		c.fail(name.Pos, "`%s` exists only in device code; is `%s` missing its `__global__` or `__device__`?",
			name.Text, c.body.fn.Name)
	}
	return plain(lower.BuiltinIndex(builtinVectors[name.Text].vector, axis, name.Pos))
}

// BuiltinVector returns threadIdx or its like as a whole struct.
func (c *Checker) BuiltinVector(name *token.Token) Operand {
	axes := []Operand{c.BuiltinIndex(name, 0), c.BuiltinIndex(name, 1), c.BuiltinIndex(name, 2)}
	t := c.libraryType(builtinVectors[name.Text].typeName)
	return c.Temporary(t, From(List(axes, name.Pos)), name.Pos)
}

// This returns "this". The token is that keyword, or the name of a member that was used with no object.
func (c *Checker) This(t *token.Token) Operand {
	sym := c.Scope.Find(thisName)
	if sym == nil {
		c.fail(t.Pos, "`%s` needs an object, and there is none here", t.Text)
	}
	return plain(c.reach(sym, t, c.body))
}

// thisObject returns "*this", for a member that was used with no object.
func (c *Checker) thisObject(member *token.Token) Operand {
	return plain(c.code.Deref(c.This(member).Expr, member.Pos))
}

// thisAsNamed returns "*this" for a member that was used with no object, as the base that its name may go through.
func (c *Checker) thisAsNamed(n Name) Operand {
	if c.body.unevaluated && (n.In != nil || c.Scope.Find(thisName) == nil) { // as in "sizeof(Point::x)"
		t := ir.PointerTo(c.classes[n.Symbol.Field.Owner].Type)
		return plain(c.code.Deref(lower.Constant(t, 0, n.Token.Pos), n.Token.Pos))
	}
	object := c.thisObject(n.Token)
	if n.In == nil {
		return object
	}
	return c.asBaseNamed(object, n.In, n.Token.Pos)
}

// Meaning returns the expression that a name stands for.
func (c *Checker) Meaning(n Name) Operand {
	c.requireNotLeftOut(n)
	return c.meaning(n)
}

func (c *Checker) meaning(n Name) Operand {
	name := n.Token
	c.requireExpanded(n)
	switch sym := n.Symbol; {
	case sym == nil:
		c.Undeclared(n)
	case sym.Field != nil:
		return c.field(c.thisAsNamed(n), sym.Field, name.Pos)
	case sym.Funcs != nil:
		set := &overloadSet{name: name.Text, funcs: c.visibleOf(sym.Funcs), in: n.In, elsewhere: sym.Elsewhere}
		return Operand{Expr: lower.StandIn(voidType, name.Pos), overloads: set}
	case sym.NumberParam != nil:
		return Operand{Expr: lower.StandIn(intType, name.Pos), param: sym.NumberParam}
	case sym.Value == nil:
		c.fail(name.Pos, "`%s` is not a value", name.Text)
	}
	c.defineIfStaticMember(n.Symbol)
	use := *c.reach(n.Symbol, name, c.body) // a copy, so that it can have this place
	use.Pos = name.Pos
	if twin := c.constantObjects[use.Var]; twin != nil && use.Var.Storage == ir.Static && c.body.fn.Device {
		use.Var = twin
	}
	if use.Var != nil {
		c.requireReachable(use.Var, name.Pos)
	}
	return Operand{Expr: &use, declared: typeAsDeclared(n.Symbol)}
}

// requireReachable fails if a variable lives where the current function cannot get at it.
func (c *Checker) requireReachable(v *ir.Var, at token.Pos) {
	switch f := c.body.fn; {
	case v.Storage == ir.Static && !f.Host && c.isStream(v.Type):
		c.fail(at, "`%s` is a stream, which only host code has; device code prints with `printf`", v.Name)
	case v.Storage == ir.Static && !f.Host:
		c.fail(at, "`%s` is the host's variable, which device code cannot reach; "+
			"pass it as an argument, or declare it `__device__` or `__constant__`", v.Name)
	case v.Storage.IsShared() && !f.Device:
		c.fail(at, "`%s` is shared memory, which exists only in a running block", v.Name)
	}
}

// Member returns "object.name".
func (c *Checker) Member(object Operand, name *token.Token) Operand {
	if object.Type.Kind == ir.Pointer {
		c.fail(name.Pos, "this is a pointer, `%v`; write `->` in place of `.`", object.Type)
	}
	class := c.classes.Of(object.Type)
	c.requireNotLeftOut(Name{Token: name, In: class.Scope})
	sym := class.Member(name.Text)
	if !object.isStruct() || sym == nil {
		c.noSuchMember(object.Type, name)
	}
	if sym.Field != nil {
		return c.field(object, sym.Field, name.Pos)
	}
	e := c.meaning(Name{Token: name, Symbol: sym})
	if e.overloads != nil {
		e.overloads.object = &object
	}
	return e
}

func (c *Checker) field(object Operand, f *ir.Field, at token.Pos) Operand {
	if refusal := c.classes.Of(object.Type).Refusal; refusal != nil { // Its other members lie at the wrong offsets.
		panic(refusal)
	}
	offset, found := object.Type.Record.OffsetOf(f)
	if !found {
		c.fail(at, "`%s` needs an object of `%s`, and there is none here", f.Name, f.Owner.Name)
	}
	if f.Offset == unplaced && !c.body.unevaluated {
		c.fail(at, "`%s` cannot be used before the end of `%s`", f.Name, f.Owner.Name)
	}
	if f.IsBitField {
		return c.bitFieldOf(object, f, offset, at)
	}
	member := c.code.Member(c.address(object), f, offset, object.Type.Const, at)
	isObject := f.Type.Kind != ir.Reference
	return Operand{Expr: member, declared: f.Type, expires: isObject && !object.lasts(), whole: isObject}
}

// Arrow returns the object that "e->" leads to.
func (c *Checker) Arrow(e Operand, at token.Pos) Operand {
	if e.isStruct() {
		pointer, ok := c.overloaded("->", at, e)
		if !ok {
			c.fail(at, "this is a struct and not a pointer to one; write `.` in place of `->`")
		}
		c.report.Enter() // That operator may give another struct with one.
		defer c.report.Leave()
		return c.Arrow(pointer, at)
	}
	return c.Prefix("*", e, at)
}
