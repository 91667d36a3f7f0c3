package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	inside := func(p, size position) bool { return p[0] < size[0] && p[1] < size[1] && p[2] < size[2] }
	rowMajor := func(p, size position) int { return (p[2]*size[1]+p[1])*size[0] + p[0] }
	voxel := func(index func(p, size position) int, ok func(p, size position) bool) placed {
		return func(c call, p position) []int {
			return []int{index(p, position(c.Args)), trial.Truth(ok(p, position(c.Args)))}
		}
	}
	indexed := func(index func(p, size position) int) model { return voxel(index, inside).model() }
	guarded := func(ok func(p, size position) bool) model { return voxel(rowMajor, ok).model() }
	add(judge.Exercise{
		ID: "index-3d", Lesson: 3, Title: "A voxel's index",
		Declares: "func voxelIndex(t gpumodel.Thread, width, height, depth int) (index int, ok bool)",
		Prompt:   "A volume is stored as `depth` images, one after another, each row by row. Return the index of thread `t`'s voxel in a 3D launch, and whether it is inside the volume.",
		Hints:    []string{"Begin with your 2D answer, and add a global z.", "How many voxels lie in the whole images before this one?"},
		Rules: judge.Function{
			Right: voxel(rowMajor, inside).model(),
			Cases: func() []trial.Input {
				return []trial.Input{over(dim(1, 1, 1), dim(1), 3), over(dim(1, 1, 2), dim(1), 3), over(dim(1, 1, 1), dim(2, 2, 2), 3), over(dim(2, 3, 2), dim(1), 3),
					over(dim(3, 2, 3), dim(2, 1, 2), 3), over(dim(3, 5, 4), dim(2, 3, 3), 3), over(dim(5, 3, 2), dim(3, 2, 1), 3), over(dim(60, 50, 41), dim(8, 4, 2), 3)}
			},
			Random: func(r *rand.Rand) trial.Input {
				return over(dim(between(r, 1, 5), between(r, 1, 5), between(r, 1, 5)), dim(between(r, 1, 4), between(r, 1, 3), between(r, 1, 3)), 3)
			},
			Mistakes: lazily(func() []judge.Mistake {
				return append([]judge.Mistake{
					guardMissing(guarded(func(_, _ position) bool { return true })),
					mistake("guard-needs-both-axes", "A thread that is outside on just one axis gets through. Each of the three needs its own test.",
						guarded(func(p, s position) bool { return p[0] < s[0] && p[1] < s[1] }), guarded(func(p, s position) bool { return rowMajor(p, s) < s[0]*s[1]*s[2] }),
						guarded(func(p, s position) bool { return p[0] < s[0] || p[1] < s[1] || p[2] < s[2] })),
					mistake("wrong-row-length", "A row or an image starts at the wrong distance from the one before. Count the voxels in one whole row, and in one whole image.",
						indexed(func(p, s position) int { return p[2]*s[1] + p[1]*s[0] + p[0] }), indexed(func(p, s position) int { return p[2]*s[2] + p[1]*s[0] + p[0] }),
						indexed(func(p, s position) int { return (p[2]*s[2]+p[1])*s[0] + p[0] }), indexed(func(p, s position) int { return (p[2]*s[0]+p[1])*s[1] + p[0] }),
						indexed(func(p, s position) int { return (p[2]+p[1])*s[0] + p[0] }), indexed(func(p, s position) int { return p[2]*s[2] + p[1]*s[1] + p[0] })),
					mistake("column-major", "The wrong axis runs fastest. Here neighbours along x are neighbours in memory.",
						indexed(func(p, s position) int { return (p[0]*s[1]+p[1])*s[2] + p[2] }), indexed(func(p, s position) int { return (p[2]*s[0]+p[0])*s[1] + p[1] })),
					axisIgnored(indexed(func(p, s position) int { return p[1]*s[0] + p[0] })),
					boundOffByOne(guarded(func(p, s position) bool { return p[0] <= s[0] && p[1] <= s[1] && p[2] <= s[2] })),
				}, coordinateMistakes(3, voxel(rowMajor, inside))...)
			}),
			Data: firstArgs(3), Takes: takesIfOK, WhyUsual: whyNeighbours,
		},
	})
}
