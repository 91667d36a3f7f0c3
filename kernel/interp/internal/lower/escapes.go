package lower

import (
	"go/ast"
	"go/token"
	"go/types"
)

// escapes reports whether code other than its own function's may reach v.
func (u *unit) escapes(v *types.Var) bool { return u.captured[v] || u.addressed[v] }

// findEscapes finds the variables that closures capture or whose address is taken.
func (u *unit) findEscapes() {
	ast.PreorderStack(u.root, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if v, ok := u.info.Uses[n].(*types.Var); ok {
				for _, outer := range stack {
					if literal, ok := outer.(*ast.FuncLit); ok && v.Pos() < literal.Pos() {
						u.captured[v] = true
					}
				}
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				u.markAddressed(n.X)
			}
		case *ast.SliceExpr:
			if !u.isReference(n.X) {
				u.markAddressed(n.X)
			}
		case *ast.SelectorExpr:
			if selection := u.info.Selections[n]; selection != nil && selection.Kind() == types.MethodVal {
				_, onPointer := selection.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer)
				if onPointer && !isPointer(u.info.TypeOf(n.X)) {
					u.markAddressed(n.X)
				}
			}
		}
		return true
	})
}

// markAddressed marks the variable that x is a part of, if it has one.
func (u *unit) markAddressed(x ast.Expr) {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		if v, ok := u.info.Uses[x].(*types.Var); ok {
			u.addressed[v] = true
		}
	case *ast.SelectorExpr:
		if u.info.Selections[x] != nil && !u.isReference(x.X) {
			u.markAddressed(x.X)
		}
	case *ast.IndexExpr:
		if !u.isReference(x.X) {
			u.markAddressed(x.X)
		}
	}
}

// isReference reports whether the parts of x lie outside x itself.
func (u *unit) isReference(x ast.Expr) bool {
	switch u.info.TypeOf(x).Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Basic:
		return true
	}
	return false
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}
