// Package warp runs device code a warp at a time. It compiles each function once,
// to closures that work on 32 lanes under a mask of the active ones.
package warp

import (
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const (
	size     = gpumodel.WarpSize
	allLanes = 1<<size - 1
)

// vec is a register: a scalar for each lane. Loop counters, parameters and much
// else are the same in all lanes, and are then kept and computed only once.
type vec struct {
	same   bool   // every lane has v[0]
	sparse bool   // and the rest of v has not been filled in
	owners uint32 // of a variable: the lanes in which it is alive
	v      [size]uint64
}

func (r *vec) setAll(x uint64) *vec {
	r.v[0], r.same, r.sparse = x, true, true
	return r
}

// lanes returns the register for reading.
func (r *vec) lanes() *[size]uint64 {
	if r.sparse {
		r.spread()
	}
	return &r.v
}

func (r *vec) spread() {
	x := r.v[0]
	for i := 0; i < size; i += 4 {
		r.v[i], r.v[i+1], r.v[i+2], r.v[i+3] = x, x, x, x
	}
	r.sparse = false
}

// fresh returns the register for writing every lane that matters.
func (r *vec) fresh() *[size]uint64 {
	r.same, r.sparse = false, false
	return &r.v
}

func (r *vec) lane(i int) uint64 {
	if r.same {
		return r.v[0]
	}
	return r.v[i&(size-1)]
}

func (r *vec) set(from *vec) {
	if from.same {
		r.setAll(from.v[0])
	} else {
		*r.fresh() = from.v
	}
}

// merge sets the lanes in mask, and keeps the other owners' values.
func (r *vec) merge(from *vec, mask uint32) {
	if r.owners |= mask; r.owners == mask {
		r.set(from)
		return
	}
	if r.same && from.same && r.v[0] == from.v[0] {
		return
	}
	source := from.lanes()
	r.lanes()
	for to := r.fresh(); mask != 0; mask &= mask - 1 {
		to[first(mask)] = source[first(mask)]
	}
}

// truth returns the lanes that are not zero.
func (r *vec) truth() (mask uint32) {
	if r.same {
		return uint32(-min(r.v[0], 1))
	}
	for i := size - 1; i >= 0; i-- {
		mask = mask<<1 | uint32((r.v[i]|-r.v[i])>>63)
	}
	return mask
}

func (r *vec) setTruth(mask, active uint32) *vec {
	if mask == 0 || mask == active {
		return r.setAll(uint64(min(mask, 1)))
	}
	out := r.fresh()
	for i := range out {
		out[i] = uint64(mask >> i & 1)
	}
	return r
}

func first(mask uint32) int { return bits.TrailingZeros32(mask) & (size - 1) }

// warp is the state of one warp of the running block.
type warp struct {
	*launch
	mask    uint32 // the active lanes
	present uint32 // the lanes that have a thread
	regs    []vec  // of the running function
	index   int

	broke, continued uint32 // lanes that left the innermost loop's turn
	frames           [][]vec
	depth            int
	locals           []*memory.Block
	localsUsed       int
	caller           *Line // the user's line that called into the library
	callSite         *engine.Site
	threadIdx        [3]vec
	arguments        []*vec // a stack, for built-in functions
	speaker          int    // the lane that is printing

	resume  func() (struct{}, bool)
	stop    func()
	pause   func(struct{}) bool
	barrier *engine.Site // where it waits; nil once it has finished
}

type (
	expr func(w *warp) *vec
	test func(w *warp) uint32 // the active lanes for which a condition holds
	stmt func(w *warp)        // leaves in w.mask the lanes that go on to the next
)

func (w *warp) thread(lane int) int { return w.index*size + lane }
