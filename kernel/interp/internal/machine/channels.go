package machine

import (
	"go/token"
	"reflect"
	"slices"
	"unsafe"

	"github.com/warpbook/warpbook/internal/halt"
)

// await is a select that an interrupt also ends. If nothing else is running
// that could end the wait, it stops at once.
func (m *Machine) await(cases ...reflect.SelectCase) (chosen int, received reflect.Value, ok bool) {
	escape := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(halt.Done())}
	reason := halt.Interrupted
	if m.alone.Load() && !slices.ContainsFunc(cases, isDefault) {
		escape = reflect.SelectCase{Dir: reflect.SelectDefault}
		reason = halt.Deadlock
	}
	chosen, received, ok = reflect.Select(append(cases, escape))
	if chosen == len(cases) {
		panic(reason)
	}
	return chosen, received, ok
}

func isDefault(c reflect.SelectCase) bool { return c.Dir == reflect.SelectDefault }

// MakeChannel is the builtin make. The size may be nil.
func (b *Builder) MakeChannel(t reflect.Type, size *Value, pos token.Pos) Value {
	capacity, twoWay := b.optionalInt(size), reflect.ChanOf(reflect.BothDir, t.Elem())
	return computed(t, func(f *Frame) unsafe.Pointer {
		n := capacity(f, 0)
		if n < 0 {
			f.throw(pos, runtimeError("makechan: size out of range"))
		}
		f.checkSize(pos, n, t.Elem().Size())
		return reflect.MakeChan(twoWay, n).UnsafePointer()
	})
}

// Send is the send statement.
func (b *Builder) Send(channel, element Value) Action {
	m := b.machine
	target, value := b.reflected(channel), b.reflected(element)
	return func(f *Frame) {
		to, v := target(f), value(f)
		if !to.TrySend(v) {
			m.await(reflect.SelectCase{Dir: reflect.SelectSend, Chan: to, Send: v})
		}
	}
}

// Receive is <-channel. The action sets the element, and whether it was sent.
func (b *Builder) Receive(channel Value) (action Action, element, sent Value) {
	m, source := b.machine, b.reflected(channel)
	elementSlot, sentSlot := b.temporary(channel.Type.Elem()), b.temporary(boolType)
	action = func(f *Frame) {
		from := source(f)
		v, ok := from.TryRecv()
		if !v.IsValid() {
			_, v, ok = m.await(reflect.SelectCase{Dir: reflect.SelectRecv, Chan: from})
		}
		f.reflected(elementSlot).Set(v)
		f.reflected(sentSlot).SetBool(ok)
	}
	return action, inSlot(elementSlot), inSlot(sentSlot)
}

// Close is the builtin close.
func (b *Builder) Close(channel Value) Action {
	target := b.reflected(channel)
	return func(f *Frame) { target(f).Close() }
}

// A Case is a clause of a select statement. Its values are evaluated already.
type Case struct {
	Direction reflect.SelectDir
	Channel   Value // unless it is the default
	Element   Value // to send, or the variable that receives
}

// Select is the select statement. The action sets the index of the chosen case,
// and whether what that received was sent.
func (b *Builder) Select(cases []Case) (action Action, chosen, sent Value) {
	channels := make([]func(*Frame) reflect.Value, len(cases))
	elements := make([]func(*Frame) reflect.Value, len(cases))
	for i, each := range cases {
		if each.Direction != reflect.SelectDefault {
			channels[i] = b.reflected(each.Channel)
			elements[i] = b.reflected(each.Element)
		}
	}
	m := b.machine
	chosenSlot, sentSlot := b.temporary(intType), b.temporary(boolType)
	action = func(f *Frame) {
		ready := make([]reflect.SelectCase, len(cases), len(cases)+1)
		for i, each := range cases {
			ready[i].Dir = each.Direction
			if each.Direction != reflect.SelectDefault {
				ready[i].Chan = channels[i](f)
			}
			if each.Direction == reflect.SelectSend {
				ready[i].Send = elements[i](f)
			}
		}
		i, received, ok := m.await(ready...)
		if cases[i].Direction == reflect.SelectRecv {
			elements[i](f).Set(received)
		}
		f.reflected(chosenSlot).SetInt(int64(i))
		f.reflected(sentSlot).SetBool(ok)
	}
	return action, inSlot(chosenSlot), inSlot(sentSlot)
}

// ReceiveCase returns a case that receives from channel into a new variable.
func (b *Builder) ReceiveCase(channel Value) Case {
	return Case{Direction: reflect.SelectRecv, Channel: channel, Element: inSlot(b.temporary(channel.Type.Elem()))}
}
