package host

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the CUDA runtime's natives for streams and host functions. All work is carried out when it is issued,
// which is one of the orders that a card may choose. Package order knows which others it may, and pending.go reports
// where that would matter.

// The handles of the streams that every program has, as the header host_cuda_streams.h has them.
const (
	defaultStream   = 0
	legacyStream    = 1
	perThreadStream = 2
)

// handleSpacing makes the handles of streams and events look like the pointers that they are on a card.
const handleSpacing = 16

// lifetime is the state of a stream's or an event's handle.
type lifetime struct {
	name        string // of the variable that it was created in, or ""
	destroyedAt int    // the line that destroyed it, or 0
	byReset     bool   // cudaDeviceReset destroyed it
}

type stream struct {
	*order.Stream
	lifetime
	query      query
	latestWait wait // its latest cudaStreamWaitEvent
}

// wait is a call that could be taken to order work, kept so that a finding can say why it does not.
type wait struct {
	line   int
	issued int    // how much work had been issued by then
	flaw   string // what a finding says of it, with a %d for the line
}

// streamState is the runtime's streams and events.
type streamState struct {
	order   *order.Order
	streams map[uint64]*stream // by handle
	events  map[uint64]*event
	// created lists the handles since the last cudaDeviceReset.
	created     []*lifetime
	handleCount uint64

	latestWait wait       // of the host
	asleepAt   int        // how much work had been issued when the host last slept
	callback   *operation // the host function that is running, or nil
}

func newStreamState() streamState {
	o := order.New()
	legacy := &stream{Stream: o.Legacy, lifetime: lifetime{name: "0"}}
	perThread := &stream{Stream: order.NewStream(true), lifetime: lifetime{name: "cudaStreamPerThread"}}
	return streamState{
		order:   o,
		streams: map[uint64]*stream{defaultStream: legacy, legacyStream: legacy, perThreadStream: perThread},
		events:  map[uint64]*event{},
	}
}

// newHandle stores a fresh handle at result, and returns it.
func (m *Machine) newHandle(result uint64, life *lifetime) uint64 {
	m.handleCount++
	handle := m.handleCount * handleSpacing
	m.storeWord(result, handle)
	m.created = append(m.created, life)
	if b := m.Space.At(result); b.IsVar && b.Size == pointerSize && !strings.Contains(b.Name, " ") {
		life.name = b.Name
	}
	return handle
}

// checkHandle returns the outcome of using a handle, whose life is nil if it was never created. The noun is "stream" or
// "event", and the type is "Stream" or "Event".
func (m *Machine) checkHandle(life *lifetime, noun, typeName string) uint64 {
	switch {
	case m.callback != nil:
		return m.refuseInCallback()
	case life == nil:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was never created.\n"+
				"A real program crashes, or the call fails with \"invalid resource handle\".\n"+
				"Give its address to `cuda%sCreate` first.",
			noun, typeName)
	case life.byReset:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was destroyed by `cudaDeviceReset` on line %d.\n"+
				"A real program crashes, or the call fails.\n"+
				"Make `cudaDeviceReset()` the program's last call of CUDA.",
			noun, life.destroyedAt)
	case life.destroyedAt != 0:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s here was destroyed on line %d.\n"+
				"A real program crashes, or the call fails.\n"+
				"Call `cuda%sDestroy` once, after the %[1]s's last use.",
			noun, life.destroyedAt, typeName)
	default:
		return success
	}
	return invalidHandle
}

// stream returns the stream that a handle names, or nil and the reason.
func (m *Machine) stream(handle uint64) (*stream, uint64) {
	s := m.streams[handle]
	if s == nil {
		return nil, m.checkHandle(nil, "stream", "Stream")
	}
	if code := m.checkHandle(&s.lifetime, "stream", "Stream"); code != success {
		return nil, code
	}
	return s, success
}

func (m *Machine) createStream(args []uint64) uint64 {
	const nonBlocking = 1
	result := args[0]
	flags := args[1]
	if flags > nonBlocking {
		return m.status(invalidValue)
	}
	s := &stream{Stream: order.NewStream(flags != nonBlocking)}
	handle := m.newHandle(result, &s.lifetime)
	m.streams[handle] = s
	m.remembered[setting{name: "stream flags", owner: handle}] = flags
	return m.status(success)
}

func (m *Machine) checkStream(args []uint64) uint64 {
	_, code := m.stream(args[0])
	return m.status(code)
}

// cudaStreamDestroy does not wait: the stream's work goes on.
func (m *Machine) cudaStreamDestroy(args []uint64) uint64 {
	handle := args[0]
	// Destroying after cudaDeviceReset is common and harmless, so it fails without a finding.
	if s := m.streams[handle]; handle <= perThreadStream || s != nil && s.byReset {
		return m.status(invalidHandle)
	}
	s, code := m.stream(handle)
	if s != nil {
		s.destroyedAt = m.callLine()
	}
	return m.status(code)
}

func (m *Machine) cudaStreamSynchronize(args []uint64) uint64 {
	s, code := m.stream(args[0])
	if s != nil {
		m.waitFor(m.order.End(s.Stream), "The wait on line %d is for another stream.")
	}
	return m.status(code)
}

func (m *Machine) cudaStreamQuery(args []uint64) uint64 {
	s, code := m.stream(args[0])
	if s == nil {
		return m.status(code)
	}
	return m.ask(&s.query, m.order.End(s.Stream), m.order.Issued())
}

// query remembers that a stream or an event was asked about, and was not ready.
type query struct{ refused bool }

// ask answers a query for a point, which lies within the first so many works. Work that the host has not waited for is
// not ready the first time, as on a card, unless the host has slept since. So a program that ignores the answer has
// ordered nothing, and a loop ends on its second turn.
func (m *Machine) ask(q *query, p order.Point, issued int) uint64 {
	ready := q.refused || issued <= m.asleepAt || m.order.Reached(p)
	q.refused = !ready
	if !ready {
		m.noteWait("The query on line %d does not wait: it gave `cudaErrorNotReady`.")
		return notReady // which is not recorded as the last error
	}
	m.waitFor(p, "The query on line %d is about other work.")
	return m.status(success)
}

// waitFor is the host waiting for a point. The flaw says why that does not cover other work.
func (m *Machine) waitFor(p order.Point, flaw string) {
	m.await(p)
	m.noteWait(flaw)
	m.deliver()
}

func (m *Machine) noteWait(flaw string) {
	m.latestWait = wait{line: m.callLine(), issued: m.order.Issued(), flaw: flaw}
}

// issueNothing is work that uses no memory, such as a prefetch. It still takes its place in the order.
func (m *Machine) issueNothing(args []uint64) uint64 {
	s, code := m.stream(args[0])
	if s != nil {
		m.order.Issue(s.Stream)
	}
	return m.status(code)
}

// beginCallback starts a host function. Until endCallback, what host code does to memory that the device can reach
// counts as work of the stream.
func (m *Machine) beginCallback(args []uint64) uint64 {
	s, code := m.stream(args[0])
	if s == nil {
		return code
	}
	m.deliver()
	m.callback = m.issue(s, "the host function")
	for b := range m.Space.OnBothSides {
		b.Guard(true, true)
	}
	return success
}

func (m *Machine) refuseInCallback() uint64 {
	m.report(sim.Launch, m.callSite,
		"This calls the CUDA runtime from inside the host function of line %d.\n"+
			"CUDA forbids that, and the call fails with \"operation not permitted\".\n"+
			"Make this call after line %[1]d instead, in the same stream, where it follows the host function.",
		m.callback.at.Line)
	return notPermitted
}

func (m *Machine) endCallback([]uint64) uint64 {
	m.callback = nil
	return m.status(success)
}

// operation is work in a stream, as a finding describes it.
type operation struct {
	work   order.Work
	what   string // such as "the copy"
	at     token.Pos
	stream *stream
	// surprise, unless it is empty, says why the call has not finished when it returns.
	surprise string
	uses     []*use

	// For a kernel whose flags the host may poll; see poll.go.
	handover *engine.Handover
	earlier  order.Point // the work that it follows
}

// issue puts the call in progress at the end of a stream.
func (m *Machine) issue(s *stream, what string) *operation {
	return &operation{work: m.order.Issue(s.Stream), what: what, at: m.callSite, stream: s}
}

func (o *operation) String() string { return fmt.Sprintf("%s on line %d", o.what, o.at.Line) }
