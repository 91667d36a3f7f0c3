package machine

// A frame is one allocation, of a struct type that reflection builds for each
// function:
//
//	| Frame | parameters | results | receiver | variables, temporaries, constants |
//
// Code reaches a slot by adding its offset to the *Frame. The parameters and
// results come first, so a caller can place them knowing only the signature.
//
// A variable that a closure captures, or whose address is taken, lives on the
// heap, and its slot holds a pointer to it. So nothing uses a frame once
// its call has returned, and the frame is used again for a later call.

import (
	"go/token"
	"reflect"
	"strconv"
	"unsafe"
)

// A Frame is the start of the storage of one call.
type Frame struct {
	function *Function
	thread   *thread
	caller   *Frame
	depth    int       // the weights of this call and of all its callers
	pos      token.Pos // of the statement that is running

	// slots is the whole frame, for the operations that need reflection.
	slots reflect.Value

	// deferred is the call that was deferred last. Until such a call is made,
	// its caller field links to the one that was deferred before it.
	deferred *Frame
	// failure is the panic that this frame's deferred calls may recover.
	failure *Panic
	// lentTo counts the iterators that may run a loop's body in this frame.
	lentTo int
}

// A slot is a part of a frame.
type slot struct {
	typ    reflect.Type
	offset uintptr
	field  int // its index in Frame.slots
}

// at returns the address of the slot that starts at offset.
func (f *Frame) at(offset uintptr) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(f), offset) }

// reflected returns a slot as a variable that reflection can read and set.
func (f *Frame) reflected(s slot) reflect.Value { return f.slots.Field(s.field) }

// A frameLayout hands out the slots of a function's frames.
type frameLayout struct {
	slots []slot
	size  uintptr

	params   []slot
	results  []slot
	receiver slot // of a method
}

// A Signature gives the layouts of what a function takes and returns. The
// variadic arguments are one slice.
type Signature struct {
	Receiver reflect.Type // nil for a plain function
	Params   []reflect.Type
	Results  []reflect.Type
}

// newFrameLayout returns the part of a frame that callers know.
func newFrameLayout(signature Signature) *frameLayout {
	l := &frameLayout{}
	l.add(reflect.TypeFor[Frame]())
	for _, t := range signature.Params {
		l.params = append(l.params, l.add(t))
	}
	for _, t := range signature.Results {
		l.results = append(l.results, l.add(t))
	}
	if signature.Receiver != nil {
		l.receiver = l.add(signature.Receiver)
	}
	return l
}

// add appends a slot, at the offset that a struct would give it.
func (l *frameLayout) add(t reflect.Type) slot {
	alignment := uintptr(t.FieldAlign())
	offset := (l.size + alignment - 1) / alignment * alignment
	added := slot{typ: t, offset: offset, field: len(l.slots)}
	l.slots = append(l.slots, added)
	l.size = offset + t.Size()
	return added
}

// structType returns the type of the frames, which tells the garbage collector
// where their pointers are.
func (l *frameLayout) structType() reflect.Type {
	fields := make([]reflect.StructField, len(l.slots))
	for i, s := range l.slots {
		fields[i] = reflect.StructField{Name: "S" + strconv.Itoa(i), Type: s.typ}
	}
	t := reflect.StructOf(fields)
	if last := l.slots[len(l.slots)-1]; t.Field(last.field).Offset != last.offset {
		panic("a frame's slots are not where its code expects them")
	}
	return t
}
