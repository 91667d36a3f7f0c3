package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// The lessons' predictions. A number's key is what the model gives.

func predictNumber(lesson int, id, variable, prompt string, key func() int, working string) {
	add(judge.Exercise{ID: "predict-" + id, Lesson: lesson, Title: "Predict", Declares: variable, Prompt: prompt,
		Rules: judge.Question{Key: func() float64 { return float64(key()) }, Working: working}})
}

func predictChoice(lesson int, id, variable, prompt string, key rune, working string, choices ...string) {
	add(judge.Exercise{ID: "predict-" + id, Lesson: lesson, Title: "Predict", Declares: variable, Prompt: prompt,
		Rules: judge.Question{Key: func() float64 { return float64(key - 'a') }, Choices: choices, Working: working}})
}

func init() {
	card, launch := gpumodel.MustDevice, gpumodel.Launch1D

	predictChoice(1, "launch-shape", "shapeGuess", "How does `<<<1, 256>>>` differ from `<<<2, 128>>>`?", 'b',
		"Both start 256 threads. But a block stays on one of the card's multiprocessors, so two blocks can use two of them.",
		"They are the same launch, written in two ways.", "The second can spread over more of the card.", "The first starts twice as many threads.")
	predictNumber(1, "element", "elementGuess", "In `<<<2, 128>>>`, which element does thread 5 of block 1 take?", func() int {
		place, _ := launch(2, 128).Over(dim(256)).ElementOf(gpumodel.Idx(1), gpumodel.Idx(5))
		return place.Index
	}, "Block 0 takes elements 0 to 127, so block 1 starts at 128, and its thread 5 is five further on.")

	predictNumber(2, "blocks", "blocksGuess", "How many blocks of 256 threads do 1000 elements need?",
		func() int { return gpumodel.Cover(dim(1000), dim(256)).Grid.X }, "Three blocks reach only 768 elements. Four have 1024 threads, 24 of them spare.")
	predictChoice(2, "no-guard", "guardGuess", "Twenty threads run `c[i] = a[i] * b[i]` on arrays of ten, with no guard. What does a real card do?", 'c',
		"Nothing checks an index on a GPU. The ten spare threads read and write whatever lies after the arrays.",
		"It refuses the launch.", "It skips the ten spare threads.", "It lets them read and write past the end.")

	predictChoice(3, "big-block", "bigBlockGuess", "A card allows 512 threads in a block, and 512 × 512 × 64 along its axes. What happens to a 64 × 64 block?", 'c',
		"64 × 64 is 4096 threads. The limit on the product holds too, and a refused launch is silent unless the program asks for the error.",
		"It runs, since each axis is within its limit.", "It runs in eight pieces.", "It is refused, and no thread runs.")

	predictNumber(4, "idle-lanes", "idleGuess", "A block has 16 threads. How many idle lanes does it have?",
		func() int { return card("T4").Occupancy(16, 0, 0).IdleLanes }, "There is no warp of 16. It has 32 lanes, and takes a whole warp's slot and registers.")
	predictChoice(4, "two-threads", "branchGuess", "A kernel sends odd and even global indices down different long branches. Which launch of two threads finishes first?", 'b',
		"Two threads of one warp take turns where they branch apart. In separate blocks they are in separate warps, and run side by side.",
		"`<<<1, 2>>>`", "`<<<2, 1>>>`", "They take as long.")
	predictNumber(4, "split-warps", "splitGuess", "Blocks of 16 × 16 cover an image 600 wide and 799 high. How many warps does the guard split?", func() int {
		guard, _ := gpumodel.Cover(dim(600, 799), dim(16, 16)).Over(dim(600, 799)).Guard()
		return guard.Split
	}, "A warp is two rows of a block. The right edge cuts all 8 warps of 50 blocks, and the bottom edge cuts the last warp of the other 37 in its row: 400 + 37.")

	predictNumber(5, "five-blocks", "smsGuess", "The G80 has 16 SMs of 8 cores. At most how many SMs do five blocks use?",
		func() int { return card("G80").Check(launch(5, 256)).SMsUsed }, "A block lives on one SM and uses all its cores. The other 11 SMs idle.")
	predictChoice(5, "waiting", "waitGuess", "One SM holds 768 threads, and gets two blocks of 512. What happens?", 'b',
		"A block is never split. The second waits, whole, until the first has finished.",
		"256 threads of the second block start at once.", "The second block waits for the first to finish.", "The launch is refused.")
	predictNumber(5, "waves", "wavesGuess", "An H100 has 132 SMs, and each holds 8 blocks of 256 threads. How many waves do 1057 blocks take?",
		func() int { return card("H100").Check(launch(1057, 256)).Waves }, "132 × 8 = 1056 blocks fit at once. The one left over needs a wave to itself.")

	predictNumber(6, "resident", "residentGuess", "A G80's SM holds 768 threads. How many are resident with blocks of 512?",
		func() int { return card("G80").Occupancy(512, 0, 0).ThreadsPerSM }, "Only one whole block fits: 16 of 24 warps, or 67%. Three blocks of 256 would fill it.")
	predictNumber(6, "registers", "registersGuess", "A V100's SM has 65536 registers. How many blocks of 256 threads fit, at 34 registers a thread?",
		func() int { return card("V100").Occupancy(256, 34, 0).BlocksPerSM },
		"Plain division gives 7, as a textbook would. The card rounds each warp's 1088 registers up to 1280, which leaves room for 48 warps.")
	predictNumber(6, "shared", "sharedGuess", "A G80's SM has 16384 bytes of shared memory. How many may each block use, if four are to fit?",
		func() int { return card("G80").Occupancy(192, 0, 0).Budget(4).SharedMem }, "Resident blocks divide the SM's shared memory: 4 KiB each.")

	predictNumber(7, "sectors", "sectorsGuess", "A warp reads every second float of an array, from its start. How many 32-byte sectors does it touch?",
		func() int { return sim.Strided(4, 0, 2).Sectors() }, "The 32 lanes span 256 bytes, so they touch 8 sectors and use half of each. Neighbouring floats would take 4.")

	predictNumber(8, "banks", "banksGuess", "A warp reads one column of a 32 × 32 shared array of floats. How many passes does that take?",
		func() int { return sim.Strided(4, 0, 32).Wavefronts() }, "Rows are 32 words apart, so the whole column lies in one bank. With rows of 33 it would take one pass.")

	predictChoice(9, "fastest", "fastestGuess", "Two launches of one kernel reach 100% and 75% occupancy. Which is faster?", 'c',
		"Occupancy only has to be enough to hide waits. Counts narrow the candidates; a timing on the card chooses.",
		"The first.", "The second.", "Only timing them can tell.")
}
