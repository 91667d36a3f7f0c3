package engine

// An SM's own cache serves a sector that its block has loaded before. To follow that in every block would take as long
// as all the other counts, so the block in the middle of the grid stands for them all.

// A Sample is what that block loaded from one allocation of global memory.
type Sample struct {
	Sectors  int // summed over its requests
	Distinct int // the size of seen, which is dropped when the launch ends

	seen cellSet // of sectors
}

// IsSampled reports whether a block is the one.
func (r *Run) IsSampled(block int) bool { return block == r.sampled }

// AddToSample is for a whole block, and takes bytes that it loaded. It must also add to the Sectors.
func (s *Stream) AddToSample(offset, length int) {
	shift := s.track.run.segmentShift
	s.track.sampleSectors(offset>>shift, (offset+length-1)>>shift+1)
}

// Sample returns that of the stream's allocation.
func (s *Stream) Sample() *Sample { return &s.track.Sample }

func (t *Track) sampleSectors(first, end int) {
	sample := &t.Sample
	if !sample.seen.words.exists() {
		sample.seen = newCellSet(t.Size>>t.run.segmentShift + 1)
	}
	sample.seen.addRun(first, end)
	sample.Distinct = sample.seen.count
}
