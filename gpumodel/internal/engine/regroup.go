package engine

// Sectors and bank conflicts belong to a warp's request, but a Go kernel runs a thread at a
// time. So each stream logs its threads' offsets, and when a warp's threads have all had
// their turn, their n-th accesses are counted as one request. That is exact unless the lanes
// took different paths, which [Run.Diverged] then admits.

// maxLogRows bounds a log. The later turns of a long loop are counted in proportion to the
// last one that was logged.
const maxLogRows = 4096

// An accessLog holds one stream's accesses by the current warp.
type accessLog struct {
	rows     []Offsets        // row n has the n-th offset of each lane
	filled   [warpSize]uint16 // how many rows each lane has filled
	overflow int              // accesses that found the log full
}

func (l *accessLog) hasRowFor(lane int) bool { return int(l.filled[lane]) < len(l.rows) }

// add logs a lane's next access, for which there must be a row.
func (l *accessLog) add(lane, offset int) {
	row := l.filled[lane]
	l.rows[row][lane] = offset
	l.filled[lane] = row + 1
}

// logAccess logs an access of the current thread, which has been counted as a step. It adds a
// row if one is needed, unless the log is full.
func (r *Run) logAccess(s *Stream, offset int) {
	log := &s.log
	if !log.hasRowFor(r.lane()) {
		if len(log.rows) == maxLogRows {
			log.overflow++
			if s.track.Space == Global {
				s.track.markSector(s.Op, offset>>r.segmentShift)
			}
			return
		}
		if len(log.rows) == 0 {
			r.logStreams = append(r.logStreams, s)
		}
		log.rows = append(log.rows, Offsets{})
	}
	log.add(r.lane(), offset)
	r.steps-- // It will be counted again with the log.
}

// lanesIn returns the lanes that have an offset in a row, and the first later row that
// lacks one of them.
func (l *accessLog) lanesIn(row int) (mask uint32, end int) {
	if l.allFilledAlike() {
		end = int(l.filled[0])
		if end > row {
			return allLanes, end
		}
		return 0, 0
	}
	end = maxLogRows
	for lane, filled := range &l.filled {
		if int(filled) > row {
			mask |= 1 << lane
			end = min(end, int(filled))
		}
	}
	return mask, end
}

// allFilledAlike compares each lane with the next, all in one comparison of arrays.
func (l *accessLog) allFilledAlike() bool {
	type allButOne = [warpSize - 1]uint16
	return *(*allButOne)(l.filled[:]) == *(*allButOne)(l.filled[1:])
}

// countLogs counts the logged accesses of the current warp, and empties the logs.
func (r *Run) countLogs() {
	for _, s := range r.logStreams {
		if s.log.filled != [warpSize]uint16{} {
			r.countLog(s)
		}
	}
}

func (r *Run) countLog(s *Stream) {
	log := &s.log
	warp := r.thread / warpSize
	size := s.track.CellSize()
	requestsBefore, lanesBefore := s.Requests, s.Lanes

	var last Cost // of the last row, if the log is full
	for row := 0; ; {
		mask, end := log.lanesIn(row)
		if mask == 0 {
			break
		}
		if mask != r.lanesOf(warp) {
			r.Diverged = true
		}
		for ; row < end; row++ {
			s.countRequest(warp, &log.rows[row], mask, size)
		}
		if row == maxLogRows {
			r.addRequest(&last, s.track.Space, s.Op, &log.rows[row-1], mask, size, &r.sectorScratch)
		}
	}
	r.steps += int64(s.Lanes - lanesBefore)

	if log.overflow > 0 {
		s.countOverflow(last, size)
		r.Diverged = true
	}
	r.warpRequests[warp] += int64(s.Requests - requestsBefore)
	*log = accessLog{rows: log.rows}
}

// countOverflow counts the accesses that found the log full as requests like its last row.
func (s *Stream) countOverflow(last Cost, size int) {
	accesses := s.log.overflow
	requests := (accesses + last.Lanes - 1) / last.Lanes
	last.Lanes = 0
	last.Bytes = 0
	s.AddTimes(&last, requests)
	s.Lanes += accesses
	s.Bytes += accesses * size
}

// countLengths is for the end of a block whose logs have been counted.
func (r *Run) countLengths() {
	if !r.Lockstep && r.begun > 0 {
		requests := r.warpRequests[:r.WarpsInBlock()]
		r.Lengths.AddBlock(requests)
		clear(requests)
	}
}
