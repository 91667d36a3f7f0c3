package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/progress"
)

// defaultCUDACard runs a program when no other is named. The manual says which H100 it is, so no note does.
const defaultCUDACard = "H100"

// programFlags say how a CUDA C program is built and run.
type programFlags struct {
	device    deviceFlags
	steps     int
	keepGoing bool
	step      *cuda.Step // nil unless a launch is to be recorded

	includeDirs []string
	defines     []string
}

func (f *programFlags) register(cmd *cobra.Command) {
	f.device.register(cmd, defaultCUDACard)
	flags := cmd.Flags()
	flags.IntVar(&f.steps, "steps", 0,
		"the most steps that the program may take (default: 4 to 32 billion, by how quick they are)")
	flags.BoolVar(&f.keepGoing, "keep-going", false, "run a long program to its end even after a kernel's finding")
	flags.StringArrayVarP(&f.includeDirs, "include-path", "I", nil, "look for headers in this `folder`")
	flags.StringArrayVarP(&f.defines, "define-macro", "D", nil, "define a macro, as `NAME[=VALUE]`")
}

// run builds the sources among args, and runs them. A program that was stopped at a limit has a result and an error.
func (f *programFlags) run(cmd *cobra.Command, args []string, stdout io.Writer) (*cuda.Result, error) {
	defer putOffCollecting()()
	device, err := f.device.resolve(cmd)
	if err != nil {
		return nil, err
	}
	if device.Note != "" && f.device.name != defaultCUDACard {
		fmt.Fprintln(cmd.ErrOrStderr(), "Note:", device.Note)
	}
	sources, arguments := splitSources(args, cmd.ArgsLenAtDash())
	program, err := f.compile(sources)
	if err != nil {
		return nil, err
	}
	files, err := cuda.FilesIn(".")
	if err != nil {
		return nil, err
	}
	stderr := cmd.ErrOrStderr()
	options := cuda.Options{
		GPU:    sim.New(device),
		Args:   arguments,
		Steps:  f.steps,
		Files:  files,
		Stdin:  cmd.InOrStdin(),
		Stdout: stdout,
		Stderr: stderr,

		Untraced: true,
		Step:     f.step,
	}
	options.GPU.SetKeepGoing(f.keepGoing)
	showProgress(&options)
	return program.Run(options)
}

// splitSources tells the source files from the program's own arguments. Those follow "--", which stood at the index
// dash unless that is negative, or else they start at the first word that does not look like a source.
func splitSources(args []string, dash int) (sources, arguments []string) {
	count := 1
	for count < len(args) && count != dash && dialect.IsSource(args[count]) {
		count++
	}
	return args[:count], args[count:]
}

func (f *programFlags) compile(sources []string) (*cuda.Program, error) {
	// A path with ".." leads up from where the working folder really is, and not from a link to it.
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if err != nil {
		return nil, err
	}
	drive := filepath.VolumeName(here)
	if filepath.IsAbs(sources[0]) {
		drive = filepath.VolumeName(sources[0])
	}
	onDrive := func(paths ...string) (spelt []string) {
		for _, path := range paths {
			spelt = append(spelt, filepath.ToSlash(strings.TrimPrefix(path, drive)))
		}
		return spelt
	}
	return cuda.Build{
		Files:       os.DirFS(drive + string(filepath.Separator)),
		Dir:         strings.TrimPrefix(onDrive(here)[0], "/"),
		Sources:     onDrive(sources...),
		IncludeDirs: onDrive(f.includeDirs...),
		Defines:     f.defines,
	}.Compile()
}

// showProgress makes a long run show how far it has come, if standard error is a terminal.
func showProgress(options *cuda.Options) {
	if !isTerminal(options.Stderr) {
		return
	}
	terminal := &progress.Terminal{Screen: options.Stderr}
	meter := &progress.Meter{Show: terminal.Show}
	halt.RunOf(options.GPU).Sink = meter.Report
	options.Stderr = terminal.Above(options.Stderr)
	if isTerminal(options.Stdout) {
		options.Stdout = terminal.Above(options.Stdout)
	}
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
