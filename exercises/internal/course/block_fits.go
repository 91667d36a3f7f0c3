package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

func init() {
	add(judge.Exercise{
		ID:       "block-fits",
		Title:    "Will the card take this block?",
		Declares: "func blockFits(block, maxDim gpumodel.Dim3, maxThreads int) bool",
		Prompt: "A card has a limit for each axis of a block, `maxDim`, and one on its threads in all, " +
			"`maxThreads`. Return whether it accepts `block`. An axis of 0 is refused too.",
		Hints: []string{
			"There are three rules: " +
				"nothing below 1, each axis within its own limit, and the whole within `maxThreads`.",
			"A block that is exactly at a limit is allowed.",
		},
		Rules: judge.Function{
			Right:    modelOf(blockFits),
			Cases:    blockFitsCases,
			Random:   blockFitsRandom,
			Mistakes: sync.OnceValue(blockFitsMistakes),
		},
	})
}

func blockFits(block, maxDim dim3, maxThreads int) bool {
	return hasNoEmptyAxis(block) && withinLimits(block, maxDim, maxThreads)
}

func hasNoEmptyAxis(block dim3) bool { return block.X >= 1 && block.Y >= 1 && block.Z >= 1 }

func withinLimits(block, maxDim dim3, maxThreads int) bool {
	return axesWithin(block, maxDim) && block.Count() <= maxThreads
}

func axesWithin(block, maxDim dim3) bool {
	return block.X <= maxDim.X && block.Y <= maxDim.Y && block.Z <= maxDim.Z
}

func blockFitsCases() []trial.Input {
	onG80 := combinations(
		[]int{0, 1, 2, 64, 512, 513}, // block.X
		[]int{0, 1, 8, 64, 512, 513}, // block.Y
		[]int{0, 1, 4, 64, 65},       // block.Z
		[]int{512},                   // maxDim.X
		[]int{512},                   // maxDim.Y
		[]int{64},                    // maxDim.Z
		[]int{512},                   // maxThreads
	)
	// No two of these limits are equal, so none can stand in for another.
	onMadeUpCard := combinations(
		[]int{1, 8, 9}, // block.X
		[]int{1, 6, 7}, // block.Y
		[]int{1, 4, 5}, // block.Z
		[]int{8},       // maxDim.X
		[]int{6},       // maxDim.Y
		[]int{4},       // maxDim.Z
		[]int{47, 48},  // maxThreads
	)
	return append(onG80, onMadeUpCard...)
}

func blockFitsRandom(r *rand.Rand) trial.Input {
	block := dim(between(r, 1, 40), between(r, 1, 20), between(r, 1, 4))
	maxDim := dim(32, 16, 3)
	maxThreads := oneOf(r, 256, 512, 1024)
	return numbers(block.X, block.Y, block.Z, maxDim.X, maxDim.Y, maxDim.Z, maxThreads)
}

// wrongLimitTests returns two models for each wrong form of withinLimits: one
// that refuses an empty axis, and one that forgets that too.
func wrongLimitTests(tests ...func(block, maxDim dim3, maxThreads int) bool) []model {
	var list []model
	for _, test := range tests {
		refusingEmpty := func(block, maxDim dim3, maxThreads int) bool {
			return hasNoEmptyAxis(block) && test(block, maxDim, maxThreads)
		}
		list = append(list, modelOf(refusingEmpty), modelOf(test))
	}
	return list
}

func blockFitsMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "product-ignored",
			Lesson: "Each axis is within its limit, but the block as a whole can still have too many threads.",
			Models: wrongLimitTests(func(block, maxDim dim3, _ int) bool { return axesWithin(block, maxDim) }),
		},
		{
			Name:   "axis-ignored",
			Lesson: "An axis is not held to its own limit. A block can be small in all and still too long along one.",
			Models: wrongLimitTests(
				func(block, _ dim3, maxThreads int) bool { return block.Count() <= maxThreads },
				func(block, maxDim dim3, maxThreads int) bool {
					return block.X <= maxDim.X && block.Y <= maxDim.Y && block.Count() <= maxThreads
				},
			),
		},
		{
			Name:   "sum-for-product",
			Lesson: "The axes are added, but a 4 × 3 block has 12 threads, not 7.",
			Models: wrongLimitTests(func(block, maxDim dim3, maxThreads int) bool {
				return axesWithin(block, maxDim) && block.X+block.Y+block.Z <= maxThreads
			}),
		},
		{
			Name:   offByOne,
			Lesson: "A block that is exactly at a limit is refused, but the limit itself is allowed.",
			Models: wrongLimitTests(
				func(block, maxDim dim3, maxThreads int) bool {
					return block.X < maxDim.X && block.Y < maxDim.Y && block.Z < maxDim.Z && block.Count() < maxThreads
				},
				func(block, maxDim dim3, maxThreads int) bool {
					return axesWithin(block, maxDim) && block.Count() < maxThreads
				},
			),
		},
		{
			Name:   "zero-axis",
			Lesson: "A block with an axis of 0 is accepted. It has no threads, and a card refuses it.",
			Models: models(withinLimits),
		},
	}
}
