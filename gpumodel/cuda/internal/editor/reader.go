package editor

// The reader goes through statements only to find the scopes and the declarations among them. It never fails, and three
// rules keep a half-typed statement from harming the others:
//
//   - A ";" or a "}" ends a statement, whatever brackets it has left open.
//   - So does a line that starts with a declaration, or with a word such as "for".
//   - A function that is defined at the left margin ends any blocks that were left open.

import (
	"math"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/outline"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// deepest bounds the nesting that is followed.
const deepest = 200

var controlWords = token.WordSet("for if while switch catch")

type reader struct {
	tokens []token.Token
	at     int
	scope  *scope
	depth  int
}

// read enters the declarations of some tokens in a scope.
func read(tokens []token.Token, global *scope) {
	r := &reader{tokens: tokens, scope: global}
	for !r.atEnd() {
		r.statements()
		r.accept("}") // one too many
	}
}

func (r *reader) atEnd() bool { return r.at >= len(r.tokens) }

func (r *reader) here() place { return place{tokens: r.tokens, at: r.at, scope: r.scope} }

func (r *reader) text() string { return r.peek(0) }

func (r *reader) peek(ahead int) string { return outline.TextAt(r.tokens, r.at+ahead) }

func (r *reader) is(texts ...string) bool { return slices.Contains(texts, r.text()) }

func (r *reader) atName() bool { return r.here().token().Kind == token.Name && !isKeyword(r.text()) }

func (r *reader) accept(text string) bool {
	found := r.text() == text
	if found {
		r.at++
	}
	return found
}

func (r *reader) offset() int32 {
	if r.atEnd() {
		return math.MaxInt32
	}
	return r.tokens[r.at].Offset
}

// within reads with another scope as the current one, which ends where the reading does.
func (r *reader) within(inner *scope, read func()) {
	outer := r.scope
	r.scope = inner
	read()
	if inner != outer {
		inner.close(r.offset())
	}
	r.scope = outer
}

func (r *reader) open(kind scopeKind) *scope { return r.scope.open(kind, r.offset()) }

// statements reads up to a "}".
func (r *reader) statements() {
	for !r.atEnd() && !r.is("}") && !r.leavesBlock() {
		start := r.at
		r.statement()
		r.at = max(r.at, start+1)
	}
}

// body = "{" statement* "}"
func (r *reader) body() {
	if r.accept("{") {
		r.statements()
		r.accept("}")
	}
}

// leavesBlock reports whether a function is defined here, at the left margin, though a block is still open.
func (r *reader) leavesBlock() bool {
	first := r.tokens[r.at]
	atMargin := first.Offset > 0 && first.File.Text[first.Offset-1] == '\n'
	if r.scope.kind != blockScope || !atMargin || !r.atDeclaration() {
		return false
	}
	ahead := *r
	for !ahead.atEnd() && !ahead.is("(", "=", ";", "{") {
		ahead.at++
	}
	return ahead.skipBrackets() && ahead.is("{")
}

func (r *reader) statement() {
	if r.depth >= deepest {
		r.at++
		return
	}
	r.depth++
	defer func() { r.depth-- }()
	switch {
	case r.is(";", ")", "]"):
		r.at++
	case r.is("{"):
		r.within(r.open(blockScope), r.body)
	case r.is("else", "do", "try"):
		r.at++
	case controlWords[r.text()]:
		r.within(r.open(blockScope), r.control)
	case r.is("public", "protected", "private"):
		r.scope.isPrivate = !r.is("public")
		r.at++
		r.accept(":")
	case r.is("namespace"), r.is("inline") && r.peek(1) == "namespace":
		r.namespace()
	case r.is("extern") && r.peek(1) == `"C"`:
		r.at += 2
		r.body()
	case r.is("using"):
		r.using()
	case r.is("template") || r.atDeclaration():
		r.declaration()
	default:
		r.expression()
		r.accept(";")
	}
}

// control = ("for" | "if" | "while" | "switch" | "catch") "(" declaration? anything ")" statement
func (r *reader) control() {
	isFor := r.is("for")
	r.at++
	r.accept("constexpr")
	if !r.accept("(") {
		return
	}
	if r.atDeclaration() {
		r.declarators(r.specifiers(r.at))
	}
	r.expression(")")
	for clause := 1; isFor && clause < 3 && r.accept(";"); clause++ {
		r.expression(")")
	}
	if r.accept(")") && !r.atEnd() && !r.is("}") {
		r.statement()
	}
}

// namespace = "inline"? "namespace" name? body | "namespace" name "=" qualified-name
func (r *reader) namespace() {
	start := r.at
	isInline := r.accept("inline")
	r.at++
	if isInline || !r.atName() { // Its names are those of the scope around it too.
		r.qualifiedName()
		r.body()
		return
	}
	e := &entry{name: r.tokens[r.at], kind: namespaceKind, declarator: r.tokens[start : r.at+1]}
	outer := r.here().meanings()
	r.at++
	if r.accept("=") {
		e.typeName, _ = r.qualifiedName()
		e.declarator = r.tokens[start:r.at]
		r.scope.add(e)
		return
	}
	if len(outer) > 0 && outer[0].scope == r.scope && outer[0].members != nil {
		outer[0].members.reopen(r.offset())
		r.within(outer[0].members, r.body)
		return
	}
	e.members = r.open(namespaceScope)
	if len(outer) > 0 && outer[0].scope == r.scope.parent && !r.scope.inLibrary { // A program may add to std.
		e.members.borrow(outer[0].members)
	}
	r.scope.add(e)
	r.within(e.members, r.body)
}

// using = "using" ("namespace" qualified-name | name "=" type | qualified-name)
func (r *reader) using() {
	start := r.at
	r.at++
	switch {
	case r.accept("namespace"):
		name, _ := r.qualifiedName()
		r.scope.borrow(name.members(false))
	case r.atName() && r.peek(1) == "=":
		name := r.tokens[r.at]
		r.at += 2
		e := r.specifiers(r.at).entry(name, typeKind)
		r.expression()
		e.specifiers = r.tokens[start:r.at]
		r.scope.add(e)
	default:
		name, _ := r.qualifiedName()
		if name.tokens == nil {
			return
		}
		for _, original := range name.meanings() {
			again := *original
			again.name = name.token()
			r.scope.add(&again)
		}
	}
}

// expression passes over tokens up to the end of the statement, or up to one of some texts outside all brackets. It
// reads the blocks and the lambdas on its way.
func (r *reader) expression(ends ...string) {
	depth := 0
	for start := r.at; !r.atEnd() && !r.is(";", "}"); {
		switch {
		case depth <= 0 && r.is(ends...), r.at > start && r.startsStatement():
			return
		case r.is("{"):
			r.statement()
			if depth <= 0 && r.here().token().StartsLine && !r.is(",", ")") {
				return // The block was the body of a macro such as FOR_EACH(i).
			}
			continue
		case r.atLambda():
			r.lambda()
			continue
		case r.is("(", "["):
			depth++
		case r.is(")", "]"):
			depth--
		}
		r.at++
	}
}

// startsStatement reports whether a new line plainly starts a statement, so that the one before lacks its end.
func (r *reader) startsStatement() bool {
	if !r.tokens[r.at].StartsLine || r.scope.inLibrary {
		return false
	}
	return controlWords[r.text()] || r.is("template", "using", "namespace") || r.atDeclaration()
}

func (r *reader) atLambda() bool {
	before := r.here().previous().token()
	isSubscript := before.Kind == token.Name && before.Text != "return" || before.Text == "]" || before.Text == ")"
	return r.is("[") && !isSubscript && r.depth < deepest
}

// lambda = "[" anything "]" modifier* parameters? anything body
func (r *reader) lambda() {
	if !r.skipBrackets() {
		r.at++
		return
	}
	for isKeyword(r.text()) {
		r.at++
	}
	r.within(r.open(blockScope), func() {
		if r.is("(") {
			r.parameters(")")
			r.functionBody()
		}
	})
}

// skipBrackets passes over a "(" or a "[" with all that it encloses. It stays, and reports false, if there is none or
// if it is not closed within the statement.
func (r *reader) skipBrackets() bool {
	if !r.is("(", "[") {
		return false
	}
	depth := 0
	for at := r.at; at < len(r.tokens) && r.tokens[at].Text != ";"; at++ {
		switch r.tokens[at].Text {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if depth == 0 {
			r.at = at + 1
			return true
		}
	}
	return false
}
