package session

// This file reads the options of %%cuda, which are ours and those of the plug-in nvcc4jupyter, and has that plug-in's
// other magics.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/kernel/internal/shell"
)

const cudaUsage = "%%cuda takes --profile, --lines, --accesses, --compare, --keep-going, --device NAME, " +
	"-c \"NVCC OPTIONS\", --step with --launch N, --block N and --warp N, and then -- ARGUMENTS for main. " +
	"--check EXERCISE comes first; with --run or any other option after it, the cell's own main runs too"

// The plug-in's first version kept sources in a folder, and built them all into one program.
const (
	savedSources = "/content/src"
	compileSaved = "nvcc /content/src/*.cu -o /content/src/result.out"
)

// cudaFlags are what follows %%cuda on its line.
type cudaFlags struct {
	shell.CellOptions
	name, group string // of the file that the cell is saved as
	// wantsTimes says that an option asks for what only a real card and its tools can give.
	wantsTimes bool
}

// parseCUDAFlags reads a line such as "--device Tesla T4 --profile -- 256".
func parseCUDAFlags(line string) (cudaFlags, error) {
	var f cudaFlags
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&f.Card, "device", "", "")
	flags.BoolVarP(&f.Profile, "profile", "p", false, "")
	flags.BoolVar(&f.Lines, "lines", false, "")
	flags.BoolVar(&f.Accesses, "accesses", false, "")
	flags.Bool("run", false, "") // After --check, any option has the cell run too. This one does only that.
	flags.BoolVar(&f.Compare, "compare", false, "")
	flags.BoolVar(&f.KeepGoing, "keep-going", false, "")
	var step cuda.Step
	wantsSteps := flags.Bool("step", false, "")
	flags.IntVar(&step.Launch, "launch", 0, "")
	flags.IntSliceVar(&step.Blocks, "block", nil, "")
	flags.IntSliceVar(&step.Warps, "warp", nil, "")
	flags.BoolVarP(&f.wantsTimes, "timeit", "t", false, "")
	flags.StringVarP(&f.name, "name", "n", "", "")
	flags.StringVarP(&f.group, "group", "g", "", "")
	compiler := flags.StringP("compiler-args", "c", "", "")
	flags.StringVar(compiler, "compile", "", "") // what -c stood for in the first version
	profiler := flags.StringP("profiler", "l", "", "")
	flags.StringVarP(profiler, "profiler-args", "a", "", "")

	ours, forMain, _ := strings.Cut(" "+line+" ", " -- ")
	ours = strings.NewReplacer(`="`, ` "`, "='", " '").Replace(ours)
	if err := flags.Parse(joinCardName(splitWords(ours))); err != nil || flags.NArg() > 0 {
		return cudaFlags{}, errors.New(cudaUsage)
	}
	if *wantsSteps || flags.Changed("launch") || flags.Changed("block") || flags.Changed("warp") {
		f.Step = &step
	}
	f.Arguments = strings.Fields(forMain)
	f.Compiler = splitWords(*compiler)
	f.wantsTimes = f.wantsTimes || *profiler != ""
	return f, nil
}

// joinCardName makes one word of all that follows --device up to the next option, so a card's name needs no quotes.
func joinCardName(words []string) []string {
	start := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "--device") })
	if start < 0 {
		return words
	}
	end := start + 1
	for end < len(words) && !strings.HasPrefix(words[end], "-") {
		end++
	}
	if end == start+1 {
		return words
	}
	joined := strings.Replace(strings.Join(words[start:end], " "), "--device ", "--device=", 1)
	return slices.Replace(words, start, end, joined)
}

// cellOptions returns how to run a program that has some flags, and says which of those have no effect.
func (s *Session) cellOptions(flags cudaFlags) shell.CellOptions {
	if flags.Compiler == nil {
		flags.Compiler = s.compilerDefaults
	}
	if flags.wantsTimes {
		s.note("The simulator measures no times, and has neither ncu nor nsys. " +
			"With --compare it estimates each launch's time, and with --profile it counts what each line does.")
	}
	return flags.CellOptions
}

// saveSource is "%%cuda --name FILE", of the plug-in's first version. With -c, it also compiles.
func (s *Session) saveSource(ctx context.Context, call magicCall, flags cudaFlags) error {
	s.recordFile(call, flags.name, path.Base(flags.name))
	file := path.Join(savedSources, flags.name)
	if err := s.shell.Save(file, withLastNewline(call.body), false); err != nil {
		return err
	}
	fmt.Fprintln(s.capture.Stdout, "File written in", file)
	if len(flags.Compiler) == 0 || strings.EqualFold(flags.Compiler[0], "false") {
		return nil
	}
	return s.shell.RunLine(ctx, compileSaved+" -lib")
}

// runSavedSources is %%cuda_run, of the plug-in's first version.
func (s *Session) runSavedSources(ctx context.Context, _ magicCall) error {
	return s.runCommand(ctx, compileSaved+" -run")
}

// groupFlags reads the options of a magic that needs a group.
func groupFlags(call magicCall) (cudaFlags, error) {
	flags, err := parseCUDAFlags(call.arguments)
	if err == nil && flags.group == "" {
		err = errors.New("name the group, as in: -g example")
	}
	return flags, err
}

func (s *Session) saveInGroup(_ context.Context, call magicCall) error {
	flags, err := groupFlags(call)
	if err != nil {
		return err
	}
	s.recordFile(call, flags.name, flags.name)
	return s.shell.SaveInGroup(flags.group, flags.name, call.body)
}

func (s *Session) runGroup(ctx context.Context, call magicCall) error {
	flags, err := groupFlags(call)
	if err != nil {
		return err
	}
	return s.simulate(ctx, func() error { return s.shell.RunGroup(flags.group, s.cellOptions(flags)) })
}

func (s *Session) deleteGroup(_ context.Context, call magicCall) error {
	flags, err := groupFlags(call)
	if err == nil {
		s.shell.DeleteGroup(flags.group)
	}
	return err
}
