package warp

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/wholeblock"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// Copying a struct, clearing one, memcpy and memset are all done as a card does them: as a series
// of loads and stores, each of which is checked and counted like any other.

const widestAccess = 16 // in bytes

// A transfer copies or fills memory in each active lane, in pieces of store.Size bytes.
type transfer struct {
	load, store *access
	from        *register // the source's address, or nil to fill
	to          *register
	bytes       int
	fill        byte // anything but 0 needs pieces of one byte
	hasPadding  bool // there may be bytes that nothing is meant to write
}

// copyObject compiles a Copy or a Zero. The pieces are as wide as the object's alignment allows, so
// a float4 moves in one access, and a float3 in three.
func (c *compiler) copyObject(e *ir.Expr) expr {
	object := e.Object
	addresses := c.operands(e.Args)
	piece := min(object.Align(), widestAccess)
	if slices.ContainsFunc(e.Args, leadsToPacked) {
		piece = 1
	}
	for object.OwnSize()%piece != 0 {
		piece /= 2
	}
	load := c.access(e.Args[len(e.Args)-1], engine.Load, piece)
	store := c.access(e.Args[0], engine.Store, piece)
	c.planAccess(e, load)
	c.planAccess(e, store)
	inner := object.Innermost()
	hasPadding := inner.Kind == ir.Struct && inner.Record.Padded
	return func(w *warp) *register {
		t := transfer{load: load, store: store, bytes: object.OwnSize(), hasPadding: hasPadding}
		if len(addresses) > 1 {
			t.from = addresses[1](w)
		}
		t.to = addresses[0](w)
		w.transfer(&t)
		return t.to
	}
}

func leadsToPacked(address *ir.Expr) bool { return address.Type.Elem.Packed }

// memcpyOrMemset compiles either call. The lanes that agree on the length, and for memset on the
// value, go together.
func (c *compiler) memcpyOrMemset(e *ir.Expr) intrinsic {
	load := c.access(e, engine.Load, 1)
	store := c.access(e, engine.Store, 1)
	isCopy := e.Func.Name == "memcpy"
	return func(w *warp, args []*register, r *register) {
		to, source := args[0], args[1]
		lengths := args[2]
		active := w.mask
		for rest := active; rest != 0; {
			length := lengths.lane(lowestLane(rest))
			group := rest & lengths.equalTo(length)
			t := transfer{load: load, store: store, to: to, bytes: int(min(length, memory.MaxBytes)), hasPadding: true}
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
type pieces struct {
	bytes [warpSize][widestAccess]byte
	unset uint32 // the lanes of whose bytes some are unset; the device's unsetPieces say which
}

func (w *warp) transfer(t *transfer) {
	var held pieces
	if t.fill != 0 {
		for lane := range held.bytes {
			held.bytes[lane][0] = t.fill
		}
	}
	var pointers register
	piece := t.store.Size
	for offset := 0; offset < t.bytes; offset += piece {
		if t.from != nil {
			w.loadPieces(t, pointers.setMoved(t.from, offset), &held)
		}
		w.storePieces(t, pointers.setMoved(t.to, offset), &held)
		if offset > 0 && offset%(wholeblock.PiecesPerTurn*piece) == 0 {
			w.countTurn(t.store.line)
		}
	}
}

// setMoved makes r the pointers in from, moved by so many bytes, and returns r.
func (r *register) setMoved(from *register, bytes int) *register {
	addScaled(r.forWriting(), uint64(bytes), from.forReading(), 1)
	r.unsetLanes = from.unsetLanes
	return r
}

// loadPieces loads each active lane's piece into held.
func (w *warp) loadPieces(t *transfer, pointers *register, held *pieces) {
	size := t.load.Size
	held.unset = 0
	for rest := w.mask; rest != 0; {
		data, group, valid := w.resolve(t.load, pointers, rest)
		if w.recording {
			w.recordAccess(t.load, pointers, group, valid, nil)
		}
		shadow := &w.blockOf(pointers, group).Unset
		for ; valid != 0; valid &= valid - 1 {
			lane := lowestLane(valid)
			copy(held.bytes[lane][:], data[w.offsets[lane]:][:size])
			switch {
			case pointers.unset>>lane&1 != 0:
				held.unset |= 1 << lane
				w.device.unsetPieces[lane].Fill(size, pointers.markOf(lane))
			case !shadow.AllSet() && !shadow.IsSet(w.offsets[lane], size):
				held.unset |= 1 << lane
				shadow.Take(&w.device.unsetPieces[lane], w.offsets[lane], size)
			}
		}
		rest &^= group
	}
}

// storePieces stores each active lane's piece from held.
func (w *warp) storePieces(t *transfer, pointers *register, held *pieces) {
	size := t.store.Size
	for rest := w.mask; rest != 0; {
		data, group, valid := w.resolve(t.store, pointers, rest)
		if w.recording {
			w.recordAccess(t.store, pointers, group, valid, nil)
		}
		b := w.blockOf(pointers, group)
		if !b.Unset.AllSet() {
			b.Unset.MarkLanesSet(&w.offsets, valid, size)
		}
		for ; valid != 0; valid &= valid - 1 {
			lane := lowestLane(valid)
			copy(data[w.offsets[lane]:][:size], held.bytes[lane][:])
			if held.unset>>lane&1 != 0 {
				w.storeUnsetPiece(t, b, lane, &w.device.unsetPieces[lane])
			}
		}
		rest &^= group
	}
}
