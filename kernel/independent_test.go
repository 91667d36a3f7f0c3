package kernel_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/kernel/bindings"
	"github.com/warpbook/warpbook/kernel/interp"
)

// Each of these runs once, and says what went wrong. Half take far more steps than
// the others allow themselves, and the others run into their own limits.
var independentRuns = map[string]func(context.Context) error{
	"a long CUDA program":       runLongProgram,
	"a long cell":               runLongCell,
	"an endless launch":         runEndlessLaunch,
	"an endless cell's launch":  runEndlessLaunchInCell,
	"an endless answer":         checkEndlessAnswer,
	"an endless CUDA C program": runEndlessProgram,
}

func TestIndependentRunsDoNotAffectEachOther(t *testing.T) {
	const leastRounds = 3
	// Each goes on until all have had their rounds, so that they overlap however they are scheduled.
	var unfinished, all sync.WaitGroup
	unfinished.Add(len(independentRuns))
	overlapping, stop := context.WithCancel(t.Context())
	for name, run := range independentRuns {
		all.Go(func() {
			for round := 1; round <= leastRounds || overlapping.Err() == nil; round++ {
				if err := run(t.Context()); err != nil {
					t.Errorf("%s: %v", name, err)
				}
				if round == leastRounds {
					unfinished.Done()
				}
			}
		})
	}
	unfinished.Wait()
	stop()
	all.Wait()
}

func runLongProgram(context.Context) error {
	result, err := cuda.Run(`
		__global__ void count(int *n) { for (int i = 0; i < 20000; i++) *n += 1; }
		int main() {
			int *n;
			cudaMallocManaged(&n, sizeof(int));
			*n = 0;
			count<<<1, 1>>>(n);
			cudaDeviceSynchronize();
			for (int i = 0; i < 20000; i++) *n += 1;
			printf("%d", *n);
		}`)
	if err != nil {
		return err
	}
	return expect(result.OK() && result.Output == "40000", result)
}

func runEndlessProgram(context.Context) error {
	program, err := cuda.Compile("endless.cu", "int main() { for (;;) {} }")
	if err != nil {
		return err
	}
	_, err = program.Run(cuda.Options{Steps: 5000})
	return expect(err != nil && strings.Contains(err.Error(), "steps"), err)
}

func runEndlessLaunch(context.Context) error {
	gpu := sim.New(gpumodel.MustDevice("T4"))
	gpu.SetStepLimit(2000)
	report := gpu.Launch(gpumodel.Launch1D(1, 1), func(t *sim.Thread) {
		for {
			t.SyncThreads()
		}
	})
	return expect(len(report.Findings) == 1 && report.Findings[0].Kind == sim.EndlessLoop, report)
}

// lookUp runs a cell in an interpreter of its own, and returns what it has named result.
func lookUp(ctx context.Context, source string) (any, error) {
	in := interp.New(interp.Options{Packages: bindings.Packages(), Direct: bindings.Direct()})
	in.Predeclare("github.com/warpbook/warpbook/gpumodel", "")
	in.Predeclare("github.com/warpbook/warpbook/gpumodel/sim", "")
	if err := in.Eval(ctx, "cell", source); err != nil {
		return nil, err
	}
	result, _ := in.Lookup("result")
	return result, nil
}

func runLongCell(ctx context.Context) error {
	result, err := lookUp(ctx, "result := 0; for range 50000 { result++ }")
	if err != nil {
		return err
	}
	return expect(result == 50000, result)
}

func runEndlessLaunchInCell(ctx context.Context) error {
	result, err := lookUp(ctx, `gpu := sim.New(gpumodel.MustDevice("T4"))
		gpu.SetStepLimit(2000)
		result := gpu.Launch(gpumodel.Launch1D(1, 1), func(*sim.Thread) { for {} }).Findings[0].Kind`)
	if err != nil {
		return err
	}
	return expect(result == sim.EndlessLoop, result)
}

func checkEndlessAnswer(ctx context.Context) error {
	answer, err := lookUp(ctx, "func result(t gpumodel.Thread) int { for {} }")
	if err != nil {
		return err
	}
	verdict := exercises.Check("index-1d", answer)
	return expect(!verdict.Passed && strings.Contains(verdict.Message, "step limit"), verdict)
}

func expect(holds bool, got any) error {
	if holds {
		return nil
	}
	return fmt.Errorf("got %v", got)
}
