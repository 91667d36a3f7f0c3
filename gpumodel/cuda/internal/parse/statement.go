package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

type label struct{ stmt, block *ir.Stmt }

type jump struct {
	stmt *ir.Stmt
	name string
	open []*ir.Stmt
}

func (p *parser) add(s *ir.Stmt) { p.body.block.List = append(p.body.block.List, s) }

// emit adds a whole expression as a statement.
func (p *parser) emit(e *ir.Expr, at token.Pos) {
	if e = p.full(p.discard(e)); e.Op != ir.Const {
		p.add(&ir.Stmt{Kind: ir.Eval, Expr: e, Pos: at})
	}
}

// full ends an expression, and with it the lives of its temporaries.
func (p *parser) full(e *ir.Expr) *ir.Expr {
	cleanups := p.body.temporaries
	if p.body.temporaries = nil; cleanups == nil {
		return e
	}
	if !e.Type.Kind.IsScalar() {
		return sequence(e, sequence(cleanups...))
	}
	keep, kept := p.keep(e)
	return sequence(keep, sequence(cleanups...), kept)
}

// scoped returns a block of the statements that read adds, in a scope of their own.
func (p *parser) scoped(read func()) *ir.Stmt {
	defer p.nest()()
	b, block := p.body, &ir.Stmt{Kind: ir.Block, Pos: p.pos()}
	outer, outerScope := b.block, p.scope
	b.block, b.open, p.scope = block, append(b.open, block), newScope(p.scope)
	read()
	b.block, b.open, p.scope = outer, b.open[:len(b.open)-1], outerScope
	return block
}

// block = "{" statement* "}"
func (p *parser) block() *ir.Stmt {
	return p.scoped(func() {
		for p.expect("{"); !p.accept("}"); {
			p.statement()
		}
	})
}

func (p *parser) substatement() *ir.Stmt {
	if p.is("{") {
		return p.block()
	}
	return p.scoped(p.statement)
}

func (p *parser) statement() {
	t := p.peek()
	switch t.Text {
	case "{":
		p.add(p.block())
	case "if":
		p.add(p.scoped(p.ifStatement))
	case "for", "while", "do":
		p.add(p.scoped(p.loop))
	case "switch":
		p.add(p.scoped(p.switchStatement))
	case "case", "default":
		p.caseLabel()
	case "break", "continue", "goto":
		p.jump()
	case "return":
		p.returnStatement()
	case "try": // a throw ends the run, so no handler is ever entered
		p.next()
		for p.add(p.block()); p.accept("catch"); p.skipGroup() {
			p.skipGroup()
		}
	case "using", "static_assert", "namespace":
		p.declaration()
	case "else":
		p.fail(t.Pos, "this `else` has no `if`; look for a stray `;` or missing braces above")
	default:
		if t.Kind == token.Name && p.ahead(1).Text == ":" {
			p.namedLabel()
		} else {
			p.simpleStatement()
		}
	}
}

// simple = declaration | expression? ";"
func (p *parser) simpleStatement() {
	if at := p.pos(); p.is(";") || p.is("[") && p.ahead(1).Text == "[" {
		if p.attribute(&specifiers{}); !p.accept(";") {
			p.simpleStatement()
		}
	} else if p.startsDeclaration() {
		p.declaration()
	} else {
		p.emit(p.expression(), at)
		p.expect(";")
	}
}

// startsDeclaration tells "T x" from the expression "T(x)".
func (p *parser) startsDeclaration() (yes bool) {
	if yes = p.startsType(); yes && !modifiers[p.peek().Text] && !tagWords[p.peek().Text] {
		p.visit(p.at, p.scope, func() {
			p.baseType()
			yes = !p.is("{") && (!p.is("(") || p.ahead(1).Text == "*" || p.ahead(1).Text == "&")
		})
	}
	return yes
}

func (p *parser) condition() *ir.Expr { return p.full(p.truth(p.expression())) }

// head = "(" simple? (expression | type name "=" value) ")"
func (p *parser) head() (e *ir.Expr) {
	p.expect("(")
	start := p.at
	p.skipTo(";", ")")
	hasInit := p.is(";")
	if p.at = start; hasInit {
		p.simpleStatement()
	}
	if p.startsDeclaration() {
		s := p.specifiers()
		d := p.namedDeclarator(s)
		p.variable(s, d)
		e = p.meaning(reference{symbol: p.scope.find(d.name.Text), name: d.name})
	} else {
		e = p.expression()
	}
	p.expect(")")
	return e
}

// if = "if" "constexpr"? head statement ("else" statement)?
func (p *parser) ifStatement() {
	s := &ir.Stmt{Kind: ir.If, Pos: p.next().Pos}
	settled := p.accept("constexpr")
	s.Expr = p.full(p.truth(p.head()))
	branch := func(taken bool) *ir.Stmt {
		if settled && !taken {
			p.skipStatement()
			return &ir.Stmt{Kind: ir.Block}
		}
		return p.substatement()
	}
	if settled {
		if s.Expr = p.folded(s.Expr); s.Expr.Op != ir.Const {
			p.fail(s.Pos, "`if constexpr` needs a condition that is known when compiling")
		}
	}
	if s.Body = branch(s.Expr.Value != 0); p.accept("else") {
		s.Else = branch(s.Expr.Value == 0)
	}
	p.add(s)
}

func (p *parser) skipStatement() {
	defer p.nest()()
	switch {
	case p.is("{"):
		p.skipGroup()
	case p.is("if") || p.is("for") || p.is("while") || p.is("switch"):
		isIf := p.is("if")
		p.skipTo("(")
		p.skipGroup()
		if p.skipStatement(); isIf && p.accept("else") {
			p.skipStatement()
		}
	default:
		p.skipTo(";")
		p.next()
	}
}

// loop = "while" "(" expression ")" statement | "do" statement "while" "(" expression ")" ";"
//
//	| "for" "(" (simple expression? ";" expression? | type name ":" value) ")" statement
func (p *parser) loop() {
	word := p.next()
	s := &ir.Stmt{Kind: ir.Loop, Pos: word.Pos, TestLast: word.Text == "do"}
	p.body.loops++
	defer func() { p.body.loops-- }()
	if s.TestLast {
		s.Body = p.substatement()
		p.expect("while")
	}
	p.expect("(")
	switch {
	case word.Text != "for":
		s.Expr = p.condition()
	case p.isRange():
		p.rangeLoop(s)
		return
	default:
		if p.simpleStatement(); !p.is(";") {
			s.Expr = p.condition()
		}
		if p.expect(";"); !p.is(")") {
			s.Step = p.full(p.discard(p.expression()))
		}
	}
	if p.expect(")"); s.TestLast {
		p.expect(";")
	} else {
		s.Body = p.substatement()
	}
	p.add(s)
}

func (p *parser) isRange() bool {
	start := p.at
	p.skipTo(";", ":", ")", "?")
	found := p.is(":")
	p.at = start
	return found
}

func (p *parser) rangeLoop(s *ir.Stmt) {
	d, at := p.namedDeclarator(p.specifiers()), s.Pos
	p.expect(":")
	over := p.value()
	p.expect(")")
	hidden := func(t *ir.Type, value *ir.Expr) *ir.Expr {
		v, init := &ir.Var{Name: d.name.Text, Type: t, Pos: at}, initializer{args: []*ir.Expr{value}}
		v.Type = p.completed(v, init)
		p.emit(p.defineLocal(v, init), at)
		return p.nameOf(v)
	}
	auto := ir.Basic(ir.Auto)
	switch {
	case over.Op == ir.List && len(over.Args) > 0:
		over = hidden(ir.ArrayOf(p.rvalue(over.Args[0]).Type.Decayed(), -1), over)
	case over.Type.Kind == ir.Struct || over.Type.Kind == ir.Array && over.Type.Len >= 0:
		over = hidden(&ir.Type{Kind: ir.Reference, Elem: auto, Rvalue: true}, over)
	default:
		p.fail(over.Pos, "a range `for` needs an array or a container, and this is `%v`", over.Type)
	}
	edge := func(name string) *ir.Expr {
		return hidden(auto, p.callBest(&overloadSet{name: name, funcs: p.std.names[name].funcs}, []*ir.Expr{over}, at))
	}
	cursor, end := edge("begin"), edge("end")
	s.Expr = p.full(p.truth(p.binary("!=", cursor, end, at)))
	s.Step = p.full(p.discard(p.increment("++", cursor, false, at)))
	s.Body = p.scoped(func() {
		p.declare(d.name, &symbol{value: hidden(d.typ, p.prefix("*", cursor, at)), owner: p.body})
		p.add(p.substatement())
	})
	p.add(s)
}

// switch = "switch" head block
func (p *parser) switchStatement() {
	s := &ir.Stmt{Kind: ir.Switch, Pos: p.next().Pos, Cases: map[uint64]*ir.Stmt{}}
	if s.Expr = p.full(p.promoted(p.head())); !s.Expr.Type.Kind.IsInteger() {
		p.fail(s.Pos, "`switch` needs a whole number, not `%v`", s.Expr.Type)
	}
	outer := p.body.switching
	p.body.switching = s
	p.scoped(func() {
		s.Body = p.body.block
		for p.expect("{"); !p.accept("}"); {
			p.statement()
		}
	})
	p.body.switching = outer
	p.add(s)
}

func (p *parser) caseLabel() {
	word, s := p.next(), p.body.switching
	target := &ir.Stmt{Kind: ir.Label, Pos: word.Pos}
	switch {
	case s == nil:
		p.fail(word.Pos, "`%s` is outside a `switch`", word.Text)
	case s.Body != p.body.block:
		p.refuse(word.Pos, "a `case` inside an inner block")
	case word.Text == "default":
		s.Default = target
	default:
		value := p.convert(constant(longType, uint64(p.constantInt()), word.Pos), s.Expr.Type).Value
		if s.Cases[value] != nil {
			p.fail(word.Pos, "this `switch` already has a case for %d", int64(value))
		}
		s.Cases[value] = target
	}
	p.expect(":")
	p.add(target)
}

func (p *parser) namedLabel() {
	name := p.identifier()
	if p.next(); p.body.labels[name.Text] != nil {
		p.fail(name.Pos, "the label `%s` is already defined", name.Text)
	}
	target := &ir.Stmt{Kind: ir.Label, Pos: name.Pos}
	p.body.labels[name.Text] = &label{target, p.body.block}
	p.add(target)
}

func (p *parser) jump() {
	word, b := p.next(), p.body
	s := &ir.Stmt{Kind: ir.Break, Pos: word.Pos}
	switch {
	case word.Text == "goto":
		s.Kind = ir.Goto
		b.jumps = append(b.jumps, jump{s, p.identifier().Text, slices.Clone(b.open)})
	case b.loops == 0 && (word.Text == "continue" || b.switching == nil):
		p.fail(word.Pos, "`%s` is outside a loop", word.Text)
	case word.Text == "continue":
		s.Kind = ir.Continue
	}
	p.expect(";")
	p.add(s)
}

func (p *parser) resolveJumps() {
	for _, j := range p.body.jumps {
		switch target := p.body.labels[j.name]; {
		case target == nil:
			p.fail(j.stmt.Pos, "this function has no label `%s`", j.name)
		case !slices.Contains(j.open, target.block):
			p.refuse(j.stmt.Pos, "a `goto` into a block")
		default:
			j.stmt.Target = target.stmt
		}
	}
}

func (p *parser) returnStatement() {
	s, b := &ir.Stmt{Kind: ir.Return, Pos: p.next().Pos}, p.body
	value := nothing(s.Pos)
	if p.is("{") {
		value = p.value()
	} else if !p.is(";") {
		value = p.expression()
	}
	if p.expect(";"); hasAuto(b.fn.Type.Elem) {
		b.returns(p.deduceAuto(b.fn.Type.Elem, value))
	}
	switch t := b.fn.Type.Elem; {
	case t.Kind == ir.Void && value.Type.Kind != ir.Void:
		p.fail(s.Pos, "`%s` returns `void`, so `return` takes no value", b.fn.Name)
	case t.Kind == ir.Void:
		p.emit(value, s.Pos)
	case t.Kind == ir.Reference:
		s.Expr = p.full(p.bind(t, value))
	case t.Kind != ir.Struct:
		s.Expr = p.full(p.convert(value, t))
	case value.Op == ir.Variable && b.guards[value.Var] != nil && ir.Alike(value.Type, t):
		// The local becomes the result, as compilers have it, and is not destroyed.
		p.emit(sequence(p.copyBytes(b.result, p.address(value), t), p.store(storageOf(b.guards[value.Var]), constant(boolType, 0, s.Pos))), s.Pos)
	default:
		p.emit(p.initialize(p.deref(b.result, s.Pos), value), s.Pos)
	}
	p.add(s)
}
