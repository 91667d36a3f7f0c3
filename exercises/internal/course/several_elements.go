package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	// taking visits each elements from first, a stride apart, below n unless unguarded.
	taking := func(guarded bool, place func(a along, each int) (first, stride int)) model {
		return func(c call) []int {
			first, stride := place(axisOf(c, 0), c.Args[1])
			end := first + stride*c.Args[1]
			if guarded {
				end = min(end, c.Args[0])
			}
			return every(first, stride, end)
		}
	}
	byBlock := func(a along, each int) (int, int) { return a.b*a.size*each + a.t, a.size }
	right := taking(true, byBlock)
	covering := func(n, size, each int) trial.Input { return launch1D(ceilDiv(n, size*each), size, n, each) }
	add(judge.Exercise{
		ID: "several-elements", Lesson: 7, Title: "Several elements a thread",
		Declares: "func severalElements(t gpumodel.Thread, n, each int, visit func(i int))",
		Prompt:   "Each thread takes up to `each` of `n` elements. A block owns one run of elements, `each` times as long as the block. It goes through the run in `each` rounds; in a round, its threads take neighbouring elements, in order. Call `visit` for thread `t`'s elements.",
		Hints:    []string{"With blocks of 4 and each = 2, block 1 owns elements 8 to 15, and its thread 1 takes 9 and 13.", "Find where the block's run starts. Guard every element, not only the first."},
		Rules: judge.Function{
			Right: right,
			Cases: func() (inputs []trial.Input) {
				for _, in := range combinations([]int{1, 4, 7, 15, 24, 100}, []int{1, 2, 4, 5}, []int{1, 2, 3}) {
					inputs = append(inputs, covering(in.Args[0], in.Args[1], in.Args[2]))
				}
				return append(inputs, covering(5000, 256, 4))
			},
			Random: func(r *rand.Rand) trial.Input {
				return covering(between(r, 1, 200), between(r, 1, 33), between(r, 1, 8))
			},
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					guardMissing(taking(false, byBlock)),
					boundOffByOne(withArg(right, 0, plus(1), plus(-1))...),
					mistake("chunk-per-thread", "Each thread takes a run of its own, so in any one round the threads of a warp are far apart.", taking(true, func(a along, each int) (int, int) { return a.global() * each, 1 })),
					mistake("block-not-scaled", "Blocks start one block's length apart, so their runs overlap. Each owns several times that many elements.", taking(true, func(a along, _ int) (int, int) { return a.global(), a.size })),
					mistake("wrong-stride", "That strides over the whole grid. Here a thread stays inside its block's own run.", taking(true, func(a along, _ int) (int, int) { return a.global(), a.size * a.grid })),
				}
			}),
			Data: firstArgs(1), Takes: takesResults, WhyUsual: whyNeighbours,
		},
	})
}
