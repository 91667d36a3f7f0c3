package dynamic

import (
	"reflect"
	"unsafe"
)

// Func is how cells store a value of any function type. It points to a closure
// of the interpreter's, which compiled code cannot call.
type Func unsafe.Pointer

// FuncLayout is the type of [Func].
var FuncLayout = reflect.TypeFor[Func]()

// A Bridge converts between a [Func] and the Go functions of one type.
type Bridge interface {
	GoType() reflect.Type
	ToGo(stored reflect.Value) reflect.Value
	FromGo(function reflect.Value) reflect.Value
}

// StoredLayout returns how cells store a value that has the given type in
// compiled code. The two differ for functions and interfaces that have no name.
func StoredLayout(goType reflect.Type) reflect.Type {
	if !IsUnnamed(goType) {
		return goType
	}
	switch goType.Kind() {
	case reflect.Func:
		return FuncLayout
	case reflect.Interface:
		return reflect.TypeFor[any]()
	case reflect.Slice:
		return reflect.SliceOf(StoredLayout(goType.Elem()))
	case reflect.Array:
		return reflect.ArrayOf(goType.Len(), StoredLayout(goType.Elem()))
	case reflect.Pointer:
		return reflect.PointerTo(StoredLayout(goType.Elem()))
	case reflect.Map:
		return reflect.MapOf(StoredLayout(goType.Key()), StoredLayout(goType.Elem()))
	case reflect.Chan:
		return reflect.ChanOf(goType.ChanDir(), StoredLayout(goType.Elem()))
	}
	return goType
}

// IsUnnamed reports whether cells see a compiled type by its structure. That
// includes an iter.Seq, since cells have a package iter of their own.
func IsUnnamed(goType reflect.Type) bool { return goType.Name() == "" || goType.PkgPath() == "iter" }

// Call calls fn. The variadic arguments, if it has any, come as one slice.
func Call(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)
	}
	return fn.Call(args)
}
