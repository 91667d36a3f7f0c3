package parse

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// declaration = ";" | namespace | using | template | static-assert | linkage
//
//	| specifiers (function | declarator initializer? ("," declarator initializer?)* ";")
func (p *parser) declaration() {
	defer p.nest()()
	switch {
	case p.accept(";"):
	case p.is("namespace"):
		p.namespace()
	case p.is("using"):
		p.using()
	case p.is("template"):
		p.template()
	case p.is("static_assert"):
		p.staticAssert()
	case p.is("extern") && p.ahead(1).Kind == token.String:
		if p.at += 2; !p.accept("{") {
			p.declaration()
			return
		}
		for !p.accept("}") {
			p.declaration()
		}
	case p.is("main") && p.ahead(1).Text == "(": // old C, which g++ still takes
		p.declarators(specifiers{typ: intType})
	default:
		p.declarators(p.specifiers())
	}
}

func (p *parser) declarators(s specifiers) {
	if p.accept(";") {
		if p.scope.class != nil && s.typ != nil && s.typ.Kind == ir.Struct && p.classOf(s.typ).name == "" {
			p.embed(s.typ)
		}
		return
	}
	for more := true; more; more = p.accept(",") {
		d := p.namedDeclarator(s)
		switch {
		case s.words["typedef"]:
			if r := d.typ.Record; r != nil && r.Name == "unnamed struct" {
				r.Name = d.name.Text
			}
			p.declare(d.name, &symbol{typ: d.typ})
		case d.typ.Kind == ir.Function:
			if p.functionDeclaration(s, d) {
				return
			}
		case p.scope.class != nil && !s.words["static"]:
			p.field(s, d)
		default:
			p.variable(s, d)
		}
	}
	p.expect(";")
}

func (p *parser) namedDeclarator(s specifiers) declarator {
	if s.words["auto"] && (p.is("[") || p.is("&") && p.ahead(1).Text == "[") {
		p.refuse(p.pos(), "a structured binding")
	}
	d := p.declarator(cmp.Or(s.typ, voidType))
	switch {
	case d.name == nil:
		p.unexpected("a name")
	case s.typ == nil && d.typ.Kind != ir.Function:
		p.fail(d.name.Pos, "`%s` has no type", d.name.Text)
	case s.typ == nil && d.name.Text != destructorName && d.name.Text != conversionName:
		d.name = &token.Token{Text: constructorName, Pos: d.name.Pos}
	}
	return d
}

// namespace = "namespace" name? ("{" declaration* "}" | "=" qualified ";")
func (p *parser) namespace() {
	p.next()
	outer := p.scope
	for more := !p.is("{"); more; more = p.accept("::") {
		name := p.identifier()
		if p.accept("=") {
			p.declare(name, &symbol{space: p.namedSpace()})
			p.expect(";")
			return
		}
		if old := p.scope.names[name.Text]; old == nil || old.space == nil {
			space := newScope(p.scope)
			if space.path += name.Text + "::"; space.path == "std::" && p.std != nil {
				p.refuse(name.Pos, "adding to namespace std")
			}
			p.declare(name, &symbol{space: space})
		}
		p.scope = p.scope.names[name.Text].space
	}
	for p.expect("{"); !p.accept("}"); {
		p.declaration()
	}
	p.scope = outer
}

func (p *parser) namedSpace() *scope {
	r := p.qualified()
	if r.symbol == nil || r.space == nil {
		p.undeclared(r)
	}
	return r.space
}

// using = "using" ("namespace" qualified | name "=" type-name | qualified) ";"
func (p *parser) using() {
	switch p.next(); {
	case p.accept("namespace"):
		space := p.namedSpace()
		p.scope.using = append(append(p.scope.using, space), space.using...)
	case p.ahead(1).Text == "=":
		name := p.identifier()
		p.next()
		p.declare(name, &symbol{typ: p.typeName()})
	default:
		r := p.qualified()
		if r.symbol == nil {
			p.undeclared(r)
		}
		shared := *merged(p.scope.names[r.name.Text], r.symbol)
		p.scope.names[r.name.Text] = &shared
	}
	p.expect(";")
}

func (p *parser) staticAssert() {
	at, message := p.next().Pos, ""
	p.expect("(")
	holds := p.constantInt() != 0
	for p.accept(","); p.peek().Kind == token.String; {
		message += string(p.next().Unquote())
	}
	p.expect(")")
	if p.expect(";"); !holds {
		p.fail(at, "the static assertion failed: %s", message)
	}
}

// initializer is what follows a variable's name.
type initializer struct {
	args   []*ir.Expr
	direct bool // in parentheses
}

// initializer = "=" value | "(" arguments ")" | braces
func (p *parser) initializer() (init initializer) {
	switch {
	case p.accept("=") || p.is("{"):
		init.args = []*ir.Expr{p.value()}
	case p.is("("):
		init.args, init.direct = p.arguments(), true
	}
	return init
}

func (p *parser) storageOf(s specifiers, name *token.Token) ir.Storage {
	onDevice := p.scope.local && p.body.fn.Device
	switch w := s.words; {
	case w["__shared__"] && p.scope.local && !onDevice:
		p.fail(name.Pos, "`__shared__` memory belongs to a block, so declare `%s` in a kernel", name.Text)
	case w["__shared__"] && w["extern"]:
		return ir.DynamicShared
	case w["__shared__"]:
		return ir.Shared
	case (w["__constant__"] || w["__device__"] || w["__managed__"]) && p.scope.local && !onDevice:
		p.fail(name.Pos, "declare the device variable `%s` outside all functions", name.Text)
	case w["__constant__"]:
		return ir.Constant
	case w["__managed__"]:
		return ir.Managed
	case w["__device__"] || w["static"] && onDevice && !p.body.fn.Host:
		return ir.Device
	case w["static"] || !p.scope.local:
		return ir.Static
	}
	return ir.Local
}

func (p *parser) variable(s specifiers, d declarator) {
	v := &ir.Var{Name: d.name.Text, Type: d.typ, Pos: d.name.Pos, Storage: p.storageOf(s, d.name)}
	if s.words["constexpr"] {
		v.Type = v.Type.WithConst(true)
	}
	if v.Storage == ir.Local && s.words["extern"] {
		return // names a global, which is found without this
	}
	if d.length != nil {
		p.variableArray(v, d)
		return
	}
	outer, outerBody := p.scope, p.body
	defer func() { p.scope, p.body = outer, outerBody }()
	p.scope = cmp.Or(d.in, p.scope)
	sym := &symbol{value: p.nameOf(v)}
	if old := p.scope.names[v.Name]; old != nil && old.value != nil && (old.undefined || s.words["extern"]) && old.value.Var != nil {
		sym, old.value.Var.Type = old, v.Type
		v = old.value.Var
	} else {
		p.declare(d.name, sym)
	}
	switch {
	case v.Storage == ir.Local:
		sym.owner = p.body
	case v.Storage != ir.Static:
		p.body = p.prepare
	case !outer.local:
		p.body = p.start
	}
	v.Key = fmt.Sprint(outerBody.fn.Key, p.scope.path, v.Name, ":", v.Pos.Line)
	init := p.initializer()
	sym.undefined = init.args == nil && (s.words["extern"] || outer.class != nil)
	v.Type = p.completed(v, init)
	sym.value = p.nameOf(v)
	if v.Storage == ir.Local {
		p.emit(p.defineLocal(v, init), v.Pos)
	} else if !sym.undefined {
		p.defineGlobal(v, init)
	}
}

// completed works out what a declaration leaves to its initializer: auto, or an
// array's length.
func (p *parser) completed(v *ir.Var, init initializer) *ir.Type {
	t := v.Type
	switch unsized := t.Kind == ir.Array && t.Len < 0; {
	case t.Kind == ir.Void:
		p.fail(v.Pos, "the variable `%s` cannot be of type void", v.Name)
	case unsized && v.Storage == ir.DynamicShared:
		return t
	case (unsized || hasAuto(t) || t.Kind == ir.Reference) && len(init.args) != 1:
		p.fail(v.Pos, "`%s` needs an initializer, as it is of type `%v`", v.Name, t)
	case hasAuto(t):
		t = p.deduceAuto(t, init.args[0])
	case unsized:
		t = ir.ArrayOf(t.Elem, p.countElements(t.Elem, init.args[0]))
	}
	p.sizeOf(t, v.Pos)
	return t
}

// nameOf returns what a variable's name means.
func (p *parser) nameOf(v *ir.Var) *ir.Expr {
	if v.Type.Kind == ir.Reference {
		return p.deref(storageOf(v), v.Pos)
	}
	return storageOf(v)
}

// storageOf returns a variable's own storage, which for a reference is the pointer.
func storageOf(v *ir.Var) *ir.Expr {
	e := &ir.Expr{Op: ir.Variable, Type: v.Type, Var: v, Pos: v.Pos}
	if v.Type.Kind == ir.Reference {
		e.Type = ir.PointerTo(v.Type.Elem)
	}
	return e
}

// firstValue returns what a scalar or reference starts as, noting it if constant.
func (p *parser) firstValue(v *ir.Var, init initializer) *ir.Expr {
	switch {
	case len(init.args) == 0:
		return constant(v.Type, 0, v.Pos)
	case len(init.args) > 1:
		p.fail(v.Pos, "a `%v` takes one value, not %d", v.Type, len(init.args))
	case v.Type.Kind == ir.Reference:
		return p.bind(v.Type, init.args[0])
	}
	value := p.convert(init.args[0], v.Type)
	if v.Type.Const {
		if value = p.folded(value); value.Op == ir.Const {
			p.constants[v] = value
		}
	}
	return value
}

func (p *parser) defineLocal(v *ir.Var, init initializer) *ir.Expr {
	b := p.body
	b.fn.Locals = append(b.fn.Locals, v)
	if v.Type.Kind != ir.Struct && v.Type.Kind != ir.Array {
		e := declareAs(v, p.firstValue(v, init))
		if v.Type.Kind == ir.Reference { // keeps its temporary alive
			b.block.Cleanup, b.temporaries = append(b.temporaries, b.block.Cleanup...), nil
		}
		return e
	}
	e := p.build(storageOf(v), init)
	if !p.classOf(v.Type).destroys {
		return e
	}
	raise, cleanup := p.guard(v)
	b.block.Cleanup = append([]*ir.Expr{cleanup}, b.block.Cleanup...)
	return sequence(e, raise)
}

func (p *parser) defineGlobal(v *ir.Var, init initializer) {
	var e *ir.Expr
	switch {
	case v.Storage >= ir.Shared && init.args != nil:
		p.fail(v.Pos, "`__shared__` memory cannot have an initializer; have one thread set `%s`, and then call `__syncthreads()`", v.Name)
	case v.Storage >= ir.Shared:
		return
	case v.Type.Kind == ir.Struct || v.Type.Kind == ir.Array:
		e = p.build(storageOf(v), init)
	default:
		value := p.firstValue(v, init)
		if value.Op == ir.Const {
			if v.Initial = binary.LittleEndian.AppendUint64(nil, value.Value); v.Type.Const && v.Storage == ir.Static {
				v.Storage = ir.Literal
			}
			return
		}
		e = p.store(storageOf(v), value)
	}
	switch {
	case v.Storage != ir.Static || !p.scope.local:
		if p.classOf(v.Type).destroys && v.Storage == ir.Static {
			finish := p.program.DestroyHost.Body
			finish.List = append([]*ir.Stmt{{Expr: p.destroy(storageOf(v)), Pos: v.Pos}}, finish.List...)
		}
	case p.body.fn.Device:
		p.refuse(v.Pos, "a static variable that is not a plain number, in a `__host__ __device__` function,")
	default: // on the first pass only
		done := storageOf(&ir.Var{Name: v.Name, Key: v.Key + " done", Type: boolType, Storage: ir.Static, Pos: v.Pos})
		e = when(p.not(done), sequence(e, p.store(done, constant(boolType, 1, v.Pos))))
	}
	p.emit(e, v.Pos)
}

// variableArray declares a host array of a length that is not constant, as g++ allows.
func (p *parser) variableArray(v *ir.Var, d declarator) {
	if v.Storage != ir.Local || p.body.fn.Device || v.Type.Kind != ir.Array {
		hint := "make it `const`, `constexpr` or a `#define`"
		if v.Storage == ir.Shared {
			hint += ", or declare `extern __shared__` and give the size in the launch"
		}
		p.fail(d.length.Pos, "the size of `%s` must be known when compiling; %s", v.Name, hint)
	}
	if init := p.initializer(); init.args != nil && (len(init.args[0].Args) > 1 || len(init.args[0].Args) == 1 && !isZero(init.args[0].Args[0])) {
		p.refuse(v.Pos, "an initializer for an array of variable length")
	}
	bytes := p.bytesOf(v.Type, v.Pos)
	v.Type = ir.ReferenceTo(v.Type)
	b := p.body
	b.fn.Locals = append(b.fn.Locals, v)
	p.declare(d.name, &symbol{value: p.nameOf(v), owner: b})
	p.emit(declareAs(v, p.libraryCall(v.Pos, "malloc", bytes)), v.Pos)
	release := sequence(p.libraryCall(v.Pos, "free", storageOf(v)), p.store(storageOf(v), constant(nullType, 0, v.Pos)))
	b.block.Cleanup = append([]*ir.Expr{release}, b.block.Cleanup...)
	b.prologue(declareAs(v, constant(nullType, 0, token.Pos{})))
}
