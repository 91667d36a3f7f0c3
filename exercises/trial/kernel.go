package trial

import (
	"encoding/binary"
	"math"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/probe"
)

// MaxPictured is the most threads of a launch whose mapping is drawn.
const MaxPictured = 64

// NotFinite stands for a NaN or an infinity in Output.Arrays, as JSON has neither.
const NotFinite = math.MaxFloat64

// noBlock is the number of a block that no launch has.
const noBlock = -1

// Launch makes an input's buffers, has launch run a kernel on them, and collects
// what it did. It does so again if the order of the threads may matter, or what the
// first launch left behind.
func Launch(s Signature, input Input, launch func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report) Output {
	gpu, buffers := prepare(s, input)
	if len(buffers) == 0 {
		return outputOf(launch(gpu, nil), nil)
	}
	last := buffers[len(buffers)-1]
	tally := newTally(input, buffers)
	probe.Of(gpu).OnRequest = tally.add
	isPictured := input.Launch.Threads() <= MaxPictured
	if isPictured {
		gpu.SetTrace()
	}

	report := launch(gpu, buffers)

	output := outputOf(report, buffers)
	output.Work = tally.summary(report, last)
	output.Costs = new(cudalab.Costs)
	addReport(output.Costs, report)
	if isPictured {
		output.Calls = writesByThread(input.Launch, report, last)
	}
	if !report.OK() {
		return output
	}
	if tally.changedOwnMemory {
		fresh := buffersFor(gpu, s, input)
		output.Again = new(outputOf(launch(gpu, fresh), fresh))
	}
	// Atomics never race with each other, so no finding says that their order matters.
	if report.Global.Atomics.Requests+report.Shared.Atomics.Requests > 0 {
		output.Backwards = launchReordered(s, input, launch, order{Backwards: true})
	}
	if output.Backwards != nil && report.Global.Atomics.Requests > 0 {
		output.Overlapping = launchReordered(s, input, launch, order{Overlapping: true})
	}
	return output
}

// prepare returns a GPU that traces nothing, since that is slow, and an input's buffers on it.
func prepare(s Signature, input Input) (*sim.GPU, []sim.Buffer) {
	gpu := sim.New(gpumodel.MustDevice("7.5"))
	gpu.SetStepLimit(blockSteps + int(input.extraSteps())/input.Launch.Grid.Count())
	gpu.SetTrace(noBlock)
	gpu.SetKeepGoing(true) // An answer has limits of its own.
	return gpu, buffersFor(gpu, s, input)
}

func buffersFor(gpu *sim.GPU, s Signature, input Input) (buffers []sim.Buffer) {
	for _, param := range s.Params {
		if param.Type.IsBuffer() {
			array := input.Arrays[len(buffers)]
			buffers = append(buffers, copyIn(gpu, param, array))
		}
	}
	return buffers
}

func outputOf(report *sim.Report, buffers []sim.Buffer) Output {
	output := Output{
		Findings:  report.Findings[:min(len(report.Findings), maxFindings)],
		Unchecked: report.Notes,
		Global:    report.Global,
	}
	for _, buffer := range buffers {
		output.Arrays = append(output.Arrays, copyOut(buffer))
	}
	return output
}

// An order is the probes that say how a launch's threads are to run.
type order = probe.Probes[sim.Request]

// launchReordered runs a kernel in another order than the usual one. It returns nil if the kernel
// then hangs: it waits for an earlier block, which a card does begin first.
func launchReordered(s Signature, input Input, launch func(*sim.GPU, []sim.Buffer) *sim.Report, o order) *Output {
	gpu, buffers := prepare(s, input)
	*probe.Of(gpu) = o
	report := launch(gpu, buffers)
	if report.BlocksRun < input.Launch.Grid.Count() {
		return nil
	}
	return new(outputOf(report, buffers))
}

// copyIn makes the buffer for a parameter, and gives it the array's values.
func copyIn(gpu *sim.GPU, param Field, array Array) sim.Buffer {
	switch param.Type {
	case Int32s:
		buffer := gpu.Int32s(param.Name, array.Len)
		buffer.CopyIn(convert[int32](array.Values))
		return buffer
	case Bytes:
		buffer := gpu.Bytes(param.Name, array.Len)
		buffer.CopyIn(convert[byte](array.Values))
		return buffer
	case Float64s:
		buffer := gpu.Float64s(param.Name, array.Len)
		buffer.CopyIn(array.Values)
		return buffer
	}
	buffer := gpu.Float32s(param.Name, array.Len)
	buffer.CopyIn(convert[float32](array.Values))
	return buffer
}

// bytesOf returns an array as it lies in the memory of a buffer of some type.
func bytesOf(t Type, array Array) []byte {
	var elements any = array.Values
	switch t {
	case Int32s:
		elements = convert[int32](array.Values)
	case Bytes:
		elements = convert[byte](array.Values)
	case Float32s:
		elements = convert[float32](array.Values)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, elements) // It fails only for other types.
	return data
}

// copyOut returns the values of a buffer that copyIn made.
func copyOut(buffer sim.Buffer) []float64 {
	// It is for the judge to say what is wrong with an element that was left out, so CopyOut must not.
	memory := sim.AllocationOf(buffer)
	memory.MarkSet(0, memory.Size)
	switch buffer := buffer.(type) {
	case *sim.Int32s:
		return convert[float64](buffer.CopyOut())
	case *sim.Bytes:
		return convert[float64](buffer.CopyOut())
	case *sim.Float64s:
		return convert[float64](buffer.CopyOut())
	}
	return convert[float64](buffer.(*sim.Float32s).CopyOut())
}

func convert[To, From float32 | float64 | int32 | byte](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		wide := float64(value)
		if math.IsNaN(wide) || math.IsInf(wide, 0) {
			wide = NotFinite
		}
		converted[i] = To(wide)
	}
	return converted
}

// writesByThread returns the elements of a buffer that each thread of a launch wrote.
func writesByThread(l gpumodel.Launch, report *sim.Report, buffer sim.Buffer) [][]int {
	writes := make([][]int, l.Threads())
	for _, event := range report.Trace.Events {
		inBuffer := event.Space == sim.Global && event.Buffer == buffer.Name()
		if inBuffer && event.Op != sim.Load {
			thread := event.Block*l.Block.Count() + event.Thread
			writes[thread] = append(writes[thread], event.Index)
		}
	}
	return writes
}
