// Package sim runs Go kernels on a simulated GPU that explains their bugs.
//
// A kernel is a function of a [Thread]. It reaches device memory through
// buffers, which the host fills and reads by explicit copies:
//
//	gpu := sim.New(gpumodel.MustDevice("T4"))
//	v := gpu.Float32s("v", 10)
//	report := gpu.Launch(gpumodel.Launch1D(1, 32), func(t *sim.Thread) {
//		if i := t.BlockIdx.X*t.BlockDim.X + t.ThreadIdx.X; i < v.Len() {
//			v.Set(i, float32(i))
//		}
//	})
//
// What a kernel does wrong becomes a [Finding] of its [Report]. What the host
// does wrong, such as copying more than fits, panics with an error, as indexing
// past a slice's end does. The same launch always gives the same report. A GPU
// and its buffers are for one goroutine at a time.
package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/probe"
)

// The simulator's limits.
const (
	MaxThreads       = engine.MaxThreads // in a launch
	MaxElements      = 1 << 26           // in a buffer
	DefaultStepLimit = 100_000_000       // accesses, barriers or loop turns of one block
)

// SectorSize is the bytes in which today's cards move global memory.
const SectorSize = 32

// runHandle keeps [halt.Handle] out of the API of the types that embed it.
// Only package halt uses it, which the linter cannot see.
type runHandle = halt.Handle //nolint:unused

// probeHandle does the same for [probe.Handle].
type probeHandle = probe.Handle[Request] //nolint:unused

// GPU is a simulated card.
type GPU struct {
	runHandle   //nolint:unused
	probeHandle //nolint:unused
	settings    engine.Settings
	run         *engine.Run // during a launch
	lastReport  *Report     // of the latest launch
	keepsGoing  bool
	onAtomic    func()   // during a launch that runs backwards or overlapping
	steps       *stepLog // during [GPU.Step]
}

// New returns a GPU that keeps to the limits of device.
func New(device gpumodel.Device) *GPU {
	g := &GPU{settings: engine.Settings{Device: device, SegmentSize: SectorSize, StepLimit: DefaultStepLimit}}
	halt.Attach(g, &halt.Run{})
	return g
}

// launchSettings returns what the GPU's next launch runs under.
func (g *GPU) launchSettings() engine.Settings {
	settings := g.settings
	settings.Owner = halt.RunOf(g)
	if settings.Owner == nil { // a GPU that New did not make
		settings.Owner = &halt.Run{}
	}
	if !g.keepsGoing {
		settings.Patience = &engine.Patience{}
	}
	probes := probe.Of(g)
	settings.Backwards = probes.Backwards
	settings.Overlapping = probes.Overlapping
	if probes.OnRequest != nil {
		settings.OnRequest = func(r engine.Request) { probes.OnRequest(newRequest(r)) }
	}
	return settings
}

// Device returns the card that is simulated.
func (g *GPU) Device() gpumodel.Device { return g.settings.Device }

func (g *GPU) String() string { return "a simulated " + g.Device().Name }

// SetSegmentSize makes later launches count global memory in segments of so many
// bytes. Textbooks often count lines of 128.
func (g *GPU) SetSegmentSize(bytes int) {
	g.requireHost("SetSegmentSize")
	if err := checkSegmentSize(bytes); err != nil {
		panic(err)
	}
	g.settings.SegmentSize = bytes
}

func checkSegmentSize(bytes int) error {
	if !slices.Contains([]int{16, 32, 64, 128, 256}, bytes) {
		return fmt.Errorf("a segment is 16, 32, 64, 128 or 256 bytes, not %d", bytes)
	}
	return nil
}

// SetTrace chooses the blocks that later launches trace, numbered along x first.
// With none, they trace the first 256 threads' blocks and the last block.
func (g *GPU) SetTrace(blocks ...int) {
	g.requireHost("SetTrace")
	g.settings.TraceBlocks = append([]int(nil), blocks...)
}

// SetStepLimit sets how many steps a block may take before it counts as an
// endless loop.
func (g *GPU) SetStepLimit(steps int) {
	g.requireHost("SetStepLimit")
	if steps < 1 {
		panic(fmt.Errorf("the step limit must be at least 1, not %d", steps))
	}
	g.settings.StepLimit = int64(steps)
}

// SetKeepGoing says whether later launches and programs run to their end whatever
// is found. Otherwise they stop a few seconds' work after a kernel's first finding.
func (g *GPU) SetKeepGoing(keepGoing bool) {
	g.requireHost("SetKeepGoing")
	g.keepsGoing = keepGoing
}

// requireHost panics if a kernel is running.
func (g *GPU) requireHost(call string) {
	if g.run != nil {
		panic(errors.New(call + " is for host code, and cannot be called inside a kernel"))
	}
}

// Launch runs kernel once for each thread, and reports what happened. A launch
// that the device would refuse runs nothing, and gets a finding.
func (g *GPU) Launch(launch gpumodel.Launch, kernel func(t *Thread)) *Report {
	g.requireHost("Launch")
	if kernel == nil {
		panic(errors.New("Launch needs a kernel: a func(t *sim.Thread)"))
	}
	g.lastReport = ReportOf(g.execute(launch, kernel))
	return g.lastReport
}

// execute returns the finished run. It finishes it even if an interrupt is passing through, so that
// the buffers can be used again.
func (g *GPU) execute(launch gpumodel.Launch, kernel func(t *Thread)) *engine.Run {
	run, ok := engine.Start(g.launchSettings(), launch)
	defer run.Finish()
	switch {
	case !ok:
	case run.Overlapping:
		runOverlapping(g, run, kernel)
	default:
		newScheduler(g, run, kernel).runGrid()
	}
	return run
}
