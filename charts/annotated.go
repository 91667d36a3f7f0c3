package charts

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// Annotated shows a CUDA C kernel's source, with the lane use, divergence, memory
// traffic and findings of each line. The profile is a launch's, or that of one of
// its warps or loop turns.
func Annotated(profile *cuda.Profile) *Figure {
	if profile == nil || len(profile.Lines) == 0 {
		return failf("no line of the kernel ran, so there is nothing to annotate")
	}
	var lines []SourceLine
	for _, l := range profile.Listing() {
		var notes, findings []string
		if l.Divergent > 0 {
			notes = append(notes, fmt.Sprintf("diverges %d of %d", l.Divergent, l.Branches))
		}
		if l.GlobalRequests > 0 {
			notes = append(notes, perRequest(l.Sectors, l.GlobalRequests, "sector"))
		}
		if l.SharedRequests > 0 {
			notes = append(notes, perRequest(l.Wavefronts, l.SharedRequests, "wavefront"))
		}
		for _, kind := range l.Findings {
			findings = append(findings, string(kind))
		}
		lines = append(lines, SourceLine{
			Number:  l.Number,
			Text:    l.Text,
			LaneUse: l.LaneUse(),
			Note:    strings.Join(notes, ", "),
			Finding: strings.Join(findings, ", "),
		})
	}
	title := profile.Kernel + ", line by line"
	if profile.Part != "" {
		title = profile.Kernel + ": " + profile.Part
	}
	return Source(lines).Title(title)
}

func perRequest(total, requests int, unit string) string {
	if total != requests {
		unit += "s"
	}
	return fmt.Sprintf("%.3g %s/request", float64(total)/float64(requests), unit)
}
