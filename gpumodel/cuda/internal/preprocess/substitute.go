package preprocess

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

// A call is replaced by its macro's body, one piece after another. A piece is a plain token; or a parameter, which
// becomes its argument; or "#" and a parameter, which becomes a string. An argument has its own macros expanded first,
// unless it stands beside "##", which joins the last token of one piece to the first of the next.

// substitution is the work on one call.
type substitution struct {
	macro    *macro
	call     item     // the macro's name
	from     *origin  // of the tokens that come out
	args     [][]item // as they were written
	expanded [][]item // the same with their macros expanded, each once it is needed
	out      []item
	room     [1]item // for a piece of one token, which saves allocating one for each
}

// single returns a piece of one token, which lasts until the next is made.
func (s *substitution) single(it item) []item {
	s.room[0] = it
	return s.room[:]
}

// substitute returns what a call is replaced by.
func (p *preprocessor) substitute(m *macro, call item, args [][]item) []item {
	from := &origin{macro: m, outer: call.from}
	if call.from != nil {
		from.depth = call.from.depth + 1
	}
	p.macroDepth++
	if p.macroDepth > maxNesting || from.depth > maxNesting {
		token.Fail(call.Pos, "macros are nested more than %d deep", maxNesting)
	}
	s := substitution{macro: m, call: call, from: from, args: args, expanded: make([][]item, len(args))}
	s.out = make([]item, 0, len(m.body))
	p.replaceBody(&s)
	p.macroDepth--

	if len(s.out) > 0 {
		s.out[0].AfterSpace = call.AfterSpace
	}
	return s.out
}

func (p *preprocessor) replaceBody(s *substitution) {
	pasting := false // "##" stands before this piece
	hasLeft := false // the pieces that it would be joined to gave a token
	for body := s.macro.body; len(body) > 0; {
		first := body[0]
		if first.Text == "##" {
			pasting = true
			body = body[1:]
			continue
		}
		if first.Text == "__VA_OPT__" && s.macro.variadic {
			p.spend(len(body), s.call.Pos)
			body = s.withOptional(body[1:])
			continue
		}
		piece, length := p.piece(s, body, pasting)
		body = body[length:]
		p.spend(len(piece)+1, s.call.Pos)

		joins := pasting && hasLeft && len(s.out) > 0
		hasLeft = len(piece) > 0 || joins
		pasting = false
		if joins {
			piece = s.join(piece)
		}
		p.appendPiece(s, piece, first.AfterSpace)
	}
}

// withOptional returns the rest of a body after a __VA_OPT__. What stands in its parentheses stays only if the call has
// variable arguments.
func (s *substitution) withOptional(body []token.Token) []token.Token {
	depth := 0
	for i, t := range body {
		switch t.Text {
		case "(":
			depth++
		case ")":
			depth--
		}
		switch {
		case depth > 0:
		case i == 0:
			token.Fail(t.Pos, "`__VA_OPT__` needs parentheses")
		case len(s.args[len(s.args)-1]) == 0:
			return body[i+1:]
		default:
			return slices.Concat(body[1:i], body[i+1:])
		}
	}
	token.Fail(s.call.Pos, "the parentheses of `__VA_OPT__` in `%s` are never closed", s.call.Text)
	return nil
}

// piece returns what the start of the rest of a body becomes, and how many of the body's tokens that takes.
func (p *preprocessor) piece(s *substitution, body []token.Token, afterPaste bool) (piece []item, length int) {
	first := item{Token: body[0], from: s.from}
	first.Pos = s.call.Pos
	following := ""
	if len(body) > 1 {
		following = body[1].Text
	}
	if param := slices.Index(s.macro.params, following); first.Text == "#" && param >= 0 {
		first.Kind = token.String
		first.Text = quote(spell(s.args[param]))
		return s.single(first), 2
	}

	param := slices.Index(s.macro.params, first.Text)
	switch {
	case param < 0:
		return s.single(first), 1
	case afterPaste || following == "##":
		return s.args[param], 1
	case s.expanded[param] == nil:
		s.expanded[param] = p.expand(s.args[param])
	}
	return s.expanded[param], 1
}

// join carries out a "##" between the output so far and a piece. It returns what is left of the piece.
func (s *substitution) join(piece []item) []item {
	last := len(s.out) - 1
	afterComma := s.out[last].Text == ","
	switch {
	case afterComma && len(piece) == 0: // GNU's ", ## __VA_ARGS__" drops the comma if no arguments follow
		s.out = s.out[:last]
	case !afterComma && len(piece) > 0:
		s.out[last] = paste(s.out[last], piece[0], s.from)
		return piece[1:]
	}
	return piece
}

func (p *preprocessor) appendPiece(s *substitution, piece []item, afterSpace bool) {
	for i, it := range piece {
		// A name that was barred from calling its macro stays barred. Any other token now comes from this call.
		if !it.from.has(p.macros[it.Text]) {
			it.from = s.from
		}
		if i == 0 {
			it.AfterSpace = afterSpace
		}
		s.out = append(s.out, it)
	}
}

// paste joins two tokens into one.
func paste(left, right item, from *origin) item {
	text := left.Text + right.Text
	kind, ok := kindOfOneToken(text)
	if !ok {
		token.Fail(left.Pos, "`##` makes `%s`, which is not one token", prose.Clip(text, 40))
	}
	left.Kind = kind
	left.Text = text
	left.from = from
	return left
}

// kindOfOneToken returns the kind of token that a text is, and whether it is exactly one.
func kindOfOneToken(text string) (token.Kind, bool) {
	if len(text) > maxTokenBytes {
		return token.Stray, false
	}
	var tokens []token.Token
	err := token.Catch(func() { tokens = token.Scan(&token.File{Text: text}) })
	if err != nil || len(tokens) != 2 { // with the End
		return token.Stray, false
	}
	return tokens[0].Kind, true
}
