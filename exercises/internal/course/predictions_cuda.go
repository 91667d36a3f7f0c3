package course

// cudaPredictions are those of the lessons that are in CUDA C in both courses.
var cudaPredictions = []prediction{
	{
		id:       "predict-unsigned",
		title:    "One less than thread 0",
		variable: "unsignedGuess",
		prompt:   "A kernel guards its left neighbour with `if (threadIdx.x - 1 >= 0)`. What does thread 0 do?",
		choices: []string{
			"It skips the guarded line.",
			"It runs the guarded line.",
			"Nothing, since the kernel does not compile.",
		},
		letter:  'b',
		working: "`threadIdx.x` is unsigned, so 0 − 1 wraps round to 4294967295. An unsigned number is never below 0.",
		ifGuessed: map[int]string{
			'a': "With an `int` it would. Almost everyone writes this bug once.",
			'c': "It is valid C. A compiler gives at most a warning.",
		},
	},
	{
		id:       "predict-luck",
		title:    "A hundred right results",
		variable: "luckGuess",
		prompt: "A kernel has a race. You run it a hundred times on your card, and it is right every time. What " +
			"does that show?",
		choices: []string{
			"The race is harmless.",
			"The kernel is safe on that card.",
			"Only that those runs had a lucky order.",
		},
		letter: 'c',
		working: "A card tends to repeat one order of its warps. Another card, compiler or block size can change " +
			"that order.",
		ifGuessed: map[int]string{
			'a': "It is natural to trust a test, but these hundred runs may all have had the same order.",
			'b': "Even the same card can take another order when it is busier.",
		},
	},
	{
		id:       "predict-bound",
		title:    "The time that the bytes take",
		variable: "boundGuess",
		prompt: "A T4 moves 320 thousand bytes in a microsecond. A kernel copies 4 million floats from one array " +
			"to another. How many microseconds does it take at least?",
		number: func() int {
			const bytes = 2 * 4_000_000 * floatSize
			return bytes / 320_000
		},
		working: "It reads 16 million bytes and writes 16 million. 32 million ÷ 320 thousand is 100.",
		ifGuessed: map[int]string{
			50: "That counts the reading. The writing goes over the same wires.",
			25: "That counts floats, and each has 4 bytes.",
		},
	},
	{
		id:       "predict-more-blocks",
		title:    "The same threads in more blocks",
		variable: "blocksOrSMsGuess",
		prompt:   "A kernel only computes, and hardly touches memory. Which launch of 512 threads is fastest on a T4?",
		choices: []string{
			"`<<<1, 512>>>`",
			"`<<<4, 128>>>`",
			"They take as long.",
		},
		letter: 'b',
		working: "A block runs on one SM. Four blocks reach four SMs, and each SM has a quarter of the " +
			"instructions to issue.",
		ifGuessed: map[int]string{
			'a': "There is only one block to start, but then one SM does everything while 39 idle.",
			'c': "The work is the same. What differs is how many SMs share it.",
		},
	},
	{
		id:       "predict-second-wave",
		title:    "More threads on a full SM",
		variable: "secondWaveGuess",
		prompt: "A card has a single SM, which holds 768 threads and is busy in every cycle. One job is shared " +
			"among 768 threads, and then among 1024. Which is faster?",
		choices: []string{
			"1024 threads, by about a third.",
			"768 threads, by about a third.",
			"They take about as long.",
		},
		letter: 'c',
		working: "The SM has the same instructions to issue either way, and it had no idle cycle to fill. The " +
			"extra threads only wait for a second wave.",
		ifGuessed: map[int]string{
			'a': "Each thread has less to do, but no more of them run at once.",
			'b': "It can be slightly so, since the last wave is thin, but the work is the same.",
		},
	},
	{
		id:       "predict-error-place",
		title:    "Where a kernel's fault shows",
		variable: "errorGuess",
		prompt: "A launch is accepted, and its kernel later writes through a bad pointer. The host calls " +
			"`cudaGetLastError()` straight after the launch, and then `cudaMemcpy`. Which is sure to report " +
			"the fault?",
		choices: []string{
			"`cudaGetLastError()`",
			"`cudaMemcpy`",
			"Neither.",
		},
		letter: 'b',
		working: "A launch only queues the kernel, so the fault may not have happened yet. The copy waits for the " +
			"kernel, and returns its error although nothing is wrong with the copy.",
		ifGuessed: map[int]string{
			'a': "That call catches a launch that is refused. It does not wait for the kernel to run.",
			'c': "The card does stay silent unless you look at what the calls return.",
		},
	},
	{
		id:       "predict-shuffle",
		title:    "One shuffle down",
		variable: "shuffleGuess",
		prompt: "Each lane's `value` is its own lane number. All 32 run `value += __shfl_down_sync(0xffffffff, " +
			"value, 16);`. What is `value` then in lane 3?",
		number: func() int {
			const lane, offset = 3, 16
			return lane + (lane + offset)
		},
		working: "Lane 3 gets the value of lane 3 + 16, which is 19, and adds it to its own 3.",
		ifGuessed: map[int]string{
			19: "That is what the shuffle returns. The `+=` then adds it to the lane's own value.",
			6:  "A lane gets its own value back only if there is no lane that far above it.",
		},
	},
	{
		id:       "predict-private",
		title:    "Atomics after privatising",
		variable: "privateGuess",
		prompt: "A histogram of a million values has 64 bins. Each of 100 blocks counts into its own copy in " +
			"shared memory, and then adds every bin to the real one. How many atomics go to global memory?",
		number: func() int {
			return 100 * levelBins
		},
		working: "Each of the 100 blocks adds 64 bins. The million values no longer come into it.",
		ifGuessed: map[int]string{
			1000000: "There are still that many on shared memory, where they are cheap and spread over the SMs.",
			100:     "A block must add each of its bins by itself.",
			64:      "That is one block's part.",
		},
	},
	{
		id:       "predict-halo",
		title:    "A tile with its halo",
		variable: "haloGuess",
		prompt: "A block works out 16 × 16 pixels with a mask of 3 × 3. How many pixels of the input does it " +
			"need, if it is far from the image's edges?",
		number: func() int {
			return (tileSize + 2) * (tileSize + 2)
		},
		working: "The mask reaches one pixel past each side, so the tile is 18 × 18. Without sharing, the threads " +
			"would load 2304.",
		ifGuessed: map[int]string{
			256: "Those are its own pixels. The threads at its edges need neighbours too.",
			320: "That has the four sides. The corner threads also need the four diagonal pixels.",
			361: "A mask of 3 reaches 1 to each side, which adds 2 and not 3.",
		},
	},
	{
		id:       "predict-coarse",
		title:    "Reads for sixteen results",
		variable: "coarseGuess",
		prompt: "A thread works out a patch of 4 × 4 results. For one value of k, how many values must it read " +
			"from the two shared tiles, if it keeps what it has read in registers?",
		number: func() int {
			const side = 4
			return side + side
		},
		working: "It needs 4 values of `a`, one for each row, and 4 of `b`, one for each column. Their 16 " +
			"products take half a read each.",
		ifGuessed: map[int]string{
			32: "That is two for each result, as sixteen separate threads would read. Here each value serves " +
				"four results.",
			16: "There are 16 products, but they are made of fewer values.",
		},
	},
	{
		id:       "predict-scan",
		title:    "One element of a scan",
		variable: "scanGuess",
		prompt:   "What is the last element of the exclusive scan of 3, 1, 4, 1, 5?",
		number: func() int {
			return int(sum([]float64{3, 1, 4, 1}))
		},
		working: "It is the sum of all that come before the last: 3 + 1 + 4 + 1. The whole scan is 0, 3, 4, 8, 9.",
		ifGuessed: map[int]string{
			14: "That is the inclusive scan, which counts the element itself.",
		},
	},
	{
		id:       "predict-row-length",
		title:    "Reading CSR",
		variable: "rowGuess",
		prompt: "A matrix in CSR form has `starts` = 0, 2, 2, 7, 8. How many entries does row 2 have? Rows count " +
			"from 0.",
		number: func() int {
			starts := []int{0, 2, 2, 7, 8}
			return starts[3] - starts[2]
		},
		working: "Its entries run from `starts[2]`, which is 2, up to `starts[3]`, which is 7. Row 1 is the empty one.",
		ifGuessed: map[int]string{
			0: "That is row 1, the second row.",
			2: "That is where the row starts. Its length is the distance to the next start.",
			7: "That is where the next row starts.",
		},
	},
	{
		id:       "predict-overlap",
		title:    "A pipeline of four chunks",
		variable: "overlapGuess",
		prompt: "Copying in, computing and copying out take 4 ms each, so 12 ms one after another. The data is " +
			"cut into four chunks, each in its own stream. How many milliseconds does it take now, if the " +
			"three can overlap?",
		number: func() int {
			const chunks, stages = 4, 3
			return chunks + stages - 1
		},
		working: "Each stage takes 1 ms for a chunk. The last chunk's copy in ends at 4 ms, and its kernel and " +
			"its copy out take 2 more.",
		ifGuessed: map[int]string{
			3:  "That would need the four chunks to be copied in at once, and they share one link.",
			4:  "That is the limit for very many chunks. The last chunk still has two stages to go.",
			12: "That is what happens with one stream, or with host memory that is not pinned.",
		},
	},
	{
		id:       "predict-next-step",
		title:    "What to mend next",
		variable: "nextGuess",
		prompt: "An estimate has three bounds: atomics 900 µs, sectors 60 µs and bandwidth 25 µs. You make the " +
			"loads coalesced, which brings sectors down to 10 µs. What happens to the time?",
		choices: []string{
			"It becomes six times shorter.",
			"It falls to about 25 µs.",
			"It hardly changes.",
		},
		letter: 'c',
		working: "The launch takes about as long as its largest bound, and that is still the atomics. Mend the " +
			"bound that binds.",
		ifGuessed: map[int]string{
			'a': "That bound is six times smaller, but it was hidden behind a larger one.",
			'b': "Bandwidth is the floor, and it is reached only when no other bound is above it.",
		},
	},
	{
		id:       "predict-steps",
		title:    "The steps of a tiled product",
		variable: "stepsGuess",
		prompt: "`a` has 100 rows of 40, and `b` has 40 rows of 200. With tiles of 16 × 16, how many steps does " +
			"each block take?",
		number: func() int {
			return ceilDiv(40, tileSize)
		},
		working: "A block walks along the 40 elements that a row of `a` and a column of `b` have. Two steps cover " +
			"32, and a third takes the last 8.",
		ifGuessed: map[int]string{
			2:  "That leaves out the last 8 elements, which need a tile that is half zeros.",
			7:  "That is the number of blocks down `c`.",
			13: "That is the number of blocks across `c`.",
		},
	},
}
