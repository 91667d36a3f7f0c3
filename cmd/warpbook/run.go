package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

type runFlags struct {
	output      string // the path to write, or "" to print the outputs
	allowErrors bool
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run NOTEBOOK",
		Short: "Run a notebook without Jupyter or Python",
		Long: "Run a notebook without Jupyter or Python. " +
			"Without -o, its outputs are printed as text and the file is left as it is.",
		Example: "  warpbook run lesson.ipynb\n  warpbook run lesson.ipynb -o lesson.html",
		Args:    cobra.ExactArgs(1),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "",
		"write the notebook with its outputs to `FILE`, an .ipynb or an .html")
	flags.BoolVar(&f.allowErrors, "allow-errors", false, "carry on after a cell that fails")
	return cmd
}

// notebookEncoders holds the formats that -o can write, by extension.
var notebookEncoders = map[string]func(*ipynb.Notebook) ([]byte, error){
	".ipynb": (*ipynb.Notebook).Marshal,
	".html":  kernel.HTML,
	".htm":   kernel.HTML,
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	defer putOffCollecting()()
	encode := notebookEncoders[strings.ToLower(filepath.Ext(f.output))]
	if f.output != "" && encode == nil {
		return fmt.Errorf("cannot write %s: the name must end in .ipynb or .html", f.output)
	}
	notebook, err := ipynb.ReadFile(args[0])
	if err != nil {
		return err
	}
	options := kernel.RunOptions{AllowErrors: f.allowErrors, Folder: filepath.Dir(args[0])}
	options.Frames = isWebPage(f.output)
	if f.output == "" {
		options.Stdout = cmd.OutOrStdout()
		options.Stderr = cmd.ErrOrStderr()
	}
	ctx, stop := untilStopped(cmd)
	defer stop()

	// A notebook that a cell stopped is still written, with the outputs so far.
	var verdict error
	err = kernel.Run(ctx, notebook, options)
	if failure, cellFailed := errors.AsType[*kernel.CellError](err); cellFailed {
		fmt.Fprintln(cmd.ErrOrStderr(), failure)
		verdict = errNegative
	} else if err != nil {
		return err
	}
	if f.output == "" {
		return verdict
	}
	data, err := encode(notebook)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(f.output, data, 0o644); err != nil {
		return err
	}
	return verdict
}
