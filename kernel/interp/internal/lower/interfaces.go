package lower

import (
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// box converts x, which is no interface, to an interface of the given layout.
func (f *function) box(x operand, to reflect.Type) machine.Value {
	from := f.dynamic(x.typ)
	if from.Boxed && !reflect.TypeFor[dynamic.Box]().Implements(to) {
		f.refuse(f.refusalPos, "%s", dynamic.CannotImplement(from.Name, to))
	}
	return f.Box(f.load(x), from, to)
}

// dynamic returns the description of t that running code uses.
func (p *Program) dynamic(t types.Type) *dynamic.Type {
	t = types.Unalias(t)
	if known := p.dynamics.At(t); known != nil {
		return known.(*dynamic.Type)
	}
	d := &dynamic.Type{
		Name:       linker.Name(t),
		Layout:     p.Linker.Layout(t),
		Boxed:      p.Linker.Boxed(t),
		Comparable: types.Comparable(t),
		Escape:     p.Machine.CrashIfFatal,
	}
	// It is known before it is complete, since it may refer to itself.
	p.dynamics.Set(t, d)
	p.undo = append(p.undo, func() { p.dynamics.Delete(t) })

	if methods, isInterface := t.Underlying().(*types.Interface); isInterface {
		for method := range methods.Methods() {
			d.Needs = append(d.Needs, dynamic.Need{Name: method.Name(), Signature: p.dynamic(method.Type())})
		}
	} else if d.Boxed {
		p.describeParts(t, d)
		p.findMethods(t, d)
	}
	return d
}

func (p *Program) describeParts(t types.Type, d *dynamic.Type) {
	switch underlying := t.Underlying().(type) {
	case *types.Signature:
		d.Bridge = p.Machine.Bridge(p.Linker.GoType(t))
		d.IsGoType = p.Linker.IsGoType(t)
		for result := range underlying.Results().Variables() {
			d.Results = append(d.Results, p.dynamic(result.Type()))
		}
	case *types.Map:
		d.Key = p.dynamic(underlying.Key())
		d.Elem = p.dynamic(underlying.Elem())
	case interface{ Elem() types.Type }:
		d.Elem = p.dynamic(underlying.Elem())
	case *types.Struct:
		for i := range underlying.NumFields() {
			d.Fields = append(d.Fields, p.describeField(underlying, i, d.Layout.Field(i)))
		}
	}
}

func (p *Program) describeField(t *types.Struct, i int, stored reflect.StructField) dynamic.Field {
	field := t.Field(i)
	described := dynamic.Field{Name: field.Name(), Offset: stored.Offset, Exported: field.Exported()}
	if p.Linker.IsCompiled(t) { // the checker knows its hidden fields only roughly
		described.Type = &dynamic.Type{Name: stored.Type.String(), Layout: stored.Type}
		return described
	}
	described.Type = p.dynamic(field.Type())
	described.Recursive = p.Linker.LeadsTo(field.Type(), t)
	return described
}

// RefreshMethods shows values that are already in interfaces the methods that their types now have.
func (p *Program) RefreshMethods() {
	for _, t := range p.dynamics.Keys() {
		if d := p.dynamic(t); d.Boxed && !types.IsInterface(t) {
			p.findMethods(t, d)
		}
	}
}

func (p *Program) findMethods(t types.Type, d *dynamic.Type) {
	methods := map[string]dynamic.Method{}
	for selection := range types.NewMethodSet(t).Methods() {
		fn := selection.Obj().(*types.Func)
		signature := p.dynamic(fn.Type())
		code := p.Machine.NewMethod(p.methodOn(t, fn), signature.Bridge.GoType())
		methods[fn.Name()] = dynamic.Method{Signature: signature, Code: code}
	}
	d.SetMethods(methods)
}
