package assignment

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// maxElements is the most that all the buffers of all an exercise's cases may have, so that a worker can hold them.
const maxElements = 1 << 23

// testCase is an input to an instructor's function or program. A number in it may be given as text, so that a variant
// can be filled in.
type testCase struct {
	Visible bool `toml:"visible"`

	// For a function:
	Grid      any            `toml:"grid"`  // a number, or a list of up to three
	Block     any            `toml:"block"` // likewise
	Args      []any          `toml:"args"`
	Buffers   []any          `toml:"buffers"`   // see [readBuffer]
	Constants map[string]any `toml:"constants"` // likewise, by name
	Shared    any            `toml:"shared"`    // bytes of dynamic shared memory

	// For a program:
	Argv      []any  `toml:"argv"`
	Stdin     string `toml:"stdin"`
	StdinFile string `toml:"stdin_file"`
}

// input returns the case's launch, arguments and buffers.
func (c testCase) input(signature trial.Signature, d drawer) (input trial.Input, err error) {
	if c.Grid != nil || c.Block != nil {
		input.Launch = gpumodel.NewLaunch(readSize(c.Grid), readSize(c.Block))
	}
	if c.Shared != nil {
		bytes, ok := wholeNumber(c.Shared)
		if !ok || bytes < 1 {
			return input, errors.New("shared is the bytes of dynamic shared memory, a whole number above 0")
		}
		input.Launch.SharedMem = bytes
	}
	if input.Args, input.Reals, err = c.arguments(signature); err != nil {
		return input, err
	}
	buffers, err := c.buffers(signature)
	if err != nil {
		return input, err
	}
	for _, b := range buffers {
		input.Arrays = append(input.Arrays, trial.Array{Len: b.length})
		*d.room -= b.length
	}
	// The lengths are checked before any memory is taken for them.
	if err := judge.CheckInput(signature, input); err != nil {
		return input, err
	}
	if *d.room < 0 {
		return input, fmt.Errorf("the buffers of an exercise's cases may have %d elements in all; make some smaller",
			maxElements)
	}

	for i, param := range judge.Buffers(signature) {
		isOutput := i > len(constantsOf(signature)) && i == len(buffers)-1 && !d.lastIsInput
		input.Arrays[i].Values, err = buffers[i].values(param.Type, isOutput, d)
		if err != nil {
			return input, fmt.Errorf("in %s, %w", param.Name, err)
		}
	}
	return input, nil
}

// arguments sorts the case's numbers by the parameters that they are for.
func (c testCase) arguments(signature trial.Signature) (whole []int, reals []float64, err error) {
	var places []trial.Field // one for each number
	for _, param := range signature.Params {
		isFloat := param.Type.IsReal() && !param.Type.IsBuffer()
		places = append(places, slices.Repeat([]trial.Field{param}, param.Type.Width()+trial.Truth(isFloat))...)
	}
	if len(c.Args) != len(places) {
		return nil, nil, fmt.Errorf("it has %d args, and the function takes %d (a Dim3 counts as three)",
			len(c.Args), len(places))
	}
	for i, arg := range c.Args {
		x, isNumber := number(arg)
		n, isWhole := wholeNumber(arg)
		switch {
		case isNumber && places[i].Type.IsReal():
			reals = append(reals, x)
		case isWhole:
			whole = append(whole, n)
		default:
			return nil, nil, fmt.Errorf("%v is not a number that %s, of type %s, can take",
				arg, places[i].Name, places[i].Type)
		}
	}
	return whole, reals, nil
}

// number reads a finite number, which may be in quotes.
func number(value any) (x float64, ok bool) {
	switch value := value.(type) {
	case int64:
		x, ok = float64(value), true
	case float64:
		x, ok = value, true
	case string:
		parsed, err := strconv.ParseFloat(value, 64)
		x, ok = parsed, err == nil
	}
	return x, ok && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func wholeNumber(value any) (n int, ok bool) {
	if exact, isInteger := value.(int64); isInteger {
		return int(exact), true
	}
	const largestExact = 1 << 53
	x, ok := number(value)
	return int(x), ok && x == math.Trunc(x) && math.Abs(x) <= largestExact
}

// readSize reads 4 or [4, 2]. Anything else gives a size with no threads.
func readSize(value any) gpumodel.Dim3 {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	if len(list) < 1 || len(list) > 3 {
		return gpumodel.Dim3{}
	}
	var axes []int
	for _, item := range list {
		n, isWhole := wholeNumber(item)
		if !isWhole || n < 1 {
			return gpumodel.Dim3{}
		}
		axes = append(axes, n)
	}
	return gpumodel.Dim(axes[0], axes[1:]...)
}

// buffers reads what the case says of the kernel's constant memory, and then of its buffers.
func (c testCase) buffers(signature trial.Signature) (buffers []buffer, err error) {
	var names []string
	for _, constant := range constantsOf(signature) {
		names = append(names, constant.Name)
		b := buffer{length: constant.Len()}
		if given, isGiven := c.Constants[constant.Name]; isGiven {
			if b, err = readBuffer(given, constant.Len()); err != nil {
				return nil, fmt.Errorf("in %s, %w", constant.Name, err)
			}
		}
		if b.length > constant.Len() {
			return nil, fmt.Errorf("%s has room for %s, not %d",
				constant.Name, prose.Count(constant.Len(), "value"), b.length)
		}
		buffers = append(buffers, b)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Constants)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("the reference uses no `__constant__` variable %s that lacks values of its own; "+
				"it must be in CUDA C, with no Go heading in declares", name)
		}
	}
	if taken := len(judge.Buffers(signature)) - len(buffers); len(c.Buffers) != taken {
		return nil, fmt.Errorf("it has %d buffers, and the function takes %d", len(c.Buffers), taken)
	}
	for i, given := range c.Buffers {
		b, err := readBuffer(given, 0)
		if err != nil {
			return nil, fmt.Errorf("in buffer %d, %w", i+1, err)
		}
		buffers = append(buffers, b)
	}
	return buffers, nil
}
