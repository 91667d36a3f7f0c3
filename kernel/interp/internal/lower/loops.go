package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// loop appends a loop whose turns emit appends. Each turn counts a step.
func (f *function) loop(emit func()) {
	pos, top := f.Pos, f.newLabel()
	f.place(top)
	emit()
	f.at(pos)
	f.Step()
	f.jump(top)
}

// body appends the body of the innermost loop. A continue jumps to its end.
func (f *function) body(body *ast.BlockStmt) {
	pos, next := f.Pos, f.newLabel()
	f.targets[len(f.targets)-1].next = next
	f.statements(body.List)
	f.place(next)
	f.at(pos)
}

func (f *function) forStatement(stmt *ast.ForStmt, end *label) {
	f.statement(stmt.Init)
	f.at(stmt.Pos())
	f.loop(func() {
		if stmt.Cond != nil {
			f.jumpUnless(stmt.Cond, end)
		}
		f.body(stmt.Body)
		f.renewVariables(stmt.Init)
		f.statement(stmt.Post)
	})
}

// renewVariables gives the next turn its own copy of the variables that a loop
// declares. That shows only in those which escape.
func (f *function) renewVariables(init ast.Stmt) {
	declaration, ok := init.(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE {
		return
	}
	for _, name := range declaration.Lhs {
		if v, isNew := f.info.Defs[name.(*ast.Ident)].(*types.Var); isNew && f.escaping[v] {
			variable := f.variables[v]
			f.Do(variable.Declare(variable.Value))
		}
	}
}

func (f *function) rangeStatement(stmt *ast.RangeStmt, end *label) {
	over := f.evaluate(stmt.X)[0]
	array, isArray := f.follow(over, stmt.Range).typ.Underlying().(*types.Array)
	if isArray && isBlank(stmt.Value) { // only its length is needed, so it is not even evaluated
		if f.hasEffects(stmt.X) {
			f.Do(machine.Discard(f.load(over)))
		}
		over = f.number(int(array.Len()), intType)
	}
	over = f.save(over)
	switch t := over.typ.Underlying().(type) {
	case *types.Signature:
		f.rangeFunction(stmt, over, t.Params().At(0).Type().Underlying().(*types.Signature))
	case *types.Map:
		entries := f.RangeMap(over.value)
		f.Do(entries.Start)
		f.loop(func() {
			f.JumpUnless(entries.Next, end.Label)
			f.rangeBody(stmt, operand{typ: t.Key(), value: entries.Key}, operand{typ: t.Elem(), value: entries.Element})
		})
	case *types.Chan:
		f.loop(func() {
			receive, element, sent := f.Receive(over.value)
			f.Do(receive)
			f.JumpUnless(sent, end.Label)
			f.rangeBody(stmt, operand{typ: t.Elem(), value: element})
		})
	case *types.Basic:
		if isString(t) {
			f.rangeString(stmt, over, end)
		} else {
			f.count(over, end, func(i operand) { f.rangeBody(stmt, i) })
		}
	default:
		length := f.save(operand{typ: intType, value: f.length(over, false)})
		f.count(length, end, func(i operand) {
			f.rangeBody(stmt, i, f.element(f.follow(over, stmt.Range), i.value, stmt.Range))
		})
	}
}

func isBlank(x ast.Expr) bool {
	name, isName := x.(*ast.Ident)
	return x == nil || isName && name.Name == "_"
}

// count appends a loop from 0 to n, on a counter that the body cannot change.
func (f *function) count(n operand, end *label, turn func(i operand)) {
	i := f.save(f.number(0, n.typ))
	f.loop(func() {
		f.JumpUnless(f.Binary(token.LSS, i.value, n.value), end.Label)
		turn(i)
		f.update(i, token.ADD, f.number(1, n.typ).value)
	})
}

func (f *function) rangeString(stmt *ast.RangeStmt, text operand, end *label) {
	i := f.save(f.number(0, intType))
	f.loop(func() {
		f.JumpUnless(f.Binary(token.LSS, i.value, f.Length(text.value)), end.Label)
		decode, decoded, next := f.DecodeRune(text.value, i.value)
		f.Do(decode)
		f.rangeBody(stmt, i, operand{typ: types.Typ[types.Rune], value: decoded})
		f.store(i, next)
	})
}

// rangeBody appends one turn of a range loop, with the values of its key and its element.
func (f *function) rangeBody(stmt *ast.RangeStmt, values ...operand) {
	var targets []ast.Expr
	var used []operand
	for i, target := range []ast.Expr{stmt.Key, stmt.Value} {
		if !isBlank(target) {
			targets = append(targets, target)
			used = append(used, values[i])
		}
	}
	if stmt.Tok == token.DEFINE { // new variables cannot affect each other
		for i := range targets {
			f.assign(targets[i:i+1], used[i:i+1])
		}
	} else {
		f.Do(f.hoist(targets...)...)
		f.assign(targets, used)
	}
	f.body(stmt.Body)
}

// A loopBody is the body of a loop over a function. It runs inside the iterator's
// call of yield, so it cannot jump out. It notes where it wants to go and ends,
// and the jump is made once the iterator has returned.
type loopBody struct {
	source *ast.BlockStmt
	exits  []*label
	exit   operand // 0 to go on, or the number of an exit, from 1
}

func (b *loopBody) holds(l *label) bool {
	return l.loopBody == b || b.source.Pos() <= l.pos && l.pos < b.source.End()
}

func (f *function) leaveLoopBody(to *label) {
	body := f.loopBody
	body.exits = append(body.exits, to)
	f.store(body.exit, f.number(len(body.exits), intType).value)
	f.End()
}

func (f *function) rangeFunction(stmt *ast.RangeStmt, iterator operand, yield *types.Signature) {
	body := &loopBody{source: stmt.Body, exit: f.save(f.number(0, intType))}
	start, after := f.newLabel(), f.newLabel()
	iterate, yielded := f.RangeFunction(iterator.value, f.signature(yield), start.Label, body.exit.value)
	f.Do(iterate)
	f.jump(after)

	var values []operand
	for i, value := range yielded {
		values = append(values, operand{typ: yield.Params().At(i).Type(), value: value})
	}
	outer := f.loopBody
	f.loopBody = body
	f.place(start)
	f.rangeBody(stmt, values...)
	f.End()
	f.loopBody = outer

	f.place(after)
	for i, to := range body.exits {
		other := f.newLabel()
		f.JumpUnless(f.Binary(token.EQL, body.exit.value, f.number(i+1, intType).value), other.Label)
		f.jump(to)
		f.place(other)
	}
}
