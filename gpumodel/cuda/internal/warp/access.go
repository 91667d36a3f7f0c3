package warp

import (
	"fmt"
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// access is one load, store or atomic in the source.
type access struct {
	engine.Access
	place
}

func (c *compiler) access(e *ir.Expr, op engine.Op, bytes int) *access {
	return &access{engine.Access{Op: op, Size: bytes}, c.place(e.Pos)}
}

func at(data []byte, offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), offset)
}

// resolve checks the access of those lanes among rest that point into the same
// block as the first. It returns them, and the valid ones, whose places in data
// are then in w.offsets.
func (w *warp) resolve(a *access, pointers *vec, rest uint32) (data []byte, group, valid uint32) {
	p, offsets := pointers.lanes(), &w.offsets
	lead := p[first(rest)]
	b := w.space.At(lead)
	base, spread := b.Base, uint64(0)
	if group = rest; rest == allLanes {
		for i := 0; i < size; i += 2 {
			offsets[i], offsets[i+1] = int(p[i]-base), int(p[i+1]-base)
			spread |= (p[i] ^ lead) | (p[i+1] ^ lead)
		}
	} else {
		for mask := rest; mask != 0; mask &= mask - 1 {
			i := first(mask)
			offsets[i], spread = int(p[i]-base), spread|(p[i]^lead)
		}
	}
	for i := 0; spread>>memory.Shift != 0 && i < size; i++ {
		if (p[i]^lead)>>memory.Shift != 0 {
			group &^= 1 << i
		}
	}
	if b.Checked == nil {
		return b.Data, group, w.unchecked(a, b, group)
	}
	if (spread|lead)&uint64(a.Size-1) != 0 {
		w.checkAlignment(a, group)
	}
	if a.Site = w.siteOf(a.place); b.Kind == memory.Constant && a.Op != engine.Load {
		w.end(engine.InvalidPointer, first(group), a.Site, illegalAddress, fmt.Sprintf("wrote to %v, which is `__constant__`.\n"+
			"A real card cannot write constant memory from a kernel.\nSet it from the host with `cudaMemcpyToSymbol`, or make it `__device__`.", b))
	}
	valid, transactions := w.run.WarpAccess(&a.Access, b.Checked, w.index, group, offsets)
	if b.Kind == memory.Shared {
		w.note(a.line, Shared, transactions)
	} else if transactions > 0 {
		w.note(a.line, Global, transactions)
	}
	return b.Data, group, valid
}

func verb(op engine.Op) string { return [...]string{"read", "wrote", "atomically updated"}[op] }

func (w *warp) checkAlignment(a *access, group uint32) {
	for ; group != 0; group &= group - 1 {
		if offset := w.offsets[first(group)]; offset%a.Size != 0 {
			w.end(engine.InvalidPointer, first(group), w.siteOf(a.place), misalignedAddress, fmt.Sprintf("%s %d bytes at byte %d of an allocation, which is not a multiple of %d.\n"+
				"A real card stops with a misaligned address.\nCast to a wider type only where the index is a multiple of its width.", verb(a.Op), a.Size, offset, a.Size))
		}
	}
}

// unchecked handles memory that the engine does not follow: a thread's own, text,
// and what a kernel has no business with.
func (w *warp) unchecked(a *access, b *memory.Block, group uint32) (valid uint32) {
	stride := b.Size
	switch {
	case b.Kind == memory.Local:
	case b.Kind == memory.KernelHeap && b.FreedAt != 0:
		w.end(engine.InvalidPointer, first(group), w.siteOf(a.place), illegalAddress, fmt.Sprintf("%s %v, which was freed on line %d.", verb(a.Op), b, b.FreedAt))
	case b.Kind == memory.KernelHeap || b.Kind == memory.Literal && a.Op == engine.Load:
		stride = 0
	case b.Kind == memory.Nowhere:
		w.end(engine.InvalidPointer, first(group), w.siteOf(a.place), illegalAddress, verb(a.Op)+" through a null or unset pointer.\n"+
			"A real card stops with an illegal address.\nGive the pointer memory with `cudaMalloc(&pointer, bytes)` before the launch.")
	default:
		w.end(engine.InvalidPointer, first(group), w.siteOf(a.place), illegalAddress, fmt.Sprintf("%s %v, which is the host's.\n"+
			"A real card stops with an illegal address.\nPass the kernel a pointer from `cudaMalloc`, and copy the data there with `cudaMemcpy`.", verb(a.Op), b))
	}
	for valid = group; group != 0; group &= group - 1 {
		lane := first(group)
		if offset := w.offsets[lane]; offset < 0 || offset > b.Size-a.Size {
			valid &^= 1 << lane
			w.run.Report(engine.OutOfBounds, w.thread(lane), w.siteOf(a.place), fmt.Sprintf("%s element %d of %v, which has %d.\n"+
				"A real card does not check: it may overwrite the thread's other variables.\nCheck the index against the array's size.", verb(a.Op), offset/a.Size, b, b.Size/a.Size))
		}
		w.offsets[lane] += lane * stride
	}
	return valid
}

// pointerTo compiles the address of a Variable or a Deref.
func (c *compiler) pointerTo(e *ir.Expr) expr {
	if e.Op == ir.Variable {
		return c.addressOf(e.Var, e.Pos)
	}
	return c.expr(e.Args[0])
}

// kindOf is the kind in which a value of type t is held.
func kindOf(t *ir.Type) ir.Kind { return min(t.Kind, ir.Pointer) }

type scalar interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | uint64
}

func gather[T scalar](to *lanes, data []byte, offsets *engine.Offsets, valid uint32) {
	if valid == allLanes {
		for i, offset := range offsets {
			to[i] = uint64(*(*T)(at(data, offset)))
		}
		return
	}
	for ; valid != 0; valid &= valid - 1 {
		to[first(valid)] = uint64(*(*T)(at(data, offsets[first(valid)])))
	}
}

func scatter[T scalar](from *lanes, data []byte, offsets *engine.Offsets, valid uint32) {
	if valid == allLanes {
		for i, offset := range offsets {
			*(*T)(at(data, offset)) = T(from[i])
		}
		return
	}
	for ; valid != 0; valid &= valid - 1 {
		*(*T)(at(data, offsets[first(valid)])) = T(from[first(valid)])
	}
}

type mover func(values *lanes, data []byte, offsets *engine.Offsets, valid uint32)

func movers(k ir.Kind) (load, store mover) {
	switch k {
	case ir.Bool, ir.UChar:
		return gather[uint8], scatter[uint8]
	case ir.Char, ir.SChar:
		return gather[int8], scatter[uint8]
	case ir.Short:
		return gather[int16], scatter[uint16]
	case ir.UShort:
		return gather[uint16], scatter[uint16]
	case ir.Int:
		return gather[int32], scatter[uint32]
	case ir.UInt, ir.Float:
		return gather[uint32], scatter[uint32]
	}
	return gather[uint64], scatter[uint64]
}

func (c *compiler) load(e *ir.Expr) expr {
	k := kindOf(e.Type)
	pointer, a, out := c.pointerTo(e), c.access(e, engine.Load, k.Size()), c.register()
	move, _ := movers(k)
	return func(w *warp) *vec {
		p, r := pointer(w), &w.regs[out]
		to := r.fresh()
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, p, rest)
			move(to, data, &w.offsets, valid)
			for missed := group &^ valid; missed != 0; missed &= missed - 1 {
				to[first(missed)] = 0
			}
			rest &^= group
		}
		if lead := first(w.mask); p.same && (k == ir.Pointer || w.space.At(p.v[0]).Kind != memory.Local) && r.equalTo(to[lead])&w.mask == w.mask {
			r.setAll(to[lead])
		}
		return r
	}
}

func (c *compiler) store(e *ir.Expr) expr {
	target, k := e.Args[0], kindOf(e.Args[0].Type)
	value, pointer, a := c.operands(e.Args[1:])[0], c.pointerTo(target), c.access(target, engine.Store, k.Size())
	_, move := movers(k)
	isConstant := e.Args[1].Op == ir.Const
	return func(w *warp) *vec {
		v, p := value(w), pointer(w)
		a.RaisesFlag = isConstant && p.same
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, p, rest)
			move(v.lanes(), data, &w.offsets, valid)
			rest &^= group
		}
		return v
	}
}

const widestAccess = 16

// copy moves a struct in pieces as wide as its alignment allows, as a card does:
// a float4 in one access, and a float3 in three.
func (c *compiler) copy(e *ir.Expr) expr {
	t, args := e.Object, c.operands(e.Args)
	piece := min(t.Align(), widestAccess)
	load, store := c.access(e.Args[len(e.Args)-1], engine.Load, piece), c.access(e.Args[0], engine.Store, piece)
	// A struct may be copied whole while only some of its members are set.
	inner := t.Innermost()
	load.IgnoresOld = inner.Kind == ir.Struct && inner.Record.Padded
	return func(w *warp) *vec {
		var from *vec
		if len(args) > 1 {
			from = args[1](w)
		}
		to := args[0](w)
		w.move(load, store, from, to, t.Size(), 0)
		return to
	}
}

// move copies bytes, or if from is nil sets them to fill.
func (w *warp) move(load, store *access, from, to *vec, bytes int, fill byte) {
	piece := store.Size
	var held [size][widestAccess]byte
	for lane := 0; fill != 0 && lane < size; lane++ {
		held[lane][0] = fill
	}
	var pointers vec
	each := func(a *access, base *vec, offset int, visit func(memory, held []byte)) {
		scaleFrom(pointers.fresh(), uint64(offset), base.lanes(), 1)
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, &pointers, rest)
			for rest &^= group; valid != 0; valid &= valid - 1 {
				visit(data[w.offsets[first(valid)]:][:piece], held[first(valid)][:piece])
			}
		}
	}
	for offset := 0; offset < bytes; offset += piece {
		if from != nil {
			each(load, from, offset, func(memory, held []byte) { copy(held, memory) })
		}
		each(store, to, offset, func(memory, held []byte) { copy(memory, held) })
		if offset > 0 && offset%(64*piece) == 0 {
			w.turn(store.line)
		}
	}
}
