package charts

import (
	"errors"
	"fmt"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// checkAccess says why one warp's access cannot be drawn, if it cannot.
func checkAccess(access sim.WarpAccess) error {
	if err := access.Err(); err != nil {
		return err
	}
	if activeLanes(access) == 0 {
		return errors.New("no lane takes part in this access, so there is nothing to draw; try sim.Strided(4, 0, 1)")
	}
	return nil
}

func activeLanes(access sim.WarpAccess) int {
	active := 0
	for _, offset := range access.Offsets {
		if offset != sim.IdleLane {
			active++
		}
	}
	return active
}

// laneWords says how many lanes ask for how much.
func laneWords(access sim.WarpAccess) string {
	return count(activeLanes(access), "lane") + " of " + count(access.Size, "byte")
}

// strideWords names an access by the step between its first two lanes, if all keep it.
func strideWords(access sim.WarpAccess) string {
	offsets := access.Offsets
	if len(offsets) < 2 {
		return "One lane"
	}
	step := offsets[1] - offsets[0]
	for lane := 2; lane < len(offsets); lane++ {
		if offsets[lane]-offsets[lane-1] != step {
			return "Scattered"
		}
	}
	name := "Stride " + figure.Count(step/access.Size)
	if offsets[0] != 0 {
		name += fmt.Sprint(" from element ", offsets[0]/access.Size)
	}
	return name
}
