package linker

// A layout is the reflect.Type in which values of a checked type are stored. A
// compiled type is its own layout. A type that a cell declares loses its name:
// it is stored as its underlying type, its interfaces become the empty one, and
// its functions become a dynamic.Func.

import (
	"fmt"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A Refusal is the panic of [Linker.Layout] for a type that cannot be stored.
type Refusal string

// Layout returns how values of t are stored.
func (l *Linker) Layout(t types.Type) reflect.Type {
	t = types.Unalias(types.Default(t))
	if basic, ok := t.(*types.Basic); ok {
		return basicLayouts[basic.Kind()]
	}
	if compiled := l.compiled[t]; compiled != nil {
		checkElements(compiled)
		return compiled
	}
	if known := l.layouts.At(t); known != nil {
		return known.(reflect.Type)
	}
	layout := l.build(t)
	l.layouts.Set(t, layout)
	return layout
}

// checkElements refuses a compiled collection of Go's own functions, which a
// cell would take for closures of the interpreter.
func checkElements(t reflect.Type) {
	switch t.Kind() {
	case reflect.Array, reflect.Chan, reflect.Map, reflect.Pointer, reflect.Slice:
		if dynamic.StoredLayout(t.Elem()) != t.Elem() {
			panic(Refusal(fmt.Sprintf("a cell cannot use %s, whose elements are compiled functions", t)))
		}
	}
}

// Layouts returns the layout of each member of a tuple.
func (l *Linker) Layouts(tuple *types.Tuple) []reflect.Type {
	var layouts []reflect.Type
	for v := range tuple.Variables() {
		layouts = append(layouts, l.Layout(v.Type()))
	}
	return layouts
}

var channelDirections = map[types.ChanDir]reflect.ChanDir{
	types.SendRecv: reflect.BothDir,
	types.SendOnly: reflect.SendDir,
	types.RecvOnly: reflect.RecvDir,
}

func (l *Linker) build(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Named:
		if _, isStruct := t.Underlying().(*types.Struct); !isStruct && l.laying[t] {
			panic(Refusal(fmt.Sprintf("in a cell, only a struct type may refer to itself; "+
				"make %s a struct with one field", t.Obj().Name())))
		}
		l.laying[t] = true
		defer delete(l.laying, t)
		return l.Layout(t.Underlying())
	case *types.Pointer:
		return reflect.PointerTo(l.Layout(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(l.Layout(t.Elem()))
	case *types.Array:
		return l.arrayOf(t.Len(), l.Layout(t.Elem()))
	case *types.Map:
		return reflect.MapOf(l.Layout(t.Key()), l.Layout(t.Elem()))
	case *types.Chan:
		return reflect.ChanOf(channelDirections[t.Dir()], l.Layout(t.Elem()))
	case *types.Signature:
		return dynamic.FuncLayout
	case *types.Struct:
		return l.structLayout(t, t)
	}
	return reflect.TypeFor[any]()
}

func (l *Linker) arrayOf(n int64, elem reflect.Type) reflect.Type {
	const gibibyte = 1 << 30
	if bytes := float64(n) * float64(elem.Size()); bytes > float64(l.maxSize) {
		panic(Refusal(fmt.Sprintf("an array of %d elements takes %.4g GiB, and the limit is %.4g GiB; "+
			"use a smaller size", n, bytes/gibibyte, float64(l.maxSize)/gibibyte)))
	}
	return reflect.ArrayOf(int(n), elem)
}

// GoType returns the type in which compiled code gets a value of type t. It is
// the layout, but that functions, and slices of them, are Go functions.
func (l *Linker) GoType(t types.Type) reflect.Type { return l.goType(t, map[types.Type]bool{}) }

func (l *Linker) goType(t types.Type, open map[types.Type]bool) reflect.Type {
	t = types.Unalias(t)
	if l.compiled[t] != nil || open[t] { // a function type may refer to itself
		return l.Layout(t)
	}
	open[t] = true
	defer delete(open, t)
	goTypes := func(tuple *types.Tuple) (all []reflect.Type) {
		for v := range tuple.Variables() {
			all = append(all, l.goType(v.Type(), open))
		}
		return all
	}
	switch t := t.Underlying().(type) {
	case *types.Signature:
		return reflect.FuncOf(goTypes(t.Params()), goTypes(t.Results()), t.Variadic())
	case *types.Slice:
		return reflect.SliceOf(l.goType(t.Elem(), open))
	}
	return l.Layout(t)
}

// Boxed reports whether t's layout, seen by reflection, is another type than t.
func (l *Linker) Boxed(t types.Type) bool { return l.loses(t, true) }

// IsGoType reports whether [Linker.GoType] gives t itself.
func (l *Linker) IsGoType(t types.Type) bool { return !l.loses(t, false) }

// loses reports whether t has a part that reflection cannot make, or if asked, a function.
func (l *Linker) loses(t types.Type, functions bool) bool {
	t = types.Unalias(t)
	if l.compiled[t] != nil {
		return false
	}
	switch t := t.(type) {
	case *types.Named:
		return true
	case *types.Struct:
		return t.NumFields() > 0
	case *types.Interface:
		return t.NumMethods() > 0
	case *types.Signature:
		if functions {
			return true
		}
	}
	for _, part := range Parts(t) {
		if l.loses(part, functions) {
			return true
		}
	}
	return false
}

// Parts lists the types that t is directly made of, other than through methods.
func Parts(t types.Type) []types.Type {
	var all []types.Type
	switch t := t.(type) {
	case *types.Named:
		all = append(all, t.Underlying())
	case *types.Map:
		all = append(all, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		all = append(all, t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			all = append(all, field.Type())
		}
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				all = append(all, v.Type())
			}
		}
	}
	return all
}

// IsCompiled reports whether t is a type of a compiled package.
func (l *Linker) IsCompiled(t types.Type) bool { return l.compiled[types.Unalias(t)] != nil }
