package lower

// A switch or a select is laid out as all its tests, each of which jumps to its
// clause, and then all the clauses.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// A clause is one case of a switch or a select.
type clause struct {
	pos  token.Pos
	body []ast.Stmt
	// test appends the jumps to the clause. It is nil for the default one.
	test func(start *label)
	// enter appends what comes before the body. It may be nil.
	enter func()
}

func (f *function) clauses(all []clause, end *label) {
	starts := make([]*label, len(all))
	otherwise := end
	for i, c := range all {
		f.at(c.pos)
		starts[i] = f.newLabel()
		if c.test == nil {
			otherwise = starts[i]
		} else {
			c.test(starts[i])
		}
	}
	f.jump(otherwise)
	for i, c := range all {
		f.at(c.pos)
		f.place(starts[i])
		if c.enter != nil {
			c.enter()
		}
		f.statements(c.body)
		if !fallsThrough(c.body) {
			f.jump(end)
		}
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

// caseClause returns a clause of a switch, which is taken if matches holds for one of its cases.
func (f *function) caseClause(source *ast.CaseClause, matches func(ast.Expr) machine.Value) clause {
	c := clause{pos: source.Pos(), body: source.Body}
	if source.List != nil {
		c.test = func(start *label) {
			for _, x := range source.List {
				f.JumpIf(matches(x), start.Label)
			}
		}
	}
	return c
}

func (f *function) switchStatement(stmt *ast.SwitchStmt, end *label) {
	f.statement(stmt.Init)
	var tag operand
	if stmt.Tag != nil {
		tag = f.save(f.evaluate(stmt.Tag)[0])
	}
	matches := func(x ast.Expr) machine.Value {
		value := f.evaluate(x)[0]
		switch {
		case stmt.Tag != nil:
			return f.equality(tag, token.EQL, value)
		case types.IsInterface(value.typ):
			return f.equality(f.boolean(true), token.EQL, value)
		}
		return f.load(value)
	}
	var all []clause
	for _, source := range stmt.Body.List {
		all = append(all, f.caseClause(source.(*ast.CaseClause), matches))
	}
	f.clauses(all, end)
}

func (f *function) typeSwitch(stmt *ast.TypeSwitchStmt, end *label) {
	f.statement(stmt.Init)
	subject := f.save(f.evaluate(ast.Unparen(operandOf(stmt.Assign)).(*ast.TypeAssertExpr).X)[0])
	var all []clause
	for _, source := range stmt.Body.List {
		all = append(all, f.typeClause(source.(*ast.CaseClause), subject))
	}
	f.clauses(all, end)
}

// operandOf returns the x of the statement `x` or `v := x`.
func operandOf(stmt ast.Stmt) ast.Expr {
	if assignment, ok := stmt.(*ast.AssignStmt); ok {
		return assignment.Rhs[0]
	}
	return stmt.(*ast.ExprStmt).X
}

func (f *function) typeClause(source *ast.CaseClause, subject operand) clause {
	// The switch's variable has the type of a lone case, and otherwise the subject's.
	value := subject.value
	c := f.caseClause(source, func(x ast.Expr) machine.Value {
		if f.info.Types[x].IsNil() {
			return f.IsNil(subject.value)
		}
		assert, asserted, ok := f.TryAssert(subject.value, f.dynamic(f.typeOf(x)))
		f.Do(assert)
		if len(source.List) == 1 {
			value = asserted
		}
		return ok
	})
	if v, declares := f.info.Implicits[source].(*types.Var); declares {
		c.enter = func() { f.declare(v, value) }
	}
	return c
}

func (f *function) selectStatement(stmt *ast.SelectStmt, end *label) {
	var cases []machine.Case
	for _, source := range stmt.Body.List {
		cases = append(cases, f.selectCase(source.(*ast.CommClause).Comm))
	}
	choose, chosen, sent := f.Select(cases)
	f.Do(choose)

	var all []clause
	for i, source := range stmt.Body.List {
		source := source.(*ast.CommClause)
		c := clause{pos: source.Pos(), body: source.Body}
		c.test = func(start *label) {
			f.JumpIf(f.Binary(token.EQL, chosen, f.number(i, intType).value), start.Label)
		}
		if assignment, ok := source.Comm.(*ast.AssignStmt); ok {
			c.enter = func() {
				received := operand{typ: elemOf(f.typeOf(channelOf(assignment))), value: cases[i].Element}
				f.Do(f.hoist(assignment.Lhs...)...)
				f.assign(assignment.Lhs, []operand{received, {typ: boolType, value: sent}})
			}
		}
		all = append(all, c)
	}
	f.clauses(all, end)
}

// selectCase appends the evaluation of a case's channel, and of the value that it would send.
func (f *function) selectCase(communication ast.Stmt) machine.Case {
	switch stmt := communication.(type) {
	case nil:
		return machine.Case{Direction: reflect.SelectDefault}
	case *ast.SendStmt:
		both := f.evaluate(stmt.Chan, stmt.Value)
		channel := f.save(both[0])
		element := f.save(f.as(both[1], elemOf(channel.typ)))
		return machine.Case{Direction: reflect.SelectSend, Channel: channel.value, Element: element.value}
	}
	return f.ReceiveCase(f.save(f.evaluate(channelOf(communication))[0]).value)
}

// channelOf returns the c of a case that has <-c.
func channelOf(receive ast.Stmt) ast.Expr { return ast.Unparen(operandOf(receive)).(*ast.UnaryExpr).X }
