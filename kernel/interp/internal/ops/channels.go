package ops

import (
	"reflect"

	"github.com/cosmos72/gomacro/fast"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// await is a select that an interrupt also ends.
func await(cases ...reflect.SelectCase) (int, reflect.Value, bool) {
	interrupt := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(halt.Done())}
	chosen, value, ok := reflect.Select(append(cases, interrupt))
	if chosen == len(cases) {
		panic(halt.Interrupted)
	}
	return chosen, value, ok
}

// Send (channel, value) sends on a channel of type t.
func Send(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		channel, value := c.reference(0), c.value(1, t.Elem())
		return action(func(env *Env) {
			if to, v := channel(env), value(env); !to.TrySend(v) {
				await(reflect.SelectCase{Dir: reflect.SelectSend, Chan: to, Send: dynamic.Copy(v)})
			}
		})
	}
}

// Receive (channel) receives from a channel of type t, with one result or two.
func Receive(t reflect.Type, commaOK bool) Op {
	return func(c *operands) *fast.Expr {
		channel := c.reference(0)
		receive := func(env *Env) (reflect.Value, bool) {
			from := channel(env)
			v, ok := from.TryRecv()
			if !v.IsValid() {
				_, v, ok = await(reflect.SelectCase{Dir: reflect.SelectRecv, Chan: from})
			}
			return v, ok
		}
		if commaOK {
			return tuple(func(env *Env) []reflect.Value { return withOK(receive(env)) })
		}
		return c.result(t.Elem(), func(env *Env) reflect.Value { v, _ := receive(env); return v })
	}
}

// Close (channel) is the builtin close.
func Close(c *operands) *fast.Expr {
	channel := c.reference(0)
	return action(func(env *Env) { channel(env).Close() })
}

// A Case is a clause of a select statement.
type Case struct {
	Dir  reflect.SelectDir
	Elem reflect.Type
}

// Select takes a channel for each receive, and a channel and a value for each
// send. It gives the chosen case, whether a value came, and a value for each receive.
func Select(cases []Case) Op {
	return func(c *operands) *fast.Expr {
		channels, values := make([]valueFunc, len(cases)), make([]valueFunc, len(cases))
		next := 0
		for i, each := range cases {
			if each.Dir != reflect.SelectDefault {
				channels[i] = c.reference(next)
				next++
			}
			if each.Dir == reflect.SelectSend {
				values[i] = c.value(next, each.Elem)
				next++
			}
		}
		return tuple(func(env *Env) []reflect.Value {
			ready := make([]reflect.SelectCase, len(cases), len(cases)+1)
			for i, each := range cases {
				ready[i].Dir = each.Dir
				if channels[i] != nil {
					ready[i].Chan = dynamic.Copy(channels[i](env))
				}
				if values[i] != nil {
					ready[i].Send = dynamic.Copy(values[i](env))
				}
			}
			chosen, received, ok := await(ready...)
			results := withOK(reflect.ValueOf(chosen), ok)
			for i, each := range cases {
				if each.Dir == reflect.SelectRecv && i == chosen {
					results = append(results, received)
				} else if each.Dir == reflect.SelectRecv {
					results = append(results, reflect.Zero(each.Elem))
				}
			}
			return results
		})
	}
}
