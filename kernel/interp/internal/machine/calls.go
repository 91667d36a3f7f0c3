package machine

// A call is made in one way, whatever it takes and returns. The caller gets a frame
// of the callee, writes the arguments straight into it, runs it, and reads the
// results out of it. A deferred call and a go statement stop after the second step,
// and keep the frame until it is to run. Only direct.go has a shortcut.
//
// The two sides agree on the slots because they have one signature. The checker
// vouches for that, and nothing here tests it.

import (
	"go/token"
	"reflect"
	"sync"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A Call is a function with its arguments.
type Call struct {
	// prepare evaluates both, and returns the callee's frame.
	prepare func(*Frame) *Frame
	results []slot // in that frame
}

// call runs a prepared frame.
func (f *Frame) call(callee *Frame) {
	t := f.thread
	callee.thread = t
	callee.caller = f
	callee.depth = f.depth + callee.function.weight
	t.top = callee
	if callee.depth > t.allowance {
		t.deepen()
	}
	callee.run(callee.function.entry)
	t.top = f
}

// argumentParts pairs arguments with their slots.
func argumentParts(slots []slot, args []Value) []Part {
	parts := make([]Part, len(args))
	for i, arg := range args {
		parts[i] = Part{Offset: slots[i].offset, Value: arg}
	}
	return parts
}

// Call returns a call of a function value. A method's receiver is its first argument.
func (b *Builder) Call(function Value, signature Signature, args []Value) Call {
	layout := newFrameLayout(signature)
	slots := layout.params
	if signature.Receiver != nil {
		slots = append([]slot{layout.receiver}, slots...)
	}
	writeArguments := writeParts(argumentParts(slots, args))
	value := codeOf[unsafe.Pointer](b.Convert(function, dynamic.FuncLayout))
	missing := b.machine.nilFunction(signature)
	prepare := func(f *Frame) *Frame {
		target := (*closure)(value.get(f))
		if target == nil {
			target = missing()
		}
		callee := target.newFrame()
		writeArguments(f, unsafe.Pointer(callee))
		return callee
	}
	return Call{prepare: prepare, results: layout.results}
}

// nilFunction returns the maker of a function that panics. It stands in for a nil
// one, since Go evaluates the arguments, and defers the call, before it finds out.
func (m *Machine) nilFunction(signature Signature) func() *closure {
	return sync.OnceValue(func() *closure {
		b := m.NewBuilder(signature)
		b.Do(func(f *Frame) { f.throw(token.NoPos, errNil) })
		return &closure{function: b.Finish()}
	})
}

// CallFor returns the value of a call that has one result.
func (b *Builder) CallFor(call Call) Value { return shapeOf(call.results[0].typ).result(b, call) }

// CallAll makes a call. The action sets its results.
func (b *Builder) CallAll(call Call) (action Action, results []Value) {
	type transfer struct {
		from, to uintptr
		copy     func(to, from unsafe.Pointer)
	}
	var transfers []transfer
	for _, result := range call.results {
		kept := b.temporary(result.typ)
		transfers = append(transfers, transfer{result.offset, kept.offset, copier(result.typ)})
		results = append(results, inSlot(kept))
	}
	prepare := call.prepare
	action = func(f *Frame) {
		callee := prepare(f)
		f.call(callee)
		for _, t := range transfers {
			t.copy(f.at(t.to), callee.at(t.from))
		}
		callee.release()
	}
	return action, results
}

// Closure returns a function value. The variables are those of the function
// that makes it, one for each [Builder.Capture] of fn.
func Closure(fn *Function, variables []*Variable) Value {
	if len(variables) == 0 {
		return constantClosure(&closure{function: fn})
	}
	offsets := make([]uintptr, len(variables))
	for i, v := range variables {
		if !v.onHeap {
			panic("a variable that was not known to escape is captured")
		}
		offsets[i] = v.pointer.offset
	}
	return computed(dynamic.FuncLayout, func(f *Frame) unsafe.Pointer {
		captured := make([]unsafe.Pointer, len(offsets))
		for i, offset := range offsets {
			captured[i] = *(*unsafe.Pointer)(f.at(offset))
		}
		return unsafe.Pointer(&closure{function: fn, captured: captured})
	})
}

func constantClosure(c *closure) Value {
	return computed(dynamic.FuncLayout, func(*Frame) unsafe.Pointer { return unsafe.Pointer(c) })
}

// closureOf returns what a function value of a cell points to.
func closureOf(v reflect.Value) *closure { return (*closure)(v.UnsafePointer()) }

// Go is the go statement.
func (b *Builder) Go(call Call) Action {
	m, prepare := b.machine, call.prepare
	return func(f *Frame) {
		callee := prepare(f)
		m.threaded.Store(true)
		m.goroutines.Add(1)
		go func() {
			defer m.goroutines.Add(-1)
			m.runGoroutine(callee)
		}()
	}
}

// runGoroutine makes the first call of a goroutine. A run is for one goroutine,
// so this one has none.
func (m *Machine) runGoroutine(first *Frame) {
	if failure := m.newThread(nil).start(first); failure != nil {
		m.Crash(failure)
	}
}
