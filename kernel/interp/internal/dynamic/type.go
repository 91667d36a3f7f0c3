// Package dynamic gives the types that cells declare an identity at run time.
// Go cannot make a named type while it runs, so such a value is stored as its
// underlying type, and enters an interface in a [Box] that names its [Type].
package dynamic

import (
	"fmt"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A Type describes one Go type. Identical types share one Type.
type Type struct {
	Name       string       // as %T prints it
	Layout     reflect.Type // how values are stored
	Boxed      bool         // whether Layout alone would lose the type
	Comparable bool         // whether == works on it

	Elem, Key *Type
	Fields    []Field
	Needs     []Need  // of an interface
	Results   []*Type // of a function

	// Bridge converts the values of a function type. IsGoType says that the
	// bridge's Go type is this very type, which then names no type of a cell.
	Bridge   Bridge
	IsGoType bool

	// Escape sees each panic that leaves a method which package fmt called, since
	// fmt would print even a fatal one and carry on. It reports whether it is fatal.
	Escape func(failure any) bool

	methods atomic.Pointer[map[string]Method]
}

// A Field is a field of a boxed struct type.
type Field struct {
	Name      string
	Type      *Type
	Offset    uintptr
	Exported  bool
	Recursive bool // it leads back to its struct, so the layout has a stand-in for it
}

// A Need is a method that an interface asks for.
type Need struct {
	Name      string
	Signature *Type
}

// A Method belongs to a boxed type.
type Method struct {
	Signature *Type
	Code      Code
}

// Code is the body of a method.
type Code interface {
	// Bind returns the method of a stored value as a Go function.
	Bind(receiver any) reflect.Value
}

// SetMethods replaces the method set, to which a later cell can add.
func (t *Type) SetMethods(methods map[string]Method) { t.methods.Store(&methods) }

// Method returns the method of the given name, or the zero Method.
func (t *Type) Method(name string) Method {
	if methods := t.methods.Load(); methods != nil {
		return (*methods)[name]
	}
	return Method{}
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
	case t.IsGoType && reflect.TypeOf(x) == t.Bridge.GoType():
		return t.Bridge.FromGo(reflect.ValueOf(x)), true
	}
	return reflect.Value{}, false
}

// Mismatch says, in Go's words, why x of interface type from is not of this type.
func (t *Type) Mismatch(x any, from string) string {
	isInterface := t.Layout.Kind() == reflect.Interface
	switch {
	case !isInterface && x == nil:
		return fmt.Sprintf("interface conversion: %s is nil, not %s", from, t.Name)
	case !isInterface:
		return fmt.Sprintf("interface conversion: %s is %s, not %s", from, TypeName(x), t.Name)
	case x == nil:
		return "interface conversion: interface is nil, not " + t.Name
	}
	return fmt.Sprintf("interface conversion: %s is not %s: missing method %s", TypeName(x), t.Name, t.missing(x))
}

// missing names a method of this interface that x lacks.
func (t *Type) missing(x any) string {
	box, boxed := x.(Box)
	if !boxed && t.Layout.NumMethod() > 0 && reflect.TypeOf(x).Implements(t.Layout) {
		return ""
	}
	for _, need := range t.Needs {
		if boxed && box.typ.Method(need.Name).Signature != need.Signature {
			return need.Name
		}
		if !boxed && !hasCompiledMethod(x, need) {
			return need.Name
		}
	}
	return ""
}

func hasCompiledMethod(x any, need Need) bool {
	method := reflect.ValueOf(x).MethodByName(need.Name)
	return method.IsValid() && need.Signature.IsGoType && method.Type().ConvertibleTo(need.Signature.Bridge.GoType())
}

// AsInterface returns x as a value of the interface type layout.
func AsInterface(x any, layout reflect.Type) reflect.Value {
	if layout == reflect.TypeFor[any]() {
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
	return fmt.Sprintf("a type declared in a cell (%s) cannot be used as the compiled interface %s; "+
		"use one of that package's own types", name, layout)
}

// Copy returns a new variable that holds v.
func Copy(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

// of returns this field of v. It goes by address, since the struct's layout may
// have a stand-in type for the field.
func (f Field) of(v reflect.Value) reflect.Value {
	if !v.CanAddr() {
		v = Copy(v)
	}
	return reflect.NewAt(f.Type.Layout, unsafe.Add(v.Addr().UnsafePointer(), f.Offset)).Elem()
}
