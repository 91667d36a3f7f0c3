package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func init() {
	add(judge.Exercise{
		ID:       "matmul-any-shape",
		Title:    "Tiles for matrices of any shape",
		Declares: "func anyShape(t *sim.Thread, a, b, c *sim.Float32s, rows, inner, cols int)",
		Prompt: "Compute `c = a × b`, where `a` is `rows` × `inner`, `b` is `inner` × `cols` and `c` is " +
			"`rows` × `cols`, all row-major. Blocks of 16 × 16 cover `c`, with x along its columns. " +
			loadOnceTogether + " No size need be a multiple of 16, and `inner` has no limit: " + reuseTiles,
		Hints: []string{
			"Start from the square kernel, and decide for each `n` in it which of the three sizes it stands for.",
			"A row of `a` has `inner` elements. A row of `b` has `cols`, and so has a row of `c`.",
			"The walk along the tiles goes up to `inner`. Each load has two guards, for its row and its column.",
		},
		Rules: anyShape.rules([][]int{{2, 3, 1}, {16, 16, 16}, {17, 5, 33}, {35, 18, 3}, {20, 65, 40}}),
	})
}

var anyShape = tiledProduct{side: tileSize, sizes: 3}
