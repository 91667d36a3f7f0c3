package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func init() {
	add(judge.Exercise{
		ID:       "matmul-coarse",
		Title:    "Four results for each thread",
		Declares: "func coarseProduct(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt: "Compute `c = a × b` for `n` × `n` row-major matrices. Blocks still have 16 × 16 threads, but there " +
			"is now one for each 32 × 32 tile of `c`, so each thread works out four elements. " +
			loadOnceTogether + " `n` need not be a multiple of 32, and has no limit: " + reuseTiles,
		Hints: []string{
			"The block's tile starts at row `blockIdx.y * 32` and column `blockIdx.x * 32`. Within it, let the " +
				"thread take rows `threadIdx.y` and `threadIdx.y + 16`, and columns `threadIdx.x` and " +
				"`threadIdx.x + 16`.",
			"In each step of 16, the block needs `tileA[32][16]` and `tileB[16][32]`. " +
				"Each thread loads two elements of each, or 0 outside the matrix.",
			"Keep `float sum[2][2] = {};`. For each k, `sum[j][i]` gains " +
				"`tileA[threadIdx.y + 16*j][k] * tileB[k][threadIdx.x + 16*i]`. Guard each of the four stores.",
		},
		Rules: coarse.rules([][]int{{2}, {17}, {32}, {50}, {65}}),
	})
}

var coarse = tiledProduct{side: 2 * tileSize, sizes: 1}
