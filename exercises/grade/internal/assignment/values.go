package assignment

// The buffers of an instructor's kernel are filled with random values. Floats should have
// both signs and fractions, so that an answer which loses either fails. But the kernel may
// take a square root, or use a value as an index. So unless the exercise says which values
// it wants, it gets the first kind on which the reference runs soundly.
//
// A reference can run soundly and be wrong, as a maximum that starts from 0 is for negative
// numbers. Nothing here can tell. So such an exercise also keeps a paper of digits, which
// shows the answers whose marks rest on that choice.

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
)

// A valueKind is a setting of "values".
type valueKind string

const (
	signedValues   valueKind = "signed"
	positiveValues valueKind = "positive"
	digitValues    valueKind = "digits"
)

// valueKinds has the most searching first.
var valueKinds = []valueKind{signedValues, positiveValues, digitValues}

// A filling is the kinds of value for each type of buffer.
type filling struct {
	floats, ints valueKind
	isAsked      bool // by the exercise's "values"; if not, a byte may be any
	lastIsInput  bool // so that buffer is drawn too
}

func takesFloats(s trial.Signature) bool { return s.Takes(trial.Float32s) || s.Takes(trial.Float64s) }

// fillings returns those to try, in order.
func (r entryReader) fillings(signature trial.Signature) ([]filling, error) {
	switch {
	case slices.Contains(valueKinds, r.Values):
		return []filling{{floats: r.Values, ints: r.Values, isAsked: true}}, nil
	case r.Values != "":
		return nil, r.errorf("values", `values must be "signed", "positive" or "digits", not %q`, r.Values)
	case !takesFloats(signature):
		return []filling{{floats: digitValues, ints: digitValues}}, nil
	}
	// Ints are often bins or indices, which the prompt may have promised to be digits.
	var all []filling
	for _, kind := range valueKinds {
		all = append(all, filling{floats: kind, ints: digitValues})
	}
	return all, nil
}

// onDigits returns the paper that the entry would have with values = "digits", or nil if the reference fails on those.
func (r entryReader) onDigits(ctx context.Context) *judge.Paper {
	r.Values = digitValues
	r.doubts = new([]error)
	exercise, _, err := r.function(ctx)
	if err != nil {
		return nil
	}
	return exercise.Paper(r.seed)
}

// drawsUnaskedFractions reports whether a buffer for which its case gives only a length holds more than digits.
func (r entryReader) drawsUnaskedFractions(request trial.Request) bool {
	if r.Reference == "" {
		return false
	}
	isNoDigit := func(value float64) bool { return value < 0 || value != math.Trunc(value) }
	for i, input := range request.Inputs {
		buffers, _ := r.Cases[i].buffers(request.Signature) // They have been read once already.
		for k, array := range input.Arrays {
			if buffers[k].isOnlyLength() && slices.ContainsFunc(array.Values, isNoDigit) {
				return true
			}
		}
	}
	return false
}

// A drawer fills the buffers of one case.
type drawer struct {
	filling
	random *rand.Rand
	byHand bool // a few values are to be simple
	room   *int // how many more elements the exercise may have
}

// drawBetween returns n values from low to high. Floats have four digits of the range's width, and are at its ends only
// by chance.
func (d drawer) drawBetween(t trial.Type, n int, low, high float64, whole bool) []float64 {
	step := 1.0
	if t.IsReal() && !whole {
		step = math.Pow(10, math.Floor(math.Log10(max(high-low, math.SmallestNonzeroFloat32)))-4)
	}
	first, last := math.Ceil(low/step), math.Floor(high/step)
	values := make([]float64, n)
	for i := range values {
		steps := first + math.Floor(d.random.Float64()*(last-first+1))
		values[i] = min(max(steps/(1/step), low), high)
	}
	return values
}

// draw returns n values for a buffer of that type.
func (d drawer) draw(t trial.Type, n int) []float64 {
	random := d.random
	switch {
	case t == trial.Bytes && (!d.isAsked || d.ints == signedValues):
		return d.drawBetween(t, n, 0, math.MaxUint8, true)
	case !t.IsReal():
		return wholeNumbers(random, d.ints, n)
	case d.floats == digitValues:
		return wholeNumbers(random, digitValues, n)
	}
	draw := judge.Decimals
	if d.byHand && n <= judge.MostQuoted {
		draw = judge.Quarters
	}
	values := draw(random, n)
	if d.floats == positiveValues {
		for i, value := range values {
			values[i] = cmp.Or(math.Abs(value), 1)
		}
	}
	return values
}

func wholeNumbers(random *rand.Rand, kind valueKind, n int) []float64 {
	const highest = 9
	lowest := map[valueKind]int{signedValues: -highest, positiveValues: 1, digitValues: 0}[kind]
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(lowest + random.IntN(highest-lowest+1))
	}
	return values
}

// allFinite reports whether no example's buffers end with a NaN or an infinity.
func allFinite(examples judge.Examples) bool {
	isNotFinite := func(array []float64) bool { return slices.Contains(array, trial.NotFinite) }
	return !slices.ContainsFunc(examples, func(e judge.Example) bool {
		return slices.ContainsFunc(e.Arrays, isNotFinite)
	})
}

// longestInDecimal is the length of the longest buffer whose floats are kept as decimals.
const longestInDecimal = 1 << 14

// shortened returns a kernel's buffers with each float as its shortest decimal, such as 0.1
// for 0.10000000149, since notebooks store them and verdicts quote them.
func shortened(s trial.Signature, arrays [][]float64) [][]float64 {
	for k, param := range judge.Buffers(s) {
		if param.Type != trial.Float32s || len(arrays[k]) > longestInDecimal {
			continue
		}
		for i, value := range arrays[k] {
			if value != math.Trunc(value) {
				arrays[k][i], _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', -1, 32), 64)
			}
		}
	}
	return arrays
}
