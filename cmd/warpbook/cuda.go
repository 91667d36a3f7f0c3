package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/offline"
)

type cudaFlags struct {
	program programFlags
	report  string // the path of the JSON report, if one is wanted
	profile bool
	compare bool
	stepper string // the path of the stepper's page, if one is wanted
	step    cuda.Step
}

func cudaCommand() *cobra.Command {
	var f cudaFlags
	cmd := &cobra.Command{
		Use:   "cuda FILE... [-- ARGUMENT...]",
		Short: "Run a CUDA C program on the simulated GPU",
		Long: "Runs a CUDA C program with no GPU and no compiler. " +
			"Several .cu, .cpp and .c files make one program.\n" +
			"It reads standard input, and can read and write the files in the working folder.\n" +
			"Its output goes to standard output, and findings to standard error.\n" +
			"The exit status is 1 if there is a finding or the program fails, " +
			"and 2 if it does not compile or passes a limit.",
		Example: "  warpbook cuda add.cu\n  warpbook cuda matmul.cu --profile --report matmul.json -- 256\n" +
			"  warpbook cuda main.cu kernels.cu reference.cpp -I ../common -D TILE=32\n" +
			"  warpbook cuda reduce.cu --step reduce.html --block 3",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.program.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.report, "report", "", "write findings and each launch's counts to this JSON `file`")
	flags.BoolVar(&f.profile, "profile", false, "show each kernel's traffic, estimate and work by line")
	flags.BoolVar(&f.compare, "compare", false, "estimate which of the program's launches is fastest, and say why")
	flags.StringVar(&f.stepper, "step", "",
		"write a page that steps through a launch, lane by lane, to this HTML `file`")
	flags.IntVar(&f.step.Launch, "launch", 0,
		"with --step, the `number` of the launch, from 1 (default: the first with a finding, or the first)")
	flags.IntSliceVar(&f.step.Blocks, "block", nil,
		"with --step, the `numbers` of the blocks (default: the first, and those with findings)")
	flags.IntSliceVar(&f.step.Warps, "warp", nil, "with --step, the `numbers` of the warps to follow")
	flags.StringArrayP("library", "l", nil, "accepted and ignored: a `library` such as cublas is built in")
	flags.StringP("optimize", "O", "", "accepted and ignored: the `level` changes nothing here")
	return cmd
}

func (f *cudaFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.chooseSteps(cmd); err != nil {
		return err
	}
	result, runErr := f.program.run(cmd, args, cmd.OutOrStdout())
	if result == nil {
		return runErr
	}

	// A program that was stopped at a limit still has its findings so far.
	stderr := cmd.ErrOrStderr()
	explainRun(stderr, result, f.profile)
	if f.compare {
		fmt.Fprintf(stderr, "\n%v\n", result.Compare())
	}
	if err := writeReport(f.report, result); err != nil {
		return err
	}
	if result.Stepper != nil {
		runErr = errors.Join(runErr, result.Stepper.Save(f.stepper))
	}
	if runErr != nil {
		return runErr
	}
	if !result.OK() {
		return errNegative
	}
	return nil
}

// chooseSteps checks the stepper's flags before the program runs, which may take long.
func (f *cudaFlags) chooseSteps(cmd *cobra.Command) error {
	flags := cmd.Flags()
	if !flags.Changed("step") {
		if flags.Changed("launch") || flags.Changed("block") || flags.Changed("warp") {
			return errors.New("--launch, --block and --warp choose what the stepper shows; add --step FILE.html")
		}
		return nil
	}
	f.program.step = &f.step
	return offline.CheckPath(f.stepper)
}

func explainRun(out io.Writer, result *cuda.Result, profile bool) {
	if profile {
		for _, launch := range result.FirstLaunches() {
			fmt.Fprintf(out, "\n%v\n", launch)
		}
	}
	for _, finding := range result.Findings {
		fmt.Fprintf(out, "\n%v\n", finding)
	}
	for _, note := range result.Notes {
		fmt.Fprintln(out, "Note:", note)
	}
	if result.ExitStatus != 0 {
		fmt.Fprintf(out, "The program ended with status %d.\n", result.ExitStatus)
	}
}

func writeReport(path string, result *cuda.Result) error {
	if path == "" {
		return nil
	}
	report := struct {
		Version int `json:"version"`
		*cuda.Result
	}{Version: 1, Result: result}
	data, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o644)
}
