package cuda

import (
	"encoding/binary"
	"fmt"
	"reflect"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// convertArguments turns the Go values of a [Program.Launch] into the scalars that a kernel takes.
func convertArguments(space *memory.Space, kernel *ir.Func, args []any) ([]uint64, error) {
	types := kernel.Type.Params
	if len(args) != len(types) {
		return nil, fmt.Errorf("`%s(%s)` takes %s, not %d",
			kernel.Name, ir.Spell(types), prose.Count(len(types), "argument"), len(args))
	}
	values := make([]uint64, len(args))
	for i, t := range types {
		value, ok := convertArgument(space, args[i], t)
		if !ok {
			return nil, fmt.Errorf("argument %d of `%s` is `%v %s`, which cannot take this %T",
				i+1, kernel.Name, t, kernel.Params[i].Name, args[i])
		}
		values[i] = value
	}
	return values, nil
}

// convertArgument returns the scalar for one argument, and whether a parameter of type t can take it.
func convertArgument(space *memory.Space, arg any, t *ir.Type) (value uint64, ok bool) {
	switch arg := arg.(type) {
	case nil:
		return 0, t.Kind == ir.Pointer
	case sim.Buffer:
		if reflect.ValueOf(arg).IsNil() {
			return 0, false
		}
		address := space.Adopt(sim.AllocationOf(arg)).Base
		return address, t.Kind == ir.Pointer && holdsElements(arg, t.Elem)
	case gpumodel.Dim3:
		if t.Kind != ir.Struct || t.Record.Name != "dim3" {
			return 0, false
		}
		// A struct is passed as its address.
		b := space.Allocate(memory.HostVariable, t.Size(), 0)
		for axis, n := range []int{arg.X, arg.Y, arg.Z} {
			binary.LittleEndian.PutUint32(b.Data[4*axis:], uint32(n))
		}
		return b.Base, true
	}
	if !t.Kind.IsNumber() {
		return 0, false
	}
	return convertNumber(reflect.ValueOf(arg), t.Kind)
}

// holdsElements reports whether a buffer's elements are what a pointer expects. A pointer to a struct or to void takes
// any buffer.
func holdsElements(buffer sim.Buffer, element *ir.Type) bool {
	kind := element.Innermost().Kind
	if !kind.IsScalar() {
		return true
	}
	switch buffer.(type) {
	case *sim.Float32s:
		return kind == ir.Float
	case *sim.Float64s:
		return kind == ir.Double
	}
	return kind.IsInteger() && kind.Size() == sim.AllocationOf(buffer).ElemSize
}

// convertNumber converts a Go number or bool, and reports whether it keeps its meaning. An integer parameter takes only
// an integer that it can hold.
func convertNumber(v reflect.Value, to ir.Kind) (value uint64, ok bool) {
	var original uint64
	from := ir.Long
	switch {
	case v.Kind() == reflect.Bool:
		original = arith.Truth(v.Bool())
	case v.CanInt():
		original = uint64(v.Int())
	case v.CanUint():
		original = v.Uint()
		from = ir.ULong
	case v.CanFloat() && to.IsFloat():
		original = arith.OfF64(v.Float())
		from = ir.Double
	default:
		return 0, false
	}
	const onDevice = true
	converted := arith.Convert(from, to, onDevice)(original)
	return converted, to.IsFloat() || converted == original
}
