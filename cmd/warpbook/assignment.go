package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises/grade"
)

func assignmentCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "assignment FILE.toml",
		Short:   "Write an assignment to edit",
		Example: "  warpbook assignment lab1.toml",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := grade.WriteStarter(args[0]); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(),
				"Wrote %s. Edit it, then make the students' notebook with `warpbook release`.\n", args[0])
			return nil
		},
	}
}
