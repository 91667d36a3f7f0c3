package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/linker"
	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// box converts x to an interface type.
func (f *function) box(x operand, to reflect.Type) ast.Expr {
	from := f.dynamic(x.typ)
	if from.Boxed && !types.IsInterface(x.typ) && !reflect.TypeFor[dynamic.Box]().Implements(to) {
		f.refuse(f.pos, "%s", dynamic.CannotImplement(from.Name, to))
	}
	return f.node(ops.Box(from, to), f.load(x))
}

// dynamic returns the description of t that running code uses.
func (p *Program) dynamic(t types.Type) *dynamic.Type {
	t = types.Unalias(t)
	if known := p.dynamics.At(t); known != nil {
		return known.(*dynamic.Type)
	}
	d := &dynamic.Type{Name: linker.Name(t), Layout: p.Linker.Layout(t), Boxed: p.Linker.Erased(t), Escape: p.Machine.CrashIfFatal}
	p.dynamics.Set(t, d)
	p.undo = append(p.undo, func() { p.dynamics.Delete(t) })
	if methods, ok := t.Underlying().(*types.Interface); ok {
		for method := range methods.Methods() {
			d.Needs = append(d.Needs, dynamic.Need{Name: method.Name(), Signature: p.dynamic(method.Type())})
		}
		return d
	}
	if !d.Boxed {
		return d
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		d.Key, d.Elem = p.dynamic(t.Key()), p.dynamic(t.Elem())
	case interface{ Elem() types.Type }:
		d.Elem = p.dynamic(t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			if field := t.Field(i); d.Layout.Field(i).IsExported() {
				d.Fields = append(d.Fields, dynamic.Field{Name: field.Name(), Type: p.dynamic(field.Type()), Offset: d.Layout.Field(i).Offset, Exported: field.Exported()})
			} else { // of a compiled struct, which the checker knows only roughly
				hidden := d.Layout.Field(i)
				d.Fields = append(d.Fields, dynamic.Field{Name: field.Name(), Type: &dynamic.Type{Layout: hidden.Type}, Offset: hidden.Offset})
			}
		}
	}
	p.findMethods(t, d)
	return d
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
		methods[fn.Name()] = dynamic.Method{Signature: p.dynamic(fn.Type()), Func: p.methodWrapper(t, fn)}
	}
	d.SetMethods(methods)
}

// methodWrapper compiles the method expression receiver.Method.
func (p *Program) methodWrapper(receiver types.Type, like types.Object) reflect.Value {
	defer func(pos token.Pos) { p.pos = pos }(p.pos)
	object, _, _ := types.LookupFieldOrMethod(receiver, true, like.Pkg(), like.Name())
	sig := withReceiver(receiver, object.Type().(*types.Signature))
	f := &function{unit: p.newUnit(nil, nil)}
	var params, results []operand
	for param := range sig.Params().Variables() {
		params = append(params, f.parameter(param))
	}
	for result := range sig.Results().Variables() {
		results = append(results, f.parameter(result))
	}
	return p.compile(f.literal(params, results, sig.Variadic(), func() {
		c := f.method(params[0], like, token.NoPos)
		for _, param := range params[1:] {
			c.args = append(c.args, param.value)
		}
		call := f.node(ops.Call(c.layout), append([]ast.Expr{c.function}, c.args...)...)
		f.pos = token.NoPos
		f.do(f.node(ops.Transparent))
		switch len(results) {
		case 0:
			f.do(call)
		case 1:
			f.store(results[0], call)
		default:
			var parts []types.Type
			for _, result := range results {
				parts = append(parts, result.typ)
			}
			for i, value := range f.receive(call, parts...) {
				f.store(results[i], value.value)
			}
		}
	}))
}
