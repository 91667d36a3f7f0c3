package machine

// A closure must name the Go type that it returns, and cells can declare types
// without end. So layouts are sorted into a few shapes, each of which travels as
// one Go type:
//
//	bool, numbers, string     the predeclared type of their kind
//	pointer, map, chan, func  unsafe.Pointer
//	slice                     sliceHeader
//	any, error                themselves
//
// All else is an aggregate: a struct, an array, or another compiled interface.
// An aggregate always lies in a place, and is copied from there.

import (
	"reflect"
	"unsafe"
)

// A shape has the operations that every value needs.
type shape interface {
	constant(t reflect.Type, c reflect.Value) Value
	zero(t reflect.Type) Value
	after(first Action, v Value) Value
	discard(v Value) Action
	assign(to place, from Value) Action
	// writer returns code that stores v at an address.
	writer(v Value) writer
	// allocator returns code that makes n zero values of t in a row, on the heap.
	allocator(t reflect.Type) func(n int) unsafe.Pointer
	// result returns the value of a call that has one result.
	result(b *Builder, call Call) Value
}

type writer func(f *Frame, to unsafe.Pointer)

// sliceHeader is how Go stores a slice.
type sliceHeader struct {
	data     unsafe.Pointer
	length   int
	capacity int
}

var (
	anyType     = reflect.TypeFor[any]()
	errorType   = reflect.TypeFor[error]()
	boolType    = reflect.TypeFor[bool]()
	intType     = reflect.TypeFor[int]()
	pointerType = reflect.TypeFor[unsafe.Pointer]()
)

func shapeOf(t reflect.Type) shape {
	switch {
	case isAggregate(t):
		return aggregate{}
	case t == anyType:
		return scalar[any]{}
	case t == errorType:
		return scalar[error]{}
	case t.Kind() == reflect.Slice:
		return scalar[sliceHeader]{}
	case IsBasic(t):
		return basicKinds[t.Kind()]
	}
	return scalar[unsafe.Pointer]{}
}

func isAggregate(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct, reflect.Array:
		return true
	case reflect.Interface:
		return t != anyType && t != errorType
	}
	return false
}

// scalar is the shape of the values that travel as T.
type scalar[T any] struct{}

func (scalar[T]) constant(t reflect.Type, c reflect.Value) Value {
	value, _ := reflect.TypeAssert[T](c)
	return computed(t, func(*Frame) T { return value })
}

func (scalar[T]) zero(t reflect.Type) Value {
	return computed(t, func(*Frame) T {
		var zero T
		return zero
	})
}

func (scalar[T]) after(first Action, v Value) Value {
	x := codeOf[T](v)
	return computed(v.Type, func(f *Frame) T {
		first(f)
		return x.get(f)
	})
}

func (scalar[T]) discard(v Value) Action {
	x := codeOf[T](v)
	return func(f *Frame) { x.get(f) }
}

func (scalar[T]) assign(to place, from Value) Action {
	x := codeOf[T](from)
	if offset := to.offset; to.inFrame() {
		return func(f *Frame) {
			value := x.get(f)
			*(*T)(f.at(offset)) = value
		}
	}
	address := to.address()
	return func(f *Frame) {
		value := x.get(f)
		*(*T)(address(f)) = value
	}
}

func (scalar[T]) writer(v Value) writer {
	x := codeOf[T](v)
	return func(f *Frame, to unsafe.Pointer) { *(*T)(to) = x.get(f) }
}

func (scalar[T]) allocator(reflect.Type) func(int) unsafe.Pointer {
	return func(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, n))) }
}

//go:noinline
func (scalar[T]) result(_ *Builder, call Call) Value {
	prepare, result := call.prepare, call.results[0]
	offset := result.offset
	return computed(result.typ, func(f *Frame) T {
		callee := prepare(f)
		f.call(callee)
		value := *(*T)(callee.at(offset))
		callee.release()
		return value
	})
}
