package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"

	"github.com/warpbook/warpbook/kernel/interp/internal/machine"
)

// composite lowers a composite literal of type t.
func (f *function) composite(x *ast.CompositeLit, t types.Type) machine.Value {
	switch underlying := t.Underlying().(type) {
	case *types.Pointer: // an element that leaves out its &T
		return f.newComposite(x, underlying.Elem())
	case *types.Map:
		return f.mapLiteral(x, t)
	case *types.Slice:
		parts, length := f.elementParts(x, underlying.Elem())
		return machine.SliceLiteral(f.layout(t), length, parts)
	}
	return f.Literal(f.layout(t), f.parts(x, t))
}

// newComposite lowers &x, where x has the type t.
func (f *function) newComposite(x *ast.CompositeLit, t types.Type) machine.Value {
	if kind := f.layout(t).Kind(); kind == reflect.Struct || kind == reflect.Array {
		return machine.NewLiteral(f.layout(t), f.parts(x, t))
	}
	return machine.New(f.composite(x, t))
}

// parts returns what the literal of a struct or an array sets.
func (f *function) parts(x *ast.CompositeLit, t types.Type) []machine.Part {
	if array, ok := t.Underlying().(*types.Array); ok {
		parts, _ := f.elementParts(x, array.Elem())
		return parts
	}
	fields := t.Underlying().(*types.Struct)
	var parts []machine.Part
	for i, element := range x.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			i = fieldIndex(fields, pair.Key.(*ast.Ident).Name)
			element = pair.Value
		}
		offset, layout := f.field(t, i)
		value := f.Convert(f.convert(f.operand(element), fields.Field(i).Type()), layout)
		if fields.Field(i).Name() == "_" { // it stays zero, so that == ignores it
			value = machine.After([]machine.Action{machine.Discard(value)}, machine.Zero(layout))
		}
		parts = append(parts, machine.Part{Offset: offset, Value: value})
	}
	return parts
}

func fieldIndex(t *types.Struct, name string) int {
	i := 0
	for t.Field(i).Name() != name {
		i++
	}
	return i
}

// elementParts returns what the literal of an array or a slice sets, and its length.
func (f *function) elementParts(x *ast.CompositeLit, elem types.Type) (parts []machine.Part, length int) {
	size := f.layout(elem).Size()
	next := 0
	for _, element := range x.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			index, _ := constant.Int64Val(constant.ToInt(f.info.Types[pair.Key].Value))
			next = int(index)
			element = pair.Value
		}
		parts = append(parts, machine.Part{Offset: uintptr(next) * size, Value: f.convert(f.operand(element), elem)})
		next++
		length = max(length, next)
	}
	return parts, length
}

func (f *function) mapLiteral(x *ast.CompositeLit, t types.Type) machine.Value {
	table := t.Underlying().(*types.Map)
	var keys, elements []machine.Value
	for _, element := range x.Elts {
		pair := element.(*ast.KeyValueExpr)
		keys = append(keys, f.convert(f.operand(pair.Key), table.Key()))
		elements = append(elements, f.convert(f.operand(pair.Value), table.Elem()))
	}
	return f.MapLiteral(f.layout(t), keys, elements)
}

// sliceOf packs operands into a slice of type t, which is nil if there are none.
func (f *function) sliceOf(t types.Type, elements []operand) machine.Value {
	layout := f.layout(t)
	if len(elements) == 0 {
		return machine.Zero(layout)
	}
	parts := make([]machine.Part, len(elements))
	for i, element := range elements {
		parts[i] = machine.Part{Offset: uintptr(i) * layout.Elem().Size(), Value: f.convert(element, elemOf(t))}
	}
	return machine.SliceLiteral(layout, len(elements), parts)
}
