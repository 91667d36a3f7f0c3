package cuda

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Result is what a program did.
type Result struct {
	Device     string `json:"device"`
	Output     string `json:"-"`
	ExitStatus int    `json:"exit_status"`
	// StoppedEarly says that the program was not run to its end, since a kernel has a finding. See
	// [sim.GPU.SetKeepGoing].
	StoppedEarly bool `json:"stopped_early,omitempty"`
	// Findings are those of every launch, each cause once, and then those of host code.
	Findings    []sim.Finding `json:"findings"`
	Launches    []*Launch     `json:"launches"`
	LaunchCount int           `json:"launch_count"`
	Notes       []string      `json:"notes"` // on likely mistakes, and where the simulator is not a card
	// Stepper replays the launch that [Options.Step] chose. It is nil if that is.
	Stepper *sim.Stepper `json:"-"`
}

// addFinding adds a launch's finding, unless an earlier launch had one with the same cause.
func (r *Result) addFinding(finding sim.Finding) {
	i := slices.IndexFunc(r.Findings, func(old sim.Finding) bool { return haveOneCause(old, finding) })
	if i < 0 {
		r.Findings = append(r.Findings, finding)
		return
	}
	lines := slices.Concat(r.Findings[i].Lines, finding.Lines)
	if len(lines) > 0 {
		slices.Sort(lines)
		r.Findings[i].Lines = slices.Compact(lines)
	}
}

func haveOneCause(a, b sim.Finding) bool {
	if a.Kind != b.Kind || a.Source != b.Source || a.Buffer != b.Buffer {
		return false
	}
	// Which lines a race reaches depends on each launch's data. As within a launch, one line in common is enough.
	sharesALine := slices.ContainsFunc(a.Lines, func(line int) bool { return slices.Contains(b.Lines, line) })
	return slices.Equal(a.Lines, b.Lines) || a.Kind == sim.Race && sharesALine
}

func (r *Result) addNote(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// addOutcome adds what host code came to.
func (r *Result) addOutcome(outcome host.Outcome, device gpumodel.Device) {
	r.ExitStatus = outcome.Status
	r.Findings = append(r.Findings, outcome.Findings...)
	for _, note := range outcome.Notes {
		isInACure := func(f sim.Finding) bool { return strings.Contains(f.Cure, note) }
		if !slices.ContainsFunc(r.Findings, isInACure) {
			r.addNote(note)
		}
	}
	if at := outcome.StoppedEarlyAt; at.File != nil {
		r.StoppedEarly = true
		r.addNote(fmt.Sprintf("The program was stopped early, on line %d, so that you need not wait for its findings. "+
			"The rest of it was not checked. `warpbook cuda` and `%%%%cuda` run it to its end with `--keep-going`.",
			at.Line))
	}
	if outcome.ReadClock {
		r.addNote("The times that this program measured are not real ones. Kernels and copies took their estimates. " +
			"Host code took a nanosecond for each turn of a loop, which is no estimate of any CPU: " +
			"a speed-up of the GPU over the host that is worked out from these times means nothing.")
		r.noteCardOfTimes(timing.CardOf(device))
	}
	if outcome.LostText {
		r.addNote("A kernel printed, but the program ended without waiting for it, so the text is lost, " +
			"as on a card. Call `cudaDeviceSynchronize()` after the launch.")
	}
	if outcome.GuessedProperties {
		r.addNote("The card's clock rates, bus width and cache size are not modelled: " +
			"the program was given an H100's. So were its texture limits, and the features that it is said to support.")
	}
	if outcome.GuessedMemory {
		r.addNote("The size of this card's memory is not known: the program was given an H100's.")
	}
	if outcome.GuessedSMs {
		r.addNote("The number of this card's SMs is not known: the program was told that it has 1.")
	}
	if outcome.GuessedRegisters {
		r.addNote(fmt.Sprintf("Only nvcc knows the registers, local memory and constant memory that a kernel uses. "+
			"`cudaFuncGetAttributes` gave %d registers, and none of that memory.", host.AssumedRegisters))
	}
	if outcome.AskedOccupancy {
		r.addNote("The occupancy query counted threads, blocks and shared memory. " +
			"Registers, which only nvcc knows, may lower it.")
	}
}

func (r *Result) noteCardOfTimes(card timing.Card) {
	switch {
	case card.IsGuessed:
		r.addNote("This card's rates are not known, so only the ratios of its kernels' times mean anything.")
	case !card.IsChecked():
		r.addNote("The estimates were checked against an H100, and not against this card.")
	}
}

// OK reports whether the program ended with status 0 and no finding.
func (r *Result) OK() bool { return r.ExitStatus == 0 && len(r.Findings) == 0 }

func (r *Result) String() string { return r.explain().String() }

// Markdown shows the output and the findings for a notebook.
func (r *Result) Markdown() string { return r.explain().Markdown() }

func (r *Result) explain() *prose.Doc {
	const maxOutputShown = 1 << 16
	var doc prose.Doc
	if r.Output != "" {
		doc.Code(prose.Clip(strings.TrimSuffix(r.Output, "\n"), maxOutputShown))
	}
	for _, finding := range r.Findings {
		doc.Append(sim.ExplanationOf(finding))
	}
	doc.Lines(append([]string{r.summary()}, r.Notes...)...)
	return &doc
}

func (r *Result) summary() string {
	launches := prose.Count(r.LaunchCount, "launch")
	findings := "no findings"
	if len(r.Findings) > 0 {
		findings = prose.Count(len(r.Findings), "finding")
	}
	summary := fmt.Sprintf("The program made %s on the simulated %s, with %s.", launches, r.Device, findings)
	if r.ExitStatus != 0 {
		summary += fmt.Sprintf(" It ended with status %d.", r.ExitStatus)
	}
	return summary
}

// FirstLaunches returns the first launch of each kernel.
func (r *Result) FirstLaunches() (first []*Launch) {
	seen := map[string]bool{}
	for _, launch := range r.Launches {
		if !seen[launch.Kernel] {
			seen[launch.Kernel] = true
			first = append(first, launch)
		}
	}
	return first
}
