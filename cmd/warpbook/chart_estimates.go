package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/charts"
)

func estimatesChart() *cobra.Command {
	var program programFlags
	var names []string
	help := figureHelp{
		use:     "estimates FILE... [-- ARGUMENT...]",
		short:   "The estimated times of a CUDA C program's launches, bound by bound",
		example: "transpose.cu --device T4",
	}
	cmd := figureCommand(help, func(cmd *cobra.Command, args []string) (*charts.Figure, error) {
		result, err := program.run(cmd, args, io.Discard)
		if err != nil {
			return nil, err
		}
		explainRun(cmd.ErrOrStderr(), result, false)
		comparison := result.Compare()
		if names != nil {
			comparison = comparison.Names(names...)
		}
		return charts.Estimates(comparison), nil
	})
	cmd.Args = cobra.MinimumNArgs(1)
	program.register(cmd)
	cmd.Flags().StringSliceVar(&names, "names", nil, "a name for each launch, in order, with commas between them")
	return cmd
}
