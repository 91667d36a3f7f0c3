package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	guard := func(test func(i, n int, c call) bool) placed {
		return func(c call, p position) []int { return truth(test(p[0], c.Args[0], c)) }
	}
	right := guard(func(i, n int, _ call) bool { return i < n })
	add(judge.Exercise{
		ID: "guard-1d", Lesson: 2, Title: "The guard",
		Declares: "func inRange(t gpumodel.Thread, n int) bool",
		Prompt:   "Return whether thread `t` of a 1D launch has an element to work on, in an array of `n`.",
		Hints:    []string{"Start from the thread's global index.", "Ten elements are numbered 0 to 9. Is the thread with index 10 in range?"},
		Rules: judge.Function{
			Right: right.model(),
			Cases: func() (inputs []trial.Input) {
				for _, shape := range shapes1D() {
					threads := shape[0] * shape[1]
					for _, n := range slices.Compact([]int{max(1, threads/3), max(1, threads-shape[1]+1), max(1, threads-1), threads, threads + 2}) {
						inputs = append(inputs, launch1D(shape[0], shape[1], n))
					}
				}
				return inputs
			},
			Random: func(r *rand.Rand) trial.Input {
				blocks, threads := randomShape1D(r)
				return launch1D(blocks, threads, between(r, 1, blocks*threads))
			},
			Probes: axisProbes(oneArg),
			Mistakes: lazily(func() []judge.Mistake {
				return slices.Concat([]judge.Mistake{
					guardMissing(func(call) []int { return truth(true) }),
					guardInverted(models(guard(func(i, n int, _ call) bool { return i >= n }), guard(func(i, n int, _ call) bool { return i > n }),
						guard(func(i, n int, _ call) bool { return i >= n-1 }))...),
					boundOffByOne(append(withArg(right.model(), 0, plus(1), plus(-1)),
						models(guard(func(i, n int, _ call) bool { return i > 0 && i < n }), guard(func(i, n int, _ call) bool { return i > 0 && i <= n }))...)...),
					mistake("one-thread-only", "Only the thread exactly at the end is turned away, but there can be many past it.", guard(func(i, n int, _ call) bool { return i != n }).model()),
					mistake("wrong-bound", "The index is compared with a size of the launch. What matters is where the data ends.",
						models(guard(func(i, _ int, c call) bool { return i < c.BlockDim.X }), guard(func(i, _ int, c call) bool { return i < c.GridDim.X }))...),
				}, coordinateMistakes(1, right), []judge.Mistake{hardCoded(typedArg(right.model(), 0)...)})
			}),
			Data:  firstArgs(1),
			Takes: func(c call, got []int) []int { return takesIfOK(c, []int{globalX(c), got[0]}) },
		},
	})
}
