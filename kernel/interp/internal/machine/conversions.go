package machine

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A realConverter is a kind of integer or float.
type realConverter interface {
	convert(v Value, to reflect.Type) Value
}

// Convert gives v the layout to, for a conversion that the checker has allowed.
// Only an interface can become an interface here; for other values see [Builder.Box].
func (b *Builder) Convert(v Value, to reflect.Type) Value {
	from := v.Type
	source, fromReal := basicKinds[from.Kind()].(realConverter)
	_, toReal := basicKinds[to.Kind()].(realConverter)
	switch {
	case from == to:
		return v
	case to.Kind() == reflect.Interface:
		return b.toInterface(b.toAny(v), to)
	case differInFunctions(from, to, maxComparedDepth):
		value, m := b.reflected(v), b.machine
		return b.fromReflection(to, func(f *Frame) reflect.Value { return m.adapt(value(f), to, f.thread.run) })
	case from.Kind() == to.Kind():
		return v.As(to)
	case fromReal && toReal:
		return source.convert(v, to)
	case from.Kind() == reflect.Slice && to.Kind() == reflect.Pointer:
		return b.toArrayPointer(v, to)
	case from.Kind() == reflect.Slice && to.Kind() == reflect.Array:
		return b.toArray(v, to)
	}
	value := b.reflected(v)
	return b.fromReflection(to, func(f *Frame) reflect.Value { return value(f).Convert(to) })
}

// maxComparedDepth ends the comparison of compiled types that refer to themselves.
const maxComparedDepth = 6

// differInFunctions reports whether two layouts of one type store a function or
// an interface in different ways: one as cells do, and one as compiled code does.
func differInFunctions(a, b reflect.Type, depth int) bool {
	switch {
	case a == b || depth == 0:
		return false
	case a == dynamic.FuncLayout || b == dynamic.FuncLayout:
		return a.Kind() == reflect.Func || b.Kind() == reflect.Func
	case a.Kind() != b.Kind():
		return false
	}
	switch a.Kind() {
	case reflect.Interface:
		return a.NumMethod() != b.NumMethod()
	case reflect.Array, reflect.Chan, reflect.Map, reflect.Pointer, reflect.Slice:
		return differInFunctions(a.Elem(), b.Elem(), depth-1)
	case reflect.Struct:
		for i := range min(a.NumField(), b.NumField()) {
			if differInFunctions(a.Field(i).Type, b.Field(i).Type, depth-1) {
				return true
			}
		}
	}
	return false
}

func (realKind[T]) convert(v Value, to reflect.Type) Value {
	x := codeOf[T](v)
	switch to.Kind() {
	case reflect.Int:
		return convert[int](x, to)
	case reflect.Int8:
		return convert[int8](x, to)
	case reflect.Int16:
		return convert[int16](x, to)
	case reflect.Int32:
		return convert[int32](x, to)
	case reflect.Int64:
		return convert[int64](x, to)
	case reflect.Uint:
		return convert[uint](x, to)
	case reflect.Uint8:
		return convert[uint8](x, to)
	case reflect.Uint16:
		return convert[uint16](x, to)
	case reflect.Uint32:
		return convert[uint32](x, to)
	case reflect.Uint64:
		return convert[uint64](x, to)
	case reflect.Uintptr:
		return convert[uintptr](x, to)
	case reflect.Float32:
		return convert[float32](x, to)
	}
	return convert[float64](x, to)
}

//go:noinline
func convert[To, From realNumber](x code[From], to reflect.Type) Value {
	return computed(to, func(f *Frame) To { return To(x.get(f)) })
}

// toInt returns an index, a size or a count as an int. One that is too large
// stays too large, and does not become negative.
func (b *Builder) toInt(v Value) code[int] {
	switch v.Type.Kind() {
	case reflect.Uint, reflect.Uint64, reflect.Uintptr:
		wide := codeOf[uint64](b.Convert(v, reflect.TypeFor[uint64]()))
		return code[int]{eval: func(f *Frame) int { return int(min(wide.get(f), math.MaxInt)) }}
	}
	return codeOf[int](b.slotted(b.Convert(v, intType)))
}

func (b *Builder) toArrayPointer(v Value, to reflect.Type) Value {
	slice, length := codeOf[sliceHeader](v), to.Elem().Len()
	return computed(to, func(f *Frame) unsafe.Pointer {
		s := slice.get(f)
		if s.length < length {
			f.throw(f.pos, runtimeError(fmt.Sprintf("runtime error: cannot convert slice with length %d "+
				"to array or pointer to array with length %d", s.length, length)))
		}
		return s.data
	})
}

func (b *Builder) toArray(v Value, to reflect.Type) Value {
	if to.Len() == 0 { // even a nil slice converts
		return After([]Action{Discard(v)}, Zero(to))
	}
	return Dereference(b.toArrayPointer(v, reflect.PointerTo(to)), to, b.Pos)
}
