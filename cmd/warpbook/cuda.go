package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/progress"
)

// defaultCUDACard runs a program when no other is named. The manual says which H100 it is, so no note does.
const defaultCUDACard = "H100"

type cudaFlags struct {
	device    deviceFlags
	report    string // the path of the JSON report, if one is wanted
	profile   bool
	steps     int
	keepGoing bool

	includeDirs []string
	defines     []string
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
			"  warpbook cuda main.cu kernels.cu reference.cpp -I ../common -D TILE=32",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.device.register(cmd, defaultCUDACard)
	flags := cmd.Flags()
	flags.StringVar(&f.report, "report", "", "write findings and each launch's counts to this JSON `file`")
	flags.BoolVar(&f.profile, "profile", false, "show each kernel's traffic, lane use and divergence by line")
	flags.IntVar(&f.steps, "steps", 0,
		"the most steps that the program may take (default: 4 to 32 billion, by how quick they are)")
	flags.BoolVar(&f.keepGoing, "keep-going", false, "run a long program to its end even after a kernel's finding")
	flags.StringArrayVarP(&f.includeDirs, "include-path", "I", nil, "look for headers in this `folder`")
	flags.StringArrayVarP(&f.defines, "define-macro", "D", nil, "define a macro, as `NAME[=VALUE]`")
	flags.StringArrayP("library", "l", nil, "accepted and ignored: a `library` such as cublas is built in")
	flags.StringP("optimize", "O", "", "accepted and ignored: the `level` changes nothing here")
	return cmd
}

func (f *cudaFlags) run(cmd *cobra.Command, args []string) error {
	defer putOffCollecting()()
	device, err := f.device.resolve(cmd)
	if err != nil {
		return err
	}
	if device.Note != "" && f.device.name != defaultCUDACard {
		fmt.Fprintln(cmd.ErrOrStderr(), "Note:", device.Note)
	}
	sources, arguments := splitSources(args, cmd.ArgsLenAtDash())
	program, err := f.compile(sources)
	if err != nil {
		return err
	}
	files, err := cuda.FilesIn(".")
	if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	options := cuda.Options{
		GPU:    sim.New(device),
		Args:   arguments,
		Steps:  f.steps,
		Files:  files,
		Stdin:  cmd.InOrStdin(),
		Stdout: cmd.OutOrStdout(),
		Stderr: stderr,

		Untraced: true,
	}
	options.GPU.SetKeepGoing(f.keepGoing)
	showProgress(&options)
	result, runErr := program.Run(options)
	if result == nil {
		return runErr
	}

	// A program that was stopped at a limit still has its findings so far.
	explainRun(stderr, result, f.profile)
	if err := writeReport(f.report, result); err != nil {
		return err
	}
	if runErr != nil {
		return runErr
	}
	if !result.OK() {
		return errNegative
	}
	return nil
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

func (f *cudaFlags) compile(sources []string) (*cuda.Program, error) {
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
