package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

func (f *function) store(to operand, value ast.Expr) {
	switch {
	case to.table != nil:
		f.do(f.node(ops.MapSet(f.layout(to.table.typ)), f.load(*to.table), f.load(*to.key), value))
	case !f.assignPlain(to, token.ASSIGN, value):
		f.do(f.node(ops.Store(f.layout(to.typ)), to.address, value))
	}
}

// assignPlain leaves an assignment to gomacro where it is both right and
// fastest: to a local int or float, from variables and operators alone.
func (f *function) assignPlain(to operand, op token.Token, value ast.Expr) bool {
	layout := f.layout(to.typ)
	plain := layout == reflect.TypeFor[int]() || op == token.ASSIGN && layout == reflect.TypeFor[float64]()
	if to.name == nil || !plain || !isPlain(value) {
		return false
	}
	name := &ast.Ident{NamePos: f.pos, Name: to.name.Name}
	f.emit(&ast.AssignStmt{Lhs: []ast.Expr{name}, TokPos: f.pos, Tok: op, Rhs: []ast.Expr{value}})
	return true
}

// isPlain reports whether x has only variables, constants and operators that cannot panic.
func isPlain(x ast.Expr) bool {
	if binary, ok := x.(*ast.BinaryExpr); ok {
		mayPanic := (binary.Op == token.QUO || binary.Op == token.REM) && !ops.IsConstant(binary.Y)
		return !mayPanic && isPlain(binary.X) && isPlain(binary.Y)
	}
	_, ok := x.(*ast.Ident)
	return ok
}

// update emits `to op= by`. The target is free of effects, so it can be evaluated twice.
func (f *function) update(to operand, op token.Token, by operand) {
	if op == token.ADD && to.global != nil && (isInteger(to.typ) || f.layout(to.typ).Kind() == reflect.Float64) {
		f.do(f.node(to.global.Add(), f.load(by)))
		return
	}
	if op == token.ADD && f.assignPlain(to, token.ADD_ASSIGN, f.load(by)) {
		return
	}
	f.store(to, f.binary(to, op, by, f.pos))
}

func (f *function) assignment(stmt *ast.AssignStmt) {
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		both := f.evaluate([]ast.Expr{stmt.Lhs[0], stmt.Rhs[0]})
		f.update(both[0], stmt.Tok-token.ADD_ASSIGN+token.ADD, both[1])
		return
	}
	before, values := f.operands(stmt.Lhs, stmt.Rhs)
	f.do(before...)
	f.assign(stmt.Lhs, values)
}

// assign emits an assignment to targets, declaring those that are new. With
// several, all places and values are settled before any is set.
func (f *function) assign(targets []ast.Expr, values []operand) {
	places := make([]operand, len(targets))
	for i, target := range targets {
		name, isName := ast.Unparen(target).(*ast.Ident)
		switch {
		case isName && name.Name == "_":
			if !values[i].isNil() {
				f.discard(f.load(values[i]))
			}
			continue
		case isName && f.info.Defs[name] != nil:
			places[i].typ = f.concrete(f.info.Defs[name].Type())
		case isName:
			places[i] = f.identifier(name)
		case len(targets) == 1:
			places[i] = f.operand(target)
		default:
			places[i] = f.settle(f.operand(target))
		}
		if values[i] = f.as(values[i], places[i].typ); len(targets) > 1 {
			values[i] = f.save(values[i])
		}
	}
	for i, target := range targets {
		name, _ := target.(*ast.Ident)
		if places[i].typ == nil {
			continue
		} else if v, isNew := f.info.Defs[name].(*types.Var); isNew {
			f.declare(v, f.load(values[i]))
		} else {
			f.store(places[i], f.load(values[i]))
		}
	}
}

// settle fixes which element or field x means.
func (f *function) settle(x operand) operand {
	if x.table != nil {
		return operand{typ: x.typ, table: new(f.save(*x.table)), key: new(f.save(*x.key))}
	}
	holder := f.local("", reflect.TypeFor[struct{}]())
	f.do(f.node(ops.Hold, holder, x.address))
	return operand{typ: x.typ, address: f.node(ops.LocalAddress(false), holder)}
}

func (f *function) variableSpec(spec *ast.ValueSpec) {
	values := f.evaluate(spec.Values)
	var targets []ast.Expr
	for _, name := range spec.Names {
		targets = append(targets, name)
		if spec.Values == nil {
			t := f.typeOf(spec.Type)
			values = append(values, operand{typ: t, value: f.zero(f.layout(t))})
		}
	}
	f.assign(targets, values)
}
