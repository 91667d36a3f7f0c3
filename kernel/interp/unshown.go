package interp

import (
	"fmt"
	"go/ast"
	"go/types"
)

// unshownWarnings is about the values that the cell drops, and that its author may expect to see: the result of a call
// that is a statement, and a variable in a block that nothing uses.
func (e *edit) unshownWarnings() (warnings []string) {
	if e.options.Unshown == nil {
		return nil
	}
	check := func(at ast.Node, t types.Type) {
		if t == nil {
			return
		}
		if advice := e.options.Unshown(t.String()); advice != "" {
			warnings = append(warnings, fmt.Sprintf("line %d %s", e.frameAt(at.Pos()).Line, advice))
		}
	}
	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ExprStmt:
			check(node, e.info.TypeOf(node.X))
		case *ast.Ident:
			if object := e.info.Defs[node]; object != nil && e.unused[node.Pos()] && e.definitions[object] == nil {
				check(node, object.Type())
			}
		}
		return true
	}
	for _, f := range e.functions {
		ast.Inspect(f.decl, visit)
	}
	for i, statement := range e.cell.Body.List {
		if last, ok := statement.(*ast.ExprStmt); ok && i == len(e.cell.Body.List)-1 {
			ast.Inspect(last.X, visit) // Its own value is shown.
		} else {
			ast.Inspect(statement, visit)
		}
	}
	return warnings
}
