package machine

import (
	"fmt"
	"go/token"
	"reflect"
	"unsafe"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A Method is the code of a method of a cell's type, as a [dynamic.Type] holds it.
type Method struct {
	machine *Machine
	global  *Global      // its receiver has the layout of that type
	goType  reflect.Type // without the receiver, as compiled code sees it
}

// NewMethod returns the method that a global holds.
func (m *Machine) NewMethod(global *Global, goType reflect.Type) *Method {
	return &Method{machine: m, global: global, goType: goType}
}

// Bind implements [dynamic.Code].
func (method *Method) Bind(receiver any) reflect.Value {
	back := callback{machine: method.machine, closure: method.global.closure(), receiver: receiver}
	return method.machine.bridge(method.goType).export(back)
}

// CallMethod returns a call of a method of the value in an interface. The
// signature has no receiver, since that differs from value to value.
func (b *Builder) CallMethod(subject Value, method dynamic.Need, signature Signature, args []Value) Call {
	layout := newFrameLayout(signature)
	writeArguments := writeParts(argumentParts(layout.params, args))
	m, value := b.machine, b.toAny(subject)
	missing := m.nilFunction(signature)
	prepare := func(f *Frame) *Frame {
		var callee *Frame
		if x := value.get(f); x == nil {
			callee = missing().newFrame()
		} else {
			callee = m.methodFrame(x, method)
		}
		writeArguments(f, unsafe.Pointer(callee))
		return callee
	}
	return Call{prepare: prepare, results: layout.results}
}

// methodFrame returns a frame for x's method, with its receiver in place.
func (m *Machine) methodFrame(x any, need dynamic.Need) *Frame {
	var method *closure
	if t := dynamic.TypeOf(x); t != nil {
		// The checker saw that the value had the method, but a later cell may have changed that.
		own := t.Method(need.Name)
		if own.Signature != need.Signature {
			panic(dynamic.Unsupported(fmt.Sprintf("the method %s of %s has changed since this value was put in "+
				"an interface, which expects a %s; change the interface too, and run its cells again",
				need.Name, t.Name, need.Signature.Name)))
		}
		method = own.Code.(*Method).global.closure()
		x = dynamic.Stored(x)
	} else {
		method = m.compiledMethod(reflect.TypeOf(x), need.Name)
	}
	f := method.newFrame()
	f.setReceiver(x)
	return f
}

func (f *Frame) setReceiver(receiver any) {
	v := reflect.ValueOf(receiver)
	if v.Kind() == reflect.Pointer {
		*(*unsafe.Pointer)(f.at(f.function.receiver.offset)) = v.UnsafePointer()
		return
	}
	f.reflected(f.function.receiver).Set(v)
}

type methodKey struct {
	receiver reflect.Type
	name     string
}

// compiledMethod returns a method of a compiled type, for a call through an interface.
func (m *Machine) compiledMethod(receiver reflect.Type, name string) *closure {
	key := methodKey{receiver, name}
	if known, ok := m.methods.Load(key); ok {
		return known.(*closure)
	}
	method, _ := receiver.MethodByName(name)
	made := m.compiledClosure(m.DescribeMethod(receiver, method))
	m.methods.Store(key, made)
	return made
}

// CheckNotNil panics if an interface is nil, as taking a method value of it does.
func (b *Builder) CheckNotNil(subject Value, pos token.Pos) Action {
	value := b.toAny(subject)
	return func(f *Frame) {
		if value.get(f) == nil {
			f.throw(pos, errNil)
		}
	}
}
