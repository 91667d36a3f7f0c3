package frames

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/warpbook/warpbook/internal/explore"
)

func TestAnyControlsKeepToTheLimitAndEveryMoveHasAFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var all []explore.Control
		product := 1.0
		for range 1 + random.IntN(explore.MaxControls) {
			count := 2 + random.IntN(1<<random.IntN(12))
			slider := explore.NewSlider(explore.IntSlider, "n", 1, float64(count), 1)
			slider.Start = random.IntN(count)
			all = append(all, slider)
			product *= float64(count)
		}
		controls := plan(all)
		drawn := map[string]bool{}
		for _, stops := range combinations(controls) {
			drawn[fmt.Sprint(stops)] = true
		}
		if len(drawn) > MaxFrames || product <= MaxFrames && len(drawn) != int(product) {
			t.Fatalf("%v combinations get %d frames", product, len(drawn))
		}

		// This is the rule of frames.js.
		stops := make([]int, len(controls))
		for i, c := range controls {
			stops[i] = c.Start
			if c.positions[c.Start] != all[i].Start {
				t.Fatalf("a control starts at %d, and not at %d", c.positions[c.Start], all[i].Start)
			}
		}
		for range 20 {
			moved := random.IntN(len(controls))
			for i, c := range controls {
				if !c.IsCombined || !controls[moved].IsCombined {
					stops[i] = c.Start
				}
			}
			stops[moved] = random.IntN(len(controls[moved].positions))
			if !drawn[fmt.Sprint(stops)] {
				t.Fatalf("there is no frame for %v", stops)
			}
		}
	}
}
