package ops

import (
	"fmt"
	"go/token"
	"reflect"
	"unsafe"

	"github.com/cosmos72/gomacro/fast"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
)

// A Global is a variable or function at the top level of a cell. Declaring it
// again gives it new storage, which the code of earlier cells then uses.
type Global struct {
	storage unsafe.Pointer
	at      view
	typ     reflect.Type
}

// NewGlobal returns a global of type t that holds the zero value.
func NewGlobal(t reflect.Type) *Global { return GlobalAt(reflect.New(t)) }

// GlobalAt returns the global that pointer points to.
func GlobalAt(pointer reflect.Value) *Global {
	t := pointer.Type().Elem()
	return &Global{pointer.UnsafePointer(), viewOf(t), t}
}

// Value returns the variable.
func (g *Global) Value() reflect.Value { return g.at.of(g.storage) }

// Declare gives the global new storage that holds v.
func (g *Global) Declare(v reflect.Value) {
	storage := reflect.New(g.typ)
	storage.Elem().Set(v)
	g.storage = storage.UnsafePointer()
}

// Address is the address of the global.
func (g *Global) Address() Op {
	return func(*operands) *fast.Expr { return address(func(*Env) unsafe.Pointer { return g.storage }) }
}

// Load is the value of the global.
func (g *Global) Load() Op {
	return func(c *operands) *fast.Expr {
		if basic := basics[g.typ.Kind()]; basic != nil {
			return c.result(g.typ, basic.loadGlobal(g))
		}
		return c.result(g.typ, func(*Env) reflect.Value { return g.Value() })
	}
}

// Define (value) is [Global.Declare].
func (g *Global) Define() Op {
	return func(c *operands) *fast.Expr {
		value := c.value(0, g.typ)
		return action(func(env *Env) { g.Declare(value(env)) })
	}
}

// Add (number) is the statement g += number, which is common enough to have a fast form.
func (g *Global) Add() Op {
	return func(c *operands) *fast.Expr {
		pos := c.comp.Pos
		adder := basics[g.typ.Kind()].(interface {
			addTo(*Global, *fast.Expr) fast.Stmt
		})
		c.comp.Append(adder.addTo(g, c.expr(0)), pos)
		return nil
	}
}

// A Local is a variable of a function.
type Local struct {
	Name string
	Type reflect.Type
}

// Locals is the first statement of a function. It puts variables in the
// function's own frame, which spares gomacro a frame for every block.
func Locals(locals []Local) Op {
	return func(c *operands) *fast.Expr {
		for _, local := range locals {
			c.comp.Outer.NewBind(local.Name, fast.VarBind, c.typeOf(local.Type))
		}
		return nil
	}
}

// Define (local, value) executes a declaration: the variable gets new storage.
func Define(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		symbol := c.symbol(0)
		if symbol.Desc.Class() == fast.IntBind {
			return action(basics[t.Kind()].store(localAddress(symbol), c.expr(1)))
		}
		set, at, up, index := c.setter(1, t), viewOf(t), symbol.Upn, symbol.Desc.Index()
		return action(func(env *Env) {
			fresh := at
			fresh.pointer = reflect.New(t).UnsafePointer()
			set(env, fresh.pointer)
			*slot(env.Up(up), index) = fresh
		})
	}
}

// LocalAddress (local) is the variable's address. One that is kept must outlive the frame.
func LocalAddress(kept bool) Op {
	return func(c *operands) *fast.Expr {
		symbol := c.symbol(0)
		at := localAddress(symbol)
		if !kept || symbol.Desc.Class() != fast.IntBind {
			return address(at)
		}
		return address(func(env *Env) unsafe.Pointer {
			env.Up(symbol.Upn).IntAddressTaken = true
			return at(env)
		})
	}
}

func localAddress(symbol *fast.Symbol) addressFunc {
	up, index := symbol.Upn, symbol.Desc.Index()
	switch number := symbol.Desc.Class() == fast.IntBind; {
	case number && up == 0:
		return func(env *Env) unsafe.Pointer { return unsafe.Pointer(&env.Ints[index]) }
	case number:
		return func(env *Env) unsafe.Pointer { return unsafe.Pointer(&env.Up(up).Ints[index]) }
	case up == 0:
		return func(env *Env) unsafe.Pointer { return slot(env, index).pointer }
	}
	return func(env *Env) unsafe.Pointer { return slot(env.Up(up), index).pointer }
}

// Hold (local, address) parks an address in a variable, to be read by [LocalAddress].
func Hold(c *operands) *fast.Expr {
	symbol, at, holder := c.symbol(0), c.address(1), viewOf(reflect.TypeFor[struct{}]())
	up, index := symbol.Upn, symbol.Desc.Index()
	return action(func(env *Env) { *slot(env.Up(up), index) = view{holder.typ, at(env), holder.flags} })
}

// Load (address) reads a value of type t.
func Load(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		from := c.address(0)
		if basic := basics[t.Kind()]; basic != nil {
			return c.result(t, basic.load(from))
		}
		at := viewOf(t)
		return c.result(t, func(env *Env) reflect.Value { return at.of(from(env)) })
	}
}

// Store (address, value) writes a value of type t.
func Store(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		to := c.address(0)
		if basic := basics[t.Kind()]; basic != nil {
			return action(basic.store(to, c.expr(1)))
		}
		value, at := c.reference(1), viewOf(t)
		return action(func(env *Env) {
			v := value(env)
			at.of(to(env)).Set(v)
		})
	}
}

// Spill (value) is an address at which a value of type t can be read.
func Spill(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		value := c.value(0, t)
		return address(func(env *Env) unsafe.Pointer { return pointerTo(value(env)) })
	}
}

// Allocate (value) is the address of a new variable of type t.
func Allocate(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		value := c.value(0, t)
		return address(func(env *Env) unsafe.Pointer { return pointerTo(dynamic.Copy(value(env))) })
	}
}

// Offset (address) is the address of a field.
func Offset(offset uintptr) Op {
	return func(c *operands) *fast.Expr {
		base := c.address(0)
		if offset == 0 {
			return address(base)
		}
		return address(func(env *Env) unsafe.Pointer { return unsafe.Add(base(env), offset) })
	}
}

// Follow (address) is the address that the pointer stored there holds.
func Follow(pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		from := c.address(0)
		return address(func(env *Env) unsafe.Pointer {
			p := *(*unsafe.Pointer)(from(env))
			if p == nil {
				throw(env, pos, errNil)
			}
			return p
		})
	}
}

// Pointer (address) is the address as a value of the pointer type t.
func Pointer(t reflect.Type) Op {
	return func(c *operands) *fast.Expr {
		from, at := c.address(0), viewOf(t.Elem())
		return c.result(t, func(env *Env) reflect.Value { return at.of(from(env)).Addr() })
	}
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Element (address, index) is the address of an element of the array, slice or
// string of type t that lies at the address.
func Element(t reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		base, index, size := c.address(0), c.integer(1), 1
		if t.Kind() != reflect.String {
			size = int(t.Elem().Size())
		}
		if t.Kind() == reflect.Array {
			n := t.Len()
			return address(func(env *Env) unsafe.Pointer {
				p, i := base(env), index(env)
				if uint(i) >= uint(n) {
					throwIndex(env, pos, i, n)
				}
				return unsafe.Add(p, i*size)
			})
		}
		return address(func(env *Env) unsafe.Pointer {
			s, i := *(*stringHeader)(base(env)), index(env)
			if uint(i) >= uint(s.len) {
				throwIndex(env, pos, i, s.len)
			}
			return unsafe.Add(s.data, i*size)
		})
	}
}

// A stringHeader is also the start of a slice.
type stringHeader struct {
	data unsafe.Pointer
	len  int
}

func throwIndex(env *Env, pos token.Pos, i, n int) {
	if i < 0 {
		throw(env, pos, runtimeError(fmt.Sprintf("runtime error: index out of range [%d]", i)))
	}
	throw(env, pos, runtimeError(fmt.Sprintf("runtime error: index out of range [%d] with length %d", i, n)))
}

// Slice (address, low, high, max) slices the array, slice or string of type
// from at the address. The last two operands may be nil.
func Slice(from, to reflect.Type, pos token.Pos) Op {
	return func(c *operands) *fast.Expr {
		base, low, at := c.address(0), c.integer(1), viewOf(to)
		var high, limit func(*Env) int
		if c.args[2] != nil {
			high = c.integer(2)
		}
		if c.args[3] != nil {
			limit = c.integer(3)
		}
		size, bound := 1, "length"
		if from.Kind() != reflect.String {
			size = int(from.Elem().Size())
		}
		if from.Kind() == reflect.Slice {
			bound = "capacity"
		}
		return c.result(to, func(env *Env) reflect.Value {
			s := headerAt(from, base(env))
			i, j, k := low(env), s.len, s.cap
			if high != nil {
				j = high(env)
			}
			if limit != nil {
				k = limit(env)
			}
			if i < 0 || i > j || j > k || k > s.cap {
				throw(env, pos, sliceError(i, j, k, limit != nil, bound, s.cap))
			}
			if k > i { // an empty slice must not point past the array
				s.data = unsafe.Add(s.data, i*size)
			}
			return at.of(unsafe.Pointer(&sliceHeader{s.data, j - i, k - i}))
		})
	}
}

func headerAt(t reflect.Type, p unsafe.Pointer) sliceHeader {
	switch t.Kind() {
	case reflect.Array:
		return sliceHeader{p, t.Len(), t.Len()}
	case reflect.String:
		s := (*stringHeader)(p)
		return sliceHeader{s.data, s.len, s.len}
	}
	return *(*sliceHeader)(p)
}

// sliceError words a failed slice expression as Go does.
func sliceError(i, j, k int, threeIndexes bool, bound string, n int) runtimeError {
	var text string
	switch {
	case threeIndexes && k < 0:
		text = fmt.Sprintf("[::%d]", k)
	case k > n:
		text = fmt.Sprintf("[::%d] with %s %d", k, bound, n)
	case threeIndexes && j < 0:
		text = fmt.Sprintf("[:%d:]", j)
	case threeIndexes && j > k:
		text = fmt.Sprintf("[:%d:%d]", j, k)
	case threeIndexes && i < 0:
		text = fmt.Sprintf("[%d::]", i)
	case threeIndexes:
		text = fmt.Sprintf("[%d:%d:]", i, j)
	case j < 0:
		text = fmt.Sprintf("[:%d]", j)
	case j > n:
		text = fmt.Sprintf("[:%d] with %s %d", j, bound, n)
	case i < 0:
		text = fmt.Sprintf("[%d:]", i)
	default:
		text = fmt.Sprintf("[%d:%d]", i, j)
	}
	return runtimeError("runtime error: slice bounds out of range " + text)
}

// A Part is a field or element that a composite literal sets.
type Part struct {
	Offset uintptr
	Type   reflect.Type
}

// Literal (parts...) builds a struct, an array or a slice of n elements.
func Literal(t reflect.Type, n int, parts []Part) Op {
	return func(c *operands) *fast.Expr {
		setters := make([]setter, len(parts))
		for i, part := range parts {
			setters[i] = c.setter(i, part.Type)
		}
		return c.result(t, func(env *Env) reflect.Value {
			var v reflect.Value
			var base unsafe.Pointer
			if t.Kind() == reflect.Slice {
				c.checkSize(env, token.NoPos, n, t.Elem().Size())
				v = reflect.MakeSlice(t, n, n)
				base = v.UnsafePointer()
			} else {
				v = reflect.New(t).Elem()
				base = pointerTo(v)
			}
			for i, set := range setters {
				set(env, unsafe.Add(base, parts[i].Offset))
			}
			return v
		})
	}
}
