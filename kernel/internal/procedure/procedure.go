// Package procedure makes Go functions of one pointer without reflection.
//
// The interpreter gives a cell's function to compiled code by reflect.MakeFunc,
// whose calls cost as much as a small kernel does. A faster way needs the
// function's type when warpbook is compiled, and the interpreter knows nothing of
// GPUs. So the bindings register the type of a kernel here.
package procedure

import "reflect"

// A Maker returns a func(*T) that passes its argument to call.
type Maker func(call func(pointer any)) any

// makers is filled as the program starts, and never changed after.
var makers = map[reflect.Type]Maker{}

// Register adds the type func(*T). It must be called from an init function.
func Register[T any]() {
	makers[reflect.TypeFor[func(*T)]()] = func(call func(any)) any {
		return func(pointer *T) { call(pointer) }
	}
}

// MakerOf returns the maker of a function type, or nil if it is not registered.
func MakerOf(t reflect.Type) Maker { return makers[t] }
