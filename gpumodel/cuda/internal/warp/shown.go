package warp

import (
	"fmt"
	"math"
	"strconv"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/float16"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file reads variables and elements for the stepper, and writes them as a program would.

// maxParts is how many members or elements of an object are shown.
const maxParts = 8

// A shownVariable is a variable that is in scope, with its register.
type shownVariable struct {
	*ir.Var
	reg int
}

func (c *compiler) shownVariables(variables []*ir.Var) (shown []shownVariable) {
	for _, v := range variables[max(len(variables)-replay.MaxVariables, 0):] {
		shown = append(shown, shownVariable{Var: v, reg: c.variableRegs[v]})
	}
	return shown
}

// appendVariable adds a variable whose register is r, or its parts. One in memory is read only in the active lanes.
func (w *warp) appendVariable(to []replay.Variable, v shownVariable, r *register, active uint32) []replay.Variable {
	leadsToLocal := v.Type.Kind == ir.Reference && w.space.At(r.lane(lowestLane(active))).Kind == memory.Local
	if v.InRegister() && !leadsToLocal {
		values := w.valuesOf(r, v.Type)
		values.Lanes = r.live&w.running | active
		return append(to, replay.Variable{Name: v.Name, Values: values})
	}
	for _, part := range appendParts(nil, part{name: v.Name, Type: v.Type.Referent()}) {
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

// typeOf returns the type of a block's variable, or an array of its elements. It is nil if neither is known.
func typeOf(b *memory.Block) *ir.Type {
	switch origin := b.Unset.Own(); {
	case origin != nil && origin.Type != nil:
		return origin.Type
	case origin != nil && origin.Element != nil && origin.Element.Size() > 0:
		return ir.ArrayOf(origin.Element, ir.Unsized)
	}
	return nil
}

// elementAt returns the element of a block, such as "tile[2][5]", that holds an offset, and how far into it that is.
func elementAt(b *memory.Block, checked *engine.Allocation, offset, size int) (element part) {
	t := typeOf(b)
	if t == nil {
		bytes := ir.ArrayOf(ir.Basic(ir.UChar), checked.ElementSize(size))
		index := checked.IndexOf(offset, size)
		return part{bytes, fmt.Sprintf("%s[%d]", checked.Name, index), offset - index*bytes.Len}
	}
	name := checked.Name
	for t.Kind == ir.Array && t.Elem.Size() > 0 {
		t = t.Elem
		index := int(math.Floor(float64(offset) / float64(t.Size())))
		name += fmt.Sprintf("[%d]", index)
		offset -= index * t.Size()
	}
	return part{t, name, offset}
}

// accessName returns what the program would call so many bytes of a block, such as "tile[2][5]" or "p[3].x".
func accessName(b *memory.Block, checked *engine.Allocation, offset, size int) string {
	element := elementAt(b, checked, offset, size)
	for _, member := range appendParts(nil, part{Type: element.Type, name: element.name}) {
		if member.offset == element.offset && member.Size() == size && element.Kind == ir.Struct {
			return member.name
		}
	}
	if element.offset == 0 && size == element.Size() {
		return element.name
	}
	return fmt.Sprintf("%s at %s", prose.Count(size, "byte"), element.address())
}

// address returns a pointer to the byte that an element's offset stands for.
func (element part) address() string {
	if element.offset == 0 {
		return "&" + element.name
	}
	return fmt.Sprintf("&%s + %s", element.name, prose.Count(element.offset, "byte"))
}

// A notation writes the values of one type.
type notation struct {
	t     *ir.Type
	space *memory.Space
}

func (w *warp) notationOf(t *ir.Type) replay.Notation { return notation{t: t, space: w.space} }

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
	b := n.space.At(pointer)
	switch {
	case pointer == 0:
		return "nullptr"
	case b.Checked != nil && n.t.Elem != nil:
		return elementAt(b, b.Checked, b.Offset(pointer), max(n.t.Elem.Size(), 1)).address()
	case b.Kind == memory.Local:
		return "&local"
	}
	return fmt.Sprintf("%#x", pointer)
}
