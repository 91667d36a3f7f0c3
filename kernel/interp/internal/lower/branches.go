package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// A label is a place in the lowered code. Every branch becomes a jump to one.
type label struct {
	name   string
	owner  *function // nil for a label of the source, which has a position
	pos    token.Pos
	counts bool // whether a jump to it may go backward
}

// A target is a statement that break, and perhaps continue, can refer to.
type target struct {
	name      string
	end, next *label
}

func (f *function) newLabel() *label { return &label{name: f.fresh("label"), owner: f} }

func (f *function) userLabel(name *ast.Ident) *label {
	if f.labels[name.Name] == nil {
		f.labels[name.Name] = &label{name: f.fresh(name.Name), pos: f.info.ObjectOf(name).Pos(), counts: true}
	}
	return f.labels[name.Name]
}

func (f *function) place(l *label) {
	f.current.labels = append(f.current.labels, l.name)
	f.emit(&ast.LabeledStmt{Label: ast.NewIdent(l.name), Stmt: &ast.EmptyStmt{}})
}

// jump goes to a label, or returns if that is nil.
func (f *function) jump(to *label) {
	switch {
	case f.exits != nil && !f.exits.holds(f, to):
		f.leaveBody(to)
	case to == nil:
		f.emit(&ast.ReturnStmt{Return: f.pos})
	default:
		f.do(f.node(ops.Jump(to.name, to.counts)))
	}
}

func (f *function) breakable(name string, emit func(end *label)) {
	outer, end := f.targets, f.newLabel()
	f.targets = append(slices.Clip(outer), target{name: name, end: end})
	f.scope(func() { emit(end) })
	f.targets = outer
	f.place(end)
}

func (f *function) branch(stmt *ast.BranchStmt) {
	if stmt.Tok == token.GOTO {
		f.jump(f.userLabel(stmt.Label))
		return
	}
	for _, t := range slices.Backward(f.targets) {
		switch named := stmt.Label == nil || stmt.Label.Name == t.name; {
		case named && stmt.Tok == token.BREAK:
			f.jump(t.end)
			return
		case named && stmt.Tok == token.CONTINUE && t.next != nil:
			f.jump(t.next)
			return
		}
	}
}

// clauses emits a switch or select: every clause's test, then every body.
// test emits the jumps to a clause, and reports false for the default one.
func (f *function) clauses(list []ast.Stmt, end *label, test func(i int, to *label) bool, body func(i int) []ast.Stmt) {
	starts, otherwise := make([]*label, len(list)), end
	for i, clause := range list {
		f.pos, starts[i] = clause.Pos(), f.newLabel()
		if !test(i, starts[i]) {
			otherwise = starts[i]
		}
	}
	f.jump(otherwise)
	for i, clause := range list {
		f.pos = clause.Pos()
		f.place(starts[i])
		f.scope(func() {
			statements := body(i)
			f.statements(statements)
			if !fallsThrough(statements) {
				f.jump(end)
			}
		})
	}
}

func fallsThrough(statements []ast.Stmt) bool {
	if len(statements) == 0 {
		return false
	}
	switch last := statements[len(statements)-1].(type) {
	case *ast.LabeledStmt:
		return fallsThrough([]ast.Stmt{last.Stmt})
	case *ast.BranchStmt:
		return last.Tok == token.FALLTHROUGH
	case *ast.EmptyStmt:
		return fallsThrough(statements[:len(statements)-1])
	}
	return false
}

func (f *function) switchStatement(stmt *ast.SwitchStmt, end *label) {
	f.statement(stmt.Init)
	var tag operand
	if stmt.Tag != nil {
		tag = f.save(f.evaluate([]ast.Expr{stmt.Tag})[0])
	}
	clause := func(i int) *ast.CaseClause { return stmt.Body.List[i].(*ast.CaseClause) }
	f.clauses(stmt.Body.List, end, func(i int, to *label) bool {
		for _, x := range clause(i).List {
			value := f.evaluate([]ast.Expr{x})[0]
			if stmt.Tag != nil {
				value = operand{typ: boolType, value: f.equal(tag, value)}
			}
			f.when(f.load(value), func() { f.jump(to) })
		}
		return clause(i).List != nil
	}, func(i int) []ast.Stmt { return clause(i).Body })
}

func (f *function) typeSwitch(stmt *ast.TypeSwitchStmt, end *label) {
	f.statement(stmt.Init)
	var guard ast.Expr
	if assign, ok := stmt.Assign.(*ast.AssignStmt); ok {
		guard = assign.Rhs[0]
	} else {
		guard = stmt.Assign.(*ast.ExprStmt).X
	}
	subject := f.save(f.evaluate([]ast.Expr{ast.Unparen(guard).(*ast.TypeAssertExpr).X})[0])
	clause := func(i int) *ast.CaseClause { return stmt.Body.List[i].(*ast.CaseClause) }
	values := make([]operand, len(stmt.Body.List))
	f.clauses(stmt.Body.List, end, func(i int, to *label) bool {
		values[i] = subject
		for _, x := range clause(i).List {
			if f.info.Types[x].IsNil() {
				f.when(f.node(ops.IsNil, f.load(subject)), func() { f.jump(to) })
				continue
			}
			asserted := f.receive(f.node(ops.TryAssert(f.dynamic(f.typeOf(x))), f.load(subject)), f.typeOf(x), boolType)
			f.when(f.load(asserted[1]), func() { f.jump(to) })
			if len(clause(i).List) == 1 {
				values[i] = asserted[0]
			}
		}
		return clause(i).List != nil
	}, func(i int) []ast.Stmt {
		if v, ok := f.info.Implicits[clause(i)].(*types.Var); ok {
			f.declare(v, f.load(values[i]))
		}
		return clause(i).Body
	})
}

func (f *function) selectStatement(stmt *ast.SelectStmt, end *label) {
	clause := func(i int) *ast.CommClause { return stmt.Body.List[i].(*ast.CommClause) }
	cases, received := make([]ops.Case, len(stmt.Body.List)), make([]int, len(stmt.Body.List))
	results := []types.Type{intType, boolType}
	var args []ast.Expr
	for i := range cases {
		var channel ast.Expr
		switch comm := clause(i).Comm.(type) {
		case nil:
			cases[i].Dir = reflect.SelectDefault
			continue
		case *ast.SendStmt:
			both := f.evaluate([]ast.Expr{comm.Chan, comm.Value})
			elem := elemOf(both[0].typ)
			cases[i] = ops.Case{Dir: reflect.SelectSend, Elem: f.layout(elem)}
			args = append(args, f.save(both[0]).value, f.save(f.as(both[1], elem)).value)
			continue
		case *ast.AssignStmt:
			channel = comm.Rhs[0]
		case *ast.ExprStmt:
			channel = comm.X
		}
		from := f.save(f.evaluate([]ast.Expr{ast.Unparen(channel).(*ast.UnaryExpr).X})[0])
		cases[i], received[i] = ops.Case{Dir: reflect.SelectRecv, Elem: f.layout(elemOf(from.typ))}, len(results)
		args, results = append(args, from.value), append(results, elemOf(from.typ))
	}
	outcome := f.receive(f.node(ops.Select(cases), args...), results...)
	f.clauses(stmt.Body.List, end, func(i int, to *label) bool {
		f.when(f.equal(outcome[0], f.number(i, intType)), func() { f.jump(to) })
		return true
	}, func(i int) []ast.Stmt {
		if assign, ok := clause(i).Comm.(*ast.AssignStmt); ok {
			f.do(f.hoist(assign.Lhs...)...)
			f.assign(assign.Lhs, []operand{outcome[received[i]], outcome[1]})
		}
		return clause(i).Body
	})
}
