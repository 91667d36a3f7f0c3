package lower

import (
	"go/ast"
	"go/token"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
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
	f.at(stmt.Pos())
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		f.statements(stmt.List)
	case *ast.ExprStmt:
		f.expressionStatement(stmt)
	case *ast.AssignStmt:
		f.assignment(stmt)
	case *ast.IncDecStmt:
		f.incrementOrDecrement(stmt)
	case *ast.DeclStmt:
		f.declarationStatement(stmt.Decl.(*ast.GenDecl))
	case *ast.SendStmt:
		both := f.evaluate(stmt.Chan, stmt.Value)
		f.Do(f.Send(f.load(both[0]), f.convert(both[1], elemOf(both[0].typ))))
	case *ast.IfStmt:
		f.ifStatement(stmt)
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
		if stmt.Label.Name != "_" {
			f.place(f.sourceLabel(stmt.Label))
		}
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

func (f *function) expressionStatement(stmt *ast.ExprStmt) {
	if call, ok := ast.Unparen(stmt.X).(*ast.CallExpr); ok {
		f.discard(f.call(call))
	} else {
		f.Do(machine.Discard(f.value(stmt.X)))
	}
}

// declarationStatement lowers variables. Constants and types are the checker's alone.
func (f *function) declarationStatement(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		f.at(spec.Pos())
		f.variableSpec(spec.(*ast.ValueSpec))
	}
}

func (f *function) ifStatement(stmt *ast.IfStmt) {
	f.statement(stmt.Init)
	otherwise, end := f.newLabel(), f.newLabel()
	f.at(stmt.Cond.Pos())
	f.jumpUnless(stmt.Cond, otherwise)
	f.statements(stmt.Body.List)
	f.jump(end)
	f.place(otherwise)
	f.statement(stmt.Else)
	f.place(end)
}

// jumpUnless appends a test of a condition, and a jump nearby if it fails.
func (f *function) jumpUnless(condition ast.Expr, to *label) {
	f.JumpUnless(f.load(f.evaluate(condition)[0]), to.Label)
}
