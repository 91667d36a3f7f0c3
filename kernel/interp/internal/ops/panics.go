package ops

import (
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"runtime"
	"slices"

	"github.com/cosmos72/gomacro/base"
	"github.com/cosmos72/gomacro/fast"
	"github.com/cosmos72/gomacro/gls"

	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A Panic is a panic with the calls that led to it.
type Panic struct {
	Value any
	Stack []token.Pos // the innermost call first

	locate  func(token.Pos) (string, int)
	foreign bool // compiled code raised it, and may be waiting for this very value
}

func (p *Panic) Error() string { return fmt.Sprint(p.Value) }

// Unwrap returns the value if it is an error, such as a [halt.Stop].
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// Place returns the cell and line at which the panic began.
func (p *Panic) Place() (source string, line int) {
	for _, pos := range p.Stack {
		if source, line = p.locate(pos); source != "" {
			break
		}
	}
	return source, line
}

func (p *Panic) raise() {
	if p.foreign {
		panic(p.Value)
	}
	panic(p)
}

// Fatal reports whether a cell's recover must let the panic pass.
func (p *Panic) Fatal() bool {
	switch p.Value.(type) {
	case halt.Stop, Overflow, Exit, TooLarge, dynamic.Unsupported:
		return true
	}
	return false
}

// CrashIfFatal reports a fatal panic that compiled code is about to swallow.
func (m *Machine) CrashIfFatal(recovered any) {
	failure, ok := recovered.(*Panic)
	if !ok {
		failure = &Panic{Value: recovered}
	}
	if failure.Fatal() {
		m.Crash(failure)
	}
}

// Exit is the panic that takes the place of ending the process.
type Exit string

func (e Exit) Error() string { return string(e) }

type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

const errNil = runtimeError("runtime error: invalid memory address or nil pointer dereference")

// throw panics at pos, which is more exact than the position of the statement.
func throw(env *Env, pos token.Pos, value any) {
	stack := traceback(env)
	if pos.IsValid() && len(stack) > 0 {
		stack[0] = pos
	}
	panic(&Panic{Value: value, Stack: stack})
}

// traceback lists the running statements. Of a deep stack it keeps both ends.
func traceback(env *Env) []token.Pos {
	const kept = 50
	var stack []token.Pos
	for env != nil {
		if env.IP < len(env.DebugPos) && env.DebugPos[env.IP].IsValid() {
			stack = append(stack, env.DebugPos[env.IP])
		}
		for env.Caller == nil && env.CallDepth > 1 && env.Outer != nil { // from a block to its function
			env = env.Outer
		}
		env = env.Caller
	}
	if len(stack) > 2*kept {
		return slices.Concat(stack[:kept], stack[len(stack)-kept:])
	}
	return stack
}

// makeProbe compiles a function that returns gomacro's state for the calling goroutine.
func (m *Machine) makeProbe() {
	t := reflect.TypeFor[*fast.Run]()
	current := m.Node(func(c *operands) *fast.Expr {
		return c.result(t, func(env *Env) reflect.Value { return reflect.ValueOf(env.Run) })
	})
	result := ast.NewIdent("run")
	probe, err := m.Compile(&ast.FuncLit{
		Type: &ast.FuncType{Params: &ast.FieldList{}, Results: &ast.FieldList{List: []*ast.Field{{Names: []*ast.Ident{result}, Type: m.TypeName(t)}}}},
		Body: &ast.BlockStmt{List: []ast.Stmt{Statement(token.NoPos, m.Node(Define(t), result, current))}},
	})
	if err != nil {
		panic(err)
	}
	m.probe = probe.Interface().(func() *fast.Run)
}

// Try calls f, and returns the panic that ends it, if one does.
func (m *Machine) Try(f func()) *Panic {
	id := gls.GoID()
	run, ok := m.runs.Load(id)
	if !ok {
		run = m.probe()
		m.runs.Store(id, run)
	}
	return m.try(run.(*fast.Run), f)
}

func (m *Machine) try(run *fast.Run, f func()) (failure *Panic) {
	caller, interrupt := run.CurrEnv, run.Interrupt
	defer func() {
		switch value := recover().(type) {
		case nil:
			return
		case *Panic:
			failure = value
		case runtime.Error, string, halt.Stop, Exit, TooLarge, dynamic.Unsupported:
			failure = &Panic{Value: value, Stack: traceback(run.CurrEnv)}
		default:
			failure = &Panic{Value: value, Stack: traceback(run.CurrEnv), foreign: true}
		}
		failure.locate = m.Locate
		run.CurrEnv, run.Interrupt, run.Signals.Sync = caller, interrupt, base.SigNone
	}()
	f()
	return nil
}

// Raise (value) is the builtin panic.
func Raise(pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		value := c.reference(0)
		return action(func(env *Env) {
			x := value(env).Interface()
			if x == nil {
				x = new(runtime.PanicNilError)
			}
			throw(env, pos, x)
		})
	}
}

// DeferredType is the type of the variable that holds a function's deferred calls.
var DeferredType = reflect.TypeFor[[]func()]()

// Defer (address, function, args...) adds a call to the list at the address.
func Defer(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		list, prepare := c.address(0), c.later(1, t)
		return action(func(env *Env) {
			call := prepare(env)
			calls := (*[]func())(list(env))
			*calls = append(*calls, call)
		})
	}
}

// unwinding is what recover sees while a deferred call runs.
type unwinding struct {
	failure *Panic
	depth   int // of the deferred call, which alone may recover
}

// WithDeferred (address, body) calls body and then the list of calls at the
// address. gomacro's own defer would lose the traceback and let recover catch an interrupt.
func WithDeferred(c *operands) *fast.Expr {
	list, body := c.address(0), c.reference(1)
	return action(func(env *Env) {
		run, calls := env.Run, (*[]func())(list(env))
		state := &unwinding{depth: env.CallDepth + 1, failure: c.try(run, body(env).Interface().(func()))}
		if state.failure != nil {
			if _, exiting := state.failure.Value.(Exit); exiting {
				panic(state.failure)
			}
		}
		outer := run.Panic
		for _, call := range slices.Backward(*calls) {
			run.Panic = state
			if failure := c.try(run, call); failure != nil && (state.failure == nil || !state.failure.Fatal()) {
				state.failure = failure
			}
		}
		run.Panic = outer
		if state.failure != nil {
			panic(state.failure)
		}
	})
}

// Recover is the builtin recover. In the lowered code it lies inside the given
// number of function literals that the source does not have.
func Recover(wrappers int) Op {
	return func(c *operands) *fast.Expr {
		return c.result(anyType, func(env *Env) reflect.Value {
			var value any
			state, _ := env.Run.Panic.(*unwinding)
			if state != nil && state.failure != nil && !state.failure.Fatal() && state.depth == env.CallDepth-wrappers {
				value, state.failure = state.failure.Value, nil
			}
			return dynamic.AsInterface(value, anyType)
		})
	}
}
