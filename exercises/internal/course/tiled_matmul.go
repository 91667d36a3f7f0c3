package course

import (
	"fmt"
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	square := func(r *rand.Rand, n int) trial.Input {
		return kernelCase(dim(n, n), dim(tile, tile), oneArg(n), digits(r, n*n), digits(r, n*n), trial.Array{Len: n * n})
	}
	add(judge.Exercise{
		ID: "tiled-matmul", Lesson: 8, Title: "Tiled matrix multiplication",
		Declares: "func matMul(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt:   "Compute `c = a × b` for `n` × `n` row-major matrices, with a 16 × 16 block for each tile of `c`. Each block may load an element of `a` or `b` from global memory only once. `n` need not be a multiple of 16.",
		Hints: []string{
			"Walk along the tiles. In each step every thread loads one element of `a` and one of `b` into shared tiles, or 0 if it is outside the matrix.",
			"Each step needs two barriers: one before the tiles are read, and one before they are overwritten.",
			"A thread outside `c` still helps to load, so guard only its final store.",
		},
		Rules: judge.Kernel{
			Checks: "Check that a tile's places outside the matrix hold 0.",
			Cures:  map[sim.Kind]string{sim.Race: "Each step needs two barriers: after the tiles are loaded, and after they are used. The two tiles also need different names, or they are one array."},
			Cases: func(r *rand.Rand) []trial.Input {
				return []trial.Input{square(r, 2), square(r, 16), square(r, 17), square(r, 32), square(r, 35)}
			},
			Random: func(r *rand.Rand) trial.Input { return square(r, between(r, 3, 24)) },
			Right: func(in trial.Input) []float64 {
				n, a, b := in.Args[0], in.Arrays[0].Values, in.Arrays[1].Values
				c := make([]float64, n*n)
				for i := range c {
					for k := range n {
						c[i] += a[i/n*n+k] * b[k*n+i%n]
					}
				}
				return c
			},
			Property: func(in trial.Input, global sim.MemoryUse) (name, problem string) {
				tiles := ceilDiv(in.Args[0], tile)
				if loaded, most := global.Loads.Bytes/4, 2*tiles*tiles*tiles*tile*tile; loaded > most {
					return "not-tiled", fmt.Sprintf("But the kernel loads %d elements from global memory, and with tiles %d are enough. Let the threads of a block share what they load.", loaded, most)
				}
				return "", ""
			},
		},
	})
}
