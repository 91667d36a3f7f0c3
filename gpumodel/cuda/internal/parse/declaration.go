package parse

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// declaration = ";" | namespace | using | template | static-assert | linkage | specifiers declarators
func (p *parser) declaration() {
	p.report.Enter()
	defer p.report.Leave()
	switch {
	case p.is(";"):
		p.next()
	case p.is("namespace") || p.isPair("inline", "namespace"):
		p.namespace()
	case p.is("using"):
		p.using()
	case p.is("template") || p.isPair("extern", "template"):
		p.template()
	case !p.check.Scope.Local && p.guided() != nil:
		p.check.Guide(p.guided(), p.guide())
	case p.is("static_assert"):
		p.staticAssert()
	case p.is("extern") && p.ahead(1).Kind == token.String:
		p.linkage()
	case p.isPair("main", "("): // old C leaves out its int, and g++ still takes that
		p.declarators(check.Specifiers{Type: ir.Basic(ir.Int)})
	default:
		p.declarators(p.specifiers())
	}
}

// declarations = "{" declaration* "}"
func (p *parser) declarations() {
	p.expect("{")
	for !p.accept("}") {
		p.declarationOrNothing()
	}
}

// linkage = "extern" string (declarations | declaration)
func (p *parser) linkage() {
	p.next() // "extern"
	p.next() // the language
	if p.is("{") {
		p.declarations()
	} else {
		p.declaration()
	}
}

// declarators = (declarator (function-end | field-end | initializer)),* ";"
//
// No ";" follows a function that has a body.
func (p *parser) declarators(s check.Specifiers) {
	if p.accept(";") {
		p.check.NoDeclarators(s)
		return
	}
	for {
		d := p.namedDeclarator(s)
		switch {
		case s.Words.Has(check.Typedef):
			p.check.Typedef(s, d)
		case d.Type.Kind == ir.Function:
			f := p.functionDeclaration(s, d)
			if f.HasDefinition() {
				return
			}
		case p.check.DeclaresField(s):
			p.field(s, d)
		default:
			p.check.Variable(s, d, p.initializer)
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(";")
}

// initializer = ("=" value | braces | arguments)?
func (p *parser) initializer() check.Initializer {
	switch {
	case p.accept("=") || p.is("{"):
		return check.From(p.value())
	case p.is("("):
		return check.Initializer{Args: p.arguments(), Direct: true}
	}
	return check.Initializer{}
}

// namespace = "inline"? "namespace" (identifier "=" qualified ";" | (identifier ("::" identifier)*)? declarations)
func (p *parser) namespace() {
	isInline := p.accept("inline")
	p.next()
	if p.ahead(1).Text == "=" && !p.is("{") {
		name := p.identifier()
		p.next() // "="
		p.check.NamespaceAlias(name, p.qualified())
		p.expect(";")
		return
	}
	outer := p.check.Context
	if p.is("{") { // one with no name adds to the scope around it
		p.check.InUnnamedNamespace = true
	} else {
		p.check.EnterNamespace(p.identifier())
		for p.accept("::") {
			p.check.EnterNamespace(p.identifier())
		}
	}
	if isInline {
		p.check.InlineNamespace()
	}
	p.declarations()
	p.check.Context = outer
}

// using = "using" ("namespace" qualified | identifier "=" type-name | qualified ("," qualified)*) ";"
func (p *parser) using() {
	p.next()
	switch {
	case p.accept("namespace"):
		p.check.UseNamespace(p.qualified())
	case p.ahead(1).Text == "=":
		name := p.identifier()
		p.next() // "="
		p.check.Alias(name, p.typeName())
	default:
		home := p.check.Scope
		for more := true; more; more = p.accept(",") {
			p.accept("typename")
			p.expanded(func() { p.usedName(home) })
		}
	}
	p.expect(";")
}

// usedName reads the name in a using-declaration. "Base::Base" means constructors, even if Base is an alias.
func (p *parser) usedName(home *symbol.Scope) {
	n := p.qualified()
	p.check.Scope = home // and not that of a pack's element
	if n.In == nil || n.In.Class == nil {
		p.check.UseName(n)
		return
	}
	owner := p.ahead(-3).Text // before the "::"
	if name := n.Token.Text; name == n.In.Class.Name || name == owner {
		p.check.InheritConstructors(n.In.Class, n.Token.Pos)
	} else {
		p.check.UseMember(n)
	}
}

// static-assert = "static_assert" "(" constant ","? string* ")" ";"
func (p *parser) staticAssert() {
	at := p.next().Pos
	p.expect("(")
	value := p.constant()
	p.accept(",")
	message := p.strings()
	p.expect(")")
	p.expect(";")
	p.check.StaticAssert(value, message, at)
}
