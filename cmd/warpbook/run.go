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

func runCommand() *cobra.Command {
	var output string
	var options kernel.RunOptions
	cmd := &cobra.Command{
		Use:     "run NOTEBOOK",
		Short:   "Run a notebook without Jupyter or Python",
		Long:    "Run a notebook without Jupyter or Python. Without -o, its outputs are printed as text and the file is left as it is.",
		Example: "  warpbook run lesson.ipynb\n  warpbook run lesson.ipynb -o lesson.html",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			encode, known := map[string]func(*ipynb.Notebook) ([]byte, error){
				".ipynb": (*ipynb.Notebook).Marshal, ".html": kernel.HTML, ".htm": kernel.HTML,
			}[strings.ToLower(filepath.Ext(output))]
			if output == "" {
				options.Stdout, options.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			} else if !known {
				return fmt.Errorf("cannot write %s: the name must end in .ipynb or .html", output)
			}
			notebook, err := ipynb.ReadFile(args[0])
			if err != nil {
				return err
			}
			ctx, stop := untilStopped(cmd)
			defer stop()
			options.Folder = filepath.Dir(args[0])
			var failed *kernel.CellError
			if err := kernel.Run(ctx, notebook, options); errors.As(err, &failed) {
				fmt.Fprintln(cmd.ErrOrStderr(), failed)
			} else if err != nil {
				return err
			}
			if output != "" {
				data, err := encode(notebook)
				if err == nil {
					err = atomicfile.Write(output, data, 0o644)
				}
				if err != nil {
					return err
				}
			}
			if failed != nil {
				return errNegative
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the notebook with its outputs to `FILE`, an .ipynb or an .html")
	cmd.Flags().BoolVar(&options.AllowErrors, "allow-errors", false, "carry on after a cell that fails")
	return cmd
}
