package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises/grade"
)

func releaseCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "release ASSIGNMENT -o DIR",
		Short:   "Write the students' notebook for an assignment",
		Example: "  warpbook release lab1.toml -o handout",
		Args:    cobra.ExactArgs(1),
		RunE: withGrader(func(cmd *cobra.Command, args []string, grader grade.Grader) error {
			path, err := grader.Release(cmd.Context(), args[0], dir)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(),
				"Wrote %s. Give students that file, and keep %s to yourself.\n", path, args[0])
			return nil
		}),
	}
	cmd.Flags().StringVarP(&dir, "output", "o", ".", "the folder for the notebook")
	return cmd
}
