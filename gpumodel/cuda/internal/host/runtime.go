package host

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// The CUDA runtime's error codes, as the header host_cuda_errors.h has them.
const (
	success           = 0
	invalidValue      = 1
	outOfMemory       = 2
	invalidPitch      = 12
	invalidSymbol     = 13
	invalidDirection  = 21
	invalidFunction   = 98
	invalidHandle     = 400
	notReady          = 600
	illegalAddress    = 700
	alreadyRegistered = 712
	notRegistered     = 713
	notPermitted      = 800
)

// runtime is the state of the CUDA runtime.
//
// A kernel has finished when its launch returns, but the program must not be able to tell. So its text and its failure
// are held back until the host waits, and so is the host's right to the memory that it used.
type runtime struct {
	lastError     uint64 // what cudaGetLastError gives
	kernelFailure uint64 // the error with which a kernel ended; later launches do not run
	stickyError   uint64 // that failure, once the host has waited; every call then gives it

	uncheckedLaunches []sim.Finding // for refused launches whose error the program has not asked for
	remembered        map[setting]uint64
	sharedLimits      map[uint64]int // by a kernel's number: the dynamic shared bytes that it was allowed
	launchCount       int

	deviceBytes uint64          // that cudaMalloc has given out
	hostBytes   uint64          // of pinned and managed memory, likewise
	fromStream  map[uint64]bool // the pointers from cudaMallocAsync
	registered  map[*engine.Allocation][]registration

	streamState
	pendingState
	libraryState
}

func newRuntime(program *ir.Program) runtime {
	return runtime{
		remembered:   map[setting]uint64{},
		sharedLimits: map[uint64]int{},
		fromStream:   map[uint64]bool{},
		registered:   map[*engine.Allocation][]registration{},
		streamState:  newStreamState(),
		pendingState: newPendingState(program),
		libraryState: newLibraryState(),
	}
}

// status returns what a call with this outcome gives the program, and records it if it is an error.
func (m *Machine) status(code uint64) uint64 {
	if m.stickyError != success {
		code = m.stickyError
	}
	if code != success {
		m.lastError = code
	}
	return code
}

// synchronize is the host waiting for the whole device.
func (m *Machine) synchronize() {
	m.order.WaitForAll()
	m.waitUntil(m.order.IdleAt())
	m.deliver()
}

// deliver gives the host the kernels' text and failure. A card does so at any wait, whichever stream it is for.
func (m *Machine) deliver() {
	m.stickyError = m.kernelFailure

	printed := m.GPU.Printed
	m.GPU.Printed = printed[:0]
	m.print(stdoutFile, printed)
}

func (m *Machine) returnStatus(args []uint64) uint64 { return m.status(args[0]) }

// A setting is something that a program can set and ask for again, and that has no other effect.
type setting struct {
	name  string
	owner uint64 // a kernel, a stream or a limit's number, or else 0
}

func (m *Machine) settingOf(args []uint64) setting {
	return setting{name: m.readText(args[0], noLimit), owner: args[1]}
}

func (m *Machine) remember(args []uint64) uint64 {
	m.remembered[m.settingOf(args)] = args[2]
	return 0
}

func (m *Machine) recall(args []uint64) uint64 {
	if value, wasSet := m.remembered[m.settingOf(args)]; wasSet {
		return value
	}
	return args[2]
}

func (m *Machine) cudaPeekAtLastError([]uint64) uint64 {
	m.uncheckedLaunches = nil
	return m.status(m.lastError)
}

func (m *Machine) cudaGetLastError(args []uint64) uint64 {
	code := m.cudaPeekAtLastError(args)
	m.lastError = success
	return code
}

func (m *Machine) cudaDeviceSynchronize([]uint64) uint64 {
	if m.callback != nil {
		return m.status(m.refuseInCallback())
	}
	m.synchronize()
	return m.status(success)
}

// cudaDeviceReset frees all that the runtime allocated, destroys its streams and events, and forgets
// every setting and error.
func (m *Machine) cudaDeviceReset([]uint64) uint64 {
	m.synchronize()
	for _, b := range m.Space.Blocks {
		fromRuntime := b.Kind == memory.Device || b.Kind == memory.Managed || b.Kind == memory.Pinned
		if fromRuntime && !b.IsVar && b.FreedAt == 0 {
			m.freeAllocation(b)
			b.ByReset = true
		}
	}
	for _, life := range m.created {
		if life.destroyedAt == 0 {
			life.destroyedAt = m.callLine()
			life.byReset = true
		}
	}
	m.created = nil
	clear(m.remembered)
	clear(m.sharedLimits)
	m.lastError = success
	m.kernelFailure = success
	m.stickyError = success
	return success
}
