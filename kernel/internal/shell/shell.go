// Package shell is the machine that a Colab notebook expects around it: a folder called /content, a shell, nvcc and a
// card. All of it is simulated, and no real program is ever started.
//
// The library mvdan.cc/sh parses and runs the shell's language, with its quoting, pipes, redirections and loops. Each
// time it wants a file or a program, it asks this package. Files are those of a [folder], which no name leads out of.
// A program is either one of the few commands that are written here (commands.go), or one that nvcc has built, which
// exists only in memory.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// Options join a shell to its notebook.
type Options struct {
	// InMemory keeps all that commands and programs write off the disk.
	InMemory bool
	// Card returns the name of the notebook's card, or "" if it asks for none.
	Card func() string

	Stdout, Stderr io.Writer
	// Note tells the student something that no redirection may hide.
	Note func(text string)
	// Execute runs a program and shows its findings, and sees to interrupts. An error
	// means that the simulator could not go on.
	Execute func(Job) (status int, err error)
}

// A Job is one run of a program.
type Job struct {
	Program   *cuda.Program
	Card      string       // its name
	Options   cuda.Options // with no GPU. A nil Stdin stands for the keyboard.
	Profile   bool         // whether to draw each kernel's lines with their counts
	Lines     bool         // whether to draw that without the estimates
	Accesses  bool         // whether to draw those of its first launch
	Compare   bool         // whether to set the estimates of its launches side by side
	KeepGoing bool         // whether to run to the end, however long, after a kernel's finding
}

// A Shell carries out the commands of one notebook, one cell at a time.
type Shell struct {
	options Options
	home    *folder // the notebook's own
	folder  *folder // home, unless %cd has led out of that
	dir     string  // the current folder, as commands name it
	// processDir is where the process was when dir was last set. Go cells may move it.
	processDir string
	variables  []string // from %env, as NAME=VALUE
	groups     map[string]group
	faults     faults

	introduceCompiler sync.Once
}

// New returns a shell for a notebook that lies in the process's working folder.
func New(options Options) *Shell {
	s := &Shell{options: options, dir: contentPath, processDir: processDir(), groups: map[string]group{}}
	s.home = newFolder(s.processDir, contentPath, options.InMemory, s.note)
	s.folder = s.home
	return s
}

func (s *Shell) note(format string, args ...any) { s.options.Note(fmt.Sprintf(format, args...)) }

// SetVariable sets a variable for all later commands.
func (s *Shell) SetVariable(name, value string) { s.variables = append(s.variables, name+"="+value) }

// Variables returns those that were set, as NAME=VALUE. Of two with one name, the later counts.
func (s *Shell) Variables() []string { return s.variables }

// RunLine runs what follows a !. As on Colab, a status other than 0 is no error. It is one if the cause is a program
// that does not compile, or something that cannot be done here.
func (s *Shell) RunLine(ctx context.Context, line string) error {
	_, err := s.run(ctx, line)
	return err
}

// RunScript runs the body of a %%shell cell. As on Colab, it fails if its last command does.
func (s *Shell) RunScript(ctx context.Context, script string) error {
	status, err := s.run(ctx, script)
	if err == nil && status != 0 {
		return fmt.Errorf("the cell's commands ended with status %d", status)
	}
	return err
}

func (s *Shell) run(ctx context.Context, text string) (status int, err error) {
	s.followProcess()
	script, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return 0, fmt.Errorf("the shell cannot read this command, at %w", err)
	}
	timed := simplify(script)
	runner, err := s.newRunner()
	if err != nil {
		return 0, err
	}

	err = runner.Run(ctx, script)
	exit, exited := errors.AsType[interp.ExitStatus](err)
	failure := s.faults.settle(exited, s.options.Stderr)
	if timed {
		s.note("`time` measured the simulator on this computer, which says nothing of a GPU. " +
			"Only `real` is measured.")
	}
	if ctx.Err() != nil {
		return 0, errors.New("interrupted")
	}
	if exited {
		return int(exit), failure
	}
	return 0, err
}

// newRunner replaces every handler by which the library would reach the real system.
func (s *Shell) newRunner() (*interp.Runner, error) {
	environment := append([]string{"HOME=" + contentPath, "PATH=/usr/local/cuda/bin:/usr/bin"}, s.variables...)
	runner, err := interp.New(
		interp.Env(expand.ListEnviron(environment...)),
		interp.StdIO(nil, s.options.Stdout, s.options.Stderr),
		interp.CallHandler(rewriteCall),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return s.execute }),
		interp.OpenHandler(s.openRedirection),
		interp.StatHandler(func(_ context.Context, name string, _ bool) (fs.FileInfo, error) {
			return s.folder.stat(name)
		}),
		interp.AccessHandler(func(_ context.Context, name string, _ interp.AccessMode) error {
			_, err := s.folder.stat(name)
			return err
		}),
		interp.ReadDirHandler2(func(_ context.Context, name string) ([]fs.DirEntry, error) {
			return s.folder.list(name)
		}),
		interp.ProcSubstHandler(func(context.Context, syntax.ProcOperator) (*interp.ProcSubstFile, error) {
			return nil, errors.New("<(...) and >(...) are not supported here; use a pipe or a file")
		}),
	)
	if err != nil {
		return nil, err
	}
	runner.Dir = s.dir // The option interp.Dir would look for it on the disk.
	return runner, nil
}

// simplify makes a script end with its cell, by running in turn what it would run in the background, and cuts a
// pipeline down to its first command if that is skipped. It reports whether the script uses `time`.
func simplify(script *syntax.File) (timed bool) {
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.TimeClause:
			timed = true
		case *syntax.Stmt:
			node.Background = false
			if first := startOfPipeline(node.Cmd); first != nil && isAlwaysSkipped(first) {
				node.Cmd = first
			}
		}
		return true
	})
	return timed
}

func startOfPipeline(command syntax.Command) *syntax.CallExpr {
	pipeline, isBinary := command.(*syntax.BinaryCmd)
	if isBinary && pipeline.Op == syntax.Pipe {
		return startOfPipeline(pipeline.X.Cmd)
	}
	call, _ := command.(*syntax.CallExpr)
	return call
}

// rewriteCall gives other words to the commands that the library would not carry out as this machine must.
func rewriteCall(ctx context.Context, words []string) ([]string, error) {
	last := words[len(words)-1]
	question := strings.Join(words[:len(words)-1], " ")
	// The library would look for the program on the real disk.
	if slices.Contains([]string{"command -v", "type", "type -p", "type -P"}, question) && !interp.IsBuiltin(last) {
		return []string{"which", last}, nil
	}
	return runScriptsInPlace(ctx, words)
}

// runScriptsInPlace has this shell run what a command would start another for: "bash -c TEXT", "sh FILE" or "./x.sh".
func runScriptsInPlace(ctx context.Context, words []string) ([]string, error) {
	name := commandName(words[0])
	isShell := name == "bash" || name == "sh"
	switch {
	case isShell && len(words) == 3 && words[1] == "-c":
		return []string{"eval", "(\n" + words[2] + "\n)"}, nil
	case isShell && len(words) > 1 && !strings.HasPrefix(words[1], "-"):
		words = words[1:]
	case !strings.Contains(name, "/") || path.Ext(name) != ".sh":
		return words, nil
	}
	script := resolve(interp.HandlerCtx(ctx).Dir, words[0])
	text := "(source"
	for _, word := range append([]string{script}, words[1:]...) {
		quoted, err := syntax.Quote(word, syntax.LangBash)
		if err != nil {
			return nil, err
		}
		text += " " + quoted
	}
	return []string{"eval", text + ")"}, nil
}
