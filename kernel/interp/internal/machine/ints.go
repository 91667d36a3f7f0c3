package machine

// Most of a teaching program's operators are on ints that are variables or
// constants, both of which lie in the frame. A closure that only reads two slots
// calls nothing, so it needs no stack of its own, and takes about half the time.

import "go/token"

// intKind is the kind of int. It does all that integerKind does, some of it faster.
type intKind struct{ integerKind[int] }

func (f *Frame) intAt(offset uintptr) *int { return (*int)(f.at(offset)) }

func (k intKind) binary(op token.Token, left, right Value) Value {
	if !left.inFrame() || !right.inFrame() {
		return k.integerKind.binary(op, left, right)
	}
	x, y := left.place.offset, right.place.offset
	switch op {
	case token.ADD:
		return computed(left.Type, func(f *Frame) int { return *f.intAt(x) + *f.intAt(y) })
	case token.SUB:
		return computed(left.Type, func(f *Frame) int { return *f.intAt(x) - *f.intAt(y) })
	case token.MUL:
		return computed(left.Type, func(f *Frame) int { return *f.intAt(x) * *f.intAt(y) })
	case token.LSS:
		return plain(func(f *Frame) bool { return *f.intAt(x) < *f.intAt(y) })
	case token.GTR:
		return plain(func(f *Frame) bool { return *f.intAt(x) > *f.intAt(y) })
	case token.EQL:
		return plain(func(f *Frame) bool { return *f.intAt(x) == *f.intAt(y) })
	}
	return k.integerKind.binary(op, left, right)
}

func (k intKind) increase(target place, by Value) Action {
	if !target.inFrame() || !by.inFrame() {
		return k.integerKind.increase(target, by)
	}
	x, y := target.offset, by.place.offset
	return func(f *Frame) { *f.intAt(x) += *f.intAt(y) }
}
