package engine

import (
	"fmt"
	"sync"
)

// A stamp records who touched a cell, and when. From the top it holds the
// launch's clock, which ticks at every block and barrier, then the thread and
// site of a first accessor and of a second. The two are equal if there is only
// one. Comparing a stamp with the ticks at which the block and its current phase
// began tells whether a barrier orders it, so nothing is ever cleared.
type stamp uint64

const (
	threadBits   = 10
	siteBits     = 8
	accessorBits = threadBits + siteBits
	accessorMask = 1<<accessorBits - 1
	tickShift    = 2 * accessorBits
	maxTick      = 1<<(64-tickShift) - 1
	maxSites     = 1<<siteBits - 1 // for one allocation; later ones share the last number
	bothHalves   = 1<<accessorBits | 1
)

func (s stamp) tick() uint32 { return uint32(s >> tickShift) }
func (s stamp) thread() int  { return int(s>>(accessorBits+siteBits)) & (MaxBlockThreads - 1) }
func (s stamp) site() int    { return int(s>>accessorBits) & maxSites }

// second returns the stamp of the second accessor alone.
func (s stamp) second() stamp { return s>>tickShift<<tickShift | s&accessorMask*bothHalves }

// A write has no second accessor; a difference there marks a cell written again.
func (s stamp) rewritten() bool { return s != s.second() }

func threadStamp(thread int) stamp { return stamp(thread) << siteBits * bothHalves }

const (
	pageShift = 10
	pageCells = 1 << pageShift
)

type page [pageCells]stamp

var sparePages = sync.Pool{New: func() any { return new(page) }}

// shadow is a stamp for each cell, in pages made on first use, so that a launch
// pays only for the memory that it touches and the ways in which it does.
type shadow []*page

func newShadow(cells int) shadow { return make(shadow, cells>>pageShift+1) }

func (s shadow) get(cell int) stamp {
	if p := s[cell>>pageShift]; p != nil {
		return p[cell&(pageCells-1)]
	}
	return 0
}

func (s shadow) slot(r *Run, cell int) *stamp {
	p := s[cell>>pageShift]
	if p == nil {
		p = s.addPage(r, cell)
	}
	return &p[cell&(pageCells-1)]
}

func (s shadow) addPage(r *Run, cell int) *page {
	if r.shadowBytes += pageCells * 8; r.shadowBytes > maxShadowBytes {
		panic(Abort(fmt.Sprintf("Checking this launch needs over %d GiB of memory. Reduce the data's size.", maxShadowBytes>>30)))
	}
	p := sparePages.Get().(*page)
	*p = page{}
	s[cell>>pageShift] = p
	return p
}

func (s shadow) release() {
	for _, p := range s {
		if p != nil {
			sparePages.Put(p)
		}
	}
}

// stamped yields the cells that have a stamp, in order.
func (s shadow) stamped(yield func(cell int, s stamp) bool) {
	for number, p := range s {
		for i := 0; p != nil && i < pageCells; i++ {
			if p[i] != 0 && !yield(number<<pageShift+i, p[i]) {
				return
			}
		}
	}
}
