package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/template"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file reads as much of a template as it takes to declare it, and passes over the rest. Package template has the
// rest read for each instance.

// template = template-head (class-template | guide | outside-member | variable-template | function-template)
func (p *parser) template() {
	if p.ahead(1).Text != "<" {
		p.explicitInstantiation()
		return
	}
	outer := p.check.BeginTemplate()
	params := p.templateHead(nil)
	owner := p.ownerOfMember()
	switch {
	case p.startsClassTemplate():
		p.classTemplate(params)
	case p.guided() != nil:
		p.check.Guide(p.guided(), p.guideTemplate(params, outer.Scope))
	case owner != nil && len(params) == 0:
		p.check.Context = outer
		p.specializedMember()
	case owner != nil:
		p.outsideMember(owner, params)
	default:
		p.functionOrVariableTemplate(params, outer)
	}
	p.check.Context = outer
}

// explicit-instantiation = "extern"? "template" (("class" | "struct") qualified | …)
//
// Any use makes an instance anyway. Only a class's is made here, so that other sources can find its members.
func (p *parser) explicitInstantiation() {
	if p.isPair("template", "class") || p.isPair("template", "struct") {
		p.next()
		p.next()
		p.check.InstantiateClass(p.namedType())
	}
	p.skipTo(";")
}

// template-head = "template" "<" template-param,* ">"
//
// It declares the parameters in the current scope, and appends them to some earlier ones.
func (p *parser) templateHead(params []symbol.Param) []symbol.Param {
	p.report.Enter()
	defer p.report.Leave()
	p.expect("template")
	p.expect("<")
	p.list(">", func() { params = append(params, p.templateParam(len(params))) })
	return params
}

// template-param = (template-head? ("typename" | "class") "..."? identifier? | specifiers declarator)
// ("=" template-arg)?
func (p *parser) templateParam(index int) symbol.Param {
	param := symbol.Param{At: p.at, IsTemplate: p.is("template")}
	if param.IsTemplate {
		p.check.InNewScope(func() { p.templateHead(nil) })
	}
	after := p.ahead(2).Text
	if p.isAny("typename", "class") && after != "::" && after != "<" { // and not "typename A<T>::type N"
		p.next()
		param.IsPack = p.accept("...")
		if isIdentifier(p.peek()) {
			param.Name = *p.next()
		}
	} else {
		d := p.declarator(p.baseType())
		param.NumberType = d.Type.Decayed()
		param.IsPack = d.IsPack
		if d.Name != nil {
			param.Name = *d.Name
		}
	}
	if p.accept("=") {
		param.DefaultAt = p.at
		p.skipItem(true)
	}
	p.check.TemplateParam(param, index)
	return param
}

// template-args = "<" (template-arg "..."?),* ">"
func (p *parser) templateArgs() (args []symbol.Arg) {
	p.report.Enter()
	defer p.report.Leave()
	p.expect("<")
	p.list(">", func() {
		pending := p.expanded(func() { args = append(args, p.templateArg()) })
		if pending {
			last := &args[len(args)-1]
			*last = template.ExpansionArg(*last)
		}
	})
	return args
}

// template-arg = template-name | type-name | conditional
func (p *parser) templateArg() symbol.Arg {
	outer := p.inAngles
	p.inAngles = true
	defer func() { p.inAngles = outer }()
	if t := p.templateName(); t != nil {
		return template.NameArg(t)
	}
	switch {
	case p.check.Dependent && p.isOpaqueArg():
		p.at = p.scanItem().end
		return symbol.Arg{Type: template.Opaque}
	case p.startsTypeArg():
		return symbol.Arg{Type: p.typeName()}
	}
	return p.check.TemplateArg(p.conditional())
}

// templateName reads the name of a template if that stands here with no arguments, and otherwise returns nil.
func (p *parser) templateName() *symbol.ClassTemplate {
	length := 0
	for isIdentifier(p.ahead(length)) || p.ahead(length).Text == "::" {
		length++
	}
	if !p.startsName() || !slices.Contains([]string{",", ">", "..."}, p.ahead(length).Text) {
		return nil
	}
	start := p.at
	if sym := p.qualified().Symbol; isClassTemplate(sym) && sym.Type == nil {
		return sym.Template
	}
	p.at = start
	return nil
}

// startsTypeArg tells the types "T" and "T(int)" from the values "T{}" and "T(1)".
func (p *parser) startsTypeArg() (yes bool) {
	if !p.startsType() {
		return false
	}
	if !p.scanItem().hasGroup {
		return true
	}
	p.readAhead(0, func() {
		p.baseType()
		yes = !p.isAny("(", "{") || p.startsInnerDeclarator() || p.is("(") && p.startsParams(&check.Declarator{})
	})
	return yes
}

// isOpaqueArg reports whether the argument that starts here, in a template's signature, can be passed over. That is so
// of an expression that needs the template's arguments, unless it is just a parameter's name.
func (p *parser) isOpaqueArg() (yes bool) {
	if p.startsType() {
		p.readAhead(0, func() {
			t := p.baseType()
			yes = template.IsOpaque(t) && !p.isAny("(", "...") || template.IsUnknown(t) && p.is("{")
		})
		return yes
	}
	tokens := p.tokens[p.at:p.scanItem().end]
	if len(tokens) == 1 || len(tokens) == 2 && tokens[1].Text == "..." {
		return false
	}
	return slices.ContainsFunc(tokens, func(t token.Token) bool { return p.check.IsDependentName(t.Text) })
}

// startsClassTemplate tells "struct A {" from the result of a function, as in "struct A *f(".
func (p *parser) startsClassTemplate() bool {
	followsName := slices.Contains([]string{"{", ";", "<", ":", "(", "::", "final"}, p.ahead(2).Text)
	return p.is("using") ||
		token.IsTagWord(p.peek().Text) && followsName ||
		p.is("friend") && token.IsTagWord(p.ahead(1).Text)
}

// class-template = "friend"? tag-word attribute* (identifier "::")* identifier template-args? members? ";" |
// "using" identifier "=" type-name ";"
func (p *parser) classTemplate(params []symbol.Param) {
	if p.is("friend") { // which means nothing where access is not checked
		p.skipTo(";")
		return
	}
	word := p.next().Text
	kind := symbol.OfClass
	if word == "using" {
		kind = symbol.OfAlias
	}
	pattern := symbol.Pattern{Params: params, Word: word, AttributesAt: p.at}
	pattern.Packed = p.attributes().Packed
	var in *symbol.Scope
	for p.ahead(1).Text == "::" {
		in = p.owner(in)
	}
	pattern.Scope = p.check.AroundTemplate(in)
	name := p.identifier()
	specializes := p.is("<")
	t := p.check.ClassTemplate(check.Name{Token: name, In: in}, params, kind, specializes)
	if specializes {
		pattern.ArgsAt = p.at
		pattern.Args = p.templateArgs()
	}
	if p.is("::") {
		p.report.Refuse(p.pos(), "a class of a template that is defined outside it")
	}
	pattern.At = p.at
	switch {
	case specializes:
		t.AddSpecialization(pattern)
	case p.is(";"):
		t.Declare(pattern)
	default:
		t.Define(pattern)
	}
	p.skipTo(";")
}

// ownerOfMember returns Stack if a definition such as "void Stack<T>::push(T x) {…}" or "int Stack<T>::count = 0;"
// starts here, and otherwise nil. It reads nothing.
func (p *parser) ownerOfMember() *symbol.ClassTemplate {
	var in *symbol.Scope
	for n := 0; !slices.Contains([]string{"(", ";", "{", "=", ""}, p.ahead(n).Text); n++ {
		sym := p.check.LookUp(in, p.ahead(n).Text)
		in = nil
		if p.ahead(n+1).Text == "::" && sym != nil {
			in = sym.Namespace
			n++
		}
		if p.ahead(n+1).Text != "<" {
			continue
		}
		end := p.pastAngles(n + 1)
		if isClassTemplate(sym) && p.ahead(end).Text == "::" && p.endsDeclaredName(end+1) {
			return sym.Template
		}
		n = end - 1
	}
	return nil
}

// endsDeclaredName reports whether the name so far ahead is the last of a declarator, and not a type.
func (p *parser) endsDeclaredName(n int) bool {
	for p.ahead(n+1).Text == "::" {
		n += 2
	}
	name := p.ahead(n).Text
	return name == "~" || name == "operator" || slices.Contains([]string{"(", "=", ";", "[", "{"}, p.ahead(n+1).Text)
}

// outside-member = template-head? specifiers declarator (function-body | initializer ";")
func (p *parser) outsideMember(owner *symbol.ClassTemplate, params []symbol.Param) {
	owner.AddOutsideMember(symbol.Pattern{Scope: p.check.AroundTemplate(nil), Params: params, At: p.at})
	p.skipTo("{", ";")
	// The first braces may be those of a member's initializer, as in ": a{1}, b{2} {…}".
	for p.isAny("{", ",") {
		p.skipTo("{")
		p.skipGroup()
	}
}

// specialized-member = specifiers declarator (function-end | initializer ";")
//
// It follows "template <>", and defines a member for one instance of a class template.
func (p *parser) specializedMember() {
	s := p.specifiers()
	d := p.namedDeclarator(s)
	if d.Type.Kind == ir.Function {
		p.check.SpecializedMember(p.function(s, d), d)
		return
	}
	p.check.Variable(s, d, p.initializer)
}

// function-template = specifiers declarator function-end
//
// With no parameters it is an explicit specialization. It is declared in the outer context, around the parameters.
func (p *parser) functionOrVariableTemplate(params []symbol.Param, outer check.Context) {
	start := p.at
	s := p.specifiers()
	d := p.namedDeclarator(s)
	if d.Type.Kind != ir.Function {
		p.variableTemplate(d, symbol.Pattern{Scope: p.check.AroundTemplate(d.In), Params: params, At: start})
		return
	}
	f := p.function(s, d)
	p.check.Context = outer
	if len(params) == 0 {
		p.check.Specialization(f, d)
		return
	}
	p.check.FunctionTemplate(f, s, d, symbol.FunctionTemplate{Params: params, At: start, Scope: outer.Scope})
}

// variable-template = specifiers declarator initializer ";"
func (p *parser) variableTemplate(d check.Declarator, pattern symbol.Pattern) {
	specializes := d.TemplateArgsAt != token.NoMark
	t := p.check.ClassTemplate(check.Name{Token: d.Name, In: d.In}, pattern.Params, symbol.OfVariable, specializes)
	if specializes {
		pattern.Args = d.TemplateArgs
		pattern.ArgsAt = d.TemplateArgsAt
		t.AddSpecialization(pattern)
	} else {
		t.Define(pattern)
	}
	p.skipTo(";")
	p.next()
}
