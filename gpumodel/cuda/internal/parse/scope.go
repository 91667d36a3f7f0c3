package parse

import (
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/near"
)

type scope struct {
	parent *scope
	names  map[string]*symbol
	tags   map[string]*ir.Type // what follows "struct" or "enum"
	using  []*scope
	class  *class // whose members these are
	path   string // of namespaces and classes, ending in "::"
	local  bool   // within a function
}

// symbol is what a name stands for. One of its first six fields is set, except
// that inside a class template its own name is both a type and a template.
type symbol struct {
	value    *ir.Expr
	field    *ir.Field
	typ      *ir.Type
	template *classTemplate
	funcs    []*function
	space    *scope

	owner     *body // of a local variable
	undefined bool  // a variable that was only declared
}

func newScope(parent *scope) *scope {
	s := &scope{parent: parent, names: map[string]*symbol{}}
	if parent != nil {
		s.path, s.local = parent.path, parent.local
	}
	return s
}

// merged joins what two scopes say of a name. Only functions add up.
func merged(inner, outer *symbol) *symbol {
	switch {
	case inner == nil:
		return outer
	case outer == nil || inner.funcs == nil || outer.funcs == nil:
		return inner
	}
	return &symbol{funcs: slices.Concat(inner.funcs, outer.funcs)}
}

// own finds a name in s or the namespaces that it uses.
func (s *scope) own(name string) *symbol {
	found := s.names[name]
	for _, used := range s.using {
		found = merged(found, used.names[name])
	}
	return found
}

// find looks outwards from s. Functions of all namespaces around it overload one
// another, as the user's and the library's must.
func (s *scope) find(name string) (found *symbol) {
	for ; s != nil; s = s.parent {
		if found = merged(found, s.own(name)); found != nil && (found.funcs == nil || s.class != nil) {
			break
		}
	}
	return found
}

// namespace returns the nearest scope that is neither a class nor in a function.
func (s *scope) namespace() *scope {
	for s.local || s.class != nil {
		s = s.parent
	}
	return s
}

func (p *parser) declare(name *token.Token, sym *symbol) {
	old := p.scope.names[name.Text]
	switch {
	case old == nil:
	case old.typ != nil && sym.typ != nil && ir.Same(old.typ, sym.typ):
	case old.typ != nil && sym.typ == nil && p.scope.tags[name.Text] != nil: // a variable may hide a struct
	default:
		p.fail(name.Pos, "`%s` is already declared in this scope", name.Text)
	}
	p.scope.names[name.Text] = sym
}

// scopeOf returns what lies behind "sym::", or nil.
func (p *parser) scopeOf(sym *symbol) *scope {
	switch {
	case sym == nil:
		return nil
	case sym.typ != nil && p.classes[sym.typ.Record] != nil:
		return p.classes[sym.typ.Record].scope
	}
	return sym.space
}

// reference is a name as it was written, and what it means, if anything.
type reference struct {
	*symbol
	name *token.Token
	in   *scope // if it was qualified
}

// qualified = "::"? (name template-args? "::")* (name template-args? | operator-name)
//
// The template arguments of a function are left unread.
func (p *parser) qualified() (r reference) {
	if p.accept("::") {
		r.in = p.global
	}
	for {
		p.accept("template")
		r.name = p.unqualified()
		r.symbol = p.lookUp(r.in, r.name.Text)
		if trait, ok := strings.CutSuffix(r.name.Text, "_v"); ok && r.symbol == nil && p.is("<") { // is_same_v and its like
			if sym := p.lookUp(r.in, trait); sym != nil && sym.template != nil {
				t := p.instantiate(sym.template, p.templateArgs(), r.name.Pos)
				if r.symbol = p.classOf(t).scope.names["value"]; isDependent(t) {
					r.symbol = &symbol{typ: opaque}
				}
			}
		}
		if r.symbol != nil && r.template != nil && p.is("<") {
			r.symbol = &symbol{typ: p.instantiate(r.template, p.templateArgs(), r.name.Pos)}
		}
		if !p.is("::") {
			return r
		}
		if r.symbol != nil && r.typ != nil && r.typ.Kind == ir.Dependent {
			for p.accept("::") {
				p.identifier()
			}
			r.symbol = &symbol{typ: opaque}
			return r
		}
		inner := p.scopeOf(r.symbol)
		if inner == nil {
			return r
		}
		p.next()
		r.in = inner
	}
}

func (p *parser) lookUp(in *scope, name string) *symbol {
	switch in {
	case nil:
		found := p.scope.find(name)
		// Iterators are plain pointers here, so they cannot lead to std as real ones do.
		if found == nil && p.is("(") && p.std != nil && p.std.names[name] != nil && p.std.names[name].funcs != nil {
			return p.std.names[name]
		}
		return found
	case p.global:
		return in.find(name)
	case p.std: // which also has all of the C library
		return merged(in.own(name), in.parent.names[name])
	}
	return in.own(name)
}

// unqualified = name | "~" name | "operator" punctuator
func (p *parser) unqualified() *token.Token {
	name := *p.peek()
	switch {
	case p.accept("~"):
		p.identifier()
	case p.accept("operator"):
		op := p.next()
		if op.Kind != token.Punct {
			p.refuse(op.Pos, "overloading `operator "+op.Text+"`")
		}
		if name.Text += op.Text; op.Text == "(" || op.Text == "[" || op.Text == ">" && p.is(">") {
			name.Text += p.next().Text
		}
	default:
		return p.identifier()
	}
	return &name
}

// refuseKnown fails if t names a real feature that the simulator lacks.
func (p *parser) refuseKnown(t *token.Token) {
	if why := library.Lacks(t.Text); t.Kind == token.Name && why != "" && p.scope.find(t.Text) == nil {
		p.fail(t.Pos, "`%s` is not supported by the simulator: %s", t.Text, why)
	}
}

func (p *parser) undeclared(r reference) {
	name := r.name.Text
	if p.refuseKnown(r.name); r.in == nil && p.std != nil && p.std.names[name] != nil {
		p.fail(r.name.Pos, "`%s` is not declared; write `std::%s`", name, name)
	}
	known := []string{"threadIdx", "blockIdx", "blockDim", "gridDim"}
	if r.in != nil {
		known = slices.Collect(maps.Keys(r.in.names))
	}
	for s := p.scope; s != nil && r.in == nil; s = s.parent {
		known = slices.AppendSeq(known, maps.Keys(s.names))
	}
	switch hint := suggestion(name, known); {
	case r.in != nil && strings.HasPrefix(r.in.path, "std::"):
		p.fail(r.name.Pos, "`%s%s` is not supported by the simulator, or does not exist%s", r.in.path, name, hint)
	case r.in == nil && (strings.HasPrefix(name, "cuda") || strings.HasPrefix(name, "__")):
		p.fail(r.name.Pos, "`%s` is not supported by the simulator, or does not exist%s", name, hint)
	default:
		p.fail(r.name.Pos, "`%s` is not declared%s", name, hint)
	}
}

func suggestion(name string, known []string) string {
	if len(name) < 3 || len(name) > 100 {
		return ""
	}
	slices.Sort(known)
	if names := near.Names(name, known, 1); len(names) > 0 {
		return "; did you mean `" + names[0] + "`?"
	}
	return ""
}

func (p *parser) libraryType(name string) *ir.Type { return p.global.parent.names[name].typ }

// libraryCall calls one of the library's own helpers.
func (p *parser) libraryCall(at token.Pos, name string, args ...*ir.Expr) *ir.Expr {
	in := p.global.parent
	if in == nil {
		in = p.global
	}
	return p.callBest(&overloadSet{name: name, funcs: in.names[name].funcs}, args, at)
}
