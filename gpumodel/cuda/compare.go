package cuda

import (
	"errors"
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/gpumodel/sim"
)

// LaunchReport returns the launch's report, so that [sim.Compare] takes a launch as it is.
func (l *Launch) LaunchReport() *sim.Report {
	if l == nil {
		return nil
	}
	return l.Report
}

// maxCompared is how many launches [Result.Compare] takes.
const maxCompared = 8

// Compare estimates which of the program's launches would be fastest, and says why. It leaves out those that repeat an
// earlier one, and takes at most eight: the first of each kernel before any others. To choose them yourself, pass some
// of Launches to [sim.Compare].
func (r *Result) Compare() sim.Comparison {
	if len(r.Launches) == 0 {
		return sim.Comparison{Err: errors.New("the program launched no kernel, so there is nothing to compare")}
	}
	distinct := r.distinctLaunches()
	chosen := map[*Launch]bool{}
	for _, launch := range slices.Concat(r.FirstLaunches(), distinct) {
		if len(chosen) < maxCompared {
			chosen[launch] = true
		}
	}
	var launches []sim.Launched
	for _, launch := range distinct {
		if chosen[launch] {
			launches = append(launches, launch)
		}
	}
	comparison := sim.Compare(launches...)
	if len(launches) < len(distinct) {
		comparison.Notes = append(comparison.Notes,
			fmt.Sprintf("These are %d of the program's %d different launches.", len(launches), len(distinct)))
	}
	return comparison
}

// distinctLaunches leaves out each launch that has the kernel, the shape and the estimate of an earlier one.
func (r *Result) distinctLaunches() (distinct []*Launch) {
	type likeness struct {
		name     string
		line     int
		relative float64
	}
	seen := map[likeness]bool{}
	for _, launch := range r.Launches {
		e := launch.Estimate
		if key := (likeness{name: e.Name, line: e.Line, relative: e.Relative}); !seen[key] {
			seen[key] = true
			distinct = append(distinct, launch)
		}
	}
	return distinct
}
