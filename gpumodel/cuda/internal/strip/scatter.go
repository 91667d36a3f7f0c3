package strip

import (
	"unsafe"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
)

// A scatter is a store whose addresses are no line, as in "count[a[i]]++". Two turns may write one element, so they are
// written in the turns' order, and nothing else in the strip may use that block.
type scatter struct {
	block     *memory.Block
	addresses []uint64
	values    []uint64
	size      int
}

// newScatter cuts the strip before the first turn that does not store within the first turn's block.
func (r *Runner) newScatter(address value, size int) scatter {
	s := scatter{block: r.host.Space.At(address.at(0)), addresses: r.spread(address), size: size}
	reach := min(s.block.Reach, s.block.StoreReach)
	for turn, p := range s.addresses {
		if offset := p - s.block.Base; offset >= reach || offset+uint64(size) > reach {
			r.cut(turn)
			break
		}
	}
	return s
}

func (s *scatter) offset(turn int) int { return int(s.addresses[turn] - s.block.Base) }

func (s *scatter) at(turn int) unsafe.Pointer { return unsafe.Add(s.block.Start, s.offset(turn)) }

func (r *Runner) scatterStore(address, x value, size int) {
	s := r.newScatter(address, size)
	s.values = r.spread(x)
	r.scatters = append(r.scatters, s)
}

// scatter is for a sum whose turns have their totals at addresses that are no line. It finds what each turn gives by
// doing the sums in memory, and then puts back what was there.
func (s *runningSum) scatter(r *Runner, address value) value {
	term := s.term(r)
	if s.op.mayFault {
		r.cutAtZero(term)
	}
	targets := r.newScatter(address, s.kind.Size())
	for turn := 0; turn < r.turns && !targets.block.Unset.AllSet(); turn++ {
		if !isSet(targets.block, targets.offset(turn), targets.size) {
			r.cut(turn)
		}
	}
	terms := r.spread(term)
	_, before := r.newRow()
	sums, totals := r.newRow()
	switch {
	case s.sign != 0 && s.kind == ir.Int:
		countInMemory(&targets, int32(s.sign), terms, before, totals)
	case s.sign != 0 && s.kind == ir.UInt:
		countInMemory(&targets, uint32(s.sign), terms, before, totals)
	default:
		for turn := range totals {
			before[turn] = memory.Load(targets.at(turn), s.kind)
			s.accumulate(totals[turn:turn+1], before[turn], terms[turn:turn+1])
			memory.Store(targets.at(turn), targets.size, totals[turn])
		}
	}
	for turn := len(before) - 1; turn >= 0; turn-- {
		memory.Store(targets.at(turn), targets.size, before[turn])
	}
	targets.values = totals
	r.scatters = append(r.scatters, targets)
	return sums
}

// countInMemory is the quick way for a histogram's bins.
func countInMemory[T int32 | uint32](bins *scatter, sign T, terms, before, totals []uint64) {
	start, base := bins.block.Start, bins.block.Base
	for turn, address := range bins.addresses[:len(totals)] {
		bin := (*T)(unsafe.Add(start, address-base))
		before[turn] = uint64(*bin)
		*bin += sign * T(terms[turn])
		totals[turn] = uint64(*bin)
	}
}

// checkScatters gives the strip up unless each scatter has its block to itself.
func (r *Runner) checkScatters() {
	for i, s := range r.scatters {
		isShared := false
		for _, other := range r.scatters[:i] {
			isShared = isShared || other.block == s.block
		}
		for _, p := range r.elements {
			isShared = isShared || p.block == s.block
		}
		for _, read := range r.retired {
			isShared = isShared || read.block == s.block
		}
		if isShared {
			giveUp()
		}
		for _, g := range r.gathers {
			r.checkGather(g, s.block, 0, s.block.Size)
		}
	}
}

func (s *scatter) commit(turns int) {
	for turn, x := range s.values[:turns] {
		memory.Store(s.at(turn), s.size, x)
	}
	for turn := 0; turn < turns && !s.block.Unset.AllSet(); turn++ {
		s.block.Unset.MarkSet(s.offset(turn), s.size)
	}
}
