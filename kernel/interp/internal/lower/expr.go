package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// operand lowers an expression that has one value.
func (f *function) operand(x ast.Expr) operand {
	if saved, ok := f.hoisted[x]; ok {
		return saved
	}
	if f.info.Types[x].IsNil() {
		return nilOperand
	}
	t := f.typeOf(x)
	if value := f.info.Types[x].Value; value != nil {
		return f.constant(value, t)
	}
	var value machine.Value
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
		value = f.call(x).single()
	case *ast.UnaryExpr:
		value = f.unary(x)
	case *ast.BinaryExpr:
		value = f.binaryExpr(x)
	case *ast.CompositeLit:
		value = f.composite(x, t)
	case *ast.TypeAssertExpr:
		value = f.Assert(f.value(x.X), f.dynamic(f.typeOf(x.X)), f.dynamic(t), x.Lparen)
	case *ast.FuncLit:
		value = f.literal(x)
	}
	return operand{typ: t, value: f.Convert(value, f.layout(t))}
}

func (f *function) identifier(name *ast.Ident) operand {
	if v, ok := f.info.Uses[name].(*types.Var); ok {
		return f.variable(v)
	}
	fn := f.info.Uses[name].(*types.Func)
	instance, isGeneric := f.info.Instances[name]
	if !isGeneric {
		return operand{typ: fn.Type(), value: f.functionValue(fn, nil)}
	}
	var arguments []types.Type
	for argument := range instance.TypeArgs.Types() {
		arguments = append(arguments, f.concrete(argument))
	}
	return operand{typ: f.concrete(instance.Type), value: f.functionValue(fn, arguments)}
}

// functionValue returns a function or method, for the given type arguments.
func (p *Program) functionValue(fn *types.Func, arguments []types.Type) machine.Value {
	if p.ifCompiled(fn) != nil {
		return p.compiledValue(fn)
	}
	return p.globalOf(fn, arguments).Value()
}

func (f *function) selector(x *ast.SelectorExpr) operand {
	selection := f.info.Selections[x]
	switch {
	case selection == nil: // a name in a package
		return f.identifier(x.Sel)
	case selection.Kind() == types.FieldVal:
		return f.fields(f.operand(x.X), selection.Index(), x.Sel.Pos())
	case selection.Kind() == types.MethodExpr:
		function := f.methodExpression(f.typeOf(x.X), selection.Obj())
		return operand{typ: f.typeOf(x), value: machine.Closure(function, nil)}
	}
	return operand{typ: f.typeOf(x), value: f.methodValue(f.operand(x.X), selection.Obj(), x.Sel.Pos())}
}

func (f *function) unary(x *ast.UnaryExpr) machine.Value {
	switch x.Op {
	case token.AND:
		if literal, ok := ast.Unparen(x.X).(*ast.CompositeLit); ok {
			return f.newComposite(literal, f.typeOf(literal))
		}
		return f.pointer(f.operand(x.X)).value
	case token.ARROW:
		receive, element, _ := f.Receive(f.standalone(x.X))
		return machine.After([]machine.Action{receive}, element)
	case token.SUB:
		return machine.Negate(f.value(x.X))
	case token.XOR:
		return machine.Complement(f.value(x.X))
	case token.NOT:
		return machine.Not(f.value(x.X))
	}
	return f.value(x.X)
}

func (f *function) binaryExpr(x *ast.BinaryExpr) machine.Value {
	switch x.Op {
	case token.LAND, token.LOR:
		// The calls on the right may not be made at all, so each side orders its own.
		return f.Binary(x.Op, f.standalone(x.X), f.standalone(x.Y))
	case token.EQL, token.NEQ:
		return f.equality(f.operand(x.X), x.Op, f.operand(x.Y))
	case token.SHL, token.SHR:
		return f.Shift(x.Op, f.value(x.X), f.integer(x.Y), x.OpPos)
	}
	return f.Binary(x.Op, f.value(x.X), f.value(x.Y))
}

// equality is x == y or x != y.
func (f *function) equality(x operand, op token.Token, y operand) machine.Value {
	var equal machine.Value
	switch {
	case x.isNil():
		equal = f.IsNil(f.load(y))
	case y.isNil():
		equal = f.IsNil(f.load(x))
	case types.IsInterface(x.typ) || types.IsInterface(y.typ):
		equal = f.Equal(f.convert(x, anyType), f.convert(y, anyType))
	case machine.IsBasic(f.layout(x.typ)):
		return f.Binary(op, f.load(x), f.load(y))
	default:
		equal = f.Equal(f.load(x), f.convert(y, x.typ))
	}
	if op == token.NEQ {
		return machine.Not(equal)
	}
	return equal
}
