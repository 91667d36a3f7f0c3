package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func init() {
	add(judge.Exercise{
		ID:       "tiled-matmul",
		Title:    "Tiled matrix multiplication",
		Declares: "func matMul(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt: "Compute `c = a × b` for `n` × `n` row-major matrices, with a 16 × 16 block for each tile of `c`. " +
			loadOnceTogether + " `n` need not be a multiple of 16, and has no limit: " + reuseTiles,
		Hints: []string{
			"Walk along the tiles. In each step every thread loads one element of `a` and one of `b` into shared " +
				"tiles, or 0 if it is outside the matrix.",
			"Each step needs two barriers: one before the tiles are read, and one before they are overwritten.",
			"A thread outside `c` still helps to load, so guard only its final store.",
		},
		Rules: square.rules([][]int{{2}, {16}, {17}, {32}, {65}}),
	})
}

var square = tiledProduct{side: tileSize, sizes: 1}
