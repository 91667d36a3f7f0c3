package course

// A verdict keeps the formula back, and speaks of one student's code. These words are for
// afterwards, when an instructor goes over the mistakes with the whole class.

import (
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

// Explanation says what a mistake is, why it is wrong, and what to do about it.
type Explanation struct {
	What, Why, WayOut string
}

// Failures explains the mistakes that are the same in every exercise, by name.
var Failures = map[string]Explanation{
	string(trial.Missing): {
		What:   "No answer was found, or it was still the starter.",
		Why:    "An answer is found by its name, in a code cell of the file that was handed in.",
		WayOut: "Keep the starter's name, run its check, and save the notebook before you hand it in.",
	},
	string(trial.DoesNotCompile): {
		What:   "The answer does not compile.",
		Why:    "Code that does not compile cannot be tried on any case.",
		WayOut: "Mend the first error that is reported. Before you hand in, restart the kernel and run every cell.",
	},
	string(trial.NotAllowed): {
		What:   "The answer uses a package or a name that graded answers may not.",
		Why:    "The exercise is to work the result out, and not to ask the library for it.",
		WayOut: "Use the function's own arguments, and arithmetic.",
	},
	string(trial.WrongSignature): {
		What:   "The function's parameters or results are not the ones asked for.",
		Why:    "The grader calls it as the starter declares it.",
		WayOut: "Copy the starter's first line as it is, and change only the body.",
	},
	string(trial.Panicked): {
		What:   "The answer stops with an error, such as a division by zero or an index out of range.",
		Why:    "It gives no result for an input that the question allows.",
		WayOut: "Work through the failing case by hand. Try the smallest sizes first: 0, 1, and one short of a block.",
	},
	string(trial.Endless): {
		What:   "The answer does not finish.",
		Why:    "A loop never reaches its end, often because its step is 0 or goes the wrong way.",
		WayOut: "For each loop, find the variable that moves and check that every turn takes it nearer to the bound.",
	},
	string(trial.TooLarge): {
		What:   "The answer takes more memory than it may have.",
		Why:    "Something grows without end, or is sized by the whole launch where one number would do.",
		WayOut: "Work the result out from the indices, without building a list of everything.",
	},
	string(trial.Crashed): {
		What:   "The answer ended the process that was trying it.",
		Why:    "It gave no results to judge.",
		WayOut: "Run its check in a fresh notebook, and take out code until the check gives a verdict.",
	},
	string(trial.LeftUnset): {
		What:   "A result, a variable or an element of the output is never given a value.",
		Why:    "Whoever reads it gets whatever the memory held before, which need not be 0.",
		WayOut: "Give each variable a value where it is declared, and write every result on every path.",
	},
	string(trial.GoVariable): {
		What:   "Threads or calls pass values to each other in a Go variable that is declared outside the answer.",
		Why:    "On a card, threads run at the same time and in no fixed order, and cannot reach the host's variables.",
		WayOut: "Declare a thread's own values inside the answer. To pass values on, use a shared array and a barrier.",
	},
	string(trial.Unsupported): {
		What:   "The program uses something that the simulator does not have.",
		Why:    "It may be right on a card, but it could not be run here.",
		WayOut: "Check the program before you hand it in. The check names what it lacks.",
	},
	judge.WrongForm: {
		What:   "The answer is not a number, or not one of the choices.",
		Why:    "It cannot be compared with the right one.",
		WayOut: "Give digits alone, or a choice's letter in double quotes. The cell's check says if the form is right.",
	},
}

// InLab explains a mistake whose verdicts quote each student's own code or output.
func InLab(e *judge.Exercise, mistake string) (explanation Explanation, found bool) {
	explanation, found = labMistakes[mistake]
	return explanation, found && (e.IsProgram() || mistake == judge.Inefficient)
}

var labMistakes = map[string]Explanation{
	judge.Inefficient: {
		What:   "The answer is right, but costs more than a target allows.",
		Why:    "Two kernels with one result can differ many times over in their traffic, and so in their time.",
		WayOut: "Run it with `--profile`, and start with the line that costs most.",
	},
	judge.WrongOutput: {
		What:   "The program runs with no finding, but prints something else than the solution.",
		Why:    "Often only some sizes go wrong: those past one block, or those that leave a block partly filled.",
		WayOut: "Check the size of each copy and each grid, and try a size that is not a multiple of the block's.",
	},
	judge.Leak: {
		What:   "Some device memory is not freed.",
		Why:    "A function that is called again and again would fill the card.",
		WayOut: "Give each `cudaMalloc` its `cudaFree`, also on the way out after a failure.",
	},
	judge.WrongError: {
		What:   "A failure is not reported, or the function goes on after it.",
		Why:    "CUDA says nothing unless it is asked, so the caller would take garbage for a result.",
		WayOut: "Keep what each call returns, ask `cudaGetLastError()` after a launch, and stop at the first error.",
	},
	judge.WrongCalls: {
		What:   "The functions that the check supplies are not called as the prompt asks.",
		Why:    "Some of the work is then left out, or done twice.",
		WayOut: "Count the calls and their elements by hand, for a size that does not divide evenly.",
	},
	judge.NoOverlap: {
		What:   "The results are right, but the pieces of work do not overlap, or the host waits for them.",
		Why:    "Work in one stream runs in order, and so does work that the host waits for before it issues more.",
		WayOut: "Put independent work in different streams, order it with events, and wait only at the end.",
	},
	judge.WorkNotShared: {
		What:   "The host, one thread or a library does the work.",
		Why:    "A kernel is fast only because its threads work at the same time.",
		WayOut: "Give each thread its own part of the data, which it finds from its index.",
	},
	judge.Unchecked: {
		What:   "The output is right, but the simulator cannot show that there is no race.",
		Why:    "Threads pass data in a way that a card does not promise to order, such as a lock with no fence.",
		WayOut: "Use an atomic or a barrier, or another launch, where one thread needs what another wrote.",
	},
	judge.Other: {
		What:   "The simulator found a fault in the program.",
		Why:    "On a card, such a fault may give a wrong result on one run and not on the next.",
		WayOut: "Run the check, and mend the first finding.",
	},
}

// Fault explains a mistake that is one of the simulator's findings.
func Fault(e *judge.Exercise, mistake string) (explanation Explanation, found bool) {
	kind := sim.Kind(mistake)
	explanation, found = faults[kind]
	if kernel, hasCures := e.Rules.(judge.Kernel); hasCures {
		for _, memory := range []judge.Memory{judge.Input, judge.Output, judge.OwnArray} {
			cure := kernel.Cures[judge.Fault{Kind: kind, In: memory}]
			explanation.WayOut = strings.TrimSpace(explanation.WayOut + " " + cure)
		}
	}
	return explanation, found
}

var faults = map[sim.Kind]Explanation{
	sim.OutOfBounds: {
		What: "A thread reads or writes outside an array.",
		Why: "A launch is rounded up to whole blocks, so some threads lie past the data. " +
			"A card may let them overwrite other memory without a word.",
		WayOut: "Compare each index with its array's length before you use it, on every axis and for neighbours too.",
	},
	sim.Uninitialized: {
		What:   "The kernel uses a value that nothing has written.",
		Why:    "Memory does not start at 0. On a card it holds whatever was left there, so the result can change.",
		WayOut: "Write each place before any thread reads it, even the places past the end of the data.",
	},
	sim.Race: {
		What:   "Two threads use the same place, one of them writes it, and nothing says which goes first.",
		Why:    "Threads run in no fixed order, so the result can differ from run to run.",
		WayOut: "Give each place one writer, put a barrier between a block's writes and its reads, or use an atomic.",
	},
	sim.Barrier: {
		What:   "Only some of a block's threads reach a barrier.",
		Why:    "A barrier waits for the whole block. On a card the kernel may hang, or go on with unfinished data.",
		WayOut: "Keep barriers outside any `if` that differs between threads. Guard the work, and do not return early.",
	},
	sim.InvalidPointer: {
		What:   "The kernel follows a pointer that leads to no memory of the device.",
		Why:    "A card stops the launch with an error.",
		WayOut: "Use only the pointers that the kernel is given, and its own shared and local arrays.",
	},
	sim.Launch: {
		What:   "The kernel cannot be launched.",
		Why:    "It asks for more than a block may have, so the card runs none of it.",
		WayOut: "Size shared arrays for one block, and not for all the data.",
	},
}

// Why says what is wrong with lacking a property that an exercise asks for, where
// the results alone do not show it. For other mistakes it returns "".
func Why(e *judge.Exercise, mistake string) string {
	if function, isFunction := e.Rules.(judge.Function); isFunction && function.Property == nil {
		return ""
	}
	return reasons[mistake]
}

var reasons = map[string]string{
	"work-not-shared":  "The other threads stand idle, so the launch takes as long as a loop on one slow core.",
	"order-dependent":  "A card runs threads in no fixed order, so the result can differ from run to run.",
	"state-kept":       "A device variable outlasts a launch, so the next one starts from what this one left.",
	"unchecked":        "The simulator cannot show that it is free of races, and what is not checked earns no mark.",
	"divergence":       "A warp runs one instruction at a time, so a split warp takes the time of both branches.",
	"not-half":         "The work is to be shared evenly between the two branches.",
	"uncoalesced":      "Memory moves in whole sectors, so scattered accesses move many bytes that nobody uses.",
	"too-many-atomics": "Atomics on one address take turns, so the threads queue there.",
	"input-changed":    "The caller may need its input again, and expects only the output to change.",
	"no-shuffles":      "A shuffle passes a value between lanes without a trip to memory, and needs no barrier.",
	"not-tiled":        "Global memory is slow, and the threads of a block keep loading the same elements from it.",
	"launch-refused":   "A launch that passes one of the card's limits does not run at all.",
	"partial-warp":     "A partly filled warp takes a whole warp's room and time.",
	"low-occupancy":    "An SM with few warps has nothing to run while they wait for memory.",
	"too-few-blocks":   "Nothing reports the elements that no thread takes: they just keep their old values.",
	"spare-block":      "Such a block is scheduled like any other, and does no work.",
}

// WayOut says how to put right any other mistake in an exercise.
func WayOut(e *judge.Exercise, mistake string) string {
	if advice, found := waysOut[mistake]; found {
		return advice
	}
	if len(e.Hints) > 0 {
		return strings.Join(e.Hints, " ")
	}
	return "Work through the smallest case by hand, and compare each step with what the code does."
}

const (
	roundUpRule     = "To divide n by size and round up, write `(n + size - 1) / size`."
	globalIndexRule = "A thread's place in the grid is `blockIdx.x * blockDim.x + threadIdx.x`."
	rowMajorRule    = "Let x run fastest: in an image, the element at (x, y) is number `y * width + x`."
	wholeWarpsRule  = "Count a block in whole warps first: its threads divided by 32, rounded up."
)

// waysOut is by the mistake's name. Each must hold in every exercise that uses the name.
var waysOut = map[string]string{
	"thread-ignored":           "Add the thread's own place. " + globalIndexRule,
	"block-ignored":            "Use `blockIdx` for which block this is, and `gridDim` for how many there are.",
	"block-not-scaled":         "Multiply `blockIdx` by the number of elements that one block takes.",
	"sum-for-product":          "For so many groups of so many each, multiply.",
	"product-for-sum":          "Multiply to find where the block starts, and then add. " + globalIndexRule,
	"grid-size-for-block-size": "The size of a block is `blockDim`. " + globalIndexRule,
	"thread-and-block-swapped": "It is the block's number that is multiplied. " + globalIndexRule,
	"strided":                  "Give neighbouring threads neighbouring elements. " + globalIndexRule,
	"off-by-one":               "Try the very first value and the very last by hand, and check each `<` against `<=`.",
	"wrong-axis":               "Write one line for each axis, in which every variable ends in the same letter.",
	"axis-ignored":             "Try a block such as 2 × 3 × 4, in which every axis matters, and use all three.",
	"axes-swapped":             "Keep x with the width and y with the height. Try a shape that is not square.",
	"zero-axis":                "Every axis of a grid or a block is at least 1.",
	"hard-coded-size":          "Put the argument or the built-in variable in place of the number.",
	"results-swapped":          "Return the results in the order of the function's heading.",
	"global-for-local":         "Count from the start of the thread's own block, and leave the earlier blocks out.",
	"blocks-for-threads":       "Multiply the number of blocks by the threads in each.",
	"index-for-size":           "Use only `gridDim` and `blockDim`, which are the same for every thread.",

	"rounds-down":         roundUpRule,
	"rounds-to-nearest":   roundUpRule,
	"remainder-added":     roundUpRule,
	"missing-parentheses": roundUpRule,
	"float-precision":     roundUpRule,
	"spare-warp":          roundUpRule,
	"spare-wave":          roundUpRule,
	"spare-unit":          roundUpRule,
	"spare-block":         roundUpRule,
	"rounds-up":           "Count only the whole ones: plain division of ints rounds down.",
	"division-missing":    "Divide with a single `/`, and take the remainder with `%`.",
	"threads-for-blocks":  "Divide the elements by the threads in a block, and round up.",
	"used-for-spare":      "Subtract those that are in use from all that there are.",
	"negative-count":      "Take the larger of the difference and 0.",

	"guard-missing":         "Do the work only if the index is below the size of the data.",
	"guard-inverted":        "A thread works if `i < n`, and does nothing if `i >= n`.",
	"one-thread-only":       "Turn away every thread with `i >= n`, and not just the one with `i == n`.",
	"wrong-bound":           "Compare the index with the number of elements.",
	"guard-needs-both-axes": "Test each coordinate against its own size, and join the tests with `&&`.",
	"product-ignored":       "Also compare x × y × z with the limit on a block's threads.",
	"wrong-row-length":      "A step along y skips one whole row, and a step along z one whole layer.",
	"column-major":          rowMajorRule,

	"agreeing-warps-counted": "Count a warp only if some of its threads enter and some do not.",
	"threads-for-warps":      "Group the threads into warps of 32 first, and then count the warps.",
	"warp-per-row":           "Multiply the block's axes together first, and only then cut it into warps.",
	"wrong-warp-size":        "Divide the thread's number in its block by 32 for the warp. The remainder is the lane.",
	"partial-warp":           wholeWarpsRule,
	"divergence":             "Choose by the warp's number, `threadIdx.x / 32`, which all its threads share.",
	"too-few-blocks":         roundUpRule,
	"empty-last-wave":        "The last wave has the blocks that the earlier, full waves leave over.",
	"one-block-per-sm":       "A wave is the number of SMs times the blocks that one SM holds.",
	"plain-division":         "First round what a block asks for up to what the card hands out, and then divide.",
	"rounding-missed":        "Take the steps one at a time, and round at each step at which the card does.",
	"warps-for-blocks":       "Divide the warps that fit by the warps in one block, and round down.",
	"units-for-bytes":        "Multiply the units by the size of a unit before you divide.",
	"limit-ignored":          "Work out how many blocks each limit allows, and take the smallest.",
	"larger-limit":           "Work out how many blocks each limit allows, and take the smallest.",

	"loop-missing":         "Loop from the global index up to n, in steps of `gridDim.x * blockDim.x`.",
	"wrong-stride":         "Step by the number of threads that share the stretch of data.",
	"chunk-per-thread":     "In each round, let neighbouring threads take neighbouring elements.",
	"alignment-ignored":    "Work out each lane's address in bytes, divide it by 32, and count the different results.",
	"gaps-counted":         "Count a sector only when a lane's differs from that of the lane before it.",
	"elements-for-bytes":   "Multiply an element's index by its size in bytes before you divide by 32.",
	"stride-for-conflicts": "Word w is in bank `w % 32`. Count the different words in each bank, and take the largest.",
	"banks-for-passes":     "Word w is in bank `w % 32`. Count the different words in each bank, and take the largest.",

	"work-not-shared": "Let each thread find its own part from its index.",
	"order-dependent": "Make each change with one atomic, and put a barrier after a step that must come first.",
	"state-kept":      "Keep a block's values in shared memory, and the results in the buffers that it is given.",
	"unchecked":       "Order the threads with a barrier, or let one atomic make each change.",
	"sign-lost":       "Use each value as it is, and try the kernel on data with negative numbers.",
	"fraction-lost":   "Keep every value, sum and shared array in a float type, and try data such as 0.5.",
	"precision-lost":  "Keep every value in a float of 32 bits or more, and round nothing.",

	judge.WrongAnswer: "Go through the question step by step, and find the first step at which you went another way.",
}
