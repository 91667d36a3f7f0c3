package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// loop emits `for ; cond; { turn }`. Its jump back is the one that counts a
// step, so the check for an interrupt adds no statement.
func (f *function) loop(cond ast.Expr, turn func()) {
	defer func(repeats bool) { f.repeats = repeats }(f.repeats)
	f.repeats = true
	pos, top := f.pos, f.newLabel()
	top.counts = true
	f.place(top)
	lowered := &ast.ForStmt{For: pos}
	if cond != nil {
		lowered.Cond = f.condition(cond)
	}
	lowered.Body = f.block(func() {
		turn()
		f.pos = pos
		f.jump(top)
	})
	f.emit(lowered)
}

// body emits the body of the innermost loop, after the statements of start.
func (f *function) body(body *ast.BlockStmt, start func()) {
	next := f.newLabel()
	f.targets[len(f.targets)-1].next = next
	f.scope(func() {
		start()
		f.statements(body.List)
	})
	f.place(next)
}

func (f *function) forStatement(stmt *ast.ForStmt, end *label) {
	f.statement(stmt.Init)
	if init, ok := stmt.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		var shared []*types.Var
		for _, name := range init.Lhs {
			if v, ok := f.info.Defs[name.(*ast.Ident)].(*types.Var); ok && f.escapes(v) {
				shared = append(shared, v)
			}
		}
		if shared != nil {
			f.freshVariables(stmt, shared, end)
			return
		}
	}
	var cond ast.Expr
	if stmt.Cond != nil {
		cond = f.full(stmt.Cond)
	}
	f.loop(cond, func() {
		f.body(stmt.Body, func() {})
		f.statement(stmt.Post)
	})
}

// freshVariables emits a for statement in which each turn has its own copy of
// the variables, made before the post statement.
func (f *function) freshVariables(stmt *ast.ForStmt, variables []*types.Var, end *label) {
	var carried []operand
	for _, v := range variables {
		carried = append(carried, f.save(f.variable(v)))
	}
	started := f.save(f.boolean(false))
	f.loop(nil, func() {
		for i, v := range variables {
			f.declare(v, f.load(carried[i]))
		}
		f.when(f.load(started), func() { f.statement(stmt.Post) })
		f.store(started, f.boolean(true).value)
		if stmt.Cond != nil {
			f.when(not(f.full(stmt.Cond)), func() { f.jump(end) })
		}
		f.body(stmt.Body, func() {})
		for i, v := range variables {
			f.store(carried[i], f.load(f.variable(v)))
		}
	})
}

func (f *function) rangeStatement(stmt *ast.RangeStmt, end *label) {
	over := f.evaluate([]ast.Expr{stmt.X})[0]
	if array, ok := f.target(over, stmt.Range).typ.Underlying().(*types.Array); ok && stmt.Value == nil {
		if f.hasEffects(stmt.X) {
			f.discard(f.load(over))
		}
		over = f.number(int(array.Len()), intType)
	}
	over = f.save(over)
	switch t := over.typ.Underlying().(type) {
	case *types.Signature:
		f.rangeFunction(stmt, over, t.Params().At(0).Type())
	case *types.Map:
		iterator := f.local("", ops.IteratorType)
		f.do(f.node(ops.Define(ops.IteratorType), iterator, f.node(ops.MapRange, over.value)))
		f.rangeUntil(stmt, end, f.node(ops.MapNext(f.layout(t)), iterator), t.Key(), t.Elem(), boolType)
	case *types.Chan:
		f.rangeUntil(stmt, end, f.node(ops.Receive(f.layout(t), true), over.value), t.Elem(), boolType)
	case *types.Basic:
		if isInteger(t) {
			f.count(over, func(i operand) { f.rangeBody(stmt, i) })
			return
		}
		i := f.save(f.number(0, intType))
		f.loop(&ast.BinaryExpr{X: i.value, Op: token.LSS, Y: f.length(over, false)}, func() {
			decoded := f.receive(f.node(ops.DecodeRune, over.value, i.value), types.Typ[types.Rune], intType)
			f.rangeBody(stmt, i, decoded[0])
			f.store(i, decoded[1].value)
		})
	default:
		f.count(f.save(operand{typ: intType, value: f.length(over, false)}), func(i operand) {
			f.rangeBody(stmt, i, f.element(f.target(over, stmt.Range), i, stmt.Range))
		})
	}
}

// count emits a loop from 0 to n, on a counter that the body cannot change.
func (f *function) count(n operand, turn func(i operand)) {
	i := f.save(f.number(0, n.typ))
	f.loop(f.operator(i, token.LSS, n), func() {
		turn(i)
		f.update(i, token.ADD, f.number(1, n.typ))
	})
}

// rangeUntil emits a loop over the tuples of next, whose last value says whether there was one.
func (f *function) rangeUntil(stmt *ast.RangeStmt, end *label, next ast.Expr, parts ...types.Type) {
	f.loop(nil, func() {
		values := f.receive(next, parts...)
		f.when(not(values[len(values)-1].value), func() { f.jump(end) })
		f.rangeBody(stmt, values...)
	})
}

func (f *function) rangeBody(stmt *ast.RangeStmt, values ...operand) {
	targets := slices.DeleteFunc([]ast.Expr{stmt.Key, stmt.Value}, func(x ast.Expr) bool { return x == nil })
	f.body(stmt.Body, func() {
		if stmt.Tok != token.DEFINE {
			f.do(f.hoist(targets...)...)
			f.assign(targets, values)
			return
		}
		for i, target := range targets {
			if v, ok := f.info.Defs[target.(*ast.Ident)].(*types.Var); ok && v.Name() != "_" {
				f.declare(v, f.convert(values[i], f.concrete(v.Type())))
			}
		}
	})
}

// exits are the jumps out of a loop body that has become a function.
type exits struct {
	body   *ast.BlockStmt
	taken  operand // counts from 1 into labels
	labels []*label
}

func (e *exits) holds(f *function, l *label) bool {
	return l != nil && (l.owner == f || l.owner == nil && e.body.Pos() <= l.pos && l.pos < e.body.End())
}

// leaveBody makes the body's function return false, and notes where to go then.
func (f *function) leaveBody(to *label) {
	f.exits.labels = append(f.exits.labels, to)
	f.store(f.exits.taken, f.number(len(f.exits.labels), intType).value)
	f.emit(&ast.ReturnStmt{Return: f.pos})
}

func (f *function) rangeFunction(stmt *ast.RangeStmt, sequence operand, yield types.Type) {
	inner := f.part()
	inner.exits = &exits{body: stmt.Body, taken: f.save(f.number(0, intType))}
	inner.repeats = true
	var params []operand
	sig := yield.Underlying().(*types.Signature)
	for param := range sig.Params().Variables() {
		params = append(params, f.named(ast.NewIdent(f.fresh("")), param.Type(), false))
	}
	more := f.named(ast.NewIdent(f.fresh("")), boolType, false)
	body := inner.literal(params, []operand{more}, false, func() {
		inner.do(f.node(ops.Enter))
		inner.when(f.binary(inner.exits.taken, token.NEQ, f.number(0, intType), stmt.For), func() { inner.do(f.node(ops.RangeContinued)) })
		inner.rangeBody(stmt, slices.Clone(params)...)
		inner.store(more, f.boolean(true).value)
	})
	f.pos = stmt.Pos()
	f.do(f.node(ops.Call(f.layout(sequence.typ)), sequence.value, body))
	for i, to := range inner.exits.labels {
		f.when(f.equal(inner.exits.taken, f.number(i+1, intType)), func() { f.jump(to) })
	}
}
