package machine

import (
	"go/token"
	"reflect"
	"sync"
)

// A Builder makes one function. Its methods either append an instruction, or
// return a [Value] or [Action] that may keep temporaries in the function's frame.
type Builder struct {
	// Pos is the statement that is being built. Instructions take it, for tracebacks.
	Pos token.Pos

	machine  *Machine
	function *Function
	layout   *frameLayout

	instructions []*instruction
	last         *instruction // which leads to the next one that is appended
	constants    map[any]slot
}

// NewBuilder starts a function.
func (m *Machine) NewBuilder(signature Signature) *Builder {
	b := &Builder{
		machine:   m,
		function:  &Function{frames: &sync.Pool{}, weight: m.callWeight()},
		layout:    newFrameLayout(signature),
		constants: map[any]slot{},
	}
	b.function.receiver = b.layout.receiver
	b.startGraph()
	b.function.entry = b.last
	return b
}

// Weigh tells how deep the function's expressions nest; see thread.go.
func (b *Builder) Weigh(nesting int) { b.function.weight = max(b.function.weight, nesting) }

// Forwards marks a function that only passes its call on to another.
func (b *Builder) Forwards() { b.function.forwards = true }

// Param returns a parameter, as the caller placed it.
func (b *Builder) Param(i int) Value { return inSlot(b.layout.params[i]) }

// Result returns the place from which the caller takes a result.
func (b *Builder) Result(i int) Value { return inSlot(b.layout.results[i]) }

// Receiver returns a method's receiver, as the caller placed it.
func (b *Builder) Receiver() Value { return inSlot(b.layout.receiver) }

// A Label is a point in a function that code can jump to, before or after it is placed.
type Label struct{ point *instruction }

// NewLabel returns a label that is not yet placed.
func NewLabel() *Label { return &Label{&instruction{isLabel: true}} }

func (b *Builder) append(in *instruction) {
	b.last.next = in
	b.last = in
	b.instructions = append(b.instructions, in)
}

// startGraph goes on from a point that no instruction leads to.
func (b *Builder) startGraph() {
	b.last = &instruction{isLabel: true}
	b.instructions = append(b.instructions, b.last)
}

// Do appends actions.
func (b *Builder) Do(actions ...Action) {
	for _, action := range actions {
		b.append(&instruction{action: action, pos: b.Pos})
	}
}

// Step appends the counting of a step, which also looks for an interrupt. Every
// cycle in the graph must have one.
func (b *Builder) Step() { b.append(&instruction{pos: b.Pos}) }

// Place puts a label before the next instruction.
func (b *Builder) Place(l *Label) { b.append(l.point) }

// Jump appends a jump.
func (b *Builder) Jump(to *Label) {
	b.last.next = to.point
	b.startGraph()
}

// End appends the end of the function, or of a part of it that an operation runs.
func (b *Builder) End() { b.startGraph() }

// JumpUnless appends a jump that is taken if condition is false.
func (b *Builder) JumpUnless(condition Value, to *Label) {
	test := codeOf[bool](condition).closure()
	b.append(&instruction{test: test, otherwise: to.point, pos: b.Pos})
}

// JumpIf appends a jump that is taken if condition is true.
func (b *Builder) JumpIf(condition Value, to *Label) {
	stay := NewLabel()
	b.JumpUnless(condition, stay)
	b.Jump(to)
	b.Place(stay)
}

// Finish returns the function. The builder cannot be used after it.
func (b *Builder) Finish() *Function {
	for _, in := range b.instructions {
		in.next = pastLabels(in.next)
		in.otherwise = pastLabels(in.otherwise)
	}
	b.function.entry = b.function.entry.next
	b.function.frameType = b.layout.structType()
	return b.function
}

// pastLabels returns the first real instruction from in onward. It shortens the
// chain of labels as it goes, so that no chain is walked twice.
func pastLabels(in *instruction) *instruction {
	target := in
	for target != nil && target.isLabel {
		target = target.next
	}
	for in != target {
		following := in.next
		in.next = target
		in = following
	}
	return target
}

// first returns the instruction at a label, once its function is finished.
func (l *Label) first() *instruction { return l.point.next }

// temporary returns a new slot.
func (b *Builder) temporary(t reflect.Type) slot { return b.layout.add(t) }

// slotted moves a constant into a slot. An operation reads a slot without a call,
// so none needs a special form for a constant operand.
func (b *Builder) slotted(v Value) Value {
	if !v.constant.IsValid() {
		return v
	}
	key := v.constant.Interface()
	s, known := b.constants[key]
	if !known {
		s = b.temporary(v.constant.Type())
		b.constants[key] = s
		b.function.constants = append(b.function.constants, constantSlot{s, v.constant})
	}
	return inSlot(s).As(v.Type)
}
