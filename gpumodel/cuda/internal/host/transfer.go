package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/sim"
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

// fits reports whether a copy in this direction can go between two blocks.
func (d direction) fits(source, target *memory.Block) bool {
	if d == anyDirection {
		return true
	}
	fromDevice := d == deviceToHost || d == deviceToDevice
	toDevice := d == hostToDevice || d == deviceToDevice
	return canStandOn(source, fromDevice) && canStandOn(target, toDevice)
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

func (m *Machine) cudaMemcpy(args []uint64) uint64 {
	m.synchronize()
	return m.status(m.transfer(args))
}

// cudaMemcpyAsync waits for the kernels only if it copies to the host's ordinary memory, as it does on a card.
func (m *Machine) cudaMemcpyAsync(args []uint64) uint64 {
	if target := m.Space.At(args[0]); !target.OnDevice() && target.Kind != memory.Pinned {
		m.synchronize()
	}
	return m.status(m.transfer(args))
}

// transfer checks and makes the copy that cudaMemcpy's arguments ask for, and returns the outcome.
func (m *Machine) transfer(args []uint64) uint64 {
	to := args[0]
	from := args[1]
	n := args[2]
	stated := direction(args[3])
	if stated > anyDirection {
		return invalidDirection
	}
	if n == 0 {
		return success
	}
	target := m.Space.At(to)
	source := m.Space.At(from)
	if !stated.fits(source, target) {
		m.report(sim.InvalidPointer, m.callSite,
			"This copy says `%s`, but it goes from %v to %v.\n"+
				"CUDA leaves this undefined: the call usually fails with \"invalid argument\", and copies nothing.\n"+
				"The order is destination, source, bytes, direction. "+
				"Either the pointers are the wrong way round, or the direction is `%s`.",
			directionNames[stated], source, target, directionNames[directionBetween(source, target)])
		return invalidValue
	}
	if !m.checkRange("destination", to, n) || !m.checkRange("source", from, n) {
		return invalidValue
	}
	copy(target.Bytes(to, n), source.Bytes(from, n))
	m.chargeBytes(int(n))

	// A copy of device memory that nothing has written leaves the target unwritten too.
	if target.Checked != nil && (source.Checked == nil || !source.Checked.Untouched()) {
		target.Checked.MarkSet(target.Offset(to), int(n))
	}
	return success
}

// checkRange reports whether n bytes from p can be one end of a copy, and adds a finding if not. The role says which.
func (m *Machine) checkRange(role string, p, n uint64) bool {
	b := m.Space.At(p)
	switch {
	case !b.KnownToHost():
		m.report(sim.InvalidPointer, m.callSite,
			"The %s is a null or unset pointer.\n"+
				failsAsInvalid+"\n"+
				"Allocate the memory first.",
			role)
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, m.callSite,
			"The %s is %v, which was freed on line %d.\n"+
				"The call fails, or uses memory that is now another's.\n"+
				freeLast,
			role, b, b.FreedAt)
	case !b.Holds(p, n):
		m.report(sim.OutOfBounds, m.callSite,
			"This takes %d bytes from byte %d of its %s, %v, which has %d.\n"+
				"On the device's side the call fails with \"invalid argument\"; on the host's it overruns the array.\n"+
				"Use one size, the count times `sizeof` the element, for both allocations and the copy; "+
				"and pass a pointer, not its address.",
			n, b.Offset(p), role, b, b.Size)
	default:
		return true
	}
	return false
}

func (m *Machine) cudaMemset(args []uint64) uint64 {
	to := args[0]
	with := args[1]
	n := args[2]
	if n == 0 {
		return m.status(success)
	}
	if !m.checkRange("destination", to, n) {
		return m.status(invalidValue)
	}
	b := m.Space.At(to)
	if b.Checked == nil {
		m.report(sim.InvalidPointer, m.callSite,
			"`cudaMemset` was given %v, which is the host's.\n"+
				failsAsInvalid+"\n"+
				"Use `memset`, or pass the device's pointer.",
			b)
		return m.status(invalidValue)
	}
	m.fill(b.Bytes(to, n), byte(with))
	b.Checked.MarkSet(b.Offset(to), int(n))
	return m.status(success)
}

func (m *Machine) checkSymbol(args []uint64) uint64 {
	if b := m.Space.At(args[0]); b.IsVar && b.OnDevice() {
		return m.status(success)
	}
	m.report(sim.InvalidPointer, m.callSite,
		"The symbol here is not a `__constant__` or `__device__` variable.\n"+
			"The call fails with \"invalid device symbol\".\n"+
			"Name the variable itself, with no `&` and no quotes; for memory from `cudaMalloc`, use `cudaMemcpy`.")
	return m.status(invalidSymbol)
}
