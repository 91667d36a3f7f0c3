package engine

// A Sweep is where an access of a whole block began, in some turns of a loop that goes evenly through an array. One
// takes the place of a record for each turn.
type Sweep struct {
	Start int   // the offset of the lowest address in the first turn
	Step  int32 // from there to the next turn's
	More  int32 // how many turns follow the first
}

// StartOf returns where a turn began.
func (s Sweep) StartOf(turn int) int { return s.Start + turn*int(s.Step) }

// Turns returns how many there are.
func (s Sweep) Turns() int { return int(s.More) + 1 }

// Extend adds a turn that begins at an offset, and reports false if that is not where the sweep leads.
func (s *Sweep) Extend(start int) bool {
	const maxTurns = 1 << 30
	if s.More == 0 {
		s.Step = int32(start - s.Start)
	}
	if start != s.StartOf(s.Turns()) || s.Turns() == maxTurns {
		return false
	}
	s.More++
	return true
}

// Extent returns the first byte and the end of all the turns, if each spans so many bytes.
func (s Sweep) Extent(span int) (first, end int) {
	last := s.StartOf(int(s.More))
	return min(s.Start, last), max(s.Start, last) + span
}
