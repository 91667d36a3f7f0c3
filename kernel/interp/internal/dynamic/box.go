package dynamic

import (
	"fmt"
	"reflect"
)

// A Box holds a value of a cell's type inside an interface.
type Box struct {
	typ *Type
	// guard is a Go function if == must panic on the type. The layout may not show
	// that, since a stored function is only a pointer.
	guard any
	value any // in the type's layout
}

// Wrap returns a stored value of this type, which is boxed, as an interface holds it.
func (t *Type) Wrap(stored any) any {
	box := Box{typ: t, value: stored}
	if !t.Comparable {
		box.guard = (func())(nil)
	}
	return box
}

// TypeOf returns the type of a Box, and nil for any other value.
func TypeOf(x any) *Type {
	box, _ := x.(Box)
	return box.typ
}

// Stored returns the stored value of a Box, and any other value as it is.
func Stored(x any) any {
	if box, ok := x.(Box); ok {
		return box.value
	}
	return x
}

// Unwrap is [Stored] for compiled code: a function comes as a Go function.
func Unwrap(x any) any {
	if box, ok := x.(Box); ok && box.typ.Bridge != nil {
		return box.typ.Bridge.ToGo(reflect.ValueOf(box.value)).Interface()
	}
	return Stored(x)
}

// Unboxed is [Unwrap] for a compiled package that keeps boxes, and cannot import this one.
func (b Box) Unboxed() any { return Unwrap(b) }

// BoxResult is for such a package too. Given the i-th result of the function that b holds, it returns that as an
// interface of a cell would hold it, with its methods.
func (b Box) BoxResult(i int, result any) any {
	t := b.typ.Results[i]
	if t.Boxed && reflect.TypeOf(result) == t.Layout && t.Layout.Kind() != reflect.Interface {
		return t.Wrap(result)
	}
	return result
}

// TypeName returns what %T prints for x in compiled Go.
func TypeName(x any) string {
	if box, ok := x.(Box); ok {
		return box.typ.Name
	}
	return fmt.Sprintf("%T", x)
}

// MethodAs returns the method of x with the given name, if it has type F.
func MethodAs[F any](x any, name string) (F, bool) {
	method := methodOf(x, name)
	if !method.IsValid() {
		var none F
		return none, false
	}
	return reflect.TypeAssert[F](method)
}

// methodOf returns a method bound to x, or the zero Value.
func methodOf(x any, name string) reflect.Value {
	box, boxed := x.(Box)
	switch {
	case x == nil:
		return reflect.Value{}
	case !boxed:
		return reflect.ValueOf(x).MethodByName(name)
	}
	if code := box.typ.Method(name).Code; code != nil {
		return code.Bind(box.value)
	}
	return reflect.Value{}
}
