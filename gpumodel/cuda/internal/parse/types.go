package parse

import (
	"cmp"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

var (
	voidType  = ir.Basic(ir.Void)
	boolType  = ir.Basic(ir.Bool)
	intType   = ir.Basic(ir.Int)
	longType  = ir.Basic(ir.Long)
	sizeType  = ir.Basic(ir.ULong)
	nullType  = ir.PointerTo(voidType)                // of nullptr
	opaque    = &ir.Type{Kind: ir.Dependent, Len: -1} // nothing can be deduced from it
	typeWords = wordSet("void bool char short int long signed unsigned float double auto")
	modifiers = wordSet(`const constexpr static extern typedef friend explicit inline volatile register mutable typename
		__global__ __device__ __host__ __shared__ __constant__ __managed__ __forceinline__ __noinline__ __inline__ __inline __grid_constant__`)
	attributes = wordSet("__launch_bounds__ __align__ alignas __attribute__ __declspec")
	tagWords   = wordSet("struct class union enum")
	qualifiers = wordSet("const volatile __restrict__ __restrict")
)

// specifiers is what stands before the names in a declaration.
type specifiers struct {
	typ               *ir.Type // nil for a constructor, destructor or conversion
	words             map[string]bool
	align, maxThreads int
}

func (p *parser) startsType() bool {
	t := p.peek()
	switch {
	case typeWords[t.Text] || modifiers[t.Text] || attributes[t.Text] || tagWords[t.Text] || t.Text == "decltype":
		return true
	case t.Text != "::" && (t.Kind != token.Name || keywords[t.Text]):
		return false
	}
	at := p.at
	r := p.qualified()
	p.at = at
	return r.symbol != nil && (r.typ != nil || r.template != nil)
}

// startsSpecial reports whether the name of a constructor, destructor or
// conversion, which have no type before them, starts here.
func (p *parser) startsSpecial() bool {
	owner := ""
	if c := p.enclosingClass(); c != nil {
		owner = c.name
	}
	for n := 0; ; n++ {
		t := p.ahead(n)
		if t.Text == "~" || t.Text == "operator" || t.Text == owner && p.ahead(n+1).Text == "(" {
			return true
		}
		if n++; p.ahead(n).Text == "<" {
			n = p.pastAngles(n)
		}
		if owner = t.Text; p.ahead(n).Text != "::" {
			return false
		}
	}
}

// enclosingClass returns the class whose members are being declared.
func (p *parser) enclosingClass() *class {
	for s := p.scope; s != nil && s.local == p.scope.local; s = s.parent {
		if s.class != nil {
			return s.class
		}
	}
	return nil
}

// specifiers = (modifier | attribute | type-word | tagged | "decltype" "(" expression ")" | qualified)+
func (p *parser) specifiers() (s specifiers) {
	s.words = map[string]bool{}
	start, longs, basic := p.pos(), 0, false
	for {
		t := p.peek()
		switch typed := basic || s.typ != nil; {
		case modifiers[t.Text] || t.Text == "__restrict__":
			s.words[p.next().Text] = true
		case p.attribute(&s):
		case typeWords[t.Text] && s.typ == nil:
			if basic, s.words[p.next().Text] = true, true; t.Text == "long" {
				longs++
			}
		case typed || p.startsSpecial():
			if basic {
				s.typ = p.basicType(s.words, longs, start)
			}
			if s.typ != nil && s.words["const"] {
				s.typ = s.typ.WithConst(true)
			}
			return s
		case tagWords[t.Text]:
			s.typ = p.tagged()
		case p.accept("decltype"):
			p.expect("(")
			s.typ = p.unevaluated(p.expression).Type
			p.expect(")")
		default:
			s.typ = p.namedType()
		}
	}
}

func (p *parser) namedType() *ir.Type {
	if t := p.peek(); t.Text != "::" && (t.Kind != token.Name || keywords[t.Text]) {
		p.unexpected("a type")
	}
	switch r := p.qualified(); {
	case r.symbol == nil:
		p.undeclared(r)
	case r.typ != nil:
		return r.typ
	case r.template != nil && r.template.params[0].fallback != 0:
		return p.instantiate(r.template, nil, r.name.Pos)
	case r.template != nil:
		p.fail(r.name.Pos, "`%s` needs its template arguments here, as in `%s<int>`", r.name.Text, r.name.Text)
	default:
		p.fail(r.name.Pos, "`%s` is not a type; statements belong inside a function", r.name.Text)
	}
	return nil
}

func (p *parser) attribute(s *specifiers) bool {
	word := p.peek().Text
	if word == "[" && p.ahead(1).Text == "[" {
		p.skipGroup()
		return true
	}
	if !attributes[word] {
		return false
	}
	p.next()
	switch {
	case word == "__attribute__" && p.ahead(2).Text == "packed":
		p.refuse(p.pos(), "a packed struct")
	case word == "__attribute__" && p.ahead(2).Text == "aligned":
		p.visit(p.at+3, p.scope, func() { s.align = p.alignment() })
		p.skipGroup()
	case word == "__launch_bounds__":
		p.expect("(")
		p.list(")", func() { s.maxThreads = cmp.Or(s.maxThreads, p.constantInt()) })
	case word == "__align__" || word == "alignas":
		s.align = p.alignment()
	default:
		p.skipGroup()
	}
	return true
}

func (p *parser) alignment() (align int) {
	p.expect("(")
	if p.startsType() {
		align = p.typeName().Align()
	} else {
		align = p.constantInt()
	}
	if align < 1 || align > 4096 || align&(align-1) != 0 {
		p.fail(p.pos(), "an alignment is a power of two up to 4096, not %d", align)
	}
	p.expect(")")
	return align
}

func (p *parser) basicType(words map[string]bool, longs int, at token.Pos) *ir.Type {
	kind := ir.Int
	switch {
	case words["double"] && longs > 0:
		p.refuse(at, "`long double`")
	case words["double"]:
		return ir.Basic(ir.Double)
	case words["float"]:
		return ir.Basic(ir.Float)
	case words["void"]:
		return voidType
	case words["bool"]:
		return boolType
	case words["auto"]:
		return ir.Basic(ir.Auto)
	case words["char"] && !words["signed"] && !words["unsigned"]:
		return ir.Basic(ir.Char)
	case words["char"]:
		kind = ir.SChar
	case words["short"]:
		kind = ir.Short
	case longs == 1:
		kind = ir.Long
	case longs > 1:
		kind = ir.LongLong
	}
	if words["unsigned"] {
		kind++
	}
	return ir.Basic(kind)
}

// declarator is a name with its type.
type declarator struct {
	name     *token.Token // nil if abstract
	in       *scope       // if the name is qualified
	typ      *ir.Type
	params   []param
	isConst  bool       // a member function that does not change its object
	explicit []*ir.Type // the arguments of a template's specialization
	length   *ir.Expr   // of an array, if not constant
}

type param struct {
	name     *token.Token
	typ      *ir.Type
	fallback int // where its default starts, or 0
}

// typeName = specifiers abstract-declarator
func (p *parser) typeName() *ir.Type { return p.declarator(p.baseType()).typ }

func (p *parser) baseType() *ir.Type {
	s := p.specifiers()
	if s.typ == nil {
		return p.namedType()
	}
	return s.typ
}

// pointers = ("*" qualifier* | "&" | "&&")*
func (p *parser) pointers(t *ir.Type) *ir.Type {
	for count := 0; ; count++ {
		switch {
		case count > maxDepth:
			p.fail(p.pos(), "this type is nested too deeply")
		case p.accept("*"):
			t = ir.PointerTo(t)
		case p.accept("&"):
			t = ir.ReferenceTo(t)
		case p.accept("&&"):
			if t.Kind != ir.Reference {
				t = &ir.Type{Kind: ir.Reference, Elem: t, Rvalue: true}
			}
		case qualifiers[p.peek().Text]:
			t = t.WithConst(p.next().Text == "const" || t.Const)
		default:
			return t
		}
	}
}

// declarator = pointers ("(" declarator ")" | name)? suffix*
func (p *parser) declarator(base *ir.Type) (d declarator) {
	defer p.nest()()
	base = p.pointers(base)
	if after := p.ahead(1).Text; p.is("(") && (after == "*" || after == "&") {
		inner := p.at + 1
		p.skipGroup()
		base = p.suffixes(base, &declarator{})
		p.visit(inner, p.scope, func() { d = p.declarator(base); p.expect(")") })
		return d
	}
	saved := p.scope
	if t := p.peek(); t.Kind == token.Name && !keywords[t.Text] && !attributes[t.Text] || t.Text == "operator" || t.Text == "~" {
		base = p.declaredName(&d, base)
	}
	if d.in != nil {
		p.scope = newScope(p.scope)
		p.scope.using = []*scope{d.in}
	}
	d.typ, p.scope = p.suffixes(base, &d), saved
	for p.attribute(&specifiers{}) {
	}
	return d
}

// declaredName also returns the type, which a conversion has in its name.
func (p *parser) declaredName(d *declarator, base *ir.Type) *ir.Type {
	for {
		after := 1
		if sym := p.lookUp(d.in, p.peek().Text); sym != nil && sym.template != nil && p.ahead(1).Text == "<" {
			after = p.pastAngles(1)
		}
		if p.ahead(after).Text != "::" {
			break
		}
		r := reference{name: p.identifier(), in: d.in}
		if r.symbol = p.lookUp(d.in, r.name.Text); after > 1 {
			r.symbol = &symbol{typ: p.instantiate(r.template, p.templateArgs(), r.name.Pos)}
		}
		if d.in = p.scopeOf(r.symbol); d.in == nil {
			p.undeclared(r)
		}
		p.expect("::")
	}
	if target := p.ahead(1); p.is("operator") && target.Kind == token.Name && target.Text != "new" && target.Text != "delete" {
		d.name = &token.Token{Text: conversionName, Pos: p.next().Pos}
		return p.pointers(p.baseType())
	}
	d.name = p.unqualified()
	if sym := p.scope.find(d.name.Text); p.is("<") && sym != nil && sym.funcs != nil {
		d.explicit = p.templateArgs()
	}
	return base
}

// suffix = "[" constant? "]" | "(" params ")" "const"? "noexcept"? ("->" type-name)?
func (p *parser) suffixes(base *ir.Type, d *declarator) *ir.Type {
	switch {
	case p.is("(") && p.startsParams():
		return p.functionType(base, d)
	case !p.is("[") || p.ahead(1).Text == "[":
		return base
	}
	defer p.nest()()
	at, bound := p.next().Pos, (*ir.Expr)(nil)
	p.list("]", func() { bound = p.folded(p.rvalue(p.conditional())) })
	t := ir.ArrayOf(p.suffixes(base, d), -1)
	switch {
	case bound == nil:
	case bound.Op == ir.Unknown:
		t.Params = []*ir.Type{cmp.Or(bound.Object, opaque)}
	case !bound.Type.Kind.IsInteger():
		p.fail(at, "an array's size must be a whole number, not `%v`", bound.Type)
	case bound.Op != ir.Const || p.sizes[t.Elem] != nil:
		if d.length = cmp.Or(d.length, bound); p.scope.local && !p.body.fn.Device {
			keep, bytes := p.keep(p.arithmetic("*", p.convert(bound, sizeType), p.bytesOf(t.Elem, at), at))
			p.add(&ir.Stmt{Kind: ir.Eval, Expr: keep, Pos: at})
			p.sizes[t] = bytes
		}
	case int64(bound.Value) < 0 || bound.Value > maxObjectBytes/uint64(max(p.sizeOf(t.Elem, at), 1)):
		p.fail(at, "an array cannot have %d elements; the simulator allows up to %d GiB", int64(bound.Value), maxObjectBytes>>30)
	default:
		t.Len = int(bound.Value)
	}
	return t
}

// startsParams tells "f(int a)" from "v(n)" and "v(int(x))".
func (p *parser) startsParams() (yes bool) {
	p.visit(p.at+1, p.scope, func() {
		if yes = p.is(")") || p.is("...") || p.is("["); yes {
			return
		}
		if p.startsType() {
			p.baseType()
			yes = !p.is("{") && (!p.is("(") || p.ahead(1).Text == "*" || p.ahead(1).Text == "&")
		} else if t := p.peek(); t.Kind == token.Name && !keywords[t.Text] && !p.scope.local && p.ahead(1).Text != "::" {
			yes = p.scope.find(t.Text) == nil // a type that is misspelt
		}
	})
	return yes
}

func (p *parser) functionType(result *ir.Type, d *declarator) *ir.Type {
	t := &ir.Type{Kind: ir.Function, Elem: result}
	if p.expect("("); p.is("void") && p.ahead(1).Text == ")" {
		p.next()
	}
	outer := p.scope
	p.scope = newScope(outer)
	p.list(")", func() {
		if p.accept("...") {
			if t.Variadic = true; p.pos().InProgram() {
				p.refuse(p.ahead(-1).Pos, "a function with `...` arguments")
			}
			return
		}
		each := p.declarator(p.baseType())
		added := param{name: each.name, typ: each.typ}
		if each.typ.Kind == ir.Array || each.typ.Kind == ir.Function {
			added.typ = each.typ.Decayed()
		} else if each.typ.Kind == ir.Void || hasAuto(each.typ) {
			p.refuse(p.ahead(-1).Pos, "a parameter of type `"+each.typ.String()+"`")
		}
		if each.name != nil { // for decltype in what follows
			p.scope.names[each.name.Text] = &symbol{value: p.deref(&ir.Expr{Op: ir.Const, Type: ir.PointerTo(added.typ.Referent())}, each.name.Pos)}
		}
		if p.accept("=") {
			added.fallback = p.at
			p.skipTo(",", ")")
		}
		d.params, t.Params = append(d.params, added), append(t.Params, added.typ.WithConst(false))
	})
	d.isConst = p.accept("const")
	p.accept("mutable")
	p.accept("noexcept")
	if p.accept("->") {
		t.Elem = p.typeName()
	}
	p.scope = outer
	return t
}

func hasAuto(t *ir.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Kind == ir.Auto
}

// bytesOf is sizeOf for a type that may be an array of variable length.
func (p *parser) bytesOf(t *ir.Type, at token.Pos) *ir.Expr {
	if bytes := p.sizes[t]; bytes != nil {
		return bytes
	}
	return constant(sizeType, uint64(p.sizeOf(t, at)), at)
}

func (p *parser) sizeOf(t *ir.Type, at token.Pos) int {
	if inner := t.Innermost(); inner.Kind == ir.Struct && !inner.Record.Complete || t.Kind == ir.Array && t.Len < 0 && !p.dependent {
		p.fail(at, "the size of `%v` is not known here", t)
	}
	return t.Size()
}
