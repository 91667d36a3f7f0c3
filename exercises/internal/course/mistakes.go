package course

import (
	"slices"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

// These are the mistakes that several exercises name. Each function has the name
// and the lesson, and takes lists of the models that the mistake has in one exercise.

const offByOne = "off-by-one"

func wrongAxis(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "wrong-axis",
		Lesson: "A value is taken from the wrong axis. " +
			"Check the .X, .Y and .Z of every variable: a launch may have different sizes along each.",
		Models: slices.Concat(forms...),
	}
}

func hardCoded(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "hard-coded-size",
		Lesson: "A size is typed in as a number, so the answer is right for that one size only. " +
			"Use the size that you are given.",
		Models: slices.Concat(forms...),
	}
}

func axisIgnored(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "axis-ignored",
		Lesson: "One of the axes plays no part, so threads that differ only along it are counted as one. " +
			"A block can have x, y and z.",
		Models: slices.Concat(forms...),
	}
}

func roundsDown(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "rounds-down",
		Lesson: "A remainder is lost. Dividing two ints drops it at once, before any rounding up, " +
			"yet a part that is left over still needs a whole unit.",
		Models: slices.Concat(forms...),
	}
}

func divisionMissing(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "division-missing",
		Lesson: "Nothing is divided. " +
			"If you wrote `//`, as in Python, that starts a comment here; a single `/` divides ints and rounds down.",
		Models: slices.Concat(forms...),
	}
}

func partialBlockCounted(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "rounds-up",
		Lesson: "A block that only partly fits is counted. " +
			"An SM holds whole blocks, so what is left over stays unused.",
		Models: slices.Concat(forms...),
	}
}

// oneTooMany is named for what is counted, as in "spare-block".
func oneTooMany(name string, forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: name,
		Lesson: "There is one too many, at least when the division comes out even. " +
			"An extra one is needed only if something is left over.",
		Models: slices.Concat(forms...),
	}
}

func guardMissing(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "guard-missing",
		Lesson: "No thread is ever turned away. " +
			"A launch is rounded up to whole blocks, so some threads lie past the end of the data.",
		Models: slices.Concat(forms...),
	}
}

func guardInverted(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: "guard-inverted",
		Lesson: "The test is the wrong way round: " +
			"it lets in the threads past the end, and turns away those with work to do.",
		Models: slices.Concat(forms...),
	}
}

func boundOffByOne(forms ...[]model) judge.Mistake {
	return judge.Mistake{
		Name: offByOne,
		Lesson: "The bound is off by one. " +
			"Elements count from 0, so n of them end at n − 1, and that last one must still be taken.",
		Models: slices.Concat(forms...),
	}
}

// resultsSwapped makes its one model from a solution with two results.
func resultsSwapped(right model) judge.Mistake {
	swapped := func(c call) []int {
		got := right(c)
		return results(got[1], got[0])
	}
	return judge.Mistake{
		Name:   "results-swapped",
		Lesson: "Both values are right, but they are returned in the wrong order.",
		Models: []model{swapped},
	}
}
