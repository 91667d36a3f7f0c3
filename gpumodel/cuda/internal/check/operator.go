package check

import (
	"math/big"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/lower"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/operator"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file checks the operators that change nothing. Each first lets a struct among its operands overload it, and is
// otherwise the built-in one. An operator is given as its spelling.

// Binary returns "left op right".
func (c *Checker) Binary(op string, left, right Operand, at token.Pos) Operand {
	if left.isUnknown() || right.isUnknown() {
		return unknown(at)
	}
	if left.longDouble != nil || right.longDouble != nil {
		return c.longDoubleArithmetic(op, left, right, at)
	}
	if result, ok := c.overloaded(op, at, left, right); ok {
		return result
	}
	if operation, _ := operator.Binary(op); operation == ir.AndAlso || operation == ir.OrElse {
		return plain(c.code.Logical(operation, c.Truth(left), c.Truth(right), at))
	}
	if c.isStream(left.Type) { // It must not be taken for a bool, and computed with.
		c.fail(at, "`%s` cannot be applied to `%v` and `%v`; %s", op, left.Type, right.Type, streamAdvice(op))
	}
	return plain(c.arithmetic(op, c.scalar(left).Expr, c.scalar(right).Expr, at))
}

// isStream reports whether t is one of the library's streams, or derived from one. Only those have this member.
func (c *Checker) isStream(t *ir.Type) bool {
	return t.Kind == ir.Struct && c.classes.Of(t).Member("__is_ready") != nil
}

func streamAdvice(op string) string {
	if op != "<<" && op != ">>" {
		return "put brackets around what is to be printed"
	}
	return "`<<` writes to an output stream, `>>` reads a variable from an input stream, " +
		"and a type of the program's own needs its own `operator" + op + "`"
}

// arithmetic applies a built-in arithmetic operator or comparison to two values.
func (c *Checker) arithmetic(op string, left, right *ir.Expr, at token.Pos) *ir.Expr {
	operation, _ := operator.Binary(op)
	var result *ir.Expr
	if left.Type.Kind.IsNumber() && right.Type.Kind.IsNumber() {
		result = c.onNumbers(operation, left, right, at)
	} else {
		result = c.onPointers(operation, left, right, at)
	}
	if result == nil {
		c.fail(at, "`%s` cannot be applied to `%v` and `%v`%s", op, left.Type, right.Type,
			adviseOnOperands(left.Type, right.Type))
	}
	return result
}

// onNumbers returns nil if op does not apply.
func (c *Checker) onNumbers(op ir.Op, left, right *ir.Expr, at token.Pos) *ir.Expr {
	t := commonType(left.Type, right.Type)
	switch op {
	case ir.Rem:
		if t.Kind.IsFloat() {
			c.fail(at, "`%%` needs whole numbers; for `%v` and `%v`, call `fmod`", left.Type, right.Type)
		}
	case ir.And, ir.Or, ir.Xor:
		if t.Kind.IsFloat() {
			return nil
		}
	case ir.Shl, ir.Shr:
		if t.Kind.IsFloat() {
			return nil
		}
		left = c.promote(left)
		return c.code.Binary(op, left.Type.WithConst(false), left, c.promote(right), at)
	}
	result := t
	if op.IsComparison() {
		result = boolType
	}
	return c.code.Binary(op, result, c.code.Convert(left, t), c.code.Convert(right, t), at)
}

// onPointers returns nil if op does not apply.
func (c *Checker) onPointers(op ir.Op, left, right *ir.Expr, at token.Pos) *ir.Expr {
	leftPoints := left.Type.Kind == ir.Pointer
	rightPoints := right.Type.Kind == ir.Pointer
	canCompare := leftPoints && (rightPoints || lower.IsZero(right)) || rightPoints && lower.IsZero(left)
	switch {
	case op == ir.Add && rightPoints && left.Type.Kind.IsInteger():
		return c.offset(right, left, forwards, at)
	case op == ir.Add && leftPoints && right.Type.Kind.IsInteger():
		return c.offset(left, right, forwards, at)
	case op == ir.Sub && leftPoints && right.Type.Kind.IsInteger():
		return c.offset(left, right, backwards, at)
	case op == ir.Sub && leftPoints && rightPoints:
		return c.code.Distance(left, right, c.sizeOf(left.Type.Elem, at), at)
	case op.IsComparison() && canCompare:
		return c.code.Binary(op, boolType, c.comparablePointer(left, right), c.comparablePointer(right, left), at)
	}
	return nil
}

// The directions in which a pointer moves.
const (
	forwards  = 1
	backwards = -1
)

// offset moves a pointer by a number of elements.
func (c *Checker) offset(pointer, count *ir.Expr, direction int, at token.Pos) *ir.Expr {
	if bytes := c.vlaSizes[pointer.Type.Elem]; bytes != nil {
		return c.code.Offset(pointer, c.arithmetic("*", count, bytes, at), direction, at)
	}
	return c.code.Offset(pointer, count, direction*c.sizeOf(pointer.Type.Elem, at), at)
}

// Subscript returns "e[index]".
func (c *Checker) Subscript(e, index Operand, at token.Pos) Operand {
	if result, ok := c.overloaded("[]", at, e, index); ok {
		return result
	}
	isArray := e.Type.Kind == ir.Array
	e = c.scalar(e)
	index = c.scalar(index)
	if !pointsToObjects(e.Type) {
		c.fail(at, "`[]` needs an array or a pointer to elements, and this is `%v`%s",
			e.Type, adviseOnSubscript(e.Type))
	}
	if !index.Type.Kind.IsInteger() {
		c.fail(at, "an index must be a whole number, and this one is `%v`", index.Type)
	}
	return Operand{Expr: c.code.Deref(c.offset(e.Expr, index.Expr, forwards, at), at), whole: isArray}
}

// element returns an element of an array, or of what a pointer leads to.
func (c *Checker) element(array, index *ir.Expr, at token.Pos) *ir.Expr {
	return c.Subscript(plain(array), plain(index), at).Expr
}

// Prefix returns "op e", for one of + - ! ~ * &.
func (c *Checker) Prefix(op string, e Operand, at token.Pos) Operand {
	if e.isUnknown() {
		return unknown(at)
	}
	if result, ok := c.overloaded(op, at, e); ok {
		return result
	}
	if op == "-" && e.longDouble != nil {
		return c.longDouble(new(big.Float).Neg(e.longDouble), at)
	}
	if op == "&" {
		return c.addressOf(e, at)
	}
	if call := c.capturesNothing(e); op == "+" && call != nil {
		return plain(c.pointerToLambda(call, at))
	}
	if op == "!" {
		return plain(c.code.Not(c.Truth(e), e.Pos))
	}
	e = c.promoted(e)
	switch kind := e.Type.Kind; {
	case op == "*" && pointsToObjects(e.Type):
		return plain(c.code.Deref(e.Expr, at))
	case op == "~" && kind.IsInteger():
		allOnes := c.code.Convert(lower.Long(-1, at), e.Type)
		return plain(c.arithmetic("^", e.Expr, allOnes, at))
	case op == "-" && kind.IsNumber():
		return plain(c.code.Negate(e.Expr, at))
	case op != "+" || !kind.IsScalar():
		c.fail(at, "`%s` cannot be applied to `%v`", op, e.Type)
	}
	return e.asValue()
}

func (c *Checker) addressOf(e Operand, at token.Pos) Operand {
	if e.overloads != nil { // "&f" means what "f" does
		return e.asValue()
	}
	if !e.isLvalue() {
		c.fail(at, "`&` needs a variable or an element, not a value")
	}
	return plain(c.address(e))
}

// Conditional returns "test ? yes : no", where the test is what [Checker.Truth] returned.
func (c *Checker) Conditional(test *ir.Expr, yes, no Operand, at token.Pos) Operand {
	if plain(test).isUnknown() || yes.isUnknown() || no.isUnknown() {
		return unknown(at)
	}
	switch {
	case yes.Op == ir.Throw:
		return c.throwOr(test, yes.Expr, no)
	case no.Op == ir.Throw:
		return c.throwOr(c.code.Not(test, at), no.Expr, yes)
	case yes.isStruct() || no.isStruct():
		return c.chooseStruct(test, yes, no, at)
	}
	yes = c.rvalue(yes)
	no = c.rvalue(no)
	if yes.Type.Kind == ir.Void || no.Type.Kind == ir.Void {
		return plain(c.code.Conditional(voidType, test, yes.Expr, no.Expr, at))
	}
	t := c.sharedType(yes, no)
	yes = yes.became(c.convert(yes, t))
	no = no.became(c.convert(no, t))
	switch {
	case test.Op != ir.Const:
		return plain(c.code.Conditional(t, test, yes.Expr, no.Expr, at))
	case test.Value != 0:
		return yes.Parenthesized()
	}
	return no.Parenthesized()
}

// sharedType returns the type that the two scalar arms of a conditional are converted to.
func (c *Checker) sharedType(yes, no Operand) *ir.Type {
	switch {
	case ir.Alike(yes.Type, no.Type):
		return yes.Type
	case yes.Type.Kind.IsNumber() && no.Type.Kind.IsNumber():
		return commonType(yes.Type, no.Type)
	case c.rank(no, yes.Type, builtInOnly) < loose:
		return yes.Type
	}
	return no.Type
}

// chooseStruct returns a conditional of which an arm is a struct, by choosing between two addresses.
func (c *Checker) chooseStruct(test *ir.Expr, yes, no Operand, at token.Pos) Operand {
	t := yes.Type
	if !yes.isStruct() || c.derives(yes.Type, no.Type) {
		t = no.Type
	}
	reference := ir.ReferenceTo(t.WithConst(true))
	address := c.code.Conditional(ir.PointerTo(t), test, c.bind(reference, yes), c.bind(reference, no), at)
	isNew := !yes.lasts() && !no.lasts()
	return Operand{Expr: c.code.Deref(address, at), expires: isNew, isValue: isNew}
}

// MayOverloadComma reports whether a comma must go through [Checker.CommaOperator].
func (c *Checker) MayOverloadComma() bool { return c.overloadsComma }

// CommaOperator returns "left, right", which a class may have overloaded.
func (c *Checker) CommaOperator(left, right Operand, at token.Pos) Operand {
	if result, ok := c.overloaded(",", at, left, right); ok {
		return result
	}
	return c.Comma([]*ir.Expr{c.Discard(left)}, right)
}

// Comma returns the operand that evaluates steps from [Checker.Discard], and then gives last.
func (c *Checker) Comma(steps []*ir.Expr, last Operand) Operand {
	first := lower.Sequence(steps...)
	if last.Type.Kind.IsAggregate() {
		object := c.code.Deref(lower.Sequence(first, c.address(last)), last.Pos)
		return Operand{Expr: object, expires: last.expires, isValue: last.building != nil}
	}
	if !last.isLvalue() {
		last = c.rvalue(last)
	}
	return last.became(lower.Sequence(first, last.Expr))
}
