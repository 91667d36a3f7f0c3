package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

const maxTokenBytes = 1 << 16 // of a token made by # or ##

type macro struct {
	params               []string
	body                 []token.Token
	isFunction, variadic bool
}

// item is a token, with the macros that it came out of and may not call again.
type item struct {
	token.Token
	from *origin
}

type origin struct {
	macro *macro
	outer *origin
	depth int
}

func (o *origin) has(m *macro) bool {
	for ; o != nil; o = o.outer {
		if o.macro == m {
			return true
		}
	}
	return false
}

func items(tokens []token.Token) []item {
	list := make([]item, len(tokens))
	for i, t := range tokens {
		list[i].Token = t
	}
	return list
}

func plain(list []item) []token.Token {
	tokens := make([]token.Token, len(list))
	for i, it := range list {
		tokens[i] = it.Token
	}
	return tokens
}

func spell(list []item) string {
	var b strings.Builder
	for i, it := range list {
		if i > 0 && it.AfterSpace {
			b.WriteByte(' ')
		}
		if b.WriteString(it.Text); b.Len() > maxTokenBytes {
			token.Fail(it.Pos, "this text grows past %d bytes", maxTokenBytes)
		}
	}
	return b.String()
}

func newMacro(name token.Token, rest []token.Token) *macro {
	if len(rest) == 0 || rest[0].Text != "(" || rest[0].AfterSpace {
		return &macro{body: rest}
	}
	m := &macro{isFunction: true}
	for i := 1; i < len(rest); i++ {
		switch t := rest[i]; {
		case t.Text == ")":
			m.body = rest[i+1:]
			return m
		case t.Text == "...":
			if m.variadic = true; rest[i-1].Kind != token.Name {
				m.params = append(m.params, "__VA_ARGS__")
			}
		case t.Kind == token.Name:
			m.params = append(m.params, t.Text)
		case t.Text != ",":
			token.Fail(t.Pos, "a macro's parameters are names, and `%s` is not one", t.Text)
		}
	}
	token.Fail(name.Pos, "the parameters of `%s` are never closed with `)`", name.Text)
	return nil
}

func (p *preprocessor) expand(input []item) []item {
	pending := slices.Clone(input) // a stack, with the next token on top
	slices.Reverse(pending)
	out := make([]item, 0, len(input))
	for len(pending) > 0 {
		it := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		var m *macro
		if it.Kind == token.Name {
			m = p.macros[it.Text]
		}
		if m == nil || it.from.has(m) || m.isFunction && (len(pending) == 0 || pending[len(pending)-1].Text != "(") {
			out = append(out, located(it))
			continue
		}
		var args [][]item
		if m.isFunction {
			before := len(pending)
			args, pending = m.arguments(it, pending)
			p.spend(before-len(pending), it.Pos)
		}
		result := p.substitute(m, it, args)
		slices.Reverse(result)
		pending = append(pending, result...)
	}
	return out
}

// located replaces the macros that depend on where they stand.
func located(it item) item {
	switch it.Text {
	case "__LINE__":
		it.Kind, it.Text = token.Number, strconv.Itoa(int(it.Line))
	case "__FILE__":
		it.Kind, it.Text = token.String, quote(it.File.Name)
	}
	return it
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quote(s string) string { return `"` + escaper.Replace(s) + `"` }

func (m *macro) arguments(call item, pending []item) (args [][]item, rest []item) {
	args = [][]item{nil}
	for i, depth := len(pending)-2, 0; i >= 0; i-- {
		switch it := pending[i]; {
		case it.Text == ")" && depth == 0:
			if len(m.params) == 0 && len(args) == 1 && len(args[0]) == 0 {
				args = nil
			} else if m.variadic && len(args) == len(m.params)-1 {
				args = append(args, nil)
			}
			if len(args) != len(m.params) {
				token.Fail(call.Pos, "the macro `%s` takes %s, not %d", call.Text, prose.Count(len(m.params), "argument"), len(args))
			}
			return args, pending[:i]
		case it.Text == "," && depth == 0 && (!m.variadic || len(args) < len(m.params)):
			args = append(args, nil)
			continue
		case it.Text == "(":
			depth++
		case it.Text == ")":
			depth--
		}
		args[len(args)-1] = append(args[len(args)-1], pending[i])
	}
	token.Fail(call.Pos, "the call of the macro `%s` is never closed with `)`", call.Text)
	return nil, nil
}

func (p *preprocessor) substitute(m *macro, call item, args [][]item) (out []item) {
	from := &origin{macro: m, outer: call.from}
	if call.from != nil {
		from.depth = call.from.depth + 1
	}
	if p.depth++; p.depth > maxNesting || from.depth > maxNesting {
		token.Fail(call.Pos, "macros are nested more than %d deep", maxNesting)
	}
	expanded := make([][]item, len(args))
	pasting, leftEmpty := false, false
	for i := 0; i < len(m.body); i++ {
		t := m.body[i]
		t.Pos = call.Pos
		part, param := []item{{t, from}}, slices.Index(m.params, t.Text)
		switch {
		case t.Text == "##":
			pasting = true
			continue
		case t.Text == "#" && i+1 < len(m.body) && slices.Contains(m.params, m.body[i+1].Text):
			i++
			part[0].Kind, part[0].Text = token.String, quote(spell(args[slices.Index(m.params, m.body[i].Text)]))
		case param >= 0 && (pasting || i+1 < len(m.body) && m.body[i+1].Text == "##"):
			part = args[param]
		case param >= 0:
			if expanded[param] == nil {
				expanded[param] = p.expand(args[param])
			}
			part = expanded[param]
		}
		p.spend(len(part)+1, call.Pos)
		start, empty := len(out), len(part) == 0
		switch {
		case !pasting || leftEmpty || start == 0:
		case out[start-1].Text == ",": // GNU's ", ## __VA_ARGS__"
			if empty {
				out = out[:start-1]
			}
		case !empty:
			out[start-1], part = paste(out[start-1], part[0], from), part[1:]
		}
		for j, it := range part {
			if !it.from.has(p.macros[it.Text]) {
				it.from = from
			}
			if j == 0 {
				it.AfterSpace = t.AfterSpace
			}
			out = append(out, it)
		}
		pasting, leftEmpty = false, empty && (leftEmpty || !pasting)
	}
	if p.depth--; len(out) > 0 {
		out[0].AfterSpace = call.AfterSpace
	}
	return out
}

func paste(left, right item, from *origin) item {
	var tokens []token.Token
	text := left.Text + right.Text
	if len(text) > maxTokenBytes || token.Catch(func() { tokens = token.Scan(&token.File{Text: text}) }) != nil || len(tokens) != 2 {
		token.Fail(left.Pos, "`##` makes `%s`, which is not one token", prose.Clip(text, 40))
	}
	left.Kind, left.Text, left.from = tokens[0].Kind, text, from
	return left
}
