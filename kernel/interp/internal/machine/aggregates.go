package machine

import (
	"reflect"
	"unsafe"
)

// maxInFrame is the size, in bytes, of the largest local variable or literal that a
// frame holds itself. Larger ones would make deep recursion costly.
const maxInFrame = 256

const wordSize = unsafe.Sizeof(uintptr(0))

// aggregate is the shape of the values that are copied from place to place.
type aggregate struct{}

func (aggregate) constant(reflect.Type, reflect.Value) Value { panic("an aggregate is never constant") }

func (a aggregate) zero(t reflect.Type) Value {
	allocate := a.allocator(t)
	if t.Size() > maxInFrame {
		return atAddress(t, func(*Frame) unsafe.Pointer { return allocate(1) })
	}
	zero := allocate(1)
	return atAddress(t, func(*Frame) unsafe.Pointer { return zero })
}

func (aggregate) after(first Action, v Value) Value {
	address := v.place.address()
	return atAddress(v.Type, func(f *Frame) unsafe.Pointer {
		first(f)
		return address(f)
	})
}

func (aggregate) discard(v Value) Action {
	address := v.place.address()
	return func(f *Frame) { address(f) }
}

func (aggregate) assign(to place, from Value) Action {
	source, target := from.place.address(), to.address()
	copyValue := copier(from.Type)
	return func(f *Frame) {
		value := source(f)
		copyValue(target(f), value)
	}
}

func (aggregate) writer(v Value) writer {
	source := v.place.address()
	copyValue := copier(v.Type)
	return func(f *Frame, to unsafe.Pointer) { copyValue(to, source(f)) }
}

func (aggregate) allocator(t reflect.Type) func(int) unsafe.Pointer {
	return func(n int) unsafe.Pointer {
		if n == 1 {
			return reflect.New(t).UnsafePointer()
		}
		return reflect.MakeSlice(reflect.SliceOf(t), n, n).UnsafePointer()
	}
}

func (aggregate) result(b *Builder, call Call) Value {
	action, results := b.CallAll(call)
	return After([]Action{action}, results[0])
}

// copier returns code that copies a value of layout t. The garbage collector
// must see each pointer being written as a pointer, so bytes will not always do.
func copier(t reflect.Type) func(to, from unsafe.Pointer) {
	size := t.Size()
	if !hasPointers(t) {
		return func(to, from unsafe.Pointer) {
			copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
		}
	}
	// Two arrays may overlap, which a loop over words would get wrong.
	if size > maxInFrame || t.Kind() == reflect.Array {
		return func(to, from unsafe.Pointer) { reflect.NewAt(t, to).Elem().Set(reflect.NewAt(t, from).Elem()) }
	}
	isPointer := make([]bool, size/wordSize)
	markPointers(t, 0, isPointer)
	return func(to, from unsafe.Pointer) {
		for word, pointer := range isPointer {
			offset := uintptr(word) * wordSize
			if pointer {
				*(*unsafe.Pointer)(unsafe.Add(to, offset)) = *(*unsafe.Pointer)(unsafe.Add(from, offset))
			} else {
				*(*uintptr)(unsafe.Add(to, offset)) = *(*uintptr)(unsafe.Add(from, offset))
			}
		}
	}
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() == reflect.String || !IsBasic(t)
}

// markPointers marks the words that hold pointers in a value of layout t at offset.
func markPointers(t reflect.Type, offset uintptr, isPointer []bool) {
	if !hasPointers(t) {
		return
	}
	switch t.Kind() {
	case reflect.Array:
		for i := range t.Len() {
			markPointers(t.Elem(), offset+uintptr(i)*t.Elem().Size(), isPointer)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			markPointers(field.Type, offset+field.Offset, isPointer)
		}
	case reflect.Interface: // its type and its value
		isPointer[offset/wordSize] = true
		isPointer[offset/wordSize+1] = true
	default: // a string and a slice start with their data
		isPointer[offset/wordSize] = true
	}
}

// A Part is a field or element that a composite literal sets.
type Part struct {
	Offset uintptr
	Value  Value
}

// writeParts returns code that stores each part at its offset from an address.
func writeParts(parts []Part) writer {
	type partWriter struct {
		offset uintptr
		write  writer
	}
	writers := make([]partWriter, len(parts))
	for i, part := range parts {
		writers[i] = partWriter{part.Offset, shapeOf(part.Value.Type).writer(part.Value)}
	}
	return func(f *Frame, base unsafe.Pointer) {
		for _, part := range writers {
			part.write(f, unsafe.Add(base, part.offset))
		}
	}
}

// Literal builds a struct or an array.
func (b *Builder) Literal(t reflect.Type, parts []Part) Value {
	if len(parts) == 0 {
		return Zero(t)
	}
	if t.Size() > maxInFrame {
		return Dereference(NewLiteral(t, parts), t, b.Pos)
	}
	s := b.temporary(t)
	reset := Assign(inSlot(s), Zero(t))
	write := writeParts(parts)
	return atAddress(t, func(f *Frame) unsafe.Pointer {
		reset(f)
		write(f, f.at(s.offset))
		return f.at(s.offset)
	})
}

// NewLiteral builds a value of layout t on the heap, and returns a pointer to it.
func NewLiteral(t reflect.Type, parts []Part) Value {
	allocate := shapeOf(t).allocator(t)
	write := writeParts(parts)
	return computed(reflect.PointerTo(t), func(f *Frame) unsafe.Pointer {
		p := allocate(1)
		write(f, p)
		return p
	})
}

// Field returns the field of layout t at an offset in a struct.
func Field(whole Value, offset uintptr, t reflect.Type) Value {
	field := Value{Type: t, place: whole.place}
	field.place.offset += offset
	return field
}
