package warp

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/tally"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// A load or a store has a pointer in each lane, and they need not point into the same block of
// memory. So an access takes its lanes in groups, one for each block; nearly always there is just
// one. For each group, resolve has the access checked and works out the lanes' offsets, and then the
// data of the valid lanes is moved.

// An access is one load, store or atomic in the source.
type access struct {
	engine.Access
	place
	origin
	synchronising
	packed   bool      // it is of a packed member, which a card moves in smaller pieces and so needs no alignment
	spelling *spelling // nil until it is needed
}

func (c *compiler) access(e *ir.Expr, op engine.Op, bytes int) *access {
	a := &access{Access: engine.Access{Op: op, Size: bytes}, place: c.place(e.Pos), origin: c.origin(e)}
	a.packed = e.Op == ir.Deref && e.Type.Packed
	a.Form = c.device.reckoner.FormOf(e, op)
	c.noteManner(a, e)
	return a
}

// verb says what the access did, for a finding.
func (a *access) verb() string { return a.Op.Verb() }

// resolve checks the access of a group: those lanes among rest that point into the same block as
// the first. It returns the block's data, the group, and its valid lanes, whose places in data are
// then in w.offsets.
func (w *warp) resolve(a *access, pointers *register, rest uint32) (data []byte, group, valid uint32) {
	if pointers.unset&rest != 0 {
		if stray := w.strayLanes(a, pointers, rest); stray != 0 {
			return nil, stray, 0
		}
	}
	lead := pointers.lane(lowestLane(rest))
	b := w.space.At(lead)
	var differing uint64
	if rest&(rest-1) == 0 { // a lone lane, as in a kernel of one thread
		w.offsets[lowestLane(rest)] = int(lead - b.Base)
	} else {
		differing = findOffsets(&w.offsets, pointers.forReading(), rest, b.Base)
	}
	group = rest
	if differing>>memory.Shift != 0 {
		group &= lanesInBlockOf(lead, pointers.forReading())
	}
	if b.IsPartial() {
		w.touch(b, group, differing)
	}
	if a.Op == engine.Store {
		w.countWrite(b)
	}
	if b.Checked == nil {
		return b.Data, group, w.resolveUnchecked(a, b, group)
	}

	if w.space.NeedsName(b) {
		w.nameByAccess(a, b, lowestLane(group))
	}
	if (lead|differing)&uint64(a.Size-1) != 0 && !a.packed {
		w.checkAlignment(a, b, group)
	}
	if b.Kind == memory.Constant && a.Op != engine.Load {
		w.abortConstantStore(a, b, lowestLane(group))
	}
	a.Site = w.siteOf(a.place)
	a.Manner = a.mannerWhile(w.deciding)
	valid, transactions := w.Run.WarpAccess(&a.Access, b.Checked, w.index, group, &w.offsets)
	if valid != group {
		w.observeOverrun(a, b, lowestLane(group&^valid))
	}
	if b.Kind == memory.Shared {
		w.count(a.line, tally.Shared, transactions)
	} else if transactions > 0 {
		w.count(a.line, tally.Global, transactions)
	}
	return b.Data, group, valid
}

// findOffsets sets the offsets of the lanes in mask from base. It returns the bits in which any of
// their pointers differs from the first, which shows at once whether all are in one block and aligned alike.
func findOffsets(offsets *engine.Offsets, p *laneValues, mask uint32, base uint64) (differing uint64) {
	lead := p[lowestLane(mask)]
	if mask == allLanes {
		for i := 0; i < warpSize; i += 2 {
			even, odd := p[i], p[i+1]
			offsets[i] = int(even - base)
			offsets[i+1] = int(odd - base)
			differing |= (even ^ lead) | (odd ^ lead)
		}
		return differing
	}
	for ; mask != 0; mask &= mask - 1 {
		i := lowestLane(mask)
		offsets[i] = int(p[i] - base)
		differing |= p[i] ^ lead
	}
	return differing
}

// lanesInBlockOf returns the lanes that point into the same block as lead.
func lanesInBlockOf(lead uint64, p *laneValues) (mask uint32) {
	for lane, pointer := range p {
		if pointer>>memory.Shift == lead>>memory.Shift {
			mask |= 1 << lane
		}
	}
	return mask
}

// resolveUnchecked is resolve for memory that the engine does not own, and returns the valid
// lanes. Its bounds are checked here, and its accesses are not counted.
func (w *warp) resolveUnchecked(a *access, b *memory.Block, group uint32) (valid uint32) {
	copyBytes := 0 // from one lane's copy to the next
	if b.Kind == memory.Local {
		copyBytes = b.Size
	} else if !mayReach(a, b) {
		w.abortForbidden(a, b, lowestLane(group))
	}
	valid = group
	for ; group != 0; group &= group - 1 {
		lane := lowestLane(group)
		if offset := w.offsets[lane]; offset < 0 || offset > b.Size-a.Size {
			valid &^= 1 << lane
			w.reportUncheckedOverrun(a, b, lane)
		}
		w.offsets[lane] += lane * copyBytes
	}
	if b.Kind == memory.KernelHeap && valid != 0 {
		w.checkHeapRaces(a, b, valid)
	}
	return valid
}

// mayReach reports whether an access is allowed in a block that is neither local nor owned by the
// engine. Only two are: the kernel's heap, and reading a literal.
func mayReach(a *access, b *memory.Block) bool {
	return b.Kind == memory.KernelHeap && b.FreedAt == 0 || b.Kind == memory.Literal && a.Op == engine.Load
}

// pointerTo compiles the address of a Variable or a Deref.
func (c *compiler) pointerTo(e *ir.Expr) expr {
	if e.Op == ir.Variable {
		return c.addressOf(e.Var, e.Pos)
	}
	return c.expr(e.Args[0])
}

// storedKind returns the kind in which a value of type t is held. A reference is held as a pointer.
func storedKind(t *ir.Type) ir.Kind {
	if t.Kind.IsNumber() || t.Kind == ir.Void {
		return t.Kind
	}
	return ir.Pointer
}

func (c *compiler) load(e *ir.Expr) expr {
	k := storedKind(e.Type)
	pointer := c.pointerTo(e)
	a := c.access(e, engine.Load, k.Size())
	c.planAccess(e, a)
	out := c.newRegister()
	read, _ := movers(k)
	return func(w *warp) *register {
		p := pointer(w)
		r := &w.regs[out]
		to := r.forWriting()
		var marked unsetLanes
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, p, rest)
			read(to, data, &w.offsets, valid)
			if b := w.blockOf(p, group); !b.Unset.AllSet() {
				marked = marked.with(w.loadMarks(b, a.Size, valid))
			}
			if w.recording {
				values := w.valuesOf(r, e.Type)
				values.Unset = marked.unset
				w.recordAccess(a, p, group, valid, values)
			}
			for missed := group &^ valid; missed != 0; missed &= missed - 1 {
				to[lowestLane(missed)] = 0
			}
			rest &^= group
		}
		// One address gives one value, except in local memory. Even there, a pointer such as a
		// member of a struct argument tends to be the same in all lanes, so it is worth looking.
		first := to[lowestLane(w.mask)]
		isSureUniform := p.uniform && p.unset == 0 && w.space.At(p.v[0]).Kind != memory.Local
		if isSureUniform || p.uniform && k == ir.Pointer && r.equalTo(first)&w.mask == w.mask {
			r.setUniform(first)
		}
		if marked.unset|p.unset != 0 {
			r.unsetLanes = p.only(w.mask).with(marked)
		}
		return r
	}
}

func (c *compiler) store(e *ir.Expr) expr {
	target, source := e.Args[0], e.Args[1]
	k := storedKind(target.Type)
	value, keeper := c.storedValue(e)
	pointer := c.pointerTo(target)
	if keeper != nil {
		c.products[keeper] = true
	}
	a := c.access(target, engine.Store, k.Size())
	c.planAccess(e, a)
	_, write := movers(k)
	isConstant := source.Op == ir.Const
	return func(w *warp) *register {
		v := value(w)
		p := pointer(w)
		a.RaisesFlag = isConstant && p.uniform
		for rest := w.mask; rest != 0; {
			data, group, valid := w.resolve(a, p, rest)
			write(v.forReading(), data, &w.offsets, valid)
			if w.recording {
				w.recordAccess(a, p, group, valid, w.valuesOf(v, target.Type))
			}
			w.storeMarks(a, w.blockOf(p, group), v, valid)
			rest &^= group
		}
		return v
	}
}

// A mover reads or writes the values of the valid lanes, at offsets that have been checked.
type mover func(values *laneValues, data []byte, offsets *engine.Offsets, valid uint32)

// movers returns the movers for a kind. Reading a signed integer extends its sign.
func movers(k ir.Kind) (read, write mover) {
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
	default:
		return gather[uint64], scatter[uint64]
	}
}

type storedScalar interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | uint64
}

func gather[T storedScalar](to *laneValues, data []byte, offsets *engine.Offsets, valid uint32) {
	if valid == allLanes {
		for lane, offset := range offsets {
			to[lane] = uint64(*(*T)(byteAt(data, offset)))
		}
		return
	}
	for ; valid != 0; valid &= valid - 1 {
		lane := lowestLane(valid)
		to[lane] = uint64(*(*T)(byteAt(data, offsets[lane])))
	}
}

func scatter[T storedScalar](from *laneValues, data []byte, offsets *engine.Offsets, valid uint32) {
	if valid == allLanes {
		for lane, offset := range offsets {
			*(*T)(byteAt(data, offset)) = T(from[lane])
		}
		return
	}
	for ; valid != 0; valid &= valid - 1 {
		lane := lowestLane(valid)
		*(*T)(byteAt(data, offsets[lane])) = T(from[lane])
	}
}

// byteAt returns &data[offset], without checking the bounds a second time.
func byteAt(data []byte, offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), offset)
}
