package dynamic

// These stand in for the standard functions that would see a Box, and not the
// value in it.

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// ErrorsAs is errors.As.
func ErrorsAs(err error, target any) bool {
	pointer := reflect.ValueOf(Stored(target))
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		panic("errors: target must be a non-nil pointer")
	}
	want := &Type{Layout: pointer.Type().Elem()}
	if t := TypeOf(target); t != nil {
		want = t.Elem
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if found, ok := assertTarget(want, err); ok {
			pointer.Elem().Set(found)
			return true
		}
		if as, ok := MethodAs[func(any) bool](err, "As"); ok && as(target) {
			return true
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			return slices.ContainsFunc(joined.Unwrap(), func(each error) bool { return ErrorsAs(each, target) })
		}
	}
	return false
}

// assertTarget is [Type.Assert] for a type that may be known by its layout alone.
func assertTarget(want *Type, err error) (reflect.Value, bool) {
	if want.Layout.Kind() == reflect.Interface && want.Needs == nil {
		for method := range want.Layout.Methods() {
			if own := methodOf(err, method.Name); !own.IsValid() || own.Type() != method.Type {
				return reflect.Value{}, false
			}
		}
	}
	return want.Assert(err)
}

// ForReflection returns x for reflect.TypeOf and reflect.ValueOf, or refuses it.
func ForReflection(x any) any {
	if t := TypeOf(x); t != nil && !t.IsGoType {
		panic(Unsupported(fmt.Sprintf("package reflect cannot see a type declared in a cell, "+
			"or functions inside another value (%s); fmt's %%T gives its name", t.Name)))
	}
	return Unwrap(x)
}

// DeepEqual is reflect.DeepEqual.
func DeepEqual(x, y any) bool {
	if t := TypeOf(x); t != nil && isRecursive(t, map[*Type]bool{}) {
		panic(Unsupported("reflect.DeepEqual cannot follow a cell's type that refers to itself; " +
			"compare the fields in a function"))
	}
	if TypeName(x) != TypeName(y) || !reflect.DeepEqual(Stored(x), Stored(y)) {
		return false
	}
	return TypeOf(x) == nil || !holdsFunction(reflect.ValueOf(Stored(x)), reflect.ValueOf(Stored(y)))
}

func isRecursive(t *Type, seen map[*Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	return isRecursive(t.Elem, seen) || isRecursive(t.Key, seen) ||
		slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Recursive || isRecursive(f.Type, seen) })
}

// holdsFunction reports whether comparing two values that reflection found equal
// meets a function. Go holds a function unequal even to itself, unless it is nil.
func holdsFunction(x, y reflect.Value) bool {
	switch kind := x.Kind(); {
	case x.Type() == FuncLayout:
		return !x.IsNil()
	case x.Type().Name() != "": // a compiled type, whose functions reflection has seen
		return false
	case (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && x.Pointer() == y.Pointer():
		return false
	case kind == reflect.Pointer:
		return holdsFunction(x.Elem(), y.Elem())
	case kind == reflect.Struct:
		return anyIndex(x.NumField(), func(i int) bool { return holdsFunction(x.Field(i), y.Field(i)) })
	case kind == reflect.Slice || kind == reflect.Array:
		return anyIndex(x.Len(), func(i int) bool { return holdsFunction(x.Index(i), y.Index(i)) })
	case kind == reflect.Map:
		return slices.ContainsFunc(x.MapKeys(), func(key reflect.Value) bool {
			return x.MapIndex(key).IsValid() && holdsFunction(x.MapIndex(key), y.MapIndex(key))
		})
	}
	return false
}

func anyIndex(n int, holds func(int) bool) bool {
	for i := range n {
		if holds(i) {
			return true
		}
	}
	return false
}
