package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
)

// This file has the CUDA runtime's natives that copy and set memory. A call that fails changes nothing.

// direction is a cudaMemcpyKind.
type direction uint64

// The directions, with the values that the header host_cuda_memory.h gives them.
const (
	hostToHost direction = iota
	hostToDevice
	deviceToHost
	deviceToDevice
	anyDirection // cudaMemcpyDefault, which goes by the pointers
)

var directionNames = [...]string{
	hostToHost:     "cudaMemcpyHostToHost",
	hostToDevice:   "cudaMemcpyHostToDevice",
	deviceToHost:   "cudaMemcpyDeviceToHost",
	deviceToDevice: "cudaMemcpyDeviceToDevice",
}

func (d direction) fromDevice() bool { return d == deviceToHost || d == deviceToDevice }
func (d direction) toDevice() bool   { return d == hostToDevice || d == deviceToDevice }

// fits reports whether a copy in this direction can go between two blocks.
func (d direction) fits(source, target *memory.Block) bool {
	if d == anyDirection {
		return true
	}
	return canStandOn(source, d.fromDevice()) && canStandOn(target, d.toDevice())
}

// canStandOn reports whether a block can be the device's or the host's end of a copy. Pinned, registered and managed
// memory can be either. So can a bad pointer, which has a finding of its own.
func canStandOn(b *memory.Block, deviceSide bool) bool {
	if deviceSide {
		return !b.OnHost() || b.Checked != nil
	}
	return !b.OnDevice() || b.OnHost()
}

func directionBetween(source, target *memory.Block) direction {
	switch {
	case source.OnDevice() && target.OnDevice():
		return deviceToDevice
	case source.OnDevice():
		return deviceToHost
	case target.OnDevice():
		return hostToDevice
	}
	return hostToHost
}

// area is the memory at one end of a copy: rows that start a pitch apart.
type area struct{ start, pitch uint64 }

func (a area) row(i uint64) uint64 { return a.start + i*a.pitch }

// transfer is a copy or a fill. One that is not 2D has a single row.
type transfer struct {
	to, from      area
	width, height uint64
	stated        direction
	stream        uint64
	async         bool // the call's name ends in Async
}

// bytes is bounded, since the time of a copy is booked before its size is checked.
func (t transfer) bytes() uint64 {
	return uint64(min(float64(t.width)*float64(t.height), memory.MaxBlockBytes))
}

// inStream completes a transfer from the call's arguments past the others, of which an Async call has one.
func (t transfer) inStream(rest []uint64) transfer {
	if len(rest) > 0 {
		t.stream = rest[0]
		t.async = true
	}
	return t
}

// cudaMemcpy is also cudaMemcpyAsync. The three below serve both forms too.
func (m *Machine) cudaMemcpy(args []uint64) uint64 {
	t := transfer{
		to:     area{start: args[0]},
		from:   area{start: args[1]},
		width:  args[2],
		height: 1,
		stated: direction(args[3]),
	}
	return m.status(m.copyArea(t.inStream(args[4:])))
}

func (m *Machine) cudaMemcpy2D(args []uint64) uint64 {
	t := transfer{
		to:     area{start: args[0], pitch: args[1]},
		from:   area{start: args[2], pitch: args[3]},
		width:  args[4],
		height: args[5],
		stated: direction(args[6]),
	}
	if t.width > min(t.to.pitch, t.from.pitch) {
		return m.status(invalidPitch)
	}
	return m.status(m.copyArea(t.inStream(args[7:])))
}

func (m *Machine) cudaMemset(args []uint64) uint64 {
	t := transfer{to: area{start: args[0]}, width: args[2], height: 1}
	return m.status(m.fillArea(t.inStream(args[3:]), byte(args[1])))
}

func (m *Machine) cudaMemset2D(args []uint64) uint64 {
	t := transfer{to: area{start: args[0], pitch: args[1]}, width: args[3], height: args[4]}
	if t.width > t.to.pitch && t.height > 1 {
		return m.status(invalidValue)
	}
	return m.status(m.fillArea(t.inStream(args[5:]), byte(args[2])))
}

// copyArea checks and makes a copy, and returns the outcome.
func (m *Machine) copyArea(t transfer) uint64 {
	s, code := m.stream(t.stream)
	switch {
	case s == nil:
		return code
	case t.stated > anyDirection:
		return invalidDirection
	case t.width == 0 || t.height == 0:
		return success
	}
	op := m.issueTransfer(s, "the copy", m.returnOfCopy(t), m.bookingOfCopy(t.to.start, t.from.start, t.bytes()))
	defer m.stopClock()()
	for row := range t.height {
		if !m.checkCopy(t.to.row(row), t.from.row(row), t.width, t.stated) {
			return invalidValue
		}
	}
	read := op.use(order.Read)
	write := op.use(order.Write)
	staged := m.isPageable(t.from.start) // The call takes its own copy of such a source.
	if staged && t.bytes() > maxDirectCopy {
		m.waitUntil(s.FreeAt()) // That takes nearly all of the copy's time, though it orders nothing.
	}
	for row := range t.height {
		if !staged {
			m.addUse(read, t.from.row(row), t.width)
		}
		m.addUse(write, t.to.row(row), t.width)
		m.auditCopy(t.to.row(row), t.from.row(row), t.width)
		m.transferBytes(t.to.row(row), t.from.row(row), t.width)
	}
	return success
}

// fillArea is copyArea for cudaMemset.
func (m *Machine) fillArea(t transfer, with byte) uint64 {
	s, code := m.stream(t.stream)
	if s == nil || t.width == 0 || t.height == 0 {
		return code
	}
	for row := range t.height {
		if !m.checkFill(t.to.row(row), t.width) {
			return invalidValue
		}
	}
	time := booking{engine: computing, nanoseconds: m.card.AtPeak(float64(t.bytes()), 0, false)}
	write := m.issueTransfer(s, "the memset", m.returnOfFill(t), time).use(order.Write)
	defer m.stopClock()()
	for row := range t.height {
		m.addUse(write, t.to.row(row), t.width)
		m.fillBytes(t.to.row(row), t.width, with)
	}
	return success
}
