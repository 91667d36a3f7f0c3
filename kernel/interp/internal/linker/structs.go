package linker

// Reflection cannot build every struct: a field cannot be unexported, refer to
// its own struct, or be embedded if it has methods. Running code finds a field by
// its offset and knows its real type, so any stand-in of the same shape in memory
// will do. The stand-ins are chosen so that encoding/json, which sees only the
// layout, does what it would do with the real type, or refuses.

import (
	"errors"
	"go/types"
	"reflect"
	"strconv"
)

// structLayout returns the layout of t, which is a part of whole, or whole itself.
func (l *Linker) structLayout(t, whole *types.Struct) reflect.Type {
	fields := make([]reflect.StructField, t.NumFields())
	for i := range fields {
		source := t.Field(i)
		field := reflect.StructField{Name: source.Name(), Tag: reflect.StructTag(t.Tag(i))}
		if l.LeadsTo(source.Type(), whole) {
			field.Type = l.standIn(source.Type(), whole)
		} else {
			field.Type = l.Layout(source.Type())
		}
		fields[i] = buildable(field, i, source.Embedded(), source.Exported())
	}
	return reflect.StructOf(fields)
}

// buildable returns the i-th field of a struct in a form that reflection accepts.
func buildable(field reflect.StructField, i int, embedded, exported bool) reflect.StructField {
	built := reflect.StructField{Name: field.Name, Type: field.Type, Tag: field.Tag}
	// encoding/json promotes the fields of an embedded struct, also through a pointer.
	switch t := field.Type; {
	case !embedded || t == reflect.TypeFor[*recursive]():
	case t.Kind() == reflect.Struct:
		built.Type = withoutMethods(t)
		built.Anonymous = true
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		built.Type = reflect.PointerTo(withoutMethods(t.Elem()))
		built.Anonymous = true
	}
	if !exported {
		built.Name = "Xǂ" + strconv.Itoa(i)
		if !built.Anonymous {
			built.Tag = `json:"-"`
		}
	}
	return built
}

// withoutMethods returns a struct type that has the fields of t, and no name.
func withoutMethods(t reflect.Type) reflect.Type {
	if t.Name() == "" {
		return t
	}
	fields := make([]reflect.StructField, t.NumField())
	for i := range fields {
		field := t.Field(i)
		fields[i] = buildable(field, i, field.Anonymous, field.IsExported())
	}
	return reflect.StructOf(fields)
}

// LeadsTo reports whether laying out t would need the layout of goal.
func (l *Linker) LeadsTo(t types.Type, goal *types.Struct) bool {
	seen := map[types.Type]bool{}
	var leads func(types.Type) bool
	leads = func(t types.Type) bool {
		t = types.Unalias(t)
		if _, isFunction := t.(*types.Signature); isFunction || l.compiled[t] != nil || seen[t] {
			return false
		}
		seen[t] = true
		if types.Identical(t, goal) {
			return true
		}
		for _, part := range Parts(t) {
			if leads(part) {
				return true
			}
		}
		return false
	}
	return leads(t)
}

// standIn returns a type that has t's shape in memory, and does not refer to whole.
func (l *Linker) standIn(t types.Type, whole *types.Struct) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return reflect.TypeFor[[]recursive]()
	case *types.Array:
		return l.arrayOf(t.Len(), l.standIn(t.Elem(), whole))
	case *types.Struct:
		return l.structLayout(t, whole)
	}
	return reflect.TypeFor[*recursive]()
}

// recursive is what a stand-in points to. It refuses to pass for data.
type recursive struct{}

var errRecursive = errors.New("encoding/json cannot follow a cell's type that refers to itself")

func (*recursive) MarshalJSON() ([]byte, error) { return nil, errRecursive }

func (*recursive) UnmarshalJSON([]byte) error { return errRecursive }
