package warp

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Copying a struct, clearing one, memcpy and memset are all done as a card does them: as a series
// of loads and stores, each of which is checked and counted like any other.

const (
	widestAccess = 16 // in bytes
	// piecesPerTurn is how many pieces count as one turn of a loop, against the limits on steps.
	piecesPerTurn = 64
)

// A transfer copies or fills memory in each active lane, in pieces of store.Size bytes.
type transfer struct {
	load, store *access
	from        *register // the source's address, or nil to fill
	to          *register
	bytes       int
	fill        byte // anything but 0 needs pieces of one byte
}

// copyObject compiles a Copy or a Zero. The pieces are as wide as the object's alignment allows, so
// a float4 moves in one access, and a float3 in three.
func (c *compiler) copyObject(e *ir.Expr) expr {
	object := e.Object
	addresses := c.operands(e.Args)
	piece := min(object.Align(), widestAccess)
	load := c.access(e.Args[len(e.Args)-1], engine.Load, piece)
	store := c.access(e.Args[0], engine.Store, piece)
	// Nothing writes a struct's padding, and yet it is copied with the rest.
	inner := object.Innermost()
	load.IgnoresOld = inner.Kind == ir.Struct && inner.Record.Padded
	return func(w *warp) *register {
		t := transfer{load: load, store: store, bytes: object.Size()}
		if len(addresses) > 1 {
			t.from = addresses[1](w)
		}
		t.to = addresses[0](w)
		w.transfer(&t)
		return t.to
	}
}

// memcpyOrMemset compiles either call. The lanes that agree on the length, and for memset on the
// value, go together.
func (c *compiler) memcpyOrMemset(e *ir.Expr) intrinsic {
	load := c.access(e, engine.Load, 1)
	load.IgnoresOld = true
	store := c.access(e, engine.Store, 1)
	isCopy := e.Func.Name == "memcpy"
	return func(w *warp, args []*register, r *register) {
		to, source := args[0], args[1]
		lengths := args[2]
		active := w.mask
		for rest := active; rest != 0; {
			length := lengths.lane(lowestLane(rest))
			group := rest & lengths.equalTo(length)
			t := transfer{load: load, store: store, to: to, bytes: int(min(length, memory.MaxBytes))}
			if isCopy {
				t.from = source
			} else {
				value := source.lane(lowestLane(rest))
				group &= source.equalTo(value)
				t.fill = byte(value)
			}
			w.mask = group
			w.transfer(&t)
			rest &^= group
		}
		w.mask = active
		r.set(to)
	}
}

// pieces holds the bytes that each lane has loaded, and is about to store.
type pieces [warpSize][widestAccess]byte

func (w *warp) transfer(t *transfer) {
	var held pieces
	if t.fill != 0 {
		for lane := range held {
			held[lane][0] = t.fill
		}
	}
	var pointers register
	piece := t.store.Size
	for offset := 0; offset < t.bytes; offset += piece {
		if t.from != nil {
			addScaled(pointers.forWriting(), uint64(offset), t.from.forReading(), 1)
			w.movePiece(t.load, &pointers, &held)
		}
		addScaled(pointers.forWriting(), uint64(offset), t.to.forReading(), 1)
		w.movePiece(t.store, &pointers, &held)
		if offset > 0 && offset%(piecesPerTurn*piece) == 0 {
			w.countTurn(t.store.line)
		}
	}
}

// movePiece loads each active lane's piece into held, or stores it from there.
func (w *warp) movePiece(a *access, pointers *register, held *pieces) {
	for rest := w.mask; rest != 0; {
		data, group, valid := w.resolve(a, pointers, rest)
		for ; valid != 0; valid &= valid - 1 {
			lane := lowestLane(valid)
			inMemory := data[w.offsets[lane]:][:a.Size]
			if a.Op == engine.Load {
				copy(held[lane][:], inMemory)
			} else {
				copy(inMemory, held[lane][:])
			}
		}
		rest &^= group
	}
}
