package main

import (
	"github.com/spf13/cobra"

	_ "github.com/warpbook/warpbook/cmd/warpbook/internal/quickstart" // opens this command's ports before main begins
	"github.com/warpbook/warpbook/kernel"
)

func kernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "kernel CONNECTION_FILE",
		Short:   "Serve Jupyter as its kernel (Jupyter runs this itself)",
		Example: "  warpbook kernel connection.json",
		Hidden:  true,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			defer putOffCollecting()()
			return kernel.Serve(cmd.Context(), args[0])
		},
	}
	// A front end may add arguments of its own, as `jupyter run` adds the files that it runs. They are ignored, even
	// those that look like flags.
	cmd.Flags().SetInterspersed(false)
	return cmd
}
