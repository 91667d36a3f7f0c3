package course

import (
	"math/rand/v2"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "convolve-2d",
		Title:    "A tiled convolution of an image",
		Declares: "func filterImage(t *sim.Thread, mask, in, out *sim.Float32s, width, height int)",
		InCUDA:   withMask("filterImage", []int{3, 3}, "width", "height"),
		Prompt: "Set the pixel of `out` at (x, y) to the sum of `mask[j][i]` times the pixel of `in` at " +
			"(x + i − 1, y + j − 1), for `i` and `j` from 0 to 2. The images are row-major, and a pixel outside " +
			"counts as 0. Blocks of 16 × 16 cover the image, one thread to a pixel. A block may load each pixel " +
			"only once, and nothing else from global memory.",
		Hints: []string{
			"The block needs `__shared__ float tile[18][18]`. Its place [0][0] is the pixel one up and one left " +
				"of the block's first.",
			"Fill it with the lesson's two loops, in which each thread takes every 16th row and column. " +
				"Store a 0 where the pixel is outside the image.",
			"After the barrier, a thread inside the image sums `mask[j][i] * tile[threadIdx.y + j][threadIdx.x + i]`.",
		},
		Rules: judge.Kernel{
			Right:      filterImage,
			Cases:      filterImageCases,
			Random:     filterImageRandom,
			Property:   filterImageProblem,
			Share:      evenShare(judge.Share{Reads: 4, Writes: 1, SharedReads: 9}),
			HowToShare: "Let all the threads of a block load its tile together, and each work out one pixel.",
			Checks:     "Check the tile's corners, and that the mask's first index goes with y.",
			Cures: map[judge.Fault]string{
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "No thread has filled that place in the tile. Fill " +
					"the halo and its corners too, with a 0 for each pixel outside the image.",
			},
		},
	})
}

func filterImage(in trial.Input) []float64 {
	width, height := in.Args[0], in.Args[1]
	mask, pixels := in.Arrays[0].Values, in.Arrays[1].Values
	out := make([]float64, len(pixels))
	for at := range out {
		for k, weight := range mask {
			x := at%width + k%3 - 1
			y := at/width + k/3 - 1
			if 0 <= x && x < width && 0 <= y && y < height {
				out[at] += weight * pixels[y*width+x]
			}
		}
	}
	return out
}

func filterImageProblem(in trial.Input, out trial.Output) (name, problem string) {
	const withHalo = tileSize + 2
	grid := in.Launch.Grid
	limit := loadLimit{
		enough:  (in.Args[0] + 2*(grid.X-1)) * (in.Args[1] + 2*(grid.Y-1)),
		allowed: withHalo * withHalo * grid.Count(),
		wayOut: "Let a block load only its own pixels and their halo, into shared memory. " +
			"Reading `out`, as `+=` does, is a load too.",
	}
	return limit.problem(elementsLoaded(out), out.Work.Reread)
}

func filterImageCase(r *rand.Rand, width, height int) trial.Input {
	return trial.Input{
		Launch: tiledLaunch(width, height),
		Args:   []int{width, height},
		Arrays: []trial.Array{floats(r, 9), floats(r, width*height), unset(width * height)},
	}
}

func filterImageCases(r *rand.Rand) []trial.Input {
	return []trial.Input{
		filterImageCase(r, 3, 2),
		filterImageCase(r, 16, 16),
		filterImageCase(r, 1, 20),
		filterImageCase(r, 17, 35),
		filterImageCase(r, 48, 33),
	}
}

func filterImageRandom(r *rand.Rand) trial.Input {
	width := between(r, 1, 40)
	height := between(r, 1, 40)
	return filterImageCase(r, width, height)
}
