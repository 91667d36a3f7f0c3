package course

// This file has the exercises on allocating, copying, checking for errors and using streams.

import "github.com/warpbook/warpbook/internal/cudalab"

func init() {
	addProgram(program{
		id:    "host-add",
		title: "There and back",
		calls: "addOnGPU",
		prompt: "The kernel is written. Write `addOnGPU`, which uses it to set `c[i] = a[i] + b[i]` for three arrays " +
			"of `n` floats on the host. `n` is at least 1. Free the device memory that you allocate.",
		hints: []string{
			"The kernel cannot use the host's arrays. Allocate three on the device, of `n * sizeof(float)` bytes each.",
			"Copy `a` and `b` in, launch `(n + 255) / 256` blocks of 256 on the device's pointers, and copy `c` out.",
			"End with a `cudaFree` for each `cudaMalloc`.",
		},
		cases:  [][]int{{1}, {256}, {1000}, {300000}},
		arrays: 3,
	})
	addProgram(program{
		id:    "host-errors",
		title: "Report what went wrong",
		calls: "countUp",
		prompt: "`countUp` fills the host's array `result` with 0, 1, 2 and so on, but it returns `cudaSuccess` " +
			"whatever happens. If the allocation or the launch fails, make it return that error, and copy nothing. " +
			"The check also asks for more memory than the card has left, and for a block that is too large. " +
			"On every path, free what was allocated, and return rather than call `exit`.",
		hints: []string{
			"Keep what `cudaMalloc` returns. If that is not `cudaSuccess`, return it at once: there is nothing to " +
				"free.",
			"A launch returns nothing, so ask `cudaGetLastError()` after it. Copy out only if that was a success.",
			"Keep one variable for the error, call `cudaFree` whatever it holds, and then return the variable.",
		},
		cases: [][]int{{100}, {5000}},
		ifFound: map[string]string{
			"launch": "The check asks for too large a block on purpose. The card refused that launch, and `countUp` " +
				"never asked `cudaGetLastError()`, so it could not return the error.",
		},
	})
	addProgram(program{
		id:    "host-chain",
		title: "Keep the data on the card",
		calls: "smoothOften",
		prompt: "`smoothOften` runs the kernel `steps` times, each time on the result of the last. It is right, but " +
			"it copies the data both ways at every step. Change it to copy in once and out once, " +
			"with `cudaMemcpy` to and from memory from `cudaMalloc`.",
		hints: []string{
			"Move the copy in to before the loop, and the copy out to after it.",
			"The next step must read what this one wrote. There is no need to move the data: swap the two pointers.",
			"After the last swap, which pointer has the result? Try it with one step.",
		},
		cases:  [][]int{{10, 1}, {50, 0}, {1000, 2}, {5000, 5}},
		sizes:  []string{"n", "steps"},
		copied: thereAndBack,
		limit:  cudalab.Entry{Metric: cudalab.BytesCopied, Amount: 2 * floatSize * 5000},
	})
	addProgram(program{
		id:    "stream-event",
		title: "Two at once, and then a third",
		calls: "bothThenCombine",
		prompt: "The check supplies three functions, each of which launches a kernel in the stream that it is given. " +
			"Call each once. `makeLeft` and `makeRight` must run at the same time, and `combine` needs the results " +
			"of both. The host must not wait: the caller does that afterwards.",
		hints: []string{
			"Put `makeLeft` in one stream and `makeRight` in the other. " +
				"`combine` can follow one of them in its stream.",
			"For the other, create an event, and record it in that stream after the launch.",
			"`cudaStreamWaitEvent(first, event)` holds back all later work in `first`, and lets the host go on.",
		},
		cases:           [][]int{{64}},
		suppliesKernels: true,
		ifFound: map[string]string{
			"race": "`combine` may start before both parts are made, since nothing makes its stream wait for the " +
				"other. An event stands for the work that was in its stream when it was recorded, so record it " +
				"after the launch.",
		},
	})
	addProgram(program{
		id:    "stream-pipeline",
		title: "A pipeline",
		calls: "processAll",
		prompt: "`processAll` copies `n` ints in, has the check's `transform` change them, and copies them out. Cut " +
			"that into chunks which overlap, so that it takes at most four fifths of the time. `in` and `out` " +
			"are pinned already. `n` is about a million, and need not divide evenly. Transform each " +
			"element once, free your device memory, and return only when `out` is complete.",
		hints: []string{
			"Take four chunks of `(n + 3) / 4` elements, with a stream for each. The last is shorter, so a chunk's " +
				"count is the smaller of that and what is left: `min(chunk, n - first)`.",
			"For each chunk, put three things in its stream: `cudaMemcpyAsync` to `device + first`, `transform` on " +
				"that part, and `cudaMemcpyAsync` back to `out + first`.",
			"Wait only once, after the loop, with `cudaDeviceSynchronize()`. A wait inside it would end the overlap.",
		},
		cases:           [][]int{{1000003}, {1048576}},
		suppliesKernels: true,
		ifFound: map[string]string{
			"race": "Two pieces of work use the same elements, and nothing orders them. Check that the chunks do not " +
				"overlap, that a chunk's three steps are in one stream, and that the function waits for all before " +
				"it returns.",
		},
	})
}

// thereAndBack asks for real copies. Nothing counts the moving of managed or mapped memory, through which an answer
// could still go back and forth.
func thereAndBack(sizes []int) (least, most int) {
	n, steps := sizes[0], sizes[1]
	return 2 * floatSize * n * min(steps, 1), 0
}
