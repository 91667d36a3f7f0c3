package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/atomicfile"
)

func gradescopeCommand() *cobra.Command {
	var zip, binary, visibility, root string
	cmd := &cobra.Command{
		Use:     "gradescope ASSIGNMENT -o FILE.zip",
		Short:   "Make a Gradescope autograder for an assignment",
		Example: "  warpbook gradescope lab1.toml -o autograder.zip",
		Args:    cobra.ExactArgs(1),
		RunE: withGrader(func(cmd *cobra.Command, args []string, grader grade.Grader) error {
			if root != "" {
				return grader.RunGradescope(cmd.Context(), args[0], root, visibility)
			}
			data, err := grader.GradescopeZip(cmd.Context(), args[0], cmp.Or(binary, grader.Worker[0]), visibility)
			if err == nil {
				err = atomicfile.Write(zip, data, 0o600)
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Upload it under Configure Autograder; it holds your solutions, so keep it from students.\n", zip)
			}
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringVarP(&zip, "output", "o", "autograder.zip", "the zip to write")
	flags.StringVar(&binary, "binary", "", "a warpbook built for linux-amd64 (default this one)")
	flags.StringVar(&visibility, "visibility", "after_published", "when students see results: visible, hidden, after_due_date or after_published")
	flags.StringVar(&root, "root", "", "grade the submission under this folder, as run_autograder does")
	return cmd
}
