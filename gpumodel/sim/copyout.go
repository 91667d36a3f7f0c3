package sim

import (
	"fmt"
	"os"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/probe"
)

// CopyOut is the last that the simulator sees of a Go program's results, so it counts as the host's
// reading of them. If it returns elements that nothing wrote, the launch that left them out gets a
// finding. That launch's report may have been shown already, so the finding is also printed.

// noteWriter has the buffers that a launch wrote, but not in full, remember its report.
func (r *Report) noteWriter(run *engine.Run) {
	for _, track := range run.Tracks {
		switch {
		case track.Space != engine.Global:
		case track.AllSet():
			track.Writer = nil
		case track.Written+track.AtomicOnly > 0:
			track.Writer = r
		}
	}
}

// checkCopyOut reports the elements of a buffer that nothing wrote.
func (g *GPU) checkCopyOut(memory *engine.Allocation) {
	report, wasWritten := memory.Writer.(*Report)
	if memory.Untouched() {
		report = g.lastReport
	}
	// After a launch with a finding, gaps are only to be expected.
	if memory.AllSet() || report == nil || !report.OK() {
		return
	}
	gaps := engine.Shortfall{Length: memory.Size / memory.ElemSize}
	for start, end := range memory.Gaps(0, memory.Size) {
		gaps.AddGap(start, end, memory.ElemSize)
	}
	if wasWritten && mayBeSpareRoom(gaps, report.Launch) {
		return
	}
	finding := unwrittenResult(memory.Name, gaps, report.Launch)
	report.Findings = append(report.Findings, finding)
	if show := probe.Of(g).Show; show != nil {
		show(finding)
	} else {
		fmt.Fprintln(os.Stderr, finding)
	}
}

// mayBeSpareRoom reports whether the gaps may be the end of a buffer that is larger than its
// contents, which the host will slice off. They are not if the launch ran out of threads there.
func mayBeSpareRoom(gaps engine.Shortfall, launch gpumodel.Launch) bool {
	return gaps.OnlyTail() && !gaps.RanOut(launch)
}

func unwrittenResult(name string, gaps engine.Shortfall, launch gpumodel.Launch) Finding {
	f := Finding{
		Kind:    Uninitialized,
		OnACard: "A real card gives whatever was left in that memory: garbage, or zeros by luck.",
		Lines:   []int{},
		Buffer:  name,
		Index:   gaps.Gaps[0][0],
	}
	if gaps.Unwritten == gaps.Length {
		f.Message = fmt.Sprintf("`%s.CopyOut()` returned a buffer to which nothing has written.", name)
		f.Cure = "Check that the kernel's results go to this buffer and not to another, " +
			"and that its guard lets threads through."
		return f
	}
	why, cure := gaps.Explain(launch)
	f.Message = fmt.Sprintf("`%s.CopyOut()` returned %s, which no thread wrote. %s", name, gaps.Elements(), why)
	f.Cure = cure
	return f
}
