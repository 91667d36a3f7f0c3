package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/warpbook/warpbook/kernel/lab"
)

func doctorCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check Jupyter and the kernel, and say how to mend them",
		Example: "  warpbook doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			ctx, stop := untilStopped(cmd)
			defer stop()
			for _, check := range lab.Doctor(ctx, prefix) {
				if fmt.Fprintln(cmd.OutOrStdout(), check); !check.OK {
					err = errNegative
				}
			}
			return err
		},
	}
	addPrefixFlag(cmd, &prefix)
	return cmd
}
