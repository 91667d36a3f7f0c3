package assignment

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/cudafunc"
)

// A buffer is what a case says of one.
type buffer struct {
	length int
	given  []float64 // its values, or nil
	bounds []float64 // the lowest and the highest value to draw, or nil
	whole  bool      // floats are drawn with no fraction
}

func (b buffer) isOnlyLength() bool { return b.given == nil && b.bounds == nil }

func constantsOf(signature trial.Signature) []cudafunc.Constant {
	if signature.InCUDA == nil {
		return nil
	}
	return signature.InCUDA.Constants
}

var errBufferForm = errors.New(
	"give a length, a list of values, or a table such as { length = 100, range = [-1.5, 2] }")

// readBuffer reads a length, a list of values, or a table. One with no length has the usual.
func readBuffer(value any, usualLength int) (b buffer, err error) {
	switch value := value.(type) {
	case []any:
		b.given, err = numbers(value)
		b.length = len(b.given)
		return b, err
	case map[string]any:
		return readBufferTable(value, usualLength)
	}
	length, ok := wholeNumber(value)
	if !ok {
		return b, errBufferForm
	}
	return buffer{length: length}, nil
}

func readBufferTable(table map[string]any, usualLength int) (b buffer, err error) {
	b.length = usualLength
	for _, key := range slices.Sorted(maps.Keys(table)) {
		ok := false
		switch key {
		case "length":
			b.length, ok = wholeNumber(table[key])
		case "range":
			list, _ := table[key].([]any)
			b.bounds, err = numbers(list)
			ok = err == nil && len(b.bounds) == 2 && b.bounds[0] <= b.bounds[1]
		case "whole":
			b.whole, ok = table[key].(bool)
		}
		if !ok {
			return b, fmt.Errorf("%s cannot be read; %w", key, errBufferForm)
		}
	}
	if b.whole && b.bounds == nil {
		return b, errors.New("whole needs a range")
	}
	return b, nil
}

// numbers reads a list. The rows of a matrix may be lists within it.
func numbers(list []any) (all []float64, err error) {
	for _, item := range list {
		if row, isRow := item.([]any); isRow {
			values, err := numbers(row)
			if err != nil {
				return nil, err
			}
			all = append(all, values...)
			continue
		}
		x, ok := number(item)
		if !ok {
			return nil, fmt.Errorf("%v is not a number", item)
		}
		all = append(all, x)
	}
	return all, nil
}

// values returns what the buffer starts with. An output of which the case gives only the length starts as zeros.
func (b buffer) values(t trial.Type, isOutput bool, d drawer) (values []float64, err error) {
	for _, x := range slices.Concat(b.given, b.bounds) {
		if !canHold(t, x) {
			return nil, fmt.Errorf("%v is not a value that a %s can hold", x, t)
		}
	}
	switch {
	case b.whole && math.Ceil(b.bounds[0]) > b.bounds[1]:
		return nil, errors.New("the range has no whole number")
	case b.given != nil:
		values = slices.Clone(b.given)
	case b.bounds != nil:
		values = d.drawBetween(t, b.length, b.bounds[0], b.bounds[1], b.whole)
	case isOutput:
		values = make([]float64, b.length)
	default:
		values = d.draw(t, b.length)
	}
	if t == trial.Float32s && b.length > longestInDecimal { // They then take half the room on their way to a worker.
		for i, x := range values {
			values[i] = float64(float32(x))
		}
	}
	return values, nil
}

func canHold(t trial.Type, x float64) bool {
	switch t {
	case trial.Bytes:
		return x == math.Trunc(x) && within(x, 0, math.MaxUint8)
	case trial.Int32s:
		return x == math.Trunc(x) && within(x, math.MinInt32, math.MaxInt32)
	}
	return math.Abs(x) <= math.MaxFloat32
}
