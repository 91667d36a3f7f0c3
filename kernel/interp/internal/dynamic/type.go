// Package dynamic gives the types that cells declare an identity at run time.
// Go cannot make a named type while it runs, so such a value is stored as its
// underlying type, and enters an interface in a [Box] that names its [Type].
package dynamic

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"
)

// A Type describes one Go type. Identical types share one Type.
type Type struct {
	Name   string       // as %T prints it
	Layout reflect.Type // how values are stored
	Boxed  bool         // whether Layout alone would lose the type

	Elem, Key *Type
	Fields    []Field
	Needs     []Need // of an interface

	// Escape sees each panic that leaves a method which package fmt called,
	// since fmt would print even a fatal one and carry on.
	Escape func(failure any)

	methods atomic.Pointer[map[string]Method]
}

// A Field is a field of a boxed struct type.
type Field struct {
	Name     string
	Type     *Type
	Offset   uintptr
	Exported bool
}

// A Need is a method that an interface asks for.
type Need struct {
	Name      string
	Signature *Type
}

// A Method belongs to a boxed type.
type Method struct {
	Signature *Type
	Func      reflect.Value // its first parameter is the receiver
}

// SetMethods replaces the method set, to which a later cell can add.
func (t *Type) SetMethods(methods map[string]Method) { t.methods.Store(&methods) }

func (t *Type) method(name string) (Method, bool) {
	methods := t.methods.Load()
	if methods == nil {
		return Method{}, false
	}
	method, ok := (*methods)[name]
	return method, ok
}

// Contains reports whether match holds for this type or one that it is made of.
func (t *Type) Contains(match func(*Type) bool) bool {
	seen := map[*Type]bool{nil: true}
	var visit func(*Type) bool
	visit = func(t *Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		return match(t) || visit(t.Elem) || visit(t.Key) || slices.ContainsFunc(t.Fields, func(f Field) bool { return visit(f.Type) })
	}
	return visit(t)
}

// Calls reports whether a part of this type has a method of one of these names.
func (t *Type) Calls(names ...string) bool {
	return t.Contains(func(part *Type) bool {
		return slices.ContainsFunc(names, func(name string) bool { _, ok := part.method(name); return ok })
	})
}

// IsRecursive reports whether x has a cell's type with a part that refers to itself.
func IsRecursive(x any) bool {
	box, ok := x.(Box)
	return ok && box.typ.Contains(func(part *Type) bool {
		for i, field := range part.Fields {
			if field.Type.Layout != part.Layout.Field(i).Type {
				return true
			}
		}
		return false
	})
}

// Wrap returns v, a value of this type, as an interface holds it.
func (t *Type) Wrap(v reflect.Value) any {
	if !t.Boxed || t.Layout.Kind() == reflect.Interface {
		return v.Interface()
	}
	return Box{t, v.Interface()}
}

// Unwrap returns the stored value of a Box, and any other value as it is.
func Unwrap(x any) any {
	if box, ok := x.(Box); ok {
		return box.value
	}
	return x
}

// TypeName returns what %T prints for x in compiled Go.
func TypeName(x any) string {
	if box, ok := x.(Box); ok {
		return box.typ.Name
	}
	return fmt.Sprintf("%T", x)
}

// Assert is x.(T). The value that it returns has the type's Layout.
func (t *Type) Assert(x any) (reflect.Value, bool) {
	box, boxed := x.(Box)
	switch {
	case x == nil:
	case t.Layout.Kind() == reflect.Interface:
		if t.missing(x) == "" {
			return AsInterface(x, t.Layout), true
		}
	case boxed && box.typ == t:
		return reflect.ValueOf(box.value), true
	case !t.Boxed && reflect.TypeOf(x) == t.Layout:
		return reflect.ValueOf(x), true
	}
	return reflect.Zero(t.Layout), false
}

// Mismatch says, in Go's words, why x of interface type from is not of this type.
func (t *Type) Mismatch(x any, from string) string {
	switch {
	case t.Layout.Kind() != reflect.Interface && x == nil:
		return fmt.Sprintf("interface conversion: %s is nil, not %s", from, t.Name)
	case t.Layout.Kind() != reflect.Interface:
		return fmt.Sprintf("interface conversion: %s is %s, not %s", from, TypeName(x), t.Name)
	case x == nil:
		return "interface conversion: interface is nil, not " + t.Name
	}
	return fmt.Sprintf("interface conversion: %s is not %s: missing method %s", TypeName(x), t.Name, t.missing(x))
}

// missing names a method of this interface that x lacks.
func (t *Type) missing(x any) string {
	box, boxed := x.(Box)
	for _, need := range t.Needs {
		if boxed {
			if method, _ := box.typ.method(need.Name); method.Signature != need.Signature {
				return need.Name
			}
		} else if method := reflect.ValueOf(x).MethodByName(need.Name); !method.IsValid() {
			if t.Layout.NumMethod() == 0 || !reflect.TypeOf(x).Implements(t.Layout) {
				return need.Name
			}
		} else if need.Signature.Boxed || !method.Type().ConvertibleTo(need.Signature.Layout) {
			return need.Name
		}
	}
	return ""
}

// AsInterface returns x as a value of the interface type layout.
func AsInterface(x any, layout reflect.Type) reflect.Value {
	if layout.NumMethod() == 0 {
		return reflect.ValueOf(&x).Elem()
	}
	result := reflect.New(layout).Elem()
	if x != nil {
		if !reflect.TypeOf(x).Implements(layout) {
			panic(Unsupported(CannotImplement(TypeName(x), layout)))
		}
		result.Set(reflect.ValueOf(x))
	}
	return result
}

// Unsupported is the panic of valid Go that cells cannot run.
type Unsupported string

func (u Unsupported) Error() string { return string(u) }

// CannotImplement explains that a [Box] lacks the methods of a compiled interface.
func CannotImplement(name string, layout reflect.Type) string {
	return fmt.Sprintf("a type declared in a cell (%s) cannot be used as the compiled interface %s; use one of that package's own types", name, layout)
}

// MethodOf returns the method of x with the given name, bound to x.
func MethodOf(x any, name string) (reflect.Value, bool) {
	box, boxed := x.(Box)
	if !boxed {
		if x == nil {
			return reflect.Value{}, false
		}
		method := reflect.ValueOf(x).MethodByName(name)
		return method, method.IsValid()
	}
	method, ok := box.typ.method(name)
	if !ok {
		return reflect.Value{}, false
	}
	return Bind(method.Func, reflect.ValueOf(box.value), method.Signature.Layout), true
}

// Bind fixes the first argument of fn, and returns a function of type bound.
func Bind(fn, receiver reflect.Value, bound reflect.Type) reflect.Value {
	return reflect.MakeFunc(bound, func(args []reflect.Value) []reflect.Value {
		return Call(fn, append([]reflect.Value{receiver}, args...))
	})
}

// Call calls fn. The variadic arguments, if it has any, come as one slice.
func Call(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)
	}
	return fn.Call(args)
}

// Copy returns a new variable that holds v.
func Copy(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

// of returns this field of v. It goes by address, since the layout of a
// recursive struct has a stand-in type for the field.
func (f Field) of(v reflect.Value) reflect.Value {
	if !v.CanAddr() {
		v = Copy(v)
	}
	return reflect.NewAt(f.Type.Layout, unsafe.Add(v.Addr().UnsafePointer(), f.Offset)).Elem()
}
