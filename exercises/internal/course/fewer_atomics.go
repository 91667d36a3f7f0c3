package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "fewer-atomics",
		Title:    "A sum with fewer atomics",
		Declares: "func sumPerThread(t *sim.Thread, in, total *sim.Float32s, n int)",
		Prompt: "Add all `n` elements of `in` to `total[0]`, which starts at 0. The launch may have any size, and " +
			"usually has far fewer threads than there are elements. Share the elements evenly among its threads, " +
			"and make no more atomics than there are threads.",
		Hints: []string{
			"A thread can add up many elements in a variable of its own, with no atomic at all.",
			"Use a grid-stride loop for that: start at the global index, and step by `gridDim.x * blockDim.x`.",
			"After the loop, each thread makes one `atomicAdd(total, sum)`.",
		},
		Rules: judge.Kernel{
			Right:      totalOf,
			Cases:      sumPerThreadCases.chosen,
			Random:     sumPerThreadCases.random,
			Property:   sumPerThreadProblem,
			Share:      loopShare,
			HowToShare: takeTurns,
			Checks: "Check that every element is added exactly once, also when there are fewer threads than " +
				"elements.",
		},
	})
}

func totalOf(in trial.Input) []float64 { return []float64{sum(in.Arrays[0].Values)} }

func sumPerThreadProblem(in trial.Input, out trial.Output) (name, problem string) {
	return atomicsProblem(out, in.Launch.Threads(),
		"Let each thread keep its own sum in a variable, and add that to the total once.")
}

func floatsAndTotal(r *rand.Rand, n int) []trial.Array { return []trial.Array{floats(r, n), zeros(1)} }

var sumPerThreadCases = loopCases{
	sizes:  []loopSize{{1, 1, 1}, {10, 2, 2}, {5, 2, 8}, {100, 3, 7}, {1500, 2, 64}, {4000, 12, 20}, {4100, 2, 1024}},
	arrays: floatsAndTotal,
}
