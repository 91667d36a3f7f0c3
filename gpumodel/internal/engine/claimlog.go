package engine

import "sync"

// A claim is one access of a block.
type claim struct {
	stream          *Stream
	pattern         *Pattern
	sweep           Sweep
	blockStart, now stamp
}

// A claimLog is a list that grows a page at a time, so that it is never copied, and whose pages serve later launches.
type claimLog struct {
	pages  []*claimPage
	length int
	bytes  int // that it holds on to
}

type claimPage [256]claim

var spareClaimPages = sync.Pool{New: func() any { return new(claimPage) }}

func (l *claimLog) at(i int) *claim { return &l.pages[i/len(claimPage{})][i%len(claimPage{})] }

func (l *claimLog) add(c claim) {
	const claimBytes, patternBytes, offsetBytes = 48, 208, 4
	if l.length == len(l.pages)*len(claimPage{}) {
		l.pages = append(l.pages, spareClaimPages.Get().(*claimPage))
	}
	l.bytes += claimBytes
	if !c.pattern.Lasts {
		l.bytes += patternBytes + offsetBytes*len(c.pattern.Offsets)
		c.pattern = c.pattern.LastingCopy()
	}
	*l.at(l.length) = c
	l.length++
}

// keepOnly drops the claims that are not wanted.
func (l *claimLog) keepOnly(wanted func(*claim) bool) {
	kept := 0
	for i := range l.length {
		if c := l.at(i); wanted(c) {
			*l.at(kept) = *c
			kept++
		}
	}
	l.shorten(kept)
}

func (l *claimLog) clear() {
	l.shorten(0)
	l.bytes = 0
}

func (l *claimLog) shorten(length int) {
	needed := (length + len(claimPage{}) - 1) / len(claimPage{})
	for i, page := range l.pages[needed:] {
		*page = claimPage{}
		spareClaimPages.Put(page)
		l.pages[needed+i] = nil
	}
	l.pages = l.pages[:needed]
	l.length = length
}
