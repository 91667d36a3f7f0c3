package course

// This file has the programs that each come with one fault to mend.

func init() {
	addProgram(program{
		id:    "bug-allocation",
		title: "The squares that overflow",
		calls: "squares",
		prompt: "`squares` should fill the host's array `result` with 0, 1, 4, 9 and so on, for any `n` from 1. " +
			"Mend it.",
		hints: []string{
			"The finding says how many elements the array on the device really has. Compare that with `n`.",
			"`cudaMalloc` counts in bytes, and an `int` has `sizeof(int)` of them.",
		},
		cases: [][]int{{1}, {100}, {5000}},
	})
	addProgram(program{
		id:    "bug-direction",
		title: "The result that never arrives",
		calls: "addOneToAll",
		prompt: "`addOneToAll` should add 1 to each of the `n` elements of the host's array `numbers`. Mend it. " +
			"There is a way to silence the finding that leaves the numbers as they were.",
		hints: []string{
			"`cudaMemcpy` takes the destination first, as an assignment does. The last argument must agree.",
			"After the kernel, the results are in `device`, and they are wanted in `numbers`.",
		},
		cases: [][]int{{1}, {100}, {5000}},
	})
	addProgram(program{
		id:    "bug-refused",
		title: "The kernel that never ran",
		calls: "timesTable",
		prompt: "`timesTable` should set the element at (x, y) of the host's row-major `table` to `x * y`. " +
			"Mend it, for any `width` and `height` from 1.",
		hints: []string{
			"No block can cover a large table. Take blocks of 16 × 16, and a grid of as many as it needs.",
			"The grid is `dim3((width + 15) / 16, (height + 15) / 16)`.",
			"The kernel must change too. It needs its global x and y, and a guard for each, as in lesson 3.",
		},
		cases: [][]int{{64, 64}, {70, 45}, {1100, 3}, {2, 70000}},
		sizes: []string{"width", "height"},
	})
	addProgram(program{
		id:     "bug-luck",
		title:  "Right by luck",
		calls:  "sumOf",
		prompt: "`sumOf` should return the sum of `n` numbers, and here it does. It is still wrong. Mend it.",
		hints: []string{
			"In each round, a thread reads a place that another thread wrote in the round before. What orders the two?",
			"Each round needs a barrier. Every thread must reach it, so it goes inside the loop but outside the `if`.",
		},
		cases: [][]int{{32}, {100}, {5000}},
	})
}
