package host

import "github.com/warpbook/warpbook/gpumodel/cuda/internal/order"

// pollFlag is a volatile load in a loop, which may be the host's wait for a flag that a pending kernel sets. What the
// kernel did before the flag is then ordered as far as its fences say, and all earlier work in its stream has ended.
func (m *Machine) pollFlag(p, size uint64) {
	b := m.Space.At(p)
	h := m.histories[b.Checked]
	if h == nil || m.callback != nil || !b.Holds(p, size) {
		return
	}
	pending, _ := h.Conflict(order.Read, b.Offset(p), b.Offset(p+size))
	if pending == nil || pending.By.handover == nil {
		return
	}
	if kernel := pending.By; kernel.handover.Poll(b.Checked, b.Offset(p), int(size)) {
		m.await(kernel.earlier)
	}
}
