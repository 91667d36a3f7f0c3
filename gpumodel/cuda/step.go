package cuda

import (
	"fmt"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Step chooses what [Result.Stepper] replays. The zero value is the first launch that has a finding, or else the first
// launch, and in it the first block and those with findings.
type Step struct {
	Launch int   // counting the program's launches from 1
	Blocks []int // numbered from 0, along x first
	Warps  []int // those whose steps are kept first if the run is cut; the stepper opens on the first of them
}

// stepping decides which of a program's launches are recorded, and which of those is kept.
type stepping struct {
	wanted  int // the launch, or 0
	request *replay.Request
	result  *Result
	// isSettled says that no later launch can take the place of the one that is kept.
	isSettled bool
}

// newStepping returns nil if step is.
func newStepping(step *Step, result *Result) *stepping {
	if step == nil {
		return nil
	}
	request := &replay.Request{Blocks: step.Blocks, Warps: step.Warps}
	return &stepping{wanted: step.Launch, request: request, result: result}
}

// newRecorder is for the launch that is about to begin. It returns nil if that is not to be recorded.
func (s *stepping) newRecorder(run *engine.Run) *replay.Recorder {
	number := s.result.LaunchCount + 1
	isCandidate := s.wanted == 0 && !s.isSettled && number <= host.TracedLaunches
	if number != s.wanted && !isCandidate {
		return nil
	}
	return replay.NewRecorder(s.request, run)
}

// add is told of the latest launch, unless that was sound and is not described.
func (s *stepping) add(ran *warp.Result, launch *Launch) {
	number := s.result.LaunchCount
	isFaulty := !ran.Refused && !launch.Report.OK()
	switch {
	case s.isSettled:
	case ran.Recorder != nil && (isFaulty || s.result.Stepper == nil):
		s.result.Stepper = ran.Recorder.Stepper(launch.about(ran, number))
		s.isSettled = isFaulty || s.wanted != 0
	case isFaulty && s.wanted == 0:
		s.isSettled = true
		s.result.addNote(fmt.Sprintf("Launch %d has a finding, but only the first %d were recorded. "+
			"Step through it with `--launch %[1]d`.", number, host.TracedLaunches))
	}
}

func (l *Launch) about(ran *warp.Result, number int) replay.About {
	about := replay.About{
		Title:       fmt.Sprintf("launch %d, %s%s", number, l.Kernel, ran.Shape.CUDA()),
		HowToChoose: fmt.Sprintf("add `--launch %d --block %%s`", number),
		Source: func(name string) string {
			if file := l.program.tree.files[name]; file != nil {
				return file.Text
			}
			return ""
		},
	}
	for _, finding := range l.Report.Findings {
		about.Findings = append(about.Findings, finding.String())
	}
	return about
}

// finish says why there is no stepper, if there is none.
func (s *stepping) finish() *sim.Stepper {
	launches := s.result.LaunchCount
	switch {
	case s.result.Stepper != nil:
		return s.result.Stepper
	case launches == 0:
		return replay.Failed("there is nothing to step through, since the program launched no kernel of its own")
	case s.wanted < 0 || s.wanted > launches:
		return replay.Failed("there is no launch %d to step through: the program made %s, numbered from 1",
			s.wanted, prose.Count(launches, "launch"))
	}
	return replay.Failed("there is nothing to step through, since the card refused the launch")
}
