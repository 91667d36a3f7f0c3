package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/grow"
	"github.com/warpbook/warpbook/internal/prose"
)

// Expansion keeps the tokens that are still to be looked at on a stack. When the top one calls a macro, it is taken off
// with its arguments, and the macro's body goes on in their place, to be looked at in turn. A macro must not call
// itself, however indirectly, so each token remembers the chain of macros that it came out of, and calls none of those.

type macro struct {
	isFunction bool // it is called with parentheses
	params     []string
	variadic   bool // its last parameter takes all the remaining arguments
	body       []token.Token
}

// newMacro returns the macro that the rest of a #define gives to a name.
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
			m.variadic = true
			if isNamed := rest[i-1].Kind == token.Name; !isNamed { // as it is in GNU's "args..."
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

// Definition returns the #define of a macro, on one line.
func (macros Macros) Definition(name string) string {
	m := macros[name]
	text := "#define " + name
	if m.isFunction {
		text += "(" + strings.Replace(strings.Join(m.params, ", "), "__VA_ARGS__", "...", 1) + ")"
	}
	for i, t := range m.body {
		if i == 0 || t.AfterSpace {
			text += " "
		}
		text += t.Text
	}
	return text
}

// item is a token that is being expanded.
type item struct {
	token.Token
	from *origin // nil if it stands in the source
}

// origin is the chain of macros that a token came out of, innermost first.
type origin struct {
	macro *macro
	outer *origin
	depth int // how many are outer
}

func (o *origin) has(m *macro) bool {
	for ; o != nil; o = o.outer {
		if o.macro == m {
			return true
		}
	}
	return false
}

func appendItems(items []item, tokens []token.Token) []item {
	for _, t := range tokens {
		items = append(items, item{Token: t})
	}
	return items
}

func tokensOf(items []item) []token.Token {
	tokens := make([]token.Token, len(items))
	for i, it := range items {
		tokens[i] = it.Token
	}
	return tokens
}

// spell returns the text of items, with one space wherever they had any.
func spell(items []item) string {
	var text strings.Builder
	for i, it := range items {
		if i > 0 && it.AfterSpace {
			text.WriteByte(' ')
		}
		text.WriteString(it.Text)
		if text.Len() > maxTokenBytes {
			token.Fail(it.Pos, "this text grows past %d bytes", maxTokenBytes)
		}
	}
	return text.String()
}

// stack holds the items that are still to be looked at, with the next one last.
type stack []item

func (s *stack) push(items []item) {
	start := len(*s)
	*s = append(*s, items...)
	slices.Reverse((*s)[start:])
}

func (s *stack) pop() item {
	last := len(*s) - 1
	it := (*s)[last]
	*s = (*s)[:last]
	return it
}

func (s *stack) nextIs(text string) bool { return len(*s) > 0 && (*s)[len(*s)-1].Text == text }

// expand returns input with all its macros expanded. That is input itself if it names none.
func (p *preprocessor) expand(input []item) []item {
	if !slices.ContainsFunc(input, p.mayBeMacro) {
		return input
	}
	var pending stack
	pending.push(input)
	out := make([]item, 0, len(input))
	for len(pending) > 0 {
		it := pending.pop()
		m := p.calledBy(it, &pending)
		if m == nil {
			out = append(grow.Doubling(out, len(pending)+1), p.replaceBuiltIn(it))
			continue
		}
		var args [][]item
		if m.isFunction {
			before := len(pending)
			args = m.popArguments(it, &pending)
			p.spend(before-len(pending), it.Pos)
		}
		pending.push(p.substitute(m, it, args))
	}
	return out
}

// mayBeMacro also holds for the built-in macros, whose names end as __LINE__ does.
func (p *preprocessor) mayBeMacro(it item) bool {
	return it.Kind == token.Name && (p.macros[it.Text] != nil || strings.HasSuffix(it.Text, "__"))
}

// calledBy returns the macro that an item calls, given what follows it, or nil.
func (p *preprocessor) calledBy(it item, pending *stack) *macro {
	if it.Kind != token.Name {
		return nil
	}
	m := p.macros[it.Text]
	if m == nil || it.from.has(m) || m.isFunction && !pending.nextIs("(") {
		return nil
	}
	return m
}

// replaceBuiltIn expands the macros that depend on where they stand.
func (p *preprocessor) replaceBuiltIn(it item) item {
	switch it.Text {
	case "__COUNTER__":
		it.Kind = token.Number
		it.Text = strconv.Itoa(p.counter)
		p.counter++
	case "__LINE__":
		it.Kind = token.Number
		it.Text = strconv.Itoa(int(it.Line))
	case "__FILE__":
		it.Kind = token.String
		it.Text = quote(it.File.Name)
	}
	return it
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// quote returns the string literal that stands for s.
func quote(s string) string { return `"` + escaper.Replace(s) + `"` }

// popArguments takes the parentheses of a call off the stack, and returns an argument for each parameter.
func (m *macro) popArguments(call item, pending *stack) [][]item {
	pending.pop() // "("
	args := [][]item{nil}
	depth := 0 // of the parentheses within an argument
	for len(*pending) > 0 {
		it := pending.pop()
		takesTheRest := m.variadic && len(args) >= len(m.params)
		switch {
		case it.Text == ")" && depth == 0:
			return m.fitArguments(call, args)
		case it.Text == "," && depth == 0 && !takesTheRest:
			args = append(args, nil)
			continue
		case it.Text == "(":
			depth++
		case it.Text == ")":
			depth--
		}
		last := len(args) - 1
		args[last] = append(args[last], it)
	}
	token.Fail(call.Pos, "the call of the macro `%s` is never closed with `)`", call.Text)
	return nil
}

// fitArguments checks the number of arguments, where "()" may be none or one that is empty, and "..." may be left out.
func (m *macro) fitArguments(call item, args [][]item) [][]item {
	switch {
	case len(m.params) == 0 && len(args) == 1 && len(args[0]) == 0:
		return nil
	case m.variadic && len(args) == len(m.params)-1:
		return append(args, nil)
	case len(args) != len(m.params):
		token.Fail(call.Pos, "the macro `%s` takes %s, not %d",
			call.Text, prose.Count(len(m.params), "argument"), len(args))
	}
	return args
}
