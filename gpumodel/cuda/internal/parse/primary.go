package parse

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

var indexNames = []string{"threadIdx", "blockIdx", "blockDim", "gridDim"}

// primary = literal | "(" expression ")" | lambda | cast | qualified template-args?
func (p *parser) primary() *ir.Expr {
	t := p.peek()
	switch {
	case t.Kind == token.Number:
		return p.number(p.next())
	case t.Kind == token.Char:
		text := p.next().Unquote()
		if len(text) != 1 {
			p.fail(t.Pos, "single quotes hold one character; put text in double quotes")
		}
		return constant(ir.Basic(ir.Char), uint64(int8(text[0])), t.Pos)
	case t.Kind == token.String:
		var text []byte
		for p.peek().Kind == token.String {
			text = append(text, p.next().Unquote()...)
		}
		return literal(text, t.Pos)
	case p.accept("("):
		if p.is("{") {
			p.refuse(t.Pos, "a statement inside an expression")
		}
		return p.enclosed(")")
	case t.Text == "[":
		return p.lambda()
	case p.accept("true") || p.accept("false"):
		return constant(boolType, arith.Truth(t.Text == "true"), t.Pos)
	case p.accept("nullptr"):
		return constant(nullType, 0, t.Pos)
	case p.accept("this"):
		return p.this(t)
	case p.accept("__func__") || p.accept("__FUNCTION__"):
		return literal([]byte(p.body.fn.Name), t.Pos)
	case p.accept("__PRETTY_FUNCTION__"):
		return literal([]byte(p.body.fn.Type.Elem.String()+" "+strings.Trim(p.body.fn.String(), "`")), t.Pos)
	case p.accept("__is_plain"): // for the library: whether bytes are all that there is to a type
		c := p.classOf(p.templateArgs()[0])
		return constant(boolType, arith.Truth(!c.makes && !c.copies && !c.destroys), t.Pos)
	case slices.Contains(indexNames, t.Text) && p.scope.find(t.Text) == nil:
		return p.index()
	case namedCasts[t.Text] || p.startsType():
		return p.castExpression()
	case t.Text != "::" && t.Text != "operator" && (t.Kind != token.Name || keywords[t.Text]):
		p.unexpected("a value")
	}
	return p.meaning(p.qualified())
}

func literal(text []byte, at token.Pos) *ir.Expr {
	t := ir.ArrayOf(ir.Basic(ir.Char).WithConst(true), len(text)+1)
	return storageOf(&ir.Var{Name: "a string literal", Type: t, Storage: ir.Literal, Initial: text, Pos: at})
}

func (p *parser) number(t *token.Token) *ir.Expr {
	if value, suffix, ok := t.Integer(); ok {
		unsigned, decimal := strings.Contains(suffix, "u"), t.Text[0] != '0'
		kind := [...]ir.Kind{ir.Int, ir.Long, ir.LongLong}[min(strings.Count(suffix, "l"), 2)]
		if kind == ir.Int && (value > math.MaxUint32 || value > math.MaxInt32 && decimal && !unsigned) {
			kind = ir.Long
		}
		if unsigned || value > math.MaxInt64 || kind == ir.Int && value > math.MaxInt32 {
			kind++
		}
		return constant(ir.Basic(kind), value, t.Pos)
	}
	text, kind := strings.ToLower(strings.ReplaceAll(t.Text, "'", "")), ir.Double
	if cut, ok := strings.CutSuffix(text, "f"); ok {
		text, kind = cut, ir.Float
	}
	value, err := strconv.ParseFloat(text, 8*kind.Size())
	if err != nil && !errors.Is(err, strconv.ErrRange) || !strings.ContainsAny(text, ".ep") {
		if strings.HasSuffix(text, "l") && strings.Contains(text, ".") {
			p.refuse(t.Pos, "`long double`")
		}
		p.fail(t.Pos, "`%s` is not a number that C can hold; a float is written like `2.0f`", t.Text)
	}
	if kind == ir.Float {
		return constant(ir.Basic(kind), arith.OfF32(float32(value)), t.Pos)
	}
	return constant(ir.Basic(kind), arith.OfF64(value), t.Pos)
}

// index reads threadIdx or one of its like, with or without an axis.
func (p *parser) index() *ir.Expr {
	name := p.next()
	if !p.body.fn.Device {
		p.fail(name.Pos, "`%s` exists only in device code; is `%s` missing its `__global__` or `__device__`?", name.Text, p.body.fn.Name)
	}
	which := slices.Index(indexNames, name.Text)
	along := func(axis int) *ir.Expr {
		return &ir.Expr{Op: ir.BuiltinIndex, Type: ir.Basic(ir.UInt), Vector: ir.Vector(which), Axis: uint8(axis), Pos: name.Pos}
	}
	if axis := slices.Index([]string{"x", "y", "z"}, p.ahead(1).Text); p.is(".") && axis >= 0 {
		p.at += 2
		return along(axis)
	}
	whole := &ir.Expr{Op: ir.List, Type: voidType, Pos: name.Pos, Args: []*ir.Expr{along(0), along(1), along(2)}}
	return p.temporary(p.libraryType([]string{"uint3", "dim3"}[which/2]), initializer{args: []*ir.Expr{whole}}, name.Pos)
}

func (p *parser) this(at *token.Token) *ir.Expr {
	sym := p.scope.find("this")
	if sym == nil {
		p.fail(at.Pos, "`%s` needs an object, and there is none here", at.Text)
	}
	return p.reach(sym, at, p.body)
}

// meaning returns the expression that a name stands for.
func (p *parser) meaning(r reference) *ir.Expr {
	switch at := r.name.Pos; {
	case r.symbol == nil:
		p.undeclared(r)
	case r.field != nil:
		return p.memberOf(p.deref(p.this(r.name), at), r.field, at)
	case r.funcs != nil:
		set := &overloadSet{name: r.name.Text, funcs: r.funcs}
		if p.is("<") && slices.ContainsFunc(r.funcs, func(f *function) bool { return f.template != nil }) {
			set.explicit = p.templateArgs()
		}
		p.overloads = append(p.overloads, set)
		return &ir.Expr{Op: ir.Overloads, Type: voidType, Value: uint64(len(p.overloads) - 1), Pos: at}
	case r.value == nil:
		p.fail(at, "`%s` is not a value", r.name.Text)
	}
	e := *p.reach(r.symbol, r.name, p.body)
	if v, f := e.Var, p.body.fn; v != nil && v.Storage == ir.Static && !f.Host {
		p.fail(r.name.Pos, "`%s` is the host's variable, which device code cannot reach; pass it as an argument, or declare it `__device__` or `__constant__`", v.Name)
	} else if v != nil && v.Storage >= ir.Shared && !f.Device {
		p.fail(r.name.Pos, "`%s` is shared memory, which exists only in a running block", v.Name)
	}
	e.Pos = r.name.Pos
	return &e
}

// closure is a lambda's object, which gains a member for each variable it uses.
type closure struct {
	class    *class
	outer    *body
	byValue  map[string]bool // by name; "" is the default
	captured map[*symbol]*ir.Field
	sources  []*ir.Expr
}

// reach returns a symbol's value as seen from b, capturing it if b is a lambda's.
func (p *parser) reach(sym *symbol, name *token.Token, b *body) *ir.Expr {
	switch {
	case sym.owner == nil || sym.owner == b || b.fn.Name == "":
		return sym.value
	case p.constants[sym.value.Var] != nil:
		return p.constants[sym.value.Var]
	case b.closure == nil:
		p.fail(name.Pos, "`%s` is a variable of another function", name.Text)
	}
	c := b.closure
	if c.captured[sym] == nil {
		source := p.reach(sym, name, c.outer)
		byValue, named := c.byValue[name.Text]
		t := source.Type
		if !byValue && (named || !c.byValue[""]) && source != sym.owner.self {
			t = ir.ReferenceTo(t)
		}
		c.captured[sym], c.sources = p.addField(c.class, name, t, 0), append(c.sources, source)
	}
	return p.memberOf(p.deref(b.self, name.Pos), c.captured[sym], name.Pos)
}

// lambda = "[" ("=" | "&" | "&"? name)* "]" specifier* ("(" params ")")? block
func (p *parser) lambda() *ir.Expr {
	at := p.next().Pos
	c := &closure{class: p.newClass("lambda", ir.Struct), outer: p.body, byValue: map[string]bool{}, captured: map[*symbol]*ir.Field{}}
	c.class.typ.Record.Name += " on line " + strconv.Itoa(int(at.Line))
	p.list("]", func() {
		byValue, name := !p.accept("&"), ""
		if !p.accept("=") && p.peek().Kind == token.Name {
			name = p.next().Text
		}
		c.byValue[name] = byValue
	})
	words := map[string]bool{"__host__": p.body.fn.Host, "__device__": p.body.fn.Device}
	for modifiers[p.peek().Text] {
		words[p.next().Text] = true
	}
	d := declarator{name: &token.Token{Text: "operator()", Pos: at}, typ: &ir.Type{Kind: ir.Function, Elem: ir.Basic(ir.Auto)}}
	if p.is("(") {
		d.typ = p.functionType(d.typ.Elem, &d)
	}
	if !p.is("{") {
		p.unexpected("`{`")
	}
	f := p.newFunction(specifiers{words: words}, d)
	f.class, f.Key = c.class, f.Key+c.class.typ.Record.Name
	p.visit(f.bodyAt, p.scope, func() { p.readBody(f, c) })
	f.isConst, c.class.scope.names[f.Name] = true, &symbol{funcs: []*function{f}}
	p.complete(c.class)
	return p.made(c.class.typ, at, func(object *ir.Expr) *ir.Expr {
		steps := []*ir.Expr{nothing(at)}
		for i, field := range c.class.typ.Record.Fields {
			steps = append(steps, p.buildField(object.Args[0], field, initializer{args: c.sources[i : i+1]}))
		}
		return sequence(steps...)
	})
}
