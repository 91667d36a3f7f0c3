package parse

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// The names under which a class keeps its special members.
const (
	constructorName = "constructor"
	destructorName  = "~"
	conversionName  = "operator T"
)

// class is what the parser knows of a struct or enum beyond its layout.
type class struct {
	name     string
	typ      *ir.Type
	scope    *scope
	isUnion  bool
	defaults map[*ir.Field]int // where a member's initializer starts
	template *classTemplate
	args     []*ir.Type
	fields   int // bytes in them
	// Whether making, copying, assigning or destroying one takes more than bytes.
	makes, copies, assigns, destroys bool
}

func (p *parser) newClass(name string, kind ir.Kind) *class {
	c := &class{name: name, typ: &ir.Type{Kind: kind, Record: &ir.Record{Name: cmp.Or(name, "unnamed struct"), Align: 1}}, defaults: map[*ir.Field]int{}}
	c.scope = newScope(p.scope)
	c.scope.path, c.scope.local = p.scope.path+name+"::", false
	if p.classes[c.typ.Record] = c; kind == ir.Struct {
		c.scope.class = c
	}
	return c
}

// classOf returns the class of a struct or of an array's structs, or an empty one.
func (p *parser) classOf(t *ir.Type) *class {
	if t = t.Innermost(); t.Kind == ir.Struct {
		return p.classes[t.Record]
	}
	return &noClass
}

var noClass = class{scope: &scope{}}

func (c *class) members(name string) []*function {
	if sym := c.scope.names[name]; sym != nil {
		return sym.funcs
	}
	return nil
}

// tagged = ("struct" | "class" | "union" | "enum" "class"?) attribute* name? (members | enumerators)?
func (p *parser) tagged() *ir.Type {
	word, kind := p.next().Text, ir.Struct
	scoped := word == "enum" && (p.accept("class") || p.accept("struct"))
	if word == "enum" {
		kind = ir.Int
	}
	var s specifiers
	for p.attribute(&s) {
	}
	name := &token.Token{Pos: p.pos()}
	if after := p.ahead(1).Text; after == "::" || after == "<" {
		return p.namedType()
	} else if !p.is("{") && !p.is(":") {
		name = p.identifier()
	}
	defines := p.is("{") || p.is(":")
	t := p.scope.tags[name.Text]
	for outer := p.scope; outer != nil && t == nil && !defines && !p.is(";"); outer = outer.parent {
		if t = outer.tags[name.Text]; t == nil && outer.names[name.Text] != nil {
			t = outer.names[name.Text].typ
		}
	}
	if t == nil {
		t = p.newClass(name.Text, kind).typ
		p.declareTag(name, t)
	}
	switch {
	case !defines:
	case t.Record.Complete || t.Kind != kind:
		p.fail(name.Pos, "`%s` is already defined", name.Text)
	case word == "enum":
		p.enumerators(p.classes[t.Record], scoped)
	default:
		t.Record.Align = max(s.align, 1)
		p.classes[t.Record].isUnion = word == "union"
		p.members(p.classes[t.Record])
	}
	return t
}

func (p *parser) declareTag(name *token.Token, t *ir.Type) {
	if name.Text == "" {
		return
	}
	if p.scope.tags == nil {
		p.scope.tags = map[string]*ir.Type{}
	}
	if p.scope.tags[name.Text] = t; p.scope.names[name.Text] == nil {
		p.scope.names[name.Text] = &symbol{typ: t}
	}
}

// enumerators = (":" type)? "{" (name ("=" constant)? ",")* "}"
func (p *parser) enumerators(c *class, scoped bool) {
	if p.accept(":") {
		if c.typ.Kind = p.baseType().Kind; !c.typ.Kind.IsInteger() {
			p.fail(p.pos(), "an enum is based on an integer type")
		}
	}
	p.expect("{")
	outer, value := p.scope, 0
	p.scope = c.scope
	p.list("}", func() {
		name := p.identifier()
		if p.accept("=") {
			value = p.constantInt()
		}
		sym := &symbol{value: constant(c.typ, uint64(value), name.Pos)}
		if c.typ.Kind == ir.Int && int(int32(value)) != value {
			sym.value.Type = longType
		}
		if p.declare(name, sym); !scoped {
			outer.names[name.Text] = sym
		}
		value++
	})
	p.scope, c.typ.Record.Complete = outer, true
}

// members = "{" (access ":" | declaration)* "}"
func (p *parser) members(c *class) {
	defer p.nest()()
	if p.is(":") {
		p.refuse(p.pos(), "inheritance")
	}
	p.expect("{")
	outer, angles := p.scope, p.inAngles
	p.scope, p.inAngles = c.scope, false
	c.scope.names[c.name] = &symbol{typ: c.typ, template: c.template}
	for !p.accept("}") {
		if p.accept("public") || p.accept("private") || p.accept("protected") {
			p.expect(":")
		} else {
			p.declaration()
		}
	}
	var s specifiers
	for p.attribute(&s) {
	}
	p.scope, p.inAngles = outer, angles
	c.typ.Record.Align = max(c.typ.Record.Align, s.align)
	p.complete(c)
}

func (p *parser) complete(c *class) {
	r := c.typ.Record
	r.Size, r.Complete = roundUp(max(r.Size, 1), r.Align), true
	r.Padded = r.Padded || c.fields != r.Size
	c.makes = c.makes || len(c.defaults) > 0 || c.members(constructorName) != nil
	c.copies = c.copies || c.copier(constructorName) != nil
	c.assigns = c.assigns || c.copier("operator=") != nil
	c.destroys = c.destroys || c.members(destructorName) != nil
}

// copier returns the member of that name which takes one of its own class.
func (c *class) copier(name string) *function {
	funcs := c.members(name)
	if i := slices.IndexFunc(funcs, func(f *function) bool {
		return f.template == nil && len(f.params) == 1 && !f.params[0].typ.Rvalue && ir.Alike(f.params[0].typ.Referent(), c.typ)
	}); i >= 0 {
		return funcs[i]
	}
	return nil
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (p *parser) addField(c *class, name *token.Token, t *ir.Type, align int) *ir.Field {
	r, size := c.typ.Record, p.sizeOf(t, name.Pos)
	align = max(align, t.Align())
	f := &ir.Field{Name: name.Text, Type: t, Offset: roundUp(r.Size, align)}
	if c.isUnion {
		f.Offset = 0
	}
	r.Fields, r.Size, r.Align = append(r.Fields, f), max(r.Size, f.Offset+size), max(r.Align, align)
	if r.Size > maxObjectBytes {
		p.fail(name.Pos, "`%s` is larger than %d GiB", r.Name, maxObjectBytes>>30)
	}
	inner := p.classOf(t)
	c.fields += size
	r.Padded = r.Padded || inner.typ != nil && inner.typ.Record.Padded
	c.makes, c.copies = c.makes || inner.makes, c.copies || inner.copies
	c.assigns, c.destroys = c.assigns || inner.assigns, c.destroys || inner.destroys
	return f
}

func (p *parser) field(s specifiers, d declarator) {
	switch {
	case p.is(":"):
		p.refuse(p.pos(), "a bit-field")
	case d.length != nil || d.typ.Kind == ir.Void || hasAuto(d.typ):
		p.fail(d.name.Pos, "the member `%s` needs a type of constant size", d.name.Text)
	}
	c := p.scope.class
	f := p.addField(c, d.name, d.typ, s.align)
	p.declare(d.name, &symbol{field: f})
	if p.accept("=") || p.is("{") {
		c.defaults[f] = p.at
		p.skipTo(",", ";")
	}
}

// embed makes the members of an unnamed struct or union those of its class.
func (p *parser) embed(t *ir.Type) {
	whole := p.addField(p.scope.class, &token.Token{Pos: p.pos()}, t, 0)
	for name, sym := range p.classOf(t).scope.names {
		if f := sym.field; f != nil {
			p.scope.names[name] = &symbol{field: &ir.Field{Name: name, Type: f.Type, Offset: whole.Offset + f.Offset}}
		}
	}
}

// storedAt returns a member's own storage, which for a reference is the pointer.
func (p *parser) storedAt(address *ir.Expr, f *ir.Field) *ir.Expr {
	t := f.Type
	if t.Kind == ir.Reference {
		t = ir.PointerTo(t.Elem)
	}
	return p.deref(p.bytesOn(address, f.Offset, t), address.Pos)
}

func (p *parser) memberOf(object *ir.Expr, f *ir.Field, at token.Pos) *ir.Expr {
	e := p.storedAt(p.address(object), f)
	if e.Pos = at; f.Type.Kind == ir.Reference {
		return p.deref(e, at)
	}
	e.Type = e.Type.WithConst(e.Type.Const || object.Type.Const)
	return e
}
