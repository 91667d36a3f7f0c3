// Package procedure makes Go functions of one pointer without reflection.
//
// The interpreter gives a cell's function to compiled code by reflect.MakeFunc,
// whose calls cost as much as a small kernel does. A faster way needs the
// function's type when warpbook is compiled, and the interpreter knows nothing of
// GPUs. So the bindings register the type of a kernel here.
package procedure

import (
	"reflect"
	"unsafe"

	"github.com/warpbook/warpbook/internal/halt"
)

// A Call takes a pointer, and the handle of what it points to. Both may be nil.
type Call func(pointer unsafe.Pointer, handle *halt.Handle)

// A Maker returns a func(*T) that passes its argument to call.
type Maker func(call Call) any

// These are filled as the program starts, and never changed after.
var (
	makers     = map[reflect.Type]Maker{}
	inert      = map[string]bool{}
	boxKeepers = map[string]bool{}
)

// Register adds the type func(*T). It must be called from an init function.
func Register[T any, P interface {
	*T
	halt.Holder
}]() {
	makers[reflect.TypeFor[func(*T)]()] = func(call Call) any {
		return func(pointer *T) {
			if pointer == nil {
				call(nil, nil)
				return
			}
			call(unsafe.Pointer(pointer), halt.HandleOf(P(pointer)))
		}
	}
}

// MakerOf returns the maker of a function type, or nil if it is not registered.
func MakerOf(t reflect.Type) Maker { return makers[t] }

// RegisterInert says that a method neither changes a cell's variables nor lets its other code run, so that they may be
// read before or after it. Its name is as from [types.Func.FullName]. It must be called from an init function.
func RegisterInert(fullName string) { inert[fullName] = true }

// IsInert reports whether a method has been registered as that.
func IsInert(fullName string) bool { return inert[fullName] }

// RegisterBoxKeeper says that a function wants the values of a cell's types with their methods. It is named and called
// as [RegisterInert] is.
func RegisterBoxKeeper(fullName string) { boxKeepers[fullName] = true }

// KeepsBoxes reports whether a function has been registered as that.
func KeepsBoxes(fullName string) bool { return boxKeepers[fullName] }
