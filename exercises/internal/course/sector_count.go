package course

import (
	"math/rand/v2"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "sector-count",
		Title:    "Counting sectors",
		Declares: "func sectorCount(first, stride int) int",
		Prompt: "Lane `k` of a warp reads the 4-byte element `first + k*stride`; both numbers are 0 or more. " +
			"Memory comes in aligned sectors of 32 bytes. Return how many different sectors the 32 lanes touch.",
		Hints: []string{
			"A sector holds 8 elements. Which sector is element i in?",
			"Go through the lanes, and count each time that the sector changes.",
		},
		Rules: judge.Function{
			Right:    modelOf(sectorCount),
			Cases:    sectorCountCases,
			Random:   sectorCountRandom,
			Mistakes: sync.OnceValue(sectorCountMistakes),
		},
	})
}

const floatsPerSector = sim.SectorSize / floatSize

func sectorCount(first, stride int) int {
	return sim.Strided(floatSize, first, stride).Sectors()
}

func sectorCountCases() []trial.Input {
	firsts := []int{0, 1, 7, 8, 12}
	strides := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 100}
	return combinations(firsts, strides)
}

func sectorCountRandom(r *rand.Rand) trial.Input {
	first := r.IntN(1000)
	stride := r.IntN(12)
	return numbers(first, stride)
}

func sectorCountMistakes() []judge.Mistake {
	return []judge.Mistake{
		{
			Name:   "alignment-ignored",
			Lesson: "The first element is taken to start a sector. If it does not, the same run spills into one more.",
			Models: models(
				func(_, stride int) int { return sectorCount(0, stride) },
				func(_, stride int) int { return min(32, floatSize*stride) },
			),
		},
		{
			Name:   offByOne,
			Lesson: "The first lane's sector is not always counted. It is a new one, even if it is sector 0.",
			Models: models(
				func(first, stride int) int { return sectorCount(first, stride) - 1 },
				func(first, stride int) int {
					if first < floatsPerSector {
						return sectorCount(first, stride) - 1
					}
					return sectorCount(first, stride)
				},
			),
		},
		{
			Name:   "gaps-counted",
			Lesson: "Every sector from the first to the last is counted, but a long stride skips some.",
			Models: models(func(first, stride int) int {
				last := first + 31*stride
				return last/floatsPerSector - first/floatsPerSector + 1
			}),
		},
		{
			Name:   "elements-for-bytes",
			Lesson: "A sector is taken to hold 32 elements. It holds 32 bytes.",
			Models: models(func(first, stride int) int {
				return sim.Strided(floatSize, first, stride).Segments(32 * floatSize)
			}),
		},
	}
}
