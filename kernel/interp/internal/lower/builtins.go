package lower

import (
	"go/ast"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// builtinName returns the builtin function that x calls, or "".
func (u *unit) builtinName(x *ast.CallExpr) string {
	name, _ := ast.Unparen(x.Fun).(*ast.Ident)
	if builtin, ok := u.info.Uses[name].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (f *function) builtin(name string, x *ast.CallExpr) ast.Expr {
	exprs := x.Args
	if len(exprs) > 0 && f.info.Types[exprs[0]].IsType() {
		exprs = exprs[1:]
	}
	before, args := f.operands(nil, exprs)
	return f.after(before, f.applyBuiltin(name, x, args))
}

func (f *function) applyBuiltin(name string, x *ast.CallExpr, args []operand) ast.Expr {
	switch name {
	case "len", "cap":
		return f.length(args[0], name == "cap")
	case "make":
		sizes := []ast.Expr{f.number(0, intType).value, nil}
		for i, arg := range args {
			sizes[i] = f.convert(arg, intType)
		}
		return f.node(ops.Make(f.layout(f.typeOf(x)), x.Pos()), sizes...)
	case "new":
		t := f.typeOf(x).(*types.Pointer).Elem()
		value := f.zero(f.layout(t))
		if len(args) > 0 {
			value = f.load(args[0])
		}
		return f.pointer(operand{typ: t, address: f.node(ops.Allocate(f.layout(t)), value)}).value
	case "append":
		return f.appendCall(x, args)
	case "copy":
		return f.node(ops.Copy, f.load(args[0]), f.convert(args[1], args[0].typ))
	case "delete":
		return f.node(ops.MapSet(f.layout(args[0].typ)), f.load(args[0]), f.convert(args[1], args[0].typ.Underlying().(*types.Map).Key()))
	case "clear":
		return f.node(ops.Clear, f.load(args[0]))
	case "close":
		return f.node(ops.Close, f.load(args[0]))
	case "min", "max":
		t := f.typeOf(x)
		result := f.convert(args[0], t)
		for _, arg := range args[1:] {
			result = f.node(ops.Extreme(f.layout(t), name == "max"), result, f.convert(arg, t))
		}
		return result
	case "panic":
		return f.node(ops.Raise(x.Pos()), f.convert(args[0], anyType))
	case "recover":
		return f.recoverCall()
	case "print", "println":
		var values []ast.Expr
		for _, arg := range args {
			values = append(values, f.node(ops.Unbox, f.convert(arg, anyType)))
		}
		return f.native(f.Replaced[name], f.sliceOf(reflect.TypeFor[[]any](), values))
	}
	return f.complexCall(name, f.typeOf(x), args)
}

func (f *function) length(x operand, capacity bool) ast.Expr {
	if pointer, ok := x.typ.Underlying().(*types.Pointer); ok { // to an array, and it may be nil
		return f.after([]ast.Expr{f.node(ops.Discard, f.load(x))}, f.number(f.layout(pointer.Elem()).Len(), intType).value)
	}
	return f.node(ops.Length(f.layout(x.typ), capacity), f.at(x))
}

func (f *function) appendCall(x *ast.CallExpr, args []operand) ast.Expr {
	t := f.typeOf(x)
	layout, slice := f.layout(t), f.convert(args[0], t)
	if x.Ellipsis.IsValid() {
		return f.node(ops.AppendSlice(layout, x.Pos()), slice, f.convert(args[1], t))
	}
	var elements []ast.Expr
	for _, arg := range args[1:] {
		elements = append(elements, f.convert(arg, t.Underlying().(*types.Slice).Elem()))
	}
	if len(elements) == 1 {
		return f.node(ops.Append(layout, x.Pos()), slice, elements[0])
	}
	return f.node(ops.AppendSlice(layout, x.Pos()), slice, f.sliceOf(layout, elements))
}

// complexCall lowers complex, real and imag through the wider types, which loses nothing.
func (f *function) complexCall(name string, t types.Type, args []operand) ast.Expr {
	wide, part := types.Typ[types.Complex128], types.Typ[types.Float64]
	if name == "complex" {
		join := func(re, im float64) complex128 { return complex(re, im) }
		return f.convert(operand{typ: wide, value: f.native(join, f.convert(args[0], part), f.convert(args[1], part))}, t)
	}
	split := func(z complex128) float64 { return real(z) }
	if name == "imag" {
		split = func(z complex128) float64 { return imag(z) }
	}
	return f.convert(operand{typ: part, value: f.native(split, f.convert(args[0], wide))}, t)
}
