package host

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// This file has the CUDA runtime's natives for events.

type event struct {
	lifetime
	untimed bool // it was created with cudaEventDisableTiming
	query   query

	// These are of its latest record.
	recordedAt token.Pos // with no file if there is none
	point      order.Point
	issued     int // how much work had been issued
}

func (e *event) recorded() bool { return e.recordedAt.File != nil }

// event returns the event that a handle names, or nil and the reason.
func (m *Machine) event(handle uint64) (*event, uint64) {
	if handle == 0 {
		return nil, invalidHandle // A card checks for this, and programs destroy events that they never needed.
	}
	e := m.events[handle]
	if e == nil {
		return nil, m.checkHandle(nil, "event", "Event")
	}
	if code := m.checkHandle(&e.lifetime, "event", "Event"); code != success {
		return nil, code
	}
	return e, success
}

func (m *Machine) createEvent(args []uint64) uint64 {
	const disableTiming = 2
	result := args[0]
	flags := args[1]
	e := &event{untimed: flags&disableTiming != 0}
	m.events[m.newHandle(result, &e.lifetime)] = e
	return m.status(success)
}

func (m *Machine) cudaEventDestroy(args []uint64) uint64 {
	if e := m.events[args[0]]; e != nil && e.byReset {
		return m.status(invalidHandle) // like a stream's, this is harmless
	}
	e, code := m.event(args[0])
	if e != nil {
		e.destroyedAt = m.callLine()
	}
	return m.status(code)
}

// eventAndStream is for the two calls that join an event to a stream. Both are nil if either cannot be used.
func (m *Machine) eventAndStream(eventHandle, streamHandle uint64) (*event, *stream, uint64) {
	if eventHandle == 0 {
		return nil, nil, m.checkHandle(nil, "event", "Event")
	}
	e, code := m.event(eventHandle)
	if e == nil {
		return nil, nil, code
	}
	s, code := m.stream(streamHandle)
	if s == nil {
		return nil, nil, code
	}
	return e, s, success
}

// cudaEventRecord does not count as reading the clock, because a program may record an event only to wait for it.
func (m *Machine) cudaEventRecord(args []uint64) uint64 {
	e, s, code := m.eventAndStream(args[0], args[1])
	if code == success {
		e.recordedAt = m.callSite
		e.point = m.order.Record(s.Stream)
		e.issued = m.order.Issued()
		e.point.Time = max(e.point.Time, m.hostTime())
		e.query = query{}
	}
	return m.status(code)
}

// eventFlaw says why a wait for an event does not cover some work.
const eventFlaw = "The wait on line %d does not cover it: " +
	"an event stands only for what its stream had been given when the event was recorded."

func (m *Machine) cudaStreamWaitEvent(args []uint64) uint64 {
	e, s, code := m.eventAndStream(args[1], args[0])
	if code == success {
		m.order.Follow(s.Stream, e.point)
		s.latestWait = wait{line: m.callLine(), issued: m.order.Issued(), flaw: eventFlaw}
	}
	return m.status(code)
}

func (m *Machine) cudaEventSynchronize(args []uint64) uint64 {
	e, code := m.event(args[0])
	if e != nil {
		m.waitFor(e.point, eventFlaw)
	}
	return m.status(code)
}

func (m *Machine) cudaEventQuery(args []uint64) uint64 {
	e, code := m.event(args[0])
	if e == nil {
		return m.status(code)
	}
	return m.ask(&e.query, e.point, e.issued)
}

func (m *Machine) cudaEventElapsedTime(args []uint64) uint64 {
	result := args[0]
	var ends [2]*event
	for i := range ends {
		e, code := m.event(args[1+i])
		if e == nil {
			return m.status(code)
		}
		if !e.recorded() || e.untimed {
			m.noteNoTime(e)
			return m.status(invalidHandle)
		}
		ends[i] = e
	}
	start, stop := ends[0], ends[1]
	if !m.order.Reached(stop.point) {
		m.reportEarlyTime(stop)
	}
	m.ReadClock = true
	nanoseconds := stop.point.Time - start.point.Time
	if nanoseconds >= 0 && start != stop {
		nanoseconds = max(nanoseconds, readingTime) // On a card, no two events are nearer than about that.
	}
	milliseconds := float32(float64(m.asMeasured(nanoseconds)) / 1e6)
	size := ir.Float.Size()
	memory.Store(m.checkedScalar(result, uint64(size), &m.callSite, writing), size, arith.OfF32(milliseconds))
	return m.status(success)
}

// noteNoTime explains why cudaEventElapsedTime fails for an event. Few programs check that call.
func (m *Machine) noteNoTime(e *event) {
	name := "one of its events"
	if e.name != "" {
		name = "`" + e.name + "`"
	}
	why := "was never recorded. Call `cudaEventRecord` on each event, one before the work and one after it."
	if e.untimed {
		why = "was created with `cudaEventDisableTiming`. Create it with `cudaEventCreate`."
	}
	note := fmt.Sprintf("`cudaEventElapsedTime` on line %d failed and gave no time, because %s %s",
		m.callLine(), name, why)
	if !slices.Contains(m.Notes, note) {
		m.Notes = append(m.Notes, note)
	}
}

func (m *Machine) reportEarlyTime(stop *event) {
	cure := "Call `cudaEventSynchronize` on the second event before this."
	if stop.name != "" {
		cure = "Call `cudaEventSynchronize(" + stop.name + ")` before this."
	}
	m.report(sim.Race, m.callSite,
		"This asks for the time of the event recorded on line %d, while the work before it may still be running.\n"+
			"On a card the call then fails with \"device not ready\", and gives no time.\n"+
			"%s",
		stop.recordedAt.Line, cure)
}
