package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// compoundOperators gives the operator of each assignment such as +=.
var compoundOperators = map[token.Token]token.Token{
	token.ADD_ASSIGN:     token.ADD,
	token.SUB_ASSIGN:     token.SUB,
	token.MUL_ASSIGN:     token.MUL,
	token.QUO_ASSIGN:     token.QUO,
	token.REM_ASSIGN:     token.REM,
	token.AND_ASSIGN:     token.AND,
	token.OR_ASSIGN:      token.OR,
	token.XOR_ASSIGN:     token.XOR,
	token.AND_NOT_ASSIGN: token.AND_NOT,
	token.SHL_ASSIGN:     token.SHL,
	token.SHR_ASSIGN:     token.SHR,
}

func (f *function) assignment(stmt *ast.AssignStmt) {
	op, isCompound := compoundOperators[stmt.Tok]
	if !isCompound {
		before, values := f.operands(stmt.Lhs, stmt.Rhs)
		f.Do(before...)
		f.assign(stmt.Lhs, values)
		return
	}
	f.Do(f.hoist(stmt.Lhs[0], stmt.Rhs[0])...)
	target := f.operand(stmt.Lhs[0])
	if op == token.SHL || op == token.SHR {
		f.store(target, f.Shift(op, f.load(target), f.integer(stmt.Rhs[0]), stmt.TokPos))
		return
	}
	f.update(target, op, f.value(stmt.Rhs[0]))
}

func (f *function) incrementOrDecrement(stmt *ast.IncDecStmt) {
	op := token.ADD
	if stmt.Tok == token.DEC {
		op = token.SUB
	}
	target := f.evaluate(stmt.X)[0]
	f.update(target, op, f.number(1, target.typ).value)
}

// update appends `target op= by`. The target is free of effects, so it can be evaluated twice.
func (f *function) update(target operand, op token.Token, by machine.Value) {
	if op == token.ADD && target.entry == nil && !isString(target.typ) {
		f.Do(f.Increase(target.value, by))
		return
	}
	f.store(target, f.Binary(op, f.load(target), by))
}

// A destination is one target of an assignment. It has neither part if it is blank.
type destination struct {
	declared *types.Var // a variable that the assignment declares
	place    operand    // or what it assigns to
}

// assign appends an assignment to targets, declaring those that are new. With
// several, all places and values are settled before any is set.
func (f *function) assign(targets []ast.Expr, values []operand) {
	several := len(targets) > 1
	destinations := make([]destination, len(targets))
	for i, target := range targets {
		destinations[i] = f.destination(target, several)
		switch d := destinations[i]; {
		case d.declared != nil:
			values[i] = f.as(values[i], f.concrete(d.declared.Type()))
		case d.place.typ != nil:
			values[i] = f.as(values[i], d.place.typ)
		case values[i].isNil():
			continue
		default:
			f.Do(machine.Discard(f.load(values[i])))
			continue
		}
		if several {
			values[i] = f.save(values[i])
		}
	}
	for i, d := range destinations {
		if d.declared != nil {
			f.declare(d.declared, values[i].value)
		} else if d.place.typ != nil {
			f.store(d.place, values[i].value)
		}
	}
}

func (f *function) destination(target ast.Expr, settle bool) destination {
	name, isName := ast.Unparen(target).(*ast.Ident)
	declared, isNew := f.info.Defs[name].(*types.Var)
	switch {
	case isName && name.Name == "_":
		return destination{}
	case isNew:
		return destination{declared: declared}
	case isName:
		return destination{place: f.identifier(name)}
	case settle:
		return destination{place: f.settle(target)}
	}
	return destination{place: f.operand(target)}
}

// settle fixes which element or field x means, by saving the pointers, slices,
// maps and indexes that lead to it. They are checked only when it is assigned.
func (f *function) settle(x ast.Expr) operand {
	// container returns what holds an element or a field.
	container := func(x ast.Expr) operand {
		switch f.typeOf(x).Underlying().(type) {
		case *types.Array, *types.Struct:
			return f.settle(x)
		}
		return f.save(f.operand(x))
	}
	switch x := ast.Unparen(x).(type) {
	case *ast.StarExpr:
		return f.dereference(container(x.X), x.Star)
	case *ast.IndexExpr:
		collection := f.follow(container(x.X), x.Lbrack)
		if t, isMap := collection.typ.Underlying().(*types.Map); isMap {
			return operand{typ: t.Elem(), entry: &mapEntry{collection, f.save(f.as(f.operand(x.Index), t.Key()))}}
		}
		return f.element(collection, f.save(f.operand(x.Index)).value, x.Lbrack)
	case *ast.SelectorExpr:
		if selection := f.info.Selections[x]; selection != nil {
			return f.settleField(container(x.X), selection.Index(), x.Sel.Pos())
		}
	}
	return f.operand(x)
}

// settleField follows a path of fields, and saves the embedded pointers on the way.
func (f *function) settleField(x operand, path []int, pos token.Pos) operand {
	x = f.fields(x, path[:1], pos)
	if len(path) == 1 {
		return x
	}
	if isPointer(x.typ) {
		x = f.save(x)
	}
	return f.settleField(x, path[1:], pos)
}

func (f *function) variableSpec(spec *ast.ValueSpec) {
	values := f.evaluate(spec.Values...)
	var targets []ast.Expr
	for _, name := range spec.Names {
		targets = append(targets, name)
		if spec.Values == nil {
			t := f.typeOf(spec.Type)
			values = append(values, operand{typ: t, value: machine.Zero(f.layout(t))})
		}
	}
	if spec.Values != nil {
		f.assign(targets, values)
		return
	}
	for i := range targets { // zeros need not be settled first, and may be large
		f.assign(targets[i:i+1], values[i:i+1])
	}
}
