package course

import (
	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel/sim"
)

func init() {
	add(judge.Exercise{
		ID:       "shared-stencil",
		Title:    "A stencil from shared memory",
		Declares: "func sharedStencil(t *sim.Thread, in, out *sim.Float32s, n int)",
		Prompt: "Again set `out[i]` to `in[i-1] + in[i] + in[i+1]`, with 0 for a neighbour outside the array. " +
			"This time a block may load each element of `in` only once, and nothing else from global memory. " +
			"Blocks have from 1 to 256 threads.",
		Hints: []string{
			"Declare a shared array of 258 floats. Thread k puts its element in place k + 1, or 0 if it has none.",
			"The block's first thread also fills place 0, with the element to its left or with 0. " +
				"Its last thread fills the place after its own in the same way. One thread may be both.",
			"Then comes a barrier, which every thread must reach. After it, thread k adds places k, k + 1 and k + 2.",
		},
		Rules: judge.Kernel{
			Right:      stencil,
			Cases:      chosenStencils,
			Random:     stencilCases.random,
			Writes:     modelOf(ownElement),
			Property:   sharedStencilProblem,
			Share:      evenShare(judge.Share{Reads: 3, Writes: 1, SharedReads: 3}),
			HowToShare: takeOwnElement,
			Checks:     "Check the first and the last thread of each block, whose neighbours belong to other blocks.",
			Cures: map[judge.Fault]string{
				{Kind: sim.OutOfBounds, In: judge.OwnArray}: "A block of 256 threads needs 258 places: one for " +
					"each thread, and one at each end for the halo.",
				{Kind: sim.Uninitialized, In: judge.OwnArray}: "No thread has filled that place. Fill the two ends " +
					"of the shared array too, and put a 0 in each place whose element lies outside the data.",
			},
		},
	})
}

func sharedStencilProblem(in trial.Input, out trial.Output) (name, problem string) {
	blocks := in.Launch.Grid.X
	enough := in.Args[0] + 2*(blocks-1)
	limit := loadLimit{
		enough:  enough,
		allowed: enough + 6*blocks, // A float4 at each end takes in three more.
		wayOut: "Let a block load only its own stretch and the two elements beside it, into shared memory. " +
			"Reading `out`, as `+=` does, is a load too.",
	}
	return limit.problem(elementsLoaded(out), out.Work.Reread)
}
