package wholeblock

import (
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
)

// A variable holds one scalar of each thread. Unset values are not followed here: to read one gives the block up.
type variable struct {
	kind  ir.Kind
	value value
	own   row // for its value, once that has been a row

	set       threadSet // the threads for which it has a value
	setForAll bool      // those are the whole block
}

func (v *variable) read(b *block) value {
	if !v.setForAll && !v.isSetForActive(b) {
		giveUp()
	}
	return v.value
}

func (v *variable) isSetForActive(b *block) bool {
	var unset uint32
	for warp, lanes := range b.active.set[:b.warps] {
		unset |= lanes &^ v.set[warp]
	}
	return unset == 0
}

// declare gives the variable a value in the active threads, and none in the others.
func (v *variable) declare(b *block, x value) {
	if x.row != nil && x.row != v.own {
		b.copyRow(v.ownRow(b), x.row, v.kind)
		x.row = v.own
	}
	v.value = x
	if !v.setForAll || !b.active.isEveryone {
		v.set = b.active.set
		v.setForAll = b.active.isEveryone
	}
}

// write gives the variable a value in the active threads. The others keep theirs.
func (v *variable) write(b *block, x value) {
	if b.active.isEveryone || !v.isSetForOthers(b) {
		v.declare(b, x)
		return
	}
	b.add(&v.set, &b.active.set)
	if x == v.value {
		return
	}
	own := v.ownRow(b)
	if v.value.row == nil {
		active := b.active
		b.active = b.everyone
		b.asRow(v.value, v.kind, own)
		b.active = active
		v.value = value{row: own}
	}
	if from := b.asRow(x, v.kind, b.scratch[0]); isWide(v.kind) {
		mergeRow[uint64](b, own, from)
	} else {
		mergeRow[uint32](b, own, from)
	}
}

// isSetForOthers reports whether some thread that is not active has a value, and may yet read it.
func (v *variable) isSetForOthers(b *block) bool {
	var others uint32
	for warp, lanes := range b.active.set[:b.warps] {
		others |= v.set[warp] & b.alive[warp] &^ lanes
	}
	return others != 0
}

func (v *variable) ownRow(b *block) row {
	if v.own == nil {
		if b.rowBytes > maxRowBytes {
			giveUp()
		}
		v.own = b.newRow()
	}
	return v.own
}

// forget takes the value from the active threads.
func (v *variable) forget(b *block) {
	b.remove(&v.set, &b.active.set)
	v.setForAll = false
}

// forgetOthers takes the value from the threads that are not active.
func (v *variable) forgetOthers(b *block) {
	for warp, lanes := range b.active.set[:b.warps] {
		v.set[warp] &= lanes
	}
	v.setForAll = false
}

// clear takes the value from every thread.
func (v *variable) clear() {
	v.set = noThreads
	v.setForAll = false
}

// mergeRow copies the scalars of the active threads.
func mergeRow[T any](b *block, to, from row) {
	for warp, lanes := range b.active.set[:b.warps] {
		target := (*[warpSize]T)(whole[T](b, to)[warp*warpSize:])
		source := (*[warpSize]T)(whole[T](b, from)[warp*warpSize:])
		if lanes == allLanes {
			*target = *source
			continue
		}
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes) % warpSize
			target[lane] = source[lane]
		}
	}
}
