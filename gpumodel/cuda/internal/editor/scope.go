package editor

import (
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// A kind says what a name stands for, in the word that an editor shows.
type kind string

const (
	variableKind  kind = "variable"
	constantKind  kind = "constant"
	functionKind  kind = "function"
	typeKind      kind = "type"
	namespaceKind kind = "namespace"
	macroKind     kind = "macro"
	keywordKind   kind = "keyword"
)

// An entry is one declaration of a name.
type entry struct {
	name  token.Token
	kind  kind
	scope *scope // that it is declared in

	// specifiers and declarator spell it. In "float *a, *b", both names have the specifiers "float".
	specifiers, declarator []token.Token

	members *scope // of a class or a namespace, or else nil
	// typeName is the last name of its type, its result's or what it is an alias for. For "auto", it is the end of the
	// initial value. It has no tokens if there is no such name.
	typeName place
	// element is the last name of its type's first template argument, which a container holds.
	element   place
	isPointer bool // or an array
	isHidden  bool // it is the library's own
}

// spelling returns the declaration on one line.
func (e *entry) spelling() string {
	var text strings.Builder
	for i, t := range slices.Concat(e.specifiers, e.declarator) {
		if t.AfterSpace || t.StartsLine || i == len(e.specifiers) && t.Kind == token.Name {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return strings.TrimSpace(text.String())
}

type scopeKind int

const (
	namespaceScope scopeKind = iota
	classScope
	blockScope // also that of a function's parameters
)

// A scope holds the names of a namespace, a class or a block.
type scope struct {
	kind     scopeKind
	parent   *scope
	children []*scope
	entries  map[string][]*entry
	// borrows are the scopes whose names it also has: base classes, used namespaces, and a method's class.
	borrows []*scope
	// spans are where it lies in the program. Only a namespace can have several.
	spans     []span
	inLibrary bool
	isPrivate bool // the members that are now being read are
}

// A span is a range of offsets. Its end is the greatest number until it is closed.
type span struct{ start, end int32 }

// open starts a scope inside s.
func (s *scope) open(kind scopeKind, start int32) *scope {
	inner := &scope{kind: kind, parent: s, inLibrary: s.inLibrary}
	inner.reopen(start)
	if !s.inLibrary { // The library's scopes are shared, and no cursor is ever in one.
		s.children = append(s.children, inner)
	}
	return inner
}

func (s *scope) reopen(start int32) { s.spans = append(s.spans, span{start, math.MaxInt32}) }

func (s *scope) close(end int32) { s.spans[len(s.spans)-1].end = end }

func (s *scope) add(e *entry) {
	if s.entries == nil {
		s.entries = map[string][]*entry{}
	}
	e.scope = s
	e.isHidden = s.inLibrary && (s.isPrivate || isLibrarysOwn(e))
	s.entries[e.name.Text] = append(s.entries[e.name.Text], e)
}

func (s *scope) borrow(other *scope) {
	if other != nil {
		s.borrows = append(s.borrows, other)
	}
}

func (s *scope) innermostAt(offset int32) *scope {
	holds := func(s span) bool { return s.start <= offset && offset < s.end }
	for _, child := range s.children {
		if slices.ContainsFunc(child.spans, holds) {
			return child.innermostAt(offset)
		}
	}
	return s
}

// withBorrowed returns s and every scope whose names it has, each once, since two may borrow from each other.
func (s *scope) withBorrowed() []*scope {
	if s == nil {
		return nil
	}
	all := []*scope{s}
	for i := 0; i < len(all); i++ {
		for _, borrowed := range all[i].borrows {
			if !slices.Contains(all, borrowed) {
				all = append(all, borrowed)
			}
		}
	}
	return all
}

// outwards returns the scopes in which a plain name is looked for, the innermost first.
func (s *scope) outwards() (all []*scope) {
	for ; s != nil; s = s.parent {
		all = append(all, s.withBorrowed()...)
	}
	return all
}

// isKnownAt reports whether an entry has been declared by the time of a token. Members may be used before that.
func (e *entry) isKnownAt(use token.Token) bool {
	return e.scope.inLibrary || e.scope.kind == classScope || e.name.Offset <= use.Offset
}
