package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "plain-matmul",
		Title:    "A plain matrix product",
		Declares: "func plainProduct(t *sim.Thread, a, b, c *sim.Float32s, n int)",
		Prompt: "Compute `c = a × b` for `n` × `n` row-major matrices, one thread to an element of `c`. " +
			"Blocks of 16 × 16 cover `c`, and `n` need not be a multiple of 16.",
		Hints: []string{
			"The thread's global x is its column of `c`, and its global y is its row. Guard both.",
			"Loop over k from 0 to n − 1. Step k multiplies column k of the thread's row of `a` " +
				"by row k of its column of `b`.",
			"Those are the elements `row*n + k` and `k*n + col`. " +
				"Keep the sum in a {{`float32`|`float`}} that starts at 0, and store it once, after the loop.",
		},
		Rules: judge.Kernel{
			Right:      matMul,
			Cases:      plainProductCases,
			Random:     square.random,
			Share:      plainProductShare,
			HowToShare: "Let each thread work out the one element of `c` at its own row and column.",
			Checks:     "Check that the thread walks along a row of `a`, and down a column of `b`.",
		},
	})
}

func plainProductShare(in trial.Input) judge.Share {
	padded := roundUp(in.Args[0], tileSize)
	return judge.Share{Reads: 2 * in.Args[0], Writes: 1, SharedReads: 2 * padded}
}

func plainProductCases(r *rand.Rand) []trial.Input {
	return []trial.Input{square.input(r, 2), square.input(r, 16), square.input(r, 17), square.input(r, 35)}
}
