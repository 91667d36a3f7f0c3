package main

import (
	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/grade"
	"github.com/warpbook/warpbook/exercises/trial"
)

func progressCommand() *cobra.Command {
	var output jsonFlag
	cmd := &cobra.Command{
		Use:   "progress [DIR]",
		Short: "Show each exercise of the course as solved, wrong or untried",
		Long: "Show each exercise of the course as solved, wrong or untried, judged from the notebooks that are " +
			"saved in DIR.\n" + usualFolder,
		Example: "  warpbook progress\n  warpbook progress ~/gpu-course --json",
		Args:    cobra.MaximumNArgs(1),
		RunE: withGrader(func(cmd *cobra.Command, args []string, grader grade.Grader) error {
			worker := trial.Remote{Command: grader.Worker}
			defer worker.Close()
			try := func(request trial.Request) (trial.Result, error) { return worker.Try(cmd.Context(), request) }
			standings, err := exercises.ProgressIn(chosenFolder(args), try)
			if err != nil {
				return err
			}
			for _, warning := range standings.Warnings {
				cmd.PrintErrln(warning)
			}
			return output.print(cmd, standings.Exercises, exercises.Standings{Exercises: standings.Exercises})
		}),
	}
	output.register(cmd)
	return cmd
}
