package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// function is a function or a function template.
type function struct {
	*ir.Func
	params   []param
	scope    *scope // in which its tokens are read
	class    *class // if it has a this
	bodyAt   int    // 0 until its definition is seen
	usedAt   token.Pos
	template *functionTemplate // if it is one
	origin   *function         // the template that it came from, with args
	args     []*ir.Type

	isConst, explicit, constexpr, defaulted, deleted, used bool
}

// body is a function whose statements are being read.
type body struct {
	fn           *function
	self, result *ir.Expr // the addresses of its object and of a struct that it returns
	block        *ir.Stmt
	open         []*ir.Stmt // the blocks around this place
	temporaries  []*ir.Expr // their cleanups, due at the end of the expression
	guards       map[*ir.Var]*ir.Var
	labels       map[string]*label
	jumps        []jump
	switching    *ir.Stmt
	loops        int
	closure      *closure
}

func hostFunction(name string) *function {
	return &function{Func: &ir.Func{Name: name, Host: true, Type: &ir.Type{Kind: ir.Function, Elem: voidType}}}
}

func newBody(f *function) *body {
	f.Body = &ir.Stmt{Kind: ir.Block, Pos: f.Pos}
	return &body{fn: f, block: f.Body, guards: map[*ir.Var]*ir.Var{}, labels: map[string]*label{}}
}

// prologue has e run before the function's first statement.
func (b *body) prologue(e *ir.Expr) {
	b.fn.Body.List = slices.Insert(b.fn.Body.List, 0, &ir.Stmt{Expr: e})
}

// newFunction reads what follows a function's declarator, and passes its body.
func (p *parser) newFunction(s specifiers, d declarator) *function {
	w := s.words
	f := &function{params: d.params, scope: cmp.Or(d.in, p.scope), isConst: d.isConst, explicit: w["explicit"], constexpr: w["constexpr"]}
	f.Func = &ir.Func{Name: d.name.Text, Type: d.typ, Pos: d.name.Pos, Kernel: w["__global__"], MaxThreads: s.maxThreads}
	f.Device = w["__device__"] || f.Kernel || f.constexpr
	f.Host = w["__host__"] || !f.Device || f.constexpr
	if !f.Pos.InProgram() {
		f.Host, f.Device = library.Sides(f.Pos.File)
	}
	if c := p.enclosingClass(); !w["static"] && !w["friend"] && !p.scope.local {
		f.class = c
	}
	f.Key = fmt.Sprint(f.scope.path, f.Name, " ", f.Type, f.isConst)
	if f.Kernel && f.Type.Elem.Kind != ir.Void && f.Type.Elem.Kind != ir.Dependent {
		p.fail(f.Pos, "a kernel returns `void`; have `%s` write its result through a pointer", f.Name)
	}
	switch {
	case p.accept("="):
		f.defaulted, f.deleted = p.is("default"), !p.is("default")
		f.Host, f.Device = true, true
		p.next()
	case p.is(":") || p.is("{"):
		f.bodyAt = p.at
		for p.accept(":") || p.accept(",") {
			p.skipTo("(", "{")
			p.skipGroup()
		}
		if !p.is("{") {
			p.unexpected("`{`")
		}
		p.skipGroup()
	}
	f.Number = uint64(len(p.functions) + 1)
	p.functions, p.program.Funcs = append(p.functions, f), append(p.program.Funcs, f.Func)
	return f
}

// functionDeclaration reports whether it was a definition.
func (p *parser) functionDeclaration(s specifiers, d declarator) bool {
	if p.scope.local && p.is("{") {
		p.fail(d.name.Pos, "`%s` is defined inside another function; look for a missing `}` above", d.name.Text)
	}
	fresh := p.newFunction(s, d)
	f := p.register(fresh, s, d)
	if f.Name == "main" && f.scope == p.global {
		p.program.Main = f.Func
	}
	switch {
	case fresh.bodyAt == 0 || !f.Pos.InProgram():
	case p.scope.class == nil:
		p.define(f)
	case p.scope.class.template == nil: // once the class is complete
		p.use(f, f.Pos)
	}
	return fresh.bodyAt != 0
}

// register adds f to its scope, or completes an earlier declaration of it.
func (p *parser) register(f *function, s specifiers, d declarator) *function {
	home := cmp.Or(d.in, p.scope)
	if s.words["friend"] || home.local {
		home = p.global
	}
	if f.defaulted && (f.Name != constructorName || len(f.params) > 0) {
		return f // what the class does anyway
	}
	sym := home.names[f.Name]
	if sym == nil || sym.funcs == nil {
		if sym != nil && sym.typ == nil {
			p.fail(f.Pos, "`%s` is already declared in this scope", f.Name)
		}
		sym = &symbol{}
		home.names[f.Name] = sym
	}
	for _, old := range sym.funcs {
		if (old.template == nil) == (f.template == nil) && old.isConst == f.isConst && old.Pos.InProgram() == f.Pos.InProgram() &&
			slices.EqualFunc(old.Type.Params, f.Type.Params, ir.Same) && (f.template == nil && f.Name != conversionName || old.bodyAt == 0) {
			p.redeclare(old, f)
			return old
		}
	}
	if d.in != nil && d.in.class != nil {
		p.fail(f.Pos, "`%s` declares no such member", d.in.class.name)
	}
	sym.funcs = append(sym.funcs, f)
	return f
}

func (p *parser) redeclare(old, f *function) {
	if f.bodyAt != 0 && old.bodyAt != 0 {
		p.fail(f.Pos, "`%s` is already defined, on line %d", f.Name, old.Pos.Line)
	}
	if f.bodyAt == 0 {
		return
	}
	for i := range f.params {
		f.params[i].fallback = cmp.Or(f.params[i].fallback, old.params[i].fallback)
	}
	old.params, old.bodyAt, old.Pos, old.scope = f.params, f.bodyAt, f.Pos, f.scope
	old.Device, old.Kernel, old.MaxThreads = old.Device || f.Device, old.Kernel || f.Kernel, max(old.MaxThreads, f.MaxThreads)
	if old.template != nil {
		old.template.at, old.template.params = f.template.at, f.template.params
	}
}

// use notes that f's body is needed, and reads it now if its type depends on it.
func (p *parser) use(f *function, at token.Pos) {
	if f.deleted {
		p.fail(at, "this needs `%s`, which is deleted", f.Name)
	}
	if !f.used {
		if f.used, f.usedAt = true, at; !at.InProgram() {
			f.usedAt = p.blame
		}
		p.queue = append(p.queue, f)
	}
	if hasAuto(f.Type.Elem) {
		if p.define(f); hasAuto(f.Type.Elem) {
			p.fail(at, "`%s` is used before its `auto` result is known", f.Name)
		}
	}
}

func (p *parser) requireBodies() {
	for _, f := range p.queue {
		if f.Body == nil && f.Pos.InProgram() {
			token.Fail(f.usedAt, "`%s` is declared but never defined; the simulator takes one source file, with its headers", f.Name)
		}
	}
}

// define reads a function's body, once.
func (p *parser) define(f *function) {
	if f.Body != nil {
		return
	}
	if f.bodyAt == 0 {
		p.findDefinition(f)
	}
	if f.bodyAt != 0 || f.defaulted {
		p.visit(f.bodyAt, f.scope, func() { p.blame = f.usedAt; p.readBody(f, nil) })
	}
}

func (p *parser) readBody(f *function, captures *closure) {
	b := newBody(f)
	p.body, p.scope, p.dependent, b.closure = b, newScope(p.scope), false, captures
	p.scope.local = true
	if f.class != nil {
		b.self = storageOf(b.parameter(&ir.Var{Name: "this", Type: ir.PointerTo(f.class.typ.WithConst(f.isConst)), Pos: f.Pos}))
		if captures == nil {
			p.scope.names["this"] = &symbol{value: b.self, owner: b}
		}
	}
	for _, each := range f.params {
		name := cmp.Or(each.name, &token.Token{Pos: f.Pos})
		v := b.parameter(&ir.Var{Name: name.Text, Type: each.typ, Pos: name.Pos})
		if p.sizeOf(v.Type, v.Pos); v.Type.Kind == ir.Struct {
			v.Type = ir.ReferenceTo(v.Type)
		}
		if each.name != nil {
			p.declare(name, &symbol{value: p.nameOf(v), owner: b})
		}
	}
	b.returns(f.Type.Elem)
	if f.Name == constructorName {
		p.constructMembers(b.self, p.memberInitializers(f.class))
	}
	if !f.defaulted {
		block := p.block()
		b.block.List = append(b.block.List, block)
	}
	if f.Name == destructorName {
		b.block.Cleanup = append(b.block.Cleanup, p.destroyMembers(b.self))
	}
	if hasAuto(f.Type.Elem) {
		b.returns(voidType)
	}
	p.resolveJumps()
}

func (b *body) parameter(v *ir.Var) *ir.Var {
	b.fn.Params = append(b.fn.Params, v)
	return v
}

// returns settles the function's result type.
func (b *body) returns(t *ir.Type) {
	settled := *b.fn.Type
	settled.Elem, b.fn.Type = t, &settled
	if t.Kind == ir.Struct {
		v := &ir.Var{Name: "result", Type: ir.PointerTo(t.WithConst(false)), Pos: b.fn.Pos}
		b.fn.Params, b.result = slices.Insert(b.fn.Params, 0, v), storageOf(v)
	}
}

// memberInitializers = (":" name initializer ("," name initializer)*)?
//
// It returns where each starts, for they run in the order of the members.
func (p *parser) memberInitializers(c *class) map[string]int {
	starts := map[string]int{}
	for !p.body.fn.defaulted && (p.accept(":") || p.accept(",")) {
		name := p.identifier()
		if sym := c.scope.names[name.Text]; name.Text != c.name && (sym == nil || sym.field == nil) {
			p.fail(name.Pos, "`%s` has no member `%s`", c.name, name.Text)
		}
		starts[name.Text] = p.at
		p.skipGroup()
	}
	return starts
}

func (p *parser) constructMembers(self *ir.Expr, starts map[string]int) {
	c := p.classOf(self.Type.Elem)
	if at, delegates := starts[c.name]; delegates {
		p.visit(at, p.scope, func() { p.emit(p.build(p.deref(self, self.Pos), p.initializer()), self.Pos) })
		return
	}
	for _, f := range c.typ.Record.Fields {
		if at, given := starts[f.Name]; given {
			p.visit(at, p.scope, func() { p.emit(p.buildField(self, f, p.initializer()), self.Pos) })
		} else {
			p.emit(p.defaultField(self, f), self.Pos)
		}
	}
}

func (f *function) String() string {
	name := f.Name
	if name == constructorName {
		name = f.class.name
	}
	return "`" + name + strings.TrimPrefix(f.Type.String(), f.Type.Elem.String()) + "`"
}
