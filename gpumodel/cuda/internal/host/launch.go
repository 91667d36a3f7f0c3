package host

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// TracedLaunches is how many of a program's launches are traced.
const TracedLaunches = 32

const launchCost = 2000 // steps

// kernel returns the device's form of the kernel that a host pointer holds, or nil.
func (m *Machine) kernel(number uint64) *ir.Func {
	f := m.Host.Func(number)
	if f == nil || !f.Kernel || f.Body == nil {
		return nil
	}
	if m.Device == m.Host {
		return f
	}
	i := slices.IndexFunc(m.Device.Funcs, func(other *ir.Func) bool { return other.Key == f.Key && other.Body != nil })
	if i < 0 {
		token.Fail(m.at, "the kernel `%s` must exist both with and without `__CUDA_ARCH__`", f.Name)
	}
	return m.Device.Funcs[i]
}

func (m *Machine) dim3(p uint64) gpumodel.Dim3 {
	axis := func(i uint64) int { return int(memory.Load(m.missed(p+4*i, 4, &m.at, "read"), ir.UInt)) }
	return gpumodel.Dim3{X: axis(0), Y: axis(1), Z: axis(2)}
}

func (m *Machine) launch(a []uint64) uint64 {
	kernel := m.kernel(a[0])
	if kernel == nil || len(kernel.Params) != len(a)-4 {
		m.report(sim.Launch, m.at, "This launches a pointer that is not to such a kernel.\nThe launch fails with \"invalid device function\".")
		return m.status(invalidFunction)
	}
	if m.failure != success {
		return m.status(success)
	}
	shape := gpumodel.NewLaunch(m.dim3(a[1]), m.dim3(a[2])).WithSharedMem(int(min(a[3], math.MaxInt32)))
	shape.OptIn = m.optedIn[a[0]] >= shape.SharedMem && shape.SharedMem > 0
	m.flush()
	result := m.Launch(kernel, shape, a[4:])
	for _, fault := range result.Run.Faults {
		switch {
		case fault.Kind != engine.Refused:
		case m.GPU.Steps < 0:
			m.outOfSteps(m.at)
		case !result.Refused || m.Settings.Device.Check(result.Run.Launch).Err() == nil && kernel.MaxThreads == 0:
			token.Fail(m.at, "%s", strings.ReplaceAll(fault.Text, "\n", " "))
		default:
			m.refused(kernel, fault.Text)
		}
	}
	if m.failure = uint64(result.Error); slices.ContainsFunc(result.Run.Faults, func(f *engine.Fault) bool { return f.Kind == engine.EndlessLoop }) {
		m.synchronize()
		m.crash(1)
	}
	return 0
}

func (m *Machine) refused(kernel *ir.Func, why string) {
	m.lastError = invalidValue
	if n := len(m.unchecked); n > 0 && m.unchecked[n-1].Lines[0] == int(m.at.Line) {
		m.unchecked[n-1].Count++
		return
	}
	m.unchecked = append(m.unchecked, sim.Finding{
		Kind: sim.Launch, Source: m.at.File.Name, Lines: []int{int(m.at.Line)}, Count: 1,
		Message: fmt.Sprintf("The launch of `%s` was refused, and the program never asked why.\n%s", kernel.Name, why),
		OnACard: "A real program carries on without a word, as if the kernel had done nothing.",
		Cure:    "Call `cudaGetLastError()` after every launch; `cudaDeviceSynchronize()` does not report this.",
	})
}

// Launch runs a kernel on the scalars that carry its arguments.
func (m *Machine) Launch(kernel *ir.Func, shape gpumodel.Launch, args []uint64) *warp.Result {
	// Findings call a buffer what the kernel calls it.
	for i, v := range slices.Backward(kernel.Params) {
		if b := m.Space.At(args[i]); v.Type.Kind == ir.Pointer && b.Checked != nil && !b.IsVar && v.Name != "" {
			b.Checked.Name, b.Checked.ElemSize = v.Name, v.Type.Elem.Innermost().Size()
		}
	}
	settings := m.Settings
	if m.launches++; m.launches > TracedLaunches {
		settings.TraceBlocks = []int{}
	}
	m.untilPoll -= launchCost
	result := m.GPU.Launch(settings, kernel, shape, args)
	for _, track := range result.Run.Tracks {
		if track.Written+track.AtomicOnly > 0 {
			m.await(track.Allocation)
		}
	}
	m.Launched(result)
	return result
}

// await keeps the host from managed memory that a kernel wrote, until it has waited.
func (m *Machine) await(a *engine.Allocation) {
	if b := m.Space.Shared[a]; b != nil && b.Reach != 0 {
		b.Reach, m.inFlight = 0, append(m.inFlight, b)
	}
}

// finish is what happens when the process ends.
func (m *Machine) finish() {
	m.Findings, m.LostText = append(m.Findings, m.unchecked...), len(m.GPU.Printed) > 0
}

func deviceFunction(name string) native {
	switch name {
	case "__property":
		return func(m *Machine, a []uint64) uint64 { return uint64(m.property(m.text(a[0], -1), a[1])) }
	case "__deviceName":
		return func(m *Machine, a []uint64) uint64 {
			name := m.Settings.Device.Name
			if m.isH100() {
				name = "NVIDIA H100 80GB HBM3"
			} else {
				m.Guessed = true
			}
			return m.putText(a[0], 256, []byte(name))
		}
	case "cudaMemGetInfo":
		return func(m *Machine, a []uint64) uint64 {
			total := m.property("totalGlobalMem", 0)
			m.poke(a[0], 8, uint64(total-m.Space.Used))
			m.poke(a[1], 8, uint64(total))
			return m.status(success)
		}
	case "cudaFuncSetAttribute":
		return func(m *Machine, a []uint64) uint64 {
			const dynamicShared = 8
			kernel := m.kernel(a[0])
			if kernel == nil || a[1] == dynamicShared && int(a[2])+m.GPU.StaticShared(kernel) > m.property("sharedMemPerBlockOptin", 0) {
				return m.status(invalidValue)
			}
			if a[1] == dynamicShared {
				m.optedIn[a[0]] = int(a[2])
			}
			return m.status(success)
		}
	case "__blocksPerSM":
		return func(m *Machine, a []uint64) uint64 {
			kernel := m.kernel(a[0])
			if kernel == nil {
				m.status(invalidFunction)
				return 0
			}
			m.AskedOccupancy = true
			shared := int(min(a[2], math.MaxInt32)) + m.GPU.StaticShared(kernel)
			if shared > m.Settings.Device.MaxSharedMem && m.optedIn[a[0]] < int(a[2]) {
				return 0
			}
			return uint64(m.Settings.Device.Occupancy(int(a[1]), 0, shared).BlocksPerSM)
		}
	}
	return nil
}

func (m *Machine) isH100() bool {
	d := m.Settings.Device
	return d.CC == "9.0" && d.SMs == 132 && strings.Contains(d.Name, "H100")
}

// The properties that the model of a card lacks, as an H100 gives them.
var h100Properties = map[string]int{
	"totalGlobalMem": 85017493504, "totalConstMem": 65536, "memPitch": math.MaxInt32, "textureAlignment": 512, "warpSize": gpumodel.WarpSize,
	"clockRate": 1980000, "memoryClockRate": 2619000, "memoryBusWidth": 5120, "l2CacheSize": 50 << 20, "asyncEngineCount": 3,
	"deviceOverlap": 1, "concurrentKernels": 1, "canMapHostMemory": 1, "unifiedAddressing": 1, "managedMemory": 1,
	"concurrentManagedAccess": 1, "cooperativeLaunch": 1, "ECCEnabled": 1,
}

func (m *Machine) property(name string, axis uint64) int {
	d := m.Settings.Device
	var major, minor int
	_, _ = fmt.Sscanf(d.CC, "%d.%d", &major, &minor) // a made-up card has 0.0
	along := func(d gpumodel.Dim3) int { return [3]int{d.X, d.Y, d.Z}[axis%3] }
	if value, known := map[string]int{
		"major": major, "minor": minor, "multiProcessorCount": max(d.SMs, 1), "maxThreadsDim": along(d.MaxBlockDim), "maxGridSize": along(d.MaxGridDim),
		"maxThreadsPerBlock": d.MaxThreadsPerBlock, "maxThreadsPerMultiProcessor": d.MaxThreadsPerSM, "maxBlocksPerMultiProcessor": d.MaxBlocksPerSM,
		"regsPerBlock": d.MaxRegsPerBlock, "regsPerMultiprocessor": d.RegsPerSM, "sharedMemPerBlock": d.MaxSharedMem,
		"sharedMemPerBlockOptin": max(d.MaxSharedMemOptIn, d.MaxSharedMem), "sharedMemPerMultiprocessor": d.SharedMemPerSM, "reservedSharedMemPerBlock": d.SharedMemReserve,
	}[name]; known {
		return value
	}
	return h100Properties[name]
}
