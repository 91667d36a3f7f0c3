package host

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/order"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// This file has the natives behind Thrust, whose algorithms are C++ in the library's headers. An algorithm has its
// ranges checked here before it starts, so that a mistake is told in terms of the call, and not of an inner loop.

// thrustNatives returns the natives of Thrust, by their names.
func thrustNatives() map[string]native {
	return map[string]native{
		"__in_kernel":          func(*Machine, []uint64) uint64 { return 0 },
		"__thrustCheck":        (*Machine).checkRange,
		"__thrustCheckElement": (*Machine).checkElement,
		"__thrustCopy":         (*Machine).copyForThrust,
		"__thrustWait":         (*Machine).waitForThrust,
	}
}

const (
	thrustThrows       = "On a card, Thrust's kernel stops with an illegal address, and the call throws an exception.\n"
	thrustDoesNotCheck = "Thrust does not check: it uses or overwrites whatever lies there.\n"
)

// checkRange ends the program unless an algorithm could start on a range. One that is only too short gets a finding,
// and the accesses past its end are left out as they come.
func (m *Machine) checkRange(args []uint64) uint64 {
	// Two pointers that are so far apart belong to different blocks.
	const farApart = 1 << (memory.Shift - 2)

	first := args[0]
	count := int(int64(args[1]))
	size := int(args[2])
	onDevice := args[3] != 0
	wasChosen := args[4] != 0
	switch {
	case count == 0:
		return 0
	case count < 0 || count > farApart/size:
		m.report(sim.OutOfBounds, m.callSite,
			"The two ends of a range here belong to different arrays, or the end comes before the start.\n"+
				"A real program crashes, or works on memory that is not the array's.\n"+
				"Give Thrust the `begin()` and the `end()` of one vector, in that order.")
		m.exitWith(exitSegfault)
	}
	m.requireMemory(first)
	m.requireSide(m.Space.At(first), onDevice, wasChosen)

	b := m.Space.At(first)
	if !b.Holds(first, uint64(count*size)) {
		m.report(sim.OutOfBounds, m.callSite,
			"This call of Thrust needs %s from element %d of %v, which has %d.\n"+thrustDoesNotCheck+
				"An algorithm never makes a vector larger. Give each output, and each further input, "+
				"as many elements as the call uses, and keep a range's ends inside its array.",
			prose.Count(int64(count), "element"), b.Offset(first)/size, b, b.Size/size)
	}
	return 0
}

// requireMemory ends the program if Thrust was given a pointer that leads nowhere.
func (m *Machine) requireMemory(p uint64) {
	const outcome = "A real program crashes, or uses memory that is now another's.\n"
	switch b := m.Space.At(p); {
	case !b.KnownToHost():
		m.report(sim.InvalidPointer, m.callSite,
			"Thrust was given the elements of an empty vector here, or a null or unset pointer.\n"+
				"A real program crashes.\n"+
				"Writing an element never makes a vector larger. Give it its size first, "+
				"as in `thrust::device_vector<float> v(n)` or `v.resize(n)`.")
	case b.FreedAt != 0:
		m.report(sim.InvalidPointer, m.callSite,
			"Thrust was given %v, which was freed on line %d.\n"+outcome+
				"A vector frees its memory when it ends, and when it grows. Take its iterators and pointers afresh "+
				"after that, and free memory of your own only after its last use.",
			b, b.FreedAt)
	default:
		return
	}
	m.exitWith(exitSegfault)
}

// requireSide ends the program if an algorithm runs on a side that cannot reach b.
func (m *Machine) requireSide(b *memory.Block, onDevice, wasChosen bool) {
	switch {
	case onDevice && b.Checked == nil:
		m.report(sim.InvalidPointer, m.callSite,
			"This call of Thrust runs on the device, but was given %v, which is the host's.\n"+thrustThrows+
				"Keep all of a call's ranges on one side: only `thrust::copy` with no policy goes between the two. "+
				"Copy the data into a `thrust::device_vector`, or work on the host with `thrust::host`.",
			b)
		m.exitWith(exitAborted)
	case onDevice || b.OnHost():
	case wasChosen:
		m.report(sim.InvalidPointer, m.callSite,
			"This call of Thrust was told to run on the host, but was given %v.\n"+
				"A real program stops with a segmentation fault.\n"+
				"Make the policy `thrust::device`, or copy the data into a `thrust::host_vector` first.",
			b)
		m.exitWith(exitSegfault)
	default:
		m.report(sim.InvalidPointer, m.callSite,
			"This call of Thrust was given a plain pointer to %v. Thrust goes by the types of its arguments, "+
				"and takes a plain pointer for the host's.\n"+
				"A real program stops with a segmentation fault.\n"+
				"Wrap the pointer, as in `thrust::device_pointer_cast(p)`. Or, if all the ranges are on the device, "+
				"pass `thrust::device` as the first argument.",
			b)
		m.exitWith(exitSegfault)
	}
}

func (m *Machine) checkElement(args []uint64) uint64 {
	p := args[0]
	size := int(args[1])
	m.requireMemory(p)
	switch b := m.Space.At(p); {
	case b.Checked == nil:
		m.report(sim.InvalidPointer, m.callSite,
			"This goes through a `thrust::device_ptr` to %v, which is the host's.\n"+
				"On a card the copy fails, and Thrust throws an exception.\n"+
				"A `device_ptr` moves no data. Wrap memory from `cudaMalloc`, or use a `thrust::device_vector`.",
			b)
		m.exitWith(exitAborted)
	case b.Holds(p, uint64(size)):
		return 1
	default:
		m.report(sim.OutOfBounds, m.callSite,
			"Host code used element %d of %v, which has %d.\n"+
				"Thrust does not check: it uses whatever lies there, or throws an exception.\n"+
				"Keep the index below the vector's `size()`. Its `end()` lies just past the last element, and is also "+
				"what a search gives when it finds nothing.",
			b.Offset(p)/size, b, b.Size/size)
	}
	return 0
}

// copyForThrust copies nothing if an end is too short, which has its finding.
func (m *Machine) copyForThrust(args []uint64) uint64 {
	to := args[0]
	from := args[1]
	bytes := args[2]
	if bytes == 0 || !m.Space.At(to).Holds(to, bytes) || !m.Space.At(from).Holds(from, bytes) {
		return 0
	}
	m.requireMemory(to)
	m.requireMemory(from)
	s := m.streamForThrust(args[3])
	work := m.issue(s, "Thrust's copy")
	m.book(work, m.bookingOfCopy(to, from, bytes))
	defer m.stopClock()()
	m.addUse(work.use(order.Read), from, bytes)
	m.addUse(work.use(order.Write), to, bytes)
	m.auditCopy(to, from, bytes)
	m.transferBytes(to, from, bytes)
	return m.waitForThrust(args[3:])
}

// streamForThrust ends the program if a handle names no stream. The real Thrust throws an exception.
func (m *Machine) streamForThrust(handle uint64) *stream {
	s, _ := m.stream(handle)
	if s == nil {
		m.exitWith(exitAborted)
	}
	return s
}

func (m *Machine) waitForThrust(args []uint64) uint64 {
	s := m.streamForThrust(args[0])
	m.waitFor(m.order.End(s.Stream), "Thrust on line %d waits only for its own stream.")
	if m.stickyError != success {
		m.exitWith(exitAborted)
	}
	return 0
}

// runLibraryKernel is runKernel for one of Thrust's. It is not counted or traced as a launch of the program's, and what
// happens in the library's code is put on the line of the call.
func (m *Machine) runLibraryKernel(
	kernel *ir.Func, shape gpumodel.Launch, args []uint64, observer engine.Observer,
) *warp.Result {
	m.history.Launch = m.callSite
	m.untilPoll -= stepsPerLaunch
	settings := m.Settings
	settings.Observer = observer
	settings.TraceBlocks = []int{}
	result := m.GPU.LaunchFor(m.callSite, settings, kernel, shape, args)

	shortRange := m.findingAt(sim.OutOfBounds, m.callSite)
	if slices.ContainsFunc(m.Findings, likeThis(shortRange)) {
		isOverrun := func(f *engine.Fault) bool { return f.Kind == engine.OutOfBounds }
		result.Run.Faults = slices.DeleteFunc(result.Run.Faults, isOverrun)
	}
	m.Launched(result)
	return result
}
