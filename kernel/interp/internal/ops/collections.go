package ops

import (
	"fmt"
	"go/token"
	"reflect"
	"unsafe"

	"github.com/cosmos72/gomacro/fast"
)

// TooLarge is the panic of an allocation past [Limits.Memory].
type TooLarge struct {
	Bytes float64
	Limit int64
}

func (e TooLarge) Error() string {
	return fmt.Sprintf("this asks for %.4g GiB of memory, and the limit is %.4g GiB; use a smaller size", e.Bytes/(1<<30), float64(e.Limit)/(1<<30))
}

func (m *Machine) checkSize(env *Env, pos token.Pos, n int, size uintptr) {
	if bytes := float64(n) * float64(size); bytes > float64(m.Memory) {
		throw(env, pos, TooLarge{bytes, m.Memory})
	}
}

// Make (length, capacity) is the builtin make. The capacity may be nil.
func Make(t reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		length := c.integer(0)
		var capacity func(*Env) int
		if c.args[1] != nil {
			capacity = c.integer(1)
		}
		return c.result(t, func(env *Env) reflect.Value {
			n := length(env)
			room := n
			if capacity != nil {
				room = capacity(env)
			}
			switch {
			case t.Kind() == reflect.Map:
				return reflect.MakeMapWithSize(t, min(max(n, 0), 1<<16)) // only a hint
			case t.Kind() == reflect.Chan && n < 0:
				throw(env, pos, runtimeError("makechan: size out of range"))
			case n < 0:
				throw(env, pos, runtimeError("runtime error: makeslice: len out of range"))
			case room < n:
				throw(env, pos, runtimeError("runtime error: makeslice: cap out of range"))
			}
			c.checkSize(env, pos, room, t.Elem().Size())
			if t.Kind() == reflect.Chan {
				return reflect.MakeChan(reflect.ChanOf(reflect.BothDir, t.Elem()), n).Convert(t)
			}
			return reflect.MakeSlice(t, n, room)
		})
	}
}

// Length (address) is len, or cap, of the value of type t at the address.
func Length(t reflect.Type, capacity bool) Op {
	return func(c *operands) *fast.Expr {
		from, at := c.address(0), viewOf(t)
		switch {
		case capacity:
			return resultOf(c, func(env *Env) int { return at.of(from(env)).Cap() })
		case t.Kind() == reflect.Slice || t.Kind() == reflect.String:
			return resultOf(c, func(env *Env) int { return (*stringHeader)(from(env)).len })
		}
		return resultOf(c, func(env *Env) int { return at.of(from(env)).Len() })
	}
}

// Append (slice, element) appends one element to a slice of type t.
func Append(t reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		slice, set, at, size := c.reference(0), c.setter(1, t.Elem()), viewOf(t), t.Elem().Size()
		return c.result(t, func(env *Env) reflect.Value {
			s := new(*(*sliceHeader)(pointerTo(slice(env))))
			result := at.of(unsafe.Pointer(s))
			if s.len == s.cap {
				c.checkSize(env, pos, s.len+1, size)
				result.Grow(1)
			}
			set(env, unsafe.Add(s.data, uintptr(s.len)*size))
			s.len++
			return result
		})
	}
}

// AppendSlice (slice, more) appends a whole slice.
func AppendSlice(t reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		slice, more := c.reference(0), c.reference(1)
		return c.result(t, func(env *Env) reflect.Value {
			s, tail := slice(env), more(env)
			c.checkSize(env, pos, s.Len()+tail.Len(), t.Elem().Size())
			return reflect.AppendSlice(s, tail)
		})
	}
}

// Copy (to, from) is the builtin copy on two slices.
func Copy(c *operands) *fast.Expr {
	to, from := c.reference(0), c.reference(1)
	return resultOf(c, func(env *Env) int { return reflect.Copy(to(env), from(env)) })
}

// Clear (collection) is the builtin clear.
func Clear(c *operands) *fast.Expr {
	collection := c.reference(0)
	return action(func(env *Env) { c.exclusively(collection(env).Clear) })
}

// exclusively runs an access to a map. Go ends the whole process when two
// goroutines write one map at once.
func (m *Machine) exclusively(access func()) {
	if m.threaded.Load() {
		m.mapMutex.Lock()
		defer m.mapMutex.Unlock()
	}
	access()
}

// MapLiteral (key, value, key, value...) builds a map of type t.
func MapLiteral(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		var entries [][2]valueFunc
		for i := 0; i < len(c.args); i += 2 {
			entries = append(entries, [2]valueFunc{c.value(i, t.Key()), c.value(i+1, t.Elem())})
		}
		return c.result(t, func(env *Env) reflect.Value {
			m := reflect.MakeMapWithSize(t, len(entries))
			for _, entry := range entries {
				m.SetMapIndex(entry[0](env), entry[1](env))
			}
			return m
		})
	}
}

// MapGet (map, key) reads a map of type t, with one result or two.
func MapGet(t reflect.Type, commaOK bool) Op {
	return func(c *operands) *fast.Expr {
		table, key, zero := c.reference(0), c.value(1, t.Key()), reflect.Zero(t.Elem())
		get := func(env *Env) (v reflect.Value, ok bool) {
			m, k := table(env), key(env)
			c.exclusively(func() { v = m.MapIndex(k) })
			if !v.IsValid() {
				return zero, false
			}
			return v, true
		}
		if commaOK {
			return tuple(func(env *Env) []reflect.Value { return withOK(get(env)) })
		}
		return c.result(t.Elem(), func(env *Env) reflect.Value { v, _ := get(env); return v })
	}
}

// MapSet (map, key, value) writes a map of type t. Without a value it deletes the key.
func MapSet(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		table, key := c.reference(0), c.value(1, t.Key())
		value := func(*Env) reflect.Value { return reflect.Value{} }
		if len(c.args) > 2 {
			value = c.value(2, t.Elem())
		}
		return action(func(env *Env) {
			m, k, v := table(env), key(env), value(env)
			c.exclusively(func() { m.SetMapIndex(k, v) })
		})
	}
}

// IteratorType is the type of [MapRange].
var IteratorType = reflect.TypeFor[*reflect.MapIter]()

// MapRange (map) starts an iteration.
func MapRange(c *operands) *fast.Expr {
	table := c.reference(0)
	return c.result(IteratorType, func(env *Env) reflect.Value {
		return reflect.ValueOf(reflect.ValueOf(table(env).Interface()).MapRange())
	})
}

// MapNext (iterator) gives the next key and value of a map of type t, and whether there was one.
func MapNext(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		iterator := c.reference(0)
		end := []reflect.Value{reflect.Zero(t.Key()), reflect.Zero(t.Elem()), reflect.ValueOf(false)}
		return tuple(func(env *Env) []reflect.Value {
			entries, next := iterator(env).Interface().(*reflect.MapIter), end
			c.exclusively(func() {
				if entries.Next() {
					next = []reflect.Value{entries.Key(), entries.Value(), reflect.ValueOf(true)}
				}
			})
			return next
		})
	}
}
