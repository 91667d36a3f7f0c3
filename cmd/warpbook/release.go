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
		Short:   "Check an assignment, and write the students' notebook and files",
		Example: "  warpbook release lab1.toml -o handout",
		Args:    cobra.ExactArgs(1),
		RunE: withGrader(func(cmd *cobra.Command, args []string, grader grade.Grader) error {
			handout, err := grader.WriteHandout(cmd.Context(), args[0], dir)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v Keep %s to yourself.\n", handout, args[0])
			return nil
		}),
	}
	cmd.Flags().StringVarP(&dir, "output", "o", ".", "the folder for what students get")
	return cmd
}
