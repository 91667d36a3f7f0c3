package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	form := func(f func(a along) int) model { return func(c call) []int { return []int{f(axisOf(c, 0))} } }
	add(judge.Exercise{
		ID: "thread-count", Lesson: 1, Title: "How many threads were launched",
		Declares: "func threadCount(t gpumodel.Thread) int",
		Prompt:   "Return the number of threads in the whole of a 1D launch, from what one thread knows.",
		Hints: []string{
			"Every thread must give the same number, so it cannot depend on where the thread is.",
			"Two of the four built-in variables are sizes. One counts threads and the other counts blocks.",
		},
		Rules: judge.Function{
			Right: form(func(a along) int { return a.grid * a.size }),
			Cases: func() []trial.Input {
				return []trial.Input{launch1D(1, 1), launch1D(1, 2), launch1D(2, 1), launch1D(2, 3), launch1D(300, 1024)}
			},
			Random: func(r *rand.Rand) trial.Input { return launch1D(randomShape1D(r)) },
			Mistakes: lazily(func() []judge.Mistake {
				return []judge.Mistake{
					mistake("blocks-for-threads", "That is the number of blocks. gridDim counts blocks, not threads.", form(func(a along) int { return a.grid })),
					mistake("block-ignored", "That is the number of threads in one block, and a launch can have many blocks.", form(func(a along) int { return a.size })),
					mistake("sum-for-product", "The two sizes are added, but every one of the blocks has that many threads.", form(func(a along) int { return a.grid + a.size })),
					mistake("index-for-size", "The result depends on where the thread is. The names that end in Idx are positions; those that end in Dim are sizes.",
						form(along.global), form(func(a along) int { return a.b * a.size }), form(func(a along) int { return a.grid * a.t }), form(func(a along) int { return a.b * a.t })),
				}
			}),
		},
	})
}
