package course

import "github.com/warpbook/warpbook/exercises/trial"

// An exercise that maps threads to elements gives these as its Data, Takes and
// WhyUsual, so that the judge can draw a wrong mapping beside the right one.

// sizeFromArgs is Data for a function whose first arguments are the size of an array of so many axes.
func sizeFromArgs(axes int) func(trial.Input) dim3 {
	return func(in trial.Input) dim3 { return dim(in.Args[0], in.Args[1:axes]...) }
}

// takesResults is Takes for a function that returns or visits its elements.
func takesResults(_ call, got []int) []int { return got }

// takesIfOK is Takes for a function that returns (index, ok).
func takesIfOK(_ call, got []int) []int {
	index, ok := got[0], got[1] > 0
	if !ok {
		return nil
	}
	return []int{index}
}

const whyNeighbours = "The usual one gives neighbouring threads neighbouring elements, " +
	"so that a warp's accesses fall in a few sectors of memory."
