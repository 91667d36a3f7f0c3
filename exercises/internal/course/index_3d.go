package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

func init() {
	add(judge.Exercise{
		ID:       "index-3d",
		Title:    "A voxel's index",
		Declares: "func voxelIndex(t gpumodel.Thread, width, height, depth int) (index int, ok bool)",
		Prompt: "A volume is stored as `depth` images, one after another, each row by row. " +
			"Return the index of this thread's voxel in a 3D launch, and whether it is inside the volume.",
		Hints: []string{
			"Begin with your 2D answer, and add a global z.",
			"How many voxels lie in the whole images before this one?",
		},
		Rules: judge.Function{
			Right:    voxelIndex.model(),
			Cases:    voxelIndexCases,
			Random:   voxelIndexRandom,
			Mistakes: sync.OnceValue(voxelIndexMistakes),
			Data:     sizeFromArgs(3),
			Takes:    takesIfOK,
			WhyUsual: whyNeighbours,
		},
	})
}

// A voxel is what a thread knows once it has worked out its position.
type voxel struct {
	x, y, z              int
	width, height, depth int // of the volume
}

func (v voxel) index() int { return (v.z*v.height+v.y)*v.width + v.x }

func (v voxel) inside() bool { return v.x < v.width && v.y < v.height && v.z < v.depth }

var voxelIndex = voxelAnswer(voxel.index, voxel.inside)

// voxelAnswer returns the answer that gives its two results by these formulas.
func voxelAnswer(index func(voxel) int, ok func(voxel) bool) fromPosition {
	return func(c call, at dim3) []int {
		v := voxel{
			x: at.X, y: at.Y, z: at.Z,
			width: c.Args[0], height: c.Args[1], depth: c.Args[2],
		}
		return results(index(v), trial.Truth(ok(v)))
	}
}

// overVolume returns the case with the smallest launch of such blocks that covers a volume.
func overVolume(volume, block dim3) trial.Input {
	return launch(gpumodel.Cover(volume, block).Grid, block, volume.X, volume.Y, volume.Z)
}

func voxelIndexCases() []trial.Input {
	return []trial.Input{
		overVolume(dim(1, 1, 1), dim(1, 1, 1)),
		overVolume(dim(1, 1, 2), dim(1, 1, 1)),
		overVolume(dim(1, 1, 1), dim(2, 2, 2)),
		overVolume(dim(2, 3, 2), dim(1, 1, 1)),
		overVolume(dim(3, 2, 3), dim(2, 1, 2)),
		overVolume(dim(3, 5, 4), dim(2, 3, 3)),
		overVolume(dim(5, 3, 2), dim(3, 2, 1)),
		overVolume(dim(60, 50, 41), dim(8, 4, 2)),
	}
}

func voxelIndexRandom(r *rand.Rand) trial.Input {
	volume := dim(between(r, 1, 5), between(r, 1, 5), between(r, 1, 5))
	block := dim(between(r, 1, 4), between(r, 1, 3), between(r, 1, 3))
	return overVolume(volume, block)
}

// wrongVoxelGuards returns the models that have the right index and one of these guards.
func wrongVoxelGuards(guards ...func(voxel) bool) []model {
	var list []model
	for _, guard := range guards {
		list = append(list, voxelAnswer(voxel.index, guard).model())
	}
	return list
}

// wrongVoxelIndices returns the models that have the right guard and one of these indices.
func wrongVoxelIndices(indices ...func(voxel) int) []model {
	var list []model
	for _, index := range indices {
		list = append(list, voxelAnswer(index, voxel.inside).model())
	}
	return list
}

func voxelIndexMistakes() []judge.Mistake {
	mistakes := []judge.Mistake{
		guardMissing(wrongVoxelGuards(func(voxel) bool { return true })),
		{
			Name:   "guard-needs-both-axes",
			Lesson: "A thread that is outside on just one axis gets through. Each of the three needs its own test.",
			Models: wrongVoxelGuards(
				func(v voxel) bool { return v.x < v.width && v.y < v.height },
				func(v voxel) bool { return v.index() < v.width*v.height*v.depth },
				func(v voxel) bool { return v.x < v.width || v.y < v.height || v.z < v.depth },
			),
		},
		{
			Name: "wrong-row-length",
			Lesson: "A row or an image starts at the wrong distance from the one before. " +
				"Count the voxels in one whole row, and in one whole image.",
			Models: wrongVoxelIndices(
				func(v voxel) int { return v.z*v.height + v.y*v.width + v.x },
				func(v voxel) int { return v.z*v.depth + v.y*v.width + v.x },
				func(v voxel) int { return (v.z*v.depth+v.y)*v.width + v.x },
				func(v voxel) int { return (v.z*v.width+v.y)*v.height + v.x },
				func(v voxel) int { return (v.z+v.y)*v.width + v.x },
				func(v voxel) int { return v.z*v.depth + v.y*v.height + v.x },
			),
		},
		{
			Name:   "column-major",
			Lesson: "The wrong axis runs fastest. Here neighbours along x are neighbours in memory.",
			Models: wrongVoxelIndices(
				func(v voxel) int { return (v.x*v.height+v.y)*v.depth + v.z },
				func(v voxel) int { return (v.z*v.width+v.x)*v.height + v.y },
			),
		},
		axisIgnored(wrongVoxelIndices(func(v voxel) int { return v.y*v.width + v.x })),
		boundOffByOne(wrongVoxelGuards(
			func(v voxel) bool { return v.x <= v.width && v.y <= v.height && v.z <= v.depth },
		)),
	}
	return append(mistakes, coordinateMistakes(3, voxelIndex)...)
}
