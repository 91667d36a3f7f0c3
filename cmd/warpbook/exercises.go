package main

import (
	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises"
)

func exercisesCommand() *cobra.Command {
	var output jsonFlag
	cmd := &cobra.Command{
		Use:   "exercises [EXERCISE]",
		Short: "List the built-in exercises, or show one with its starter",
		Example: `  warpbook exercises
  warpbook exercises index-2d`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeExercise,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return output.print(cmd, exercises.List(), exercises.List())
			}
			exercise, err := exercises.Find(args[0])
			if err != nil {
				return err
			}
			return output.print(cmd, exercises.Catalog{exercise}, exercise)
		},
	}
	output.register(cmd)
	return cmd
}
