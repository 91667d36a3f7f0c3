package course

import (
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	total := func(c call) int { return c.GridDim.X * c.BlockDim.X }
	striding := func(stride func(c call) int) placed {
		return func(c call, p position) []int { return every(p[0], stride(c), c.Args[0]) }
	}
	right := striding(total)
	add(judge.Exercise{
		ID: "grid-stride", Lesson: 7, Title: "A grid-stride loop",
		Declares: "func gridStride(t gpumodel.Thread, n int, visit func(i int))",
		Prompt:   "A 1D launch may have fewer threads than there are elements. Call `visit(i)` for each of the `n` elements that thread `t` takes: first the one at its global index, then the one a whole grid's threads further on, and so on.",
		Hints:    []string{"With 6 threads and 15 elements, thread 2 takes 2, 8 and 14.", "The loop starts at the global index and stops at n. Its step is the number of threads in the launch, which you worked out in lesson 1."},
		Rules: judge.Function{
			Right: right.model(),
			Cases: func() (inputs []trial.Input) {
				for _, shape := range shapes1D() {
					threads := shape[0] * shape[1]
					for _, n := range slices.Compact([]int{max(1, threads-1), 2 * threads, 3*threads + 1}) {
						if threads < 4000 || n < threads { // a stride of 1 must not pass for an endless loop
							inputs = append(inputs, launch1D(shape[0], shape[1], min(n, 700)))
						}
					}
				}
				return append(inputs, launch1D(1, 1, 300), launch1D(2, 3, 0))
			},
			Random: func(r *rand.Rand) trial.Input {
				return launch1D(between(r, 1, 6), between(r, 1, 12), between(r, 1, 200))
			},
			Probes: func() []trial.Input {
				// In the last, even a long stride that is typed in takes a second step.
				return append(axisProbes(oneArg)(), trial.Input{Launch: gpumodel.Launch1D(40, 250), Sample: []int{251}, Args: oneArg(70_000)})
			},
			Mistakes: lazily(func() []judge.Mistake {
				var otherAxes, typed []model
				for _, in := range combinations(upTo(0, 2), upTo(0, 2))[1:] {
					grid, block := in.Args[0], in.Args[1]
					mixed := striding(func(c call) int { return axes(c.GridDim)[grid] * axes(c.BlockDim)[block] })
					otherAxes = append(append(otherAxes, mixed.model()), axisMixes(1, mixed)...)
				}
				for _, k := range constants() {
					typedStride := striding(func(c call) int { return c.GridDim.X * k })
					typed = append(typed, typedStride.model(), typedStride.with(1, func(c call, _ int) int { return c.BlockIdx.X*k + c.ThreadIdx.X }))
				}
				return slices.Concat([]judge.Mistake{
					mistake("loop-missing", "Each thread takes one element at most, so those beyond the number of threads are never visited.", ownElement, func(c call) []int { return []int{globalX(c)} }),
					boundOffByOne(withArg(right.model(), 0, plus(1), plus(-1))...),
					mistake("block-ignored", "Each block strides over the data as if it were the only one, so all blocks do the same work.",
						func(c call) []int { return every(c.ThreadIdx.X, c.BlockDim.X, c.Args[0]) }),
				}, coordinateMistakes(1, right), []judge.Mistake{
					wrongAxis(otherAxes...),
					hardCoded(typed...),
					{Name: "wrong-stride", Lesson: "Each thread starts in the right place but moves on by the wrong step. One step must clear the elements that all the threads of the grid have just taken.", Fits: evenlySpaced},
				})
			}),
			Data: firstArgs(1), Takes: takesResults, WhyUsual: whyNeighbours,
		},
	})
}

// evenlySpaced reports whether each thread starts at its global index and goes on
// to the end in equal steps, with some thread taking more than one.
func evenlySpaced(observations []judge.Observation) bool {
	loops := false
	for _, o := range observations {
		n, stride := o.Args[0], o.Args[0]
		if len(o.Got) > 1 {
			stride, loops = o.Got[1]-o.Got[0], true
		}
		if !slices.Equal(o.Got, every(globalX(o.Call), min(stride, n), n)) {
			return false
		}
	}
	return loops
}
