package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

func (f *function) statements(list []ast.Stmt) {
	for _, stmt := range list {
		f.statement(stmt)
	}
}

func (f *function) statement(stmt ast.Stmt) { f.labelled(stmt, "") }

// labelled lowers a statement, which break and continue may know by name.
func (f *function) labelled(stmt ast.Stmt, name string) {
	if stmt == nil {
		return
	}
	f.pos = stmt.Pos()
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		f.scope(func() { f.statements(stmt.List) })
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(stmt.X).(*ast.CallExpr); ok {
			f.discard(f.call(call))
		} else {
			f.discard(f.value(stmt.X))
		}
	case *ast.AssignStmt:
		f.assignment(stmt)
	case *ast.IncDecStmt:
		x, op := f.evaluate([]ast.Expr{stmt.X})[0], token.ADD
		if stmt.Tok == token.DEC {
			op = token.SUB
		}
		f.update(x, op, f.number(1, x.typ))
	case *ast.DeclStmt:
		if decl := stmt.Decl.(*ast.GenDecl); decl.Tok == token.VAR {
			for _, spec := range decl.Specs {
				f.pos = spec.Pos()
				f.variableSpec(spec.(*ast.ValueSpec))
			}
		}
	case *ast.SendStmt:
		both := f.evaluate([]ast.Expr{stmt.Chan, stmt.Value})
		f.do(f.node(ops.Send(f.layout(both[0].typ)), f.load(both[0]), f.convert(both[1], elemOf(both[0].typ))))
	case *ast.IfStmt:
		f.scope(func() { f.ifStatement(stmt) })
	case *ast.ForStmt:
		f.breakable(name, func(end *label) { f.forStatement(stmt, end) })
	case *ast.RangeStmt:
		f.breakable(name, func(end *label) { f.rangeStatement(stmt, end) })
	case *ast.SwitchStmt:
		f.breakable(name, func(end *label) { f.switchStatement(stmt, end) })
	case *ast.TypeSwitchStmt:
		f.breakable(name, func(end *label) { f.typeSwitch(stmt, end) })
	case *ast.SelectStmt:
		f.breakable(name, func(end *label) { f.selectStatement(stmt, end) })
	case *ast.LabeledStmt:
		f.place(f.userLabel(stmt.Label))
		f.labelled(stmt.Stmt, stmt.Label.Name)
	case *ast.BranchStmt:
		f.branch(stmt)
	case *ast.ReturnStmt:
		f.returnStatement(stmt)
	case *ast.DeferStmt:
		f.deferStatement(stmt)
	case *ast.GoStmt:
		f.goStatement(stmt)
	}
}

func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }

func (f *function) ifStatement(stmt *ast.IfStmt) {
	f.statement(stmt.Init)
	f.pos = stmt.Cond.Pos()
	lowered := &ast.IfStmt{Cond: f.condition(f.full(stmt.Cond))}
	lowered.Body = f.block(func() { f.statements(stmt.Body.List) })
	if stmt.Else != nil {
		lowered.Else = f.block(func() { f.statement(stmt.Else) })
	}
	f.emit(lowered)
}

// when emits `if cond { then }`.
func (f *function) when(cond ast.Expr, then func()) {
	f.emit(&ast.IfStmt{Cond: f.condition(cond), Body: f.block(then)})
}

// condition prepares cond for gomacro's if and for, and gives it a position.
func (f *function) condition(cond ast.Expr) ast.Expr {
	if !isPlain(cond) {
		cond = f.node(ops.Retype(f.layout(boolType)), cond) // one hand-over, not one for each operand
	}
	return &ast.ParenExpr{Lparen: f.pos, X: cond}
}
