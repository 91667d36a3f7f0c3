package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// operand lowers an expression that has one value.
func (f *function) operand(x ast.Expr) operand {
	if saved, ok := f.hoisted[x]; ok {
		return saved
	}
	if f.info.Types[x].IsNil() {
		return operand{typ: types.Typ[types.UntypedNil]}
	}
	t := f.typeOf(x)
	if value := f.info.Types[x].Value; value != nil {
		return f.constant(value, t)
	}
	var value ast.Expr
	switch x := x.(type) {
	case *ast.ParenExpr:
		return f.operand(x.X)
	case *ast.Ident:
		return f.identifier(x)
	case *ast.SelectorExpr:
		return f.selector(x)
	case *ast.IndexExpr:
		if _, instantiates := f.info.TypeOf(x.X).(*types.Signature); instantiates {
			return f.operand(x.X)
		}
		return f.index(x)
	case *ast.IndexListExpr:
		return f.operand(x.X)
	case *ast.StarExpr:
		return f.dereference(f.operand(x.X), x.Star)
	case *ast.SliceExpr:
		value = f.slice(x)
	case *ast.CallExpr:
		value = f.call(x)
	case *ast.UnaryExpr:
		value = f.unary(x)
	case *ast.BinaryExpr:
		value = f.binaryExpr(x)
	case *ast.CompositeLit:
		value = f.composite(x, t)
	case *ast.TypeAssertExpr:
		value = f.node(ops.Assert(f.dynamic(f.typeOf(x.X)), f.dynamic(t), x.Lparen), f.value(x.X))
	case *ast.FuncLit:
		value = f.function(nil, f.info.TypeOf(x).(*types.Signature), x.Body, func(inner *function) { inner.statements(x.Body.List) })
	}
	return operand{typ: t, value: value}
}

func (f *function) identifier(name *ast.Ident) operand {
	if v, ok := f.info.Uses[name].(*types.Var); ok {
		return f.variable(v)
	}
	fn, t := f.info.Uses[name].(*types.Func), types.Type(nil)
	var arguments []types.Type
	if instance, ok := f.info.Instances[name]; ok {
		t = f.concrete(instance.Type)
		for argument := range instance.TypeArgs.Types() {
			arguments = append(arguments, f.concrete(argument))
		}
	} else {
		t = fn.Type()
	}
	return operand{typ: t, value: f.functionValue(fn, arguments, t)}
}

// functionValue returns a function or method as a value of type t.
func (f *function) functionValue(fn *types.Func, arguments []types.Type, t types.Type) ast.Expr {
	compiled, ok := f.Linker.Value(fn)
	if !ok {
		return f.node(f.globalOf(fn, arguments, t).Load())
	}
	if replacement := f.Replaced[fn.FullName()]; replacement != nil {
		compiled = reflect.ValueOf(replacement)
	}
	return f.node(ops.Fixed(compiled))
}

func (f *function) selector(x *ast.SelectorExpr) operand {
	selection := f.info.Selections[x]
	switch {
	case selection == nil:
		return f.identifier(x.Sel)
	case selection.Kind() == types.FieldVal:
		return f.fields(f.operand(x.X), selection.Index(), x.Sel.Pos())
	case selection.Kind() == types.MethodExpr:
		return operand{typ: f.typeOf(x), value: f.node(ops.Fixed(f.methodWrapper(f.typeOf(x.X), selection.Obj())))}
	}
	t := f.typeOf(x)
	c := f.method(f.operand(x.X), selection.Obj(), x.Sel.Pos())
	if len(c.args) == 0 {
		return operand{typ: t, value: c.function}
	}
	return operand{typ: t, value: f.node(ops.Bind(c.layout.In(0), f.layout(t)), c.function, c.args[0])}
}

func (f *function) unary(x *ast.UnaryExpr) ast.Expr {
	switch x.Op {
	case token.AND:
		return f.pointer(f.operand(x.X)).value
	case token.ARROW:
		return f.node(ops.Receive(f.layout(f.typeOf(x.X)), false), f.full(x.X))
	case token.ADD:
		return f.value(x.X)
	}
	return &ast.UnaryExpr{Op: x.Op, X: f.value(x.X)}
}

func (f *function) binaryExpr(x *ast.BinaryExpr) ast.Expr {
	if x.Op != token.LAND && x.Op != token.LOR {
		return f.binary(f.operand(x.X), x.Op, f.operand(x.Y), x.OpPos)
	}
	side := func(x ast.Expr) ast.Expr {
		before := f.hoist(x)
		return f.after(before, f.opaque(f.operand(x)))
	}
	return &ast.BinaryExpr{X: side(x.X), Op: x.Op, Y: side(x.Y)}
}

func (f *function) binary(x operand, op token.Token, y operand, pos token.Pos) ast.Expr {
	switch op {
	case token.EQL:
		return f.equal(x, y)
	case token.NEQ:
		if !x.isNil() && !y.isNil() && ops.IsBasic(f.layout(x.typ)) && ops.IsBasic(f.layout(y.typ)) {
			return f.operator(x, op, y)
		}
		return not(f.equal(x, y))
	case token.SHL, token.SHR:
		return &ast.BinaryExpr{X: f.opaque(x), Op: op, Y: f.shiftCount(y, pos)}
	}
	return f.operator(x, op, y)
}

// operator leaves an operator on basic values to gomacro. It may see a constant
// only where its shortcuts are safe.
func (f *function) operator(x operand, op token.Token, y operand) ast.Expr {
	scales := (op == token.MUL || op == token.QUO || op == token.REM) && y.constant.Kind() == reflect.Int && y.constant.Int() > 1
	if scales || isInteger(x.typ) && (op == token.ADD || op == token.SUB || op.Precedence() == token.EQL.Precedence()) {
		return &ast.BinaryExpr{X: f.opaque(x), Op: op, Y: f.load(y)}
	}
	return &ast.BinaryExpr{X: f.opaque(x), Op: op, Y: f.opaque(y)}
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func (f *function) shiftCount(count operand, pos token.Pos) ast.Expr {
	if count.constant.IsValid() {
		return f.node(ops.Fixed(count.constant.Convert(reflect.TypeFor[uint64]())))
	}
	if count.typ.Underlying().(*types.Basic).Info()&types.IsUnsigned != 0 {
		return f.convert(count, types.Typ[types.Uint64])
	}
	return f.node(ops.ShiftCount(pos), f.convert(count, types.Typ[types.Int64]))
}

func not(x ast.Expr) ast.Expr { return &ast.UnaryExpr{Op: token.NOT, X: x} }

func (f *function) equal(x, y operand) ast.Expr {
	common := x.typ
	switch {
	case x.isNil():
		return f.node(ops.IsNil, f.load(y))
	case y.isNil():
		return f.node(ops.IsNil, f.load(x))
	case types.IsInterface(x.typ) || types.IsInterface(y.typ):
		common = anyType
	case ops.IsBasic(f.layout(x.typ)):
		return f.operator(x, token.EQL, y)
	case types.AssignableTo(x.typ, y.typ):
		common = y.typ
	}
	return f.node(ops.Equal, f.convert(x, common), f.convert(y, common))
}

// as is convert with the result as an operand.
func (f *function) as(x operand, to types.Type) operand {
	return operand{typ: to, value: f.convert(x, to)}
}

// convert gives x the type to, whether by assignment or by conversion.
func (f *function) convert(x operand, to types.Type) ast.Expr {
	target := f.layout(to)
	if x.isNil() {
		return f.zero(target)
	}
	source := f.layout(x.typ)
	switch {
	case source == target, ops.IsBasic(source) && source.Kind() == target.Kind():
		return f.load(x)
	case types.IsInterface(to):
		return f.box(x, target)
	}
	return f.node(ops.Convert(source, target), f.load(x))
}

func (f *function) composite(x *ast.CompositeLit, t types.Type) ast.Expr {
	if pointer, ok := t.Underlying().(*types.Pointer); ok { // an element that leaves out its &T
		return f.pointer(operand{typ: pointer.Elem(), value: f.composite(x, pointer.Elem())}).value
	}
	layout := f.layout(t)
	var values []ast.Expr
	var parts []ops.Part
	next, length := 0, 0
	for _, element := range x.Elts {
		var key ast.Expr
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, element = pair.Key, pair.Value
		}
		switch t := t.Underlying().(type) {
		case *types.Map:
			values = append(values, f.convert(f.operand(key), t.Key()), f.convert(f.operand(element), t.Elem()))
		case *types.Struct:
			for i := 0; key != nil && i < t.NumFields(); i++ {
				if t.Field(i).Name() == key.(*ast.Ident).Name {
					next = i
				}
			}
			value := f.convert(f.operand(element), t.Field(next).Type())
			if t.Field(next).Name() == "_" { // it stays zero, so that == ignores it
				value = f.after([]ast.Expr{f.node(ops.Discard, value)}, f.zero(f.layout(t.Field(next).Type())))
			}
			values = append(values, value)
			parts = append(parts, ops.Part{Offset: layout.Field(next).Offset, Type: f.layout(t.Field(next).Type())})
		case interface{ Elem() types.Type }:
			if key != nil {
				index, _ := constant.Int64Val(constant.ToInt(f.info.Types[key].Value))
				next = int(index)
			}
			values = append(values, f.convert(f.operand(element), t.Elem()))
			parts = append(parts, ops.Part{Offset: uintptr(next) * layout.Elem().Size(), Type: layout.Elem()})
		}
		next++
		length = max(length, next)
	}
	if layout.Kind() == reflect.Map {
		return f.node(ops.MapLiteral(layout), values...)
	}
	return f.node(ops.Literal(layout, length, parts), values...)
}

// sliceOf packs values, which have the element type already, into a slice.
func (f *function) sliceOf(layout reflect.Type, values []ast.Expr) ast.Expr {
	if len(values) == 0 {
		return f.zero(layout)
	}
	parts := make([]ops.Part, len(values))
	for i := range parts {
		parts[i] = ops.Part{Offset: uintptr(i) * layout.Elem().Size(), Type: layout.Elem()}
	}
	return f.node(ops.Literal(layout, len(values), parts), values...)
}
