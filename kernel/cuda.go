package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const cudaUsage = "%%cuda takes --profile, --device NAME and then -- ARGUMENTS for main; or --check EXERCISE"

// runCUDA is the %%cuda magic. Each such cell is a program of its own.
func runCUDA(ctx context.Context, s *session, call magicCall) (err error) {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() { halt.Interrupt(); close(interrupted) })
	defer func() {
		if !stop() {
			<-interrupted
		}
		halt.Resume()
	}()
	defer func() {
		if reason := recover(); reason != nil {
			err = s.interp.Explain(reason)
		}
	}()
	switch flag, value, _ := strings.Cut(call.arguments, " "); flag {
	case "--check":
		if _, err := exercises.Find(strings.TrimSpace(value)); err != nil {
			return err
		}
		s.showResults(exercises.Check(strings.TrimSpace(value), exercises.CUDA(call.body)))
		return nil
	case "--examples": // as "warpbook release" writes it
		s.showResults(exercises.CheckExamples(value, exercises.CUDA(call.body)))
		return nil
	}
	options, profile, err := cudaOptions(call.arguments)
	if err != nil {
		return err
	}
	program, err := cuda.CompileWith(call.cell, call.body, os.DirFS("."))
	if err != nil {
		return err
	}
	if !program.HasMain() {
		fmt.Fprintf(s.capture.Stdout, "%v. Add a main to run it.\n", program)
		return nil
	}
	halt.RunOf(options.GPU).Sink = s.progress
	options.Stdout, options.Stderr = s.capture.Stdout, s.capture.Stderr
	result, err := program.Run(options)
	if result != nil {
		s.explainCUDA(result, profile)
	}
	return err
}

func cudaOptions(arguments string) (options cuda.Options, profile bool, err error) {
	flags, own, _ := strings.Cut(" "+arguments+" ", " -- ")
	var name string
	for _, part := range strings.Split(flags, " --") {
		switch flag, value, _ := strings.Cut(strings.TrimSpace(strings.Replace(part, "=", " ", 1)), " "); {
		case flag == "":
		case flag == "profile" && value == "":
			profile = true
		case flag == "device" && value != "":
			name = strings.Trim(value, `"' `)
		default:
			return options, false, errors.New(cudaUsage)
		}
	}
	device, err := gpumodel.FindDevice(cmp.Or(name, "H100"))
	return cuda.Options{GPU: sim.New(device), Args: strings.Fields(own)}, profile, err
}

func (s *session) explainCUDA(result *cuda.Result, profile bool) {
	s.flush()
	for _, finding := range result.Findings {
		fmt.Fprintf(s.capture.Stderr, "%v\n\n", finding)
	}
	for _, note := range result.Notes {
		fmt.Fprintln(s.capture.Stderr, "Note:", note)
	}
	if result.ExitStatus != 0 {
		fmt.Fprintf(s.capture.Stderr, "The program ended with status %d.\n", result.ExitStatus)
	}
	for _, launch := range result.FirstLaunches() {
		if !profile || len(launch.Profile.Lines) == 0 {
			continue
		}
		if data, ok := display.Results([]any{charts.Annotated(launch.Profile)}); ok {
			s.show(ipynb.DisplayData, data)
		}
	}
}
