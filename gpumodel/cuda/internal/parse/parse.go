// Package parse reads the grammar of CUDA C, and drives the rest of the front end.
//
// The phases call one another in this order, and each is a package:
//
//	token → preprocess → parse → check → lower → ir
//	                       ↑       ↓
//	                       └── template
//
// The parser is a recursive descent. Each function reads the rule that stands above it, and hands the parts to package
// check, which gives back the checked expression, type or statement. So there is no syntax tree. C++ forces these two
// phases to take turns: whether "a * b;" declares b, and whether the "<" in "f<x" opens a template's arguments, depends
// on what the checker knows of a and f. Where the grammar is ambiguous even so, a function whose name begins with
// "starts" looks ahead, and returns to where it was.
//
// The body of a function, the tokens of a template, and any default argument or initializer of a member are at first
// passed over by their brackets alone, leaving a [token.Mark]. When check or template needs one, it has the parser
// return there; revisit.go is that way back in.
//
// Real code that the simulator lacks does not end the compilation; postpone.go puts a stop in its place.
//
// In the rules, "x?" is optional, "x*" repeats, and "x,*" is a list with commas between its items.
package parse

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diag"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

type parser struct {
	tokens []token.Token // the library's, and then those of each source with an End
	at     token.Mark    // the next one
	// inAngles says that a template's arguments are being read, so that ">" ends an expression.
	inAngles bool

	check  *check.Checker
	report *diag.Reporter
	postponer
}

// Unit is the tokens of one source file, with its headers.
type Unit struct {
	Tokens []token.Token
	IsC    bool // and not C++
	// KeepsOwn says that where it defines what an earlier unit does too, each has its own, and that is no mistake.
	KeepsOwn bool
}

// Program compiles and links the user's sources, with the library's tokens in a scope around each. It fails through
// [token.Fail].
//
//	unit = declaration*
func Program(library []token.Token, units ...Unit) *ir.Program {
	return compile(library, units, false)
}

// Excerpt is [Program] for a part of a file. It does not read the member functions that nothing uses.
func Excerpt(library, user []token.Token) *ir.Program {
	return compile(library, []Unit{{Tokens: user}}, true)
}

func compile(library []token.Token, units []Unit, isExcerpt bool) *ir.Program {
	p := &parser{tokens: join(library, units)}
	p.report = &diag.Reporter{Here: p.pos}
	p.check = check.New(p, p.report)
	p.check.IsExcerpt = isExcerpt
	if hasTry(p.tokens) {
		p.check.ExpectCatching()
	}

	for int(p.at) < len(library) {
		p.declaration()
	}
	for _, unit := range units {
		p.check.BeginSource(unit.IsC, unit.KeepsOwn)
		refuseStrays(unit.Tokens)
		for p.peek().Kind != token.End {
			p.declarationOrNothing()
		}
		p.check.EndSource()
		p.at = min(p.at+1, token.Mark(len(p.tokens)-1)) // past the End, unless it is the last
	}
	return p.check.Link()
}

// join returns the library's tokens, and then those of each unit with an End.
func join(library []token.Token, units []Unit) []token.Token {
	pieces := [][]token.Token{library}
	for _, unit := range units {
		end := token.Token{Kind: token.End}
		if len(unit.Tokens) > 0 {
			end.Pos = unit.Tokens[len(unit.Tokens)-1].Pos
		}
		pieces = append(pieces, unit.Tokens, []token.Token{end})
	}
	return slices.Concat(pieces...)
}

// refuseStrays fails at the first piece of text that is no token of C.
func refuseStrays(tokens []token.Token) {
	for _, t := range tokens {
		switch {
		case t.Kind != token.Stray:
		case t.Text[0] == '"' || t.Text[0] == '\'' || t.Text[0] == 'R': // R starts a raw string
			token.Fail(t.Pos, "this quotation is not closed on its line")
		case strings.Contains("“”‘’", t.Text):
			token.Fail(t.Pos, "`%s` is a typographic quote, as slides and PDFs have them; "+
				"retype it as a plain one", t.Text)
		default:
			token.Fail(t.Pos, "the character %+q has no meaning in C; retype or remove it", t.Text)
		}
	}
}
