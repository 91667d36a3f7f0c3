package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
	"github.com/warpbook/warpbook/notebooks"
)

const courseFolder = "warpbook-course"

func courseCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "course [DIR]",
		Short: "Put the course in a folder, for JupyterHub, VS Code or slides",
		Long: "Put the course in DIR (by default " + courseFolder + "). " +
			"A notebook that you have changed is never overwritten.",
		Example: "  warpbook course ~/gpu-course",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := chosenFolder(args)
			names, err := lab.CopyCourse(notebooks.FS, folder, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "The course's %d notebooks are in %s.\n", len(names), folder)
			return nil
		},
	}
}

// chosenFolder reads the optional argument DIR.
func chosenFolder(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	return courseFolder
}
