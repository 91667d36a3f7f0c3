package ops

import (
	"fmt"
	"go/token"
	"reflect"
	"runtime"
	"runtime/metrics"
	"unsafe"

	"github.com/cosmos72/gomacro/fast"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// Enter is the statement that starts every function.
func Enter(c *operands) *fast.Expr {
	limit := c.Depth
	c.comp.Append(func(env *Env) (fast.Stmt, *Env) {
		if depth := env.CallDepth; depth > limit || depth%stackCheckEvery == 0 && stacksAreHuge() {
			throw(env, token.NoPos, Overflow(depth-1))
		}
		halt.Step()
		env.IP++
		return env.Code[env.IP], env
	}, c.comp.Pos)
	return nil
}

// Frames differ in size more than tenfold. A recursion with large ones would take
// seconds and gigabytes to reach the depth limit, or fill Go's largest stack first.
const (
	stackCheckEvery = 24_000
	hugeStacks      = 200 << 20
)

func stacksAreHuge() bool {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64() > hugeStacks
}

// Transparent starts a wrapper of a method, whose frame must not count as a
// call: the method may be deferred, and recover.
func Transparent(*operands) *fast.Expr { return action(func(env *Env) { env.CallDepth-- }) }

// RangeContinued is the panic of an iterator that ignores a break.
func RangeContinued(*operands) *fast.Expr {
	return action(func(*Env) {
		panic(runtimeError("runtime error: range function continued iteration after function for loop body returned false"))
	})
}

// Overflow is the panic of calls that nest past [Limits.Depth].
type Overflow int

func (o Overflow) Error() string {
	return fmt.Sprintf("calls are nested more than %d deep; a recursive function needs a case in which it stops calling itself", int(o))
}

// Labels declares the labels of a block ahead, as gomacro only jumps to those it has seen.
func Labels(names []string) Op {
	return func(c *operands) *fast.Expr {
		c.comp.Labels = map[string]*int{}
		for _, name := range names {
			c.comp.Labels[name] = new(int)
		}
		return nil
	}
}

// Jump is a goto. Unlike gomacro's it releases the frames that it leaves, which
// keeps tracebacks true. One that may go backward also counts a step.
func Jump(label string, counts bool) Op {
	return func(c *operands) *fast.Expr {
		frames, scope := 0, c.comp
		for ; scope.Labels[label] == nil; scope = scope.Outer {
			frames += scope.UpCost
		}
		target := scope.Labels[label]
		jump := func(env *Env) (fast.Stmt, *Env) {
			if counts {
				halt.Step()
			}
			for range frames {
				outer := env.Outer
				env.FreeEnv()
				env = outer
			}
			env.IP = *target
			return env.Code[env.IP], env
		}
		c.comp.Append(jump, c.comp.Pos)
		return nil
	}
}

// PlainFunc (function) shows gomacro the function's type t, so that it can make
// the call itself. It has fast paths for functions of a few basic values.
func PlainFunc(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		return &fast.Expr{Lit: fast.Lit{Type: c.comp.Universe.FromReflectType(t)}, Fun: c.expr(0).Fun}
	}
}

// PointerProcedure (function) makes a func(uintptr) a function of type t, whose
// one parameter is a pointer. The argument of a function value is always on the
// heap, so it does not move.
func PointerProcedure(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		function, at := c.reference(0), viewOf(t)
		return c.result(t, func(env *Env) reflect.Value {
			call := function(env).Interface().(func(uintptr))
			return at.of(unsafe.Pointer(new(func(p unsafe.Pointer) {
				call(uintptr(p))
				runtime.KeepAlive(p)
			})))
		})
	}
}

// call compiles operands, from the first on, as a function of type t and its arguments.
func (c *operands) call(first int, t reflect.Type) func(*Env) (reflect.Value, []reflect.Value) {
	function, args := c.reference(first), make([]valueFunc, t.NumIn())
	for i := range args {
		args[i] = c.value(first+1+i, t.In(i))
	}
	return func(env *Env) (reflect.Value, []reflect.Value) {
		fn, values := function(env), make([]reflect.Value, len(args))
		for i, arg := range args {
			values[i] = arg(env)
		}
		return fn, values
	}
}

func invoke(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if fn.IsNil() {
		panic(errNil)
	}
	return dynamic.Call(fn, args)
}

// Call (function, args...) calls a function of type t. Variadic arguments come as one slice.
func Call(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		prepare := c.call(0, t)
		call := func(env *Env) []reflect.Value {
			// Compiled code may recover a panic of ours, which leaves these two behind.
			run, interrupt := env.Run, env.Run.Interrupt
			results := invoke(prepare(env))
			run.CurrEnv, run.Interrupt = env, interrupt
			return results
		}
		switch t.NumOut() {
		case 0:
			return action(func(env *Env) { call(env) })
		case 1:
			return c.result(t.Out(0), func(env *Env) reflect.Value { return call(env)[0] })
		}
		return tuple(call)
	}
}

// later is [operands.call] for a call that is made after its operands may have changed.
func (c *operands) later(first int, t reflect.Type) func(*Env) func() {
	prepare := c.call(first, t)
	return func(env *Env) func() {
		fn, args := prepare(env)
		fn = dynamic.Copy(fn)
		for i, arg := range args {
			args[i] = dynamic.Copy(arg)
		}
		return func() { invoke(fn, args) }
	}
}

// Bind (function, receiver) is a method value of type bound.
func Bind(receiver, bound reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		function, value := c.reference(0), c.value(1, receiver)
		return c.result(bound, func(env *Env) reflect.Value {
			return dynamic.Bind(function(env), dynamic.Copy(value(env)), bound)
		})
	}
}

// Method (value) is a method, of type bound, of the value in an interface.
func Method(name string, bound reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		value := c.reference(0)
		return c.result(bound, func(env *Env) reflect.Value {
			method, ok := dynamic.MethodOf(value(env).Interface(), name)
			if !ok {
				throw(env, pos, errNil)
			}
			return method
		})
	}
}

// Go (function, args...) is the go statement.
func Go(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		prepare := c.later(0, t)
		return action(func(env *Env) {
			call := prepare(env)
			c.threaded.Store(true)
			c.goroutines.Add(1)
			go func() {
				defer c.goroutines.Add(-1)
				c.runGoroutine(call)
			}()
		})
	}
}

func (m *Machine) runGoroutine(call func()) {
	if failure := m.Try(call); failure != nil {
		m.Crash(failure)
	}
}

// Goroutines counts those that go statements started and that still run.
func (m *Machine) Goroutines() int64 { return m.goroutines.Load() }

// Background (function) prepares a func() that compiled code will run on a goroutine of its own.
func Background(c *operands) *fast.Expr {
	function := c.reference(0)
	return c.result(reflect.TypeFor[func()](), func(env *Env) reflect.Value {
		fn := dynamic.Copy(function(env))
		c.threaded.Store(true)
		return reflect.ValueOf(func() { c.runGoroutine(func() { invoke(fn, nil) }) })
	})
}

// Callback (function) is [Machine.Callback] for a function of type t.
func Callback(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		function := c.reference(0)
		return c.result(t, func(env *Env) reflect.Value { return c.Callback(function(env)) })
	}
}

// Callback prepares a function for compiled code that may recover its panics:
// they carry their place, and leave the interpreter in order.
func (m *Machine) Callback(fn reflect.Value) reflect.Value {
	if fn.IsNil() {
		return fn
	}
	fn = dynamic.Copy(fn)
	if t := fn.Type(); t.NumIn() == 1 && t.NumOut() == 0 && t.In(0).Kind() == reflect.Pointer {
		call := *(*func(unsafe.Pointer))(pointerTo(fn))
		return viewOf(t).of(unsafe.Pointer(new(func(p unsafe.Pointer) {
			if failure := m.Try(func() { call(p) }); failure != nil {
				failure.raise()
			}
		})))
	}
	return reflect.MakeFunc(fn.Type(), func(args []reflect.Value) (results []reflect.Value) {
		if failure := m.Try(func() { results = dynamic.Call(fn, args) }); failure != nil {
			failure.raise()
		}
		return results
	})
}
