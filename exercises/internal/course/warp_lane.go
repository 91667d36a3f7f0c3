package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	// split numbers a thread within its block by id, and cuts that into warps of size.
	split := func(size int, id func(t, d gpumodel.Dim3) int) model {
		return func(c call) []int { n := id(c.ThreadIdx, c.BlockDim); return []int{n / size, n % size} }
	}
	flat := func(t, d gpumodel.Dim3) int { return t.X + d.X*(t.Y+d.Y*t.Z) }
	right := split(32, flat)
	// strides returns the models that number a thread as x + y × row + z × layer.
	strides := func(pairs ...func(d gpumodel.Dim3) (row, layer int)) (list []model) {
		for _, pair := range pairs {
			list = append(list, split(32, func(t, d gpumodel.Dim3) int { row, layer := pair(d); return t.X + t.Y*row + t.Z*layer }))
		}
		return list
	}
	type size = gpumodel.Dim3
	whole := func(grid, block size) trial.Input { return trial.Input{Launch: gpumodel.NewLaunch(grid, block)} }
	add(judge.Exercise{
		ID: "warp-lane", Lesson: 4, Title: "Warp and lane",
		Declares: "func warpAndLane(t gpumodel.Thread) (warp, lane int)",
		Prompt:   "Return thread `t`'s warp within its block, and its lane within that warp. The block may have three dimensions: its threads are lined up along x first, then y, then z, and cut into warps of 32.",
		Hints:    []string{"First give the thread one number within its block, as you did for a voxel.", "Then it is the same sum as finding an element's block and thread, with 32 for the block size."},
		Rules: judge.Function{
			Right: right,
			Cases: func() []trial.Input {
				return []trial.Input{launch1D(1, 2), launch1D(2, 2), launch(dim(1), dim(1, 2)), launch(dim(1), dim(1, 1, 2)), launch(dim(1), dim(2, 3, 2)), launch(dim(2, 2, 2), dim(3, 2)),
					launch1D(1, 33), launch1D(2, 70), launch(dim(1), dim(7, 5, 3)), whole(dim(1), dim(16, 16)), launch(dim(3), dim(32, 4, 8)), launch1D(2, 1024), launch(dim(1), dim(2, 3, 64))}
			},
			Random: func(r *rand.Rand) trial.Input {
				return launch(dim(between(r, 1, 3), between(r, 1, 2)), dim(between(r, 1, 20), between(r, 1, 8), between(r, 1, 6)))
			},
			Mistakes: lazily(func() []judge.Mistake {
				xOnly := split(32, func(t, _ size) int { return t.X })
				offset := func(by func(c call) int) model {
					return func(c call) []int { return split(32, func(t, d size) int { return flat(t, d) + by(c) })(c) }
				}
				var otherSizes []model
				for _, n := range upTo(2, 256) {
					otherSizes = append(otherSizes, split(n, flat), func(c call) []int { return []int{right(c)[0], split(n, flat)(c)[1]} },
						func(c call) []int { return []int{split(n, flat)(c)[0], right(c)[1]} })
				}
				return []judge.Mistake{
					resultsSwapped(right),
					axisIgnored(append(strides(func(d size) (int, int) { return d.X, 0 }, func(d size) (int, int) { return 0, d.X * d.Y }, func(d size) (int, int) { return 0, d.X }),
						xOnly, func(c call) []int { return []int{right(c)[0], xOnly(c)[1]} }, func(c call) []int { return []int{xOnly(c)[0], right(c)[1]} },
						split(32, func(t, _ size) int { return t.Y }), split(32, func(t, _ size) int { return t.Z }), split(32, func(t, d size) int { return t.Y + d.Y*t.Z }),
						split(32, func(t, d size) int { return flat(t, d) - t.X }))...),
					wrongAxis(strides(func(d size) (int, int) { return d.Y, d.X * d.Y }, func(d size) (int, int) { return d.Y, d.Y * d.Z }, func(d size) (int, int) { return d.X, d.X * d.X },
						func(d size) (int, int) { return d.X, d.X * d.Z }, func(d size) (int, int) { return d.Y, d.Y * d.Y }, func(d size) (int, int) { return d.Y, d.Z },
						func(d size) (int, int) { return d.X, d.Y * d.Z }, func(d size) (int, int) { return d.Z, d.Z * d.Y })...),
					mistake("wrong-row-length", "A step along y or z moves the thread's number by the wrong amount. Count the threads in one row of the block, and in one whole layer.",
						strides(func(d size) (int, int) { return d.X, d.Y }, func(d size) (int, int) { return d.X, d.X }, func(d size) (int, int) { return d.X, d.Z }, func(size) (int, int) { return 1, 1 })...),
					mistake("axes-swapped", "The threads are lined up along the wrong axis first. Neighbours along x share a warp.",
						split(32, func(t, d size) int { return t.Z + d.Z*(t.Y+d.Y*t.X) }), split(32, func(t, d size) int { return t.Y + d.Y*(t.X+d.X*t.Z) })),
					mistake("global-for-local", "Threads of earlier blocks are counted too. Warps never span blocks: each block starts again at warp 0, lane 0.",
						offset(func(c call) int { return c.BlockIdx.X * c.BlockDim.X }), offset(func(c call) int { return c.BlockIdx.X * c.BlockDim.Count() }),
						offset(func(c call) int { return flat(c.BlockIdx, c.GridDim) * c.BlockDim.Count() })),
					mistake("axis-ignored", "That is the 1D global index. A warp is counted within one block, over its x, y and z.", func(c call) []int { return []int{globalX(c) / 32, globalX(c) % 32} }),
					mistake(offByOne, "A result is off by one. Warps and lanes both count from 0, and a warp has lanes 0 to 31.", offset(func(call) int { return 1 }), offset(func(call) int { return -1 }),
						func(c call) []int { return []int{right(c)[0] + 1, right(c)[1]} }, func(c call) []int { return []int{right(c)[0], right(c)[1] + 1} },
						func(c call) []int { return []int{right(c)[0] + 1, right(c)[1] + 1} }),
					mistake("wrong-warp-size", "The threads are cut into groups of the wrong size. A warp has 32 lanes, whatever the block's shape.",
						append(otherSizes, func(c call) []int { return split(c.BlockDim.X, flat)(c) })...),
				}
			}),
		},
	})
}
