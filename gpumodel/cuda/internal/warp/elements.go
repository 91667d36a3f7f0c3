package warp

import (
	"fmt"
	"math"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// elementNames names the memory of a recorded launch, once that has ended. An allocation has the name that findings
// use. Several may have the same, as the nodes of a list do, and those after the first are numbered.
type elementNames struct {
	space *memory.Space
	names map[*engine.Allocation]string
	uses  map[string]int // of each name that findings use
}

func newElementNames(space *memory.Space) *elementNames {
	return &elementNames{space: space, names: map[*engine.Allocation]string{}, uses: map[string]int{}}
}

func (n *elementNames) of(checked *engine.Allocation) string {
	if n.names[checked] == "" {
		n.uses[checked.Name]++
		n.names[checked] = checked.Name
		if use := n.uses[checked.Name]; use > 1 {
			n.names[checked] += fmt.Sprint("#", use)
		}
	}
	return n.names[checked]
}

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

// at returns the element of a block, such as "tile[2][5]", that holds an offset, and how far into it that is.
func (n *elementNames) at(b *memory.Block, checked *engine.Allocation, offset, size int) (element part) {
	t := typeOf(b)
	if t == nil {
		bytes := ir.ArrayOf(ir.Basic(ir.UChar), checked.ElementSize(size))
		index := checked.IndexOf(offset, size)
		return part{bytes, fmt.Sprintf("%s[%d]", n.of(checked), index), offset - index*bytes.Len}
	}
	name := n.of(checked)
	for t.Kind == ir.Array && t.Elem.Size() > 0 {
		t = t.Elem
		index := int(math.Floor(float64(offset) / float64(t.Size())))
		name += fmt.Sprintf("[%d]", index)
		offset -= index * t.Size()
	}
	return part{t, name, offset}
}

// access returns what the program would call so many bytes of a block, such as "tile[2][5]" or "p[3].x".
func (n *elementNames) access(b *memory.Block, checked *engine.Allocation, offset, size int) string {
	element := n.at(b, checked, offset, size)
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
