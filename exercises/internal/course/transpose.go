package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

const tile = 16

func init() {
	image := func(r *rand.Rand, width, height int) trial.Input {
		in := trial.Array{Len: width * height}
		for _, value := range r.Perm(in.Len) {
			in.Values = append(in.Values, float64(value+1))
		}
		return kernelCase(dim(width, height), dim(tile, tile), []int{width, height}, in, trial.Array{Len: in.Len})
	}
	add(judge.Exercise{
		ID: "transpose", Lesson: 8, Title: "A coalesced transpose",
		Declares: "func transpose(t *sim.Thread, in, out *sim.Float32s, width, height int)",
		Prompt:   "`in` has `height` rows of `width` elements; make `out` its transpose, with `width` rows of `height`. Blocks of 16 × 16 cover `in`. Both the loads and the stores must be coalesced: about 4 sectors a request.",
		Hints: []string{
			"A direct copy reads along a row but writes down a column. Go through a 16 × 16 tile of shared memory.",
			"After the barrier, swap the block's x and y to find the tile's place in `out`, but let `ThreadIdx.X` still run along a row.",
			"The turn happens in shared memory: write the tile by rows and read it by columns. Guard the two halves separately.",
		},
		Rules: judge.Kernel{
			Cures:  map[sim.Kind]string{sim.Uninitialized: "The thread reads a place in the tile that no thread filled. It must read the tile turned, with row and column swapped, under a guard for `out`'s own shape."},
			Checks: "Check that the tile is read turned, and that its place in `out` is turned too.",
			Cases: func(r *rand.Rand) []trial.Input {
				return []trial.Input{image(r, 3, 2), image(r, 16, 16), image(r, 48, 32), image(r, 17, 35), image(r, 1, 20)}
			},
			Random: func(r *rand.Rand) trial.Input { return image(r, between(r, 1, 40), between(r, 1, 40)) },
			Right: func(in trial.Input) []float64 {
				width, height := in.Args[0], in.Args[1]
				out := make([]float64, width*height)
				for i, value := range in.Arrays[0].Values {
					out[i%width*height+i/width] = value
				}
				return out
			},
			Property: func(in trial.Input, global sim.MemoryUse) (name, problem string) {
				if in.Args[0]%tile != 0 || in.Args[1]%tile != 0 {
					return "", "" // ragged rows straddle sectors whatever the kernel does
				}
				fewest := in.Args[0] * in.Args[1] * 4 / sim.SectorSize
				for i, traffic := range []sim.Traffic{global.Loads, global.Stores} {
					if traffic.Transactions > fewest*3/2 {
						return "uncoalesced", fmt.Sprintf("But the %s take %d sectors, %.3g a request, where %d would do. Neighbouring threads must use neighbouring elements on both sides.",
							[]string{"loads", "stores"}[i], traffic.Transactions, traffic.PerRequest(), fewest)
					}
				}
				return "", ""
			},
		},
	})
}
