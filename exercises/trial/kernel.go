package trial

import (
	"math"
	"reflect"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
)

const (
	// MaxPictured is the most threads of a launch whose mapping is drawn.
	MaxPictured = 64
	blockSteps  = 2_000_000
	maxFindings = 4
)

func (r *runner) launch(input Input) Output {
	r.call = -1
	return Launch(r.signature, input, func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report {
		arguments, threadAt := r.arguments(input), 0
		for i, p := range r.signature.Params {
			if p.Type == KernelThread {
				threadAt = i
			} else if p.Type.IsBuffer() {
				arguments[i], buffers = reflect.ValueOf(buffers[0]), buffers[1:]
			}
		}
		halt.Attach(gpu, r.run)
		r.allow(input.Steps() + blockSteps)
		return gpu.Launch(input.Launch, func(t *sim.Thread) {
			arguments[threadAt] = reflect.ValueOf(t)
			r.function.Call(arguments)
		})
	})
}

// Launch makes an input's buffers, has launch run a kernel on them, and collects
// what it did.
func Launch(s Signature, input Input, launch func(gpu *sim.GPU, buffers []sim.Buffer) *sim.Report) Output {
	gpu := sim.New(gpumodel.MustDevice("7.5"))
	gpu.SetStepLimit(blockSteps)
	var buffers []sim.Buffer
	var readers []func() []float64
	for _, p := range s.Params {
		switch p.Type {
		case Float32s:
			b := gpu.Float32s(p.Name, input.Arrays[len(buffers)].Len)
			b.CopyIn(convert[float32](input.Arrays[len(buffers)].Values))
			buffers, readers = append(buffers, b), append(readers, func() []float64 { return convert[float64](b.CopyOut()) })
		case Int32s:
			b := gpu.Int32s(p.Name, input.Arrays[len(buffers)].Len)
			b.CopyIn(convert[int32](input.Arrays[len(buffers)].Values))
			buffers, readers = append(buffers, b), append(readers, func() []float64 { return convert[float64](b.CopyOut()) })
		}
	}
	report := launch(gpu, buffers)
	output := Output{Findings: report.Findings[:min(len(report.Findings), maxFindings)], Global: report.Global}
	for _, read := range readers {
		output.Arrays = append(output.Arrays, read())
	}
	if threads := input.Launch.Threads(); threads <= MaxPictured && len(buffers) > 0 {
		output.Calls = make([][]int, threads)
		for _, e := range report.Trace.Events {
			if e.Op != sim.Load && e.Space == sim.Global && e.Buffer == buffers[len(buffers)-1].Name() {
				thread := e.Block*input.Launch.Block.Count() + e.Thread
				output.Calls[thread] = append(output.Calls[thread], e.Index)
			}
		}
	}
	return output
}

// NotFinite stands for a NaN or an infinity in Output.Arrays, as JSON has neither.
const NotFinite = math.MaxFloat64

func convert[To, From float32 | float64 | int32](values []From) []To {
	converted, notFinite := make([]To, len(values)), float64(NotFinite)
	for i, v := range values {
		if converted[i] = To(v); math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			converted[i] = To(notFinite)
		}
	}
	return converted
}
