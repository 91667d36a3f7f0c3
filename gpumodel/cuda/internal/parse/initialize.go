package parse

import (
	"cmp"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// The making, copying and destroying of objects. A target here is an object that
// can be named many times over with no effect.

// temporary returns T(…) or T{…}.
func (p *parser) temporary(t *ir.Type, init initializer, at token.Pos) *ir.Expr {
	switch {
	case t.Kind == ir.Struct || t.Kind == ir.Array:
		return p.made(t, at, func(object *ir.Expr) *ir.Expr { return p.build(object, init) })
	case len(init.args) > 1:
		p.fail(at, "a `%v` takes one value, not %d", t, len(init.args))
	case len(init.args) == 1:
		return p.convert(init.args[0], t)
	}
	return constant(t, 0, at)
}

func (p *parser) build(target *ir.Expr, init initializer) *ir.Expr {
	c, isStruct := p.classOf(target.Type), target.Type.Kind == ir.Struct
	switch args := init.args; {
	case len(args) == 0 && init.direct:
		return p.initialize(target, p.node(ir.List, voidType, target.Pos))
	case len(args) == 0:
		return p.defaultInitialize(target)
	case len(args) == 1 && (!init.direct || !isStruct || ir.Alike(args[0].Type, target.Type) || c.members(constructorName) == nil):
		return p.initialize(target, args[0])
	case !isStruct || c.members(constructorName) == nil:
		p.fail(target.Pos, "`%v` has no constructor; put its values in braces", target.Type)
	}
	return p.construct(target, init.args)
}

func (p *parser) construct(target *ir.Expr, args []*ir.Expr) *ir.Expr {
	c := p.classOf(target.Type)
	return p.invoke(p.resolve(&overloadSet{name: c.name, funcs: c.members(constructorName)}, args, target.Pos), target, args, target.Pos)
}

func (p *parser) buildField(address *ir.Expr, f *ir.Field, init initializer) *ir.Expr {
	if f.Type.Kind != ir.Reference {
		return p.build(p.storedAt(address, f), init)
	}
	if len(init.args) != 1 {
		p.fail(address.Pos, "the reference `%s` needs something to refer to", f.Name)
	}
	value := init.args[0]
	if value.Op == ir.List && len(value.Args) == 1 {
		value = value.Args[0]
	}
	return p.store(p.storedAt(address, f), p.bind(f.Type, value))
}

// defaultField gives a member what the class says, when nothing else does.
func (p *parser) defaultField(address *ir.Expr, f *ir.Field) (e *ir.Expr) {
	c := p.classOf(address.Type.Elem)
	if c.defaults[f] == 0 {
		return p.defaultInitialize(p.storedAt(address, f))
	}
	in := newScope(c.scope)
	in.names["this"] = &symbol{value: address}
	p.visit(c.defaults[f], in, func() { e = p.buildField(address, f, initializer{args: []*ir.Expr{p.value()}}) })
	return e
}

func (p *parser) defaultInitialize(target *ir.Expr) *ir.Expr {
	switch c := p.classOf(target.Type); {
	case !c.makes:
		return nothing(target.Pos)
	case target.Type.Kind == ir.Array:
		return p.eachElement(target, 0, func(element, _ *ir.Expr) *ir.Expr { return p.defaultInitialize(element) })
	case c.members(constructorName) != nil:
		return p.construct(target, nil)
	}
	return p.eachField(target, p.defaultField)
}

func (p *parser) eachElement(array *ir.Expr, first int, step func(element, index *ir.Expr) *ir.Expr) *ir.Expr {
	at := array.Pos
	return p.repeat(constant(longType, uint64(array.Type.Len-first), at), func(i *ir.Expr) *ir.Expr {
		i = p.arithmetic("+", i, constant(longType, uint64(first), at), at)
		return step(p.subscript(array, i, at), i)
	})
}

func (p *parser) eachField(object *ir.Expr, step func(address *ir.Expr, f *ir.Field) *ir.Expr) *ir.Expr {
	defer p.nest()()
	var steps []*ir.Expr
	for _, f := range object.Type.Record.Fields {
		steps = append(steps, p.discard(step(p.address(object), f)))
	}
	return sequence(append(steps, nothing(object.Pos))...)
}

// initialize gives target its first value, as "T target = value" does.
func (p *parser) initialize(target, value *ir.Expr) *ir.Expr {
	defer p.nest()()
	t := target.Type
	switch {
	case t.Kind != ir.Struct && t.Kind != ir.Array:
		return p.store(target, p.convert(value, t))
	case value.Op == ir.List:
		return p.initializeFromList(target, value)
	case value.Op == ir.Make && ir.Alike(value.Type, t):
		return place(value, p.address(target))
	case fillsChars(t, value):
		if value.Type.Len > t.Len {
			p.fail(value.Pos, "this text needs %d chars with its final 0, and the array has %d", value.Type.Len, t.Len)
		}
		return sequence(p.zero(target), p.copyBytes(p.address(target), p.address(value), value.Type))
	case ir.Alike(value.Type, t):
		return p.copyObject(target, value, constructorName)
	}
	if f := p.converter(t, value); f != nil {
		return p.invoke(f, target, []*ir.Expr{value}, value.Pos)
	}
	if f := p.conversionTo(value.Type, t); f != nil && value.Type.Kind == ir.Struct {
		return p.initialize(target, p.invoke(f, value, nil, value.Pos))
	}
	p.cannotConvert(value, t)
	return nil
}

func fillsChars(t *ir.Type, value *ir.Expr) bool {
	return t.Kind == ir.Array && t.Elem.Kind.IsInteger() && t.Elem.Size() == 1 &&
		value.Op == ir.Variable && value.Var.Storage == ir.Literal && value.Type.Kind == ir.Array
}

func (p *parser) zero(target *ir.Expr) *ir.Expr {
	e := p.node(ir.Zero, voidType, target.Pos, p.address(target))
	e.Object = target.Type
	return e
}

// copyObject copies by the constructor or by "operator=", whichever is named.
func (p *parser) copyObject(target, source *ir.Expr, member string) *ir.Expr {
	c := p.classOf(target.Type)
	switch {
	case !c.copies && member == constructorName || !c.assigns && member != constructorName:
		if target.Type.Kind.IsScalar() {
			return p.store(target, source)
		}
		return p.copyBytes(p.address(target), p.address(source), target.Type)
	case target.Type.Kind == ir.Struct && c.copier(member) != nil:
		args := []*ir.Expr{source}
		return p.discard(p.invoke(p.resolve(&overloadSet{name: c.name, funcs: c.members(member)}, args, source.Pos), target, args, source.Pos))
	}
	step, source := p.pin(source)
	if target.Type.Kind == ir.Array {
		return sequence(step, p.eachElement(target, 0, func(element, i *ir.Expr) *ir.Expr {
			return p.copyObject(element, p.subscript(source, i, source.Pos), member)
		}))
	}
	return sequence(step, p.eachField(target, func(address *ir.Expr, f *ir.Field) *ir.Expr {
		return p.copyObject(p.storedAt(address, f), p.storedAt(p.address(source), f), member)
	}))
}

func (p *parser) assignStruct(target, value *ir.Expr, at token.Pos) *ir.Expr {
	if e := p.overloaded("=", at, target, value); e != nil {
		return e
	}
	if value.Op == ir.Make || !ir.Alike(value.Type, target.Type) {
		value = p.deref(p.address(p.copyOf(target.Type, value)), at)
	}
	first, value := p.pin(value)
	step, target := p.pin(p.changeable("=", target, at))
	return p.after(sequence(first, step, p.copyObject(target, value, "operator=")), target)
}

// listConstructor returns the constructor for a list in braces, and its arguments.
func (p *parser) listConstructor(c *class, list *ir.Expr) (*function, []*ir.Expr) {
	funcs := c.members(constructorName)
	for _, f := range funcs {
		if len(f.params) == 1 && len(list.Args) > 0 && f.template == nil && isInitializerList(p.classOf(f.params[0].typ.Referent())) &&
			p.rank(list, f.params[0].typ, true) < impossible {
			return f, []*ir.Expr{list}
		}
	}
	return p.best(&overloadSet{funcs: funcs}, list.Args), list.Args
}

func (p *parser) initializeFromList(target, list *ir.Expr) *ir.Expr {
	t, c, at := target.Type, p.classOf(target.Type), list.Pos
	switch {
	case t.Kind == ir.Struct && isInitializerList(c):
		items := p.rvalue(p.copyOf(ir.ArrayOf(c.args[0], len(list.Args)), list))
		list = p.node(ir.List, voidType, at, items, constant(sizeType, uint64(len(list.Args)), at))
	case len(list.Args) == 1 && (t.Kind == ir.Struct && ir.Alike(list.Args[0].Type, t) || fillsChars(t, list.Args[0])):
		return p.initialize(target, list.Args[0])
	case t.Kind == ir.Struct && c.members(constructorName) != nil:
		f, args := p.listConstructor(c, list)
		if f == nil {
			return p.construct(target, args)
		}
		call := p.invoke(f, target, args, at)
		if call.InOrder = true; f.defaulted {
			return sequence(p.zero(target), call)
		}
		return call
	}
	items := list.Args
	e := p.fill(target, &items)
	if len(items) > 0 {
		p.fail(items[0].Pos, "there are too many values for `%v`, or they are not in its members' order", t)
	}
	return e
}

// fill takes from items what an array or a plain struct needs. The rest is zero.
func (p *parser) fill(target *ir.Expr, items *[]*ir.Expr) *ir.Expr {
	defer p.nest()()
	t, c := target.Type, p.classOf(target.Type)
	var steps []*ir.Expr
	given := 0
	if t.Kind == ir.Array {
		for ; given < t.Len && len(*items) > 0; given++ {
			steps = append(steps, p.take(p.deref(p.bytesOn(p.address(target), given*t.Elem.Size(), t.Elem), target.Pos), items))
		}
		if given < t.Len && c.makes {
			steps = append(steps, p.eachElement(target, given, func(element, _ *ir.Expr) *ir.Expr { return p.defaultInitialize(element) }))
		}
	} else {
		for _, f := range t.Record.Fields {
			switch address := p.address(target); {
			case len(*items) == 0 || c.isUnion && given > 0 || cmp.Or(p.designated[(*items)[0]], f.Name) != f.Name:
				steps = append(steps, p.defaultField(address, f))
				continue
			case f.Type.Kind == ir.Reference:
				steps, *items = append(steps, p.buildField(address, f, initializer{args: (*items)[:1]})), (*items)[1:]
			default:
				steps = append(steps, p.take(p.storedAt(address, f), items))
			}
			given++
		}
	}
	if given < t.Len || t.Kind == ir.Struct && given < len(t.Record.Fields) {
		steps = slices.Insert(steps, 0, p.zero(target))
	}
	return sequence(append(steps, nothing(target.Pos))...)
}

// spreads reports whether a value only starts a t, whose braces were left out.
func (p *parser) spreads(t *ir.Type, value *ir.Expr) bool {
	return value.Op != ir.List && (t.Kind == ir.Array && !fillsChars(t, value) ||
		t.Kind == ir.Struct && p.classOf(t).members(constructorName) == nil && !ir.Alike(t, value.Type))
}

func (p *parser) take(target *ir.Expr, items *[]*ir.Expr) *ir.Expr {
	value := (*items)[0]
	if p.spreads(target.Type, value) {
		return p.fill(target, items)
	}
	*items = (*items)[1:]
	return p.initialize(target, value)
}

// countElements returns the length of an array that is declared without one.
func (p *parser) countElements(element *ir.Type, value *ir.Expr) (count int) {
	if value.Op == ir.List && len(value.Args) == 1 && fillsChars(ir.ArrayOf(element, 0), value.Args[0]) {
		value = value.Args[0]
	}
	if value.Op != ir.List {
		if !fillsChars(ir.ArrayOf(element, 0), value) {
			p.fail(value.Pos, "an array's values go in braces")
		}
		return value.Type.Len
	}
	var taken func(t *ir.Type, items []*ir.Expr) int
	taken = func(t *ir.Type, items []*ir.Expr) (n int) {
		if p.spend(1); !p.spreads(t, items[0]) {
			return 1
		}
		for i := 0; n < len(items) && t.Kind == ir.Array && i < t.Len; i++ {
			n += taken(t.Elem, items[n:])
		}
		for i := 0; n < len(items) && t.Kind == ir.Struct && i < len(t.Record.Fields); i++ {
			n += taken(t.Record.Fields[i].Type, items[n:])
		}
		return max(n, 1)
	}
	for items := value.Args; len(items) > 0; count++ {
		items = items[taken(element, items):]
	}
	if count > maxObjectBytes/max(element.Size(), 1) {
		p.fail(value.Pos, "this array is larger than %d GiB", maxObjectBytes>>30)
	}
	return count
}

func (p *parser) destroy(object *ir.Expr) *ir.Expr {
	switch c := p.classOf(object.Type); {
	case !c.destroys:
		return nothing(object.Pos)
	case object.Type.Kind == ir.Array:
		return p.eachElement(object, 0, func(_, i *ir.Expr) *ir.Expr {
			return p.destroy(p.subscript(object, p.arithmetic("-", constant(longType, uint64(object.Type.Len-1), i.Pos), i, i.Pos), i.Pos))
		})
	case c.members(destructorName) != nil:
		return p.invoke(c.members(destructorName)[0], object, nil, object.Pos)
	}
	return p.destroyMembers(p.address(object))
}

func (p *parser) destroyMembers(address *ir.Expr) *ir.Expr {
	defer p.nest()()
	var steps []*ir.Expr
	for _, f := range slices.Backward(address.Type.Elem.Record.Fields) {
		steps = append(steps, p.destroy(p.storedAt(address, f)))
	}
	return sequence(append(steps, nothing(address.Pos))...)
}
