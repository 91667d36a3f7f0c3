package assignment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

const (
	maxCases        = 500
	defaultExamples = 2
)

// testCase is an input to an instructor's function. Grid and Block are a number
// or a list of up to three.
type testCase struct {
	Grid    any   `toml:"grid"`
	Block   any   `toml:"block"`
	Args    []int `toml:"args"`
	Buffers []int `toml:"buffers"` // lengths; the last buffer starts as zeros, the others as digits
}

var functionHeading = regexp.MustCompile(`(?m)^[ \t]*(func\s+\w+\s*\([^{]*?)\s*\{`)

// function runs the reference on the cases, in a worker of its own.
func (r entryReader) function(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	declares, headings := r.Declares, functionHeading.FindAllStringSubmatch(r.Reference, -1)
	if declares == "" && len(headings) != 1 {
		return nil, nil, r.errorf("reference", `the reference has %d Go functions; say which students write, as in declares = "func f(n int) int"`, len(headings))
	} else if declares == "" {
		declares = headings[0][1]
	}
	signature, err := trial.ParseSignature(strings.TrimSpace(declares))
	if err != nil {
		return nil, nil, r.errorf("reference", "%v", err)
	}
	shown := min(defaultExamples, len(r.Cases)-1)
	if r.Examples != nil {
		shown = *r.Examples
	}
	if len(r.Cases) < 2 || len(r.Cases) > maxCases || shown < 1 || shown > len(r.Cases) {
		return nil, nil, r.errorf("cases", "give from 2 to %d cases, as in cases = [{grid = 2, block = 4, args = [5]}, …]; students see the first few, as many as examples says, at least 1", maxCases)
	}
	examples := make(judge.Examples, len(r.Cases))
	for i, c := range r.Cases {
		seed := r.seed
		if i < shown {
			seed = 0 // nothing that students get may depend on the seed
		}
		if examples[i].Input, err = c.input(signature, rand.New(rand.NewPCG(seed, uint64(i)))); err != nil {
			return nil, nil, r.errorf(fmt.Sprint("cases.", i), "case %d: %v", i+1, err)
		}
	}
	exercise, selfCheck := r.own(signature.Text, examples)
	selfCheck.Examples = examples[:shown]
	request := exercise.Paper(0).Request
	request.Cells = []trial.Cell{{Name: "the reference", Source: r.Reference, CUDA: len(headings) == 0}}
	return exercise, selfCheck, r.record(ctx, request, examples)
}

// record fills in what the reference does on each example.
func (r entryReader) record(ctx context.Context, request trial.Request, examples judge.Examples) error {
	worker := trial.Remote{Command: r.worker}
	defer worker.Close()
	result, err := worker.Try(ctx, request)
	if err != nil {
		return err
	}
	if f := result.Failure; f != nil && f.Call >= 0 {
		return r.errorf("reference", "the reference fails on case %d: %s", len(result.Outputs)+1, f.Message)
	} else if f != nil {
		return r.errorf("reference", "the reference cannot be run: %s", f.Message)
	}
	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			return r.errorf("reference", "the reference has a fault on case %d: %s", i+1, output.Findings[0].Message)
		}
		if examples[i].Arrays = output.Arrays; output.Arrays == nil {
			examples[i].Calls = output.Calls
		}
	}
	return nil
}

func (c testCase) input(s trial.Signature, random *rand.Rand) (in trial.Input, err error) {
	in.Args = c.Args
	if c.Grid != nil || c.Block != nil {
		in.Launch = gpumodel.NewLaunch(size(c.Grid), size(c.Block))
	}
	for _, n := range c.Buffers {
		in.Arrays = append(in.Arrays, trial.Array{Len: n})
	}
	if err := judge.CheckInput(s, in); err != nil {
		return in, err
	}
	for i, array := range in.Arrays {
		in.Arrays[i].Values = make([]float64, array.Len)
		for k := 0; k < array.Len && (i < len(in.Arrays)-1 || i == 0); k++ {
			in.Arrays[i].Values[k] = float64(random.IntN(10))
		}
	}
	return in, nil
}

// size reads 4 or [4, 2]. Anything else gives a size with no threads.
func size(value any) gpumodel.Dim3 {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var axes []int
	for _, item := range list {
		n, _ := item.(int64)
		axes = append(axes, int(n))
	}
	if len(axes) == 0 || len(axes) > 3 || slices.Min(axes) < 1 {
		return gpumodel.Dim3{}
	}
	return gpumodel.Dim(axes[0], axes[1:]...)
}
