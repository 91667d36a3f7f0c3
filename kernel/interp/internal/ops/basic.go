package ops

import (
	"cmp"
	"reflect"
	"unsafe"

	"github.com/cosmos72/gomacro/fast"
)

// A basicKind compiles operations on one predeclared type, without reflection.
type basicKind interface {
	plain() reflect.Type
	identity() any
	fixed(v reflect.Value) any
	load(at addressFunc) any
	loadGlobal(g *Global) any
	store(at addressFunc, e *fast.Expr) func(*Env)
	setter(e *fast.Expr) setter
	after(first func(*Env), e *fast.Expr) any
	toValue(e *fast.Expr, t reflect.Type) valueFunc
	fromValue(f valueFunc) any
}

var basics = [reflect.UnsafePointer + 1]basicKind{
	reflect.Bool: basic[bool]{}, reflect.String: ordered[string]{},
	reflect.Int: number[int]{}, reflect.Int8: number[int8]{}, reflect.Int16: number[int16]{},
	reflect.Int32: number[int32]{}, reflect.Int64: number[int64]{},
	reflect.Uint: number[uint]{}, reflect.Uint8: number[uint8]{}, reflect.Uint16: number[uint16]{},
	reflect.Uint32: number[uint32]{}, reflect.Uint64: number[uint64]{}, reflect.Uintptr: number[uintptr]{},
	reflect.Float32: number[float32]{}, reflect.Float64: number[float64]{},
	reflect.Complex64: basic[complex64]{}, reflect.Complex128: basic[complex128]{},
}

// IsBasic reports whether t is a number, bool or string type.
func IsBasic(t reflect.Type) bool { return basics[t.Kind()] != nil }

// IsPlain reports whether t is a predeclared basic type, and not one named after it.
func IsPlain(t reflect.Type) bool { return IsBasic(t) && t == Plain(t) }

// Plain returns the predeclared type beneath the basic type t.
func Plain(t reflect.Type) reflect.Type { return basics[t.Kind()].plain() }

type basic[T any] struct{}

func (basic[T]) plain() reflect.Type { return reflect.TypeFor[T]() }

func (basic[T]) identity() any { return func(x T) T { return x } }

func (basic[T]) fixed(v reflect.Value) any {
	x := *(*T)(pointerTo(v))
	return func(*Env) T { return x }
}

func (basic[T]) load(at addressFunc) any { return func(env *Env) T { return *(*T)(at(env)) } }

func (basic[T]) loadGlobal(g *Global) any { return func(*Env) T { return *(*T)(g.storage) } }

func (basic[T]) store(at addressFunc, e *fast.Expr) func(*Env) {
	f := funcOf[T](e)
	return func(env *Env) {
		x := f(env)
		*(*T)(at(env)) = x
	}
}

func (basic[T]) setter(e *fast.Expr) setter {
	f := funcOf[T](e)
	return func(env *Env, p unsafe.Pointer) { *(*T)(p) = f(env) }
}

func (basic[T]) after(first func(*Env), e *fast.Expr) any {
	f := funcOf[T](e)
	return func(env *Env) T {
		first(env)
		return f(env)
	}
}

func (basic[T]) toValue(e *fast.Expr, t reflect.Type) valueFunc {
	f := funcOf[T](e)
	if IsPlain(t) {
		return func(env *Env) reflect.Value { return reflect.ValueOf(f(env)) }
	}
	at := viewOf(t)
	return func(env *Env) reflect.Value { return at.of(unsafe.Pointer(new(f(env)))) }
}

func (basic[T]) fromValue(f valueFunc) any {
	return func(env *Env) T {
		v := f(env)
		if x, ok := reflect.TypeAssert[T](v); ok {
			return x
		}
		return *(*T)(pointerTo(v))
	}
}

type ordered[T cmp.Ordered] struct{ basic[T] }

func (ordered[T]) extreme(greatest bool, x, y *fast.Expr) any {
	f, g := funcOf[T](x), funcOf[T](y)
	if greatest {
		return func(env *Env) T { return max(f(env), g(env)) }
	}
	return func(env *Env) T { return min(f(env), g(env)) }
}

type realNumber interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr | float32 | float64
}

type number[T realNumber] struct{ ordered[T] }

func (number[T]) addTo(g *Global, e *fast.Expr) fast.Stmt {
	f := funcOf[T](e)
	return func(env *Env) (fast.Stmt, *Env) {
		x := f(env)
		*(*T)(g.storage) += x
		env.IP++
		return env.Code[env.IP], env
	}
}

func (number[T]) convert(e *fast.Expr, to reflect.Kind) any {
	return map[reflect.Kind]func(func(*Env) T) any{
		reflect.Int: cast[T, int], reflect.Int8: cast[T, int8], reflect.Int16: cast[T, int16],
		reflect.Int32: cast[T, int32], reflect.Int64: cast[T, int64],
		reflect.Uint: cast[T, uint], reflect.Uint8: cast[T, uint8], reflect.Uint16: cast[T, uint16],
		reflect.Uint32: cast[T, uint32], reflect.Uint64: cast[T, uint64], reflect.Uintptr: cast[T, uintptr],
		reflect.Float32: cast[T, float32], reflect.Float64: cast[T, float64],
	}[to](funcOf[T](e))
}

func cast[From, To realNumber](f func(*Env) From) any {
	return func(env *Env) To { return To(f(env)) }
}
