package trial

import (
	"cmp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/cudalab"
	"github.com/warpbook/warpbook/internal/prose"
)

// addReport adds what a launch in either language cost.
func addReport(costs *cudalab.Costs, report *sim.Report) {
	for _, buffer := range report.Buffers {
		traffic, atomics := cudalab.GlobalSectors, cudalab.GlobalAtomics
		if buffer.Space == sim.Shared {
			traffic, atomics = cudalab.SharedWavefronts, cudalab.SharedAtomics
		}
		for _, site := range buffer.Sites {
			line := cudalab.Line{Source: site.Source, Number: site.Line}
			costs.Add(traffic, line, float64(site.Transactions))
			if site.Op == sim.Atomic {
				costs.Add(atomics, line, float64(wordsIn(site.Bytes)))
			}
		}
	}
	if e := report.Estimate; e != nil {
		costs.Add(cudalab.Estimate, cudalab.Line{Source: e.Source, Number: e.Line}, cmp.Or(e.Microseconds, e.Relative))
	}
}

// addBranches adds what only a launch in CUDA C counts.
func addBranches(costs *cudalab.Costs, launch *cuda.Launch) {
	for _, line := range launch.Profile.Lines {
		place := cudalab.Line{Source: line.Source, Number: line.Number}
		costs.Add(cudalab.DivergentBranches, place, float64(line.Divergent))
	}
}

// quoteCosts gives the entries the text of their lines, where those are in the cells.
func quoteCosts(costs *cudalab.Costs, cells []Cell) {
	lines := map[string][]string{} // by source
	for i := range costs.Entries {
		entry := &costs.Entries[i]
		if lines[entry.Source] == nil {
			isSource := func(c Cell) bool { return c.Name == entry.Source || c.SavedAs == entry.Source }
			if at := slices.IndexFunc(cells, isSource); at >= 0 {
				lines[entry.Source] = strings.Split(cells[at].Source, "\n")
			}
		}
		if text := lines[entry.Source]; 0 < entry.Number && entry.Number <= len(text) {
			entry.Text = prose.SourceLine(text[entry.Number-1])
		}
	}
}

// withQuotedCosts is [quoteCosts] for each output of a result.
func withQuotedCosts(result Result, cells []Cell) Result {
	for _, output := range result.Outputs {
		if output.Costs != nil {
			quoteCosts(output.Costs, cells)
		}
	}
	return result
}
