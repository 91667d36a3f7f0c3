package parse

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file reads as much of a template as it takes to declare it, and passes over the rest. Package template has the
// rest read for each instance.

// template = "template" "<" template-param,* ">" (class-template | outside-member | function-template)
func (p *parser) template() {
	p.next() // "template"
	if !p.accept("<") {
		p.skipTo(";") // an explicit instantiation, which any use makes anyway
		return
	}
	outer := p.check.BeginTemplate()
	var params []symbol.Param
	p.list(">", func() { params = append(params, p.templateParam(len(params))) })

	if p.startsClassTemplate() {
		p.classTemplate(params)
	} else if owner := p.ownerOfMember(); owner != nil {
		p.outsideMember(owner, params)
	} else {
		p.functionTemplate(params, outer)
	}
	p.check.Context = outer
}

// template-param = ("typename" | "class" | specifiers pointers) identifier? ("=" template-arg)?
func (p *parser) templateParam(index int) (param symbol.Param) {
	after := p.ahead(2).Text
	switch {
	case p.is("template"):
		p.report.Refuse(p.pos(), "a template as a template's parameter")
	case p.isAny("typename", "class") && after != "::" && after != "<": // and not "typename A<T>::type N"
		p.next()
	default:
		param.NumberType = p.pointers(p.baseType())
	}
	if p.is("...") {
		p.report.Refuse(p.pos(), "a variadic template")
	}
	if p.peek().Kind == token.Name {
		param.Name = *p.identifier()
	}
	if p.accept("=") {
		param.DefaultAt = p.at
		p.templateArg()
	}
	p.check.TemplateParam(param, index)
	return param
}

// template-args = "<" template-arg,* ">"
func (p *parser) templateArgs() (args []symbol.Arg) {
	p.report.Enter()
	defer p.report.Leave()
	p.expect("<")
	p.list(">", func() { args = append(args, p.templateArg()) })
	return args
}

// template-arg = type-name | conditional
func (p *parser) templateArg() symbol.Arg {
	if p.startsType() {
		return symbol.Arg{Type: p.typeName()}
	}
	outer := p.inAngles
	p.inAngles = true
	e := p.conditional()
	p.inAngles = outer
	return p.check.TemplateArg(e)
}

// startsClassTemplate tells "struct A {" from the result of a function, as in "struct A *f(".
func (p *parser) startsClassTemplate() bool {
	followsName := slices.Contains([]string{"{", ";", "<", ":", "("}, p.ahead(2).Text)
	return p.is("using") || tagWords[p.peek().Text] && followsName
}

// class-template = (tag-word attribute* identifier template-args? members? | "using" identifier "=" type-name) ";"
func (p *parser) classTemplate(params []symbol.Param) {
	isAlias := p.next().Text == "using"
	pattern := symbol.Pattern{Params: params, Align: p.attributes().Align}
	name := p.identifier()
	specializes := p.is("<")
	t := p.check.ClassTemplate(name, params, isAlias, specializes)
	if specializes {
		pattern.Args = p.templateArgs()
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
	p.next()
}

// ownerOfMember returns Stack if a definition such as "void Stack<T>::push(T x) {…}" starts here, and otherwise nil. It
// reads nothing.
func (p *parser) ownerOfMember() *symbol.ClassTemplate {
	for n := 0; !slices.Contains([]string{"(", ";", "{", ""}, p.ahead(n).Text); n++ {
		sym := p.check.LookUp(nil, p.ahead(n).Text)
		if !isClassTemplate(sym) || p.ahead(n+1).Text != "<" {
			continue
		}
		end := p.pastAngles(n + 1)
		member := p.ahead(end + 1).Text
		isFunction := member == "~" || member == "operator" || p.ahead(end+2).Text == "("
		if p.ahead(end).Text == "::" && isFunction {
			return sym.Template
		}
	}
	return nil
}

// outside-member = specifiers declarator function-body
func (p *parser) outsideMember(owner *symbol.ClassTemplate, params []symbol.Param) {
	owner.AddOutsideMember(symbol.Pattern{Params: params, At: p.at})
	// The first braces may be those of a member's initializer, as in ": a{1}, b{2} {…}".
	p.skipTo("{")
	for p.isAny("{", ",") {
		p.skipTo("{")
		p.skipGroup()
	}
}

// function-template = specifiers declarator function-end
//
// With no parameters it is an explicit specialization. It is declared in the outer context, around the parameters.
func (p *parser) functionTemplate(params []symbol.Param, outer check.Context) {
	start := p.at
	s := p.specifiers()
	d := p.namedDeclarator(s)
	if d.Type.Kind != ir.Function {
		p.report.Refuse(d.Name.Pos, "a variable template")
	}
	f := p.function(s, d)
	p.check.Context = outer
	if len(params) == 0 {
		p.check.Specialization(f, d.TemplateArgs)
		return
	}
	p.check.FunctionTemplate(f, s, d, symbol.FunctionTemplate{Params: params, At: start, Scope: outer.Scope})
}
