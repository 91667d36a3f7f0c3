package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/dynamic"
	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// An operand is a lowered expression. It can be loaded, and if Go allows it, stored to.
type operand struct {
	typ types.Type
	// value has the layout of typ, except for a function or an interface that lies
	// in compiled code's memory, and is stored as that code stores it.
	value machine.Value
	// entry is set instead for an element of a map, which has no place.
	entry *mapEntry
}

type mapEntry struct{ table, key operand }

var nilOperand = operand{typ: types.Typ[types.UntypedNil]}

func (x operand) isNil() bool { return x.typ == nilOperand.typ }

// load returns the value of x, in the layout of its type.
func (f *function) load(x operand) machine.Value {
	if x.entry != nil {
		lookup, element, _ := f.MapLookup(f.load(x.entry.table), f.load(x.entry.key))
		return machine.After([]machine.Action{lookup}, element)
	}
	return f.Convert(x.value, f.layout(x.typ))
}

// store appends the assignment of a value, which has the layout of the target's type.
func (f *function) store(to operand, value machine.Value) {
	if to.entry != nil {
		f.Do(f.MapSet(f.load(to.entry.table), f.load(to.entry.key), value))
		return
	}
	f.Do(machine.Assign(to.value, f.Convert(value, to.value.Type)))
}

func (f *function) value(x ast.Expr) machine.Value { return f.load(f.operand(x)) }

func (f *function) variable(v *types.Var) operand {
	t := f.concrete(v.Type())
	if global := f.Globals[v]; global != nil {
		return operand{typ: t, value: global.Value()}
	}
	if pointer, isCompiled := f.Linker.Value(v); isCompiled {
		return operand{typ: t, value: machine.GlobalAt(pointer).Value()}
	}
	return operand{typ: t, value: f.local(v).Value}
}

func (f *function) dereference(pointer operand, pos token.Pos) operand {
	t := elemOf(pointer.typ)
	return operand{typ: t, value: machine.Dereference(f.load(pointer), f.layout(t), pos)}
}

// follow dereferences x if it is a pointer, as selectors and indexes do.
func (f *function) follow(x operand, pos token.Pos) operand {
	if isPointer(x.typ) {
		return f.dereference(x, pos)
	}
	return x
}

// pointer is &x.
func (f *function) pointer(x operand) operand {
	if x.value.Type != f.layout(x.typ) {
		f.refuse(f.refusalPos, "a cell cannot point to a function inside a value of a compiled package; "+
			"assign to it instead")
	}
	return operand{typ: types.NewPointer(x.typ), value: machine.AddressOf(x.value)}
}

// fields follows a path of field indexes.
func (f *function) fields(x operand, path []int, pos token.Pos) operand {
	for _, i := range path {
		x = f.follow(x, pos)
		t := x.typ.Underlying().(*types.Struct).Field(i).Type()
		offset, layout := f.field(x.typ, i)
		x = operand{typ: t, value: machine.Field(f.load(x), offset, layout)}
	}
	return x
}

// field returns where the i-th field of a struct lies, and how it is stored there.
func (f *function) field(t types.Type, i int) (offset uintptr, layout reflect.Type) {
	stored := f.layout(t).Field(i)
	if dynamic.StoredLayout(stored.Type) != stored.Type { // a compiled struct holds Go's own functions
		return stored.Offset, stored.Type
	}
	return stored.Offset, f.layout(t.Underlying().(*types.Struct).Field(i).Type())
}

func (f *function) index(x *ast.IndexExpr) operand {
	collection := f.follow(f.operand(x.X), x.Lbrack)
	if t, isMap := collection.typ.Underlying().(*types.Map); isMap {
		return operand{typ: t.Elem(), entry: &mapEntry{collection, f.as(f.operand(x.Index), t.Key())}}
	}
	return f.element(collection, f.integer(x.Index), x.Lbrack)
}

// element returns an element of an array, a slice or a string.
func (f *function) element(collection operand, index machine.Value, pos token.Pos) operand {
	var t types.Type = types.Typ[types.Byte]
	if !isString(collection.typ) {
		t = elemOf(collection.typ)
	}
	return operand{typ: t, value: f.Element(f.load(collection), index, pos)}
}

func (f *function) slice(x *ast.SliceExpr) machine.Value {
	before := f.hoist(x.X, x.Low, x.High, x.Max)
	whole := f.load(f.follow(f.operand(x.X), x.Lbrack))
	bound := func(x ast.Expr) *machine.Value {
		if x == nil {
			return nil
		}
		return new(f.integer(x))
	}
	bounds := machine.Bounds{Low: bound(x.Low), High: bound(x.High), Max: bound(x.Max)}
	return machine.After(before, f.Slice(whole, bounds, f.layout(f.typeOf(x)), x.Lbrack))
}

// convert gives x the type to, whether by assignment or by conversion.
func (f *function) convert(x operand, to types.Type) machine.Value {
	switch {
	case x.isNil():
		return machine.Zero(f.layout(to))
	case types.IsInterface(to) && !types.IsInterface(x.typ):
		return f.box(x, f.layout(to))
	}
	return f.Convert(f.load(x), f.layout(to))
}

// as is convert with the result as an operand.
func (f *function) as(x operand, to types.Type) operand {
	return operand{typ: to, value: f.convert(x, to)}
}
