package assignment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/warpbook/warpbook/exercises/internal/judge"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/gpumodel"
)

const (
	minCases        = 2
	maxCases        = 500
	defaultExamples = 2
)

// testCase is an input to an instructor's function.
type testCase struct {
	Grid    any   `toml:"grid"`  // a number, or a list of up to three
	Block   any   `toml:"block"` // likewise
	Args    []int `toml:"args"`
	Buffers []int `toml:"buffers"` // their lengths
}

// goHeading captures a Go function's heading, up to its opening brace.
var goHeading = regexp.MustCompile(`(?m)^[ \t]*(func\s+\w+\s*\([^{]*?)\s*\{`)

// function reads an exercise whose answer must do what the reference does on each case.
func (r entryReader) function(ctx context.Context) (*judge.Exercise, *judge.SelfCheck, error) {
	signature, err := r.signature()
	if err != nil {
		return nil, nil, err
	}
	shown, err := r.casesShown()
	if err != nil {
		return nil, nil, err
	}
	examples, err := r.inputs(signature, shown)
	if err != nil {
		return nil, nil, err
	}

	// The exercise and its self-check share examples, whose results are filled in last.
	exercise, selfCheck := r.newExercise(signature.Text, examples)
	selfCheck.Examples = examples[:shown]
	if err := r.runReference(ctx, exercise.Paper(0).Request, examples); err != nil {
		return nil, nil, err
	}
	return exercise, selfCheck, nil
}

// signature returns the heading that the entry declares, or else that of the reference's only function.
func (r entryReader) signature() (trial.Signature, error) {
	heading := r.Declares
	if heading == "" {
		functions := goHeading.FindAllStringSubmatch(r.Reference, -1)
		if len(functions) != 1 {
			return trial.Signature{}, r.errorf("reference", "the reference has %d Go functions; "+
				`say which students write, as in declares = "func f(n int) int"`, len(functions))
		}
		heading = functions[0][1]
	}
	signature, err := trial.ParseSignature(strings.TrimSpace(heading))
	if err != nil {
		return trial.Signature{}, r.errorf("reference", "%v", err)
	}
	return signature, nil
}

// casesShown returns how many cases students see. By default at least one stays hidden.
func (r entryReader) casesShown() (int, error) {
	cases := len(r.Cases)
	shown := min(defaultExamples, cases-1)
	if r.Examples != nil {
		shown = *r.Examples
	}
	if cases < minCases || cases > maxCases || shown < 1 || shown > cases {
		return 0, r.errorf("cases", "give from %d to %d cases, as in cases = [{grid = 2, block = 4, args = [5]}, …]; "+
			"students see the first few, as many as examples says, at least 1", minCases, maxCases)
	}
	return shown, nil
}

// inputs returns an example for each case, with no result yet.
func (r entryReader) inputs(signature trial.Signature, shown int) (judge.Examples, error) {
	examples := make(judge.Examples, len(r.Cases))
	for i, c := range r.Cases {
		seed := r.seed
		if i < shown {
			seed = 0 // nothing that students get may depend on the seed
		}
		input, err := c.input(signature, rand.New(rand.NewPCG(seed, uint64(i))))
		if err != nil {
			return nil, r.errorf(fmt.Sprint("cases.", i), "case %d: %v", i+1, err)
		}
		examples[i].Input = input
	}
	return examples, nil
}

// runReference fills in what the reference does on each example, in a worker of its own.
func (r entryReader) runReference(ctx context.Context, request trial.Request, examples judge.Examples) error {
	isGo := goHeading.MatchString(r.Reference)
	request.Cells = []trial.Cell{{Name: "the reference", Source: r.Reference, CUDA: !isGo}}

	worker := trial.Remote{Command: r.worker}
	defer worker.Close()
	result, err := worker.Try(ctx, request)
	if err != nil {
		return err
	}
	if failure := result.Failure; failure != nil {
		if failure.Call < 0 {
			return r.errorf("reference", "the reference cannot be run: %s", failure.Message)
		}
		return r.errorf("reference", "the reference fails on case %d: %s", len(result.Outputs)+1, failure.Message)
	}

	for i, output := range result.Outputs {
		if len(output.Findings) > 0 {
			return r.errorf("reference", "the reference has a fault on case %d: %s", i+1, output.Findings[0].Message)
		}
		// A kernel is judged by its buffers, and any other function by what its calls gave.
		if output.Arrays != nil {
			examples[i].Arrays = output.Arrays
		} else {
			examples[i].Calls = output.Calls
		}
	}
	return nil
}

// input returns the case's launch, arguments and buffers. The last of several
// buffers is the output, and starts as zeros. The others hold random digits.
func (c testCase) input(signature trial.Signature, random *rand.Rand) (trial.Input, error) {
	input := trial.Input{Args: c.Args}
	if c.Grid != nil || c.Block != nil {
		input.Launch = gpumodel.NewLaunch(readSize(c.Grid), readSize(c.Block))
	}
	for _, length := range c.Buffers {
		input.Arrays = append(input.Arrays, trial.Array{Len: length})
	}
	// The lengths are checked before any memory is taken for them.
	if err := judge.CheckInput(signature, input); err != nil {
		return trial.Input{}, err
	}

	for i, length := range c.Buffers {
		values := make([]float64, length)
		isOutput := i > 0 && i == len(c.Buffers)-1
		if !isOutput {
			for k := range values {
				values[k] = float64(random.IntN(10))
			}
		}
		input.Arrays[i].Values = values
	}
	return input, nil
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
		n, isInteger := item.(int64)
		if !isInteger || n < 1 {
			return gpumodel.Dim3{}
		}
		axes = append(axes, int(n))
	}
	return gpumodel.Dim(axes[0], axes[1:]...)
}
