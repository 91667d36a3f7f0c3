package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/ops"
)

// An operand is a lowered expression. It has a value, an address, or both,
// unless it is an entry of a map.
type operand struct {
	typ            types.Type
	value, address ast.Expr

	name       *ast.Ident    // of a local variable
	global     *ops.Global   // of a global one
	constant   reflect.Value // of a constant
	table, key *operand      // of a map's entry
}

func (x operand) isNil() bool { return x.typ == types.Typ[types.UntypedNil] }

func (f *function) load(x operand) ast.Expr {
	switch {
	case x.table != nil:
		return f.node(ops.MapGet(f.layout(x.table.typ), false), f.load(*x.table), f.load(*x.key))
	case x.value == nil:
		return f.node(ops.Load(f.layout(x.typ)), x.address)
	}
	return x.value
}

// at returns an address at which x can be read.
func (f *function) at(x operand) ast.Expr {
	if x.address != nil {
		return x.address
	}
	return f.node(ops.Spill(f.layout(x.typ)), f.load(x))
}

func (f *function) value(x ast.Expr) ast.Expr { return f.load(f.operand(x)) }

func (f *function) named(name *ast.Ident, t types.Type, addressed bool) operand {
	x := operand{typ: t, name: name, value: name, address: f.node(ops.LocalAddress(addressed), name)}
	if layout := f.layout(t); layout.Kind() == reflect.Uint64 {
		x.value = f.node(ops.Load(layout), x.address) // from three scopes out, gomacro reads the wrong one
	} else if ops.IsBasic(layout) && !ops.IsPlain(layout) {
		x.value = f.node(ops.Retype(layout), name)
	}
	return x
}

func (f *function) variable(v *types.Var) operand {
	t := f.concrete(v.Type())
	if name := f.variables[v]; name != nil {
		return f.named(name, t, f.addressed[v])
	}
	global := f.Globals[v]
	if pointer, ok := f.Linker.Value(v); ok {
		global = ops.GlobalAt(pointer)
	}
	return operand{typ: t, global: global, value: f.node(global.Load()), address: f.node(global.Address())}
}

func (f *function) dereference(pointer operand, pos token.Pos) operand {
	return operand{typ: pointer.typ.Underlying().(*types.Pointer).Elem(), address: f.node(ops.Follow(pos), f.at(pointer))}
}

// target follows x if it is a pointer, as selectors and indexes do.
func (f *function) target(x operand, pos token.Pos) operand {
	if isPointer(x.typ) {
		return f.dereference(x, pos)
	}
	return x
}

func (f *function) pointer(x operand) operand {
	t := types.NewPointer(x.typ)
	return operand{typ: t, value: f.node(ops.Pointer(f.layout(t)), f.at(x))}
}

// fields follows a path of field indexes.
func (f *function) fields(x operand, path []int, pos token.Pos) operand {
	if len(path) == 0 {
		return x
	}
	x = f.target(x, pos)
	t, offset := x.typ, uintptr(0)
	for ; len(path) > 0 && !isPointer(t); path = path[1:] {
		offset += f.layout(t).Field(path[0]).Offset
		t = t.Underlying().(*types.Struct).Field(path[0]).Type()
	}
	return f.fields(operand{typ: t, address: f.node(ops.Offset(offset), f.at(x))}, path, pos)
}

func (f *function) index(x *ast.IndexExpr) operand {
	return f.element(f.target(f.operand(x.X), x.Lbrack), f.operand(x.Index), x.Lbrack)
}

func (f *function) element(collection, index operand, pos token.Pos) operand {
	var elem types.Type = types.Typ[types.Byte]
	switch t := collection.typ.Underlying().(type) {
	case *types.Map:
		return operand{typ: t.Elem(), table: &collection, key: new(f.as(index, t.Key()))}
	case interface{ Elem() types.Type }:
		elem = t.Elem()
	}
	return operand{typ: elem, address: f.node(ops.Element(f.layout(collection.typ), pos), f.at(collection), f.convert(index, intType))}
}

func (f *function) slice(x *ast.SliceExpr) ast.Expr {
	before := f.hoist(x.X, x.Low, x.High, x.Max)
	whole := f.target(f.operand(x.X), x.Lbrack)
	args := []ast.Expr{f.at(whole), f.number(0, intType).value, nil, nil}
	for i, bound := range []ast.Expr{x.Low, x.High, x.Max} {
		if bound != nil {
			args[i+1] = f.convert(f.operand(bound), intType)
		}
	}
	return f.after(before, f.node(ops.Slice(f.layout(whole.typ), f.layout(f.typeOf(x)), x.Lbrack), args...))
}
