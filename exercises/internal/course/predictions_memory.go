package course

import (
	"math"
	"math/bits"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// memoryPredictions are those of the lessons on memory, and of the one on a card of your own.
var memoryPredictions = []prediction{
	{
		id:       "predict-sectors",
		title:    "Every second float",
		variable: "sectorsGuess",
		prompt: "A warp reads every second float of an array, from its start. " +
			"How many 32-byte sectors does it touch?",
		number: func() int {
			return sim.Strided(floatSize, 0, 2).Sectors()
		},
		working: "The 32 lanes span 256 bytes, so they touch 8 sectors and use half of each. " +
			"Neighbouring floats would take 4.",
		ifGuessed: map[int]string{
			4:  "The lanes use only 4 sectors' worth of bytes, but the bytes in between come along.",
			32: "That takes a wider stride. Here four lanes still share each sector.",
		},
	},
	{
		id:       "predict-banks",
		title:    "A column of a shared array",
		variable: "banksGuess",
		prompt:   "A warp reads one column of a 32 × 32 shared array of floats. How many passes does that take?",
		number: func() int {
			return sim.Strided(floatSize, 0, 32).Wavefronts()
		},
		working: "Rows are 32 words apart, so the whole column lies in one bank. " +
			"With rows of 33 it would take one pass.",
		ifGuessed: map[int]string{
			1: "That is so for a row, whose 32 words lie in 32 different banks.",
		},
	},
	{
		id:       "predict-fastest",
		title:    "Occupancy and speed",
		variable: "fastestGuess",
		prompt:   "Two launches of one kernel reach 100% and 75% occupancy. Which is faster?",
		choices: []string{
			"The first.",
			"The second.",
			"Only timing them can tell.",
		},
		letter: 'c',
		working: "Occupancy only has to be enough to hide waits. " +
			"Counts narrow the candidates; a timing on the card chooses.",
		ifGuessed: map[int]string{
			'a': "It often is, but only if the other has too few warps to hide its waits.",
			'b': "It can be, if its threads do more with their extra registers.",
		},
	},
	{
		id:       "predict-barrier",
		title:    "A barrier inside a guard",
		variable: "barrierGuess",
		prompt: "A block has 8 threads, and only 6 have an element. The barrier stands inside the guard, so only " +
			"those 6 reach it. What does CUDA promise?",
		choices: []string{
			"The barrier waits for just those 6.",
			"The launch is refused.",
			"Nothing: the kernel may hang, or go on too early.",
		},
		letter: 'c',
		working: "A barrier waits for the whole block, so all its threads must reach the same one. Put the " +
			"barrier outside the guard.",
		ifGuessed: map[int]string{
			'a': "Recent cards often behave so, once the other two have ended. But the rule does not promise it, " +
				"and the habit fails as soon as those two have more to do.",
			'b': "The card cannot tell beforehand which threads will reach a line.",
		},
	},
	{
		id:       "predict-lost-update",
		title:    "Two threads, one counter",
		variable: "counterGuess",
		prompt: "A counter holds 0. Two threads each read it, add 1 and write it back, with nothing to order " +
			"them. What is the lowest value that it can end with?",
		number: func() int {
			const read = 0 // by both
			return read + 1
		},
		working: "Both can read 0 before either writes, and then both write 1. One update is lost.",
		ifGuessed: map[int]string{
			2: "That is what happens if one finishes before the other starts, which is why the bug can hide.",
			0: "Each thread writes at least 1, so the 0 is always replaced.",
		},
	},
	{
		id:       "predict-rounds",
		title:    "The rounds of a tree",
		variable: "roundsGuess",
		prompt:   "A block of 256 threads halves its 256 values in each round. How many rounds leave one value?",
		number: func() int {
			return bits.Len(256) - 1
		},
		working: "The values left are 128, 64, 32, 16, 8, 4, 2 and 1. One thread alone would take 255 steps.",
		ifGuessed: map[int]string{
			128: "That is the number of additions in the first round, and they all happen at once.",
			255: "There are 255 additions in all, but those of one round happen at once.",
			7:   "Seven rounds leave two values.",
		},
	},
	{
		id:       "predict-tile-loads",
		title:    "What tiles save",
		variable: "tileGuess",
		prompt: "In a product of two 64 × 64 matrices, the plain kernel has each thread load 128 floats from " +
			"global memory. How many does each load with tiles of 16 × 16?",
		number: func() int {
			return 2 * 64 / tileSize
		},
		working: "There are 64 ÷ 16 = 4 steps, and in each the thread loads one element of each matrix. That is " +
			"16 times fewer.",
		ifGuessed: map[int]string{
			2:   "That is one step. The tiles must then move on, three more times.",
			4:   "That counts one matrix. Each step loads a tile of both.",
			128: "It still reads 128 values, but from shared memory.",
		},
	},
	{
		id:       "predict-own-card",
		title:    "A kernel on its card",
		variable: "blurGuess",
		prompt: "A T4's SM has slots for 32 warps and 16 blocks, 65536 registers, and 65536 bytes of shared " +
			"memory. A kernel takes 72 registers a thread and 8192 bytes a block. How many blocks of 256 " +
			"threads does the SM hold?",
		number: func() int {
			return gpumodel.MustDevice("T4").Occupancy(256, 72, 8192).BlocksPerSM
		},
		working: "The slots allow 4 and shared memory allows 8. A warp takes 2304 registers, so 28 warps fit, " +
			"which is 3 whole blocks.",
		ifGuessed: map[int]string{
			4: "That is what the warp slots allow. The registers run out sooner.",
			8: "That is what shared memory allows, and every limit must hold.",
		},
	},
	{
		id:       "predict-ceiling",
		title:    "The ceiling of a sum of arrays",
		variable: "ceilingGuess",
		prompt: "For each element, `c[i] = a[i] + b[i]` does one FLOP. On a card that can do 8000 GFLOP/s and " +
			"move 360 GB/s, how many GFLOP/s can it reach at most?",
		number: func() int {
			return int(math.Round(must(sim.NewRoofline(1, 3*floatSize, 8000, 360)).Attainable))
		},
		working: "It moves 12 bytes for each FLOP, so 360 GB/s can feed 30 GFLOP/s. That is under 1% of the card's " +
			"arithmetic.",
		ifGuessed: map[int]string{
			45:   "That counts the two loads. The store moves 4 bytes as well.",
			8000: "The cores could do that many, but memory cannot feed them.",
			120:  "That counts floats, and each has 4 bytes.",
		},
	},
}
