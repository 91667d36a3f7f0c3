package host

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"

// This file says when a copy or a memset returns to the host. Whether its name ends in Async tells only part of that.
// The cases are those of the runtime manual's "API synchronization behavior". Where that leaves the choice to the
// driver, they are what an H100 did with CUDA 13.0.

// returning is when a call returns.
type returning struct {
	waitsBefore bool   // not until its stream's earlier work has finished
	waitsAfter  bool   // not until it has finished itself
	surprise    string // why it does not wait, where its name suggests that it would
}

var (
	atOnce   = returning{}
	whenDone = returning{waitsAfter: true}
)

// maxDirectCopy is the largest copy from pageable memory that has arrived when cudaMemcpy returns. The manual promises
// that of none, but an H100 showed stale bytes only after larger ones.
const maxDirectCopy = 64 << 10

func (m *Machine) returnOfCopy(t transfer) returning {
	source := m.Space.At(t.from.start)
	target := m.Space.At(t.to.start)
	if t.async {
		withinHost := t.stated == hostToHost || !source.OnDevice() && !target.OnDevice()
		if withinHost || m.isPageable(t.to.start) {
			return whenDone
		}
		return atOnce
	}
	switch {
	case target.OnHost():
		return whenDone
	case source.Kind == memory.Device || source.Kind == memory.Constant:
		return returning{surprise: "A `cudaMemcpy` within the device returns before it has run."}
	case m.isPageable(t.from.start) && t.width*t.height > maxDirectCopy:
		return returning{
			waitsBefore: true,
			surprise:    "A large `cudaMemcpy` from memory that is not pinned returns before its last bytes arrive.",
		}
	}
	return whenDone
}

func (m *Machine) returnOfFill(t transfer) returning {
	switch {
	case t.async:
		return atOnce
	case m.Space.At(t.to.start).OnHost():
		return whenDone
	}
	return returning{surprise: "A `cudaMemset` of device memory returns before it has run."}
}

// issueTransfer issues a copy or a memset, and makes the waits that come with it.
func (m *Machine) issueTransfer(s *stream, what string, r returning, b booking) *operation {
	if r.waitsBefore {
		m.await(m.order.End(s.Stream))
		m.deliver()
	}
	op := m.issue(s, what)
	op.surprise = r.surprise
	m.book(op, b)
	if r.waitsAfter {
		m.await(m.order.End(s.Stream))
		m.deliver()
	}
	return op
}
