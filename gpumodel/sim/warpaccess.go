package sim

import (
	"fmt"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// IdleLane is the offset of a lane that takes no part in an access.
const IdleLane = -1

// WarpAccess is the addresses that one warp asks for at once.
type WarpAccess struct {
	Size    int   `json:"size"`    // bytes for each lane: 1, 2, 4, 8 or 16
	Offsets []int `json:"offsets"` // bytes from the array's start, by lane
}

// Strided returns the access in which lane i takes element first + i × stride,
// of size bytes each.
func Strided(size, first, stride int) WarpAccess {
	const most = 1 << 40 // far past any memory, and far from overflow
	clamp := func(n int) int { return min(max(n, -most), most) }
	access := WarpAccess{Size: size, Offsets: make([]int, gpumodel.WarpSize)}
	for lane := range access.Offsets {
		offset := (clamp(first) + lane*clamp(stride)) * size
		if offset == IdleLane {
			offset-- // An element before the start must not pass for an idle lane.
		}
		access.Offsets[lane] = offset
	}
	return access
}

// Err says why no warp could make this access, or returns nil.
func (a WarpAccess) Err() error {
	switch {
	case a.Size < 1 || a.Size > 16 || bits.OnesCount(uint(a.Size)) != 1:
		return fmt.Errorf("a lane accesses 1, 2, 4, 8 or 16 bytes, not %d", a.Size)
	case len(a.Offsets) > gpumodel.WarpSize:
		return fmt.Errorf("a warp has 32 lanes, but there are %d offsets", len(a.Offsets))
	}
	for lane, offset := range a.Offsets {
		sound := offset >= 0 && offset <= 1<<60 && offset%a.Size == 0
		if !sound && offset != IdleLane {
			return fmt.Errorf("lane %d is at byte %d; an offset must be a multiple of %d from 0 up, "+
				"or -1 for an idle lane", lane, offset, a.Size)
		}
	}
	return nil
}

// lanes returns the access as the engine takes it. One with an Err has no lanes.
func (a WarpAccess) lanes() (offsets *engine.Offsets, mask uint32) {
	offsets = new(engine.Offsets)
	if a.Err() != nil {
		return offsets, 0
	}
	for lane, offset := range a.Offsets {
		if offset != IdleLane {
			offsets[lane] = offset
			mask |= 1 << lane
		}
	}
	return offsets, mask
}

// Sectors returns the 32-byte sectors of global memory that the access touches.
func (a WarpAccess) Sectors() int { return a.Segments(SectorSize) }

// Segments is Sectors for another size, as [GPU.SetSegmentSize] takes. It panics
// on any other.
func (a WarpAccess) Segments(bytes int) int {
	if err := checkSegmentSize(bytes); err != nil {
		panic(err)
	}
	offsets, mask := a.lanes()
	shift := uint(bits.TrailingZeros(uint(bytes)))
	return len(engine.Sectors(nil, offsets, mask, a.Size, shift))
}

// Wavefronts returns the passes in which shared memory serves the access.
func (a WarpAccess) Wavefronts() int {
	offsets, mask := a.lanes()
	wavefronts, _ := engine.Wavefronts(offsets, mask, a.Size)
	return wavefronts
}

func (a WarpAccess) String() string {
	if err := a.Err(); err != nil {
		return err.Error()
	}
	_, mask := a.lanes()
	return fmt.Sprintf("%d lanes ask for %d bytes each. "+
		"Sectors, in global memory: %d. Wavefronts, in shared memory: %d.",
		bits.OnesCount32(mask), a.Size, a.Sectors(), a.Wavefronts())
}
