// Package parse turns tokens into a checked program. C++ cannot be parsed without
// knowing what each name means, so it parses and checks in one pass. A template,
// a member function and a library function are kept as tokens, and read when
// they are needed.
package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/prose"
)

// Limits, far above what a course's programs need.
const (
	maxDepth       = 1000     // of the grammar's recursion
	maxWork        = 20 << 20 // tokens read and nodes made, templates' included
	maxObjectBytes = 1 << 31
)

type parser struct {
	tokens []token.Token
	context
	global, std *scope
	program     *ir.Program

	classes    map[*ir.Record]*class
	templates  map[*ir.Record]*classTemplate
	constants  map[*ir.Var]*ir.Expr  // the values of const scalars
	effects    map[*ir.Expr]*ir.Expr // cheaper forms, for when a value goes unused
	sizes      map[*ir.Type]*ir.Expr // of arrays of variable length
	designated map[*ir.Expr]string   // the member that a value in braces names
	functions  []*function           // by number, from 1
	overloads  []*overloadSet        // by the Value of an Overloads
	queue      []*function           // used, and waiting to have their bodies read

	prepare, start *body
	depth, work    int
}

// context is what changes when the parser turns to tokens that it kept.
type context struct {
	at        int
	scope     *scope
	body      *body
	blame     token.Pos // the user's line that led into the library
	inAngles  bool      // ">" ends the expression
	dependent bool      // a template's signature is being read, with no arguments
}

// Program checks the user's tokens, with the library's in a scope around them.
// It fails through [token.Fail].
func Program(library, user []token.Token) *ir.Program {
	end := token.Token{}
	if len(user) > 0 {
		end.Pos = user[len(user)-1].Pos
	}
	p := &parser{
		tokens: slices.Concat(library, user, []token.Token{end}), program: &ir.Program{},
		classes: map[*ir.Record]*class{}, templates: map[*ir.Record]*classTemplate{}, constants: map[*ir.Var]*ir.Expr{},
		effects: map[*ir.Expr]*ir.Expr{}, sizes: map[*ir.Type]*ir.Expr{}, designated: map[*ir.Expr]string{},
	}
	p.prepare, p.start = newBody(hostFunction("prepare")), newBody(hostFunction("start"))
	p.program.InitDevice, p.program.InitHost, p.program.DestroyHost = p.prepare.fn.Func, p.start.fn.Func, newBody(hostFunction("finish")).fn.Func
	p.scope, p.body = newScope(nil), p.start
	p.global = p.scope
	for p.at < len(library) {
		p.declaration()
	}
	p.std, p.global = p.scope.names["std"].space, newScope(p.scope)
	for _, t := range user {
		if t.Kind == token.Stray {
			token.Fail(t.Pos, "%s", strayMessage(t.Text))
		}
	}
	for p.scope = p.global; p.peek().Kind != token.End; {
		p.declaration()
	}
	for i := 0; i < len(p.queue); i++ {
		p.define(p.queue[i])
	}
	p.requireBodies()
	return p.program
}

func strayMessage(text string) string {
	switch {
	case text[0] == '"' || text[0] == '\'' || text[0] == 'R':
		return "this quotation is not closed on its line"
	case strings.Contains("“”‘’", text):
		return fmt.Sprintf("`%s` is a typographic quote, as slides and PDFs have them; retype it as a plain one", text)
	}
	return fmt.Sprintf("the character %+q has no meaning in C; retype or remove it", text)
}

func (p *parser) peek() *token.Token { return &p.tokens[p.at] }

func (p *parser) ahead(n int) *token.Token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) is(text string) bool { return p.tokens[p.at].Text == text }

func (p *parser) pos() token.Pos { return p.tokens[p.at].Pos }

func (p *parser) next() *token.Token {
	t := p.peek()
	if t.Kind == token.End {
		p.fail(t.Pos, "the program ends too soon; look for a missing `}` or `)`")
	}
	p.spend(1)
	p.at++
	return t
}

func (p *parser) spend(work int) {
	if p.work += work; p.work > maxWork {
		p.fail(p.pos(), "the program is too large to compile; look for templates or initializers that multiply one another")
	}
}

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	if last := p.ahead(-1); text == ";" && last.Line != p.peek().Line {
		p.fail(last.Pos, "expected `;` after `%s`", prose.Clip(last.Text, 40))
	}
	p.unexpected("`" + text + "`")
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if t.Kind == token.End {
		p.fail(t.Pos, "expected %s before the end of the program", wanted)
	}
	p.refuseKnown(t)
	p.fail(t.Pos, "expected %s before `%s`", wanted, prose.Clip(t.Text, 40))
}

func (p *parser) identifier() *token.Token {
	if t := p.peek(); t.Kind != token.Name || keywords[t.Text] {
		p.unexpected("a name")
	}
	return p.next()
}

// fail reports a mistake, moving one inside the library to the user's line.
func (p *parser) fail(at token.Pos, format string, args ...any) {
	if !at.InProgram() && p.blame.InProgram() {
		at, format = p.blame, "the library cannot do this with these types: "+format
	}
	token.Fail(at, format, args...)
}

func (p *parser) refuse(at token.Pos, what string) {
	p.fail(at, "%s is not supported by the simulator", what)
}

// nest guards a recursion; its result undoes it.
func (p *parser) nest() func() {
	p.deepen()
	return func() { p.depth-- }
}

func (p *parser) deepen() {
	if p.depth++; p.depth > maxDepth {
		p.fail(p.pos(), "expressions, blocks or templates are nested too deeply here; split this into steps")
	}
}

// visit reads kept tokens, and then returns to where it was.
func (p *parser) visit(at int, in *scope, read func()) {
	saved := p.context
	defer func() { p.context = saved }()
	defer p.nest()()
	if from := p.ahead(-1).Pos; from.InProgram() {
		p.blame = from
	}
	p.at, p.scope, p.inAngles = at, in, false
	read()
}

// attempt is visit for tokens that may make no sense. It reports whether they did.
func (p *parser) attempt(at int, in *scope, read func()) bool {
	depth := p.depth
	err := token.Catch(func() { p.visit(at, in, read) })
	if p.depth = depth; err != nil && (p.work > maxWork || strings.Contains(err.Message, "nested too deeply")) {
		panic(err)
	}
	return err == nil
}

// skipGroup passes the brackets that open here, and all within them.
func (p *parser) skipGroup() {
	open := p.peek()
	for depth := 0; ; {
		if p.peek().Kind == token.End {
			p.fail(open.Pos, "this `%s` is never closed", open.Text)
		}
		switch p.next().Text {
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

// skipTo passes tokens and whole groups until one of stops.
func (p *parser) skipTo(stops ...string) {
	for !slices.Contains(stops, p.peek().Text) {
		p.skipGroup()
	}
}

// pastAngles returns the distance to the token after the <…> that is n ahead.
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
		if p.spend(1); depth == 0 {
			return n + 1
		}
	}
}

// list reads items with commas between them, up to and including the closer.
func (p *parser) list(closer string, item func()) {
	saved := p.inAngles
	p.inAngles = closer == ">"
	for !p.is(closer) {
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	p.inAngles = saved
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

var keywords = wordSet(`auto bool break case catch char class const constexpr continue decltype default delete do double else enum
	extern false float for friend goto if inline int long namespace new nullptr operator private protected public return short signed
	sizeof static struct switch template this throw true try typedef typename union unsigned using virtual void volatile while asm`)
