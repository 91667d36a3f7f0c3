package lower

import (
	"go/ast"
	"go/token"
	"go/types"
)

// findEscaping returns the variables that a closure captures or whose address is
// taken. Those live on the heap, and a call may change them. It errs towards more.
func findEscaping(info *types.Info, root ast.Node) map[*types.Var]bool {
	e := escapes{info: info, found: map[*types.Var]bool{}}
	e.visit(root, token.NoPos)
	return e.found
}

type escapes struct {
	info  *types.Info
	found map[*types.Var]bool
}

// visit walks the body of a function literal that starts at the given position, or
// with token.NoPos the outermost function, which captures nothing.
func (e escapes) visit(body ast.Node, start token.Pos) {
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			e.visit(n.Body, n.Pos())
			return false
		case *ast.Ident:
			// A variable that is declared outside the literal is captured.
			v, isVariable := e.info.Uses[n].(*types.Var)
			if isVariable && start.IsValid() && (v.Pos() < start || v.Pos() >= body.End()) {
				e.found[v] = true
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				e.addressed(n.X)
			}
		case *ast.SliceExpr:
			if !isString(e.info.TypeOf(n.X)) {
				e.partAddressed(n.X)
			}
		case *ast.SelectorExpr:
			if e.selectsPointerMethod(n) && !isPointer(e.info.TypeOf(n.X)) {
				e.addressed(n.X)
			}
		}
		return true
	})
}

func (e escapes) selectsPointerMethod(x *ast.SelectorExpr) bool {
	selection := e.info.Selections[x]
	if selection == nil || selection.Kind() != types.MethodVal {
		return false
	}
	return isPointer(selection.Obj().(*types.Func).Signature().Recv().Type())
}

// addressed marks the variable that x is, or is a part of.
func (e escapes) addressed(x ast.Expr) {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		if v, ok := e.info.Uses[x].(*types.Var); ok {
			e.found[v] = true
		}
	case *ast.SelectorExpr:
		if e.info.Selections[x] != nil {
			e.partAddressed(x.X)
		}
	case *ast.IndexExpr:
		e.partAddressed(x.X)
	}
}

// partAddressed marks x, unless its parts lie outside it.
func (e escapes) partAddressed(x ast.Expr) {
	if _, isSlice := e.info.TypeOf(x).Underlying().(*types.Slice); isSlice || isPointer(e.info.TypeOf(x)) {
		return
	}
	e.addressed(x)
}
