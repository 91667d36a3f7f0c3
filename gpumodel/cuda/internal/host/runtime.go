package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// The runtime's error codes.
const (
	success          = 0
	invalidValue     = 1
	outOfMemory      = 2
	invalidSymbol    = 13
	invalidDirection = 21
	invalidFunction  = 98
)

// runtime is the state of the CUDA runtime.
type runtime struct {
	lastError uint64
	sticky    uint64 // every call gives it, once a kernel has failed
	failure   uint64 // becomes sticky when the host next waits
	preparing bool
	optedIn   map[uint64]int  // by kernel: the dynamic shared bytes that it may have
	inFlight  []*memory.Block // that a kernel wrote, and the host has not waited for
	unchecked []sim.Finding   // refused launches whose error nobody has asked for
	launches  int
}

func runtimeFunction(name string) native {
	switch name {
	case "__status":
		return func(m *Machine, a []uint64) uint64 { return m.status(a[0]) }
	case "cudaGetLastError", "cudaPeekAtLastError":
		return func(m *Machine, _ []uint64) uint64 {
			code := m.status(m.lastError)
			if m.unchecked = nil; name == "cudaGetLastError" {
				m.lastError = success
			}
			return code
		}
	case "cudaDeviceSynchronize":
		return func(m *Machine, _ []uint64) uint64 { m.synchronize(); return m.status(success) }
	case "cudaDeviceReset":
		return (*Machine).reset
	case "__allocate":
		return (*Machine).allocate
	case "cudaFree":
		return func(m *Machine, a []uint64) uint64 { return m.release(name, a[0], memory.Device, memory.Managed) }
	case "cudaFreeHost":
		return func(m *Machine, a []uint64) uint64 { return m.release(name, a[0], memory.Pinned, memory.Pinned) }
	case "cudaHostRegister":
		return (*Machine).register
	case "cudaMemcpy", "cudaMemcpyAsync":
		return func(m *Machine, a []uint64) uint64 {
			if name == "cudaMemcpy" || !m.Space.At(a[0]).OnDevice() && m.Space.At(a[0]).Kind != memory.Pinned {
				m.synchronize()
			}
			return m.status(m.memcpy(a[0], a[1], a[2], a[3]))
		}
	case "cudaMemset":
		return (*Machine).memset
	case "__checkSymbol":
		return (*Machine).checkSymbol
	case "__eventTime":
		return func(m *Machine, _ []uint64) uint64 { return m.now() }
	}
	return deviceFunction(name)
}

// status returns what a call with this outcome gives the program.
func (m *Machine) status(code uint64) uint64 {
	if m.sticky != success {
		code = m.sticky
	}
	if code != success {
		m.lastError = code
	}
	return code
}

// synchronize is the host waiting for its kernels, which is when their text appears.
func (m *Machine) synchronize() {
	printed := m.GPU.Printed
	m.GPU.Printed, m.sticky = printed[:0], m.failure
	m.write(1, printed)
	for _, b := range m.inFlight {
		b.Reach = uint64(len(b.Data))
	}
	m.inFlight = nil
}

func (m *Machine) reset([]uint64) uint64 {
	m.synchronize()
	for _, b := range m.Space.Blocks {
		if b.Kind >= memory.Pinned && b.Kind <= memory.Device && !b.IsVar && b.FreedAt == 0 {
			m.Space.Free(b, int(m.at.Line))
			b.ByReset = true
		}
	}
	m.lastError, m.sticky, m.failure = success, success, success
	return success
}

func (m *Machine) allocate(a []uint64) uint64 {
	pointer := uint64(0)
	if a[1] > uint64(m.property("totalGlobalMem", 0)) {
		return m.status(outOfMemory)
	}
	if a[1] > 0 {
		kind := [...]memory.Kind{memory.Device, memory.Managed, memory.Pinned}[min(a[2], 2)]
		pointer = m.Space.Allocate(kind, int(a[1]), int(m.at.Line)).Base
		m.untilPoll -= int(a[1] / bytesPerStep)
	}
	if a[0] == 0 {
		m.report(sim.InvalidPointer, m.at, "This allocation was given a null pointer in which to put its result.\nThe call fails with \"invalid argument\".\nPass the pointer's address: `cudaMalloc(&pointer, bytes)`.")
		return m.status(invalidValue)
	}
	m.poke(a[0], 8, pointer)
	return m.status(success)
}

func (m *Machine) release(call string, p uint64, kind, other memory.Kind) uint64 {
	m.synchronize()
	switch b := m.Space.At(p); {
	case p == 0:
		return m.status(success)
	case b.ByReset: // harmless, and common
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, m.at, "`%s` was given %v, which was already freed on line %d.\nThe call fails with \"invalid argument\".\nFree each allocation once.", call, b, b.FreedAt)
	case (b.Kind == kind || b.Kind == other) && p == b.Base && !b.IsVar:
		m.Space.Free(b, int(m.at.Line))
		return m.status(success)
	default:
		m.report(sim.InvalidPointer, m.at, "`%s` was given a pointer %s.\nThe call fails with \"invalid argument\".\n%s", call, m.whither(p), pairing)
	}
	return m.status(invalidValue)
}

// register lets kernels reach memory that the host already has.
func (m *Machine) register(a []uint64) uint64 {
	b := m.Space.At(a[0])
	if m.bytes(a[0], a[1], m.at, "registered") == nil {
		return m.status(invalidValue)
	}
	if b.Checked == nil {
		b.Checked = &engine.Allocation{Name: "registered_memory", Data: b.Data, Size: b.Size}
	}
	return m.status(success)
}

func (m *Machine) checkSymbol(a []uint64) uint64 {
	if b := m.Space.At(a[0]); !b.IsVar || !b.OnDevice() {
		m.report(sim.InvalidPointer, m.at, "The symbol here is not a `__constant__` or `__device__` variable.\nThe call fails with \"invalid device symbol\".\n"+
			"Name the variable itself, with no `&` and no quotes; for memory from `cudaMalloc`, use `cudaMemcpy`.")
		return m.status(invalidSymbol)
	}
	return m.status(success)
}

// span returns the block of one end of a copy, or reports why not and returns nil.
func (m *Machine) span(role string, p, n uint64) *memory.Block {
	switch b := m.Space.At(p); {
	case b.Kind == memory.Nowhere || b.Kind > memory.Constant:
		m.report(sim.InvalidPointer, m.at, "The %s is a null or unset pointer.\nThe call fails with \"invalid argument\".\nAllocate the memory first.", role)
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, m.at, "The %s is %v, which was freed on line %d.\nThe call fails, or uses memory that is now another's.\nFree memory only after its last use.", role, b, b.FreedAt)
	case !b.Holds(p, n):
		m.report(sim.OutOfBounds, m.at, "This takes %d bytes from byte %d of its %s, %v, which has %d.\n"+
			"On the device's side the call fails with \"invalid argument\"; on the host's it overruns the array.\n"+
			"Use one size, the count times `sizeof` the element, for both allocations and the copy; and pass a pointer, not its address.", n, b.Offset(p), role, b, b.Size)
	default:
		return b
	}
	return nil
}

var directions = [...]string{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"}

func (m *Machine) memcpy(to, from, n, direction uint64) uint64 {
	if direction > uint64(len(directions)) {
		return invalidDirection
	}
	if n == 0 {
		return success
	}
	target, source := m.Space.At(to), m.Space.At(from)
	// Pinned and managed memory can stand on either side.
	wrong := func(b *memory.Block, wantsDevice bool) bool {
		return wantsDevice && b.OnHost() && b.Checked == nil || !wantsDevice && b.OnDevice() && b.Kind != memory.Managed
	}
	if direction < uint64(len(directions)) && (wrong(target, direction&1 != 0) || wrong(source, direction&2 != 0)) {
		fitting := 0
		for bit, b := range []*memory.Block{target, source} {
			if b.OnDevice() {
				fitting |= 1 << bit
			}
		}
		m.report(sim.InvalidPointer, m.at, "This copy says `%s`, but it goes from %v to %v.\nCUDA leaves this undefined: the call usually fails with \"invalid argument\", and copies nothing.\n"+
			"The order is destination, source, bytes, direction. Either the pointers are the wrong way round, or the direction is `%s`.", directions[direction], source, target, directions[fitting])
		return invalidValue
	}
	if m.span("destination", to, n) == nil || m.span("source", from, n) == nil {
		return invalidValue
	}
	copy(target.Data[target.Offset(to):][:n], source.Data[source.Offset(from):])
	if m.untilPoll -= int(n / bytesPerStep); target.Checked != nil && (source.Checked == nil || !source.Checked.Untouched()) {
		target.Checked.MarkSet(target.Offset(to), int(n))
	}
	return success
}

func (m *Machine) memset(a []uint64) uint64 {
	if a[2] == 0 {
		return m.status(success)
	}
	b := m.span("destination", a[0], a[2])
	if b != nil && b.Checked == nil {
		m.report(sim.InvalidPointer, m.at, "`cudaMemset` was given %v, which is the host's.\nThe call fails with \"invalid argument\".\nUse `memset`, or pass the device's pointer.", b)
	}
	if b == nil || b.Checked == nil {
		return m.status(invalidValue)
	}
	m.fill(b.Data[b.Offset(a[0]):][:a[2]], byte(a[1]))
	b.Checked.MarkSet(b.Offset(a[0]), int(a[2]))
	return m.status(success)
}
