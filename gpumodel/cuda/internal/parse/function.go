package parse

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// functionDeclaration reads the rest of a function that is not a template, declares it, and returns this declaration.
func (p *parser) functionDeclaration(s check.Specifiers, d check.Declarator) *symbol.Function {
	if p.check.Scope.Local && p.is("{") {
		p.report.Fail(d.Name.Pos, "`%s` is defined inside another function; look for a missing `}` above", d.Name.Text)
	}
	f := p.function(s, d)
	p.check.DeclareFunction(f, s, d)
	return f
}

// function-end = ("=" ("default" | "delete") | function-body)?
//
// It returns the function that the declarator before it declares. A body is passed over, for the checker to ask for.
func (p *parser) function(s check.Specifiers, d check.Declarator) *symbol.Function {
	f := p.check.NewFunction(s, d)
	switch {
	case p.accept("="):
		check.DefaultOrDelete(f, p.next().Text == "default")
	case p.isAny(":", "{"):
		f.BodyAt = p.at
		p.skipFunctionBody()
	}
	return f
}

func (p *parser) skipFunctionBody() {
	for p.isAny(":", ",") {
		p.next()
		p.skipTo("(", "{")
		p.skipGroup()
	}
	p.require("{")
	p.skipGroup()
}

// function-body = member-initializers? block
func (p *parser) functionBody() {
	if p.check.InConstructor() {
		p.check.ConstructMembers(p.memberInitializers())
	}
	p.check.AddBlock(p.block())
}

// member-initializers = ":" (identifier (arguments | braces)),*
//
// It passes over the values, and returns where the one for each name starts.
func (p *parser) memberInitializers() map[string]token.Mark {
	starts := map[string]token.Mark{}
	for p.isAny(":", ",") {
		p.next()
		name := p.identifier()
		p.check.RequireInitializable(name)
		starts[name.Text] = p.at
		p.skipGroup()
	}
	return starts
}
