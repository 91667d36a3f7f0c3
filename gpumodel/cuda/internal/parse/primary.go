package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/template"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// primary = literal | "(" expression ")" | lambda | value-word | builtin-vector | cast | qualified template-args?
func (p *parser) primary() check.Operand {
	t := p.peek()
	switch {
	case t.Kind == token.Number:
		return p.check.Number(p.next())
	case t.Kind == token.Char:
		return p.check.Character(p.next())
	case t.Kind == token.String:
		return p.stringLiteral()
	case p.startsWideLiteral():
		p.report.Refuse(t.Pos, "a literal with the prefix `"+t.Text+"`")
	case t.Text == "(":
		p.next()
		if p.is("{") {
			return p.statementExpression(t.Pos)
		}
		return p.enclosed(")").Parenthesized()
	case t.Text == "[":
		return p.lambda()
	case valueWords[t.Text]:
		return p.valueWord()
	case t.Text == "noexcept":
		p.report.Refuse(t.Pos, "the operator `noexcept`")
	case check.IsTypeQuestion(t.Text):
		return p.check.AskAboutTypes(p.next(), p.templateArgs())
	case p.check.IsBuiltinVector(t.Text):
		return p.builtinVector()
	case p.isPair("typeid", "("):
		return p.typeid()
	case castWords[t.Text]:
		return p.namedCast()
	case p.startsType():
		return p.functionalCast()
	case t.Text == "=" && p.previous().Text == ":":
		p.report.Fail(t.Pos, "C has no `:=`; declare a variable with its type, as in `int i = 0;`")
	case !p.startsName() && t.Text != "operator":
		p.unexpected("a value")
	}
	n := p.qualified()
	if n.IsBaseAssignment() && p.is("(") {
		return p.check.AssignBase(n, p.arguments())
	}
	return p.withTemplateArgs(p.check.Meaning(n))
}

// statement-expression = "(" "{" statement* (expression ";")? "}" ")"
//
// It is g++'s, and its "(" has been read.
func (p *parser) statementExpression(at token.Pos) check.Operand {
	start := p.at
	p.readAhead(0, func() {
		p.skipGroup()
		for _, jump := range []string{"return", "goto", "break", "continue", "case"} {
			if mentions(p.tokens[start:p.at], jump) {
				p.report.Refuse(at, "`"+jump+"` in a statement inside an expression")
			}
		}
	})
	e := p.check.StatementExpression(at, func() check.Operand {
		value := check.Nothing(at)
		p.expect("{")
		for !p.accept("}") {
			if p.startsFinalExpression() {
				value = p.enclosed(";")
			} else {
				p.statement()
			}
		}
		return value
	})
	p.expect(")")
	return e
}

// startsFinalExpression reports whether an expression starts here that is the last statement of its block.
func (p *parser) startsFinalExpression() (yes bool) {
	if p.isAny("{", ";", "if", "for", "while", "do", "switch", "try") || p.startsLabel() || p.startsDeclaration() {
		return false
	}
	p.readAhead(0, func() {
		p.skipStatement()
		yes = p.is("}")
	})
	return yes
}

// startsWideLiteral reports whether a prefix such as that of L"text" starts here.
func (p *parser) startsWideLiteral() bool {
	quoted := p.ahead(1)
	isQuoted := quoted.Kind == token.String || quoted.Kind == token.Char
	return isQuoted && !quoted.AfterSpace && p.isAny("L", "u", "U", "u8")
}

// string-literal = strings identifier?
//
// The suffix, as in "text"s, touches the last quote.
func (p *parser) stringLiteral() check.Operand {
	at := p.pos()
	text := check.String(p.strings(), at)
	if suffix := p.peek(); suffix.Kind == token.Name && !suffix.AfterSpace && p.check.HasLiteralOperator(suffix.Text) {
		return p.check.StringWithSuffix(text, p.next().Text)
	}
	return text
}

// strings = string*
//
// It returns their bytes, joined.
func (p *parser) strings() (text []byte) {
	for p.peek().Kind == token.String {
		text = append(text, p.next().Unquote()...)
	}
	return text
}

var valueWords = token.WordSet("true false nullptr this __func__ __FUNCTION__ __PRETTY_FUNCTION__")

// valueWord reads one of valueWords.
func (p *parser) valueWord() check.Operand {
	word := p.next()
	switch word.Text {
	case "true", "false":
		return check.Boolean(word.Text == "true", word.Pos)
	case "nullptr":
		return check.Nullptr(word.Pos)
	case "this":
		return p.check.This(word)
	case "__PRETTY_FUNCTION__":
		return p.check.FunctionSignature(word.Pos)
	}
	return p.check.FunctionName(word.Pos)
}

// builtin-vector = ("threadIdx" | "blockIdx" | "blockDim" | "gridDim") ("." ("x" | "y" | "z"))?
func (p *parser) builtinVector() check.Operand {
	name := p.next()
	axis := slices.Index([]string{"x", "y", "z"}, p.ahead(1).Text)
	if !p.is(".") || axis < 0 {
		return p.check.BuiltinVector(name)
	}
	p.next() // "."
	p.next() // the axis
	return p.check.BuiltinIndex(name, axis)
}

// cast = cast-word "<" type-name ">" "(" expression ")" | functional-cast
func (p *parser) namedCast() check.Operand {
	word := p.next()
	p.expect("<")
	t := p.typeName()
	p.expect(">")
	p.expect("(")
	e := p.enclosed(")")
	switch word.Text {
	case "dynamic_cast":
		return p.check.DynamicCast(e, t, word.Pos)
	case "reinterpret_cast":
		return p.check.Reinterpret(e, t, word.Pos)
	}
	return p.check.Cast(e, t, word.Pos)
}

// typeid = "typeid" "(" (type-name | expression) ")"
//
// The expression is evaluated only if it is an object that knows its class.
func (p *parser) typeid() check.Operand {
	at := p.next().Pos
	if t := p.typeInParentheses(); t != nil {
		return p.check.TypeID(t, at)
	}
	p.expect("(")
	start := p.at
	t := p.typeOf(p.check.TypeOf, p.expression)
	if p.check.IsPolymorphic(t) {
		p.at = start
		return p.check.ClassID(p.enclosed(")"), at)
	}
	p.expect(")")
	return p.check.TypeID(t, at)
}

// functional-cast = specifiers (arguments | braces)
func (p *parser) functionalCast() check.Operand {
	at := p.pos()
	t := p.baseType()
	if template.IsUnknown(t) && !p.is("(") {
		return check.DependentName(at)
	}
	if !p.isAny("(", "{") {
		token.Fail(at, "expected a value, and `%v` is a type", t)
	}
	return p.check.Construct(t, p.initializer(), at)
}
