package warp

import (
	"math/bits"
)

// This file holds the intrinsics by which threads wait for each other or exchange values. A warp's
// lanes run in lockstep here, so only a barrier has any waiting to do.

// syncThreads is __syncthreads().
func (p place) syncThreads(w *warp, _ []*register, _ *register) { w.wait(w.siteOf(p)) }

// syncThreadsCount is __syncthreads_count(predicate).
func (p place) syncThreadsCount(w *warp, args []*register, r *register) {
	w.votesCast += bits.OnesCount32(args[0].nonZero() & w.mask)
	w.wait(w.siteOf(p))
	r.setUniform(uint64(w.votesCounted))
}

// syncWarp is __syncwarp(mask). It tells the engine of each mask that some lane names.
func syncWarp(w *warp, args []*register, _ *register) {
	masks := args[0]
	for rest := w.mask; rest != 0; {
		named := masks.lane(lowestLane(rest))
		w.Run.SyncWarp(w.index, uint32(named)&w.present)
		rest &^= masks.equalTo(named)
	}
}

// activeMask is __activemask().
func activeMask(w *warp, _ []*register, r *register) { r.setUniform(uint64(w.mask)) }

// ballot is __ballot_sync(mask, predicate).
func ballot(w *warp, args []*register, r *register) {
	masks, predicates := args[0], args[1]
	votes := uint64(predicates.nonZero() & w.mask)
	w.setEachLane(r, func(lane int) uint64 { return votes & masks.lane(lane) })
}

// matchAny is __match_any_sync(mask, value).
func matchAny(w *warp, args []*register, r *register) {
	masks, values := args[0], args[1]
	w.setEachLane(r, func(lane int) uint64 {
		matching := values.equalTo(values.lane(lane)) & w.mask
		return uint64(matching) & masks.lane(lane)
	})
}

// shuffleSources gives the lane from which a lane reads, by each shuffle's argument n. The warp is
// divided into groups of width lanes, and this lane's group begins at start.
var shuffleSources = map[string]func(lane, n, start, width int) int{
	"__shfl_sync":      func(_, n, start, width int) int { return start + n&(width-1) },
	"__shfl_up_sync":   func(lane, n, _, _ int) int { return lane - n },
	"__shfl_down_sync": func(lane, n, _, _ int) int { return lane + n },
	"__shfl_xor_sync":  func(lane, n, _, _ int) int { return lane ^ n },
}

// shuffle returns the named one of the functions of (mask, value, n, width).
func shuffle(name string) intrinsic {
	source := shuffleSources[name]
	readsEarlierGroups := name == "__shfl_xor_sync"
	return func(w *warp, args []*register, r *register) {
		values := args[1].forReading()
		w.setEachLane(r, func(lane int) uint64 {
			n := int(args[2].lane(lane) & (warpSize - 1))
			width := min(max(int(args[3].lane(lane)), 1), warpSize)
			start := lane &^ (width - 1)
			from := source(lane, n, start, width)
			outOfReach := from >= min(start+width, warpSize) || from < start && !readsEarlierGroups
			switch {
			case outOfReach:
				return values[lane]
			case w.mask>>from&1 == 0:
				return 0 // Reading a lane that is not active is undefined, and cards give 0.
			default:
				return values[from]
			}
		})
	}
}
