package ops

import (
	"go/token"
	"reflect"
	"unicode/utf8"

	"github.com/cosmos72/gomacro/fast"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// Fixed is the value v, hidden from gomacro's shortcuts for constants.
func Fixed(v reflect.Value) Op {
	return func(c *operands) *fast.Expr {
		if basic := basics[v.Kind()]; basic != nil {
			return c.result(v.Type(), basic.fixed(v))
		}
		return c.result(v.Type(), func(*Env) reflect.Value { return v })
	}
}

// Retype (value) gives a basic value the predeclared type of t's kind.
func Retype(t reflect.Type) Op {
	return func(c *operands) *fast.Expr { return c.result(t, c.expr(0).WithFun()) }
}

// After (actions..., x) is x, evaluated after the actions. x has any form.
func After(c *operands) *fast.Expr {
	last := len(c.args) - 1
	actions := make([]func(*Env), last)
	for i := range actions {
		actions[i] = c.expr(i).AsX()
	}
	first := func(env *Env) {
		for _, act := range actions {
			act(env)
		}
	}
	e := c.expr(last)
	switch f := e.Fun.(type) {
	case func(*Env):
		return action(func(env *Env) { first(env); f(env) })
	case tupleFunc:
		return tuple(func(env *Env) []reflect.Value { first(env); return f(env) })
	}
	t := e.Type.ReflectType()
	if basic := basics[t.Kind()]; basic != nil {
		return c.result(t, basic.after(first, e))
	}
	f := referenceOf(e)
	return c.result(t, func(env *Env) reflect.Value { first(env); return f(env) })
}

// Discard (x) evaluates x, which has any form, for its effects.
func Discard(c *operands) *fast.Expr {
	e := c.expr(0)
	if f, ok := e.Fun.(tupleFunc); ok {
		return action(func(env *Env) { f(env) })
	}
	e.WithFun()
	return action((&fast.Expr{Lit: fast.Lit{Type: e.Type}, Types: e.Types, Fun: e.Fun}).AsX())
}

// Unpack (tuple, locals...) declares the variables, of the given types, with the tuple's values.
func Unpack(types []reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		values := c.tuple(0)
		defines := make([]func(*Env, reflect.Value), len(types))
		for i, t := range types {
			symbol, at := c.symbol(i+1), viewOf(t)
			to := localAddress(symbol)
			defines[i] = func(env *Env, v reflect.Value) {
				if symbol.Desc.Class() != fast.IntBind {
					*slot(env.Up(symbol.Upn), symbol.Desc.Index()) = view{at.typ, reflect.New(t).UnsafePointer(), at.flags}
				}
				at.of(to(env)).Set(v)
			}
		}
		return action(func(env *Env) {
			for i, v := range values(env) {
				defines[i](env, v)
			}
		})
	}
}

// Convert (value) converts between types that are not interfaces.
func Convert(from, to reflect.Type) Op {
	type converter interface {
		convert(*fast.Expr, reflect.Kind) any
	}
	return func(c *operands) *fast.Expr {
		source, fromNumber := basics[from.Kind()].(converter)
		if _, toNumber := basics[to.Kind()].(converter); fromNumber && toNumber {
			return c.result(to, source.convert(c.expr(0), to.Kind()))
		}
		value := c.value(0, from)
		if from.Kind() == to.Kind() && !from.ConvertibleTo(to) {
			// The checker allowed it, so the layouts differ only in stand-in types.
			at := viewOf(to)
			return c.result(to, func(env *Env) reflect.Value { return at.of(pointerTo(value(env))) })
		}
		return c.result(to, func(env *Env) reflect.Value { return value(env).Convert(to) })
	}
}

// Box (value) puts a value of type from, which may be an interface, in the interface to.
func Box(from *dynamic.Type, to reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		value := c.value(0, from.Layout)
		return c.result(to, func(env *Env) reflect.Value { return dynamic.AsInterface(from.Wrap(value(env)), to) })
	}
}

// Unbox (value) takes the box off an empty interface's value, for compiled code that reflects on it.
func Unbox(c *operands) *fast.Expr {
	value := c.reference(0)
	return c.result(anyType, func(env *Env) reflect.Value {
		return dynamic.AsInterface(dynamic.Unwrap(value(env).Interface()), anyType)
	})
}

var anyType = reflect.TypeFor[any]()

// Assert (value) is the type assertion with one result.
func Assert(from, to *dynamic.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		value := c.reference(0)
		return c.result(to.Layout, func(env *Env) reflect.Value {
			x := value(env).Interface()
			v, ok := to.Assert(x)
			if !ok {
				throw(env, pos, runtimeError(to.Mismatch(x, from.Name)))
			}
			return v
		})
	}
}

// TryAssert (value) is the type assertion with two results.
func TryAssert(to *dynamic.Type) Op {
	return func(c *operands) *fast.Expr {
		value := c.reference(0)
		return tuple(func(env *Env) []reflect.Value { return withOK(to.Assert(value(env).Interface())) })
	}
}

func withOK(v reflect.Value, ok bool) []reflect.Value { return []reflect.Value{v, reflect.ValueOf(ok)} }

// IsNil (value) compares with nil.
func IsNil(c *operands) *fast.Expr {
	value := c.reference(0)
	return resultOf(c, func(env *Env) bool { return value(env).IsNil() })
}

// Equal (x, y) compares values of one type that is not basic.
func Equal(c *operands) *fast.Expr {
	x, y := c.reference(0), c.reference(1)
	return resultOf(c, func(env *Env) bool { return x(env).Interface() == y(env).Interface() })
}

// ShiftCount (int64) is the count as a uint64. Go refuses a negative one.
func ShiftCount(pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		count := funcOf[int64](c.expr(0))
		return resultOf(c, func(env *Env) uint64 {
			n := count(env)
			if n < 0 {
				throw(env, pos, runtimeError("runtime error: negative shift amount"))
			}
			return uint64(n)
		})
	}
}

// Extreme (x, y) is min or max.
func Extreme(t reflect.Type, greatest bool) Op {
	return func(c *operands) *fast.Expr {
		kind := basics[t.Kind()].(interface {
			extreme(bool, *fast.Expr, *fast.Expr) any
		})
		return c.result(t, kind.extreme(greatest, c.expr(0), c.expr(1)))
	}
}

// DecodeRune (string, index) gives the rune at the index, and the index after it.
func DecodeRune(c *operands) *fast.Expr {
	text, index := funcOf[string](c.expr(0)), c.integer(1)
	return tuple(func(env *Env) []reflect.Value {
		i := index(env)
		r, size := utf8.DecodeRuneInString(text(env)[i:])
		return []reflect.Value{reflect.ValueOf(r), reflect.ValueOf(i + size)}
	})
}
