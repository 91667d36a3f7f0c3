package machine

import (
	"go/token"
	"reflect"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// Box puts v, which has the type from and is no interface, in an interface of layout to.
func (b *Builder) Box(v Value, from *dynamic.Type, to reflect.Type) Value {
	var stored func(*Frame) any
	if IsBasic(v.Type) && v.Type == Predeclared(v.Type) {
		stored = basicKinds[v.Type.Kind()].box(v)
	} else {
		value := b.reflected(v)
		stored = func(f *Frame) any { return value(f).Interface() }
	}
	if !from.Boxed {
		return b.toInterface(code[any]{eval: stored}, to)
	}
	return b.toInterface(code[any]{eval: func(f *Frame) any { return from.Wrap(stored(f)) }}, to)
}

// toAny returns what an interface of any layout holds.
func (b *Builder) toAny(v Value) code[any] {
	switch v.Type {
	case anyType:
		return codeOf[any](v)
	case errorType:
		err := codeOf[error](v)
		return code[any]{eval: func(f *Frame) any { return err.get(f) }}
	}
	value := b.reflected(v)
	return code[any]{eval: func(f *Frame) any { return value(f).Interface() }}
}

// toInterface is the reverse of toAny.
func (b *Builder) toInterface(x code[any], to reflect.Type) Value {
	switch to {
	case anyType:
		return plain(x.closure())
	case errorType:
		return plain(func(f *Frame) error {
			err, _ := x.get(f).(error) // it fails only for nil
			return err
		})
	}
	return b.fromReflection(to, func(f *Frame) reflect.Value { return dynamic.AsInterface(x.get(f), to) })
}

// Assert is the type assertion with one result. v is an interface of the type from.
func (b *Builder) Assert(v Value, from, to *dynamic.Type, pos token.Pos) Value {
	subject := b.toAny(v)
	return b.fromReflection(to.Layout, func(f *Frame) reflect.Value {
		x := subject.get(f)
		asserted, ok := to.Assert(x)
		if !ok {
			f.throw(pos, runtimeError(to.Mismatch(x, from.Name)))
		}
		return asserted
	})
}

// TryAssert is the type assertion with two results, which the action sets.
func (b *Builder) TryAssert(v Value, to *dynamic.Type) (action Action, asserted, ok Value) {
	subject := b.toAny(v)
	assertedSlot, okSlot := b.temporary(to.Layout), b.temporary(boolType)
	action = func(f *Frame) {
		value, holds := to.Assert(subject.get(f))
		if holds {
			f.reflected(assertedSlot).Set(value)
		} else {
			f.reflected(assertedSlot).SetZero()
		}
		*(*bool)(f.at(okSlot.offset)) = holds
	}
	return action, inSlot(assertedSlot), inSlot(okSlot)
}

// IsNil is v == nil.
func (b *Builder) IsNil(v Value) Value {
	switch v.Type.Kind() {
	case reflect.Interface:
		x := b.toAny(v)
		return plain(func(f *Frame) bool { return x.get(f) == nil })
	case reflect.Slice:
		slice := codeOf[sliceHeader](v)
		return plain(func(f *Frame) bool { return slice.get(f).data == nil })
	}
	pointer := codeOf[unsafe.Pointer](v)
	return plain(func(f *Frame) bool { return pointer.get(f) == nil })
}

// Equal is left == right, for values of one layout that is not basic.
func (b *Builder) Equal(left, right Value) Value {
	switch left.Type.Kind() {
	case reflect.Interface:
		return equalInterfaces(b.toAny(left), b.toAny(right))
	case reflect.Struct, reflect.Array:
		x, y := b.reflected(left), b.reflected(right)
		return plain(func(f *Frame) bool { return x(f).Interface() == y(f).Interface() })
	}
	x, y := codeOf[unsafe.Pointer](left), codeOf[unsafe.Pointer](right)
	return plain(func(f *Frame) bool { return x.get(f) == y.get(f) })
}

func equalInterfaces(left, right code[any]) Value {
	return plain(func(f *Frame) bool {
		x, y := left.get(f), right.get(f)
		if t := dynamic.TypeOf(x); t != nil && !t.Comparable && t == dynamic.TypeOf(y) {
			f.throw(f.pos, runtimeError("runtime error: comparing uncomparable type "+t.Name))
		}
		return x == y
	})
}
