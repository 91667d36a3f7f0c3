package parse

import (
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// A template's parameter has a type if it stands for a number.
type templateParam = param

type functionTemplate struct {
	params    []templateParam
	at        int
	scope     *scope
	instances []*function
}

// classTemplate also serves for an alias.
type classTemplate struct {
	pattern
	name      string
	record    *ir.Record // stands for it in a Dependent type
	scope     *scope
	isAlias   bool
	special   []pattern
	outside   []pattern // members defined after the class
	instances []*class
}

// pattern is a definition that is kept as tokens.
type pattern struct {
	params []templateParam
	args   []*ir.Type // that a specialization is for
	at     int
	align  int
}

// template = "template" "<" template-params ">" (class | alias | function)
func (p *parser) template() {
	if p.next(); !p.accept("<") { // an explicit instantiation, which use makes anyway
		p.skipTo(";")
		return
	}
	outer, wasDependent := p.scope, p.dependent
	p.scope, p.dependent = newScope(outer), true
	var params []templateParam
	p.list(">", func() { params = append(params, p.templateParam(len(params))) })
	inner := p.scope
	switch after := p.ahead(2).Text; {
	case p.is("using") || tagWords[p.peek().Text] && (after == "{" || after == ";" || after == "<" || after == ":" || after == "("):
		p.classTemplate(outer, params)
	case p.outsideMember(params):
	default:
		at := p.at
		s := p.specifiers()
		d := p.namedDeclarator(s)
		if d.typ.Kind != ir.Function {
			p.refuse(d.name.Pos, "a variable template")
		}
		f := p.newFunction(s, d)
		if p.scope, p.dependent = outer, wasDependent; len(params) == 0 {
			p.specialize(f, d.explicit)
			break
		}
		f.template, f.scope = &functionTemplate{params: params, at: at, scope: outer}, inner
		p.register(f, s, d)
	}
	p.scope, p.dependent = outer, wasDependent
}

// template-param = ("typename" | "class" | type) name? ("=" default)?
func (p *parser) templateParam(index int) (t templateParam) {
	if after := p.ahead(2).Text; p.is("template") {
		p.refuse(p.pos(), "a template as a template's parameter")
	} else if (p.is("typename") || p.is("class")) && after != "::" && after != "<" {
		p.next()
	} else {
		t.typ = p.pointers(p.baseType())
	}
	if p.is("...") {
		p.refuse(p.pos(), "a variadic template")
	}
	if t.name = (&token.Token{}); p.peek().Kind == token.Name {
		t.name = p.identifier()
	}
	if p.accept("=") {
		t.fallback = p.at
		p.templateArg()
	}
	p.scope.bindParam(t, &ir.Type{Kind: ir.Dependent, Len: index})
	return t
}

func (s *scope) bindParam(t templateParam, arg *ir.Type) {
	sym := &symbol{typ: arg}
	switch {
	case t.typ != nil && arg.Kind == ir.Dependent:
		sym = &symbol{value: &ir.Expr{Op: ir.Unknown, Type: intType, Object: arg}}
	case t.typ != nil && t.typ.Kind.IsScalar():
		sym = &symbol{value: constant(t.typ, uint64(arg.Len), t.name.Pos)}
	case t.typ != nil:
		sym = &symbol{value: constant(intType, uint64(arg.Len), t.name.Pos)}
	}
	s.names[t.name.Text] = sym
}

// template-args = "<" (type-name | constant)* ">"
func (p *parser) templateArgs() (args []*ir.Type) {
	defer p.nest()()
	p.expect("<")
	args = []*ir.Type{}
	p.list(">", func() { args = append(args, p.templateArg()) })
	return args
}

func (p *parser) templateArg() *ir.Type {
	if p.startsType() {
		return p.typeName()
	}
	saved := p.inAngles
	p.inAngles = true
	e := p.folded(p.rvalue(p.conditional()))
	switch p.inAngles = saved; {
	case e.Op == ir.Unknown && e.Object != nil:
		return e.Object
	case e.Op != ir.Const && p.dependent:
		return opaque
	case e.Op != ir.Const || e.Type.Kind.IsFloat():
		p.fail(e.Pos, "a template's argument must be a type, or a whole number known when compiling")
	}
	return &ir.Type{Kind: ir.Value, Len: int(e.Value)}
}

func (p *parser) classTemplate(home *scope, params []templateParam) {
	isAlias := p.next().Text == "using"
	var s specifiers
	for p.attribute(&s) {
	}
	name := p.identifier()
	sym := home.names[name.Text]
	if sym == nil && !p.is("<") {
		sym = &symbol{template: &classTemplate{name: name.Text, record: &ir.Record{Name: name.Text}, scope: home, isAlias: isAlias}}
		home.names[name.Text], p.templates[sym.template.record] = sym, sym.template
	}
	if sym == nil || sym.template == nil || len(params) == 0 && !p.is("<") {
		p.fail(name.Pos, "`%s` is not a template of this scope", name.Text)
	}
	t := sym.template
	if p.is("<") {
		args := p.templateArgs()
		t.special = append(t.special, pattern{params, args, p.at, s.align})
	} else if t.at == 0 || !p.is(";") {
		t.pattern = pattern{params, nil, p.at, s.align}
	}
	p.skipTo(";")
	p.next()
}

// outsideMember keeps a definition such as "void Stack<T>::push(T x) {…}".
func (p *parser) outsideMember(params []templateParam) bool {
	for n := 0; !strings.Contains("(;{", p.ahead(n).Text); n++ {
		sym := p.scope.find(p.ahead(n).Text)
		if sym == nil || sym.template == nil || p.ahead(n+1).Text != "<" {
			continue
		}
		end := p.pastAngles(n + 1)
		if name := p.ahead(end + 1).Text; p.ahead(end).Text == "::" && (name == "~" || name == "operator" || p.ahead(end+2).Text == "(") {
			sym.template.outside = append(sym.template.outside, pattern{params: params, at: p.at})
			for p.skipTo("{"); p.is("{") || p.is(","); {
				p.skipTo("{")
				p.skipGroup()
			}
			return true
		}
	}
	return false
}

// findDefinition looks for the body of a template's instance, or of its member,
// that was only declared when it was first used.
func (p *parser) findDefinition(f *function) {
	if f.origin != nil && f.origin.bodyAt != 0 {
		p.redeclare(f, p.readInstance(f.origin, f.args))
	}
	c := f.scope.class
	if c == nil || c.template == nil {
		return
	}
	for _, member := range c.template.outside {
		p.attempt(member.at, p.bound(c.template.scope, member.params, c.args), func() {
			s := p.specifiers()
			d := p.namedDeclarator(s)
			if d.name.Text == f.Name && d.isConst == f.isConst && slices.EqualFunc(d.typ.Params, f.Type.Params, ir.Same) {
				p.redeclare(f, p.newFunction(s, d))
				f.scope = newScope(c.scope)
				f.scope.using = []*scope{p.scope}
			}
		})
	}
}

// bound returns a scope in which a template's parameters are its arguments.
func (p *parser) bound(outer *scope, params []templateParam, args []*ir.Type) *scope {
	s := newScope(outer)
	for i, t := range params[:min(len(params), len(args))] {
		s.bindParam(t, args[i])
	}
	return s
}

// withDefaults fills in the arguments that are nil or missing, or returns nil.
func (p *parser) withDefaults(outer *scope, params []templateParam, given []*ir.Type) []*ir.Type {
	args := make([]*ir.Type, len(params))
	if copy(args, given) < len(given) {
		return nil
	}
	for i, t := range params {
		if args[i] == nil && t.fallback != 0 {
			p.visit(t.fallback, p.bound(outer, params, args[:i]), func() { args[i] = p.templateArg() })
		}
		if args[i] == nil || args[i].Kind != ir.Dependent && (args[i].Kind == ir.Value) != (t.typ != nil) {
			return nil
		}
	}
	return args
}

func isDependent(t *ir.Type) bool {
	return t.Kind == ir.Dependent || t.Elem != nil && isDependent(t.Elem) || slices.ContainsFunc(t.Params, isDependent)
}

func (p *parser) instantiate(t *classTemplate, given []*ir.Type, at token.Pos) (result *ir.Type) {
	if slices.ContainsFunc(given, isDependent) && !t.isAlias {
		return &ir.Type{Kind: ir.Dependent, Record: t.record, Params: given}
	}
	args := p.withDefaults(t.scope, t.params, given)
	if args == nil {
		p.fail(at, "`%s` cannot take the template arguments <%s>", t.name, ir.Spell(given))
	}
	if t.isAlias {
		p.visit(t.at, p.bound(t.scope, t.params, args), func() { p.expect("="); result = p.typeName() })
		return result
	}
	p.spend(len(t.instances))
	for _, c := range t.instances {
		if slices.EqualFunc(c.args, args, ir.Same) {
			return c.typ
		}
	}
	chosen, bindings := t.pattern, args
	for _, special := range t.special {
		found := make([]*ir.Type, len(special.params))
		if p.matchAll(special.args, args, found) && !slices.Contains(found, nil) && (chosen.args == nil || len(found) < len(bindings)) {
			chosen, bindings = special, found
		}
	}
	p.visit(chosen.at, p.bound(t.scope, chosen.params, bindings), func() {
		c := p.newClass(t.name, ir.Struct)
		c.template, c.args, c.typ.Record.Align = t, args, max(chosen.align, 1)
		c.typ.Record.Name = p.instanceName(t.name, args)
		c.scope.path, t.instances, result = t.scope.path+c.typ.Record.Name+"::", append(t.instances, c), c.typ
		if p.dependent = false; !p.is(";") {
			p.members(c)
		}
	})
	return result
}

func (p *parser) instanceName(name string, args []*ir.Type) string {
	const longest = 2000
	if name += "<" + ir.Spell(args) + ">"; len(name) > longest {
		p.fail(p.pos(), "templates are nested too deeply here")
	}
	return name
}

// match finds the arguments that make a pattern into the type t.
func (p *parser) match(pattern, t *ir.Type, found []*ir.Type) bool {
	switch {
	case pattern.Kind == ir.Dependent && pattern.Record != nil:
		c := p.classOf(t)
		return t.Kind == ir.Struct && c.template == p.templates[pattern.Record] && p.matchAll(pattern.Params, c.args, found)
	case pattern.Kind == ir.Auto || pattern.Kind == ir.Dependent:
		if pattern.Len < 0 || pattern.Len >= len(found) {
			return true
		}
		if t = t.WithConst(t.Const && !pattern.Const); found[pattern.Len] == nil {
			found[pattern.Len] = t
		}
		return ir.Alike(found[pattern.Len], t)
	case pattern.Elem == nil:
		return ir.Alike(pattern, t)
	case pattern.Kind != t.Kind:
		return false
	case pattern.Kind == ir.Array && pattern.Params != nil:
		return p.match(pattern.Params[0], &ir.Type{Kind: ir.Value, Len: t.Len}, found) && p.match(pattern.Elem, t.Elem, found)
	}
	return p.match(pattern.Elem, t.Elem, found) && p.matchAll(pattern.Params, t.Params, found)
}

func (p *parser) matchAll(patterns, types, found []*ir.Type) bool {
	return len(patterns) <= len(types) && slices.EqualFunc(patterns, types[:len(patterns)], func(a, b *ir.Type) bool { return p.match(a, b, found) })
}

// deduce matches a parameter's type with the argument for it.
func (p *parser) deduce(pattern *ir.Type, arg *ir.Expr, found []*ir.Type) bool {
	switch {
	case arg.Op == ir.List:
		if t := pattern.Referent(); t.Record != nil && t.Record.Name == "initializer_list" && len(arg.Args) > 0 && len(t.Params) == 1 {
			return p.deduce(t.Params[0], arg.Args[0], found)
		}
		return true
	case arg.Op == ir.Overloads:
		f := p.onlyFunction(arg)
		return f == nil || p.match(pattern.Referent(), ir.PointerTo(f.Type), found)
	case pattern.Kind != ir.Reference:
		return p.match(pattern, arg.Type.Decayed(), found)
	case pattern.Rvalue && pattern.Elem.Record == nil && pattern.Elem.Elem == nil && isLvalue(arg) && !arg.Expires:
		return p.match(pattern.Elem, ir.ReferenceTo(arg.Type), found)
	}
	return p.match(pattern.Elem, arg.Type, found)
}

func (p *parser) deduceAuto(t *ir.Type, value *ir.Expr) *ir.Type {
	found := make([]*ir.Type, 1)
	if value.Op == ir.List && len(value.Args) == 1 {
		value = value.Args[0]
	}
	if !p.deduce(t, value, found) || found[0] == nil {
		p.fail(value.Pos, "`%v` cannot be worked out from this value", t)
	}
	var fill func(t *ir.Type) *ir.Type
	fill = func(t *ir.Type) *ir.Type {
		if t.Kind == ir.Auto {
			return found[0].WithConst(t.Const || found[0].Const)
		}
		filled := *t
		if filled.Elem = fill(t.Elem); filled.Elem.Kind == ir.Reference {
			return filled.Elem
		}
		return &filled
	}
	return fill(t)
}

// instanceFor returns the instance of a function template that suits a call, or nil.
func (p *parser) instanceFor(f *function, explicit []*ir.Type, args []*ir.Expr) *function {
	t := f.template
	found := make([]*ir.Type, len(t.params))
	if copy(found, explicit) < len(explicit) {
		return nil
	}
	for i, arg := range args[:min(len(args), len(f.params))] {
		if pattern := f.params[i].typ; mentions(pattern, len(explicit)) && !p.deduce(pattern, arg, found) {
			return nil
		}
	}
	return p.instance(f, found)
}

// mentions reports whether t involves a template's parameter from first onwards.
func mentions(t *ir.Type, first int) bool {
	return t.Kind == ir.Dependent && t.Record == nil && t.Len >= first || t.Elem != nil && mentions(t.Elem, first) ||
		slices.ContainsFunc(t.Params, func(t *ir.Type) bool { return mentions(t, first) })
}

func (p *parser) instance(f *function, found []*ir.Type) (made *function) {
	t := f.template
	p.attempt(p.at, p.scope, func() {
		args := p.withDefaults(t.scope, t.params, found)
		if args == nil {
			return
		}
		p.spend(len(t.instances))
		if i := slices.IndexFunc(t.instances, func(f *function) bool { return slices.EqualFunc(f.args, args, ir.Same) }); i >= 0 {
			made = t.instances[i]
			return
		}
		made = p.readInstance(f, args)
		t.instances = append(t.instances, made)
	})
	return made
}

func (p *parser) readInstance(f *function, args []*ir.Type) (made *function) {
	t := f.template
	p.visit(t.at, p.bound(t.scope, t.params, args), func() {
		p.dependent = false
		s := p.specifiers()
		made = p.newFunction(s, p.namedDeclarator(s))
	})
	for i := range made.params {
		made.params[i].fallback = f.params[i].fallback
	}
	made.origin, made.args, made.class, made.Key = f, args, f.class, p.instanceName(made.Key, args)
	if made.Kernel {
		made.Name = p.instanceName(made.Name, args)
	}
	return made
}

// specialize makes f the instance of a template for its types.
func (p *parser) specialize(f *function, explicit []*ir.Type) {
	if sym := p.scope.find(f.Name); sym != nil {
		for _, general := range sym.funcs {
			if general.template == nil {
				continue
			}
			found := make([]*ir.Type, len(general.template.params))
			if copy(found, explicit) == len(explicit) && p.matchAll(general.Type.Params, f.Type.Params, found) && !slices.Contains(found, nil) {
				f.origin, f.args, f.Key = general, found, p.instanceName(f.Key, found)
				general.template.instances = slices.Insert(general.template.instances, 0, f)
				return
			}
		}
	}
	p.fail(f.Pos, "this specializes no template `%s`", f.Name)
}
