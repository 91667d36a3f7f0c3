package warp

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/float16"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
)

// This file reads variables for the stepper, and writes them as a program would.

// maxParts is how many members or elements of an object are shown.
const maxParts = 8

// A shownVariable is a variable that is in scope, with its register.
type shownVariable struct {
	*ir.Var
	reg          int
	isGivenArray bool // it is a pointer that the kernel was given, and does not change
}

func (c *compiler) shownVariables(variables []*ir.Var) (shown []shownVariable) {
	for _, v := range variables[max(len(variables)-replay.MaxVariables, 0):] {
		isGivenArray := c.Kernel && v.Type.Kind == ir.Pointer && v.InRegister() && !v.Reassigned &&
			slices.Contains(c.Params, v)
		shown = append(shown, shownVariable{Var: v, reg: c.variableRegs[v], isGivenArray: isGivenArray})
	}
	return shown
}

// readVariables returns the variables in a frame. If they are too many, objects give way first, the oldest of them
// first.
func (w *warp) readVariables(variables []shownVariable, regs []register, active uint32) []replay.Variable {
	parts := make([][]replay.Variable, len(variables))
	room := replay.MaxVariables - len(variables)
	for i, v := range slices.Backward(variables) {
		parts[i] = w.partsOf(v, &regs[v.reg], active, room+1)
		room -= len(parts[i]) - 1
	}
	return slices.Concat(parts...)
}

// partsOf returns a variable whose register is r, or at most so many of its parts. One in memory is read only in the
// active lanes.
func (w *warp) partsOf(v shownVariable, r *register, active uint32, most int) (to []replay.Variable) {
	object := part{name: v.Name, Type: v.Type.Referent()}
	pointer := r.lane(lowestLane(active))
	isThis := v.Name == "this" && v.Type.Kind == ir.Pointer
	leadsToLocal := (v.Type.Kind == ir.Reference || isThis) && w.space.At(pointer).Kind == memory.Local
	switch {
	case v.isGivenArray && w.namesItsArray(v.Name, pointer):
		return nil // Its accesses say all that there is to know of it.
	case v.InRegister() && !leadsToLocal:
		values := w.valuesOf(r, v.Type)
		values.Lanes = r.live&w.running | active
		return []replay.Variable{{Name: v.Name, Values: values}}
	case isThis:
		object = part{name: "(*this)", Type: v.Type.Elem}
	}
	parts := appendParts(nil, object)
	for _, part := range parts[:min(len(parts), most)] {
		values := &replay.Values{Notation: w.notationOf(part.Type)}
		kind := storedKind(part.Type)
		if is16BitFloat(part.Type) {
			kind = ir.UShort
		}
		for rest := active; rest != 0; rest &= rest - 1 {
			lane := lowestLane(rest)
			b, offset, ok := w.locate(r.lane(lane)+uint64(part.offset), lane, kind.Size())
			if !ok || b.Kind != memory.Local {
				continue
			}
			values.Lanes |= 1 << lane
			values.Bits[lane] = memory.Load(byteAt(b.Data, offset), kind)
			if !b.Unset.AllSet() && !b.Unset.IsSet(offset, kind.Size()) {
				values.Unset |= 1 << lane
			}
		}
		to = append(to, replay.Variable{Name: part.name, Values: values})
	}
	return to
}

// namesItsArray reports whether a pointer is to the start of an allocation that is called after it.
func (w *warp) namesItsArray(name string, pointer uint64) bool {
	b := w.space.At(pointer)
	return b.Checked != nil && b.Checked.Name == name && pointer == b.Base
}

// valuesOf copies a register that holds a value of type t.
func (w *warp) valuesOf(r *register, t *ir.Type) *replay.Values {
	values := &replay.Values{Unset: r.unset, Notation: w.notationOf(t)}
	for lane := range values.Bits {
		values.Bits[lane] = r.lane(lane)
	}
	return values
}

// A part is an object, or a member or element of one.
type part struct {
	*ir.Type
	name   string
	offset int
}

// appendParts adds the first scalars of an object.
func appendParts(to []part, object part) []part {
	switch {
	case len(to) == maxParts:
	case !object.Kind.IsAggregate() || is16BitFloat(object.Type):
		to = append(to, object)
	case object.Kind == ir.Array:
		for i := range min(object.Len, maxParts) {
			name := fmt.Sprintf("%s[%d]", object.name, i)
			to = appendParts(to, part{object.Elem, name, object.offset + i*object.Elem.Size()})
		}
	default:
		for _, field := range object.Record.Fields {
			isPlain := field.Role != ir.TablePointer && !field.IsBitField
			if isPlain && (field.Name == "" || isOwnName(field.Name)) {
				to = appendParts(to, part{field.Type, memberOf(object.name, field.Name), object.offset + field.Offset})
			}
		}
	}
	return to
}

func is16BitFloat(t *ir.Type) bool { return float16.Is(t) && t.Size() == 2 }

// A notation writes the values of one type.
type notation struct {
	t     *ir.Type
	names *elementNames
}

func (w *warp) notationOf(t *ir.Type) replay.Notation { return notation{t: t, names: w.names} }

func (n notation) Text(bits uint64) string {
	switch kind := n.t.Kind; {
	case kind == ir.Struct && n.t.Record.Name == "__half":
		return replay.FloatText(float16.HalfValue(bits), 32)
	case kind == ir.Struct:
		return replay.FloatText(float16.BFloat16Value(bits), 32)
	case kind == ir.Bool:
		return strconv.FormatBool(bits != 0)
	case kind == ir.Float:
		return replay.FloatText(float64(math.Float32frombits(uint32(bits))), 32)
	case kind == ir.Double:
		return replay.FloatText(math.Float64frombits(bits), 64)
	case kind.IsSigned():
		return strconv.FormatInt(int64(bits), 10)
	case kind.IsInteger():
		return strconv.FormatUint(bits, 10)
	}
	return n.pointerText(bits)
}

func (n notation) pointerText(pointer uint64) string {
	b := n.names.space.At(pointer)
	switch {
	case pointer == 0:
		return "nullptr"
	case b.Checked != nil && n.t.Elem != nil:
		return n.names.at(b, b.Checked, b.Offset(pointer), max(n.t.Elem.Size(), 1)).address()
	case b.Kind == memory.Local:
		return "&local"
	}
	return fmt.Sprintf("%#x", pointer)
}
