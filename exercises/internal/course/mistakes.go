package course

import (
	"slices"
	"sync"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

// Mistakes that several exercises share, and ways to write models briefly.

const offByOne = "off-by-one"

func mistake(name, lesson string, forms ...model) judge.Mistake {
	return judge.Mistake{Name: name, Lesson: lesson, Models: forms}
}

// lazily builds an exercise's mistakes on first use, which keeps start-up quick.
func lazily(build func() []judge.Mistake) func() []judge.Mistake { return sync.OnceValue(build) }

func wrongAxis(forms ...model) judge.Mistake {
	return mistake("wrong-axis", "A value is taken from the wrong axis. Check the .X, .Y and .Z of every variable: a launch may have different sizes along each.", forms...)
}

func hardCoded(forms ...model) judge.Mistake {
	return mistake("hard-coded-size", "A size is typed in as a number, so the answer is right for that one size only. Use the size that you are given.", forms...)
}

func axisIgnored(forms ...model) judge.Mistake {
	return mistake("axis-ignored", "One of the axes plays no part, so threads that differ only along it are counted as one. A block can have x, y and z.", forms...)
}

func roundsDown(forms ...model) judge.Mistake {
	return mistake("rounds-down", "A remainder is lost. Dividing two ints drops it at once, before any rounding up, yet a part that is left over still needs a whole unit.", forms...)
}

func notDivided(forms ...model) judge.Mistake {
	return mistake("division-missing", "Nothing is divided. If you wrote `//`, as in Python, that starts a comment here; a single `/` divides ints and rounds down.", forms...)
}

func roundsUp(forms ...model) judge.Mistake {
	return mistake("rounds-up", "A block that only partly fits is counted. An SM holds whole blocks, so what is left over stays unused.", forms...)
}

func spare(name string, forms ...model) judge.Mistake {
	return mistake(name, "There is one too many, at least when the division comes out even. An extra one is needed only if something is left over.", forms...)
}

func resultsSwapped(right model) judge.Mistake {
	return mistake("results-swapped", "Both values are right, but they are returned in the wrong order.", func(c call) []int {
		got := right(c)
		return []int{got[1], got[0]}
	})
}

func guardMissing(forms ...model) judge.Mistake {
	return mistake("guard-missing", "No thread is ever turned away. A launch is rounded up to whole blocks, so some threads lie past the end of the data.", forms...)
}

func guardInverted(forms ...model) judge.Mistake {
	return mistake("guard-inverted", "The test is the wrong way round: it lets in the threads past the end, and turns away those with work to do.", forms...)
}

func boundOffByOne(forms ...model) judge.Mistake {
	return mistake(offByOne, "The bound is off by one. Elements count from 0, so n of them end at n − 1, and that last one must still be taken.", forms...)
}

// withArg returns right with one argument changed, once for each change.
func withArg(right model, arg int, changes ...func(n int) int) (list []model) {
	for _, change := range changes {
		list = append(list, func(c call) []int {
			c.Args = slices.Clone(c.Args)
			c.Args[arg] = change(c.Args[arg])
			return right(c)
		})
	}
	return list
}

func plus(amount int) func(int) int { return func(n int) int { return n + amount } }

// typedArg returns right with one argument replaced by each constant.
func typedArg(right model, arg int) (list []model) {
	for _, constant := range constants() {
		list = append(list, withArg(right, arg, func(int) int { return constant })...)
	}
	return list
}

func of1(f func(a int) int) model { return func(c call) []int { return []int{f(c.Args[0])} } }

func of2(f func(a, b int) int) model {
	return func(c call) []int { return []int{f(c.Args[0], c.Args[1])} }
}

func of3(f func(a, b, c int) int) model {
	return func(c call) []int { return []int{f(c.Args[0], c.Args[1], c.Args[2])} }
}

func truth(b bool) []int { return []int{trial.Truth(b)} }

// every returns first, first + stride and so on, below end.
func every(first, stride, end int) []int {
	indices := []int{}
	for i := first; i < end && stride > 0; i += stride {
		indices = append(indices, i)
	}
	return indices
}

// Ways to picture a mapping.

func firstArgs(count int) func(trial.Input) gpumodel.Dim3 {
	return func(in trial.Input) gpumodel.Dim3 { return dim(in.Args[0], in.Args[1:count]...) }
}

func takesResults(_ call, got []int) []int { return got }

func takesIfOK(_ call, got []int) []int { return got[:min(max(got[1], 0), 1)] }

const whyNeighbours = "The usual one gives neighbouring threads neighbouring elements, so that a warp's accesses fall in a few sectors of memory."
