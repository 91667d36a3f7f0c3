package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file moves over tokens. A token is told by its text alone, since a literal's text has its quotes.

// quotedLength is the most of a token that a message shows.
const quotedLength = 40

func (p *parser) peek() *token.Token { return &p.tokens[p.at] }

// ahead returns the token that lies n after the next one, or the End.
func (p *parser) ahead(n int) *token.Token { return &p.tokens[min(int(p.at)+n, len(p.tokens)-1)] }

// previous returns the token that was read last.
func (p *parser) previous() *token.Token { return &p.tokens[max(p.at-1, 0)] }

func (p *parser) pos() token.Pos { return p.tokens[p.at].Pos }

func (p *parser) is(text string) bool { return p.tokens[p.at].Text == text }

// isAny reports whether the next token is one of texts.
func (p *parser) isAny(texts ...string) bool { return slices.Contains(texts, p.peek().Text) }

// isPair reports whether the next two tokens are these.
func (p *parser) isPair(first, second string) bool { return p.is(first) && p.ahead(1).Text == second }

// next reads one token.
func (p *parser) next() *token.Token {
	t := p.peek()
	if t.Kind == token.End {
		p.report.Fail(t.Pos, "the program ends too soon; look for a missing `}` or `)`")
	}
	p.report.Spend(1)
	p.at++
	return t
}

// accept reads the next token if it has a text, and reports whether it did.
func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

// expect reads the next token, which must have a text.
func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	if last := p.previous(); text == ";" && last.Line != p.peek().Line { // the mistake is on the line before
		p.report.Fail(last.Pos, "expected `;` after `%s`", prose.Clip(last.Text, quotedLength))
	}
	p.unexpected("`" + text + "`")
}

// require is expect, but leaves the token unread.
func (p *parser) require(text string) {
	if !p.is(text) {
		p.unexpected("`" + text + "`")
	}
}

// unexpected fails because the next token is not what is wanted.
func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if t.Kind == token.End {
		p.report.Fail(t.Pos, "expected %s before the end of the program", wanted)
	}
	p.check.RefuseKnown(t)
	p.report.Fail(t.Pos, "expected %s before `%s`", wanted, prose.Clip(t.Text, quotedLength))
}

// list reads items with commas between them, up to and including the closer. A comma may follow the last.
func (p *parser) list(closer string, item func()) {
	outer := p.inAngles
	p.inAngles = closer == ">"
	for !p.is(closer) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	p.inAngles = outer
}

// skipGroup passes one token, or the bracket that opens here with all that it encloses.
func (p *parser) skipGroup() {
	first := p.peek()
	depth := 0
	for {
		if p.peek().Kind == token.End {
			p.report.Fail(first.Pos, "this `%s` is never closed", first.Text)
		}
		t := p.next()
		switch t.Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

// skipTo passes tokens and whole groups, until one of stops is next.
func (p *parser) skipTo(stops ...string) {
	for !p.isAny(stops...) {
		p.skipGroup()
	}
}

// firstOf returns which of stops comes first outside all brackets. It reads nothing.
func (p *parser) firstOf(stops ...string) string {
	start := p.at
	p.skipTo(stops...)
	found := p.peek().Text
	p.at = start
	return found
}

// pastAngles returns how far ahead the token after a "<…>" is, given how far ahead its "<" is. If that is not closed,
// it stops at what cannot be inside one.
func (p *parser) pastAngles(n int) int {
	for depth := 0; ; n++ {
		switch p.ahead(n).Text {
		case "<":
			depth++
		case ">":
			depth--
		case ";", "{", "":
			return n
		}
		p.report.Spend(1)
		if depth == 0 {
			return n + 1
		}
	}
}
