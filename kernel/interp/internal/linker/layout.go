package linker

import (
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"strconv"
	"strings"
)

// A Refusal is the panic of [Linker.Layout] for a type that cannot be stored.
type Refusal string

// Layout returns how values of t are stored. The types that cells declare lose
// their names, and their interfaces become the empty one.
func (l *Linker) Layout(t types.Type) reflect.Type {
	t = types.Unalias(types.Default(t))
	if basic, ok := t.(*types.Basic); ok {
		return basicLayouts[basic.Kind()]
	}
	if compiled := l.compiled[t]; compiled != nil {
		return compiled
	}
	if known := l.layouts.At(t); known != nil {
		return known.(reflect.Type)
	}
	layout := l.build(t)
	l.layouts.Set(t, layout)
	return layout
}

func (l *Linker) build(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Named:
		if _, isStruct := t.Underlying().(*types.Struct); !isStruct && l.laying[t] {
			panic(Refusal(fmt.Sprintf("in a cell, only a struct type may refer to itself; make %s a struct with one field", t.Obj().Name())))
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
		direction := [...]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}
		return reflect.ChanOf(direction[t.Dir()], l.Layout(t.Elem()))
	case *types.Signature:
		return reflect.FuncOf(l.Layouts(t.Params()), l.Layouts(t.Results()), t.Variadic())
	case *types.Struct:
		return l.structLayout(t, func(field types.Type) bool { return l.reaches(field, t, map[types.Type]bool{}) })
	}
	return reflect.TypeFor[any]()
}

// Layouts returns the layout of each member of a tuple.
func (l *Linker) Layouts(tuple *types.Tuple) []reflect.Type {
	var layouts []reflect.Type
	for v := range tuple.Variables() {
		layouts = append(layouts, l.Layout(v.Type()))
	}
	return layouts
}

func (l *Linker) arrayOf(n int64, elem reflect.Type) reflect.Type {
	if bytes := float64(n) * float64(elem.Size()); bytes > float64(l.maxSize) {
		panic(Refusal(fmt.Sprintf("an array of %d elements takes %.4g GiB, and the limit is %.4g GiB; use a smaller size", n, bytes/(1<<30), float64(l.maxSize)/(1<<30))))
	}
	return reflect.ArrayOf(int(n), elem)
}

func (l *Linker) structLayout(t *types.Struct, needsStandIn func(types.Type) bool) reflect.Type {
	fields := make([]reflect.StructField, t.NumFields())
	for i := range fields {
		source := t.Field(i)
		field := reflect.StructField{Name: source.Name(), Tag: reflect.StructTag(t.Tag(i))}
		if needsStandIn(source.Type()) {
			field.Type = l.standIn(source.Type(), needsStandIn)
		} else {
			field.Type = l.Layout(source.Type())
		}
		// encoding/json flattens embedded structs and leaves out unexported fields.
		field.Anonymous = source.Embedded() && field.Type.Kind() == reflect.Struct && field.Type.Name() == ""
		if !source.Exported() {
			field.Name = "Xǂ" + strconv.Itoa(i)
			if !field.Anonymous {
				field.Tag = `json:"-"`
			}
		}
		fields[i] = field
	}
	return reflect.StructOf(fields)
}

// reaches reports whether laying out t would need the layout of goal.
func (l *Linker) reaches(t types.Type, goal *types.Struct, seen map[types.Type]bool) bool {
	t = types.Unalias(t)
	if l.compiled[t] != nil || seen[t] {
		return false
	}
	seen[t] = true
	if types.Identical(t, goal) {
		return true
	}
	for _, part := range parts(t) {
		if l.reaches(part, goal, seen) {
			return true
		}
	}
	return false
}

// parts lists the types that t is directly made of, other than through methods.
func parts(t types.Type) []types.Type {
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

// standIn returns a type that has t's shape in memory. Reflection cannot build
// a struct that refers to itself, so such a field is stored as its stand-in.
func (l *Linker) standIn(t types.Type, needsStandIn func(types.Type) bool) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return reflect.TypeFor[[]recursive]()
	case *types.Array:
		return l.arrayOf(t.Len(), l.standIn(t.Elem(), needsStandIn))
	case *types.Struct:
		return l.structLayout(t, needsStandIn)
	}
	return reflect.TypeFor[*recursive]()
}

// recursive is what a stand-in points to. It refuses to pass for data.
type recursive struct{}

var errRecursive = errors.New("encoding/json cannot follow a cell's type that refers to itself")

func (*recursive) MarshalJSON() ([]byte, error) { return nil, errRecursive }
func (*recursive) UnmarshalJSON([]byte) error   { return errRecursive }

// Erased reports whether t's layout, seen by reflection, is another type than t.
func (l *Linker) Erased(t types.Type) bool {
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
	}
	for _, part := range parts(t) {
		if l.Erased(part) {
			return true
		}
	}
	return false
}

// Name spells t as fmt's %T does.
func Name(t types.Type) string {
	switch t := types.Unalias(types.Default(t)).(type) {
	case *types.Basic:
		return basicLayouts[t.Kind()].String()
	case *types.Named:
		name := t.Obj().Name()
		if t.Obj().Pkg() != nil {
			name = t.Obj().Pkg().Name() + "." + name
		}
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, Name(arg))
		}
		if args != nil {
			name += "[" + strings.Join(args, ",") + "]"
		}
		return name
	case *types.Pointer:
		return "*" + Name(t.Elem())
	case *types.Slice:
		return "[]" + Name(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), Name(t.Elem()))
	case *types.Map:
		return "map[" + Name(t.Key()) + "]" + Name(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + Name(t.Elem())
	case *types.Signature:
		return "func" + signatureName(t)
	case *types.Struct:
		var members []string
		for i := range t.NumFields() {
			member := Name(t.Field(i).Type())
			if !t.Field(i).Embedded() {
				member = t.Field(i).Name() + " " + member
			}
			if t.Tag(i) != "" {
				member += " " + strconv.Quote(t.Tag(i))
			}
			members = append(members, member)
		}
		return braced("struct", members)
	case *types.Interface:
		var members []string
		for method := range t.Methods() {
			members = append(members, method.Name()+signatureName(method.Signature()))
		}
		return braced("interface", members)
	}
	return t.String()
}

func braced(keyword string, members []string) string {
	if members == nil {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

func signatureName(t *types.Signature) string {
	var names []string
	for _, part := range parts(t) {
		names = append(names, Name(part))
	}
	params, results := names[:t.Params().Len()], names[t.Params().Len():]
	if t.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	name := "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return name + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.TrimSpace(name + " " + strings.Join(results, ""))
}
