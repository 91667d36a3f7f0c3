package engine

import (
	"iter"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel"
)

// A set of a warp's lanes is a uint32 mask, with lane 0 in its lowest bit.
const (
	warpSize = gpumodel.WarpSize
	allLanes = 1<<warpSize - 1
)

// Offsets holds a byte offset for each lane of a warp.
type Offsets = [warpSize]int

// lowestLane returns the first lane in a mask that has any. The AND tells the compiler
// that the result is a valid index into an array of lanes.
func lowestLane(mask uint32) int { return bits.TrailingZeros32(mask) & (warpSize - 1) }

// lanes yields the lanes in mask, in rising order. The hottest loops spell this out, as
// "mask &= mask - 1", which drops the lowest lane.
func lanes(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; mask != 0; mask &= mask - 1 {
			if !yield(lowestLane(mask)) {
				return
			}
		}
	}
}

// firstLanes returns the mask of lanes 0 to n-1.
func firstLanes(n int) uint32 { return uint32(uint64(1)<<n - 1) }

// consecutive reports whether each lane's size bytes follow those of the lane before.
func consecutive(offsets *Offsets, size int) bool {
	differences := 0
	expected := offsets[0]
	for _, offset := range offsets {
		differences |= offset ^ expected
		expected += size
	}
	return differences == 0
}

// sameWarp reports whether two threads of a block are in one warp.
func sameWarp(a, b int) bool { return a^b < warpSize }
