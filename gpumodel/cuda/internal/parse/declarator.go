package parse

import (
	"cmp"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diag"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/symbol"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// A declarator builds its type outwards from the base type of the specifiers: first by the pointers before its name,
// and then by the suffixes after it. Parentheses, as in "int (*p)[4]", turn that round, so what they enclose is passed
// over, and read last.

// type-name = specifiers declarator
func (p *parser) typeName() *ir.Type { return p.declarator(p.baseType()).Type }

// namedDeclarator reads a declarator that must have a name.
func (p *parser) namedDeclarator(s check.Specifiers) check.Declarator {
	if s.Words.Has(check.Auto) && (p.is("[") || p.isPair("&", "[") || p.isPair("&&", "[")) {
		return p.bindings(p.pointers(s.Type))
	}
	if p.is(":") && s.Type != nil && !s.Words.Has(check.Typedef) && p.check.DeclaresField(s) {
		return check.Declarator{Type: s.Type} // A bit-field needs no name.
	}
	d := p.declarator(cmp.Or(s.Type, ir.Basic(ir.Void)))
	if d.Name == nil {
		p.unexpected("a name")
	}
	if s.Type == nil {
		p.check.NameUntyped(s, &d)
	}
	return d
}

// bindings = "[" identifier,* "]"
func (p *parser) bindings(whole *ir.Type) check.Declarator {
	at := p.next().Pos
	var names []*token.Token
	p.list("]", func() { names = append(names, p.identifier()) })
	return check.BindingDeclarator(whole, names, at)
}

// declarator = pointers ("(" declarator ")" suffixes | "..."? declared-name? suffixes attribute*)
func (p *parser) declarator(base *ir.Type) (d check.Declarator) {
	p.report.Enter()
	defer p.report.Leave()
	base = p.pointers(base)
	p.refuseMemberPointer()
	if p.startsInnerDeclarator() {
		return p.innerDeclarator(base)
	}
	d.IsPack = p.accept("...")
	if p.startsNameInParentheses() {
		p.next()
		base = p.declaredName(&d, base)
		p.next()
	} else if t := p.peek(); isIdentifier(t) && !attributeWords[t.Text] || p.isAny("operator", "~") {
		base = p.declaredName(&d, base)
	}
	scope := p.check.Scope
	if d.In != nil { // the parameters of "A::f(…)" may use the names of A
		scope = scope.Seeing(d.In)
	}
	p.check.InScope(scope, func() { d.Type = p.suffixes(base, &d) })
	d.Attributes = p.attributes()
	return d
}

func (p *parser) startsInnerDeclarator() bool { return p.isPair("(", "*") || p.isPair("(", "&") }

// startsNameInParentheses finds the "(max)" of "int (max)(int, int)", which keeps a macro of that name away.
func (p *parser) startsNameInParentheses() bool {
	name := p.ahead(1)
	if !p.is("(") || !isIdentifier(name) || p.ahead(2).Text != ")" || p.ahead(3).Text != "(" {
		return false
	}
	return !check.Name{Symbol: p.check.LookUp(nil, name.Text)}.IsType()
}

// refuseMemberPointer fails at the "A::*" of a pointer to a member.
func (p *parser) refuseMemberPointer() {
	start := 0
	if p.is("(") {
		start = 1
	}
	if p.ahead(start+1).Text == "::" && p.ahead(start+2).Text == "*" {
		p.report.Refuse(p.ahead(start).Pos, memberPointer)
	}
}

// memberPointer is what a refusal calls any form of that.
const memberPointer = "a pointer to a member, for which a lambda can stand in,"

// refuseMemberAddress fails at the "&" of "&A::member", unless that is static.
func (p *parser) refuseMemberAddress() {
	at := p.pos()
	if !at.InProgram() || !isIdentifier(p.ahead(1)) || p.ahead(2).Text != "::" {
		return
	}
	p.readAhead(1, func() {
		n := p.qualified()
		if p.check.NeedsObject(n) && !p.isAny("[", "(", ".", "->") {
			p.report.Refuse(at, memberPointer)
		}
	})
}

func (p *parser) innerDeclarator(base *ir.Type) (d check.Declarator) {
	inner := p.at + 1
	p.skipGroup()
	base = p.suffixes(base, &check.Declarator{})
	p.Revisit(inner, p.check.Scope, func() {
		d = p.declarator(base)
		p.expect(")")
	})
	return d
}

// pointers = ("*" | "&" | "&&" | qualifier)*
func (p *parser) pointers(t *ir.Type) *ir.Type {
	for range diag.MaxDepth + 1 {
		switch text := p.peek().Text; {
		case text == "*":
			t = ir.PointerTo(t)
		case text == "&":
			t = ir.ReferenceTo(t)
		case text == "&&":
			t = check.RvalueReferenceTo(t)
		case text == "const":
			t = t.WithConst(true)
		case text == "volatile":
			t = t.AsVolatile()
		case qualifiers[text]:
			t = t.AsRestricted()
		default:
			return t
		}
		p.next()
	}
	p.report.GiveUp("this type is nested too deeply")
	return nil
}

// declared-name = owner* (unqualified template-args? | "operator" specifiers pointers)
//
// It returns the type to go on from, which for a conversion is the one in its name.
func (p *parser) declaredName(d *check.Declarator, base *ir.Type) *ir.Type {
	for p.startsOwner(d.In) {
		d.In = p.owner(d.In)
	}
	if p.startsConversion() {
		d.Name = &token.Token{Text: symbol.Conversion, Pos: p.next().Pos}
		return p.pointers(p.baseType())
	}
	d.Name = p.unqualified()
	if !p.is("<") {
		return base
	}
	if sym := p.check.LookUp(d.In, d.Name.Text); sym != nil && (sym.Funcs != nil || sym.Template != nil) {
		d.TemplateArgsAt = p.at
		d.TemplateArgs = p.templateArgs()
	}
	return base
}

func (p *parser) startsOwner(in *symbol.Scope) bool {
	after := 1
	if p.ahead(1).Text == "<" && isClassTemplate(p.check.LookUp(in, p.peek().Text)) {
		after = p.pastAngles(1)
	}
	return p.ahead(after).Text == "::"
}

// owner = identifier template-args? "::"
func (p *parser) owner(in *symbol.Scope) *symbol.Scope {
	n := check.Name{Token: p.identifier(), In: in}
	n.Symbol = p.check.LookUp(in, n.Token.Text)
	if p.is("<") {
		n.Symbol = p.check.Instance(n, p.templateArgs())
	}
	scope := p.check.ScopeBehind(n.Symbol)
	if scope == nil {
		p.check.Undeclared(n)
	}
	p.expect("::")
	return scope
}

func (p *parser) startsConversion() bool {
	after := p.ahead(1)
	return p.is("operator") && after.Kind == token.Name && after.Text != "new" && after.Text != "delete"
}

// suffixes = array-suffix* function-suffix?
func (p *parser) suffixes(base *ir.Type, d *check.Declarator) *ir.Type {
	switch {
	case p.is("(") && p.startsParams(d):
		return p.functionSuffix(base, d)
	case p.is("[") && !p.startsAttribute():
		return p.arraySuffix(base, d)
	}
	return base
}

// array-suffix = "[" conditional? "]"
//
// It reads the suffixes after it too, since they make the type of its elements.
func (p *parser) arraySuffix(base *ir.Type, d *check.Declarator) *ir.Type {
	p.report.Enter()
	defer p.report.Leave()
	at := p.next().Pos
	var length check.Operand
	p.list("]", func() { length = p.check.Folded(p.conditional()) })
	return p.check.ArrayType(p.suffixes(base, d), length, d, at)
}

// startsParams tells the "(" of "f(int a)" from that of the initializers in "v(n)" and "v(int(x))".
func (p *parser) startsParams(d *check.Declarator) (yes bool) {
	p.readAhead(1, func() {
		switch {
		case p.isAny(")", "...") || p.startsAttribute():
			yes = true
		case p.startsPattern(): // nobody declares a function inside another with a pack
			yes = d.Name == nil || !p.check.Scope.Local
		case p.startsType():
			yes = p.skipsToDeclarator()
		case isIdentifier(p.peek()) && !p.check.Scope.Local && !castWords[p.peek().Text]:
			// Outside functions, a name that means nothing is most likely a type that is misspelt or lacking.
			yes = p.qualified().Symbol == nil
		}
	})
	return yes
}

// skipsToDeclarator reads specifiers. It reports whether a declarator follows, and not the rest of "T(x)" or "T{x}".
func (p *parser) skipsToDeclarator() bool {
	p.baseType()
	if !p.startsInnerDeclarator() {
		return !p.isAny("(", "{")
	}
	p.skipGroup()
	return p.isAny("(", "[", "=", ";", ",", ")") // and not an operator, as in "ostream(&buffer) << x"
}

// function-suffix = "(" ("void" | param,*) ")" "const"? "volatile"? ("&" | "&&")? "mutable"? exceptions
// ("->" type-name)?
func (p *parser) functionSuffix(result *ir.Type, d *check.Declarator) *ir.Type {
	t := &ir.Type{Kind: ir.Function, Result: result}
	p.expect("(")
	if p.isPair("void", ")") {
		p.next()
	}
	p.check.InNewScope(func() {
		p.list(")", func() { p.param(t, d) })
		d.Const = p.accept("const")
		p.accept("volatile")
		if p.isAny("&", "&&") {
			d.OnlyOn = symbol.ObjectSort(p.next().Text)
		}
		p.accept("mutable")
		d.Exceptions = p.exceptions()
		if p.accept("->") {
			t.Result = p.typeName()
		}
	})
	return t
}

// param = "..." | param-pack | specifiers declarator ("=" value)?
//
// It adds the parameter to a function's type and to its declarator.
func (p *parser) param(function *ir.Type, d *check.Declarator) {
	if p.accept("...") {
		function.Variadic = true
		return
	}
	var formals []symbol.Formal
	if p.startsPattern() {
		formals = p.paramPack(d)
	} else {
		formals = append(formals, p.formal())
	}
	for _, formal := range formals {
		d.Formals = append(d.Formals, formal)
		function.Params = append(function.Params, formal.Type.WithConst(false))
	}
}

func (p *parser) formal() symbol.Formal {
	declared := p.declarator(p.baseType())
	formal := p.check.Formal(declared, p.previous().Pos)
	if p.accept("=") {
		formal.DefaultAt = p.at
		p.skipItem(false)
	}
	return formal
}
