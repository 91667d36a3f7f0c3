package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// The Go compiler makes a statement's calls and receives first, left to right,
// and reads its variables after them. Doing the same gives the same results,
// and leaves the rest of the statement free of effects, so that a part of it
// may be evaluated twice.

// hoist returns actions that evaluate the calls in exprs into temporaries. It
// returns none if the order could make no difference.
func (f *function) hoist(exprs ...ast.Expr) []ast.Expr {
	var steps []ast.Expr
	effects, reads := false, false
	for _, x := range exprs {
		if x == nil {
			continue
		}
		ast.Inspect(x, func(n ast.Node) bool {
			x, ok := n.(ast.Expr)
			if _, done := f.hoisted[x]; !ok || done || f.info.Types[x].Value != nil || f.info.Types[x].IsType() {
				return false
			}
			if _, isLiteral := x.(*ast.FuncLit); isLiteral {
				return false
			}
			if f.isStep(x) {
				steps = append(steps, x)
				effects = effects || f.hasEffects(x)
				return false
			}
			reads = reads || f.readsShared(x)
			return true
		})
	}
	if !effects || !reads && len(steps) == 1 || !reads && f.allBasic(steps) {
		return nil
	}
	var actions []ast.Expr
	for _, step := range steps {
		if _, isTuple := f.info.TypeOf(step).(*types.Tuple); !isTuple {
			value := f.operand(step)
			saved := f.temporary(value.typ)
			actions = append(actions, f.node(ops.Define(f.layout(value.typ)), saved.name, f.load(value)))
			f.hoisted[step] = saved
		}
	}
	return actions
}

func (f *function) allBasic(exprs []ast.Expr) bool {
	for _, x := range exprs {
		if _, ok := f.info.TypeOf(x).Underlying().(*types.Basic); !ok {
			return false
		}
	}
	return true
}

// isStep reports whether the compiler evaluates x in turn with the calls.
func (f *function) isStep(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.CallExpr:
		return !f.info.Types[x.Fun].IsType()
	case *ast.UnaryExpr:
		return x.Op == token.ARROW
	case *ast.BinaryExpr:
		return x.Op == token.LAND || x.Op == token.LOR
	case *ast.SliceExpr:
		return true
	}
	return false
}

func (f *function) hasEffects(x ast.Expr) (found bool) {
	inspectOwn(x, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.CallExpr:
			switch f.builtinName(n) {
			case "", "append", "copy", "recover":
				found = found || f.isStep(n)
			}
		case *ast.UnaryExpr:
			found = found || n.Op == token.ARROW
		}
	})
	return found
}

// readsShared reports whether x itself reads memory that a call could change.
func (f *function) readsShared(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Ident:
		v, ok := f.info.Uses[x].(*types.Var)
		return ok && !v.IsField() && (f.variables[v] == nil || f.escapes(v))
	case *ast.SelectorExpr:
		selection := f.info.Selections[x]
		return selection != nil && selection.Indirect()
	case *ast.IndexExpr, *ast.StarExpr:
		return true
	}
	return false
}

// full lowers an expression that is evaluated on its own, such as a condition.
func (f *function) full(x ast.Expr) ast.Expr {
	before := f.hoist(x)
	return f.after(before, f.value(x))
}

// evaluate emits the calls of a statement's expressions, and returns their
// values. One expression may have several.
func (f *function) evaluate(exprs []ast.Expr) []operand {
	before, values := f.operands(nil, exprs)
	f.do(before...)
	return values
}

// operands lowers exprs, which are evaluated in one go with first.
func (f *function) operands(first, exprs []ast.Expr) (before []ast.Expr, values []operand) {
	before = f.hoist(append(first[:len(first):len(first)], exprs...)...)
	for _, x := range exprs {
		tuple, ok := f.info.TypeOf(x).(*types.Tuple)
		if !ok {
			values = append(values, f.operand(x))
			continue
		}
		var parts []types.Type
		for part := range tuple.Variables() {
			parts = append(parts, f.concrete(types.Default(part.Type())))
		}
		action, unpacked := f.unpack(f.tuple(x), parts...)
		before, values = append(before, action), unpacked
	}
	return before, values
}

// unpack returns an action that puts a tuple's values in new temporaries.
func (f *function) unpack(tuple ast.Expr, parts ...types.Type) (ast.Expr, []operand) {
	args := []ast.Expr{tuple}
	var values []operand
	var layouts []reflect.Type
	for _, t := range parts {
		value := f.temporary(t)
		values, args, layouts = append(values, value), append(args, value.name), append(layouts, f.layout(t))
	}
	return f.node(ops.Unpack(layouts), args...), values
}

// receive is unpack as a statement.
func (f *function) receive(tuple ast.Expr, parts ...types.Type) []operand {
	action, values := f.unpack(tuple, parts...)
	f.do(action)
	return values
}

// tuple lowers an expression in a place that takes several values.
func (f *function) tuple(x ast.Expr) ast.Expr {
	switch x := ast.Unparen(x).(type) {
	case *ast.IndexExpr:
		entry := f.index(x)
		return f.node(ops.MapGet(f.layout(entry.table.typ), true), f.load(*entry.table), f.load(*entry.key))
	case *ast.TypeAssertExpr:
		return f.node(ops.TryAssert(f.dynamic(f.typeOf(x.Type))), f.value(x.X))
	case *ast.UnaryExpr:
		return f.node(ops.Receive(f.layout(f.typeOf(x.X)), true), f.full(x.X))
	default:
		return f.call(x.(*ast.CallExpr))
	}
}

func (f *function) discard(x ast.Expr) { f.do(f.node(ops.Discard, x)) }
