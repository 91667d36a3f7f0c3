package check

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/lower"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/template"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file checks statements. Each is added to the current block, unless it is returned. The parser holds on to the
// parts of a compound statement, which it gets from here, and hands them back when it has read them all.

// Block returns a block of the statements that read adds, in a scope of their own.
func (c *Checker) Block(read func()) *ir.Stmt {
	c.report.Enter()
	defer c.report.Leave()
	return c.code.Block(c.report.Here(), func() { c.InNewScope(read) })
}

// StatementExpression returns g++'s "({ … })". It calls read, which adds the statements and returns the value.
func (c *Checker) StatementExpression(at token.Pos, read func() Operand) Operand {
	if !c.Scope.Local {
		c.fail(at, "a statement inside an expression must be in a function")
	}
	result := lower.Nothing(at)
	step := c.code.AsStep(func() *ir.Stmt {
		return c.Block(func() {
			value := c.rvalue(read())
			switch {
			case value.Type.Kind == ir.Void:
				c.Evaluate(value, at)
			case !value.Type.Kind.IsScalar():
				c.report.Refuse(at, "a struct as the value of a statement inside an expression")
			default:
				kept := c.code.NewTemporary(value.Type.WithConst(false), at)
				c.code.EvalFull(lower.Declare(kept, c.convert(value, kept.Type)), at)
				result = lower.Variable(kept)
			}
		})
	})
	return plain(lower.Sequence(step, result))
}

// Skipped returns what stands for a branch that "if constexpr" leaves out.
func Skipped() *ir.Stmt { return lower.EmptyBlock() }

// AddBlock adds a block to the current one.
func (c *Checker) AddBlock(block *ir.Stmt) { c.code.Add(block) }

// Evaluate adds an expression as a statement.
func (c *Checker) Evaluate(e Operand, at token.Pos) { c.code.EvalFull(c.Discard(e), at) }

// Condition returns e as the test of an if or a loop.
func (c *Checker) Condition(e Operand) *ir.Expr { return c.code.Full(c.Truth(e)) }

// ConstantCondition returns e as the test of an "if constexpr", and whether it holds.
func (c *Checker) ConstantCondition(e Operand, at token.Pos) (test *ir.Expr, holds bool) {
	test = c.fold(c.Condition(e))
	if test.Op != ir.Const {
		c.fail(at, "`if constexpr` needs a condition that is known when compiling")
	}
	return test, test.Value != 0
}

// If adds an if. It need not have an otherwise.
func (c *Checker) If(test *ir.Expr, then, otherwise *ir.Stmt, at token.Pos) {
	c.code.If(test, then, otherwise, at)
}

// Step returns e as the third part of a for.
func (c *Checker) Step(e Operand) *ir.Expr { return c.code.Full(c.Discard(e)) }

// LoopBody returns what read does, with break and continue allowed meanwhile.
func (c *Checker) LoopBody(read func() *ir.Stmt) *ir.Stmt {
	c.body.loops++
	body := read()
	c.body.loops--
	return body
}

// Loop adds a while or a for. Its test and its step may be nil.
func (c *Checker) Loop(test, step *ir.Expr, body *ir.Stmt, at token.Pos) {
	c.code.Loop(test, step, body, at)
}

// DeclaringLoop adds a while whose condition declares a variable, which is a new one in each turn.
func (c *Checker) DeclaringLoop(readCondition func() Operand, readBody func() *ir.Stmt, at token.Pos) {
	turn := c.Block(func() {
		test := c.Condition(readCondition())
		c.If(test, readBody(), c.Block(func() { c.code.Break(at) }), at)
	})
	c.Loop(nil, nil, turn, at)
}

// DoLoop adds a loop that tests after each turn.
func (c *Checker) DoLoop(body *ir.Stmt, test *ir.Expr, at token.Pos) { c.code.DoLoop(body, test, at) }

// RangeLoop adds "for (d : over) body", as C++ defines it:
//
//	auto &&range = over;
//	for (auto cursor = std::begin(range), end = std::end(range); cursor != end; ++cursor) {
//	    d = *cursor;
//	    body
//	}
func (c *Checker) RangeLoop(d Declarator, over Operand, readBody func() *ir.Stmt, at token.Pos) {
	// Messages call all of these variables by the one name that the user wrote.
	define := func(t *ir.Type, value Operand, isImplied bool) Operand {
		v := &ir.Var{Name: d.Name.Text, Type: t, Pos: at, IsImplied: isImplied}
		v.Type = c.completeType(v, From(value))
		c.defineLocal(v, From(value))
		return plain(c.code.Named(v))
	}
	whole := define(c.rangeType(over), over, true)
	cursor := define(template.Auto, c.callStd("begin", whole, at), true)
	end := define(template.Auto, c.callStd("end", whole, at), true)
	test := c.Condition(c.Binary("!=", cursor, end, at))
	step := c.Step(c.PreIncrement("++", cursor, at))
	body := c.Block(func() {
		c.declareLocal(d.Name, define(d.Type, c.Prefix("*", cursor, at), false).Expr)
		c.declareBindings(d)
		c.AddBlock(c.LoopBody(readBody))
	})
	c.Loop(test, step, body, at)
}

// rangeType returns the type of the variable that holds what a range for goes over.
func (c *Checker) rangeType(over Operand) *ir.Type {
	if len(over.items) > 0 {
		return ir.ArrayOf(c.rvalue(over.items[0]).Type.Decayed(), ir.Unsized)
	}
	if !over.Type.Kind.IsAggregate() || isUnsized(over.Type) {
		c.fail(over.Pos, "a range `for` needs an array or a container, and this is `%v`", over.Type)
	}
	return RvalueReferenceTo(template.Auto)
}

// callStd calls a function of namespace std, or one of that name that the argument leads to.
func (c *Checker) callStd(name string, arg Operand, at token.Pos) Operand {
	callee := c.meaning(Name{Token: &token.Token{Text: name, Pos: at}, Symbol: c.std.Names[name]})
	return c.Call(callee, []Operand{arg}, at)
}

// Switch adds a switch on a value. It calls readCases to read the statements of its block.
func (c *Checker) Switch(value Operand, readCases func(), at token.Pos) {
	number := c.code.Full(c.promoted(value).Expr)
	if !number.Type.Kind.IsInteger() {
		c.fail(at, "`switch` needs a whole number, not `%v`", number.Type)
	}
	s := c.code.Switch(number, at)
	outer := c.body.switching
	c.body.switching = s
	c.Block(func() {
		s.Body = c.code.Current()
		readCases()
	})
	c.body.switching = outer
}

// switchOf returns the switch that the word "case" or "default" belongs to.
func (c *Checker) switchOf(word *token.Token) *ir.Stmt {
	s := c.body.switching
	if s == nil {
		c.fail(word.Pos, "`%s` is outside a `switch`", word.Text)
	}
	if s.Body != c.code.Current() {
		c.report.Refuse(word.Pos, "a `case` inside an inner block")
	}
	return s
}

// Case adds the label of a case. It calls readValue once it has checked that one may stand here.
func (c *Checker) Case(word *token.Token, readValue func() int) {
	s := c.switchOf(word)
	value := c.convert(plain(lower.Long(readValue(), word.Pos)), s.Expr.Type).Value
	if s.Cases[value] != nil {
		c.fail(word.Pos, "this `switch` already has a case for %d", int64(value))
	}
	s.Cases[value] = c.code.Label(word.Pos)
}

// Default adds the label "default".
func (c *Checker) Default(word *token.Token) {
	s := c.switchOf(word)
	s.Default = c.code.Label(word.Pos)
}

// Break adds a break.
func (c *Checker) Break(at token.Pos) {
	if c.body.loops == 0 && c.body.switching == nil {
		c.fail(at, "`break` is outside a loop")
	}
	c.code.Break(at)
}

// Continue adds a continue.
func (c *Checker) Continue(at token.Pos) {
	if c.body.loops == 0 {
		c.fail(at, "`continue` is outside a loop")
	}
	c.code.Continue(at)
}

// label is a place that a goto can name.
type label struct {
	stmt  *ir.Stmt
	block *ir.Stmt // that it stands in
}

// pendingGoto is a goto whose label may come later.
type pendingGoto struct {
	stmt   *ir.Stmt
	label  string
	blocks []*ir.Stmt // around it
}

// Label adds a label with a name.
func (c *Checker) Label(name *token.Token) {
	if _, defined := c.body.labels[name.Text]; defined {
		c.fail(name.Pos, "the label `%s` is already defined", name.Text)
	}
	c.body.labels[name.Text] = label{stmt: c.code.Label(name.Pos), block: c.code.Current()}
}

// Goto adds a goto.
func (c *Checker) Goto(name *token.Token, at token.Pos) {
	jump := pendingGoto{stmt: c.code.Goto(at), label: name.Text, blocks: c.code.OpenBlocks()}
	c.body.gotos = append(c.body.gotos, jump)
}

func (c *Checker) resolveGotos() {
	for _, jump := range c.body.gotos {
		target, defined := c.body.labels[jump.label]
		if !defined && c.body.refusal != nil { // The label may be in a statement that was not read to its end.
			panic(c.body.refusal)
		}
		if !defined {
			c.fail(jump.stmt.Pos, "this function has no label `%s`", jump.label)
		}
		if !slices.Contains(jump.blocks, target.block) {
			c.report.Refuse(jump.stmt.Pos, "a `goto` into a block")
		}
		jump.stmt.Target = target.stmt
	}
}

// Return adds a return, whose value is [Nothing] if it has none. The first one settles an auto result.
func (c *Checker) Return(value Operand, at token.Pos) {
	f := c.body.fn
	if template.HasAuto(f.Type.Result) {
		c.code.SetResult(c.deduceAuto(f.Type.Result, value))
	}
	c.code.Return(c.returnValue(f, value, at), at)
}

// returnValue returns the scalar that f gives back. If it gives none, the code for the value is added here.
func (c *Checker) returnValue(f *symbol.Function, value Operand, at token.Pos) *ir.Expr {
	switch t := f.Type.Result; {
	case t.Kind == ir.Void && value.Type.Kind != ir.Void:
		c.fail(at, "`%s` returns `void`, so `return` takes no value", f.Name)
	case t.Kind == ir.Void:
		c.Evaluate(value, at)
	case t.Kind == ir.Reference:
		return c.code.Full(c.bind(t, value))
	case t.Kind != ir.Struct:
		return c.code.Full(c.convert(value, t))
	case c.body.namedResult != nil:
		c.returnNamedResult(value, at)
	case c.code.WillDestroy(value.Expr) && ir.Alike(value.Type, t) && !c.noticesCopies(t):
		c.code.EvalFull(c.code.MoveToResult(value.Expr, at), at)
	default:
		value.expires = value.expires || isOwnStruct(f, value)
		c.code.EvalFull(c.initialize(c.code.Result(at), value), at)
	}
	return nil
}

// isOwnStruct reports whether e names a struct that is a local variable or a parameter of f, and so ends with it.
func isOwnStruct(f *symbol.Function, e Operand) bool {
	if e.declared == nil || e.declared.Kind != ir.Struct {
		return false
	}
	if e.Op == ir.Deref { // A parameter is the address of the caller's copy.
		return slices.Contains(f.Params, e.Args[0].Var)
	}
	return e.Op == ir.Variable && e.Var.Storage == ir.Local
}
