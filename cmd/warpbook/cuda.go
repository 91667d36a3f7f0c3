package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/usertext"
)

func cudaCommand() *cobra.Command {
	var (
		device  deviceFlags
		report  string
		profile bool
		options cuda.Options
	)
	cmd := &cobra.Command{
		Use:   "cuda FILE.cu [-- ARGUMENT...]",
		Short: "Run a CUDA C program on the simulated GPU",
		Long: "Runs a CUDA C program with no GPU and no compiler. Its output goes to standard output, and findings to standard error.\n" +
			"The exit status is 1 if there is a finding or the program fails, and 2 if it does not compile or passes a limit.",
		Example: "  warpbook cuda add.cu\n  warpbook cuda matmul.cu --profile --report matmul.json -- 256",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			card, err := device.device(cmd)
			if err != nil {
				return err
			}
			program, err := compileFile(args[0])
			if err != nil {
				return err
			}
			stderr := cmd.ErrOrStderr()
			options.GPU, options.Args, options.Stdout, options.Stderr = sim.New(card), args[1:], cmd.OutOrStdout(), stderr
			halt.RunOf(options.GPU).Sink = launchProgress(stderr)
			result, stopped := program.Run(options)
			if result == nil {
				return stopped
			}
			explainRun(stderr, result, profile)
			if err := writeReport(report, result); err != nil {
				return err
			}
			if stopped == nil && !result.OK() {
				return errNegative
			}
			return stopped
		},
	}
	device.register(cmd, "H100")
	cmd.Flags().StringVar(&report, "report", "", "write findings and each launch's counts to this JSON `file`")
	cmd.Flags().BoolVar(&profile, "profile", false, "show each kernel's traffic, lane use and divergence by line")
	cmd.Flags().IntVar(&options.Steps, "steps", cuda.DefaultSteps, "the most steps that the program may take")
	return cmd
}

func compileFile(path string) (*cuda.Program, error) {
	source, err := usertext.ReadFile(path, cuda.MaxSourceBytes)
	if err != nil {
		return nil, err
	}
	return cuda.CompileWith(filepath.Base(path), source, os.DirFS(filepath.Dir(path)))
}

func explainRun(out io.Writer, result *cuda.Result, profile bool) {
	for _, launch := range result.FirstLaunches() {
		if profile {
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
	data, err := json.MarshalIndent(struct {
		Version int `json:"version"`
		*cuda.Result
	}{1, result}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o644)
}

// launchProgress says every few seconds how far a long launch has come.
func launchProgress(out io.Writer) halt.Sink {
	const pause = 3 * time.Second
	last := time.Now()
	return func(task string, done, total int64) {
		if done == 0 {
			last = time.Now()
		} else if done < total && time.Since(last) > pause {
			last = time.Now()
			fmt.Fprintf(out, "%s: %d of %d blocks\n", task, done, total)
		}
	}
}
