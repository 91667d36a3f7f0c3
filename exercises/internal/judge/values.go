package judge

// A kernel's inputs have both signs and fractions, so that losing either shows. Its
// sums then depend on their order, and a value may be a little off. How far is a
// share of the size of the terms, not of the result, which can cancel to almost nothing.
// That size is what the kernel gives for the same input with no minus signs.

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
)

// MostQuoted is the length of the longest array that a verdict quotes.
const MostQuoted = 12

// Quarters draws up to 60 different numbers such as −2.75, which are easy to work with by hand.
func Quarters(r *rand.Rand, n int) []float64 {
	var all []float64
	for quarters := -39; quarters < 40; quarters++ {
		if quarters%4 != 0 {
			all = append(all, float64(quarters)/4)
		}
	}
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:n]
}

// Decimals draws numbers between −10 and 10. Most have four decimal places, which is more
// than half precision holds. A quarter are whole, so that zeros and equal values occur.
func Decimals(r *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		if r.IntN(4) == 0 {
			values[i] = float64(r.IntN(19) - 9)
		} else {
			values[i] = float64(r.IntN(199_999)-99_999) / 10_000
		}
	}
	return values
}

// Unsigned returns a copy of an input with no minus signs in its buffers and floats.
func Unsigned(input trial.Input) trial.Input {
	input.Reals = withoutSigns(input.Reals)
	input.Arrays = slices.Clone(input.Arrays)
	for i, array := range input.Arrays {
		input.Arrays[i].Values = withoutSigns(array.Values)
	}
	return input
}

func withoutSigns(values []float64) []float64 {
	values = slices.Clone(values)
	for i, value := range values {
		values[i] = math.Abs(value)
	}
	return values
}

// An expectation is what a buffer must hold after a launch. The zero value takes anything.
type expectation struct {
	values    []float64
	unsigned  []float64 // what it holds if the input has no minus signs; nil if not known
	leastSize float64   // of the terms of any element
	tolerance float64   // as a share of that size; 0 for a buffer of ints
	// allowed, unless it is 0, is the instructor's tolerance, which takes the place of that. It is absolute for ints.
	allowed float64
	// mustWrite says whether the kernel has to write an element. It is nil if it need write none.
	mustWrite func(index int) bool
}

// toleranceFor returns the share of their size by which a float32 sum of so many terms may
// differ from the same sum in another order. It is a fiftieth of half precision's rounding
// error, and grows only for thousands of terms, whose errors add up like a random walk.
func toleranceFor(terms int) float64 { return max(1e-5, 2e-7*math.Sqrt(float64(terms))) }

// size returns the size of the terms of an element.
func (e expectation) size(i int) float64 {
	size := max(e.leastSize, math.Abs(e.values[i]))
	if e.unsigned != nil && e.unsigned[i] != trial.NotFinite {
		size = max(size, math.Abs(e.unsigned[i]))
	}
	return size
}

// near reports whether got is as near to want as element i has to be to its value.
func (e expectation) near(i int, got, want float64) bool {
	switch {
	case e.allowed == 0:
		return math.Abs(got-want) <= e.tolerance*e.size(i)
	case e.tolerance == 0:
		return math.Abs(got-want) <= e.allowed
	}
	return isWithin(e.allowed, got, want)
}

// firstWrong returns the index of the first wrong value, or -1.
func (e expectation) firstWrong(got []float64) int {
	for i, want := range e.values {
		if !e.near(i, got[i], want) {
			return i
		}
	}
	return -1
}

// firstUnwritten returns the first of some unwritten elements that had to be written, or -1.
func (e expectation) firstUnwritten(unwritten []int) int {
	if e.mustWrite == nil {
		return -1
	}
	for _, i := range unwritten {
		if 0 <= i && i < len(e.values) && e.mustWrite(i) {
			return i
		}
	}
	return -1
}

// An arithmetic gathers how a kernel's values differ from the right ones, over all its launches.
type arithmetic struct {
	error, total    float64 // sums of sizes: of the differences, and of the right values
	fractionWanted  bool
	fractionGiven   bool
	notJustUnsigned bool // some value is not the one without signs either
	farOff          bool // some value is off by more than rounding would explain
}

func (a *arithmetic) add(e expectation, values []float64) {
	const roundingError = 0.01
	if e.tolerance == 0 {
		a.farOff = a.farOff || e.firstWrong(values) >= 0
	}
	for i, want := range e.values {
		got := values[i]
		a.error += math.Abs(got - want)
		a.total += math.Abs(want)
		a.fractionWanted = a.fractionWanted || want != math.Trunc(want)
		a.fractionGiven = a.fractionGiven || got != math.Trunc(got)
		isUnsigned := e.near(i, got, math.Abs(want)) || e.unsigned != nil && e.near(i, got, e.unsigned[i])
		a.notJustUnsigned = a.notJustUnsigned || !isUnsigned
		// Rounding errors add up like a random walk, so in a long sum they stay far below one lost term.
		reach := max(math.Abs(want), math.Sqrt(e.size(i)*e.leastSize))
		a.farOff = a.farOff || math.Abs(got-want) > roundingError*reach
	}
}

// diagnose names the mistake of a kernel whose values are wrong, if it lies in the arithmetic.
func (a *arithmetic) diagnose() (name, lesson string) {
	switch {
	case !a.notJustUnsigned:
		return "sign-lost", "The values are right but for their signs. " +
			"The data has negative numbers too, so nothing may take an absolute value."
	case a.fractionWanted && !a.fractionGiven && a.error < a.total/2:
		return "fraction-lost", "The kernel gives only whole numbers, but the data has fractions. " +
			"An int drops them, so each variable and shared array that holds a value must be of a float type."
	case !a.farOff:
		return "precision-lost", "The values are close, but further off than adding in another order explains. " +
			"Keep them in 32-bit floats or wider all the way, and do not round them."
	}
	return "", ""
}
