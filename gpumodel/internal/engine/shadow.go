package engine

import (
	"fmt"
	"iter"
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

const warpField = (MaxBlockThreads - warpSize) << siteBits

// joined returns s with me as its second accessor, if that says more. Two are
// enough, if they are from different warps where they can be: any later writer
// then races with one of them.
func (s stamp) joined(me stamp) stamp {
	if first := s >> accessorBits; (first^s)&warpField != 0 || (first^me)&accessorMask <= maxSites {
		return s
	}
	return s&^accessorMask | me&accessorMask
}

func threadStamp(thread int) stamp { return stamp(thread) << siteBits * bothHalves }

const (
	pageShift = 10
	pageCells = 1 << pageShift
)

type page [pageCells]stamp

var sparePages sync.Pool

func (p *page) get(cell int) stamp {
	if p == nil {
		return 0
	}
	return p[cell&(pageCells-1)]
}

// shadow is a stamp for each cell and Op, in pages made on first use, so that a
// launch pays only for the memory that it touches and the ways in which it does.
type shadow [][3]*page

func newShadow(cells int) shadow { return make(shadow, cells>>pageShift+1) }

func (s shadow) get(op Op, cell int) stamp { return s[cell>>pageShift][op].get(cell) }

func (r *Run) slot(p **page, cell int) *stamp {
	if *p == nil {
		r.addPage(p)
	}
	return &(*p)[cell&(pageCells-1)]
}

//go:noinline
func (r *Run) addPage(p **page) {
	if r.shadowBytes += pageCells * 8; r.shadowBytes > maxShadowBytes {
		panic(Abort(fmt.Sprintf("Checking this launch needs over %d GiB of memory. Reduce the data's size.", maxShadowBytes>>30)))
	}
	switch *p, _ = sparePages.Get().(*page); {
	case *p != nil:
		**p = page{}
	case r.shadowBytes < 4*largeBytes:
		*p = new(page)
	default:
		if len(r.freshPages) == 0 {
			r.freshPages = View[page](&Allocation{Data: Zeros(2 * largeBytes)})
		}
		*p, r.freshPages = &r.freshPages[0], r.freshPages[1:]
	}
}

func (s shadow) release(op Op) {
	for i := range s {
		if s[i][op] != nil {
			sparePages.Put(s[i][op])
			s[i][op] = nil
		}
	}
}

// stamped yields the cells that have a stamp for op, in order.
func (s shadow) stamped(op Op) iter.Seq2[int, stamp] {
	return func(yield func(int, stamp) bool) {
		for number, pages := range s {
			for i, p := 0, pages[op]; p != nil && i < pageCells; i++ {
				if p[i] != 0 && !yield(number<<pageShift+i, p[i]) {
					return
				}
			}
		}
	}
}
