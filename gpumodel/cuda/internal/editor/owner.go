package editor

// This file says what a name means where it stands. A name after ".", "->" or "::" is a member of what is on its left,
// so it reads leftwards: the members of `cells[i].corner` are those of the type of corner, which is found among the
// members of cells. It follows names, subscripts and calls, and takes the first overload that leads to a class.

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/outline"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// A place is a token in its surroundings.
type place struct {
	tokens []token.Token
	at     int
	scope  *scope
	// steps counts the declarations that one question has followed, as half-typed ones may go round in a circle. It is
	// nil until the first.
	steps *int
}

const mostSteps = 200

// token returns the zero token for a place outside the text.
func (p place) token() token.Token {
	if p.at < 0 || p.at >= len(p.tokens) {
		return token.Token{}
	}
	return p.tokens[p.at]
}

func (p place) movedTo(at int) place {
	p.at = at
	return p
}

func (p place) previous() place { return p.movedTo(p.at - 1) }

func (p place) isMember() bool {
	before := p.previous().token().Text
	return before == "." || before == "->" || before == "::"
}

// spelling returns the name, and for a field its owner's too, as in "threadIdx.x".
func (p place) spelling() string {
	if p.isMember() {
		return p.movedTo(p.at-2).token().Text + p.previous().token().Text + p.token().Text
	}
	return p.token().Text
}

// scopes returns those in which the name is looked for, in order.
func (p place) scopes() []*scope {
	if !p.isMember() {
		return p.scope.outwards()
	}
	operator := p.previous().token().Text
	owner := p.movedTo(p.at - 2)
	if operator == "::" && owner.beforeAngles().token().Kind != token.Name { // as in "::abs"
		isInner := func(s *scope) bool { return s.kind != namespaceScope }
		return slices.DeleteFunc(p.scope.outwards(), isInner)
	}
	return owner.members(operator == "->").withBorrowed()
}

// meanings returns the declarations of the name, of which a function may have several.
func (p place) meanings() []*entry {
	isLater := func(e *entry) bool { return !e.isKnownAt(p.token()) }
	for _, s := range p.scopes() {
		if known := slices.DeleteFunc(slices.Clone(s.entries[p.token().Text]), isLater); len(known) > 0 {
			return known
		}
	}
	return nil
}

// candidates returns every name that could stand in the place, and starts with some text.
func (p place) candidates(typed string) map[string]*entry {
	all := map[string]*entry{}
	for _, s := range p.scopes() {
		for name, entries := range s.entries {
			first := entries[0]
			if strings.HasPrefix(name, typed) && all[name] == nil && !first.isHidden && first.isKnownAt(p.token()) {
				all[name] = first
			}
		}
	}
	return all
}

// members returns those of the expression, type or namespace that ends at the place, or nil. indirect says that it is
// an element's members that are wanted, as after "->" or a subscript.
func (p place) members(indirect bool) *scope {
	if p.steps == nil {
		p.steps = new(int)
	}
	*p.steps++
	if *p.steps > mostSteps {
		return nil
	}
	switch p.token().Text {
	case "]":
		return p.movedTo(openerOf(p.tokens, p.at) - 1).members(true)
	case ")":
		callee := p.movedTo(openerOf(p.tokens, p.at) - 1).beforeAngles()
		if name := callee.token(); name.Kind == token.Name && !isKeyword(name.Text) {
			return callee.members(indirect)
		}
		return p.previous().members(indirect) // as in "(*p).x"
	case "this":
		return p.scope.enclosingClass()
	}
	for _, e := range p.beforeAngles().meanings() {
		if members := e.typeMembers(indirect, p.steps); members != nil {
			return members
		}
	}
	return nil
}

func (e *entry) typeMembers(indirect bool, steps *int) *scope {
	if e.members != nil {
		return e.members
	}
	indirect = indirect && !e.isPointer
	next := e.typeName
	if indirect && e.element.tokens != nil {
		next = e.element
		indirect = false
	}
	if next.tokens == nil {
		return nil
	}
	next.steps = steps
	return next.members(indirect)
}

func (s *scope) enclosingClass() *scope {
	for _, around := range s.outwards() {
		if around.kind == classScope {
			return around
		}
	}
	return nil
}

// beforeAngles goes from the end of "f<int>" or of "f<<<1, 32>>>" to the name. Any other place stays.
func (p place) beforeAngles() place {
	depth := 0
	for at := p.at; at >= 0; at-- {
		switch outline.TextAt(p.tokens, at) {
		case ">":
			depth++
		case "<":
			depth--
		case "<<<":
			depth -= 3
		case ";", "{", "}":
			return p
		default:
			if depth == 0 {
				return p.movedTo(at)
			}
		}
	}
	return p
}

// openerOf returns the index of the bracket that the one at an index closes, or -1.
func openerOf(tokens []token.Token, at int) int {
	depth := 0
	for ; at >= 0; at-- {
		switch tokens[at].Text {
		case ")", "]":
			depth++
		case "(", "[":
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return at
}
