package trial

import "slices"

// A trial is limited by counting steps, and not by a clock, so that a busy machine
// changes no verdict. A step is a turn of a loop or a call.
const (
	baseSteps    = 1_000_000   // for any call
	stepsPerItem = 40          // more for each thread of its launch, and for each unit of its numbers
	blockSteps   = 2_000_000   // for one block of a kernel
	maxSteps     = 100_000_000 // for a whole trial

	// A kernel's input is large if it has more threads than this, or a longer buffer.
	largestSmall = 1 << 14
	// stepsPerElement is what each element of a large input adds to the limits of its launch, its blocks and its trial.
	stepsPerElement = 200
)

func (in Input) isLarge() bool {
	isLong := func(array Array) bool { return array.Len > largestSmall }
	return in.Launch.Threads() > largestSmall || slices.ContainsFunc(in.Arrays, isLong)
}

// elements counts those of all the buffers.
func (in Input) elements() int {
	count := 0
	for _, array := range in.Arrays {
		count += array.Len
	}
	return count
}

func (in Input) extraSteps() int64 {
	if !in.isLarge() {
		return 0
	}
	return stepsPerElement * int64(in.elements())
}

// These keep a result small, whatever the answer does.
const (
	maxVisits   = 100_000 // for an input
	maxFindings = 4       // for a launch
	maxMessage  = 2000    // characters of a failure's message
	maxValue    = 200     // characters of a question's answer
)

// Steps returns the budget for one call, or for a kernel's launch. It lets a loop
// count all the way up to any number of the input.
func (in Input) Steps() int64 {
	items := int64(min(in.Launch.Threads(), maxSteps))
	if len(in.Arrays) > 0 {
		items *= 100 // Each thread of a kernel may loop.
	}
	for _, n := range in.Args {
		items += int64(min(max(n, 0), maxSteps))
	}
	return min(baseSteps+stepsPerItem*items, maxSteps) + in.extraSteps()
}
