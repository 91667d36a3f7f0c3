package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
)

// This file keeps the time, in nanoseconds from the program's start. The host's own work takes one for each step. Work
// on the device takes its estimate: it starts when its stream and its engine are free, and the host's clock jumps to
// its end when the host waits for it.

// A deviceEngine is a part of the card that does one piece of work at a time.
type deviceEngine uint8

const (
	computing deviceEngine = iota // the SMs
	copyingIn
	copyingOut

	engineCount = iota
)

type clockState struct {
	card      timing.Card
	idleTime  int64 // what has passed besides the host's steps; the steps of the device's work are taken off it
	stoppedAt int64 // the steps that had been taken when the simulator began on the device's work, or else 0
	freeAt    [engineCount]int64
	slow      slowClock
}

// stepsTaken counts from 1, so that a stoppedAt of 0 can mean that the clock runs.
func (m *Machine) stepsTaken() int64 { return m.stepsPolled() + m.stepsSincePoll() + 1 }

func (m *Machine) hostTime() int64 {
	if m.stoppedAt != 0 {
		return m.stoppedAt + m.idleTime
	}
	return m.stepsTaken() + m.idleTime
}

// readingTime is what it takes to ask for the time, so that two readings always differ.
const readingTime = 1000

func (m *Machine) now() uint64 {
	m.idleTime += readingTime
	return uint64(m.hostTime())
}

// stopClock keeps the steps that the simulator spends on the device's work off the host's clock, until restart is
// called.
func (m *Machine) stopClock() (restart func()) {
	m.stoppedAt = m.stepsTaken()
	return func() {
		m.idleTime -= m.stepsTaken() - m.stoppedAt
		m.stoppedAt = 0
	}
}

// A booking is the time that some work takes.
type booking struct {
	engine      deviceEngine
	nanoseconds float64
	// spare is the share of the engine that it leaves for other streams' work, as a kernel of few blocks does.
	spare float64
}

// book gives its time to the work that has just been issued.
func (m *Machine) book(work *operation, b booking) {
	s := work.stream.Stream
	start := max(m.hostTime(), s.FreeAt(), m.freeAt[b.engine])
	if b.spare == 0 {
		m.freeAt[b.engine] = start + int64(b.nanoseconds)
	} else { // While it waits for its own stream, it holds up no other.
		m.freeAt[b.engine] = max(m.freeAt[b.engine], m.hostTime()) + int64(b.nanoseconds*(1-b.spare))
	}
	m.order.EndsAt(s, start+int64(b.nanoseconds))
}

func bookingOfLaunch(estimate *timing.Estimate) booking {
	spare := 1 - float64(estimate.SMsInUse)/float64(estimate.SMs)
	if estimate.Binding == timing.Bandwidth {
		spare = 0
	}
	return booking{engine: computing, nanoseconds: estimate.Nanoseconds, spare: spare}
}

func (m *Machine) bookingOfCopy(to, from, bytes uint64) booking {
	size := float64(bytes)
	switch directionBetween(m.Space.At(from), m.Space.At(to)) {
	case hostToDevice:
		return booking{engine: copyingIn, nanoseconds: m.card.OverLink(size, !m.isPageable(from))}
	case deviceToHost:
		return booking{engine: copyingOut, nanoseconds: m.card.OverLink(size, !m.isPageable(to))}
	case deviceToDevice:
		return booking{engine: computing, nanoseconds: m.card.AtPeak(2*size, 0, false)}
	}
	return booking{engine: copyingOut, nanoseconds: size / bytesPerStep}
}

// await is the host waiting for a point.
func (m *Machine) await(p order.Point) {
	m.order.Wait(p)
	m.waitUntil(p.Time)
}

func (m *Machine) waitUntil(time int64) { m.idleTime += max(time-m.hostTime(), 0) }
