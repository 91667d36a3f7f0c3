package parse

import (
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

var (
	assignments = wordSet("= += -= *= /= %= &= |= ^= <<= >>=")
	namedCasts  = wordSet("static_cast reinterpret_cast const_cast")
	spelledOut  = map[string]string{"and": "&&", "or": "||", "xor": "^", "not": "!"}
)

// expression = assignment ("," assignment)*
func (p *parser) expression() *ir.Expr {
	e := p.assignment()
	if !p.is(",") {
		return e
	}
	var all []*ir.Expr
	for ; p.accept(","); e = p.assignment() {
		all = append(all, p.discard(e))
	}
	return p.after(sequence(all...), e)
}

// value = assignment | "{" value* "}"
func (p *parser) value() *ir.Expr {
	if !p.is("{") {
		return p.assignment()
	}
	defer p.nest()()
	e := &ir.Expr{Op: ir.List, Type: voidType, Pos: p.next().Pos}
	p.list("}", func() {
		member := ""
		if p.accept(".") {
			member = p.identifier().Text
			p.accept("=")
		}
		item := p.value()
		if e.Args = append(e.Args, item); member != "" {
			p.designated[item] = member
		}
	})
	return e
}

func (p *parser) arguments() (args []*ir.Expr) {
	p.expect("(")
	p.list(")", func() { args = append(args, p.value()) })
	return args
}

// assignment = conditional (assign-op value)? | "throw" assignment?
func (p *parser) assignment() *ir.Expr {
	defer p.nest()()
	if p.is("throw") {
		at := p.next().Pos
		p.skipTo(";", ")", ":")
		return p.libraryCall(at, "__throw")
	}
	e := p.conditional()
	if !assignments[p.peek().Text] {
		return e
	}
	op := p.next()
	return p.assign(op.Text, e, p.value(), op.Pos)
}

// conditional = binary ("?" expression ":" assignment)?
func (p *parser) conditional() *ir.Expr {
	test := p.binaries(1)
	if !p.is("?") {
		return test
	}
	at := p.next().Pos
	yes := p.expression()
	p.expect(":")
	return p.choose(p.truth(test), yes, p.assignment(), at)
}

// binaryOperator returns the operator that stands here, and its tokens.
func (p *parser) binaryOperator() (text string, length int) {
	text = p.peek().Text
	switch second := p.ahead(1); {
	case spelledOut[text] != "":
		return spelledOut[text], 1
	case text != ">":
		return text, 1
	case p.inAngles || second.Text == ">" && p.ahead(2).Text == ">":
		return "", 0
	case second.Text == ">":
		return ">>", 2
	}
	return text, 1
}

// binary = unary (operator unary)*, by precedence
func (p *parser) binaries(lowest int) *ir.Expr {
	depth := p.depth
	for e := p.unary(); ; p.deepen() {
		text, length := p.binaryOperator()
		precedence := ir.Operators[text].Precedence
		if precedence < lowest || p.startsLaunch() {
			p.depth = depth
			return e
		}
		at := p.pos()
		p.at += length
		e = p.binary(text, e, p.binaries(precedence+1), at)
	}
}

// unary = prefix-op unary | "(" type-name ")" unary | sizeof | new | delete | postfix
func (p *parser) unary() *ir.Expr {
	defer p.nest()()
	switch t := p.peek(); t.Text {
	case "+", "-", "!", "~", "*", "&":
		p.next()
		return p.prefix(t.Text, p.unary(), t.Pos)
	case "not":
		p.next()
		return p.prefix("!", p.unary(), t.Pos)
	case "++", "--":
		p.next()
		return p.increment(t.Text, p.unary(), false, t.Pos)
	case "sizeof", "alignof", "__alignof__":
		return p.sizeofExpression()
	case "new":
		return p.newExpression()
	case "delete":
		return p.deleteExpression()
	case "(":
		if target := p.typeInParentheses(); target != nil && p.is("{") {
			return p.postfix(p.temporary(target, initializer{args: []*ir.Expr{p.value()}}, t.Pos))
		} else if target != nil {
			return p.cast(p.unary(), target, t.Pos)
		}
	}
	return p.postfix(p.primary())
}

// typeInParentheses reads "(type)", or reads nothing and returns nil.
func (p *parser) typeInParentheses() *ir.Type {
	start := p.at
	if p.accept("(") && p.startsDeclaration() {
		t := p.typeName()
		p.expect(")")
		return t
	}
	p.at = start
	return nil
}

// unevaluated reads an expression only for its type.
func (p *parser) unevaluated(read func() *ir.Expr) *ir.Expr {
	outer, angles := p.body, p.inAngles
	scratch := hostFunction("")
	scratch.Device = true
	p.body, p.inAngles = newBody(scratch), false
	defer func() { p.body, p.inAngles = outer, angles }()
	if p.dependent {
		p.skipTo(")")
		return &ir.Expr{Op: ir.Unknown, Type: opaque}
	}
	return read()
}

func (p *parser) sizeofExpression() *ir.Expr {
	word := p.next()
	t := p.typeInParentheses()
	if t == nil {
		t = p.unevaluated(p.unary).Type
	}
	switch t = t.Referent(); {
	case isDependent(t):
		return &ir.Expr{Op: ir.Unknown, Type: sizeType}
	case word.Text != "sizeof":
		return constant(sizeType, uint64(t.Align()), word.Pos)
	}
	return p.bytesOf(t, word.Pos)
}

// postfix = primary ("[" expression "]" | arguments | launch | ("." | "->") member | "++" | "--")*
func (p *parser) postfix(e *ir.Expr) *ir.Expr {
	for depth := p.depth; ; p.deepen() {
		switch t := p.peek(); {
		case t.Text == "[":
			p.next()
			index := p.enclosed("]")
			e = p.subscript(e, index, t.Pos)
		case t.Text == "(":
			e = p.call(e, p.arguments(), t.Pos)
		case p.startsLaunch():
			e = p.launch(e)
		case p.accept("."):
			e = p.member(e)
		case p.accept("->"):
			if e.Type.Kind == ir.Struct {
				if e = p.overloaded("->", t.Pos, e); e == nil {
					p.fail(t.Pos, "this is a struct and not a pointer to one; write `.` in place of `->`")
				}
			}
			e = p.member(p.prefix("*", e, t.Pos))
		case t.Text == "++" || t.Text == "--":
			e = p.increment(p.next().Text, e, true, t.Pos)
		default:
			p.depth = depth
			return e
		}
	}
}

func (p *parser) enclosed(closer string) *ir.Expr {
	saved := p.inAngles
	p.inAngles = false
	e := p.expression()
	p.expect(closer)
	p.inAngles = saved
	return e
}

func (p *parser) member(object *ir.Expr) *ir.Expr {
	p.accept("template")
	name := p.unqualified()
	if name.Text == destructorName {
		p.arguments()
		return p.destroy(object)
	}
	if object.Type.Kind == ir.Pointer {
		p.fail(name.Pos, "this is a pointer, `%v`; write `->` in place of `.`", object.Type)
	}
	c := p.classOf(object.Type)
	sym := c.scope.names[name.Text]
	if object.Type.Kind != ir.Struct || sym == nil {
		var known []string
		for each := range c.scope.names {
			known = append(known, each)
		}
		if strings.HasPrefix(c.scope.path, "std::") || c.name == "cudaDeviceProp" {
			p.fail(name.Pos, "`%s` of `%v` is not supported by the simulator, or does not exist%s", name.Text, object.Type, suggestion(name.Text, known))
		}
		p.fail(name.Pos, "`%v` has no member `%s`%s", object.Type, name.Text, suggestion(name.Text, known))
	}
	if sym.field != nil {
		return p.memberOf(object, sym.field, name.Pos)
	}
	e := p.meaning(reference{symbol: sym, name: name})
	if e.Op == ir.Overloads {
		p.overloads[e.Value].object = object
	}
	return e
}

// startsLaunch also takes "<< <", which some editors make of "<<<".
func (p *parser) startsLaunch() bool { return p.is("<<<") || p.is("<<") && p.ahead(1).Text == "<" }

// launch = "<<<" grid "," block ("," shared-bytes ("," stream)?)? ">>>" arguments
func (p *parser) launch(kernel *ir.Expr) *ir.Expr {
	at := p.next().Pos
	p.accept("<")
	config := []*ir.Expr{p.value()}
	for p.accept(",") {
		config = append(config, p.value())
	}
	for range 3 {
		if !p.accept(">") {
			p.unexpected("`>>>`")
		}
	}
	if len(config) < 2 || len(config) > 4 {
		p.fail(at, "a launch takes `<<<grid, block>>>`, and then perhaps shared bytes and a stream")
	}
	if p.body.fn.Device {
		p.refuse(at, "launching a kernel from device code")
	}
	args, shared := p.arguments(), constant(sizeType, 0, at)
	if len(config) > 2 {
		shared = p.convert(config[2], sizeType)
	}
	if len(config) > 3 {
		shared = sequence(p.convert(config[3], p.libraryType("cudaStream_t")), shared)
	}
	var target *ir.Expr
	var params []param
	if kernel.Op == ir.Overloads {
		f := p.resolve(p.overloads[kernel.Value], args, kernel.Pos)
		if !f.Kernel {
			p.fail(kernel.Pos, "`%s` is not a kernel; declare it `__global__` to launch it", f.Name)
		}
		target, params, args = p.pointerTo(f, at), f.params, p.withFallbacks(f, args)
	} else {
		target, params = p.functionPointer(kernel, len(args), at)
	}
	dim3 := p.libraryType("dim3")
	e := &ir.Expr{Op: ir.Launch, Type: voidType, Pos: kernel.Pos, Args: []*ir.Expr{target, p.pass(dim3, config[0]), p.pass(dim3, config[1]), shared}}
	for i, arg := range args {
		e.Args = append(e.Args, p.pass(params[i].typ, arg))
	}
	return e
}

// new = "new" ("(" address ")")? type ("[" expression "]" suffix*)? initializer?
func (p *parser) newExpression() *ir.Expr {
	at := p.next().Pos
	var place, count *ir.Expr
	if p.accept("(") {
		place = p.rvalue(p.enclosed(")"))
	}
	t := p.pointers(p.baseType())
	if p.accept("[") {
		count = p.convert(p.enclosed("]"), longType)
		if p.is("[") {
			t = p.suffixes(t, &declarator{})
		}
	}
	if t.Kind == ir.Void || t.Kind == ir.Reference || hasAuto(t) {
		p.fail(at, "`new` cannot make a `%v`", t)
	}
	var init initializer
	if p.is("(") || p.is("{") {
		init = p.initializer()
	}
	bytes, first := constant(longType, uint64(p.sizeOf(t, at)), at), nothing(at)
	if count != nil {
		first, count = p.keep(count)
		bytes = p.arithmetic("*", count, bytes, at)
	}
	if place == nil || place.Type.Kind != ir.Pointer {
		place = p.libraryCall(at, "malloc", bytes) // which gives zeros
	}
	keep, address := p.keep(p.cast(place, ir.PointerTo(t), at))
	built := nothing(at)
	switch {
	case count == nil:
		built = p.build(p.deref(address, at), init)
	case len(init.args) == 1 && init.args[0].Op == ir.List && len(init.args[0].Args) > 0:
		built = p.initialize(p.deref(p.bytesOn(address, 0, ir.ArrayOf(t, p.countElements(t, init.args[0]))), at), init.args[0])
	case p.classOf(t).makes:
		built = p.repeat(count, func(i *ir.Expr) *ir.Expr { return p.build(p.subscript(address, i, at), initializer{}) })
	}
	return sequence(first, keep, built, address)
}

// delete = "delete" ("[" "]")? unary
func (p *parser) deleteExpression() *ir.Expr {
	at := p.next().Pos
	if p.accept("[") {
		p.expect("]")
	}
	keep, address := p.keep(p.rvalue(p.unary()))
	if address.Type.Kind != ir.Pointer {
		p.fail(at, "`delete` needs a pointer, not `%v`", address.Type)
	}
	if t := address.Type.Elem; p.classOf(t).destroys {
		count := p.arithmetic("/", p.libraryCall(at, "__allocated", address), constant(longType, uint64(max(t.Size(), 1)), at), at)
		keep = sequence(keep, p.repeat(count, func(i *ir.Expr) *ir.Expr {
			return p.destroy(p.subscript(address, p.arithmetic("-", p.arithmetic("-", count, i, at), constant(longType, 1, at), at), at))
		}))
	}
	return sequence(keep, p.libraryCall(at, "free", address))
}

// castExpression = cast-word "<" type-name ">" "(" expression ")" | type (arguments | braces)
func (p *parser) castExpression() *ir.Expr {
	at := p.pos()
	if namedCasts[p.peek().Text] {
		p.next()
		p.expect("<")
		t := p.typeName()
		p.expect(">")
		p.expect("(")
		return p.cast(p.enclosed(")"), t, at)
	}
	t := p.baseType()
	if t.Kind == ir.Dependent && !p.is("(") {
		return &ir.Expr{Op: ir.Unknown, Type: intType, Pos: at}
	}
	if !p.is("(") && !p.is("{") {
		token.Fail(at, "expected a value, and `%v` is a type", t)
	}
	init := p.initializer()
	if len(init.args) == 1 && init.direct {
		return p.cast(init.args[0], t, at)
	}
	return p.temporary(t, init, at)
}
