package trial

// A trial is limited by counting steps, and not by a clock, so that a busy machine
// changes no verdict. A step is a turn of a loop or a call.
const (
	baseSteps    = 1_000_000   // for any call
	stepsPerItem = 40          // more for each thread of its launch, and for each unit of its numbers
	blockSteps   = 2_000_000   // for one block of a kernel
	maxSteps     = 100_000_000 // for a whole trial
)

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
	return min(baseSteps+stepsPerItem*items, maxSteps)
}
