package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "private-histogram",
		Title:    "A privatised histogram",
		Declares: "func countLevels(t *sim.Thread, levels, counts *sim.Int32s, n int)",
		Prompt: "`levels` holds `n` values from 0 to 63. Count how often each occurs, in the 64 elements of " +
			"`counts`, which start at 0. Share the values evenly among the threads, which are usually far fewer. " +
			"A block has from 32 to 256. Make at most 64 atomics on global memory for each block.",
		Hints: []string{
			"There are three phases, with a barrier between each and the next: clear `__shared__ int own[64]`, " +
				"count into it, and add it to `counts`.",
			"A block may have fewer threads than there are bins, or more. " +
				"`for (int bin = threadIdx.x; bin < 64; bin += blockDim.x)` suits both, in the first phase and the " +
				"last.",
			"The middle phase is a grid-stride loop. Threads of one block can meet at a bin, so it still needs " +
				"`atomicAdd`, and so does the last phase, where blocks meet.",
		},
		Rules: judge.Kernel{
			Right:      countLevels,
			Cases:      chosenLevels,
			Random:     levelCases.random,
			Property:   countLevelsProblem,
			Share:      loopShare,
			HowToShare: takeTurns,
			Checks:     "Check that every bin is cleared and added, also in a block of only 32 threads.",
			Cures: map[judge.Fault]string{
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "A shared array does not start at 0. Clear all 64 " +
					"bins, also in a block of only 32 threads, and then put a barrier.",
			},
		},
	})
}

const levelBins = 64

func countLevels(in trial.Input) []float64 { return countsOf(in.Arrays[0].Values, levelBins) }

func countLevelsProblem(in trial.Input, out trial.Output) (name, problem string) {
	return atomicsProblem(out, levelBins*in.Launch.Grid.X,
		"Let each block count into shared memory, and add each of its bins to `counts` once.")
}

var levelCases = loopCases{
	sizes: []loopSize{
		{1, 1, 32}, {12, 2, 32}, {500, 1, 32}, {900, 3, 50}, {700, 2, 64}, {4000, 12, 32}, {3000, 2, 256},
	},
	arrays: func(r *rand.Rand, n int) []trial.Array {
		return []trial.Array{integers(r, n, 0, levelBins-1), zeros(levelBins)}
	},
}

// chosenLevels adds a block whose values are all alike, which overflows a narrow counter, even a thread's own.
func chosenLevels(r *rand.Rand) []trial.Input {
	const n = 32 * 260
	crowded := levelCases.build(r, loopSize{n, 1, 32})
	crowded.Arrays[0] = integers(r, n, levelBins-1, levelBins-1)
	return append(levelCases.chosen(r), crowded)
}
