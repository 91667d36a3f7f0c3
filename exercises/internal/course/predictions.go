package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/gpumodel"
)

// A prediction is a question that a lesson asks before it explains. It is answered
// with a number or with one of several choices.
type prediction struct {
	id       string
	title    string
	variable string // that the student sets
	prompt   string

	// number gives the key by asking the model, so that the two cannot disagree.
	number func() int

	// choices take the place of number. They are lettered from 'a', and letter is the right one.
	choices []string
	letter  rune

	working string // shown once the student has answered
	// ifGuessed says where likely wrong answers come from. A choice is given by its letter.
	ifGuessed map[int]string
}

func (p prediction) key() float64 {
	if len(p.choices) > 0 {
		return float64(p.letter - 'a')
	}
	return float64(p.number())
}

func init() {
	for _, p := range slices.Concat(predictions, memoryPredictions, cudaPredictions) {
		add(judge.Exercise{
			ID:       p.id,
			Title:    p.title,
			Declares: p.variable,
			Prompt:   p.prompt,
			Rules:    judge.Question{Key: p.key, Choices: p.choices, Working: p.working, IfGuessed: p.reasons()},
		})
	}
}

// reasons returns ifGuessed as the judge takes it, with a choice as its place.
func (p prediction) reasons() map[float64]string {
	reasons := map[float64]string{}
	for guess, reason := range p.ifGuessed {
		if len(p.choices) > 0 {
			guess -= 'a'
		}
		reasons[float64(guess)] = reason
	}
	return reasons
}

// predictions are those of the lessons on threads, warps and SMs.
var predictions = []prediction{
	{
		id:       "predict-launch-shape",
		title:    "Two launches of 256 threads",
		variable: "shapeGuess",
		prompt:   "How does `<<<1, 256>>>` differ from `<<<2, 128>>>`?",
		choices: []string{
			"They are the same launch, written in two ways.",
			"The second can spread over more of the card.",
			"The first starts twice as many threads.",
		},
		letter: 'b',
		working: "Both start 256 threads. " +
			"But a block stays on one of the card's SMs, so two blocks can use two of them.",
		ifGuessed: map[int]string{
			'a': "They do cover the same elements. What differs is how much of the card can help.",
			'c': "Count both numbers: 1 × 256 and 2 × 128 are each 256.",
		},
	},
	{
		id:       "predict-element",
		title:    "A thread's element",
		variable: "elementGuess",
		prompt:   "In `<<<2, 128>>>`, which element does thread 5 of block 1 take?",
		number: func() int {
			mapping := gpumodel.Launch1D(2, 128).Over(dim(256))
			return must(mapping.ElementOf(gpumodel.Idx(1), gpumodel.Idx(5))).Index
		},
		working: "Block 0 takes elements 0 to 127, so block 1 starts at 128, and its thread 5 is five further on.",
		ifGuessed: map[int]string{
			5:   "That is its place within its block. Thread 5 of block 0 already has element 5.",
			6:   "Adding the block's number moves it on by one element, and a whole block has gone before.",
			132: "Threads and elements both count from 0, so thread 5 is the sixth of its block.",
			261: "Blocks count from 0, so only one block comes before block 1.",
		},
	},
	{
		id:       "predict-blocks",
		title:    "Blocks for 1000 elements",
		variable: "blocksGuess",
		prompt:   "How many blocks of 256 threads do 1000 elements need?",
		number: func() int {
			return gpumodel.Cover(dim(1000), dim(256)).Grid.X
		},
		working: "Three blocks reach only 768 elements. Four have 1024 threads, 24 of them spare.",
		ifGuessed: map[int]string{
			3: "That is what dividing two ints gives, and it leaves 232 elements with no thread.",
		},
	},
	{
		id:       "predict-no-guard",
		title:    "A kernel with no guard",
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
		ifGuessed: map[int]string{
			'a': "The card is never told how long the arrays are, so it has no reason to refuse.",
			'b': "That would be helpful, but only your code knows which threads are spare.",
		},
	},
	{
		id:       "predict-big-block",
		title:    "A block of 64 × 64",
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
		ifGuessed: map[int]string{
			'a': "Each axis does pass, which is why this catches so many people.",
			'b': "A block always runs whole, on one SM. To have pieces, launch more blocks.",
		},
	},
	{
		id:       "predict-idle-lanes",
		title:    "A block of 16 threads",
		variable: "idleGuess",
		prompt:   "A block has 16 threads. How many idle lanes does it have?",
		number: func() int {
			return gpumodel.MustDevice("T4").Occupancy(16, 0, 0).IdleLanes
		},
		working: "There is no warp of 16. It has 32 lanes, and takes a whole warp's slot and registers.",
		ifGuessed: map[int]string{
			0: "That would be so if a warp could shrink to fit, but its size is fixed.",
		},
	},
	{
		id:       "predict-two-threads",
		title:    "Two threads that part",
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
		ifGuessed: map[int]string{
			'a': "One block sounds cheaper than two, but it puts both threads in one warp.",
			'c': "Without the branch, they would.",
		},
	},
	{
		id:       "predict-split-warps",
		title:    "The warps that a guard splits",
		variable: "splitGuess",
		prompt:   "Blocks of 16 × 16 cover an image 600 wide and 799 high. How many warps does the guard split?",
		number: func() int {
			image := dim(600, 799)
			mapping := gpumodel.Cover(image, dim(16, 16)).Over(image)
			return must(mapping.Guard()).Split
		},
		working: "A warp is two rows of a block. The right edge cuts all 8 warps of 50 blocks, " +
			"and the bottom edge cuts the last warp of the other 37 in its row: 400 + 37.",
		ifGuessed: map[int]string{
			400: "That is the right edge. The bottom edge also cuts a warp, since 799 is odd.",
			438: "Very close: the last warp of the corner block lies on both edges, and counts once.",
		},
	},
	{
		id:       "predict-five-blocks",
		title:    "Five blocks on forty SMs",
		variable: "smsGuess",
		prompt:   "A T4 has 40 SMs of 64 cores. At most how many SMs do five blocks use?",
		number: func() int {
			return gpumodel.MustDevice("T4").Check(gpumodel.Launch1D(5, 256)).SMsUsed
		},
		working: "A block lives on one SM and can use all its cores. The other 35 SMs idle.",
		ifGuessed: map[int]string{
			1:  "Five blocks could share one SM, but a card spreads them out while it has idle ones.",
			40: "That would need a block to be divided among SMs, and it never is.",
		},
	},
	{
		id:       "predict-waiting",
		title:    "A block that does not fit",
		variable: "waitGuess",
		prompt:   "One SM holds 768 threads, and gets two blocks of 512. What happens?",
		choices: []string{
			"256 threads of the second block start at once.",
			"The second block waits for the first to finish.",
			"The launch is refused.",
		},
		letter:  'b',
		working: "A block is never split. The second waits, whole, until the first has finished.",
		ifGuessed: map[int]string{
			'a': "There is room for them, but a block's threads must be able to work together, so " +
				"they start together.",
			'c': "Each block is within the limit, and a launch may have far more blocks than fit at once.",
		},
	},
	{
		id:       "predict-waves",
		title:    "One block too many",
		variable: "wavesGuess",
		prompt:   "An H100 has 132 SMs, and each holds 8 blocks of 256 threads. How many waves do 1057 blocks take?",
		number: func() int {
			return gpumodel.MustDevice("H100").Check(gpumodel.Launch1D(1057, 256)).Waves
		},
		working: "132 × 8 = 1056 blocks fit at once. The one left over needs a wave to itself.",
		ifGuessed: map[int]string{
			1: "That holds for 1056 blocks. Even one more must wait.",
			9: "That would be so if an SM held one block at a time.",
		},
	},
	{
		id:       "predict-resident",
		title:    "Resident threads",
		variable: "residentGuess",
		prompt:   "A G80's SM holds 768 threads. How many are resident with blocks of 512?",
		number: func() int {
			return gpumodel.MustDevice("G80").Occupancy(512, 0, 0).ThreadsPerSM
		},
		working: "Only one whole block fits: 16 of 24 warps, or 67%. Three blocks of 256 would fill it.",
		ifGuessed: map[int]string{
			768:  "That is the most that the SM can hold, but it cannot take half of a second block.",
			1024: "Two blocks would need more room than the SM has.",
		},
	},
	{
		id:       "predict-registers",
		title:    "Blocks that the registers allow",
		variable: "registersGuess",
		prompt:   "A V100's SM has 65536 registers. How many blocks of 256 threads fit, at 34 registers a thread?",
		number: func() int {
			return gpumodel.MustDevice("V100").Occupancy(256, 34, 0).BlocksPerSM
		},
		working: "Plain division gives 7, as a textbook would. " +
			"The card rounds each warp's 1088 registers up to 1280, which leaves room for 48 warps.",
		ifGuessed: map[int]string{
			7: "Your arithmetic is sound, and many exams would accept it. Only the rounding is missing.",
			8: "The SM has slots for 8 such blocks, but not the registers.",
		},
	},
	{
		id:       "predict-shared",
		title:    "Shared memory for four blocks",
		variable: "sharedGuess",
		prompt:   "A G80's SM has 16384 bytes of shared memory. How many may each block use, if four are to fit?",
		number: func() int {
			return gpumodel.MustDevice("G80").Occupancy(192, 0, 0).Budget(4).SharedMem
		},
		working: "Resident blocks divide the SM's shared memory: 4 KiB each.",
		ifGuessed: map[int]string{
			16384: "That is the SM's whole supply. A block that took it all would be alone there.",
		},
	},
	{
		id:       "predict-pixel",
		title:    "A pixel's place in memory",
		variable: "pixelGuess",
		prompt: "An image is 10 pixels wide and 7 high, and is stored row by row. " +
			"What is the index of the pixel at x = 3, y = 2?",
		number: func() int {
			image := dim(10, 7)
			return must(gpumodel.Cover(image, dim(4, 3)).Over(image).ThreadAt(gpumodel.Idx(3, 2))).Index
		},
		working: "Two whole rows of 10 lie above it, and 3 pixels lie to its left.",
		ifGuessed: map[int]string{
			17: "That skips rows of 7, but a row is as long as the image is wide.",
			32: "That takes x for the row. Here x runs across, and y picks the row.",
			12: "Both x and y count from 0, so this is the fourth pixel of the third row.",
		},
	},
	{
		id:       "predict-hiding",
		title:    "The warps that hide a wait",
		variable: "hidingGuess",
		prompt: "Each warp works for 20 cycles, and then waits 400 for memory. How many warps must an SM hold, if " +
			"it is never to be idle?",
		number: func() int {
			return must(gpumodel.HideLatency(400, 5, 0.25)).WarpsToHide
		},
		working: "While one warp waits, 400 ÷ 20 = 20 others must fill the gap. With the waiting warp, that is 21.",
		ifGuessed: map[int]string{
			20: "That many fill the gap, and some books stop there. The warp that waits is resident too.",
		},
	},
}

// must is for a prediction's question to the model, which always has an answer.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
