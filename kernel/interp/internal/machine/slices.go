package machine

import (
	"fmt"
	"go/token"
	"reflect"
	"unicode/utf8"
	"unsafe"
)

// TooLarge is the panic of an allocation past [Limits.Memory].
type TooLarge struct {
	Bytes float64
	Limit int64
}

func (e TooLarge) Error() string {
	const gibibyte = 1 << 30
	return fmt.Sprintf("this asks for %.4g GiB of memory, and the limit is %.4g GiB; use a smaller size",
		e.Bytes/gibibyte, float64(e.Limit)/gibibyte)
}

// checkSize refuses n elements of the given size if they are past the limit.
func (f *Frame) checkSize(pos token.Pos, n int, size uintptr) {
	limit := f.thread.machine.Memory
	if bytes := float64(n) * float64(size); bytes > float64(limit) {
		f.throw(pos, TooLarge{bytes, limit})
	}
}

// headerOf returns code that sees an array, a string or a slice as a slice.
func headerOf(v Value) code[sliceHeader] {
	switch v.Type.Kind() {
	case reflect.Array:
		address, length := v.place.address(), v.Type.Len()
		return code[sliceHeader]{eval: func(f *Frame) sliceHeader { return sliceHeader{address(f), length, length} }}
	case reflect.String:
		text := codeOf[string](v)
		return code[sliceHeader]{eval: func(f *Frame) sliceHeader {
			s := text.get(f)
			return sliceHeader{unsafe.Pointer(unsafe.StringData(s)), len(s), len(s)}
		}}
	}
	return codeOf[sliceHeader](v)
}

// elementType returns the layout of an element of an array, a string or a slice.
func elementType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.String {
		return reflect.TypeFor[byte]()
	}
	return t.Elem()
}

// Element returns the place of an element of an array, a string or a slice.
func (b *Builder) Element(collection, index Value, pos token.Pos) Value {
	header, position := headerOf(collection), b.toInt(index)
	element := elementType(collection.Type)
	size := int(element.Size())
	return atAddress(element, func(f *Frame) unsafe.Pointer {
		s, i := header.get(f), position.get(f)
		if uint(i) >= uint(s.length) {
			f.throw(pos, indexError(i, s.length))
		}
		return unsafe.Add(s.data, i*size)
	})
}

func indexError(i, length int) runtimeError {
	if i < 0 {
		return runtimeError(fmt.Sprintf("runtime error: index out of range [%d]", i))
	}
	return runtimeError(fmt.Sprintf("runtime error: index out of range [%d] with length %d", i, length))
}

// Bounds are the indexes of a slice expression. One that is left out is nil.
type Bounds struct{ Low, High, Max *Value }

// optionalInt returns code for a number that may be left out, and then takes the given default.
func (b *Builder) optionalInt(v *Value) func(f *Frame, otherwise int) int {
	if v == nil {
		return func(_ *Frame, otherwise int) int { return otherwise }
	}
	n := b.toInt(*v)
	return func(f *Frame, _ int) int { return n.get(f) }
}

// Slice slices an array, a string or a slice, and gives a value of layout to.
func (b *Builder) Slice(whole Value, bounds Bounds, to reflect.Type, pos token.Pos) Value {
	header, size := headerOf(whole), int(elementType(whole.Type).Size())
	lowBound := b.optionalInt(bounds.Low)
	highBound := b.optionalInt(bounds.High)
	maxBound := b.optionalInt(bounds.Max)
	threeIndexes, ofSlice := bounds.Max != nil, whole.Type.Kind() == reflect.Slice
	slice := func(f *Frame) sliceHeader {
		s := header.get(f)
		low := lowBound(f, 0)
		high := highBound(f, s.length)
		limit := maxBound(f, s.capacity)
		if low < 0 || low > high || high > limit || limit > s.capacity {
			f.throw(pos, sliceError(low, high, limit, s.capacity, threeIndexes, ofSlice))
		}
		if limit > low { // an empty slice must not point past the array
			s.data = unsafe.Add(s.data, low*size)
		}
		return sliceHeader{s.data, high - low, limit - low}
	}
	if to.Kind() == reflect.Slice {
		return computed(to, slice)
	}
	return computed(to, func(f *Frame) string {
		s := slice(f)
		return unsafe.String((*byte)(s.data), s.length)
	})
}

// sliceError words a failed slice expression as Go does.
func sliceError(low, high, limit, capacity int, threeIndexes, ofSlice bool) runtimeError {
	room := fmt.Sprintf("with length %d", capacity)
	if ofSlice {
		room = fmt.Sprintf("with capacity %d", capacity)
	}
	var text string
	switch {
	case threeIndexes && limit < 0:
		text = fmt.Sprintf("[::%d]", limit)
	case limit > capacity:
		text = fmt.Sprintf("[::%d] %s", limit, room)
	case threeIndexes && high < 0:
		text = fmt.Sprintf("[:%d:]", high)
	case threeIndexes && high > limit:
		text = fmt.Sprintf("[:%d:%d]", high, limit)
	case threeIndexes && low < 0:
		text = fmt.Sprintf("[%d::]", low)
	case threeIndexes:
		text = fmt.Sprintf("[%d:%d:]", low, high)
	case high < 0:
		text = fmt.Sprintf("[:%d]", high)
	case high > capacity:
		text = fmt.Sprintf("[:%d] %s", high, room)
	case low < 0:
		text = fmt.Sprintf("[%d:]", low)
	default:
		text = fmt.Sprintf("[%d:%d]", low, high)
	}
	return runtimeError("runtime error: slice bounds out of range " + text)
}

// SliceLiteral builds a slice of layout t with the given length.
func SliceLiteral(t reflect.Type, length int, parts []Part) Value {
	allocate, size := shapeOf(t.Elem()).allocator(t.Elem()), t.Elem().Size()
	write := writeParts(parts)
	return computed(t, func(f *Frame) sliceHeader {
		f.checkSize(token.NoPos, length, size)
		data := allocate(length)
		write(f, data)
		return sliceHeader{data, length, length}
	})
}

// MakeSlice is the builtin make. The capacity may be nil.
func (b *Builder) MakeSlice(t reflect.Type, length Value, capacity *Value, pos token.Pos) Value {
	allocate, size := shapeOf(t.Elem()).allocator(t.Elem()), t.Elem().Size()
	lengthCode, capacityCode := b.toInt(length), b.optionalInt(capacity)
	return computed(t, func(f *Frame) sliceHeader {
		n := lengthCode.get(f)
		room := capacityCode(f, n)
		if n < 0 {
			f.throw(pos, runtimeError("runtime error: makeslice: len out of range"))
		}
		if room < n {
			f.throw(pos, runtimeError("runtime error: makeslice: cap out of range"))
		}
		f.checkSize(pos, room, size)
		return sliceHeader{allocate(room), n, room}
	})
}

// Length is the builtin len.
func (b *Builder) Length(v Value) Value {
	if kind := v.Type.Kind(); kind == reflect.Map || kind == reflect.Chan {
		collection := b.reflected(v)
		return plain(func(f *Frame) int { return collection(f).Len() })
	}
	if v.eval == nil && v.Type.Kind() != reflect.Array {
		// A string, too, keeps its length in its second word.
		return Field(v, unsafe.Offsetof(sliceHeader{}.length), intType)
	}
	header := headerOf(v)
	return plain(func(f *Frame) int { return header.get(f).length })
}

// Capacity is the builtin cap.
func (b *Builder) Capacity(v Value) Value {
	if v.Type.Kind() == reflect.Chan {
		channel := b.reflected(v)
		return plain(func(f *Frame) int { return channel(f).Cap() })
	}
	header := headerOf(v)
	return plain(func(f *Frame) int { return header.get(f).capacity })
}

// grow returns s, a slice of layout t, with room for more elements. It gets the
// capacity that append would give it.
func (f *Frame) grow(s sliceHeader, t reflect.Type, more int, pos token.Pos) sliceHeader {
	if s.length+more < 0 {
		f.throw(pos, runtimeError("runtime error: growslice: len out of range"))
	}
	f.checkSize(pos, s.length+more, t.Elem().Size())
	reflect.NewAt(t, unsafe.Pointer(&s)).Elem().Grow(more)
	return s
}

// Append appends one element.
func Append(slice, element Value, pos token.Pos) Value {
	t, header := slice.Type, codeOf[sliceHeader](slice)
	write, size := shapeOf(t.Elem()).writer(element), int(t.Elem().Size())
	return computed(t, func(f *Frame) sliceHeader {
		s := header.get(f)
		if s.length == s.capacity {
			s = f.grow(s, t, 1, pos)
		}
		write(f, unsafe.Add(s.data, s.length*size))
		s.length++
		return s
	})
}

// AppendAll appends the elements of a slice or the bytes of a string.
func AppendAll(slice, more Value, pos token.Pos) Value {
	t := slice.Type
	head, tail := codeOf[sliceHeader](slice), headerOf(more)
	move, size := mover(t.Elem()), int(t.Elem().Size())
	return computed(t, func(f *Frame) sliceHeader {
		s, added := head.get(f), tail.get(f)
		if added.length == 0 {
			return s
		}
		if added.length > s.capacity-s.length {
			s = f.grow(s, t, added.length, pos)
		}
		move(unsafe.Add(s.data, s.length*size), added.data, added.length)
		s.length += added.length
		return s
	})
}

// Copy is the builtin copy.
func Copy(to, from Value) Value {
	target, source := codeOf[sliceHeader](to), headerOf(from)
	move := mover(to.Type.Elem())
	return plain(func(f *Frame) int {
		t, s := target.get(f), source.get(f)
		n := min(t.length, s.length)
		move(t.data, s.data, n)
		return n
	})
}

// mover returns code that copies n elements of layout t, which may overlap.
func mover(t reflect.Type) func(to, from unsafe.Pointer, n int) {
	if hasPointers(t) {
		return func(to, from unsafe.Pointer, n int) {
			reflect.Copy(reflect.SliceAt(t, to, n), reflect.SliceAt(t, from, n))
		}
	}
	size := int(t.Size())
	return func(to, from unsafe.Pointer, n int) {
		copy(unsafe.Slice((*byte)(to), n*size), unsafe.Slice((*byte)(from), n*size))
	}
}

// DecodeRune reads the rune at an index of a string. The action sets the rune
// and the index after it.
func (b *Builder) DecodeRune(text, index Value) (action Action, decoded, next Value) {
	s, position := codeOf[string](text), codeOf[int](index)
	runeSlot, nextSlot := b.temporary(reflect.TypeFor[rune]()), b.temporary(intType)
	action = func(f *Frame) {
		i := position.get(f)
		r, size := utf8.DecodeRuneInString(s.get(f)[i:])
		*(*rune)(f.at(runeSlot.offset)) = r
		*(*int)(f.at(nextSlot.offset)) = i + size
	}
	return action, inSlot(runeSlot), inSlot(nextSlot)
}
