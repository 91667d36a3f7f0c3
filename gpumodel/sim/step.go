package sim

import (
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
	"github.com/warpbook/warpbook/internal/probe"
)

// MaxSteps is the most steps that a [Stepper] holds. A longer run is cut to those around its findings, and the first
// and last of each warp.
const MaxSteps = replay.MaxSteps

// Stepper replays some blocks of a launch, forwards and backwards. A notebook shows it as one output. Its Save writes
// it as a page that works offline, and its Err says why there is nothing to replay.
type Stepper = replay.Stepper

// Step is [GPU.Launch] for a launch that is to be replayed, one access or barrier of a warp at a time. It records the
// given blocks, which are numbered along x first. With none, it records the first, and those with findings.
func (g *GPU) Step(launch gpumodel.Launch, kernel func(t *Thread), blocks ...int) *Stepper {
	g.requireHost("Step")
	steps := &stepLog{request: &replay.Request{Blocks: blocks}}
	g.steps = steps
	defer func() { g.steps = nil }()
	report := g.Launch(launch, kernel)
	if steps.recorder == nil {
		return replay.Failed("there is nothing to step through, since the launch did not run\n\n%v", report.Findings[0])
	}

	about := replay.About{
		Title: launch.CUDA(),
		Note: "A Go kernel shows its accesses and barriers. Its threads ran one after another between barriers, " +
			"and each lane has the values that its thread met.",
		Source:      probe.Of(g).Source,
		HowToChoose: "name its blocks, as in `gpu.Step(launch, kernel, %s)`",
	}
	if about.Source == nil {
		about.Source = func(string) string { return "" }
	}
	for _, finding := range report.Findings {
		about.Findings = append(about.Findings, finding.String())
	}
	return steps.recorder.Stepper(about)
}
