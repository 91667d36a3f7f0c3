package exercises_test

import (
	"fmt"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
)

func ExampleCheck() {
	globalIndex := func(t gpumodel.Thread) int { return t.BlockIdx.X + t.ThreadIdx.X }
	verdict := exercises.Check("index-1d", globalIndex)
	fmt.Println(verdict.Passed, verdict.Mistake)
	fmt.Println(verdict.Counterexample)
	// Output:
	// false block-not-scaled
	// In `<<<2, 2>>>`, thread 0 of block 1 gave 1, and should give 2.
}

func ExampleCheck_question() {
	fmt.Println(exercises.Check("predict-blocks", 3).Message)
	// Output: The answer is 4. Three blocks reach only 768 elements. Four have 1024 threads, 24 of them spare.
}

func ExampleHint() {
	fmt.Println(exercises.Hint("guard-1d", 1))
	// Output:
	// Hint 1 of 2: Start from the thread's global index.
	// For the next, run `exercises.Hint("guard-1d", 2)`.
}
