package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// A prediction is a question that a lesson asks before it explains. It is answered
// with a number or with one of several choices.
type prediction struct {
	id       string
	lesson   int
	variable string // that the student sets
	prompt   string

	// number gives the key by asking the model, so that the two cannot disagree.
	number func() int

	// choices take the place of number. They are lettered from 'a', and letter is the right one.
	choices []string
	letter  rune

	working string // shown once the student has answered
}

func (p prediction) key() float64 {
	if len(p.choices) > 0 {
		return float64(p.letter - 'a')
	}
	return float64(p.number())
}

func init() {
	for _, p := range predictions {
		add(judge.Exercise{
			ID:       p.id,
			Lesson:   p.lesson,
			Title:    "Predict",
			Declares: p.variable,
			Prompt:   p.prompt,
			Rules:    judge.Question{Key: p.key, Choices: p.choices, Working: p.working},
		})
	}
}

var predictions = []prediction{
	{
		id:       "predict-launch-shape",
		lesson:   1,
		variable: "shapeGuess",
		prompt:   "How does `<<<1, 256>>>` differ from `<<<2, 128>>>`?",
		choices: []string{
			"They are the same launch, written in two ways.",
			"The second can spread over more of the card.",
			"The first starts twice as many threads.",
		},
		letter: 'b',
		working: "Both start 256 threads. " +
			"But a block stays on one of the card's multiprocessors, so two blocks can use two of them.",
	},
	{
		id:       "predict-element",
		lesson:   1,
		variable: "elementGuess",
		prompt:   "In `<<<2, 128>>>`, which element does thread 5 of block 1 take?",
		number: func() int {
			mapping := gpumodel.Launch1D(2, 128).Over(dim(256))
			return must(mapping.ElementOf(gpumodel.Idx(1), gpumodel.Idx(5))).Index
		},
		working: "Block 0 takes elements 0 to 127, so block 1 starts at 128, and its thread 5 is five further on.",
	},
	{
		id:       "predict-blocks",
		lesson:   2,
		variable: "blocksGuess",
		prompt:   "How many blocks of 256 threads do 1000 elements need?",
		number: func() int {
			return gpumodel.Cover(dim(1000), dim(256)).Grid.X
		},
		working: "Three blocks reach only 768 elements. Four have 1024 threads, 24 of them spare.",
	},
	{
		id:       "predict-no-guard",
		lesson:   2,
		variable: "guardGuess",
		prompt:   "Twenty threads run `c[i] = a[i] * b[i]` on arrays of ten, with no guard. What does a real card do?",
		choices: []string{
			"It refuses the launch.",
			"It skips the ten spare threads.",
			"It lets them read and write past the end.",
		},
		letter: 'c',
		working: "Nothing checks an index on a GPU. " +
			"The ten spare threads read and write whatever lies after the arrays.",
	},
	{
		id:       "predict-big-block",
		lesson:   3,
		variable: "bigBlockGuess",
		prompt: "A card allows 512 threads in a block, and 512 × 512 × 64 along its axes. " +
			"What happens to a 64 × 64 block?",
		choices: []string{
			"It runs, since each axis is within its limit.",
			"It runs in eight pieces.",
			"It is refused, and no thread runs.",
		},
		letter: 'c',
		working: "64 × 64 is 4096 threads. " +
			"The limit on the product holds too, and a refused launch is silent unless the program asks for the error.",
	},
	{
		id:       "predict-idle-lanes",
		lesson:   4,
		variable: "idleGuess",
		prompt:   "A block has 16 threads. How many idle lanes does it have?",
		number: func() int {
			return gpumodel.MustDevice("T4").Occupancy(16, 0, 0).IdleLanes
		},
		working: "There is no warp of 16. It has 32 lanes, and takes a whole warp's slot and registers.",
	},
	{
		id:       "predict-two-threads",
		lesson:   4,
		variable: "branchGuess",
		prompt: "A kernel sends odd and even global indices down different long branches. " +
			"Which launch of two threads finishes first?",
		choices: []string{
			"`<<<1, 2>>>`",
			"`<<<2, 1>>>`",
			"They take as long.",
		},
		letter: 'b',
		working: "Two threads of one warp take turns where they branch apart. " +
			"In separate blocks they are in separate warps, and run side by side.",
	},
	{
		id:       "predict-split-warps",
		lesson:   4,
		variable: "splitGuess",
		prompt:   "Blocks of 16 × 16 cover an image 600 wide and 799 high. How many warps does the guard split?",
		number: func() int {
			image := dim(600, 799)
			mapping := gpumodel.Cover(image, dim(16, 16)).Over(image)
			return must(mapping.Guard()).Split
		},
		working: "A warp is two rows of a block. The right edge cuts all 8 warps of 50 blocks, " +
			"and the bottom edge cuts the last warp of the other 37 in its row: 400 + 37.",
	},
	{
		id:       "predict-five-blocks",
		lesson:   5,
		variable: "smsGuess",
		prompt:   "The G80 has 16 SMs of 8 cores. At most how many SMs do five blocks use?",
		number: func() int {
			return gpumodel.MustDevice("G80").Check(gpumodel.Launch1D(5, 256)).SMsUsed
		},
		working: "A block lives on one SM and uses all its cores. The other 11 SMs idle.",
	},
	{
		id:       "predict-waiting",
		lesson:   5,
		variable: "waitGuess",
		prompt:   "One SM holds 768 threads, and gets two blocks of 512. What happens?",
		choices: []string{
			"256 threads of the second block start at once.",
			"The second block waits for the first to finish.",
			"The launch is refused.",
		},
		letter:  'b',
		working: "A block is never split. The second waits, whole, until the first has finished.",
	},
	{
		id:       "predict-waves",
		lesson:   5,
		variable: "wavesGuess",
		prompt:   "An H100 has 132 SMs, and each holds 8 blocks of 256 threads. How many waves do 1057 blocks take?",
		number: func() int {
			return gpumodel.MustDevice("H100").Check(gpumodel.Launch1D(1057, 256)).Waves
		},
		working: "132 × 8 = 1056 blocks fit at once. The one left over needs a wave to itself.",
	},
	{
		id:       "predict-resident",
		lesson:   6,
		variable: "residentGuess",
		prompt:   "A G80's SM holds 768 threads. How many are resident with blocks of 512?",
		number: func() int {
			return gpumodel.MustDevice("G80").Occupancy(512, 0, 0).ThreadsPerSM
		},
		working: "Only one whole block fits: 16 of 24 warps, or 67%. Three blocks of 256 would fill it.",
	},
	{
		id:       "predict-registers",
		lesson:   6,
		variable: "registersGuess",
		prompt:   "A V100's SM has 65536 registers. How many blocks of 256 threads fit, at 34 registers a thread?",
		number: func() int {
			return gpumodel.MustDevice("V100").Occupancy(256, 34, 0).BlocksPerSM
		},
		working: "Plain division gives 7, as a textbook would. " +
			"The card rounds each warp's 1088 registers up to 1280, which leaves room for 48 warps.",
	},
	{
		id:       "predict-shared",
		lesson:   6,
		variable: "sharedGuess",
		prompt:   "A G80's SM has 16384 bytes of shared memory. How many may each block use, if four are to fit?",
		number: func() int {
			return gpumodel.MustDevice("G80").Occupancy(192, 0, 0).Budget(4).SharedMem
		},
		working: "Resident blocks divide the SM's shared memory: 4 KiB each.",
	},
	{
		id:       "predict-sectors",
		lesson:   7,
		variable: "sectorsGuess",
		prompt: "A warp reads every second float of an array, from its start. " +
			"How many 32-byte sectors does it touch?",
		number: func() int {
			return sim.Strided(floatSize, 0, 2).Sectors()
		},
		working: "The 32 lanes span 256 bytes, so they touch 8 sectors and use half of each. " +
			"Neighbouring floats would take 4.",
	},
	{
		id:       "predict-banks",
		lesson:   8,
		variable: "banksGuess",
		prompt:   "A warp reads one column of a 32 × 32 shared array of floats. How many passes does that take?",
		number: func() int {
			return sim.Strided(floatSize, 0, 32).Wavefronts()
		},
		working: "Rows are 32 words apart, so the whole column lies in one bank. " +
			"With rows of 33 it would take one pass.",
	},
	{
		id:       "predict-fastest",
		lesson:   9,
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
	},
}

// must is for a prediction's question to the model, which always has an answer.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
