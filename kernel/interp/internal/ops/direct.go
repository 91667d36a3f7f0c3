package ops

import (
	"reflect"

	"github.com/cosmos72/gomacro/fast"
)

// These operations call a compiled function without reflection, on operands
// whose types are its parameters'.

// Proc1 calls f.
func Proc1[A any](f func(A)) Op {
	return func(c *operands) *fast.Expr {
		a := typed[A](c, 0)
		return action(func(env *Env) { f(a(env)) })
	}
}

// Proc3 calls f.
func Proc3[A, B, C any](f func(A, B, C)) Op {
	return func(o *operands) *fast.Expr {
		a, b, c := typed[A](o, 0), typed[B](o, 1), typed[C](o, 2)
		return action(func(env *Env) { f(a(env), b(env), c(env)) })
	}
}

// Func2 calls f.
func Func2[A, B, R any](f func(A, B) R) Op {
	return func(c *operands) *fast.Expr {
		a, b := typed[A](c, 0), typed[B](c, 1)
		return returning(c, func(env *Env) R { return f(a(env), b(env)) })
	}
}

// Func3 calls f.
func Func3[A, B, C, R any](f func(A, B, C) R) Op {
	return func(o *operands) *fast.Expr {
		a, b, c := typed[A](o, 0), typed[B](o, 1), typed[C](o, 2)
		return returning(o, func(env *Env) R { return f(a(env), b(env), c(env)) })
	}
}

// Func4 calls f.
func Func4[A, B, C, D, R any](f func(A, B, C, D) R) Op {
	return func(o *operands) *fast.Expr {
		a, b, c, d := typed[A](o, 0), typed[B](o, 1), typed[C](o, 2), typed[D](o, 3)
		return returning(o, func(env *Env) R { return f(a(env), b(env), c(env), d(env)) })
	}
}

func typed[T any](c *operands, i int) func(*Env) T {
	t := reflect.TypeFor[T]()
	if IsPlain(t) {
		return funcOf[T](c.expr(i))
	}
	value := c.value(i, t)
	return func(env *Env) T {
		v := value(env)
		if v.CanAddr() {
			return *(*T)(pointerTo(v))
		}
		x, _ := reflect.TypeAssert[T](v)
		return x
	}
}

func returning[R any](c *operands, f func(*Env) R) *fast.Expr {
	t := reflect.TypeFor[R]()
	if IsPlain(t) {
		return c.result(t, f)
	}
	return c.result(t, func(env *Env) reflect.Value { return reflect.ValueOf(new(f(env))).Elem() })
}
