package engine

import "math/bits"

// Stream counts the accesses of one kind from one site to one allocation.
type Stream struct {
	Site *Site
	Op   Op
	Form Form
	Cost

	track     *Track
	manner    Manner
	firstUse  stamp
	siteStamp stamp     // the site's part of a stamp
	log       accessLog // for a front end that runs a thread at a time
}

// Cost is what some requests took.
type Cost struct {
	Requests     int // warp-wide accesses
	Transactions int // their sectors or wavefronts
	Ideal        int // the fewest that could carry the distinct bytes
	Lanes        int // threads' accesses
	Bytes        int
	Lines        int // of the cache, which hold those sectors
	Turns        int // that the lanes of atomics, or of loads from constant memory, took; see turns.go
}

// Add adds the cost of more requests.
func (c *Cost) Add(more Cost) { c.AddTimes(&more, 1) }

// AddTimes adds the cost of making the same requests n times.
func (c *Cost) AddTimes(more *Cost, n int) {
	c.Requests += n * more.Requests
	c.Transactions += n * more.Transactions
	c.Ideal += n * more.Ideal
	c.Lanes += n * more.Lanes
	c.Bytes += n * more.Bytes
	c.Lines += n * more.Lines
	c.Turns += n * more.Turns
}

// addRequest adds one request to a cost. It leaves the sectors of one to global memory in a list, and changes nothing
// else.
func (r *Run) addRequest(c *Cost, space Space, op Op, offsets *Offsets, mask uint32, size int, sectors *[]int) {
	active := bits.OnesCount32(mask)
	switch space {
	case Constant:
		c.Requests++
		c.Turns += distinctAddresses(offsets, mask)
	case Shared:
		wavefronts, ideal := Wavefronts(offsets, mask, size)
		c.add(active, size, wavefronts, ideal)
		if op == Atomic {
			c.Turns += turnsInBanks(offsets, mask)
		}
	default:
		*sectors = Sectors((*sectors)[:0], offsets, mask, size, r.segmentShift)
		lines := linesOf(*sectors, offsets[lowestLane(mask)]>>(r.segmentShift%64))
		r.addGlobal(c, active, size, len(*sectors), lines)
		if op == Atomic {
			c.Turns += turnsInSectors(offsets, mask, r.segmentShift, len(*sectors))
		}
	}
}

func (c *Cost) add(lanes, size, transactions, ideal int) {
	c.Requests++
	c.Transactions += transactions
	c.Ideal += ideal
	c.Lanes += lanes
	c.Bytes += lanes * size
}

func (r *Run) addGlobal(c *Cost, lanes, size, sectors, lines int) {
	ifPacked := (lanes*size-1)>>(r.segmentShift%64) + 1
	c.add(lanes, size, sectors, min(sectors, ifPacked))
	c.Lines += lines
}

// stream returns the stream of a site and role, which it makes on first use.
func (t *Track) stream(site *Site, as role) *Stream {
	if s := t.recentStream[as.op]; s != nil && s.Site == site && s.manner == as.manner {
		return s
	}
	s := t.findStream(site, as)
	if s == nil {
		s = t.addStream(site, as)
	}
	t.recentStream[as.op] = s
	return s
}

// A streamKey is what tells a track's streams apart.
type streamKey struct {
	site *Site
	role role
}

// fewStreams is how many of a track's streams are found by a plain search. Any more are in a map.
const fewStreams = 16

// findStream returns nil if there is none.
func (t *Track) findStream(site *Site, as role) *Stream {
	for _, s := range t.Streams[:min(len(t.Streams), fewStreams)] {
		if s.Site == site && s.Op == as.op && s.manner == as.manner {
			return s
		}
	}
	return t.laterStreams[streamKey{site: site, role: as}]
}

func (t *Track) addStream(site *Site, as role) *Stream {
	s := &Stream{
		Site:      site,
		Op:        as.op,
		track:     t,
		manner:    as.manner,
		firstUse:  t.run.clock.now,
		siteStamp: siteStamp(min(len(t.Streams), maxSites)),
	}
	if len(t.Streams) == fewStreams {
		t.laterStreams = map[streamKey]*Stream{}
	}
	if t.laterStreams != nil {
		t.laterStreams[streamKey{site: site, role: as}] = s
	}
	t.Streams = append(t.Streams, s)
	t.hasWrites = t.hasWrites || as.op != Load
	return s
}

// roleOf returns the role of a stamp's first accessor. One whose site is not known counts as plain.
func (t *Track) roleOf(op Op, s stamp) role {
	if s.site() == maxSites {
		return role{op: op}
	}
	return role{op: op, manner: t.Streams[s.site()].manner}
}

// siteOf returns the site of a stamp's first accessor, or nil if it is not known. A site's
// number is that of its stream.
func (t *Track) siteOf(s stamp) *Site {
	if s.site() == maxSites {
		return nil
	}
	return t.Streams[s.site()].Site
}

// countRequest counts one warp-wide access, and returns its transactions.
func (s *Stream) countRequest(warp int, offsets *Offsets, mask uint32, size int) (transactions int) {
	t := s.track
	r := t.run
	before := s.Transactions
	r.addRequest(&s.Cost, t.Space, s.Op, offsets, mask, size, &r.sectorScratch)
	transactions = s.Transactions - before
	if t.Space == Constant {
		return 0
	}
	if t.Space != Shared {
		for _, sector := range r.sectorScratch {
			t.markSector(s.Op, sector)
		}
	}
	if t.Space == Global && s.Op == Load && r.block == r.sampled {
		t.Sample.Sectors += transactions
		for _, sector := range r.sectorScratch {
			if !t.Sample.seen.has(sector) {
				t.sampleSectors(sector, sector+1)
			}
		}
	}

	isTraced := r.tracing && len(r.Requests) < maxTracedRequests
	if !isTraced && r.OnRequest == nil {
		return transactions
	}
	request := Request{
		Track:        t,
		Site:         s.Site,
		Op:           s.Op,
		Block:        r.block,
		Warp:         warp,
		Offsets:      *offsets,
		Mask:         mask,
		Size:         size,
		Transactions: transactions,
	}
	if isTraced {
		r.Requests = append(r.Requests, request)
	}
	if r.OnRequest != nil {
		r.OnRequest(request)
	}
	return transactions
}

// markSector counts a sector of global memory as distinct, if op has not touched it before.
func (t *Track) markSector(op Op, sector int) { t.markSectors(op, sector>>6, 1<<(sector&63)) }

// markSectors is markSector for some of the 64 sectors whose bits are in one word.
func (t *Track) markSectors(op Op, word int, sectors uint64) {
	seen := &t.sectorsSeen[op]
	if !seen.exists() {
		*seen = newTable[uint64](t.Size>>t.run.segmentShift/64 + 1)
	}
	marked := seen.at(word)
	added := sectors &^ *marked
	if added == 0 {
		return
	}
	t.Distinct[op] += bits.OnesCount64(added)
	t.Pairs[op] += pairsAmong(*marked|added) - pairsAmong(*marked)
	*marked |= added
}

// pairsAmong counts the aligned pairs of sectors that have any of a word's.
func pairsAmong(sectors uint64) int {
	const evenBits = 0x5555555555555555
	return bits.OnesCount64((sectors | sectors>>1) & evenBits)
}
