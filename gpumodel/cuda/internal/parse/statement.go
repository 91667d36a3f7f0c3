package parse

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// A statement is added to the checker's current block. A block, and the body of another statement, is returned instead.

// block = "{" statement* "}"
func (p *parser) block() *ir.Stmt { return p.check.Block(p.statements) }

func (p *parser) statements() {
	p.expect("{")
	for !p.accept("}") {
		p.statementOrStop()
	}
}

// substatement reads the body of an if or a loop, which has its own scope even without braces.
func (p *parser) substatement() *ir.Stmt {
	if p.is("{") {
		return p.block()
	}
	return p.check.Block(p.labelledStatement)
}

// labelledStatement reads one statement with any labels before it.
func (p *parser) labelledStatement() {
	for p.startsLabel() {
		p.label()
	}
	p.statementOrStop()
}

func (p *parser) startsLabel() bool {
	return p.is("case") || p.peek().Kind == token.Name && p.ahead(1).Text == ":"
}

// scoped reads a statement in a block of its own, which holds the variables that its head declares.
func (p *parser) scoped(read func()) { p.check.AddBlock(p.check.Block(read)) }

// statement = block | if | while | do | for | switch | try | label | jump | return | simple
func (p *parser) statement() {
	switch t := p.peek(); t.Text {
	case "{":
		p.check.AddBlock(p.block())
	case "if":
		p.scoped(p.ifStatement)
	case "while":
		p.scoped(p.whileStatement)
	case "do":
		p.scoped(p.doStatement)
	case "for":
		p.scoped(p.forStatement)
	case "switch":
		p.scoped(p.switchStatement)
	case "try":
		p.tryStatement()
	case "break", "continue", "goto":
		p.jump()
	case "return":
		p.returnStatement()
	case "using", "static_assert", "namespace":
		p.declaration()
	case "else":
		p.report.Fail(t.Pos, "this `else` has no `if`; look for a stray `;` or missing braces above")
	default:
		if p.startsLabel() {
			p.label()
		} else {
			p.simpleStatement()
		}
	}
}

// simple = ("[[" … "]]")* (";" | declaration | expression ";")
func (p *parser) simpleStatement() {
	for p.isPair("[", "[") {
		p.skipGroup()
	}
	switch at := p.pos(); {
	case p.is(";"):
		p.next()
	case p.startsDeclaration():
		p.declaration()
	default:
		p.check.Evaluate(p.expression(), at)
		p.expect(";")
	}
}

// startsDeclaration tells "T x" from the expression "T(x)".
func (p *parser) startsDeclaration() (yes bool) {
	if !p.startsType() {
		return false
	}
	if t := p.peek(); isModifier(t) || token.IsTagWord(t.Text) {
		return true
	}
	p.readAhead(0, func() { yes = p.skipsToDeclarator() })
	return yes
}

// head = "(" simple? condition ")"
func (p *parser) head() check.Operand {
	p.expect("(")
	if p.firstOf(";", ")") == ";" {
		p.simpleStatement()
	}
	e := p.condition()
	p.expect(")")
	return e
}

// condition = expression | specifiers declarator initializer
func (p *parser) condition() check.Operand {
	if !p.startsDeclaration() {
		return p.expression()
	}
	s := p.specifiers()
	d := p.namedDeclarator(s)
	p.check.Variable(s, d, p.initializer)
	return p.check.Meaning(check.Name{Token: d.Name, Symbol: p.check.LookUp(nil, d.Name.Text)})
}

// if = "if" "constexpr"? head statement ("else" statement)?
func (p *parser) ifStatement() {
	at := p.next().Pos
	readThen := p.substatement
	readOtherwise := p.substatement
	var test *ir.Expr
	if p.accept("constexpr") {
		// The branch that is not taken is not checked, since it need not make sense.
		var holds bool
		test, holds = p.check.ConstantCondition(p.head(), at)
		if holds {
			readOtherwise = p.skippedBranch
		} else {
			readThen = p.skippedBranch
		}
	} else {
		test = p.check.Condition(p.head())
	}

	then := readThen()
	var otherwise *ir.Stmt
	if p.accept("else") {
		otherwise = readOtherwise()
	}
	p.check.If(test, then, otherwise, at)
}

func (p *parser) skippedBranch() *ir.Stmt {
	p.skipStatement()
	return check.Skipped()
}

func (p *parser) skipStatement() {
	p.report.Enter()
	defer p.report.Leave()
	for p.startsLabel() {
		p.skipTo(":")
		p.next()
	}
	switch word := p.peek().Text; word {
	case "}": // A label may end a block.
	case "{":
		p.skipGroup()
	case "if", "for", "while", "switch":
		p.skipTo("(")
		p.skipGroup()
		p.skipStatement()
		if word == "if" && p.accept("else") {
			p.skipStatement()
		}
	case "do":
		p.next()
		p.skipStatement()
		p.skipStatement() // its "while", with an empty body
	case "try":
		p.next()
		p.skipGroup()
		p.skipHandlers()
	default:
		p.skipTo(";")
		p.next()
	}
}

func (p *parser) loopBody() *ir.Stmt { return p.check.LoopBody(p.substatement) }

// loop-test = "(" expression ")"
func (p *parser) loopTest() *ir.Expr {
	p.expect("(")
	test := p.check.Condition(p.expression())
	p.expect(")")
	return test
}

// while = "while" "(" condition ")" statement
func (p *parser) whileStatement() {
	at := p.next().Pos
	declares := false
	p.readAhead(1, func() { declares = p.startsDeclaration() })
	if declares {
		p.check.DeclaringLoop(p.head, p.loopBody, at)
		return
	}
	test := p.loopTest()
	p.check.Loop(test, nil, p.loopBody(), at)
}

// do = "do" statement "while" loop-test ";"
func (p *parser) doStatement() {
	at := p.next().Pos
	body := p.loopBody()
	p.expect("while")
	test := p.loopTest()
	p.expect(";")
	p.check.DoLoop(body, test, at)
}

// for = "for" "(" (simple expression? ";" expression? ")" statement | range)
func (p *parser) forStatement() {
	at := p.next().Pos
	p.expect("(")
	if p.firstOf(";", ":", ")", "?") == ":" {
		p.rangeLoop(at)
		return
	}
	p.simpleStatement()
	var test, step *ir.Expr
	if !p.is(";") {
		test = p.check.Condition(p.expression())
	}
	p.expect(";")
	if !p.is(")") {
		step = p.check.Step(p.expression())
	}
	p.expect(")")
	p.check.Loop(test, step, p.loopBody(), at)
}

// range = specifiers declarator ":" value ")" statement
func (p *parser) rangeLoop(at token.Pos) {
	d := p.namedDeclarator(p.specifiers())
	p.expect(":")
	over := p.value()
	p.expect(")")
	p.check.RangeLoop(d, over, p.substatement, at)
}

// switch = "switch" head statement
func (p *parser) switchStatement() {
	at := p.next().Pos
	value := p.head()
	readCases := p.labelledStatement
	if p.is("{") {
		readCases = p.statements
	}
	p.check.Switch(value, readCases, at)
}

// label = ("case" constant | "default" | identifier) ":"
func (p *parser) label() {
	switch {
	case p.is("case"):
		p.check.Case(p.next(), p.constant)
		if p.is("...") {
			p.report.Lack(p.pos(), "a range in a `case` is not supported by the simulator; give each value a label")
		}
	case p.is("default"):
		p.check.Default(p.next())
	default:
		p.check.Label(p.identifier())
	}
	p.expect(":")
}

// jump = ("break" | "continue" | "goto" identifier) ";"
func (p *parser) jump() {
	word := p.next()
	switch word.Text {
	case "break":
		p.check.Break(word.Pos)
	case "continue":
		p.check.Continue(word.Pos)
	default:
		p.check.Goto(p.identifier(), word.Pos)
	}
	p.expect(";")
}

// return = "return" (braces | expression)? ";"
func (p *parser) returnStatement() {
	at := p.next().Pos
	var value check.Operand
	switch {
	case p.is(";"):
		value = check.Nothing(at)
	case p.is("{"):
		value = p.braces()
	default:
		value = p.expression()
	}
	p.expect(";")
	p.check.Return(value, at)
}
