package lower

import (
	"go/ast"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// builtinName returns the builtin function that x calls, or "".
func (u *unit) builtinName(x *ast.CallExpr) string {
	name, _ := ast.Unparen(x.Fun).(*ast.Ident)
	if builtin, ok := u.info.Uses[name].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// builtinArguments lowers the arguments of a builtin, but for a leading type.
func (f *function) builtinArguments(x *ast.CallExpr) ([]machine.Action, []operand) {
	exprs := x.Args
	if len(exprs) > 0 && f.info.Types[exprs[0]].IsType() {
		exprs = exprs[1:]
	}
	return f.operands(nil, exprs)
}

func (f *function) builtin(name string, x *ast.CallExpr, args []operand) outcome {
	switch name {
	case "delete":
		key := f.convert(args[1], args[0].typ.Underlying().(*types.Map).Key())
		return onlyAction(f.MapDelete(f.load(args[0]), key))
	case "clear":
		return onlyAction(f.Clear(f.load(args[0])))
	case "close":
		return onlyAction(f.Close(f.load(args[0])))
	case "panic":
		return onlyAction(machine.Raise(f.convert(args[0], anyType), x.Pos()))
	case "print", "println":
		return onlyAction(f.callWithAll(machine.Compiled{Func: reflect.ValueOf(f.Replaced[name])}, args))
	}
	return onlyValue(f.builtinValue(name, x, args))
}

func (f *function) builtinValue(name string, x *ast.CallExpr, args []operand) machine.Value {
	switch name {
	case "len", "cap":
		return f.length(args[0], name == "cap")
	case "make":
		return f.makeCollection(x, args)
	case "new":
		t := elemOf(f.typeOf(x))
		if len(args) == 0 {
			return machine.New(machine.Zero(f.layout(t)))
		}
		return machine.New(f.convert(args[0], t))
	case "append":
		return f.appendElements(x, args)
	case "copy":
		return machine.Copy(f.load(args[0]), f.load(args[1]))
	case "min", "max":
		return f.extreme(name == "max", f.typeOf(x), args)
	case "recover":
		if f.loopBody != nil { // to Go, the body of a loop over a function is a function that nobody deferred
			return machine.Zero(f.layout(anyType))
		}
		return machine.Recover()
	}
	return f.complexPart(name, args)
}

// extreme lowers min or max. It halves the arguments, so that many do not nest deeply.
func (f *function) extreme(greatest bool, t types.Type, args []operand) machine.Value {
	if len(args) == 1 {
		return f.convert(args[0], t)
	}
	half := len(args) / 2
	return f.Extreme(greatest, f.extreme(greatest, t, args[:half]), f.extreme(greatest, t, args[half:]))
}

func (f *function) length(x operand, capacity bool) machine.Value {
	switch {
	case isPointer(x.typ): // to an array, and it may be nil
		length := f.number(f.layout(elemOf(x.typ)).Len(), intType).value
		return machine.After([]machine.Action{machine.Discard(f.load(x))}, length)
	case capacity:
		return f.Capacity(f.load(x))
	}
	return f.Length(f.load(x))
}

func (f *function) makeCollection(x *ast.CallExpr, args []operand) machine.Value {
	var sizes [2]*machine.Value
	for i, arg := range args {
		sizes[i] = new(f.load(arg))
	}
	layout := f.layout(f.typeOf(x))
	switch layout.Kind() {
	case reflect.Map:
		return f.MakeMap(layout, sizes[0])
	case reflect.Chan:
		return f.MakeChannel(layout, sizes[0], x.Pos())
	}
	return f.MakeSlice(layout, *sizes[0], sizes[1], x.Pos())
}

func (f *function) appendElements(x *ast.CallExpr, args []operand) machine.Value {
	t := f.typeOf(x)
	slice := f.convert(args[0], t)
	switch {
	case x.Ellipsis.IsValid() && args[1].isNil():
		return slice
	case x.Ellipsis.IsValid():
		return machine.AppendAll(slice, f.load(args[1]), x.Pos())
	case len(args) == 2:
		return machine.Append(slice, f.convert(args[1], elemOf(t)), x.Pos())
	}
	return machine.AppendAll(slice, f.sliceOf(t, args[1:]), x.Pos())
}

// complexPart lowers complex, real and imag. It goes through the wider types, which loses nothing.
func (f *function) complexPart(name string, args []operand) machine.Value {
	var direct machine.Direct
	switch name {
	case "complex":
		direct = machine.Func2(func(re, im float64) complex128 { return complex(re, im) })
	case "real":
		direct = machine.Func1(func(z complex128) float64 { return real(z) })
	default:
		direct = machine.Func1(func(z complex128) float64 { return imag(z) })
	}
	var values []machine.Value
	for _, arg := range args {
		values = append(values, f.load(arg))
	}
	_, result := direct(f.Builder, values)
	return result
}
