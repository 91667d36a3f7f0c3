package wholeblock

import (
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

const (
	warpSize = gpumodel.WarpSize
	allLanes = 1<<warpSize - 1
)

// A threadSet has a mask of lanes for each warp.
type threadSet [engine.MaxBlockThreads / warpSize]uint32

var noThreads threadSet

// A group is a set of threads, with what follows from it.
type group struct {
	set        threadSet
	threads    int
	warps      int  // that have any
	first, end int  // the lanes of those warps, and of any between them
	isEveryone bool // it is the whole block
	// id is equal only for equal sets. It is 0 until [block.activeID] has been asked.
	id int
}

// The ids that are not looked up.
const (
	everyoneID = 1
	noID       = -1 // There was no room to remember the set.
)

// activate makes a set of threads the active ones.
func (b *block) activate(set *threadSet) {
	g := &b.active
	*g = group{set: *set}
	var missing uint32
	for warp, lanes := range g.set[:b.warps] {
		missing |= b.everyone.set[warp] &^ lanes
		if lanes == 0 {
			continue
		}
		if g.warps == 0 {
			g.first = warp * warpSize
		}
		g.end = (warp + 1) * warpSize
		g.warps++
		g.threads += bits.OnesCount32(lanes)
	}
	if missing == 0 {
		g.isEveryone = true
		g.id = everyoneID
	}
}

func (b *block) activeID() int {
	g := &b.active
	if g.id != 0 {
		return g.id
	}
	id, found := b.groupIDs.get(g.set)
	switch {
	case found:
	case b.groupIDs.hasRoom(b):
		id = everyoneID + 1 + len(b.groupIDs.entries)
		b.groupIDs.put(b, g.set, id, len(g.set)*4)
	default:
		id = noID
	}
	g.id = id
	return id
}

// add puts the threads of more into a set.
func (b *block) add(set, more *threadSet) {
	for warp, lanes := range more[:b.warps] {
		set[warp] |= lanes
	}
}

// remove takes the threads of less out of a set.
func (b *block) remove(set, less *threadSet) {
	for warp, lanes := range less[:b.warps] {
		set[warp] &^= lanes
	}
}

// activeWithout returns the active threads that are not in a set.
func (b *block) activeWithout(set *threadSet) threadSet {
	rest := b.active.set
	b.remove(&rest, set)
	return rest
}

// A threadList is the numbers of some threads, in order. A loop over it has no branch that depends on which they are.
type threadList []uint16

var everyThread = func() (list [engine.MaxBlockThreads]uint16) {
	for thread := range list {
		list[thread] = uint16(thread)
	}
	return list
}()

// activeList returns the active threads. The list lasts until others are active.
func (b *block) activeList() threadList {
	g := &b.active
	if g.threads == g.end-g.first {
		return everyThread[g.first:g.end]
	}
	if b.listed.set != g.set {
		b.listed.set = g.set
		next := 0
		for warp, lanes := range g.set[:b.warps] {
			for ; lanes != 0; lanes &= lanes - 1 {
				b.listed.threads[next%len(everyThread)] = uint16(warp*warpSize + bits.TrailingZeros32(lanes))
				next++
			}
		}
	}
	return b.listed.threads[:g.threads]
}

// listedSet is the latest set of threads that had to be listed.
type listedSet struct {
	set     threadSet
	threads [engine.MaxBlockThreads]uint16
}
