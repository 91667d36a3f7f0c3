package ops

import (
	"go/ast"
	"reflect"
	"unsafe"

	"github.com/cosmos72/gomacro/fast"
	xr "github.com/cosmos72/gomacro/xreflect"
)

// Compiled operands have one of these forms, or func(*Env) T for a basic T.
type (
	addressFunc = func(*Env) unsafe.Pointer
	valueFunc   = func(*Env) reflect.Value
	tupleFunc   = func(*Env) []reflect.Value
	setter      = func(*Env, unsafe.Pointer)
)

// operands are the arguments of an operation, compiled on demand.
type operands struct {
	*Machine
	comp *fast.Comp
	args []ast.Expr
}

func (c *operands) expr(i int) *fast.Expr { return c.compile(c.args[i]) }

// compile joins nested operations directly, without the identity call.
func (c *operands) compile(x ast.Expr) *fast.Expr {
	switch x := x.(type) {
	case *ast.CallExpr:
		if op := c.ops[x]; op != nil {
			return op(c)
		}
	case *ast.BinaryExpr:
		return c.comp.BinaryExpr1(x, c.compile(x.X), c.compile(x.Y))
	}
	return c.comp.Expr(x, nil)
}

func (c *operands) symbol(i int) *fast.Symbol { return c.comp.Resolve(c.args[i].(*ast.Ident).Name) }

func (c *operands) address(i int) addressFunc { return c.expr(i).Fun.(addressFunc) }

func (c *operands) tuple(i int) tupleFunc { return c.expr(i).Fun.(tupleFunc) }

func (c *operands) integer(i int) func(*Env) int { return funcOf[int](c.expr(i)) }

func funcOf[T any](e *fast.Expr) func(*Env) T { return e.WithFun().(func(*Env) T) }

// value compiles operand i, whose type is t. The result may be the variable
// itself, so whoever keeps it must copy it.
func (c *operands) value(i int, t reflect.Type) valueFunc { return valueOf(c.expr(i), t) }

// reference compiles an operand whose type is not basic.
func (c *operands) reference(i int) valueFunc { return referenceOf(c.expr(i)) }

func valueOf(e *fast.Expr, t reflect.Type) valueFunc {
	if basic := basics[t.Kind()]; basic != nil {
		return basic.toValue(e, t)
	}
	return referenceOf(e)
}

func referenceOf(e *fast.Expr) valueFunc {
	// The two Value types have one layout, and converting would cost a call.
	f := e.Fun.(func(*Env) xr.Value)
	return *(*valueFunc)(unsafe.Pointer(&f))
}

// setter compiles operand i, of type t, to store itself at an address.
func (c *operands) setter(i int, t reflect.Type) setter {
	if basic := basics[t.Kind()]; basic != nil {
		return basic.setter(c.expr(i))
	}
	value, at := c.reference(i), viewOf(t)
	return func(env *Env, p unsafe.Pointer) { at.of(p).Set(value(env)) }
}

// result makes an expression of type t from f, whose form must suit t.
func (c *operands) result(t reflect.Type, f any) *fast.Expr {
	if IsBasic(t) {
		t = Plain(t)
	}
	if value, ok := f.(valueFunc); ok {
		if basic := basics[t.Kind()]; basic != nil {
			f = basic.fromValue(value)
		} else {
			f = *(*func(*Env) xr.Value)(unsafe.Pointer(&value))
		}
	}
	return &fast.Expr{Lit: fast.Lit{Type: c.typeOf(t)}, Fun: f}
}

func resultOf[T any](c *operands, f func(*Env) T) *fast.Expr {
	return c.result(reflect.TypeFor[T](), f)
}

func action(f func(*Env)) *fast.Expr { return &fast.Expr{Types: []xr.Type{}, Fun: f} }

// Addresses and tuples pass only from one operation to another.
func address(f addressFunc) *fast.Expr { return &fast.Expr{Fun: f} }
func tuple(f tupleFunc) *fast.Expr     { return &fast.Expr{Fun: f} }

// A view is a reflect.Value taken apart. Giving it another address is many
// times faster than reflect.NewAt.
type view struct {
	typ, pointer unsafe.Pointer
	flags        uintptr
}

// This fails to compile should either Value ever change in size.
var _ = [1]int{}[unsafe.Sizeof(view{})^unsafe.Sizeof(reflect.Value{})|unsafe.Sizeof(view{})^unsafe.Sizeof(xr.Value{})]

func viewOf(t reflect.Type) view {
	v := reflect.New(t).Elem()
	at := *(*view)(unsafe.Pointer(&v))
	at.pointer = nil
	return at
}

// of returns the variable at p.
func (at view) of(p unsafe.Pointer) reflect.Value {
	at.pointer = p
	return *(*reflect.Value)(unsafe.Pointer(&at))
}

// slot is where a frame keeps a variable that is not a number or a bool.
func slot(env *Env, index int) *view { return (*view)(unsafe.Pointer(&env.Vals[index])) }

// pointerTo returns where v's data lies, which is a copy unless v is a variable.
func pointerTo(v reflect.Value) unsafe.Pointer {
	if !v.CanAddr() {
		fresh := reflect.New(v.Type())
		fresh.Elem().Set(v)
		return fresh.UnsafePointer()
	}
	return (*view)(unsafe.Pointer(&v)).pointer
}
