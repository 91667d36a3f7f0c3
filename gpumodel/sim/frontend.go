package sim

import (
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// SettingsOf is for package cuda, which runs on the same memory and checks.
func SettingsOf(g *GPU) engine.Settings { return g.launchSettings() }

// AllocationOf is for package cuda: it returns the memory behind a buffer.
func AllocationOf(b Buffer) *engine.Allocation { return b.allocation() }

// ReportOf is for package cuda: it explains a finished run.
func ReportOf(run *engine.Run) *Report {
	r := &Report{
		Device:      run.Device,
		Launch:      run.Launch,
		BlocksRun:   run.BlocksDone,
		Findings:    []Finding{},
		Notes:       raceNotes(run),
		SegmentSize: run.SegmentSize,
		Approximate: run.Diverged,
		Trace:       takeTrace(run),
		Estimate:    newEstimate(run),
	}
	if run.IsCut {
		r.Notes = append(r.Notes, "The launch was stopped early, since a kernel has a finding and the rest would "+
			"take long. Its counts and results cover only the blocks that ran.")
	}
	for _, fault := range run.Faults {
		r.Findings = append(r.Findings, newFinding(run, fault))
	}
	for _, track := range run.Tracks {
		if track.Space != engine.Constant && !track.Freed && !track.Unlisted {
			r.add(newBufferUse(run, track))
		}
	}
	r.noteWriter(run)
	return r
}

// ExplanationOf is for package cuda, which sets a finding or a report among its own words.
func ExplanationOf(e interface{ explain() *prose.Doc }) *prose.Doc { return e.explain() }
