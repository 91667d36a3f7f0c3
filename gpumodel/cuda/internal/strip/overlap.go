package strip

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"

// Loads have seen memory as it was before the strip, or as their own place was last written. That is right only if no
// other place has written any of their bytes. So a place that was written must share none with another.

// checkOverlaps gives the strip up unless that holds.
func (r *Runner) checkOverlaps() {
	for _, written := range r.elements {
		if !written.written {
			continue
		}
		for _, other := range r.elements {
			if other != written && other.block == written.block && r.mayOverlap(written, other) {
				giveUp()
			}
		}
		start, length := written.extent(r.turns)
		for _, g := range r.gathers {
			r.checkGather(g, written.block, start, length)
		}
		for _, read := range r.retired {
			if read.block == written.block && read.start < start+length && start < read.end {
				giveUp()
			}
		}
	}
}

// mayOverlap is for two places in one block.
func (r *Runner) mayOverlap(a, b *place) bool {
	startA, lengthA := a.extent(r.turns)
	startB, lengthB := b.extent(r.turns)
	if startA+lengthA <= startB || startB+lengthB <= startA {
		return false
	}
	spacing := a.spacing()
	if spacing == 0 || spacing != b.spacing() {
		return true
	}
	// They may still be different members of the same structs. Each of b's elements lies so far after one of a's:
	distance := ((startB-startA)%spacing + spacing) % spacing
	return distance < a.kind.Size() || distance+b.kind.Size() > spacing
}

// checkGather gives the strip up if a gather has read any of some bytes of a block.
func (r *Runner) checkGather(g gather, block *memory.Block, offset, length int) {
	start := block.Base + uint64(offset)
	end := start + uint64(length)
	for _, address := range g.addresses[:r.turns] {
		if address < end && start < address+uint64(g.size) {
			giveUp()
		}
	}
}
