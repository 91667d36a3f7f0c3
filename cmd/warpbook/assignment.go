package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/internal/prose"
)

func assignmentCommand() *cobra.Command {
	var example string
	cmd := &cobra.Command{
		Use:   "assignment (FILE.toml | --example NAME [DIR])",
		Short: "Write an assignment to edit, or one of the example labs",
		Example: `  warpbook assignment lab1.toml
  warpbook assignment --example transpose`,
		Args: func(cmd *cobra.Command, args []string) error {
			if example != "" {
				return cobra.MaximumNArgs(1)(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := writeAssignment(example, args)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(),
				"Wrote %s. Edit it, then make the students' notebook with `warpbook release`.\n", path)
			return nil
		},
	}
	cmd.Flags().StringVar(&example, "example", "", "a whole lab, in a folder: "+prose.Join(grade.Examples(), "or"))
	_ = cmd.RegisterFlagCompletionFunc("example", // It fails only for a flag that does not exist.
		cobra.FixedCompletions(grade.Examples(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// writeAssignment returns the path of the assignment's file.
func writeAssignment(example string, args []string) (string, error) {
	switch {
	case example == "":
		return args[0], grade.WriteStarter(args[0])
	case len(args) == 0:
		return grade.WriteExample(example, example)
	}
	return grade.WriteExample(example, args[0])
}
