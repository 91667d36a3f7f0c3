package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
)

// This file keeps the history of the bytes that pending work uses, which is work that the host has not waited for, and
// checks other work and host code against it.
//
// A block that such work uses is guarded, so that host code's accesses leave their quick path and come here. A wait
// visits no block: the first access after it finds that nothing is pending, and lifts the guard.

type (
	history = order.History[*operation]
	use     = order.Use[*operation]
)

// atomicUpdate is the manner of a kernel's atomics, which may meet those of another kernel in any order.
var atomicUpdate = order.Manner{Writes: true, Group: engine.Atomic}

// pendingState is what pending work has done to memory.
type pendingState struct {
	histories map[*engine.Allocation]*history
	// mayOverlap says that work can be unordered with other work. If not, only the host can race with it, and memory
	// that the host cannot reach needs no history.
	mayOverlap bool
	races      map[racePlaces]bool // that have been reported
}

func newPendingState(program *ir.Program) pendingState {
	// A library function has its body only if the program uses it.
	unorders := func(f *ir.Func) bool {
		return f.Body != nil && (f.Name == "cudaStreamCreateWithFlags" || f.Name == "__mallocAsync")
	}
	return pendingState{
		histories:  map[*engine.Allocation]*history{},
		mayOverlap: slices.ContainsFunc(program.Funcs, unorders),
		races:      map[racePlaces]bool{},
	}
}

func (m *Machine) hasHistory(b *memory.Block) bool {
	return b != nil && b.Checked != nil && (m.mayOverlap || b.OnHost())
}

// use returns the operation's one use in a manner.
func (o *operation) use(manner order.Manner) *use {
	for _, u := range o.uses {
		if u.Manner == manner {
			return u
		}
	}
	u := &use{Work: o.work, Manner: manner, By: o}
	o.uses = append(o.uses, u)
	return u
}

// addUse records that the latest work of a stream uses n bytes from p, and reports the work that it races with.
func (m *Machine) addUse(u *use, p, n uint64) {
	b := m.Space.At(p)
	if !m.hasHistory(b) {
		return
	}
	h := m.histories[b.Checked]
	if h == nil {
		if m.order.Finished(u.Work) {
			return
		}
		h = order.NewHistory[*operation](m.order)
		m.histories[b.Checked] = h
	}
	h.Add(u, b.Offset(p), b.Offset(p+n), func(earlier *use, offset int) { m.reportUnordered(earlier, u, b, offset) })
	if m.callback == nil {
		m.updateGuard(b, h)
	}
}

// updateGuard guards a block for as long as it has pending work, and then drops its history.
func (m *Machine) updateGuard(b *memory.Block, h *history) {
	reads, writes := h.Pending()
	if b.OnHost() {
		b.Guard(writes, reads || writes)
	}
	if !reads && !writes {
		delete(m.histories, b.Checked)
	}
}

// checkPending reports host code's use of n bytes from p, if pending work conflicts with it.
func (m *Machine) checkPending(b *memory.Block, p, n uint64, at token.Pos, verb access) {
	manner := order.Read
	if verb == writing || verb == freeing {
		manner = order.Write
	}
	h := m.histories[b.Checked]
	switch {
	case verb == registering:
	case m.callback != nil:
		m.addUse(m.callback.use(manner), p, n)
	case h != nil:
		pending, offset := h.Conflict(manner, b.Offset(p), b.Offset(p+n))
		if pending != nil && !pending.By.handover.Orders(b.Checked, b.Offset(p), int(n)) {
			m.reportUnwaited(pending, m.blame(at), verb, b, offset)
			// The program goes on as if it had waited, so that one missing wait is one finding.
			m.await(m.order.End(pending.By.stream.Stream))
		}
		m.updateGuard(b, h)
	case b.OnHost():
		b.Guard(false, false)
	}
}

// launchObserver passes the bytes that a kernel used to their histories.
type launchObserver struct {
	m      *Machine
	kernel *operation
}

func (o *launchObserver) Observes(a *engine.Allocation) bool {
	return o.m.hasHistory(o.m.Space.BlockOf(a))
}

func (o *launchObserver) Used(a *engine.Allocation, stretch engine.Stretch) {
	manner := order.Manner{Writes: stretch.Op != engine.Load}
	switch {
	case stretch.Op == engine.Atomic:
		manner = atomicUpdate
	case stretch.Guess:
		manner.Group = atomicUpdate.Group
	case stretch.Flag != nil:
		manner.Group = *stretch.Flag
	}
	start := o.m.Space.BlockOf(a).Base + uint64(stretch.Start)
	o.m.addUse(o.kernel.use(manner), start, uint64(stretch.End-stretch.Start))
}
