package preprocess

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/operator"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file works out the expression of an #if. Each "defined X" is replaced first, then macros are expanded, and what
// is left is read by recursive descent, with every number as a long.

func (p *preprocessor) evaluate(d directive) uint64 {
	e := evaluator{tokens: appendTokens(nil, p.expand(p.replaceDefined(d))), at: d.name.Pos}
	value := e.conditional()
	e.require(len(e.tokens) == 0)
	return value
}

// replaceDefined returns the operands of d, with 1 or 0 for each "defined X" and "defined(X)".
func (p *preprocessor) replaceDefined(d directive) (replaced []item) {
	for rest := d.operands; len(rest) > 0; {
		t := rest[0]
		rest = rest[1:]
		if t.Text == "defined" {
			operand := directive{name: d.name, operands: rest}
			length := 1
			if len(rest) >= 3 && rest[0].Text == "(" {
				operand.operands = rest[1:]
				length = 3
			}
			t.Kind = token.Number
			t.Text = "0"
			if p.macros[operand.macroName()] != nil {
				t.Text = "1"
			}
			rest = rest[length:]
		}
		replaced = append(replaced, item{Token: t})
	}
	return replaced
}

type evaluator struct {
	tokens []token.Token // that are still to be read
	at     token.Pos     // of the directive
	depth  int           // of the recursion
}

func (e *evaluator) require(ok bool) {
	if !ok {
		token.Fail(e.at, "this condition is not an expression of whole numbers")
	}
}

func (e *evaluator) enter() {
	e.depth++
	e.require(e.depth < maxNesting)
}

func (e *evaluator) leave() { e.depth-- }

// ahead returns the text of the token that lies n after the next one, or "".
func (e *evaluator) ahead(n int) string {
	if n >= len(e.tokens) {
		return ""
	}
	return e.tokens[n].Text
}

func (e *evaluator) next() token.Token {
	e.require(len(e.tokens) > 0)
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	return t
}

func (e *evaluator) expect(text string) { e.require(e.next().Text == text) }

// conditional = binary ("?" conditional ":" conditional)?
func (e *evaluator) conditional() uint64 {
	e.enter()
	defer e.leave()
	test := e.binary(operator.LowestPrecedence)
	if e.ahead(0) != "?" {
		return test
	}
	e.next()
	yes := e.conditional()
	e.expect(":")
	no := e.conditional()
	if test != 0 {
		return yes
	}
	return no
}

// binary = unary (binary-op unary)*
//
// It reads only the operators whose precedence is at least lowest.
func (e *evaluator) binary(lowest int) uint64 {
	left := e.unary()
	for {
		text := e.ahead(0)
		length := 1
		if text == ">" && e.ahead(1) == ">" {
			text = ">>"
			length = 2
		}
		op, precedence := operator.Binary(text)
		if precedence < lowest {
			return left
		}
		e.tokens = e.tokens[length:]
		left = arith.Binary(op, ir.Long)(left, e.binary(precedence+1))
	}
}

// unary = ("!" | "-" | "+" | "~") unary | "(" conditional ")" | name | character | integer
func (e *evaluator) unary() uint64 {
	e.enter()
	defer e.leave()
	t := e.next()
	switch t.Text {
	case "!":
		return arith.Truth(e.unary() == 0)
	case "-":
		return -e.unary()
	case "+":
		return e.unary()
	case "~":
		return ^e.unary()
	case "(":
		value := e.conditional()
		e.expect(")")
		return value
	}
	return e.leaf(t)
}

func (e *evaluator) leaf(t token.Token) uint64 {
	switch t.Kind {
	case token.Name: // one that is not a macro counts as 0
		return arith.Truth(t.Text == "true")
	case token.Char:
		if text := t.Unquote(); len(text) > 0 {
			return uint64(text[0])
		}
		return 0
	}
	value, _, ok := t.Integer()
	e.require(ok)
	return value
}
