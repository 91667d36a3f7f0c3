package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// TracedLaunches is how many of a program's launches are traced.
const TracedLaunches = 32

// launch is the native behind <<<>>>. Its arguments are those of an [ir.Launch], and it returns the outcome.
func (m *Machine) launch(args []uint64) uint64 {
	number := args[0]
	grid := args[1]
	block := args[2]
	dynamicBytes := args[3]
	streamHandle := args[4]
	kernelArgs := args[5:]

	kernel := m.kernel(number)
	if kernel == nil || len(kernel.Params) != len(kernelArgs) {
		m.report(sim.Launch, m.callSite,
			"This launches a pointer that is not to such a kernel.\n"+
				"The launch fails with \"invalid device function\".\n"+
				"Set the pointer to a `__global__` function with these parameters.")
		return m.status(invalidFunction)
	}
	s, code := m.stream(streamHandle)
	if s == nil {
		return m.status(code)
	}
	if m.kernelFailure != success {
		return m.status(success) // a card runs nothing more once a kernel has failed
	}
	shape := gpumodel.NewLaunch(m.readDim3(grid), m.readDim3(block)).WithSharedMem(clampToInt(dynamicBytes))
	limit, hasLimit := m.sharedLimits[number]
	if hasLimit && shape.SharedMem > limit {
		return m.refuseOverLimit(kernel, shape.SharedMem, limit)
	}
	shape.OptIn = hasLimit && shape.SharedMem > 0
	if m.Auditor != nil && !m.Auditor.Admits(m.callSite, kernel, shape) {
		return success
	}

	m.flush() // the kernel may take long
	m.showProgress()
	earlier := m.order.End(s.Stream)
	what := "`" + kernel.Name + "`"
	run := m.runKernel
	if !kernel.Pos.InProgram() {
		what = "Thrust's kernel"
		run = m.runLibraryKernel
	}
	work := m.issue(s, what)
	restartClock := m.stopClock()
	result := run(kernel, shape, kernelArgs, &launchObserver{m: m, kernel: work})
	if !result.Refused {
		m.book(work, bookingOfLaunch(timing.Of(result.Run)))
	}
	restartClock()
	work.handover = result.Run.Handover()
	work.earlier = earlier
	m.settleLaunch(result)
	if result.Refused {
		return invalidValue
	}
	return success
}

// kernel returns the device's form of the kernel that a host pointer holds, or nil.
func (m *Machine) kernel(number uint64) *ir.Func {
	onHost := m.Host.Func(number)
	if onHost == nil || !onHost.Kernel || onHost.Body == nil {
		return nil
	}
	if m.Device == m.Host {
		return onHost
	}
	i := slices.IndexFunc(m.Device.Funcs, func(f *ir.Func) bool { return f.Key == onHost.Key && f.Body != nil })
	if i < 0 {
		token.Fail(m.callSite, "the kernel `%s` must exist both with and without `__CUDA_ARCH__`", onHost.Name)
	}
	return m.Device.Funcs[i]
}

func (m *Machine) readDim3(p uint64) gpumodel.Dim3 {
	const size = 4 // of an axis
	axis := func(i uint64) int {
		return int(memory.Load(m.checkedScalar(p+i*size, size, &m.callSite, reading), ir.UInt))
	}
	return gpumodel.Dim3{X: axis(0), Y: axis(1), Z: axis(2)}
}

// Launch runs a kernel on the scalars that carry its arguments. It must be called inside [Machine.Do].
func (m *Machine) Launch(kernel *ir.Func, shape gpumodel.Launch, args []uint64) *warp.Result {
	return m.runKernel(kernel, shape, args, nil)
}

func (m *Machine) runKernel(
	kernel *ir.Func, shape gpumodel.Launch, args []uint64, observer engine.Observer,
) *warp.Result {
	m.history.Launch = m.callSite
	m.checkSymbolArguments(kernel, args)
	m.launchCount++
	m.untilPoll -= stepsPerLaunch
	settings := m.Settings
	settings.Observer = observer
	if m.launchCount > TracedLaunches {
		settings.TraceBlocks = []int{}
	}
	result := m.GPU.Launch(settings, kernel, shape, args)
	m.noteShortGrid(result, args)
	m.Launched(result)
	return result
}

// settleLaunch applies the way in which a launch ended to the program that made it.
func (m *Machine) settleLaunch(result *warp.Result) {
	endless := false
	for _, fault := range result.Run.Faults {
		switch fault.Kind {
		case engine.Refused:
			m.settleRefusal(result, fault.Text)
		case engine.EndlessLoop:
			endless = true
		}
	}
	m.kernelFailure = uint64(result.Error)
	if result.Run.IsCut {
		m.stopEarly(m.callSite)
	}
	if endless {
		// A real program would hang at its next wait, so nothing after this would run.
		m.synchronize()
		m.exitWith(exitFailure)
	}
}
