package preprocess

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// evaluator works out the expression of an #if.
type evaluator struct {
	tokens []token.Token
	at     token.Pos
	depth  int
}

func (p *preprocessor) condition(directive token.Token, rest []token.Token) bool {
	var list []item
	for i := 0; i < len(rest); i++ {
		t := rest[i]
		if t.Text == "defined" {
			operand := rest[i+1:]
			if i++; len(operand) > 2 && operand[0].Text == "(" {
				operand, i = operand[1:], i+2
			}
			if t.Kind, t.Text = token.Number, "0"; p.macros[macroName(directive, operand)] != nil {
				t.Text = "1"
			}
		}
		list = append(list, item{Token: t})
	}
	e := evaluator{tokens: plain(p.expand(list)), at: directive.Pos}
	value := e.conditional()
	e.require(len(e.tokens) == 0)
	return value != 0
}

func (e *evaluator) require(ok bool) {
	if !ok {
		token.Fail(e.at, "this condition is not an expression of whole numbers")
	}
}

func (e *evaluator) accept(text string) bool {
	found := len(e.tokens) > 0 && e.tokens[0].Text == text
	if found {
		e.tokens = e.tokens[1:]
	}
	return found
}

func (e *evaluator) conditional() uint64 {
	e.depth++
	defer func() { e.depth-- }()
	e.require(e.depth < maxNesting)
	test := e.binary(1)
	if !e.accept("?") {
		return test
	}
	yes := e.conditional()
	e.require(e.accept(":"))
	if no := e.conditional(); test == 0 {
		return no
	}
	return yes
}

func (e *evaluator) binary(lowest int) uint64 {
	left := e.unary()
	for len(e.tokens) > 0 {
		text, length := e.tokens[0].Text, 1
		if text == ">" && len(e.tokens) > 1 && e.tokens[1].Text == ">" {
			text, length = ">>", 2
		}
		operator := ir.Operators[text]
		if operator.Precedence < lowest {
			break
		}
		e.tokens = e.tokens[length:]
		left = arith.Binary(operator.Op, ir.Long)(left, e.binary(operator.Precedence+1))
	}
	return left
}

func (e *evaluator) unary() uint64 {
	e.depth++
	defer func() { e.depth-- }()
	e.require(len(e.tokens) > 0 && e.depth < maxNesting)
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	switch {
	case t.Text == "(":
		value := e.conditional()
		e.require(e.accept(")"))
		return value
	case t.Text == "!":
		return arith.Truth(e.unary() == 0)
	case t.Text == "-":
		return -e.unary()
	case t.Text == "+":
		return e.unary()
	case t.Text == "~":
		return ^e.unary()
	case t.Kind == token.Name:
		return arith.Truth(t.Text == "true")
	case t.Kind == token.Char:
		return uint64(append(t.Unquote(), 0)[0])
	}
	value, _, ok := t.Integer()
	e.require(ok)
	return value
}
